"""Which stories a sentence retells, judged by the words that they share."""

import re

from kgreport.reports.checker import words as w
from kgreport.reports.checker.quantities import Quantity
from kgreport.reports.checker.reading import C, Q, Reading, read
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts import Fact, Value

# Where a sentence turns to another company.
_TURN = rf"(?:;|,? (?:while|whereas|and|but|as)\b|, meanwhile,)(?= (?:on \S+,? )?{C}(?:'s| [a-z]))"


def match(reading: Reading, scope: Scope, *, loosely: bool = False) -> None:
    """Cite, for each part of the sentence, the stories of its companies that it retells."""
    companies = [reading.topic] if reading.topic else []
    for start, end in parts(reading):
        part = reading.masked[start:end]
        companies = reading.keys(part) or companies
        named = reading.keys(part, "pho")
        left = w.stems(part) - w.GRAMMAR
        left |= {
            w.stem(word)
            for m in re.findall(r"<[pho]\d+>", part)
            for word in w.words_of(reading.at(m).text)
            if named
        }
        figures = [reading.at(mark) for mark in re.findall(Q, part)]
        # With no company named, "it" may still begin a new subject.
        is_open = not reading.keys(reading.masked)
        candidates = [
            f
            for f in scope.facts.values()
            if f.text and (is_open or _concerns(f, companies, scope))
        ]
        dates = [reading.at(mark) for mark in re.findall(r"<d\d+>", part)]

        def score(fact: Fact) -> float:
            told = told_in(fact, scope)
            own = w.stems(told.masked) - w.GRAMMAR | w.stems(
                " ".join(m.text for m in told.mentions if getattr(m, "kind", "c") != "c")
            )
            shared, swapped = left & own, left & w.with_synonyms(own) - own
            same_figures = sum(
                _has_figure(told, stated) for stated in figures if stated.unit != "th"
            )
            telling = (
                len(shared - w.PLAIN - scope.vocabulary) + len(swapped - w.PLAIN) / 2 + same_figures
            )
            points = len(shared) + len(swapped) / 2 + same_figures
            enough = points >= (1 if loosely else 1.5) and (
                telling >= 0.5 or len(shared) >= max(2, 0.75 * len(own))
            )
            on_the_day = any(date.names(day) for date in dates for day in fact.dates)
            return (points + telling + on_the_day / 4) * enough

        while candidates and score(best := max(candidates, key=score)):
            reading.cite(start, best)
            candidates.remove(best)
            left -= w.with_synonyms(w.stems(best.text))
            figures = [
                stated for stated in figures if not _has_figure(told_in(best, scope), stated)
            ]


def parts(reading: Reading) -> list[tuple[int, int]]:
    turns = [
        found.end()
        for found in re.finditer(_TURN, reading.masked)
        if not re.search(rf"{C}$", reading.masked[: found.start()])
    ]
    return list(zip([0, *turns], [*turns, len(reading.masked)], strict=True))


def cited_at(reading: Reading, position: int) -> list[Fact]:
    """The stories that the part around `position` retells."""
    start = max(start for start, _ in parts(reading) if start <= position)
    return [fact for fact in reading.support.get(start, []) if fact.text]


def told_in(fact: Fact, scope: Scope) -> Reading:
    if fact.key not in scope.readings:
        scope.readings[fact.key] = read(fact.text, scope)
    return scope.readings[fact.key]  # type: ignore[no-any-return]


def states(reading: Reading, scope: Scope, figure: re.Match[str]) -> bool:
    """Does a story that this part retells have the figure, for something of the same name?"""
    stated = reading.at(figure[0])
    for fact in cited_at(reading, figure.start()):
        told = told_in(fact, scope)
        for mark in re.finditer(Q, told.masked):
            if _is_same(told.at(mark[0]), stated) and not _is_relabelled(reading, figure, told):
                return True
    return False


def _is_relabelled(reading: Reading, figure: re.Match[str], told: Reading) -> bool:
    """A story's figure that is passed off as revenue, a head count or a share price."""
    around = (
        re.split(r"[,;]", reading.masked[: figure.start()])[-1][-40:]
        + reading.masked[figure.end() :][:22]
    )
    cues = (
        rf"\b(?:revenues?|turnover)\b|\bin sales\b",
        r"\b(?:employs|workforce of)\b",
        r"\b(?:share price|shares|stock)\b",
    )
    sources = (w.REVENUE, w.EMPLOYEES, w.PRICE)
    return any(
        w.has(cue, around) and not w.has(source, told.masked)
        for cue, source in zip(cues, sources, strict=True)
    )


def _concerns(fact: Fact, companies: list[str], scope: Scope) -> bool:
    named = {fact.owner, *told_in(fact, scope).keys(told_in(fact, scope).masked)}
    return bool(companies) and companies[0] in named


def _has_figure(told: Reading, stated: Quantity) -> bool:
    return any(_is_same(told.at(mark), stated) for mark in re.findall(Q, told.masked))


def _is_same(told: Quantity, stated: Quantity) -> bool:
    return bool(
        told.unit == stated.unit
        and (told.number == stated.number or stated.states(Value("story", told.number)))
    )
