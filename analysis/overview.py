"""What a report on a city or an industry needs of its companies: their totals, and their order."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from kgreport.analysis import adding, ranking
from kgreport.analysis.members import Members, Rows
from kgreport.analysis.shortlists import shortlists
from kgreport.core.business import Part, part_in
from kgreport.core.evidence import Shortlist, ShortlistName
from kgreport.core.figures import Group, Totals
from kgreport.core.frozen import Frozen
from kgreport.core.industries import below
from kgreport.core.measures import MAIN, PARTICIPANTS, RAISED, RANKING, Measure

EMPLOYERS = 5


class Subsidiary(Frozen):
    parent: str | None  # its name
    held: list[str]  # the measures in which a parent's figure holds its own


class Overview(Frozen):
    """A graph stores one for each large city and industry."""

    totals: Totals
    main: Totals | None = None  # of those whose main business it is, if there are others too
    is_by_main_business: bool = False  # those come first, by revenue
    of_unknown_business: int = 0
    sub_industries: list[Group] = []  # of those whose main business it is
    ids: list[str] = []  # of the first, in a page's order
    employers: list[str] = []  # the ids of the largest
    shortlists: dict[ShortlistName, Shortlist] = {}
    subsidiaries: dict[str, Subsidiary] = {}  # by id: those among the first that have a parent here


def overview(
    members: Members,
    rows: Rows,
    measures: Sequence[Measure],
    industries: Sequence[str],
    limit: int,
    sort: Measure | None = None,
) -> Overview:
    live, businesses = adding.active(members, rows), members.main_industries
    is_known = bool(industries and businesses) and any(businesses[row] for row in live)
    is_by_main_business = is_known and not sort
    parts: dict[Part, list[int]] = {part: [] for part in get_args(Part)}
    for row in live if is_known else ():
        parts[part_in(businesses[row], industries)].append(row)
    main, first = None, list[int]()
    if is_by_main_business and len(parts["main"]) < len(live):
        main = adding.totals(members, measures, parts["main"])
    groups: list[Rows] = list(parts.values()) if is_by_main_business else [live]
    if is_by_main_business:
        groups = _old_last(members, groups)
    order = [MAIN, *RANKING] if is_by_main_business else order_of(sort)
    if lists := {} if sort else shortlists(members, live):
        groups = _sized_first(members, groups)
        order = [*order, *(measure for measure in (PARTICIPANTS, RAISED) if measure in measures)]
    for own in groups:
        first += ranking.in_order(members, own, order, limit - len(first))
    employers = ranking.in_order(members, live, RANKING, EMPLOYERS)
    return Overview(
        totals=adding.totals(members, measures, rows),
        main=main,
        is_by_main_business=is_by_main_business,
        of_unknown_business=len(parts["unknown"]),
        sub_industries=_sub_industries(members, parts["main"], industries),
        ids=[members.ids[row] for row in first],
        employers=[members.ids[row] for row in employers],
        shortlists=lists,
        subsidiaries=_subsidiaries(members, live, first, measures),
    )


def _old_last(members: Members, groups: Sequence[Rows]) -> list[Rows]:
    """Each group in two: a revenue of long ago does not rank beside today's, but beside none."""
    recent = set(ranking.ranked_rows(members, MAIN))
    return [
        [r for r in own if (r in recent) == wanted] for own in groups for wanted in (True, False)
    ]


def _sized_first(members: Members, groups: Sequence[Rows]) -> list[Rows]:
    """Each group's companies with a recent revenue or head count, and then each one's rest."""
    columns = [members.columns[measure.name] for measure in RANKING]

    def is_sized(row: int) -> bool:
        return any(own.values[row] is not None and row not in own.old for own in columns)

    return [[r for r in own if is_sized(r) == wanted] for wanted in (True, False) for own in groups]


def order_of(sort: Measure | None) -> Sequence[Measure]:
    """Of two equal employers, the one with more revenue comes first."""
    return RANKING if sort in (None, RANKING[0]) else [sort or MAIN]


def _sub_industries(members: Members, rows: Rows, industries: Sequence[str]) -> list[Group]:
    """The next level of the tree, if it tells the companies of one industry apart."""
    groups = defaultdict(list)
    for row in rows if len(industries) == 1 else ():
        if name := below(industries[0], members.main_industries[row] or ()):
            groups[name].append(row)

    def group(name: str) -> Group:
        adder = adding.Adder(members, groups[name])
        figures = {m.name: own for m in RANKING if (own := adder.group_figure(m))}
        return Group(name=name, label=name, organizations=len(groups[name]), figures=figures)

    found = sorted(
        map(group, groups), key=lambda g: (-(g.value(MAIN) or 0), -g.organizations, g.name)
    )
    return found if len(found) > 1 else []


def _subsidiaries(
    members: Members, live: Rows, listed: Rows, measures: Sequence[Measure]
) -> dict[str, Subsidiary]:
    adder = adding.Adder(members, live)
    owned = [row for row in listed if adder.parents(row)]
    held = {measure.name: adder.in_parent(measure) for measure in measures} if owned else {}
    return {
        members.ids[row]: Subsidiary(
            parent=members.names[min(adder.parents(row), key=members.by_name)],
            held=[name for name, rows in held.items() if row in rows],
        )
        for row in owned
    }
