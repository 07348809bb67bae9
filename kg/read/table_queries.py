"""For each table of a report, a short query that gives its figures and is ready to paste."""

from collections.abc import Iterator
from typing import Any

from kgreport.core.evidence import Evidence, TableQuery
from kgreport.kg.catalog import catalog

Entry = tuple[str, str, dict[str, Any]]


def with_table_queries(evidence: Evidence) -> Evidence:
    entries = _company(evidence) if evidence.dossier else _group(evidence)
    queries = [
        TableQuery(table=table, query=query.id, statement=query.filled(values))
        for table, name, values in entries
        for query in [catalog().get(name)]
    ]
    return evidence.model_copy(update={"table_queries": queries})


def _company(e: Evidence) -> Iterator[Entry]:
    if e.dossier and e.dossier.in_graph:
        yield "Profile", "company/profile", {"company": e.companies[0].id}
    if e.links:
        yield "Profile, its links", "company/relations", {"company": e.companies[0].id}


def _group(e: Evidence) -> Iterator[Entry]:
    compared, topic = e.comparison, "city" if e.city else "industry"
    values: dict[str, Any] = {"industries": e.industries}
    if e.city:
        values |= {"city": e.city.id, "km": e.within_km}
    elif compared:
        values |= {"country": e.country, "basis": compared.basis}
    if e.totals.organizations > 1:
        yield "Overview", f"{topic}/totals", values
    if e.city and e.city_industries:
        yield (
            "Industries",
            "city/industries",
            {"city": e.city.id, "nearby": [c.id for c in e.nearby]},
        )
    # The first version is the shorter, and an id is never ambiguous.
    yield "Top companies", f"{topic}/companies@1", values | {"limit": e.top}
    if compared and compared.others:
        cities = [standing.city.id for standing in (compared.own, *compared.others) if standing]
        same = {"industries": e.industries, "km": e.within_km, "basis": compared.basis}
        yield "Peer cities" if e.city else "Leading cities", "city/totals", same | {"city": cities}
    if e.links:
        tied = {name for link in e.links for name in (link.through, *link.companies)}
        yield "Links", "company/links", {"companies": [c.id for c in e.companies if c.name in tied]}
