"""The links of one import."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from kgreport.core.days import local_day
from kgreport.core.records import ArticleRecord, CompanyRecord, LinkRecord, PersonRecord
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph, Row
from kgreport.kg.statements import compose
from kgreport.kg.write import loading, relinking
from kgreport.kg.write.deals import Deals
from kgreport.kg.write.refreshing import Changes
from kgreport.kg.write.register import Found, Refusal, Register
from kgreport.kg.write.relinking import Statement


class Links:
    def __init__(self, graph: Graph, source: str, register: Register, changes: Changes) -> None:
        self.count = self.articles = self.unmatched = self.ended = 0
        self.namesakes: set[str] = set()  # of people who stand at several companies, by name alone
        self._graph, self._source, self._register, self._changes = graph, source, register, changes
        self._deals = Deals(graph)
        # Hashes, since there may be millions.
        self._stated: set[int] = set()  # of statements and of mentions
        self._between: set[int] = set()  # of links, by their companies
        self._articles: set[int] = set()
        self._employers: dict[int, int] = {}  # by a person's name
        self._has_resumed = False

    def add(self, links: Sequence[LinkRecord]) -> list[Found | Refusal]:
        """Unknown companies are created. Gives each link's start, or why it is not stored."""
        ends = [end for link in links for end in (link.start, link.end)]
        found = iter(self._register.add([end for end in ends if isinstance(end, CompanyRecord)]))
        stated: list[Row] = []
        outcomes: list[Found | Refusal] = []
        for link in links:
            start = next(found)
            end = link.end if isinstance(link.end, PersonRecord) else next(found)
            if isinstance(start, Refusal) or isinstance(end, Refusal):
                outcomes.append(next(own for own in (start, end) if isinstance(own, Refusal)))
            elif isinstance(end, Found) and start.company == end.company:
                outcomes.append(Refusal("both ends are one company"))
            else:
                outcomes.append(start)
                stated.append(self._row(link, start, end))
        self._resume()
        self._deals.set_keys(stated)
        self._write([row for row in stated if self._is_new(row)])
        return outcomes

    def confirm(self, links: Sequence[tuple[Found, LinkRecord]], *, is_first: bool) -> None:
        """Stores links whose starts are known, unless the source has confirmed them since.

        `is_first`: the source is new to the graph.
        """
        firms = [link.end for _, link in links if isinstance(link.end, CompanyRecord)]
        found = iter(self._register.add(firms) if firms else ())
        days = {} if is_first else self._confirmed
        rows = []
        for start, link in links:
            end = link.end if isinstance(link.end, PersonRecord) else next(found)
            if not isinstance(end, Refusal):
                row = self._row(link, start, end)
                before = days.get((row["marks"][0], row["kind"], row["end"]), "")
                if row["start"] != row["end"] and before <= row["terms"].get("asOf", ""):
                    rows.append(row)
        self._resume()
        self._write([row for row in rows if self._is_new(row)])

    @cached_property
    def _confirmed(self) -> dict[tuple[str, str, str], str]:
        """The day of each of the source's links, by its start's mark, its type and its end."""
        return {
            (own.start, link["type"], link["end"] or link["person"]["id"]): own.terms["asOf"]
            for link in self._graph.stream(compose("import/links", source=self._source))
            for own in relinking.statements(link)
            if own.source == self._source and own.terms and "asOf" in own.terms
        }

    def add_news(self, articles: Sequence[ArticleRecord], *, keep_all: bool) -> list[str]:
        """Those that mention no company of the graph are left out. Gives the companies' ids."""
        found = iter(self._register.find([c for article in articles for c in article.companies]))
        joined = [(a, dict(own for _ in a.companies if (own := next(found)))) for a in articles]
        kept = [(article, companies) for article, companies in joined if companies or keep_all]
        for article, companies in kept:
            self._articles.add(hash(article.id))
            self._stated.update(hash((article.id, key)) for key in companies)
        rows = [loading.article_row(article, companies) for article, companies in kept]
        self._graph.write("load/articles", rows=rows, source=self._source)
        self.articles = len(self._articles)
        self.unmatched += len(joined) - len(kept)
        return [key for _, companies in kept for key in companies]

    def withdraw(self, *, links: bool, mentions: bool) -> int:
        """Removes what the source said before, and has not said in this import."""

        def is_gone(link: Row, own: Statement) -> bool:
            if own.source != self._source:
                return False
            if link["type"] == "MENTIONS":
                return mentions and hash((link["article"], link["end"])) not in self._stated
            return (
                links
                and _identity(own, link["type"], link["key"], link["person"]) not in self._stated
            )

        if links:
            self._resume()
        listed = self._graph.stream(compose("import/links", source=self._source))
        stale = [own for own in listed if any(is_gone(own, s) for s in relinking.statements(own))]
        for some in loading.batches(stale):
            self._graph.write_together(*relinking.without(some, is_gone))
            self._changes.give_up()
        return len(stale)

    def finish(self) -> None:
        """Sets aside the links that do not hold today."""
        if self._has_resumed:
            today = local_day().isoformat()
            [row] = self._graph.write(compose("import/suspend_links", today=today))
            self.ended = row["ended"]
            self._note_changed(row["kinds"])

    def _row(self, link: LinkRecord, start: Found, end: Found | PersonRecord) -> Row:
        if isinstance(end, Found):
            row = loading.link_row(link, start.company, end.company)
            return row | {"marks": (relinking.mark(start.key), relinking.mark(end.key))}
        if not end.id:
            employer = self._employers.setdefault(hash(fold(end.name)), hash(start.company))
            if employer != hash(start.company):
                self.namesakes.add(end.name)
        row = loading.link_row(
            link, start.company, end.id or relinking.person_id(start.company, end.name)
        )
        return row | {"marks": (relinking.mark(start.key), "")}

    def _is_new(self, row: Row) -> bool:
        """Gives the row its statement, now that its terms are final."""
        start, end = row.pop("marks")
        own = Statement(self._source, start, end, row["terms"])
        identity = _identity(own, row["kind"], row["terms"].get("key", ""), row["person"])
        if identity in self._stated:
            return False
        self._stated.add(identity)
        key = [row["terms"]["key"]] if "key" in row["terms"] else []
        self._between.add(hash((row["start"], row["kind"], row["end"], *key)))
        row |= {"statement": own.stored, "opening": own.opening}
        return True

    def _write(self, rows: list[Row]) -> None:
        for row in rows:  # a file may give both: an earlier term, and the present one
            if hash((row["start"], row.get("replaces"), row["end"])) in self._between:
                del row["replaces"]
            if hash((row["start"], row["kind"], row["end"], row.get("undated"))) in self._between:
                row["undated"] = None
        self._note_changed(kind for row in rows for kind in (row["kind"], row.get("replaces")))
        chiefs: dict[str, list[str]] = defaultdict(list)
        for row in (row for row in rows if row["kind"] == "HAS_CEO"):
            row["chiefs"] = chiefs[row["start"]]
            chiefs[row["start"]].append(row["end"])
        values = {"source": self._source, "opening": relinking.source_opening(self._source)}
        self._graph.write_together(("import/add_links", {"rows": rows, **values}))
        self.count += len(rows)

    def _resume(self) -> None:
        """Once, before the first links are written."""
        if not self._has_resumed:
            self._has_resumed = True
            self._note_changed(self._graph.write("import/resume_links")[0]["kinds"])

    def _note_changed(self, kinds: Iterable[str | None]) -> None:
        """Totals depend on who owns whom."""
        if "HAS_SUBSIDIARY" in kinds:
            self._changes.give_up()


def _identity(own: Statement, kind: str, key: str, person: Row | None) -> int:
    """Of a statement. A person's id changes when their company merges, so the name is taken."""
    return hash((own.start, kind, key, fold(person["name"]) if person else own.end))
