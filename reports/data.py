"""`--format json`: the fixed keys, then the evidence."""

from typing import Any

from kgreport.core.evidence import Company, Evidence
from kgreport.reports import measures

FORMAT = 1


def fixed_keys(evidence: Evidence) -> dict[str, Any]:
    totals = evidence.totals
    return {
        "format": FORMAT,
        "kind": "city",
        "graph": {"name": evidence.graph.name},
        "city": evidence.city.model_dump(include={"name", "region", "country"}),
        "industry": ", ".join(evidence.industries),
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
            "location_quotient": None,
            "hhi": measures.hhi(totals.revenue),
            "top_share": measures.top_share(totals.revenue),
        },
        "companies": list(map(_company, evidence.companies)),
        "sources": evidence.sources,
        "usage": evidence.writing.usage.model_dump(),
    }


def whole(evidence: Evidence) -> dict[str, Any]:
    return fixed_keys(evidence) | {"evidence": evidence.model_dump(mode="json")}


def _company(company: Company) -> dict[str, Any]:
    revenue, quote = company.revenue, company.quote
    return {
        "name": company.name,
        "ticker": company.ticker,
        "revenue_usd": revenue and revenue.value,
        "revenue_year": revenue and revenue.year,
        "employees": company.employees and round(company.employees.value),
        "headquartered": company.headquartered,
        "source": company.source,
        "quote": quote and quote.model_dump(mode="json", exclude={"week", "month", "year"}),
        "news": [a.model_dump(mode="json", exclude={"text", "is_summary"}) for a in company.news],
    }
