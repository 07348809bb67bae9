"""Answers that one tool or one catalog query gives: prices, local jobs, paths and the like."""

import datetime as dt
from typing import Any, NamedTuple

from kgreport.asking.answers.part import Part, source_of
from kgreport.asking.plan import Ask, Move, Named, Statement
from kgreport.core.errors import KgreportError
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup, reads
from kgreport.reports.wording import say
from kgreport.tools import market
from kgreport.tools.local import LOCAL_ECONOMY

YAHOO = "Yahoo Finance"
SHARING = 8  # companies with a common director that an answer names
MARKET = {
    "quote": market.QUOTE,
    "prices": market.PRICE_STATISTICS,
    "fundamentals": market.FUNDAMENTALS,
}
QUERIES = {
    "path": "company/path",
    "together": "news/together",
    "sentiment": "news/sentiment",
    "interlocks": "company/interlocks",
}


class Change(NamedTuple):
    change: float
    span: str  # "day", "week", "month", "year" or "days"
    day: dt.date  # on which it ended
    since: dt.date | None = None


class Lookup(Part):
    def __init__(self, graph: Graph, ask: Ask, settings: Settings, today: dt.date) -> None:
        """Of the plan's one company; of its two, for a path."""
        tool = (
            MARKET[ask.what].name
            if ask.what in MARKET
            else LOCAL_ECONOMY.name
            if ask.what == "local"
            else "RunQuery"
        )
        super().__init__(tools=[tool])
        self._ask = ask
        try:
            if ask.what in MARKET:
                self._market(ask.names[0], settings, today)
            elif ask.what == "local":
                self._local(settings)
            else:
                self._query(graph)
        except KgreportError as error:
            self.fail(tool, error, ask)

    def _market(self, firm: Named, settings: Settings, today: dt.date) -> None:
        ask = self._ask
        days = ask.period.model_dump(include={"start", "end"}) | {"interval": "1d"}
        result = MARKET[ask.what].answer(
            settings, firm.ticker or firm.name, **days if ask.what == "prices" else {}
        )
        change = _change(ask, result, today)
        is_wrong = _is_wrong(ask, change, result)
        for n, text in enumerate(
            say(f"asking/answers.{ask.what}", ask, firm.name, result, change, is_wrong)
        ):
            self.statements.append(
                Statement(text=text, source=YAHOO, is_correction=is_wrong and not n)
            )

    def _local(self, settings: Settings) -> None:
        among = self._ask.among
        industry = next(
            (named.name for named in among if named.kind == "industry"), self._ask.topic
        )
        state = "".join(f", {named.name}" for named in among if named.kind == "region")
        for city in (named for named in among if named.kind == "city"):
            typed = city.key if city.in_graph else city.name + state
            found = LOCAL_ECONOMY.answer(settings, typed, industry, naics=None, area=None)
            self.state(found.source, "local", found)

    def _query(self, graph: Graph) -> None:
        ask, name = self._ask, QUERIES[self._ask.what]
        values: dict[str, Any] = dict(
            zip(("company", "other"), (n.key for n in ask.names), strict=False)
        )
        rows = graph.read(
            name, **values, **{"limit": reads.EVERY} if ask.what == "interlocks" else {}
        )
        if ask.what == "interlocks":
            self.companies = [
                c for row in rows[:SHARING] for c in lookup.companies(graph, row["name"])[0][:1]
            ]
        if rows:
            self.state(source_of(graph), ask.what, ask.names[0].name, rows)
        else:
            self.state(None, "unrecorded", ask)


def _change(ask: Ask, result: Any, today: dt.date) -> Change | None:
    """Over the days that the question is about, as near as the figures come."""
    if ask.what == "prices" and result.cumulative_return is not None:
        return Change(result.cumulative_return, "days", result.last_day, result.first_day)
    if ask.what != "quote":
        return None
    if (span := ask.period.recent) in ("week", "month", "year"):
        change = getattr(result, span)
        return None if change is None else Change(change, span, result.date)
    days = [day for day in result.days if span != "yesterday" or day < today]
    return Change(result.days[max(days)], "day", max(days)) if days else None


def _is_wrong(ask: Ask, change: Change | None, result: Any) -> bool:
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
