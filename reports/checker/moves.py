"""Every rise or fall must be a price's, or a story's."""

import re

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.labels import PERIOD, period_of
from kgreport.reports.checker.owners import anchors, subject
from kgreport.reports.checker.reading import Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts.fact import Fact

# "Up" and "lower" have many meanings. They are moves where a period or a price comes with them.
_IN_PERIOD = r"(?= (?:over|on|in|for|across|than|from)\b[\w' ]{0,20}(?:week|month|year))"
_MOVE = rf"({w.RISE}|{w.UP}{_IN_PERIOD})|{w.FALL}|{w.DOWN}{_IN_PERIOD}"
_POLAR = rf"(?!growth|clos\w+ at)(?:({w.RISE}|{w.MORE})|{w.FALL}|{w.LESS})"
_TOKEN = rf"{Q}|(?<!<)\b[a-z]+\b"
_JOINT = r"[.;]|\b(?:as|amid|after|while|but|because|despite|following)\b"


def check(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(_MOVE, text):
        at, (first, last) = found.start(), reading.clause(found.start())
        kinds = {fact.kind for fact in reading.cited_between(first, last)}
        has_figure = w.has(rf"#(?: \w+){{0,3}}? {Q}|{Q}(?: \S+)? #", w.marked(found))
        is_named = any(kind.startswith("figures.") for kind in kinds)
        if has_figure and (is_named or kinds & {"quote", "index"}):
            continue  # its direction was checked with the figure
        if "concentration" in kinds and w.has(w.WITHOUT, text) and not found[1]:
            continue  # "without Acme the total falls to …"
        if stories.cited_at(reading, at):
            continue
        if facts := _price_moves(reading, scope, found):
            reading.cite(at, *facts)
        else:
            reading.reject(f"the facts do not bear out “{found[0]}”")
    check_stories(reading, scope)


def check_stories(reading: Reading, scope: Scope) -> None:
    """The story's move that is nearest to the same words must go the same way."""
    text = reading.masked
    for found in re.finditer(_POLAR, text):
        own = _neighbours(reading, found)
        told = [
            (
                sum(weight * own.get(word, 0) for word, weight in _neighbours(story, move).items()),
                bool(move[1]) == bool(found[1]),
            )
            for fact in stories.cited_at(reading, found.start())
            for story in [stories.told_in(fact, scope)]
            for move in re.finditer(_POLAR, story.masked)
        ]
        closeness, agrees = max(told, default=(0, False))
        is_quoted = any(fact.kind in ("quote", "index") for fact in reading.facts)
        is_of_figures = w.has(rf"(?:{w.PRICE}|{w.REVENUE}).{{0,16}}#", w.marked(found))
        if not stories.cited_at(reading, found.start()) or agrees or (is_quoted and not closeness):
            continue
        if closeness >= 0.3 or (is_of_figures and re.fullmatch(w.MOVE, found[0])):
            reading.reject(f"the story does not bear out “{found[0]}”")


def _neighbours(reading: Reading, move: re.Match[str]) -> dict[str, float]:
    """The telling words and figures around a move, weighted by nearness."""
    weights: dict[str, float] = {}
    sides = (
        reversed(re.findall(_TOKEN, re.split(_JOINT, reading.masked[: move.start()])[-1])),
        re.findall(_TOKEN, re.split(_JOINT, reading.masked[move.end() :])[0]),
    )
    for side in sides:
        words = (str(reading.at(t).number) if t[0] == "<" else w.stem(t) for t in side)
        for distance, word in enumerate((x for x in words if x not in w.GRAMMAR), 1):
            weights[word] = max(weights.get(word, 0), 1 / distance)
    return weights


def _price_moves(reading: Reading, scope: Scope, found: re.Match[str]) -> list[Fact]:
    text = reading.masked
    first, last = reading.clause(found.start())
    if w.has(w.SIZE, text[first:last]):
        return []
    near = [*re.finditer(PERIOD, text[found.end() : last])] or [*re.finditer(PERIOD, text)][:1]
    wanted = {f"change.{period_of(period)}" for period in near}
    chosen = subject(reading, scope, found.start()) or anchors(reading, scope)[:1]
    facts = []
    for key in chosen[0].keys if chosen else []:
        changes = [
            (fact, value)
            for fact in scope.by_owner[key]
            for value in fact.values
            if value.measure in wanted or (not wanted and value.measure.startswith("change"))
        ]
        agreeing = [fact for fact, value in changes if (value.number > 0) == bool(found[1])]
        is_stated = not wanted and any(fact in reading.facts for fact in agreeing)
        if not agreeing or (len(agreeing) < len(changes) and not is_stated):
            return []
        facts.append(agreeing[0])
    return facts
