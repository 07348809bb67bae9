"""Which stories a sentence retells, judged by the words that they share."""

import re
from functools import lru_cache

from kgreport.reports.checker import words as w
from kgreport.reports.checker.quantities import Quantity
from kgreport.reports.checker.reading import C, D, Q, Reading, read
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts.fact import Fact, Value

# Where a sentence turns to another company.
_TURN = (
    rf";(?=.*{C})|(?:,? (?:while|whereas|and|but|as)\b|, meanwhile,|,(?= {C} \w+ed))"
    rf"(?= (?:on \S+,? )?{C}(?:'s| [a-z]))"
)
_TIME = r"\b(?:hour|day|week|month|year)(?=s?\b)"
# A story's figure may be called one of these only if the story speaks of it.
_MEASURES = {
    r"\b(?:revenues?|turnover)\b": w.REVENUE,
    r"\b(?:in|of) sales\b(?!,| div| team| staff)|\bsales \w* ?#": w.REVENUE,
    r"\b(?:employs|workforce of)\b": w.EMPLOYEES,
    r"\b(?:share price|shares|stock)\b": w.PRICE,
}


def match(reading: Reading, scope: Scope, *, loosely: bool = False) -> None:
    """Cite, for each part of the sentence, the stories of its companies that it retells."""
    companies = [reading.topic] if reading.topic else []
    is_open = not reading.keys(reading.masked)  # "it" may still begin a new subject
    for start, end in parts(reading):
        part = reading.masked[start:end]
        companies = reading.keys(part) or companies
        left = _words(reading, part)
        figures = [stated for stated in reading.each(Q, part) if stated.unit != "th"]
        dates = reading.each(D, part)
        candidates = [
            fact
            for fact in scope.facts.values()
            if fact.text
            and (is_open or _companies_of(fact, scope).intersection(companies[:1]))
            and (fact.kind != "industry" or left & (w.stems(fact.about[0]) - w.PLAIN))
        ]
        while candidates:
            scores = [
                _likeness(left, figures, told_in(fact, scope), scope, loosely)
                * (1.05 if any(date.names(day) for date in dates for day in fact.dates) else 1)
                for fact in candidates
            ]
            if not max(scores):
                break
            best = candidates.pop(scores.index(max(scores)))
            reading.cite(start, best)
            left -= w.with_synonyms(w.stems(best.text))
            figures = [stated for stated in figures if not _has(told_in(best, scope), stated)]


def _words(reading: Reading, part: str) -> set[str]:
    names = " ".join(name.text for name in reading.each(r"<[pho]\d+>", part))
    return w.stems(f"{part} {names}") - w.GRAMMAR


def _likeness(
    words: set[str], figures: list[Quantity], told: Reading, scope: Scope, loosely: bool
) -> float:
    """Zero where the words in common could be chance."""
    own = _words(told, told.masked)
    shared, swapped = words & own, (words & w.with_synonyms(own)) - own
    same_figures = sum(_has(told, stated) for stated in figures)
    telling = len(shared - w.PLAIN - scope.vocabulary) + len(swapped - w.PLAIN) / 2 + same_figures
    points = len(shared) + len(swapped) / 2 + same_figures
    is_most = len(shared) >= max(2, 0.75 * len(own))
    return (points + telling) * (points >= (1 if loosely else 1.5) and (telling >= 0.5 or is_most))


def parts(reading: Reading) -> list[tuple[int, int]]:
    text, turns = reading.masked, []
    for found in re.finditer(_TURN, text):
        lead = text[: found.start()]
        is_list, is_opening = w.has(rf"{C}$", lead), found[0] == "," and not w.has(C, lead)
        turns += [] if is_list or is_opening else [found.end()]
    return list(zip([0, *turns], [*turns, len(reading.masked)], strict=True))


def cited_at(reading: Reading, position: int) -> list[Fact]:
    """The stories that the part around `position` retells."""
    start = max(start for start, _ in parts(reading) if start <= position)
    return [fact for fact in reading.support.get(start, []) if fact.text]


def is_told(reading: Reading, words: re.Match[str]) -> bool:
    """Are these the words of a story that the sentence retells?"""
    retold = cited_at(reading, words.start())
    return any(w.stems(words[0]) <= w.with_synonyms(w.stems(fact.text)) for fact in retold)


def told_in(fact: Fact, scope: Scope) -> Reading:
    return _read_once(fact.text, scope)


_read_once = lru_cache(maxsize=512)(read)


def states(reading: Reading, scope: Scope, figure: re.Match[str]) -> bool:
    """Does a story that this part retells have the figure, for something of the same name?"""
    stated = reading.at(figure[0])
    stories = [told_in(fact, scope) for fact in cited_at(reading, figure.start())]
    phrase = next(part for part in re.split(r"[,;]| and ", reading.masked) if figure[0] in part)
    # Words that only another story has would give this story's figure to that one's subject.
    retold = w.stems(phrase) & {word for told in stories for word in _words(told, told.masked)}
    return any(
        _has(told, stated)
        and len(retold - w.PLAIN - w.with_synonyms(_words(told, told.masked))) < 2
        and not _is_relabelled(reading, figure, told)
        for told in stories
    )


def _is_relabelled(reading: Reading, figure: re.Match[str], told: Reading) -> bool:
    lead, after = reading.masked[: figure.start()], reading.masked[figure.end() :]
    near = re.split(r"[,;]", lead)[-1][-40:] + "#" + re.split(r"[,;]", after)[0][:36]
    if any(w.has(cue, near) and not w.has(own, told.masked) for cue, own in _MEASURES.items()):
        return True
    if (time := re.match(rf"[- ](?:\w+ )?({_TIME})", after)) and not reading.at(figure[0]).unit:
        return time[1] not in re.findall(_TIME, told.masked)
    things = re.match(r" ([a-z]+s)\b", after)
    known = w.with_synonyms(w.stems(told.masked)) | w.GRAMMAR
    return bool(things and not reading.at(figure[0]).unit and w.stem(things[1]) not in known)


def _companies_of(fact: Fact, scope: Scope) -> set[str | None]:
    told = told_in(fact, scope)
    return {fact.owner, *told.keys(told.masked)}


def _has(told: Reading, stated: Quantity) -> bool:
    return any(
        own.unit == stated.unit
        and (own.number == stated.number or stated.states(Value("story", own.number)))
        for own in told.each(Q, told.masked)
    )
