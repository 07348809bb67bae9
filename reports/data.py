"""`--format json`: the fixed keys, then the evidence."""

import copy
import datetime as dt
import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kgreport.core.errors import UsageError
from kgreport.core.evidence import (
    Company,
    CompanyEvidence,
    Dealing,
    Evidence,
    GroupEvidence,
    Profile,
)
from kgreport.core.figures import Figure, Total, Totals
from kgreport.core.files import read_text
from kgreport.core.local import Employment, Hubs, Local, LocalPicture
from kgreport.core.measures import MEASURES, OWN_KEYS
from kgreport.core.news import Reputation
from kgreport.reports import ratios, tables

FORMAT = 1
_EVIDENCE: dict[str, Any] = dict.fromkeys(
    "made graph typed city dossier within_km nearby country industries window top totals companies "
    "comparison links linked city_industries".split()
) | {"within_km": 0.0, "nearby": [], "linked": 200, "city_industries": {}}
_TAGGED = ("screen", "comparison")  # the kinds that version 1 did not have
_ARTICLE = {"title", "date", "url", "outlet", "sentiment", "origin"}


def fixed_keys(evidence: Evidence) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "kind": evidence.kind,
        "graph": {"name": evidence.graph.name},
        **_own_keys(evidence),
        "sources": evidence.sources,
        "usage": evidence.writing.usage.model_dump(),
    }


def _own_keys(evidence: Evidence) -> dict[str, Any]:
    if evidence.kind == "comparison":
        return {"of": evidence.of, "items": list(map(fixed_keys, evidence.items))}
    if evidence.kind != "screen":
        return _dossier(evidence) if evidence.kind == "company" else _group(evidence)
    return {
        "total": evidence.total,
        "unknown": evidence.unknown,
        "companies": [
            company_keys(company) | {"base": company.base} for company in evidence.companies
        ],
        "groups": [group.model_dump() for group in evidence.groups],
    }


def _group(evidence: GroupEvidence) -> dict[str, Any]:
    totals, compared = evidence.totals, evidence.comparison
    revenue, staff = (totals.of(MEASURES[name]) for name in OWN_KEYS)
    city = evidence.city if evidence.kind == "city" else None
    return {
        "city": city and city.model_dump(include={"name", "region", "country"}),
        "industry": ", ".join(evidence.industries) or None,
        "summary": {
            "organizations": totals.organizations,
            "public": totals.public,
            "headquartered": totals.headquartered if totals.knows_headquarters else None,
            "revenue_usd": revenue.sum,
            "revenue_known": revenue.known,
            "employees": None if staff.sum is None else round(staff.sum),
            "employees_known": staff.known,
        },
        "measures": {
            "location_quotient": compared and ratios.location_quotient(compared.own, compared),
            "hhi": ratios.hhi(revenue),
            "top_share": ratios.top_share(revenue),
        },
        "companies": list(map(company_keys, evidence.companies)),
        **(
            {"local": evidence.local and _picture(evidence.local)}
            if evidence.kind == "city"
            else {"hubs": evidence.hubs and _hubs(evidence.hubs)}
        ),
    }


def _employment(found: Employment) -> dict[str, Any]:
    figures = found.model_dump(include=set(Employment.model_fields) - {"trades"})
    return {"naics": list(found.trades) or ["10"], "title": found.title or None} | figures


def _local(found: Local) -> dict[str, Any]:
    return {
        "area": found.area.model_dump(include={"name", "code", "kind"}),
        **found.model_dump(include={"year", "quarter"}),
        **_employment(found),
        "history": [y.model_dump(include={"year", "jobs", "annual_pay"}) for y in found.history],
    }


def _picture(found: LocalPicture) -> dict[str, Any]:
    lists = {"largest": found.largest, "specialised": found.specialised, "growing": found.growing}
    return (
        _local(found)
        | {"broader": found.broader and _employment(found.broader)}
        | {name: list(map(_employment, some)) for name, some in lists.items()}
    )


def _hubs(found: Hubs) -> dict[str, Any]:
    lists = {"largest": found.largest, "concentrated": found.concentrated}
    return {name: list(map(_local, some)) for name, some in lists.items()}


