"""Once the facts are found: every link, date, name and telling word must be in one of them."""

import re

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.figures import MOVE
from kgreport.reports.checker.quantities import Date
from kgreport.reports.checker.reading import C, D, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts import Fact

STRAY_WORDS = 2  # words of no known kind that a sentence about figures may have
RECENT_DAYS = 90
_NOW = r"\b(?:recently|today|yesterday|(?:this|last) (?:week|month|year)|just (?=\w+ed))"


def links(reading: Reading, scope: Scope) -> None:
    known = {fact.url: fact for fact in scope.facts.values() if fact.url}
    for found in re.finditer(r"<u\d+>", reading.masked):
        url = reading.at(found[0]).text
        retold = [fact for fact in reading.facts if fact.text]
        if url in known and (not retold or known[url] in retold):
            reading.cite(found.start(), known[url])
        elif not any(url in fact.text for fact in retold):
            reading.reject(f"the link {url} is not in the evidence for this")


def dates(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(D, text):
        stated: Date = reading.at(found[0])
        if not any(_is_dated(fact, stated, scope) for fact in _dated_by(reading, found)):
            reading.reject(f"the facts do not date this to {stated.text}")
    old = [
        day
        for fact in reading.facts
        if fact.text
        for day in fact.dates
        if (scope.evidence.made - day).days > RECENT_DAYS
    ]
    if (
        old
        and (now := re.search(_NOW, text))
        and not any(now[0] in fact.text.lower() for fact in reading.facts)
    ):
        reading.reject(f"the story is from {old[0].year}, not “{now[0].strip()}”")


def _dated_by(reading: Reading, found: re.Match[str]) -> list[Fact]:
    """The facts that a date can belong to: its story's, or those of the figures next to it."""
    text = reading.masked
    figures = [
        (
            position,
            [
                fact
                for fact in facts
                if (fact.years or fact.dates) and fact.values and not fact.text
            ],
        )
        for position, facts in sorted(reading.support.items())
        if text.startswith("<q", position)
    ]
    figures = [(position, facts) for position, facts in figures if facts]
    earlier = [facts for position, facts in figures if position < found.start()][-1:]
    later = [facts for position, facts in figures if position > found.start()][:1]
    gap = re.split(Q, text[: found.start()])[-1]
    if earlier and not w.has(rf",| and\b|{C}", gap):
        later = []
    elif later and earlier and not re.match(r"[).,;]|$", text[found.end() :]):
        earlier = []
    near = [fact for facts in (*earlier, *later) for fact in facts]
    return [*stories.cited_at(reading, found.start()), *near] or reading.facts


def _is_dated(fact: Fact, stated: Date, scope: Scope) -> bool:
    if any(stated.names(day) for day in fact.dates) or (
        not stated.month and stated.year in fact.years
    ):
        return True
    told = stories.told_in(fact, scope).mentions if fact.text else []
    parts = (stated.year, stated.month, stated.day)
    return any(
        all(
            part in (None, true)
            for part, true in zip(parts, (date.year, date.month, date.day), strict=True)
        )
        for date in told
        if isinstance(date, Date)
    )


def names(reading: Reading, scope: Scope, *, is_heading: bool = False) -> None:
    """A word with a capital or a digit that is neither a known name nor in a cited story."""
    known = scope.vocabulary | w.stems(" ".join(fact.text for fact in reading.facts))
    text = re.sub(r"<\w\d+>", "<>", reading.cased)
    strangers = []
    for found in re.finditer(r"[^\W_]+", text):
        word, stem = found[0], w.stem(found[0])
        if (
            (word.islower() and word.isalpha())
            or stem in known
            or any(
                len(k) > 4 and (stem.startswith(k) or (len(stem) > 4 and k.startswith(stem)))
                for k in known
            )
        ):
            continue
        opens = is_heading or re.fullmatch(
            r"""\W*|.*: """, text[: found.start()].replace("<>", "x")
        )
        is_word = (
            stem in w.PLAIN | w.WEIGHTY | w.with_synonyms(known)
            or re.fullmatch(MOVE, word.lower())
            or re.fullmatch(r"\w{3,}ly", word)
        )
        is_participle = re.match(
            r"\w+(?:ing|ed) (?:<>|the|an?|its|by|at|on|to|out|as|over|for|with|from|about|roughly|some|nearly)\b|\w+(?:ing|ed) <>",
            text[found.start() :],
        )
        if not (opens and (is_word or is_participle or is_heading)):
            strangers.append(word)
    if strangers:
        reading.reject(f"the facts have no such name as {' '.join(dict.fromkeys(strangers))}")


def companies(reading: Reading, scope: Scope) -> None:
    """A company that stands beside a story must be in that story."""
    covered = {fact.owner for fact in reading.facts}
    for fact in reading.facts:
        if fact.text:
            told = stories.told_in(fact, scope)
            covered |= set(told.keys(told.masked))
    for found in re.finditer(C, reading.masked):
        company = reading.at(found[0])
        if company.key not in covered and stories.cited_at(reading, found.start()):
            reading.reject(f"the story is not about {company.text}")


def telling_words(reading: Reading, scope: Scope) -> None:
    """Words that say more than the facts do."""
    for start, end in stories.parts(reading):
        retold = stories.cited_at(reading, start)
        told = w.stems(" ".join(fact.text for fact in retold))
        known = (
            w.with_synonyms(told)
            | scope.vocabulary
            | {s for v in scope.vocabulary for s in (v[:7], v + "er")}
        )
        part = re.sub(
            rf"{MOVE}|topfour|{w.FIRMS}|{w.REVENUE}|{w.EMPLOYEES}", " ", reading.masked[start:end]
        )
        if any(fact.kind == "link" for fact in reading.facts):
            part = re.sub(r"\b(?:customers|investment|clients)\b", " ", part)
        stray = [
            word
            for word in w.words_of(part)
            if w.stem(word) not in known
            and (w.stem(word) not in w.PLAIN or word in w.WEIGHTY_WORDS)
        ]
        weighty = [word for word in stray if word in w.WEIGHTY_WORDS or w.stem(word) in w.WEIGHTY]
        allowed = max(STRAY_WORDS, len(w.stems(part) & told - w.GRAMMAR)) if retold else STRAY_WORDS
        if weighty or len(set(stray)) > allowed:
            reading.reject(
                f"the facts say nothing of: {', '.join(dict.fromkeys(weighty or stray))}"
            )
        denials = [
            w.has(w.NEGATION, text.lower()) for text in (part, *(fact.text for fact in retold))
        ]
        if (
            retold
            and denials[0]
            and not any(denials[1:])
            and all(fact.text for fact in reading.facts)
        ):
            reading.reject("the story does not deny this")
