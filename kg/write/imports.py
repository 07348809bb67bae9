"""One import into a user's graph. Every step is a transaction, and safe to take again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import City
from kgreport.core.measures import OWN_KEYS, Measure, Unit
from kgreport.core.records import ArticleRecord, CityRecord, CompanyRecord, LinkRecord, PersonRecord
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import copying
from kgreport.kg.statements import compose
from kgreport.kg.write import loading
from kgreport.kg.write.claims import Claimant
from kgreport.kg.write.deals import Deals
from kgreport.kg.write.loading import batches
from kgreport.kg.write.migration import migrate
from kgreport.kg.write.refreshing import Changes, refresh
from kgreport.kg.write.register import Refusal, Register

Kind = Literal["companies", "links", "news", "sec", "copy", "filing", "gleif", "qcew"]
Locate = Callable[[City], CityRecord | None]
EXAMPLES = 200  # companies from which a report is suggested


class Import:
    """The graph says that it is incomplete, from here until `finish`."""

    def __init__(
        self,
        graph: Graph,
        source: str,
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
        self.graph, self.source, self.kind = graph, source, kind
        self._name = {"source": source, "kind": kind}
        units = _units(graph, measures)
        self._changes = Changes(graph)
        loading.add_indexes(graph)
        migrate(graph)
        begin = {"selection": selection, "format": loading.FORMAT}
        self.cursor: str = graph.write("import/begin", **self._name, **begin)[0]["cursor"]
        if units != graph.info.units:
            graph.write("import/note", fields={"measures": sorted(map(" ".join, units.items()))})
            graph.info = graph.info.model_copy(update={"units": units})
        self._locate_cities(locate)
        self._files, misdated = self._redated(dating)
        self.register = Register(graph, Claimant(local_day(), replace, misdated), self._changes)
        if not (graph.freshness and graph.freshness.is_keyed):
            for rows in batches(graph.stream("import/unkeyed")):
                self.register.adopt(list(copying.records(graph, [row["id"] for row in rows])))
        self.counts: Counter[str] = Counter()
        self._listed: set[int] = set()
        self._examples: list[str] = []
        self._deals = Deals(graph)
        self._has_links = False

    def companies(self, records: Sequence[CompanyRecord]) -> list[str]:
        ids = self.register.add(records)
        self._examples += ids[: EXAMPLES - len(self._examples)]
        return ids

    def links(self, links: Sequence[LinkRecord]) -> list[str]:
        """Unknown companies are created. Gives a `Refusal` for each link that is not stored."""
        ends = [end for link in links for end in (link.start, link.end)]
        found = iter(self.companies([end for end in ends if isinstance(end, CompanyRecord)]))
        stated: list[Row] = []
        outcomes = []
        for link in links:
            person = link.end if isinstance(link.end, PersonRecord) else None
            start, end = next(found), person.id if person else next(found)
            refusals = [key for key in (start, end) if isinstance(key, Refusal)]
            if start == end:
                refusals.append(Refusal("both ends are one company"))
            outcomes.append(refusals[0] if refusals else start)
            if not refusals:
                stated.append(loading.link_row(link, start, end))
        self._resume_links()
        self._deals.set_keys(stated)
        rows = [row for row in stated if self._is_new(_identity(row))]
        for row in rows:  # a file may give both: an earlier term, and the present one
            if hash((row["start"], row.get("replaces"), row["end"])) in self._listed:
                del row["replaces"]
            if hash((row["start"], row["kind"], row["end"], row.get("undated"))) in self._listed:
                row["undated"] = None
        self._note_changed(kind for row in rows for kind in (row["kind"], row.get("replaces")))
        chiefs: dict[str, list[str]] = defaultdict(list)
        for row in (row for row in rows if row["kind"] == "HAS_CEO"):
            row["chiefs"] = chiefs[row["start"]]
            chiefs[row["start"]].append(row["end"])
        self.graph.write("import/links", rows=rows, source=self.source)
        self.counts["links"] += len(rows)
        return outcomes

    def news(self, articles: Sequence[ArticleRecord], *, keep_all: bool = False) -> None:
        """Those that mention no company of the graph are left out, and counted."""
        found = iter(self.register.find([c for article in articles for c in article.companies]))
        joined = [(a, {key for _ in a.companies if (key := next(found))}) for a in articles]
        kept = [(article, ids) for article, ids in joined if ids or keep_all]
        for article, ids in kept:
            self.counts["articles"] += self._is_new(article.id)
            self._listed.update(hash((article.id, "MENTIONS", key)) for key in ids)
            self._examples += list(ids)[: EXAMPLES - len(self._examples)]
        rows = [loading.article_row(article, sorted(ids)) for article, ids in kept]
        self.graph.write("load/articles", rows=rows, source=self.source)
        self.counts["unmatched"] += len(joined) - len(kept)

    def withdraw(self, spared: set[str]) -> int:
        """Remove what the source said before, and has not said in this import."""
        withdrawn = 0
        if self.kind in ("links", "news"):
            rows = self.graph.stream("import/linked", source=self.source, news=self.kind == "news")
            stale = [r["link"] for r in rows if hash(tuple(r["ends"])) not in self._listed]
            for links in batches(stale):
                self.graph.write("import/withdraw", links=links, source=self.source)
            withdrawn = len(stale)
            if stale:
                self._changes.give_up()
        if self.kind != "news":
            like = CompanyRecord(name="", source=self.source, is_reference=self.kind == "links")
            rows = self.graph.stream("import/sourced", source=self.source)
            ids = [row["id"] for row in rows if hash(row["id"]) not in self.register.met]
            companies = sum(self.register.withdraw(some, like, spared) for some in batches(ids))
            if self.kind != "links":  # there, the links are what is counted
                withdrawn = companies
        self.graph.write("import/tidy")
        return withdrawn

    def save(self, cursor: str) -> None:
        self.graph.write("import/progress", **self._name, cursor=cursor)

    def finish(self, credits: Sequence[str]) -> Row | None:
        """Gives a city and an industry that show what was imported."""
        self.counts["companies"] = len(self.register.met)
        self.register.met.clear()  # storing the totals needs the room
        if self._has_links:
            self._suspend_links()
        if self._files:
            self.graph.write("import/note", fields={"files": self._files})
        self.graph.write("import/finish", **self._name, credits=list(credits))
        refresh(self.graph, self._changes, has_news=self.kind in ("news", "copy"))
        return next(iter(self.graph.read("import/example", ids=self._examples)), None)

    def _resume_links(self) -> None:
        """Once, before the first links are written."""
        if not self._has_links:
            self._has_links = True
            self._note_changed(self.graph.write("import/resume_links")[0]["kinds"])

    def _suspend_links(self) -> None:
        [row] = self.graph.write(compose("import/suspend_links", today=local_day().isoformat()))
        self.counts["ended"] = row["ended"]
        self._note_changed(row["kinds"])

    def _note_changed(self, kinds: Iterable[str | None]) -> None:
        """Totals depend on who owns whom."""
        if "HAS_SUBSIDIARY" in kinds:
            self._changes.give_up()

    def _redated(self, dating: tuple[str, int] | None) -> tuple[list[str], int | None]:
        """The graph's list of dated files with this one, and the other year that it had."""
        if not dating:
            return [], None
        file, year = f"{self.source} {dating[0]}", dating[1]
        years = dict(line.rsplit(" ", 1) for line in self.graph.read("graph/about")[0]["files"])
        before, years[file] = int(years.get(file, year)), str(year)
        return sorted(map(" ".join, years.items())), before if before != year else None

    def _is_new(self, item: object) -> bool:
        is_new = hash(item) not in self._listed
        self._listed.add(hash(item))
        return is_new

    def _locate_cities(self, locate: Locate) -> None:
        """Cities that someone else made are tied to GeoNames, so that none is made twice."""
        rows = [
            {"id": row["id"], "place": found.id if (found := locate(City(**row))) else ""}
            for row in self.graph.stream("import/unplaced")
        ]
        if rows:
            self.graph.write("import/place", rows=rows)


def _identity(link: Row) -> tuple[str, ...]:
    key = [link["terms"]["key"]] if "key" in link["terms"] else []
    return link["start"], link["kind"], link["end"], *key


def _units(graph: Graph, measures: Iterable[Measure]) -> dict[str, Unit]:
    units = dict(graph.info.units)
    for measure in (m for m in measures if not m.of and m.name not in OWN_KEYS):
        if units.setdefault(measure.name, measure.unit) != measure.unit:
            now = "money" if measure.is_money else "a plain number"
            was = "a plain number" if measure.is_money else "money"
            raise UsageError(
                f"In this graph {measure.name} is {was}, but here it is {now}. A measure is money "
                "if its header or its cells name a currency. Mend that, or give it another name."
            )
    return units
