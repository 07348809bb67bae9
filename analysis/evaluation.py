"""`evaluate`: from a question about a set of companies to its finding."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, assert_never

from kgreport.analysis import adding, changes, ranking
from kgreport.analysis.adding import Adder, Counted
from kgreport.analysis.links.deals import deals
from kgreport.analysis.links.exposure import exposure
from kgreport.analysis.links.likeness import look_alikes
from kgreport.analysis.links.network import network
from kgreport.analysis.links.paths import connection
from kgreport.analysis.members import Members, of_companies
from kgreport.analysis.records import Records, UnanswerableError
from kgreport.analysis.settling import measure_named, settled, with_histories
from kgreport.core.companies import Company
from kgreport.core.days import local_day
from kgreport.core.figures import Figure, Group
from kgreport.core.measures import MAIN, Measure
from kgreport.core.questions import (
    Change,
    ChangeOf,
    CountOf,
    DealsOf,
    ExposureOf,
    FigureOf,
    Finding,
    GroupsOf,
    HistoryOf,
    LinksOf,
    ListOf,
    LookAlikes,
    MostLinked,
    NetworkOf,
    Order,
    PathsBetween,
    PlaceOf,
    Question,
    RankOf,
    Reason,
    ShareOf,
    TotalOf,
)
from kgreport.core.sets import MOST_LISTED, CompanySet

LISTED = 200  # companies, where a question sets no limit
NAMED = 100  # a count of no more companies than this lists them too
MOST_LINKED = LOOK_ALIKES = 10


def evaluate(question: Question, records: Records) -> Finding:
    """Raises `UnanswerableError` if a part of the question cannot be carried out."""
    of, unjudged = settled(question.of, records)
    found = _found(question.but(of=of), records)
    left_out = Counter(found.left_out) + Counter({"unjudged": unjudged})  # which drops the zeros
    return found.model_copy(update={"question": question, "left_out": dict(left_out)})


def _found(question: Question, records: Records) -> Finding:
    match question:
        case FigureOf():
            return _figure(question, records)
        case HistoryOf():
            return _history(question, records)
        case TotalOf():
            return _total(question, records)
        case CountOf():
            return _count(question, records)
        case RankOf():
            return _rank(question, records)
        case ShareOf():
            return _share(question, records)
        case ChangeOf():
            return _change(question, records)
        case ListOf():
            return _list(question, records)
        case PlaceOf():
            return _place(question, records)
        case GroupsOf():
            return _groups(question, records)
        case LinksOf():
            linked, unjudged = records.linked(question.of)
            count, left_out = len(linked), {"unjudged": unjudged}
            return _finding(question, value=count, count=count, linked=linked, left_out=left_out)
        case MostLinked():
            linked = records.most_linked(question.of, question.role, question.limit or MOST_LINKED)
            return _finding(question, value=linked[0].links if linked else None, linked=linked)
        case PathsBetween():
            paths = connection(question, records.links, local_day())
            return _finding(question, value=len(paths.paths), of_links=paths)
        case ExposureOf():
            reached = exposure(question, records.links)
            return _finding(question, value=reached.dependants.total, of_links=reached)
        case NetworkOf():
            tied = network(question, records.links)
            return _finding(question, count=tied.companies, covered=tied.linked, of_links=tied)
        case DealsOf():
            made = deals(question, records.links)
            return _finding(question, value=made.total, sources=made.sources, of_links=made)
        case LookAlikes():
            return _look_alikes(question, records)
        case _:
            assert_never(question)


def _finding(question: Question, **fields: Any) -> Finding:
    return Finding(question=question, **fields)


def _origin(years: Iterable[int | None], sources: Iterable[str | None]) -> dict[str, Any]:
    """A finding's years and sources."""
    dated, publishers = set(filter(None, years)), Counter(filter(None, sources))
    return {
        "first_year": min(dated, default=None),
        "last_year": max(dated, default=None),
        "sources": [name for name, _ in publishers.most_common()],
    }


def _origin_of(figures: Iterable[Figure | None]) -> dict[str, Any]:
    known = [figure for figure in figures if figure]
    return _origin((f.period for f in known), (f.cited for f in known))


def _coverage(counted: Counted, members: Members) -> dict[str, Any]:
    sources = counted.column.sources
    return {
        "count": counted.count,
        "covered": counted.covered,
        "left_out": counted.left_out | {"unjudged": members.unjudged},
        **_origin(counted.years, (sources[row] for row in counted.rows) if sources else ()),
    }


def _figure(question: FigureOf, records: Records) -> Finding:
    order = Order(measure=question.measure, ascending=question.ascending)
    return _list(ListOf(of=question.of, order=order), records)


