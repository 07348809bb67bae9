"""What the tools found, as the statements of an answer, and the page that shows them."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kgreport.asking.questions import Claim, Route, Statement, Step, StepOutcome
from kgreport.core.evidence import Sentence
from kgreport.core.news import Article
from kgreport.core.text.injections import gives_orders
from kgreport.core.text.names import fold
from kgreport.reports import render
from kgreport.reports.wording import say

YAHOO = "Yahoo Finance"
ARTICLES = 4


class Move(NamedTuple):
    change: float
    span: str  # "day", "week", "month", "year" or "days"
    day: dt.date  # on which it ended
    since: dt.date | None = None


def statements(outcomes: Sequence[StepOutcome], graph: str, today: dt.date) -> list[Statement]:
    """A correction of the question comes first. No headline comes twice."""
    found = [s for outcome in outcomes for s in _statements(outcome, f"The {graph} graph", today)]
    if any(outcome.step.asks_why for outcome in outcomes):
        found += _remarks("no_cause", any(s.source and s.url for s in found))
    distinct: dict[str, Statement] = {}
    for statement in sorted(found, key=lambda statement: not statement.is_correction):
        distinct.setdefault(statement.url or fold(statement.text), statement)
    return list(distinct.values())


def limits(route: Route, told: Sequence[Statement]) -> list[Statement]:
    """What of the question is not answered."""
    if route.beyond:
        return _remarks("beyond", route.beyond)
    return [] if told else _remarks("refused", route.refusal)


def markdown(told: Sequence[Statement], prose: Sequence[Sentence], is_foreign: bool) -> str:
    """`prose` cites the statements that have a source by their places, from 1."""
    facts = [statement for statement in told if statement.source]
    entries = [(fact.text if prose else "", fact.source, fact.url) for fact in facts]
    sources = list(dict.fromkeys(entries))
    page = render.page(
        "asking/answer.md.j2",
        facts=[
            (fact, sources.index(entry) + 1) for fact, entry in zip(facts, entries, strict=True)
        ],
        remarks=[statement.text for statement in told if not statement.source],
        sources=sources,
        prose=prose,
        is_foreign=is_foreign,
    )
    return page.strip() + "\n"


def _statements(outcome: StepOutcome, graph: str, today: dt.date) -> Iterator[Statement]:
    step, result = outcome.step, outcome.result
    if outcome.error:
        yield from _remarks("failed", step, str(outcome.error).partition("\n")[0])
    elif step.branch == "market":
        move = _move(step, result, today)
        is_wrong = _is_wrong(step, move, result)
        for n, text in enumerate(say(f"asking/answers.{step.step}", step, result, move, is_wrong)):
            yield Statement(text=text, source=YAHOO, is_correction=is_wrong and not n)
    elif step.step in ("news", "news/search"):
        yield from _news(outcome, graph, today)
    elif outcome.tool == "RunQuery" and not result.rows:
        yield from _remarks("unrecorded", step)
    else:
        found, source = (
            (result.rows, f"{graph}, {result.query}")
            if outcome.tool == "RunQuery"
            else (result, graph)
        )
        texts = say(f"asking/answers.{step.step.replace('/', '_')}", step, found)
        yield from (Statement(text=text, source=source) for text in texts if not gives_orders(text))
        if step.year:
            yield from _remarks("other_year", step, found[0])


def _remarks(macro: str, *about: object) -> list[Statement]:
    return [Statement(text=text) for text in say(f"asking/answers.{macro}", *about)]


def _news(outcome: StepOutcome, graph: str, today: dt.date) -> Iterator[Statement]:
    is_stored = outcome.tool in ("GetNews", "RunQuery")
    articles = [a for a in _articles(outcome) if not gives_orders(a.title)][:ARTICLES]
    for article in articles:
        [text] = say("asking/answers.article", outcome.step, article, today)
        places = [article.outlet, graph if is_stored else None]
        source = "; ".join(filter(None, places)) or "Web news"
        yield Statement(text=text, source=source, url=article.url)
    if not articles:
        yield from _remarks("no_news", outcome.step, is_stored)


def _articles(outcome: StepOutcome) -> Iterator[Article]:
    part = {"GetNews": "articles", "GetWebNews": "stories", "RunQuery": "rows"}.get(outcome.tool)
    for fields in map(dict, (getattr(outcome.result, part) if part else outcome.result) or ()):
        outlets = {"outlet": ", ".join(fields.get("outlets", [])[:2]) or None}
        if fields["title"]:
            yield Article.model_validate(outlets | fields | {"origin": "web"})


def _move(step: Step, result: Any, today: dt.date) -> Move | None:
    """The change over the days that the question is about, as near as the figures come."""
    if step.step == "prices" and result.cumulative_return is not None:
        return Move(result.cumulative_return, "days", result.last_day, result.first_day)
    if step.step != "quote":
        return None
    if (span := step.period.recent) in ("week", "month", "year"):
        change = getattr(result, span)
        return None if change is None else Move(change, span, result.date)
    days = [day for day in result.days if span != "yesterday" or day < today]
    return Move(result.days[max(days)], "day", max(days)) if days else None


def _is_wrong(step: Step, move: Move | None, result: Any) -> bool:
    """A claim with no period is wrong only if it fits none of a quote's."""
    if not (claim := step.claim) or not move:
        return False
    is_open = step.step == "quote" and not step.period.recent
    others = [*result.days.values(), result.week, result.month, result.year] if is_open else []
    return not any(_fits(claim, change) for change in (move.change, *others) if change)


def _fits(claim: Claim, change: float) -> bool:
    """A size may be out by a point, or by a fifth."""
    is_near = claim.size is None or abs(abs(change) - claim.size) <= max(0.01, claim.size / 5)
    return claim.is_rise == (change > 0) and is_near
