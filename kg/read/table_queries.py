"""For each table of a report, a short query that gives its figures and is ready to paste."""

from collections.abc import Iterator
from typing import Any

from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence, TableQuery
from kgreport.kg.catalog import catalog

Entry = tuple[str, str, dict[str, Any]]


def table_queries(evidence: Evidence) -> list[TableQuery]:
    """None gives the figures of an earlier year, or another order."""
    if (
        not isinstance(evidence, CompanyEvidence | GroupEvidence)
        or evidence.year
        or not evidence.companies
    ):
        return []
    entries = _company(evidence) if evidence.kind == "company" else _group(evidence)
    return [
        TableQuery(table=table, query=query.id, statement=query.filled(values))
        for table, name, values in entries
        for query in [catalog().get(name)]
    ]


def _company(e: CompanyEvidence) -> Iterator[Entry]:
    if e.dossier.in_graph:
        yield "Profile", "company/profile", {"company": e.company.id}
    if e.links:
        yield "Profile, its links", "company/relations", {"company": e.company.id}
    if any(not dealing.role for dealing in e.dossier.dealings):
        yield "Deals, and dated or cited links", "company/dealings", {"company": e.company.id}


def _group(e: GroupEvidence) -> Iterator[Entry]:
    compared, topic = e.comparison, e.kind
    km = e.within_km if e.kind == "city" else 0
    values: dict[str, Any] = {"industries": e.industries}
    if e.kind == "city":
        values |= {"city": e.city.id, "km": km}
    elif compared:
        values |= {"country": e.country, "basis": compared.basis}
    if e.totals.organizations > 1:
        yield "Overview", f"{topic}/totals", values
    if e.kind == "city" and e.city_industries:
        yield (
            "Industries",
            "city/industries",
            {"city": e.city.id, "nearby": [c.id for c in e.nearby]},
        )
    # The first version is the shorter, and an id is never ambiguous.
    if not e.sort:
        yield (
            "Largest employers" if e.featured else "Top companies",
            f"{topic}/companies@1",
            values | {"limit": e.top},
        )
    if compared and compared.others:
        cities = [standing.city.id for standing in (compared.own, *compared.others) if standing]
        same = {"industries": e.industries, "km": km, "basis": compared.basis}
        table = "Peer cities" if e.kind == "city" else "Leading cities"
        yield table, "city/totals", same | {"city": cities}
    if e.links:
        tied = {name for link in e.links for name in (link.through, *link.companies)}
        yield "Links", "company/links", {"companies": [c.id for c in e.companies if c.name in tied]}
