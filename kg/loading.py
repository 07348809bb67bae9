"""Records into a graph, in the demo graph's schema plus our additions."""

import hashlib
from typing import Any

from kgreport.core.evidence import Figure
from kgreport.core.names import fold
from kgreport.core.records import CompanyRecord, Dataset
from kgreport.kg.catalog import catalog
from kgreport.kg.connection import Graph
from kgreport.kg.local import FORMAT


def replace(graph: Graph, dataset: Dataset, edition: str) -> None:
    """Make the graph hold `dataset`. The mark goes on last, so a killed load is done again."""
    for query in catalog().newest():
        if query.name.startswith("schema/"):
            graph.write(query.name)
    graph.write("load/clear")
    companies = dataset.companies
    cities = {city.id: city for c in companies for city in (c.headquarters, *c.offices) if city}
    graph.write("load/cities", rows=[city.model_dump(mode="json") for city in cities.values()])
    graph.write("load/companies", rows=[_company(company) for company in companies])
    graph.write("load/articles", rows=[row for company in companies for row in _articles(company)])
    graph.write(
        "load/mark",
        format=FORMAT,
        edition=edition,
        as_of=dataset.as_of.isoformat(),
        scope=dataset.scope,
        credits=dataset.credits,
    )


def _company(company: CompanyRecord) -> dict[str, Any]:
    properties = {
        "name": company.name,
        "aliases": company.aliases,
        "ticker": company.ticker,
        "isPublic": company.public,
        "source": company.source,
    }
    revenue, employees = company.revenue, company.employees
    figures = _provenance("revenue", revenue) | _provenance("employees", employees)
    if revenue:
        figures |= {
            "revenue": revenue.value,
            "revenueCurrency": revenue.currency,
            "revenueAmount": revenue.amount,
        }
    if employees:
        figures["nbrEmployees"] = int(employees.value)
    return {
        "id": company.id,
        "properties": properties | figures,
        "headquarters": company.headquarters and company.headquarters.id,
        "cities": list({city.id for city in (company.headquarters, *company.offices) if city}),
        "categories": [{"id": f"category:{fold(n)}", "name": n} for n in company.categories],
        # A name alone does not show that two companies share a person.
        "ceo": company.ceo and {"id": f"{company.id}:{fold(company.ceo)}", "name": company.ceo},
    }


def _provenance(prefix: str, figure: Figure | None) -> dict[str, Any]:
    if figure is None:
        return {}
    return {
        f"{prefix}Year": figure.year,
        f"{prefix}Date": figure.as_of,
        f"{prefix}Source": figure.source,
    }


def _articles(company: CompanyRecord) -> list[dict[str, Any]]:
    return [
        article.model_dump(mode="json")
        | {
            "id": hashlib.sha256(f"{article.date} {article.title}".encode()).hexdigest()[:20],
            "company": company.id,
        }
        for article in company.articles
    ]
