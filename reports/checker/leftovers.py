"""Once the facts are found: every link, name and telling word must be in one of them."""

import re

from kgreport.core.text.words import is_english
from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import C, Reading
from kgreport.reports.checker.scope import Scope

STRAY_WORDS = 2  # words of no known kind that a sentence about figures may have
# The dictionary has "Toyota" and "Apple" too, so an opening word must also act as a common one.
_COMMON_OPENER = (
    r"\w+(?:ing|ed|[^s']s|tion|ment|ness|ity) (?:<>|(?:the|an?|its|by|at|on|to|out|as|over|for|with"
    r"|from|in|into|of|across|among|about|roughly|some|nearly|only|can)\b)"
)
# Harmless where the sentence cites a fact of that kind.
_FITTING = {
    "link": "customers investment clients",
    "quote": "weekly monthly cost loss",
    "index": "weekly monthly loss",
    "figures.total_return": "cumulative dividends reinvested loss shareholders",
    "figures.drawdown": "drawdown peak trough loss",
    "figures.extreme": "peak",
    "figures.averages": "average daily weekly monthly open",
    "figures.changes": "average daily weekly monthly open standard deviation",
    "figures.value": "capitalization capitalisation cap valued valuation",
    "figures.earnings": "peratio earnings ratio trailing",
    "figures.revenue": "trailing",
    "figures.growth": "quarter quarterly",
    "figures.margins": "margin profit trailing",
    "figures.reputation": "reputation",
}


def links(reading: Reading, scope: Scope) -> None:
    known = {fact.url: fact for fact in scope.facts.values() if fact.url}
    for found in re.finditer(r"<u\d+>", reading.masked):
        url = reading.at(found[0]).text
        retold = [fact for fact in reading.facts if fact.text]
        if url in known and (not retold or known[url] in retold):
            reading.cite(found.start(), known[url])
        elif not any(url in fact.text for fact in retold):
            reading.reject(f"the link {url} is not in the evidence for this")


def names(reading: Reading, scope: Scope, *, is_aside: bool = False) -> None:
    """A word with a capital or a digit that is neither a known name nor in a cited story.

    An aside is a person's remark with no fact in it, and may open with any English word.
    """
    known = scope.vocabulary | w.stems(" ".join(fact.text for fact in reading.facts))
    text = re.sub(r"<\w\d+>", "<>", reading.cased)
    strangers = []
    for found in re.finditer(r"[^\W_]+", text):
        word, stem = found[0], w.stem(found[0])
        if (word.islower() and word.isalpha()) or _is_form_of(stem, known):
            continue
        opens = re.fullmatch(r"\W*|.*: ", text[: found.start()].replace("<>", "x"))
        is_listed = stem in w.PLAIN | w.WEIGHTY | w.with_synonyms(known) or re.fullmatch(
            rf"{w.MOVE}|{w.FIRMS}|\w{{3,}}ly", word.lower()
        )
        may_be_word = is_aside or re.match(_COMMON_OPENER, text[found.start() :])
        if not (opens and (is_listed or (may_be_word and is_english(word)))):
            strangers.append(word)
    if strangers:
        reading.reject(f"the facts have no such name as {' '.join(dict.fromkeys(strangers))}")


def _is_form_of(stem: str, known: set[str]) -> bool:
    """As "Ukrainian" is of "Ukraine"."""
    return stem in known or any(
        min(len(stem), len(other)) > 4 and (stem.startswith(other) or other.startswith(stem))
        for other in known
    )


def companies(reading: Reading, scope: Scope) -> None:
    """A company that stands beside a story must be in that story."""
    told = [stories.told_in(fact, scope) for fact in reading.facts if fact.text]
    covered = {fact.owner for fact in reading.facts}
    covered.update(key for story in told for key in story.keys(story.masked))
    for found in re.finditer(C, reading.masked):
        company = reading.at(found[0])
        if company.key not in covered and stories.cited_at(reading, found.start()):
            reading.reject(f"the story is not about {company.text}")


def telling_words(reading: Reading, scope: Scope) -> None:
    """Words that say more than the facts do."""
    fitting = w.stems(" ".join(_FITTING.get(fact.kind, "") for fact in reading.facts))
    trades = {form for stem in scope.vocabulary for form in (stem, stem[:7], f"{stem}er")}
    for start, end in stories.parts(reading):
        retold = stories.cited_at(reading, start)
        told = w.stems(" ".join(fact.text for fact in retold))
        known = w.with_synonyms(told) | trades | fitting
        part = re.sub(rf"{w.MOVE}|topfour|{w.FIRMS}|{w.SIZE}", " ", reading.masked[start:end])
        stray = [
            word
            for word in dict.fromkeys(w.words_of(part))
            if w.stem(word) not in known
            and (w.stem(word) not in w.PLAIN or word in w.WEIGHTY_WORDS)
        ]
        weighty = [word for word in stray if word in w.WEIGHTY_WORDS or w.stem(word) in w.WEIGHTY]
        # A retelling may bring as many new words as it keeps.
        allowed = max(STRAY_WORDS, len((w.stems(part) & told) - w.GRAMMAR))
        if weighty or len(stray) > allowed:
            reading.reject(f"the facts say nothing of: {', '.join(weighty or stray)}")
        is_only_stories = retold and all(fact.text for fact in reading.facts)
        denies = any(w.has(w.NEGATION, fact.text.lower()) for fact in retold)
        if is_only_stories and w.has(w.NEGATION, part) and not denies:
            reading.reject("the story does not deny this")
