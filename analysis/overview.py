"""What a report on a city or an industry needs of its companies: their totals, and their order."""

from collections.abc import Sequence

from kgreport.analysis import adding, ranking
from kgreport.analysis.members import Members, Rows
from kgreport.core.figures import Totals
from kgreport.core.frozen import Frozen
from kgreport.core.measures import MAIN, RANKING, Measure

EMPLOYERS = 5


class Subsidiary(Frozen):
    parent: str | None  # its name
    held: list[str]  # the measures in which a parent's figure holds its own


class Overview(Frozen):
    """A graph stores one for each large city and industry."""

    totals: Totals
    main: Totals | None = None  # of those whose main business it is, if there are others too
    is_by_main_business: bool = False  # those come first, by revenue
    ids: list[str] = []  # of the first, in a page's order
    employers: list[str] = []  # the ids of the largest
    subsidiaries: dict[str, Subsidiary] = {}  # by id: those among the first that have a parent here


def overview(
    members: Members,
    rows: Rows,
    measures: Sequence[Measure],
    industries: Sequence[str],
    limit: int,
    sort: Measure | None = None,
) -> Overview:
    """One whose main business is unknown counts among those whose it is."""
    live, wanted, businesses = (
        adding.active(members, rows),
        set(industries),
        members.main_industries,
    )
    is_by_main_business = bool(wanted and not sort and businesses) and any(
        businesses[r] for r in live
    )
    main = None
    if is_by_main_business:
        others = [
            row for row in live if businesses[row] and wanted.isdisjoint(businesses[row] or ())
        ]
        own = sorted(set(live).difference(others))
        main = adding.totals(members, measures, own) if others else None
        first = ranking.in_order(members, own, [MAIN, *RANKING], limit)
        first += ranking.in_order(members, others, [MAIN, *RANKING], limit - len(first))
    else:
        first = ranking.in_order(members, live, order_of(sort), limit)
    employers = ranking.in_order(members, live, RANKING, EMPLOYERS)
    return Overview(
        totals=adding.totals(members, measures, rows),
        main=main,
        is_by_main_business=is_by_main_business,
        ids=[members.ids[row] for row in first],
        employers=[members.ids[row] for row in employers],
        subsidiaries=_subsidiaries(members, live, first, measures),
    )


def order_of(sort: Measure | None) -> Sequence[Measure]:
    """Of two equal employers, the one with more revenue comes first."""
    return RANKING if sort in (None, RANKING[0]) else [sort or MAIN]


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