def _list(question: ListOf, records: Records) -> Finding:
    order, limit = question.order or Order(), question.limit or LISTED
    if order.change:
        return _by_change(question, order, slice(limit), records)
    measure = measure_named(order.measure, records)
    listing = records.first(question.of, measure, order.ascending, limit)
    return _finding(
        question,
        value=listing.companies[0].value(measure) if listing.companies else None,
        count=listing.total,
        covered=listing.ranked,
        left_out={"unjudged": listing.unjudged, "unknown": listing.total - listing.ranked},
        companies=listing.companies,
        **_origin_of(company.figure(measure) for company in listing.companies),
    )


def _history(question: HistoryOf, records: Records) -> Finding:
    measure, of = measure_named(question.measure, records), question.of
    listing = records.first(of, measure, False, 1)
    if listing.total > 1:
        raise UnanswerableError("A history is of one company.")
    if question.pick == "sum" and (
        measure.is_instant or not (measure.adds_up and measure.is_money)
    ):
        raise UnanswerableError(f"The {measure.noun} of several years cannot be added up.")
    past = listing.companies[0].years(measure) if listing.companies else {}
    figures = [
        f for year, f in past.items() if (question.since or year) <= year <= (of.year or year)
    ]
    picks: dict[str, Callable[[list[float]], float]] = {
        "sum": adding.added,
        "highest": max,
        "lowest": min,
    }
    values = [figure.value for figure in figures]
    return _finding(
        question,
        value=picks[question.pick](values) if question.pick and values else None,
        count=listing.total,
        covered=listing.total if figures else 0,
        companies=listing.companies,
        figures=figures,
        **_origin_of(figures),
    )


def _total(question: TotalOf, records: Records) -> Finding:
    measure = measure_named(question.measure, records)
    if question.method == "total" and not (measure.adds_up or measure.of):
        raise UnanswerableError(f"A {measure.noun} cannot be added up. Ask for the average.")
    members = records.members(question.of, [measure])
    counted = Adder(members).counted(measure)
    return _finding(question, value=counted.value(question.method), **_coverage(counted, members))


def _count(question: CountOf, records: Records) -> Finding:
    if question.by:
        found = _groups(GroupsOf(of=question.of, by=question.by), records)
        return found.model_copy(update={"value": len(found.groups)})
    listing = records.first(question.of, MAIN, False, NAMED)
    return _finding(
        question,
        value=listing.total,
        count=listing.total,
        covered=listing.total,
        left_out={"unjudged": listing.unjudged},
        companies=listing.companies if listing.total <= NAMED else [],
    )


def _ranked(members: Members, measure: Measure) -> tuple[list[int], dict[str, Any]]:
    """The rows that have a rank, and a finding's coverage."""
    rows, column = ranking.ranked_rows(members, measure), members.columns[measure.name]
    count, old = len(members.ids), len(column.old)
    return rows, {
        "count": count,
        "covered": len(rows),
        "left_out": {"unjudged": members.unjudged, "old": old, "unknown": count - len(rows) - old},
    }


def _companies(ids: list[str], of: CompanySet, order: Order, records: Records) -> list[Company]:
    measure = measure_named(order.measure, records)
    named = CompanySet.of_ids(ids, of.year)
    return records.first(named, measure, order.ascending, MOST_LISTED).companies if ids else []


def _look_alikes(question: LookAlikes, records: Records) -> Finding:
    """Its `value` is how many are alike at all, and it covers those that were compared."""
    alike, among = look_alikes(question, records.links)
    first = alike[: question.limit or LOOK_ALIKES]
    ids = [likeness.id for likeness in first]
    by_id = {company.id: company for company in _companies(ids, question.of, Order(), records)}
    return _finding(
        question,
        value=len(alike),
        count=among.total,
        covered=len(among.others),
        companies=[by_id[key] for key in ids],
        likenesses=first,
    )


def _rank(question: RankOf, records: Records) -> Finding:
    """Its companies are the one that was asked about, and then the first."""
    measure, ascending = measure_named(question.measure, records), question.ascending
    members = records.members(question.of, [measure])
    rows, coverage = _ranked(members, measure)
    column = members.columns[measure.name].values
    values = {members.ids[row]: column[row] or 0 for row in rows}
    first = ranking.in_order(members, rows, [measure], 1, ascending=ascending)
    ids = [*question.company.keys[:1], *(members.ids[row] for row in first)]
    found = _companies(ids, question.of, Order(measure=measure.name), records)
    companies = sorted(found, key=lambda company: ids.index(company.id))
    own = values.get(next(iter(question.company.keys), ""))
    level = [value for value in values.values() if own is not None and ranking.is_level(value, own)]
    return _finding(
        question,
        value=None if own is None else ranking.rank(own, values.values(), ascending=ascending),
        is_tied=len(level) > 1,
        companies=companies,
        **coverage,
        **_origin_of(company.figure(measure) for company in companies),
    )