def _dossier(evidence: CompanyEvidence) -> dict[str, Any]:
    company, own = evidence.company, evidence.dossier
    profile = company.model_dump(include={"summary", "public", "ceo", "ceo_year", "base"})
    profile |= (company.profile or Profile()).model_dump(mode="json", exclude={"risks"})
    profile["people"] = [{"name": d.other, "role": d.role} for d in tables.people(evidence)]
    links = tables.relations(evidence)
    return {
        "company": company_keys(company) | profile | {"industries": evidence.industries},
        "links": {name: links[name].names if name in links else [] for name in tables.RELATIONS},
        "peers": list(map(company_keys, own.peers)),
        "risks": list(tables.risks(evidence)),
        "cited_links": [
            {"relation": link.relation, "name": link.other, "source": link.cited}
            | link.model_dump(include={"quote", "url"})
            for link in own.dealings
            if link.cited
        ],
        "deals": [_deal(company, deal) for deal in own.deals],
        "dated_links": [
            {"relation": link.relation, "name": link.other}
            | link.model_dump(include={"since", "until", "as_of"})
            for link in tables.dated_links(evidence)
        ],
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


def _deal(company: Company, deal: Dealing) -> dict[str, Any]:
    acquirer, target = (deal.other, company.name)[:: 1 if deal.relation == "acquirer" else -1]
    return {
        "acquirer": acquirer,
        "target": target,
        "date": deal.since,
        "year": int(deal.since[:4]) if deal.since else None,
        "price_usd": deal.price,
        "currency": deal.currency,
        "amount": deal.amount,
        "source": "; ".join(deal.sources) or None,
    }


def _reputation(reputation: Reputation) -> dict[str, Any]:
    return reputation.model_dump(mode="json", include={"score", "day", "stories", "earlier"})


def whole(evidence: Evidence) -> dict[str, Any]:
    """The first three kinds of evidence have the same keys, as they had in version 1."""
    own = evidence.model_dump(mode="json", exclude={"kind"})
    filled = {} if evidence.kind in _TAGGED else dict(_EVIDENCE)
    if evidence.kind == "company":
        one = Totals(
            organizations=1,
            public=evidence.company.public is True,
            figures=dict.fromkeys(OWN_KEYS, Total()),
        )
        filled["totals"] = one.model_dump()
    return fixed_keys(evidence) | {"evidence": copy.deepcopy(filled) | own}


def load(path: Path) -> Evidence:
    """The evidence in a saved report. The fixed keys are derived from it, and not read."""
    not_ours = f"{path} is not a report's JSON. Make one with `kgreport city … -o report.json`."
    try:
        saved = json.loads(read_text(path))
        if saved["format"] > FORMAT:
            raise UsageError(f"{path} was made by a newer kgreport. Upgrade to open it.")
        given = dict(saved["evidence"])  # in format 1, it has no tag
        kind = "company" if given.get("dossier") else "city" if given.get("city") else "industry"
        kind = saved["kind"] if saved.get("kind") in _TAGGED else kind
        return TypeAdapter(Evidence).validate_python(given | {"kind": kind})
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, ("evidence", *fault["loc"][1:])))
        raise UsageError(f"{path} is damaged at {where}: {fault['msg']}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UsageError(not_ours) from error


def company_keys(company: Company) -> dict[str, Any]:
    (revenue, staff), quote = map(company.figures.get, OWN_KEYS), company.quote
    past = {name: [now] for name, now in company.figures.items() if now.period} | company.history
    articles = [article for told in company.news for article in told.articles]
    articles.sort(key=lambda article: article.date or dt.date.min, reverse=True)
    return {
        "name": company.name,
        "ticker": company.ticker,
        "revenue_usd": revenue and revenue.value,
        "revenue_year": revenue and revenue.year,
        "employees": staff and round(staff.value),
        "figures": {name: _figure(figure) for name, figure in company.figures.items()},
        "history": {name: list(map(_figure, own)) for name, own in past.items() if own},
        "primary_industry": company.primary_industry,
        "headquartered": company.headquartered,
        "source": company.source,
        "quote": quote
        and quote.model_dump(mode="json", include={"price", "currency", "date", "stale"}),
        "news": [article.model_dump(mode="json", include=_ARTICLE) for article in articles],
        "stories": [told.outline() for told in company.news],
    }


def _figure(figure: Figure) -> dict[str, Any]:
    return {"value": figure.value, "year": figure.period, "source": figure.source}
