"""Answers that one tool or one catalog query gives: prices, local jobs and the like."""

import datetime as dt
from typing import Any, NamedTuple

from kgreport.asking.answers.part import Part
from kgreport.asking.plan import CatalogLookup, LocalJobs, MarketOf, Move
from kgreport.core.evidence import Statement
from kgreport.core.sets import MOST_LISTED
from kgreport.core.settings import Settings
from kgreport.kg.read import lookup
from kgreport.reports.wording import say
from kgreport.tools import market as yahoo
from kgreport.tools.local import LOCAL_ECONOMY

SHARING = 8  # companies with a common director that an answer names
_TOOLS = {
    "quote": yahoo.QUOTE,
    "prices": yahoo.PRICE_STATISTICS,
    "fundamentals": yahoo.FUNDAMENTALS,
}
QUERIES = {
    "together": "news/together",
    "sentiment": "news/sentiment",
    "interlocks": "company/interlocks",
}


class PriceChange(NamedTuple):
    change: float
    span: str  # "day", "week", "month", "year" or "days"
    day: dt.date  # on which it ended
    since: dt.date | None = None


def market(p: Part, ask: MarketOf, settings: Settings, today: dt.date) -> None:
    """Of one company."""
    tool, firm = _TOOLS[ask.what], ask.of.names[0]
    p.tools.append(tool.name)
    days = {"start": ask.period.start, "end": ask.period.end, "interval": "1d"}
    result = tool.answer(settings, firm.ticker or firm.name, **days if ask.what == "prices" else {})
    change = _price_change(ask, result, today)
    is_wrong = _is_wrong(ask, change, result)
    texts = say(f"asking/markets.{ask.what}", ask, firm.name, result, change, is_wrong)
    for n, text in enumerate(texts):
        is_correction = is_wrong and n == 0
        p.statements.append(
            Statement(text=text, sources=["Yahoo Finance"], is_correction=is_correction)
        )


def _price_change(ask: MarketOf, result: Any, today: dt.date) -> PriceChange | None:
    """Over the days that the question is about, as near as the figures come."""
    if ask.what == "prices" and result.cumulative_return is not None:
        return PriceChange(result.cumulative_return, "days", result.last_day, result.first_day)
    if ask.what != "quote":
        return None
    if (span := ask.period.recent) in ("week", "month", "year"):
        change = getattr(result, span)
        return None if change is None else PriceChange(change, span, result.date)
    days = [day for day in result.days if span != "yesterday" or day < today]
    return PriceChange(result.days[max(days)], "day", max(days)) if days else None


def _is_wrong(ask: MarketOf, change: PriceChange | None, result: Any) -> bool:
    """A move with no period is wrong only if it fits none of a quote's."""
    if not (move := ask.move) or not change:
        return False
    is_open = ask.what == "quote" and not ask.period.recent
    others = [*result.days.values(), result.week, result.month, result.year] if is_open else []
    return not any(_fits(move, size) for size in (change.change, *others) if size)


def _fits(move: Move, change: float) -> bool:
    """A size may be out by a point, or by a fifth."""
    is_near = move.size is None or abs(abs(change) - move.size) <= max(0.01, move.size / 5)
    return move.is_rise == (change > 0) and is_near


def local_jobs(p: Part, ask: LocalJobs, settings: Settings) -> None:
    p.tools.append(LOCAL_ECONOMY.name)
    among = ask.of.among
    industry = next((name.name for name in among if name.kind == "industry"), ask.topic)
    state = "".join(f", {name.name}" for name in among if name.kind == "region")
    for city in (name for name in among if name.kind == "city"):
        typed = city.keys[0] if city.keys else city.name + state
        found = LOCAL_ECONOMY.answer(settings, typed, industry, naics=None, area=None)
        p.state([found.source], "local", found)


def from_the_catalog(p: Part, ask: CatalogLookup) -> None:
    """Of one company."""
    company = ask.of.names[0]
    if not company.keys:
        p.remark("no_such_company", company.name)
        return
    values: dict[str, Any] = {"company": company.keys[0]}
    if ask.what == "interlocks":
        values["limit"] = MOST_LISTED
    if not (rows := p.graph.read(QUERIES[ask.what], **values)):
        p.remark("unrecorded", ask.what, company.name)
        return
    if ask.what == "interlocks":
        matches = (lookup.companies(p.graph, row["name"])[0] for row in rows[:SHARING])
        p.companies = [found[0] for found in matches if found]
    p.state(p.of_the_graph, ask.what, company.name, rows)
