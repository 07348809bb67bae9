"""One import into a user's graph. Every step is a transaction, and safe to take again."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import City
from kgreport.core.measures import OWN_KEYS, Measure, Unit
from kgreport.core.provenance import Source, with_publishers
from kgreport.core.records import ArticleRecord, CityRecord, CompanyRecord, LinkRecord
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import copying
from kgreport.kg.write import loading, sources
from kgreport.kg.write.claims import Claimant
from kgreport.kg.write.corrections import Corrections
from kgreport.kg.write.links import Links
from kgreport.kg.write.loading import batches
from kgreport.kg.write.matching import keys
from kgreport.kg.write.migration import migrate
from kgreport.kg.write.refreshing import Changes, refresh
from kgreport.kg.write.register import Found, Refusal, Register

# fmt: off
Kind = Literal[
    "companies", "links", "news", "sec", "copy", "filing", "gleif", "qcew", "us",
    "corrections", "forget",
]
# fmt: on
Locate = Callable[[City], CityRecord | None]
EXAMPLES = 200  # companies from which a report is suggested


class Import:
    """The graph says that it is incomplete, from here until `finish`."""

    def __init__(
        self,
        graph: Graph,
        source: Source,
        kind: Kind,
        locate: Locate,
        *,
        replace: bool = False,
        selection: str = "",
        measures: Iterable[Measure] = (),
        dating: tuple[str, int] | None = None,
    ) -> None:
        """`selection` says what is asked for; only the same one resumes from `cursor`.

        `dating` is a file's fingerprint, with the year that the user gives it.
        """
        self.graph, self.kind, self.source = graph, kind, source
        self._name = {"source": source.name, "kind": kind}
        stored = [measure for measure in measures if not measure.of]
        units = _units(graph, stored)
        loading.add_indexes(graph)
        migrate(graph)
        self._changes = Changes(graph)
        begin = {"selection": selection, "format": loading.FORMAT}
        self.cursor: str = graph.write("import/begin", **self._name, **begin)[0]["cursor"]
        self._note(units=units)
        self._locate_cities(locate)
        self._files, misdated = self._redated(dating)
        claimant = Claimant(local_day(), replace, misdated)
        self.register = Register(graph, claimant, self._changes, is_only_list=self._is_only_list())
        if not (graph.freshness and graph.freshness.is_keyed):
            for rows in batches(graph.stream("import/unkeyed")):
                self.register.adopt(list(copying.records(graph, [row["id"] for row in rows])))
        self.links = Links(graph, source.name, self.register, self._changes)
        self._examples: list[str] = []
        if kind != "forget":
            self._enter(kinds=(kind,), measures=tuple(measure.name for measure in stored))

    def companies(self, records: Sequence[CompanyRecord]) -> list[Found | Refusal]:
        if publisher := sources.on_claims(self.source):
            records = [record.model_copy(update={"publisher": publisher}) for record in records]
        return self._with_examples(self.register.add(records), records)

    def add_links(self, links: Sequence[LinkRecord]) -> list[Found | Refusal]:
        """Unknown companies are created. Gives a `Refusal` for each link that is not stored."""
        return self._with_examples(self.links.add(links), [link.start for link in links])

    def news(self, articles: Sequence[ArticleRecord], *, keep_all: bool = False) -> None:
        """Those that mention no company of the graph are left out, and counted."""
        ids = self.links.add_news(articles, keep_all=keep_all)
        self._examples += ids[: EXAMPLES - len(self._examples)]

    def correct(self, corrections: Corrections) -> None:
        """Makes these the graph's corrections."""
        named = {*self.register.corrections.keys, *corrections.keys}
        corrections.save(self.graph)
        self.register.corrections = corrections
        corrected = sources.companies_of(self.graph, self.source.name)
        for some in batches([*map(keys.of_record, sorted(named)), *corrected], sources.AT_A_TIME):
            self.register.revise(some, None)

    def withdraw(self, spared: set[str]) -> int:
        """Removes what the source said before, and has not said in this import.

        A record with a `spared` key stays.
        """
        links = companies = 0
        if self.kind != "companies":
            links = self.links.withdraw(links=self.kind != "news", mentions=self.kind != "links")

        def is_gone(claim: CompanyRecord) -> bool:
            is_of_this_kind = claim.is_reference == (self.kind == "links")
            if claim.source != self.source.name or hash(claim.key) in self.register.met:
                return False
            if self.kind in ("companies", "links") and not is_of_this_kind:
                return False
            return spared.isdisjoint(keys.exact(claim))

        if self.kind != "news":
            listed = sources.companies_of(self.graph, self.source.name)
            for ids in batches(listed, sources.AT_A_TIME):
                companies += self.register.withdraw(ids, is_gone)
        self.graph.write("import/tidy")
        return links if self.kind in ("links", "news") else companies

    def forget(self) -> None:
        """Leaves the graph as if the source had never been imported."""
        known, name = self.graph.info.sources, self.source.name
        rest = with_publishers([source for source in known if source.name != name])
        if "corrections" in self.source.kinds:
            self.correct(Corrections())
        self.withdraw(set())
        sources.restamp(self.graph, self.register, known, rest)
        is_last_copy = "copy" in self.source.kinds and all("copy" not in s.kinds for s in rest)
        brought = {"jobs": "qcew" in self.source.kinds, "articles": is_last_copy}
        self.graph.write("import/forget", source=name, **brought)
        self.links.finish()
        credits = set(self.source.credits).difference(*(source.credits for source in rest))
        measures = set(self.source.measures).difference(*(source.measures for source in rest))
        about = self.graph.read("graph/about")[0]
        fields = sources.field(rest) | {
            "credits": [credit for credit in about["credits"] if credit not in credits],
            "measures": [m for m in about["measures"] if m.partition(" ")[0] not in measures]
            or None,
            "files": [line for line in about["files"] if line.rsplit(" ", 2)[0] != name] or None,
        }
        self.graph.write("import/finish", **self._name, fields=fields)
        units = {m: unit for m, unit in self.graph.info.units.items() if m not in measures}
        self.graph.info = self.graph.info.model_copy(update={"sources": rest, "units": units})
        self._changes.give_up()
        refresh(self.graph, self._changes)

    def save(self, cursor: str) -> None:
        self.graph.write("import/progress", **self._name, cursor=cursor)

    def finish(
        self, credits: Sequence[str], *, with_totals: bool = True, files: Sequence[str] = ()
    ) -> Row | None:
        """Gives a city and an industry that show what was imported."""
        self.register.met.clear()  # storing the totals needs the room
        self.links.finish()
        if self.register.merged or self.register.updated:
            self.graph.write("import/tidy")
        self._enter(credits=tuple(credits))
        known = self.graph.read("graph/about")[0]["credits"]
        fields: Row = {"credits": list(dict.fromkeys([*known, *credits]))}
        fields |= {"files": self._files} if self._files else {}
        if files:  # with the end, so that a killed import does not pass for done
            table = sources.entered(self.graph.info.sources, self.source.with_files(files))
            fields |= sources.field(table)
            self.graph.info = self.graph.info.model_copy(update={"sources": table})
        self.graph.write("import/finish", **self._name, fields=fields)
        if with_totals:
            refresh(self.graph, self._changes, has_news=self.kind in ("news", "copy"))
        else:
            self.graph.freshness = None
        return next(iter(self.graph.read("import/example", ids=self._examples)), None)

    def _with_examples(
        self, outcomes: list[Found | Refusal], records: Sequence[CompanyRecord]
    ) -> list[Found | Refusal]:
        if not self.source.has_industries and any(record.clues for record in records):
            self.source = self.source.model_copy(update={"has_industries": True})
        found = [own.company for own in outcomes[:EXAMPLES] if isinstance(own, Found)]
        self._examples += found[: EXAMPLES - len(self._examples)]
        return outcomes

    def _enter(self, **fields: object) -> None:
        """Puts the source in the graph's table. That may give its other editions a publisher."""
        before = self.graph.info.sources
        after = sources.entered(before, self.source.model_copy(update=fields))
        self.source = next(source for source in after if source.name == self.source.name)
        if after != before:
            sources.restamp(self.graph, self.register, before, after)
            self.graph.write("import/note", fields=sources.field(after))
            self.graph.info = self.graph.info.model_copy(update={"sources": after})

    def _note(self, units: dict[str, Unit]) -> None:
        if units != self.graph.info.units:
            measures = sorted(map(" ".join, units.items()))
            self.graph.write("import/note", fields={"measures": measures})
            self.graph.info = self.graph.info.model_copy(update={"units": units})

    def _is_only_list(self) -> bool:
        known = [(source.name, source.kinds) for source in self.graph.info.sources]
        if self.kind != "companies" or known not in ([], [(self.source.name, ("companies",))]):
            return False
        return bool(known) or not self.graph.read("graph/counts")[0]["organizations"]

    def _redated(self, dating: tuple[str, int] | None) -> tuple[list[str], int | None]:
        """The graph's list of dated files with this one, and the other year that it had."""
        if not dating:
            return [], None
        file, year = f"{self.source.name} {dating[0]}", dating[1]
        years = dict(line.rsplit(" ", 1) for line in self.graph.read("graph/about")[0]["files"])
        before, years[file] = int(years.get(file, year)), str(year)
        return sorted(map(" ".join, years.items())), before if before != year else None

    def _locate_cities(self, locate: Locate) -> None:
        """Cities that someone else made are tied to GeoNames, so that none is made twice."""
        rows = [
            {"id": row["id"], "place": found.id if (found := locate(City(**row))) else ""}
            for row in self.graph.stream("import/unplaced")
        ]
        if rows:
            self.graph.write("import/place", rows=rows)


def _units(graph: Graph, measures: Iterable[Measure]) -> dict[str, Unit]:
    units = dict(graph.info.units)
    for measure in (m for m in measures if m.name not in OWN_KEYS):
        if units.setdefault(measure.name, measure.unit) != measure.unit:
            now = "money" if measure.is_money else "a plain number"
            was = "a plain number" if measure.is_money else "money"
            raise UsageError(
                f"In this graph {measure.name} is {was}, but here it is {now}. A measure is money "
                "if its header or its cells name a currency. Mend that, or give it another name."
            )
    return units
