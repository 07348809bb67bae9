"""The steps that a question needs, by its words."""

import datetime as dt
from collections.abc import Iterator, Sequence

from kgreport.asking.questions import COMPANY, Route, Spotted, Step
from kgreport.asking.routing import companies, cues, groups, topics
from kgreport.asking.routing.clauses import Clause, clauses, nearest


def route(spotted: Spotted, today: dt.date) -> Route:
    for text in (spotted.masked, Clause(*spotted).typed):
        if refusals := cues.found("refusals", text):
            return Route(steps=[], refusal=refusals[0])
    parts = clauses(spotted)
    steps: list[Step] = []
    for n, clause in enumerate(parts):
        asked, firms = companies.asked(clause, today), nearest(COMPANY, parts, n)
        if "news" in asked and (topic := topics.topic(clause, firms)):
            steps.append(Step(step="news/search", text=topic))
        elif groups.is_meant(clause, asked, firms):
            steps += groups.steps(parts, n)
        else:
            steps += (s for name in asked for s in companies.steps(name, firms, parts, n, today))
    is_sure, steps = bool(steps), _distinct(steps or list(_guess(parts, today)))
    is_news = is_sure and any(step.branch == "news" for step in steps)
    beyond = [] if is_news else cues.found("beyond", spotted.masked)
    return Route(steps=steps, is_sure=is_sure, beyond=beyond)


def _guess(parts: Sequence[Clause], today: dt.date) -> Iterator[Step]:
    """With no cue, the names alone suggest something."""
    whole = Clause(" ".join(part.text for part in parts), [n for part in parts for n in part.names])
    words = len(whole.text.split())
    firms = [
        named
        for named in whole.of(COMPANY)
        if (named.in_graph or named.ticker) and (not named.is_doubtful or words < 4)
    ]
    for firm in firms:
        if not firm.in_graph:
            yield from companies.steps("price", [firm], [whole], 0, today)
        else:
            name = "news" if cues.has("event", whole.text) else "company/profile"
            yield from companies.steps(name, [firm], [whole], 0, today)
    if not firms and (words < 6 or cues.has("whole_industry", whole.text)):
        yield from groups.steps([Clause(f"{whole.text} companies", whole.names)], 0)


def _distinct(steps: list[Step]) -> list[Step]:
    """Of two that differ only in what the question claims, the first stays."""
    first: dict[tuple[object, ...], Step] = {}
    for step in steps:
        names = (n.key for slot, n in step.names.items() if slot != "city" or not step.company)
        first.setdefault((step.step, step.text, step.period.start, *names), step)
    return list(first.values())
