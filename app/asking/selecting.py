"""The companies that a plan selects, found with the screen's query and the catalog's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from kgreport.asking import ratios, trades, years
from kgreport.asking.plan import Ask, Named, Test
from kgreport.core import measures
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Company, Condition, Group
from kgreport.core.measures import MAIN, Measure
from kgreport.kg import screening
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import reads, screens
from kgreport.kg.screening.places import Places
from kgreport.reports.wording import say


class Selection:
    def __init__(self, graph: Graph, ask: Ask, within: list[str] | None = None) -> None:
        """`within` has the only ids that it may hold."""
        self.graph, self.ask, self._within = replace(graph, year=ask.year), ask, within
        self.unknown = 0  # companies that a condition could not judge
        self.unlisted = 0  # those of which it is not known whether they are public
        self._histories: dict[str, Company] = {}

    def measure(self, name: str | None) -> Measure:
        return ratios.RATIOS.get(name or "") or measures.named(
            name or MAIN.name, self.graph.info.measures
        )

    @cached_property
    def reached(self) -> list[Row]:
        """The companies and people that its links lead to."""
        ask = self.ask
        starts = [named.keys or [named.key] for named in ask.names]
        starts = starts if ask.is_shared else [[key for own in starts for key in own]]
        first, *others = (
            self.graph.read("company/linked", start=start, links=ask.links, limit=reads.EVERY)
            for start in starts
        )
        return [row for row in first if all(row in rows for rows in others)]

    @cached_property
    def _scope(self) -> dict[str, Any]:
        """The screen's parameters, but for its conditions."""
        ask, ids = self.ask, self._within
        among, outside = list(ask.among), list(ask.outside)
        if ask.pool:
            first = Ask(what="companies", period=ask.period, **dict(ask.pool))
            ids = _both(ids, Selection(self.graph, first).ids())
        if ask.links:
            ids = _both(ids, [row["id"] for row in self.reached if not row["is_person"]])
        elif ask.alike:
            among, outside = [*among, *self._likeness()], [*outside, *ask.names]
        elif ask.names:
            ids = _both(ids, [named.key for named in ask.names])
        scope = self._parameters(among)
        apart = [test for test in ask.where if test not in self._tests]
        if ids is None and not (outside or apart) and ask.is_public is None:
            return scope
        if among or ids is None:
            ids = _both(ids, self._ids(scope))
        for named in outside:
            gone = (
                {named.key}
                if named.kind == "company"
                else set(self._ids(self._parameters([named])))
            )
            ids = [key for key in ids if key not in gone]
        if ask.is_either:
            ids = sorted({key for test in apart for key in self._passing(ids, test)})
        for test in [] if ask.is_either else apart:
            ids = self._passing(ids, test)
        if ask.is_public is not None:
            rows = self.graph.read("members/listed", ids=ids)
            self.unlisted = len(ids) - len(rows)
            ids = [row["id"] for row in rows if row["public"] == ask.is_public]
        return {"ids": ids}

    def _passing(self, ids: list[str], test: Test) -> list[str]:
        if not test.of_change:
            return self._ids({"ids": ids}, [test], test.year or self.ask.year)
        if len(ids) > years.MOST:
            raise UsageError(say("asking/answers.too_many", len(ids))[0])
        span = [test.year] if test.year else self.ask.period.years
        found = self.changes(ids, self.measure(test.measure), span)
        self.unknown = max(self.unknown, len(ids) - len(found))
        return [company.id for company, then, now in found if years.passes(test, then, now)]

    def changes(self, ids: list[str], measure: Measure, span: list[int]) -> list[years.Change]:
        """Of those companies that state both of its ends. Each one's history is read once."""
        unread = [key for key in ids if key not in self._histories]
        for company in reads.companies(replace(self.graph, year=None), unread):
            self._histories[company.id] = ratios.added(company, self.ask.used)
        firms = (self._histories[key] for key in ids if key in self._histories)
        return [(c, *pair) for c in firms if (pair := years.ends(c, measure, span))]

    def _likeness(self) -> list[Named]:
        company, labels = reads.profile(self.graph, self.ask.names[0].key)
        kind = self.ask.alike or "city"
        if kind == "industry":
            own = trades.own_label(labels, self._sizes(), self.ask.is_sector)
            name = own or company.primary_industry or next(iter(labels), "")
        else:
            name = self._place_of(company.id, kind)
        return [Named(kind=kind, typed=name, name=name, key=name)]

    def _sizes(self) -> dict[str, int]:
        return {row["name"]: row["organizations"] for row in self.graph.read("find/industries")}

    def _place_of(self, key: str, kind: Any) -> str:
        groups = Selection(self.graph, Ask(what="groups"), [key]).groups(kind)
        return next((group.label if kind == "city" else group.name for group in groups), "nowhere")

    def _parameters(self, among: Sequence[Named]) -> dict[str, Any]:
        """Places of one kind are alternatives. A city and its state are one place."""
        keys = {
            kind: [key for n in among if n.kind == kind for key in n.keys or [n.key]]
            for kind in ("city", "region", "country", "industry")
        }
        places = Places(self.graph)
        places.narrow(keys["city"], keys["region"], keys["country"])
        if (
            places.cities == set() and sum(map(bool, list(keys.values())[:3])) > 1
        ):  # "Ohio or Chicago"
            each = [self._parameters([named]) for named in among if named.kind != "industry"]
            places.cities = {city for own in each for city in own["cities"]}
        cities = None if places.cities is None else sorted(places.cities)
        return {"cities": cities, "areas": places.areas, "industries": keys["industry"]}

    def _ids(
        self, scope: dict[str, Any], tests: Sequence[Test] = (), year: int | None = None
    ) -> list[str]:
        row = self._run(replace(self.graph, year=year), MAIN, tests, limit=reads.EVERY, **scope)
        return list(row["ids"])

    def _run(self, graph: Graph, sort: Measure, tests: Sequence[Test], **more: Any) -> Row:
        used = {m.name: m for m in (sort, *(self.measure(test.measure) for test in tests))}
        conditions = [Condition(**test.model_dump(exclude={"year", "of_change"})) for test in tests]
        row = screens.run(graph, used, sort, conditions, **more)
        self.unknown = max(self.unknown, row["unknown"])
        return row

    @property
    def _tests(self) -> list[Test]:
        """Those that the screen's one query can apply."""
        ask = self.ask
        own = (test for test in ask.where if test.year in (None, ask.year))
        return [test for test in own if not (test.of_change or ask.is_either)]

    def first(self, limit: int) -> Row:
        """The `total`, how many are `unranked`, and the first `ids` in the plan's order."""
        sort, sign = self.measure(self.ask.sort), -1 if self.ask.ascending else 1
        return self._run(self.graph, sort, self._tests, sign=sign, limit=limit, **self._scope)

    def ids(self) -> list[str]:
        """Of its `top`, if it has one."""
        return list(self.first(self.ask.top or reads.EVERY)["ids"])

    def companies(self, ids: list[str]) -> list[Company]:
        return [ratios.added(c, self.ask.used) for c in reads.companies(self.graph, ids)]

    def values(self, measure: Measure) -> tuple[list[float], int]:
        """Those that are known, and how many companies there are."""
        scope, tests = ({"ids": self.ids()}, []) if self.ask.top else (self._scope, self._tests)
        row = self._run(self.graph, measure, tests, limit=1, by="place", each=True, **scope)
        parts = (part for _, _, own in row["groups"] for part in own if part[0] == measure.name)
        return [value for *_, values in parts for value in values], row["total"]

    def groups(self, by: Any) -> list[Group]:
        ask, sort = self.ask, self.measure(self.ask.sort)
        keys, names = Places(self.graph).groups(by) if by != "industry" else ({}, {})
        how = "industry" if by == "industry" else "place"
        row = self._run(self.graph, sort, self._tests, limit=1, by=how, places=keys, **self._scope)
        rows, named = row["groups"], {n.key for n in ask.among if n.kind == "industry"}
        if by == "industry" and len(named) > 1:
            rows = [[named.intersection(labels), *rest] for labels, *rest in rows]
        elif by == "industry":
            rows = trades.to_rank(rows, self._sizes(), ask.is_sector)
        added = {key: rest for key, *rest in screens.groups(rows, {sort.name: sort}) if key}
        return screening.in_order(
            screening.named_groups(added, names), sort if ask.sort else None, ask.ascending
        )


def _both(ids: list[str] | None, others: list[str]) -> list[str]:
    return others if ids is None else sorted(set(ids) & set(others))
