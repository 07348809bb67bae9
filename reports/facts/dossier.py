"""The facts that only a company's own report has. `templates/figures.j2` words them."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Any

from kgreport.core.evidence import CompanyEvidence
from kgreport.core.market import Fundamentals, PriceStatistics
from kgreport.reports.facts.fact import Fact, figure_key, known

Days = Iterable[dt.date | None]


def facts(evidence: CompanyEvidence) -> Iterator[Fact]:
    company, own = evidence.company, evidence.dossier
    found = [
        *(_prices(company.id, own.prices, own.is_index) if own.prices else ()),
        *(_fundamentals(company.id, own.fundamentals) if own.fundamentals else ()),
    ]
    if (ours := own.reputation) and ours.score is not None:
        numbers = {"reputation": ours.score, "stories": ours.stories}
        found.append(_fact(company.id, "reputation", numbers, "", [ours.day], company.name, ours))
    yield from (fact for fact in found if fact.values)
    for measure in evidence.measures.values():
        for year, figure in company.years(measure).items() if company.history else ():
            about = company, measure, figure
            yield Fact(
                f"{figure_key(company.id, measure)}:{year}", "earlier", about, macro="figure"
            )
    for peer in own.peers:
        for measure in (measure for measure in evidence.columns if peer.figure(measure)):
            about = peer, measure, peer.figures[measure.name]
            yield Fact(figure_key(peer.id, measure), "peer", about, peer.id, macro="figure")
    for n, deal in enumerate(own.deals):
        yield Fact(f"deal:{n}", "deal", (company, deal))
    for n, rival in enumerate(own.rivals):
        yield Fact(f"rival:{n}", "figures.reputation", (rival.name, rival.reputation), rival.name)


def _prices(owner: str, p: PriceStatistics, is_index: bool) -> Iterator[Fact]:
    span, unit = [p.first_day, p.last_day], "" if is_index else p.currency
    averages = {
        "mean.open": p.mean_open,
        "median.open": p.median_open,
        "mean.close": p.mean_close,
        "median.close": p.median_close,
    }
    changes = {
        "mean.change": p.mean_change,
        "deviation": p.change_deviation,
        "rising": p.rising_share,
    }
    yield _fact(owner, "total_return", {"return": p.cumulative_return}, "%", span, p)
    yield _fact(
        owner, "drawdown", {"drawdown": p.largest_drawdown}, "%", [p.peak_day, p.trough_day]
    )
    yield _fact(owner, "averages", averages, unit, span, p)
    yield _fact(owner, "changes", changes, "%", span, p)
    yield _fact(owner, "extreme:high", {"high": p.highest}, unit, [p.highest_day], "highest")
    yield _fact(owner, "extreme:low", {"low": p.lowest}, unit, [p.lowest_day], "lowest")
    if p.index:
        yield _fact(p.index, "index_change", {"index": p.index_change}, "%", span, p)


def _fundamentals(owner: str, f: Fundamentals) -> Iterator[Fact]:
    margins = {"gross": f.gross_margin, "operating": f.operating_margin, "net": f.net_margin}
    yield _fact(owner, "value", {"value": f.market_value}, f.market_currency or "", [f.as_of])
    yield _fact(owner, "earnings", {"earnings": f.price_to_earnings}, "", [f.as_of])
    yield _fact(owner, "revenue", {"revenue": f.revenue}, f.revenue_currency or "", [f.quarter])
    yield _fact(owner, "growth", {"growth": f.revenue_growth}, "%", [f.quarter])
    yield _fact(owner, "margins", margins, "%", [f.quarter])


def _fact(
    owner: str, name: str, numbers: dict[str, Any], unit: str, days: Days, *about: object
) -> Fact:
    values = known({f"named.{measure}": n for measure, n in numbers.items()}, unit)
    kind = f"figures.{name.partition(':')[0]}"
    return Fact(
        f"{owner}:figure:{name}", kind, about, owner, values, dates=frozenset(filter(None, days))
    )
