"""For each table of a page, a query that gives its rows and is ready to paste."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from kgreport.analysis.members import with_parts
from kgreport.analysis.overview import order_of
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CompanyEvidence,
    Evidence,
    GroupEvidence,
    ScreenEvidence,
    SideBySide,
    TableQuery,
)
from kgreport.core.figures import Group, Totals
from kgreport.core.measures import GROWTH, MAIN, RANKING, Measure
from kgreport.core.questions import Grouping
from kgreport.core.sets import CompanySet
from kgreport.kg.catalog import Query
from kgreport.kg.connection import Graph
from kgreport.kg.read import links, metros, overviews
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.read.selections import Selection
from kgreport.kg.statements import compose
from kgreport.reports import sheet, sides, tables
from kgreport.reports.links.tables import IN_A_REPORT

Titled = Iterator[tuple[str, Query]]


class Groups(NamedTuple):
    by: Grouping | Literal["main business"]
    names: list[str]  # in the table's order
    # By a place's id: its rows, where the graph's own name is not that.
    renamed: Mapping[str, str | list[str]]


def table_queries(graph: Graph, evidence: Evidence) -> list[TableQuery]:
    appendix = Appendix(graph)
    found: Titled = iter(())
    if evidence.kind == "company" and evidence.dossier.in_graph:
        found = _of_company(evidence)
    elif isinstance(evidence, GroupEvidence) and evidence.chosen and evidence.companies:
        found = appendix.of_group(evidence, evidence.chosen)
    elif evidence.kind == "screen" and evidence.like:
        found = iter(
            [("Companies", _named(evidence, evidence.companies, tables.columns(evidence)))]
        )
    elif evidence.kind == "screen" and evidence.chosen and evidence.companies:
        found = appendix.of_screen(evidence, evidence.chosen)
    elif evidence.kind == "comparison":
        found = appendix.of_cities(evidence) if evidence.cities else _of_companies(evidence)
    return [pasted(title, query) for title, query in found]


def pasted(title: str, query: Query) -> TableQuery:
    return TableQuery(table=title, query=query.id, statement=query.filled({}))


def _named(e: Evidence, firms: Sequence[Company], columns: Sequence[Measure]) -> Query:
    ids = [firm.id for firm in firms]
    return compose("tables/named", ids=ids, columns=columns, year=e.year, earlier={})


def _has_graphs_figures(e: Evidence) -> bool:
    """The graph lacks the figures that the SEC gave just now, and those of an earlier day."""
    return not (e.is_past or e.sources.get("sec") in ("ok", "partial"))


def _of_companies(e: SideBySide) -> Titled:
    """A row may be of an earlier year, which all of them have."""
    ids, rows = [company.id for company in e.companies], sides.rows(e)
    if (
        rows
        and _has_graphs_figures(e)
        and all(item.kind == "company" and item.dossier.in_graph for item in e.items)
    ):
        columns, earlier = [row.measure for row in rows], {row.measure: row.year for row in rows}
        query = compose("tables/named", ids=ids, columns=columns, year=e.year, earlier=earlier)
        yield "Side by side", query


def _of_company(e: CompanyEvidence) -> Titled:
    company, has_graphs_figures = e.company, _has_graphs_figures(e)
    figures = tables.profile_figures(e) if has_graphs_figures else []
    yield "Profile", compose("tables/profile", id=company.id, columns=figures, year=e.year)
    if e.links:
        yield "Profile, its links", links.of_company_statement(company, as_table=True)
    columns, years = tables.years(e)
    if years and has_graphs_figures:
        yield (
            "Over the years",
            compose("tables/years", id=company.id, years=list(years), columns=columns),
        )
    if e.dossier.peers and has_graphs_figures:
        yield "Peers", _named(e, *tables.peers(e))
    if e.dossier.deals:
        table = "deals" if len(e.dossier.deals) <= tables.DEALS else "largest deals"
        yield "Deals", links.dated_statement(company, e.window.end, table, tables.DEALS)
    if tables.dated_links(e) and sheet.dated_links(e) == tables.dated_links(e):
        yield (
            "Links over time",
            links.dated_statement(company, e.window.end, "over time", tables.DATED_LINKS),
        )


class Appendix:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._records = graph, GraphRecords(graph)

    def of_group(self, e: GroupEvidence, of: CompanySet) -> Titled:
        order = [MAIN, *RANKING] if e.featured else order_of(e.measures.get(e.sort or ""))
        has_old = bool(e.featured) and bool(e.totals.of(MAIN).old)
        if not (e.shortlists or has_old):
            first = self.companies(of, tables.columns(e), order, e.top, bool(e.featured))
            yield "Top companies", first
        elif e.leaders:
            yield tables.top_title(e), _named(e, e.leaders, tables.columns(e))
        for name in e.shortlists:
            title, columns = tables.SHORTLISTS[name]
            yield title, _named(e, e.shortlisted(name), columns)
        if tables.has_overview(e):
            yield "Totals", self._totals(of, tables.overview(e), e.totals)
            if e.is_of_main_business:
                main = self._totals(of, tables.overview(e), e.focus, "main business")
                yield "Totals, mainly in this business", main
            if tables.has_based(e):
                summed = [measure for measure in tables.overview(e) if measure.adds_up]
                yield "Totals, based here", self._totals(of, summed, e.totals, "based")
        if e.sub_industries:
            groups = Groups("main business", [group.name for group in e.sub_industries], {})
            yield (
                "By sub-industry",
                self._sums(of, RANKING[::-1], {}, groups=groups, part="main business"),
            )
        if e.deals and e.deals.total:
            last = e.window.end and e.window.end.isoformat()
            values = {"s": self._selection(of), "up_to": last, "limit": IN_A_REPORT}
            yield tables.deals_title(e), compose("tables/deals", **values)
        if names := tables.city_industries(e):
            yield (
                "Industries",
                compose("tables/industries", s=self._selection(of), names=list(names)),
            )
        if tables.has_cities(e):
            yield tables.cities_title(e), self._cities(e)
        if e.links:
            tied = {name for link in e.links for name in (link.through, *link.companies)}
            firms = [company for company in e.companies[: e.linked] if company.name in tied]
            yield "Links between the companies", links.between_statement(firms, as_table=True)

    def of_screen(self, e: ScreenEvidence, of: CompanySet) -> Titled:
        if e.by and e.groups:
            groups, columns = tables.groups(e)
            yield f"By {e.by}", self.groups(of, e.by, groups, columns)
        order, count = tables.asked(e)[:1], len(tables.listed(e))
        yield (
            "Companies",
            self.companies(of, tables.columns(e), order, count, ascending=e.ascending),
        )

    def of_cities(self, e: SideBySide) -> Titled:
        if any(row.measure == sides.FIRMS for row in sides.rows(e)):
            names = _told_apart(sides.names(e))
            rows: dict[str, list[str]] = {}
            for item, name in zip(e.cities, names, strict=True):
                for place in (item.city, *item.nearby):
                    rows.setdefault(place.id, []).append(name)
            of = overviews.set_of_cities(list(rows), e.industries, year=e.year)
            yield (
                "Side by side, its companies",
                self._sums(of, [MAIN], {}, groups=Groups("city", names, rows)),
            )

    def companies(
        self,
        of: CompanySet,
        columns: Sequence[Measure],
        order: Sequence[Measure],
        limit: int,
        main_business: bool = False,
        *,
        ascending: bool = False,
    ) -> Query:
        return compose(
            "tables/companies",
            s=self._selection(of),
            columns=list(dict.fromkeys([*columns, *order])),
            order=list(dict.fromkeys(order)),
            ascending=ascending,
            main_business=main_business,
            limit=limit,
        )

    def groups(
        self, of: CompanySet, by: Grouping, shown: Sequence[Group], columns: Sequence[Measure]
    ) -> Query:
        names = _told_apart([tables.group_name(group, by) for group in shown])
        growths = [group.figures.get(GROWTH.name) for group in shown]
        years = {name: own.year for name, own in zip(names, growths, strict=True) if own}
        renamed = {}
        if by != "industry":
            keys, labels = self._records.places.groups(by)
            by_label = {group.label: name for group, name in zip(shown, names, strict=True)}
            own = {place: by_label.get(labels[key][1], "") for place, key in keys.items()}
            renamed = self._renamed(by, own, names)
        if by == "industry" and self._records.is_by_tree(of):
            return self._sums(of, columns, years, groups=Groups("main business", names, {}))
        return self._sums(of, columns, years, groups=Groups(by, names, renamed))

    def _renamed(self, by: Grouping, groups: Mapping[str, str], names: list[str]) -> dict[str, str]:
        """Only those places that their own properties would put in the wrong row."""
        found = {}
        for place in self._records.places.all:
            stored = {
                "city": place.label(place.stored_region),
                "region": place.stored_region,
                "country": place.country,
            }[by]
            own = stored if place.name and stored in names else ""
            if groups.get(place.id, "") != own:
                found[place.id] = groups.get(place.id, "")
        return found

    def _cities(self, e: GroupEvidence) -> Query:
        """A city that lies in two circles is in both rows."""
        cities = [standing.city for standing, _ in tables.cities(e)]
        km = e.within_km if e.kind == "city" else 0
        near = overviews.nearby(self._graph, [city.id for city in cities], km)
        if e.comparison and e.comparison.is_by_area:
            near |= {key: own.others for key, own in metros.of(self._graph, list(near)).items()}
            near |= {e.city.id: e.nearby} if e.kind == "city" else {}
        names = _told_apart([standing.label for standing, _ in tables.cities(e)])
        rows: dict[str, list[str]] = {}
        for city, name in zip(cities, names, strict=True):
            for place in (city, *near[city.id]):
                rows.setdefault(place.id, []).append(name)
        basis = e.comparison.basis if e.comparison else "offices"
        of = overviews.set_of_cities(list(rows), e.industries, basis, e.year)
        return self._sums(of, RANKING[::-1], {}, groups=Groups("city", names, rows))

    def _totals(
        self, of: CompanySet, measures: Sequence[Measure], totals: Totals, part: str | None = None
    ) -> Query:
        return self._sums(of, measures, {"All": totals.of(GROWTH).last_year}, part=part)

    def _sums(
        self,
        of: CompanySet,
        measures: Sequence[Measure],
        growth_years: Mapping[str, int | None],
        *,
        groups: Groups | None = None,
        part: str | None = None,
    ) -> Query:
        years = {} if of.year else self._graph.old_years or {}
        old = {
            m.name: max(years.get(p.name, 0) for p in m.parts or [m]) for m in with_parts(measures)
        }
        return compose(
            "tables/totals",
            s=self._selection(of),
            measures=measures,
            needed=with_parts(measures),
            old=old,
            growth_years=dict(growth_years),
            groups=groups,
            part=part,
            with_medians=not (groups or part),
        )

    def _selection(self, of: CompanySet) -> Selection:
        found = self._records.selection(of)
        if found.area and any(place.kind != "city" for place in of.places):
            return replace(found, area=self._records.places.in_words(found.area))
        return found


def _told_apart(names: list[str]) -> list[str]:
    """The demo graph has cities with one name and no state."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return found
