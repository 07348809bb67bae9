"""`--format json`: the fixed keys, then the evidence."""

import datetime as dt
import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kgreport.analysis import concentration
from kgreport.core.companies import AnnualReport, Breakdown, Company, Profile
from kgreport.core.errors import UsageError
from kgreport.core.evidence import (
    AnswerEvidence,
    CityEvidence,
    CompanyEvidence,
    Dealing,
    Evidence,
    GroupEvidence,
    LinksEvidence,
)
from kgreport.core.figures import Figure
from kgreport.core.files import read_text
from kgreport.core.local import Employment, Hubs, Local, LocalPicture
from kgreport.core.measures import MEASURES, OWN_KEYS
from kgreport.core.news import Reputation
from kgreport.core.relations import LASTING_ROLES
from kgreport.reports import choosing, sheet, tables
from kgreport.reports.links import data as link_data

FORMAT = 1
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
        each = choosing.choice(evidence).scores if evidence.of == "cities" else []
        scores = [{"name": s.name, "score": s.total, "criteria": s.criteria} for s in each]
        return {"of": evidence.of, "items": list(map(fixed_keys, evidence.items)), "scores": scores}
    if evidence.kind == "answer":
        return _answer(evidence)
    if isinstance(evidence, LinksEvidence):
        return link_data.fixed_keys(evidence)
    if evidence.kind != "screen":
        return _dossier(evidence) if evidence.kind == "company" else _group(evidence)
    reasons = link_data.reasons(evidence.likenesses)
    return {
        "total": evidence.total,
        "unknown": evidence.unknown,
        "in_metro": evidence.in_metro,
        "like": evidence.like and evidence.like.name,
        "companies": [
            company_keys(company) | {"base": company.base} | reasons.get(company.id, {})
            for company in evidence.companies
        ],
        "groups": [group.model_dump() for group in evidence.groups],
    }


def _answer(evidence: AnswerEvidence) -> dict[str, Any]:
    from kgreport.reports import render  # which needs these keys for users' own templates

    facts = evidence.facts
    return {
        "question": evidence.question,
        "answered": evidence.is_answered,
        "answer": render.markdown(evidence),
        "read_as": "; ".join(evidence.read_as) or None,
        "unused": evidence.unused,
        "companies": list(map(company_keys, evidence.companies)),
        "route": {
            "by": evidence.read_by,
            "branches": list(dict.fromkeys(step.branch for step in evidence.steps)),
            "steps": [step.model_dump() for step in evidence.steps],
        },
        "facts": [{"text": f.text, "source": "; ".join(f.sources), "url": f.url} for f in facts],
        "corrected": any(fact.is_correction for fact in facts),
        "unavailable": evidence.unavailable,
    }


def _group(evidence: GroupEvidence) -> dict[str, Any]:
    totals, compared = evidence.totals, evidence.comparison
    revenue, staff = (totals.of(MEASURES[name]) for name in OWN_KEYS)
    city = evidence.city if evidence.kind == "city" else None
    return {
        "city": city and city.model_dump(include={"name", "region", "country"}),
        "metro": _metro(evidence) if evidence.kind == "city" else None,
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
            "location_quotient": compared
            and concentration.location_quotient(compared.own, compared),
            "hhi": concentration.hhi(revenue),
            "top_share": concentration.top_share(revenue),
        },
        "sub_industries": [group.model_dump() for group in evidence.sub_industries],
        "companies": list(map(company_keys, evidence.companies)),
        "deals": evidence.deals and link_data.deals(evidence.deals),
        "shortlists": {
            name: {"total": own.count, "companies": [c.name for c in evidence.shortlisted(name)]}
            for name, own in evidence.shortlists.items()
        },
        **(
            {"local": evidence.local and _picture(evidence.local), "nearest": _nearest(evidence)}
            if evidence.kind == "city"
            else {"hubs": evidence.hubs and _hubs(evidence.hubs)}
        ),
    }


def _metro(e: CityEvidence) -> dict[str, Any] | None:
    return {"name": e.metro, "cities": [c.name for c in (e.city, *e.nearby)]} if e.metro else None


def _nearest(e: CityEvidence) -> list[dict[str, Any]]:
    return [{"city": own.city.label, "km": own.km, "companies": own.companies} for own in e.nearest]


def _employment(found: Employment) -> dict[str, Any]:
    figures = found.model_dump(include=set(Employment.model_fields) - {"naics"})
    return {"naics": list(found.naics) or ["10"], "title": found.title or None} | figures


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
    profile |= (company.profile or Profile()).model_dump(mode="json", exclude={"risks", "report"})
    profile |= (filed := _annual_report(sheet.report(evidence)))
    profile["people"] = [{"name": d.other, "role": d.role} for d in tables.people(evidence)]
    links = tables.relations(evidence)
    reasons = link_data.reasons(own.likenesses)
    return {
        "company": company_keys(company) | profile | {"industries": evidence.industries},
        "links": {r.key: links[r.key].names if r.key in links else [] for r in LASTING_ROLES},
        "peers": [company_keys(peer) | reasons.get(peer.id, {}) for peer in own.peers],
        "risks": list(tables.risks(evidence)),
        **filed,
        "cited_links": [
            {"relation": link.relation, "name": link.other, "source": link.cited}
            | link.model_dump(include={"quote", "url", "share"})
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


def _annual_report(own: AnnualReport | None) -> dict[str, Any]:
    def parts(split: Breakdown | None) -> list[dict[str, Any]]:
        each = split.parts if split else ()
        return [{"name": p.name, "revenue_usd": p.revenue, "year": own and own.year} for p in each]

    shares = own.customers if own else {}
    return {
        "segments": parts(own.segments if own else None),
        "regions": parts(own.regions if own else None),
        "backlog_usd": own and own.backlog,
        "large_customers": [{"name": name, "share": share} for name, share in shares.items()],
    }


def _deal(company: Company, deal: Dealing) -> dict[str, Any]:
    was_bought = deal.relation == "acquirer"
    return {
        "acquirer": deal.other if was_bought else company.name,
        "target": company.name if was_bought else deal.other,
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
    return fixed_keys(evidence) | {"evidence": evidence.model_dump(mode="json", exclude={"kind"})}


def load(path: Path) -> Evidence:
    """The evidence in a saved report. The fixed keys are derived from it, and not read."""
    not_ours = f"{path} is not a report's JSON. Make one with `kgreport city … -o report.json`."
    try:
        saved = json.loads(read_text(path))
        if saved["format"] > FORMAT:
            raise UsageError(f"{path} was made by a newer kgreport. Upgrade to open it.")
        return TypeAdapter(Evidence).validate_python({**saved["evidence"], "kind": saved["kind"]})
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
        "sector": company.sector,
        "primary_industry": company.primary_industry,
        "sub_industry": company.sub_industry,
        "headquartered": company.headquartered,
        "source": company.source,
        "quote": quote
        and quote.model_dump(mode="json", include={"price", "currency", "date", "stale"}),
        "news": [article.model_dump(mode="json", include=_ARTICLE) for article in articles],
        "stories": [told.outline() for told in company.news],
    }


def _figure(figure: Figure) -> dict[str, Any]:
    """With what other publishers give, and the two that it is of if those are not shown."""
    own = {"value": figure.value, "year": figure.period, "source": figure.source}
    more = {"others": figure.others, "parts": figure.parts}
    lists = {name: list(map(_figure, figures)) for name, figures in more.items() if figures}
    return own | {"publisher": figure.publisher} | lists
