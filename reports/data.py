"""`--format json`: the fixed keys, then the evidence."""

import datetime as dt
import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Company, Dossier, Evidence
from kgreport.core.files import read_text
from kgreport.core.news import Reputation
from kgreport.reports import ratios

FORMAT = 1
_ARTICLE = {"title", "date", "url", "outlet", "sentiment", "origin"}


def fixed_keys(evidence: Evidence) -> dict[str, Any]:
    own = evidence.dossier
    return {
        "format": FORMAT,
        "kind": "company" if own else "city" if evidence.city else "industry",
        "graph": {"name": evidence.graph.name},
        **(_dossier(evidence, own) if own else _group(evidence)),
        "sources": evidence.sources,
        "usage": evidence.writing.usage.model_dump(),
    }


def _group(evidence: Evidence) -> dict[str, Any]:
    totals, compared = evidence.totals, evidence.comparison
    return {
        "city": evidence.city and evidence.city.model_dump(include={"name", "region", "country"}),
        "industry": ", ".join(evidence.industries) or None,
        "summary": {
            "organizations": totals.organizations,
            "public": totals.public,
            "headquartered": totals.headquartered if totals.knows_headquarters else None,
            "revenue_usd": totals.revenue.sum,
            "revenue_known": totals.revenue.known,
            "employees": None if totals.employees.sum is None else round(totals.employees.sum),
            "employees_known": totals.employees.known,
        },
        "measures": {
            "location_quotient": compared and ratios.location_quotient(compared.own, compared),
            "hhi": ratios.hhi(totals.revenue),
            "top_share": ratios.top_share(totals.revenue),
        },
        "companies": list(map(_company, evidence.companies)),
    }


def _dossier(evidence: Evidence, own: Dossier) -> dict[str, Any]:
    [company] = evidence.companies
    profile = company.model_dump(include={"summary", "public", "ceo", "base"})
    links = ratios.relations(evidence)
    return {
        "company": _company(company) | profile | {"industries": evidence.industries},
        "links": {name: links[name].names if name in links else [] for name in ratios.RELATIONS},
        "prices": own.prices and own.prices.model_dump(mode="json", exclude={"closes"}),
        "fundamentals": own.fundamentals and own.fundamentals.model_dump(mode="json"),
        "reputation": own.reputation
        and _reputation(own.reputation)
        | {
            "movers": [
                {"title": company.news[n].title, "points": points}
                for n, points in own.reputation.movers.items()
            ],
            "competitors": [{"name": r.name} | _reputation(r.reputation) for r in own.rivals],
        },
    }


def _reputation(reputation: Reputation) -> dict[str, Any]:
    return reputation.model_dump(mode="json", include={"score", "day", "stories", "earlier"})


def whole(evidence: Evidence) -> dict[str, Any]:
    return fixed_keys(evidence) | {"evidence": evidence.model_dump(mode="json")}


def load(path: Path) -> Evidence:
    """The evidence in a saved report. The fixed keys are derived from it, and not read."""
    not_ours = f"{path} is not a report's JSON. Make one with `kgreport city … -o report.json`."
    try:
        saved = json.loads(read_text(path))
        if saved["format"] > FORMAT:
            raise UsageError(f"{path} was made by a newer kgreport. Upgrade to open it.")
        return Evidence.model_validate(saved["evidence"])
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, ("evidence", *fault["loc"])))
        raise UsageError(f"{path} is damaged at {where}: {fault['msg']}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UsageError(not_ours) from error


def _company(company: Company) -> dict[str, Any]:
    revenue, quote = company.revenue, company.quote
    articles = [article for told in company.news for article in told.articles]
    articles.sort(key=lambda article: article.date or dt.date.min, reverse=True)
    return {
        "name": company.name,
        "ticker": company.ticker,
        "revenue_usd": revenue and revenue.value,
        "revenue_year": revenue and revenue.year,
        "employees": company.employees and round(company.employees.value),
        "headquartered": company.headquartered,
        "source": company.source,
        "quote": quote
        and quote.model_dump(mode="json", include={"price", "currency", "date", "stale"}),
        "news": [article.model_dump(mode="json", include=_ARTICLE) for article in articles],
        "stories": [told.outline() for told in company.news],
    }
