"""A clause that asks about a city or an industry."""

from collections.abc import Sequence

from kgreport.asking.questions import CITY, COMPANY, COUNTRY, INDUSTRY, Named, Step
from kgreport.asking.routing import cues
from kgreport.asking.routing.clauses import Clause, nearest


def is_meant(clause: Clause, asked: list[str], firms: list[Named]) -> bool:
    """`firms` are the companies that the clause could be about instead."""
    if not firms:
        return True
    if not all(named.is_doubtful for named in clause.of(COMPANY)):
        return False
    names_one = bool(clause.of(CITY)) or cues.has("industry_as_a_group", clause.text)
    wants_firms = cues.has("firms", clause.text) or not asked
    return names_one and wants_firms and not cues.has("pronoun", clause.text)


def steps(parts: Sequence[Clause], n: int) -> list[Step]:
    clause, trades = parts[n], nearest(INDUSTRY, parts, n)
    if places := nearest(CITY, parts, n):
        return _of_cities(clause, places, trades)
    country = next(iter(nearest(COUNTRY, parts, n)), None)
    if cues.has("cities", clause.text):
        name = "industry/cities"
    elif cues.has("size", clause.text) or (clause.of(INDUSTRY) and cues.has("firms", clause.text)):
        name = "industry/info"
    else:
        return []
    return [Step(step=name, industry=trade, country=country) for trade in trades]


def _of_cities(clause: Clause, places: list[Named], trades: list[Named]) -> list[Step]:
    if cues.has("industries", clause.text) and not clause.of(INDUSTRY):
        return [Step(step="city/industries", city=city) for city in places]
    if cues.has("firms", clause.text) or cues.has("size", clause.text) or clause.of(INDUSTRY):
        narrowed: Sequence[Named | None] = trades or [None]
        return [
            Step(step="city/info", city=c, industry=trade) for c in places for trade in narrowed
        ]
    return []
