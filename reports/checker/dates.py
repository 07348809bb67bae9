"""A date must be that of the fact that it stands beside."""

import re

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.quantities import Date
from kgreport.reports.checker.reading import C, D, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts.fact import Fact

RECENT_DAYS = 90
_NOW = r"\b(?:recently|today|yesterday|(?:this|last) (?:week|month|year)|just (?=\w+ed))"


def check(reading: Reading, scope: Scope) -> None:
    for found in re.finditer(D, reading.masked):
        stated: Date = reading.at(found[0])
        beside = _beside(reading, found) or _spoken_of(reading, scope, found)
        if dated := [fact for fact in beside if _is_dated(fact, stated, scope)]:
            reading.cite(found.start(), *([] if dated[0] in reading.facts else dated[:1]))
        else:
            reading.reject(f"the facts do not date this to {stated.text}")

    days = [day for fact in reading.facts if fact.text for day in fact.dates]
    old = [day for day in days if (scope.evidence.made - day).days > RECENT_DAYS]
    now = re.search(_NOW, reading.masked)
    if old and now and not any(now[0] in fact.text.lower() for fact in reading.facts):
        reading.reject(f"the story is from {old[0].year}, not “{now[0].strip()}”")


def _beside(reading: Reading, date: re.Match[str]) -> list[Fact]:
    """Its story's facts, or those of the figures next to it."""
    text = reading.masked
    figures = [
        (position, dated)
        for position, facts in sorted(reading.support.items())
        if text.startswith("<q", position)
        and (dated := [f for f in facts if (f.years or f.dates) and f.values and not f.text])
    ]
    earlier = [facts for position, facts in figures if position < date.start()][-1:]
    later = [facts for position, facts in figures if position > date.start()][:1]
    gap = re.split(Q, text[: date.start()])[-1]
    if w.has(rf"{D} (?:to|and|through) #|# (?:to|and|through) {D}|{D}-#|#-{D}", w.marked(date)):
        totals = [fact for fact in reading.facts if fact.owner is None and fact.years]
        return totals and [*totals, *(fact for facts in (*earlier, *later) for fact in facts)]
    if earlier and not w.has(rf",| and\b|{C}", gap):
        later = []
    elif later and earlier and not re.match(r"[).,;]|$", text[date.end() :]):
        earlier = []
    near = [fact for facts in (*earlier, *later) for fact in facts]
    return [*stories.cited_at(reading, date.start()), *near]


def _spoken_of(reading: Reading, scope: Scope, date: re.Match[str]) -> list[Fact]:
    """With no figure beside it: the figures of the last company named, or else the totals."""
    text = reading.masked
    named = reading.keys(text[: date.start()])[-1:]
    prefixes = [f"{key}:" for key in named or reading.keys(text)[:1]] + ([] if named else [""])
    keys = [
        f"{prefix}{measure}"
        for prefix in prefixes
        for measure in w.sizes_named(text)
        if w.has(rf"{w.SIZE}|figure|data", text)
    ]
    return [*reading.facts, *(scope.facts[key] for key in keys if key in scope.facts)]


def _is_dated(fact: Fact, stated: Date, scope: Scope) -> bool:
    if any(map(stated.names, fact.dates)) or (not stated.month and stated.year in fact.years):
        return True
    told = stories.told_in(fact, scope)
    parts = (stated.year, stated.month, stated.day)
    return any(
        all(
            part in (None, true) for part, true in zip(parts, (d.year, d.month, d.day), strict=True)
        )
        for d in told.each(D, told.masked)
    )
