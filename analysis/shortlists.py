"""A page's lists of private companies, which have no revenue to be ranked by."""

from collections.abc import Iterator

from kgreport.analysis import ranking
from kgreport.analysis.members import Members, Rows
from kgreport.core.evidence import Shortlist, ShortlistName
from kgreport.core.measures import FOUNDED, PARTICIPANTS, RAISED, Measure

LENGTHS: dict[ShortlistName, int] = {"employers": 8, "young": 8, "older": 5}
YOUNG = 5  # years from a company's founding to its sale of shares
RECENT = 1  # years before the newest sale among these companies


def shortlists(members: Members, rows: Rows) -> dict[ShortlistName, Shortlist]:
    return {
        name: Shortlist(
            ids=[members.ids[r] for r in ranking.in_order(members, own, [by], LENGTHS[name])],
            count=len(own),
        )
        for name, own, by in _candidates(members, rows)
        if own
    }


def _candidates(members: Members, rows: Rows) -> Iterator[tuple[ShortlistName, Rows, Measure]]:
    yield "employers", _private_with(PARTICIPANTS, members, rows), PARTICIPANTS
    if funded := _private_with(RAISED, members, rows):
        years = {row: members.columns[RAISED.name].years[row] or 0 for row in funded}
        founded = members.columns.get(FOUNDED.name)
        first = max(years.values()) - RECENT
        recent = [row for row in funded if years[row] >= first]
        young = {r for r in recent if founded and years[r] - (founded.values[r] or 0) <= YOUNG}
        yield "young", sorted(young), RAISED
        yield "older", [row for row in recent if row not in young], RAISED


def _private_with(measure: Measure, members: Members, rows: Rows) -> list[int]:
    if not (column := members.columns.get(measure.name)):
        return []
    return [r for r in rows if column.values[r] and r not in column.old and not members.public[r]]
