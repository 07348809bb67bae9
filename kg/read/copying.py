"""Another graph of the demo's schema, read page by page as records."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from kgreport.core.business import business
from kgreport.core.evidence import Terms
from kgreport.core.records import (
    ArticleRecord,
    CompanyRecord,
    LinkRecord,
    PersonRecord,
    series_fields,
)
from kgreport.kg import properties
from kgreport.kg.connection import Graph, Row
from kgreport.kg.statements import compose

COMPANIES = 500
ARTICLES = 200


@dataclass(frozen=True)
class Original:
    """Each reader gives pages after a cursor, with the cursor that follows each."""

    graph: Graph
    source: str
    city: str | None
    industry: str | None

    def ids(self) -> list[str]:
        rows = self.graph.stream("copy/selection", city=self.city, industry=self.industry)
        return sorted({row["id"] for row in rows})

    def companies(self, ids: list[str]) -> list[CompanyRecord]:
        return [
            record.model_copy(update={"identifiers": self._identifier(record.id)})
            for record in records(self.graph, ids, self.source, self.graph.info.as_of)
        ]

    def links(self, ids: list[str]) -> list[LinkRecord]:
        """A far end that was not selected comes along, as a name."""
        return [
            LinkRecord(
                start=self._reference(row["start"]),
                kind=row["kind"],
                end=PersonRecord(**row["end"]) if row["is_person"] else self._reference(row["end"]),
                terms=Terms(**row["terms"]) if any(row["terms"].values()) else None,
            )
            for row in self.graph.read(compose("copy/links", ids=ids))
        ]

    def articles(self, after: str) -> Iterator[list[ArticleRecord]]:
        selection = {"city": self.city, "industry": self.industry, "limit": ARTICLES}
        while rows := self.graph.read("copy/articles", after=after, **selection):
            for row in rows:
                row["companies"] = tuple(map(self._reference, row["companies"]))
            yield list(map(ArticleRecord.model_validate, rows))
            after = rows[-1]["id"]

    def _identifier(self, key: str) -> tuple[str]:
        return (f"id@{self.source.replace(':', ' ')}:{key}",)

    def _reference(self, node: Row) -> CompanyRecord:
        return CompanyRecord(
            id=node["id"],
            name=node.get("name", ""),
            source=self.source,
            identifiers=self._identifier(node["id"]),
            is_reference=True,
        )


def records(
    graph: Graph, ids: list[str], source: str | None = None, as_of: dt.date | None = None
) -> Iterator[CompanyRecord]:
    """A figure keeps the source and the date that it has; with no `source`, so does the rest."""
    measures = graph.info.measures.values()
    for row in graph.read("copy/companies", ids=ids, properties=properties.wanted(measures)):
        origin = {"source": source or row["origin"] or "the graph", "as_of": as_of}
        series = properties.as_series(measures, row["figures"], row["claims"], origin)
        row["country"], row["region"] = (
            part or None for part in (row["place"] or "/").split("/", 1)
        )
        claims = map(CompanyRecord.model_validate_json, row["claims"] or ())
        row["clues"] = sorted(
            {*(row["clues"] or ()), *(c for claim in claims for c in claim.clues)}
        )
        if row["clues"]:  # a later source may overturn what followed from them
            following = business(frozenset(row["clues"])).categories
            row["categories"] = [name for name in row["categories"] if name not in following]
        row["profile"] = properties.profile(row["profile"])
        known = {key: value for key, value in row.items() if value is not None}
        yield CompanyRecord.model_validate(origin | known | series_fields(series))