def _place(question: PlaceOf, records: Records) -> Finding:
    """Its companies are the one in that place, and any that are level with it."""
    order, place = question.order, question.place
    if order.change:
        return _by_change(question, order, slice(place - 1, place), records)
    measure = measure_named(order.measure, records)
    members = records.members(question.of, [measure])
    rows, coverage = _ranked(members, measure)
    if len(rows) < place:
        return _finding(question, **coverage)
    values = members.columns[measure.name].values
    holder = ranking.in_order(members, rows, [measure], place, ascending=order.ascending)[-1]
    level = [members.ids[row] for row in rows if values[row] == values[holder]]
    companies = _companies(level[:NAMED], question.of, order, records)
    return _finding(
        question,
        value=values[holder],
        is_tied=len(level) > 1,
        companies=companies,
        **coverage,
        **_origin_of(company.figure(measure) for company in companies),
    )


def _share(question: ShareOf, records: Records) -> Finding:
    measure = measure_named(question.measure, records) if question.measure else None
    if measure and not measure.adds_up:
        raise UnanswerableError(f"A {measure.noun} has no shares, since it does not add up.")
    members = records.members(question.of, [measure] if measure else [])
    inner, undecided = settled(
        question.part.but(within=question.of, year=question.of.year), records
    )
    some = records.members(inner, [])
    inside = set(some.ids)
    if not measure:
        count, left_out = len(members.ids), {"unjudged": members.unjudged}
        return _finding(
            question,
            value=adding.share(len(inside), count),
            part=len(inside),
            whole=count,
            count=count,
            covered=count - some.unjudged - undecided,
            left_out=left_out | {"unknown": some.unjudged + undecided},
        )
    counted = Adder(members).counted(measure)
    rows = [row for row in members.rows if members.ids[row] in inside]
    part, whole = Adder(members, rows).counted(measure).value(), counted.value()
    return _finding(
        question,
        value=adding.share(part, whole),
        losses=len([value for value in counted.values if value < 0]),
        part=part,
        whole=whole,
        **_coverage(counted, members),
    )


def _changes_that_count(
    companies: Sequence[Company], measure: Measure, since: int | None, year: int | None
) -> tuple[list[Change], Counted]:
    """Of the companies that the later total holds."""
    counted = Adder(of_companies(companies, [measure])).counted(measure)
    each = (changes.of_company(companies[row], measure, since, year) for row in counted.rows)
    return changes.of_one_span([change for change in each if change]), counted


def _change(question: ChangeOf, records: Records) -> Finding:
    measure, of = measure_named(question.measure, records), question.of
    listing = with_histories(of, measure, records)
    left_out: dict[Reason, int] = {"unjudged": listing.unjudged}
    if listing.total == 1:  # its own change is listed with its years, however old they are
        change = changes.of_company(listing.companies[0], measure, question.since, of.year)
        each = [change] if change else []
    else:
        each, counted = _changes_that_count(listing.companies, measure, question.since, of.year)
        change = changes.together("", each, measure)
        left_out |= {"old": counted.old, "in_parent": counted.in_parent}
    explained = len(each) + left_out.get("old", 0) + left_out.get("in_parent", 0)
    return _finding(
        question,
        value=change.rate if change else None,
        count=listing.total,
        covered=len(each),
        left_out=left_out | {"unknown": listing.total - explained},
        companies=listing.companies if of.is_named and listing.total <= NAMED else [],
        changes=[change] if change else [],
        **_origin_of(figure for own in each for figure in (own.then, own.now)),
    )


def _size(change: Change, order: Order) -> float | None:
    return change.amount if order.change == "amount" else change.rate


def _in_order(found: Mapping[str, Change], order: Order) -> list[str]:
    """Those that have no rate come last."""

    def key(name: str) -> tuple[bool, float, str]:
        size = _size(found[name], order)
        return size is None, (size or 0) * (1 if order.ascending else -1), found[name].name

    return sorted(found, key=key)


