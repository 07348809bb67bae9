"""One measure divided by another, where the table of measures has no name for that."""

from collections.abc import Iterable

from kgreport.core import history
from kgreport.core.evidence import Company
from kgreport.core.measures import DERIVED, STORED, Measure, Unit

_PARTS = ("net_income", "operating_income", "equity")  # a fraction of what they are divided by
_CALLED = {
    ("net_income", "assets"): "return on assets",
    ("net_income", "equity"): "return on equity",
}
_IN_THE_TABLE = {(m.of, m.over): m for m in DERIVED if not m.lag}


def _ratio(of: Measure, over: Measure) -> Measure:
    unit: Unit = "fraction" if of.name in _PARTS else "number"
    called = _CALLED.get((of.name, over.name), f"ratio of {of.noun} to {over.noun}")
    if not over.is_money:
        unit, called = "money", f"{of.noun} per employee"
    name = called.replace(" ", "_")
    return Measure(name, unit, is_signed=True, of=of.name, over=over.name)


_BY_PARTS = {
    (of.name, over.name): _ratio(of, over)
    for of in STORED.values()
    for over in STORED.values()
    if of.is_money and over.adds_up and of != over and (of.name, over.name) not in _IN_THE_TABLE
}
RATIOS = {measure.name: measure for measure in _BY_PARTS.values()}
EARNINGS_MULTIPLE = _BY_PARTS["market_value", "net_income"]


def of(top: str, bottom: str) -> Measure | None:
    return _IN_THE_TABLE.get((top, bottom)) or _BY_PARTS.get((top, bottom))


def added(company: Company, names: Iterable[str | None]) -> Company:
    """With those of the named measures that are such ratios. Both figures must be of one year."""
    for measure in (RATIOS[name] for name in names if name in RATIOS):
        above, below = STORED[measure.of], STORED[measure.over]
        tops, bottoms = company.years(above), company.years(below)
        past = [
            history.ratio(measure, tops[year], bottoms[year]) for year in tops if year in bottoms
        ]
        top, bottom = company.figure(above), company.figure(below)
        is_alike = top and bottom and top.period == bottom.period
        now = history.ratio(measure, top, bottom) if top and bottom and is_alike else None
        figures = company.figures | ({measure.name: now} if now else {})
        years = company.history | {measure.name: list(filter(None, past))}
        company = company.model_copy(update={"figures": figures, "history": years})
    return company