def _by_change(question: ListOf | PlaceOf, order: Order, shown: slice, records: Records) -> Finding:
    measure, of = measure_named(order.measure, records), question.of
    listing = with_histories(of, measure, records)
    companies = {company.id: company for company in listing.companies}
    each = {
        key: changes.of_company(c, measure, order.since, of.year) for key, c in companies.items()
    }
    found = {key: change for key, change in each.items() if change}
    left_out = {"unjudged": listing.unjudged, "unknown": listing.total - len(found)}
    if isinstance(question, PlaceOf) or question.limit:  # these are ranks, and no mere list
        current = {key: change for key, change in found.items() if not change.now.is_old}
        sized = {key: c for key, c in current.items() if _size(c, order) is not None}
        left_out |= {"old": len(found) - len(current), "no_rate": len(current) - len(sized)}
        found = sized
    ids = _in_order(found, order)[shown]
    return _finding(
        question,
        value=_size(found[ids[0]], order) if ids else None,
        count=listing.total,
        covered=len(found),
        left_out=left_out,
        companies=[companies[key] for key in ids],
        changes=[found[key] for key in ids],
        **_origin_of(found[key].now for key in ids),
    )


def _grouped(members: Members) -> tuple[dict[str, list[int]], int]:
    """The rows of each group, and how many companies are in none."""
    groups, ungrouped = defaultdict(list), 0
    for row, keys in enumerate(members.groups):
        for key in keys:
            groups[key].append(row)
        if not keys:
            ungrouped += 1
    return groups, ungrouped


def _names(members: Members, keys: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each group's name and label. It goes by its plain name, unless another has that too."""
    names = {key: members.group_names.get(key, (key, key)) for key in keys}
    holders = Counter(name for name, _ in names.values())
    return {
        key: (label if holders[name] > 1 else name, label) for key, (name, label) in names.items()
    }


def _groups(question: GroupsOf, records: Records) -> Finding:
    """Its `value` is the number of groups, whatever its limit."""
    order = question.order
    if order and order.change:
        return _groups_by_change(question, order, records)
    if question.having:
        raise UnanswerableError("Groups can be chosen only by their change.")
    measures = [measure_named(order.measure, records)] if order else []
    members = records.members(question.of, measures, question.by)
    return groups_of(question, members, measures)


def groups_of(question: GroupsOf, members: Members, measures: Sequence[Measure]) -> Finding:
    """From members that were read with their groups. The first of the `measures` is the order's."""
    rows, ungrouped = _grouped(members)
    names, order = _names(members, rows), question.order
    adders = {key: Adder(members, own) for key, own in rows.items()}

    def place(key: str) -> tuple[bool, float, str]:
        if not order:
            return False, len(rows[key]) * (1 if question.fewest_first else -1), names[key][1]
        figure = adders[key].group_figure(measures[0], question.method)
        size = figure.value if figure else None
        return size is None, (size or 0) * (1 if order.ascending else -1), names[key][1]

    def group(key: str) -> Group:
        figures = {m.name: adders[key].group_figure(m, question.method) for m in measures}
        known = {name: figure for name, figure in figures.items() if figure}
        name, label = names[key]
        return Group(name=name, label=label, organizations=len(rows[key]), figures=known)

    left_out = {"unjudged": members.unjudged, "ungrouped": ungrouped}
    if order:
        column = members.columns[measures[0].name]
        left_out |= {"old": len(column.old), "unknown": list(column.values).count(None)}
        left_out["in_parent"] = sum(own.counted(measures[0]).in_parent for own in adders.values())
    return _finding(
        question,
        value=len(rows),
        count=len(members.ids),
        covered=len(members.ids) - ungrouped,
        left_out=left_out,
        groups=[group(key) for key in sorted(rows, key=place)[: question.limit]],
    )


def _groups_by_change(question: GroupsOf, order: Order, records: Records) -> Finding:
    measure, of = measure_named(order.measure, records), question.of
    companies = {company.id: company for company in with_histories(of, measure, records).companies}
    members = records.members(of, [], question.by)
    rows, ungrouped = _grouped(members)
    found, covered, left_out = {}, 0, Counter[Reason]()
    for key, (name, label) in _names(members, rows).items():
        own = [companies[members.ids[row]] for row in rows[key]]
        each, counted = _changes_that_count(own, measure, order.since, of.year)
        left_out.update({"old": counted.old, "in_parent": counted.in_parent})
        change = changes.together(label if question.by == "city" else name, each, measure)
        covered += len(each) if change else 0
        if change and all(changes.passes(change, test) for test in question.having):
            found[key] = change
    unknown = max(0, len(members.ids) - ungrouped - covered - left_out.total())
    left_out.update({"unjudged": members.unjudged, "ungrouped": ungrouped, "unknown": unknown})
    return _finding(
        question,
        value=len(found),
        count=len(members.ids),
        covered=covered,
        left_out=left_out,
        changes=[found[key] for key in _in_order(found, order)[: question.limit]],
    )
