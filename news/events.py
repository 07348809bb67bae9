"""What kind of event an article tells of, and how much it matters, by the cues of `events.toml`."""

import re
from dataclasses import dataclass

from kgreport.core.companies import Company
from kgreport.core.news import Article, StoryType
from kgreport.core.shipped import beside, cue_pattern
from kgreport.core.text import mentions
from kgreport.core.text.names import LEGAL_FORM

NOTICE, PASSING, PLAIN = 0.05, 0.1, 0.2  # importance of a routine notice, a mention, and the rest
RAISE, SHOCK = 0.15, 0.5
COMMENTARY, ON_OUTCOME = 0.5, 0.7  # factors
OPENING = 240  # characters of the text
LEAD_WORDS = 6  # a text whose headline lacks the company is about it, if it is among these
_DATELINE = re.compile(r"^[^@]{0,80}?(?:\)|/|\d{4}|[A-Z]{3}) ?(?:--?|[–—]) ")


@dataclass(frozen=True)
class Event:
    article: Article
    headline: str  # this and the opening have "@" for the company
    opening: str
    type: StoryType
    importance: float
    notice: str | None  # which kind of routine notice it is
    topic: StoryType  # what it speaks of, even as a notice
    comments: list[str]  # which kinds of commentary it is
    is_aside: bool = False  # it names the company, but is about someone else


def event(company: Company | None, article: Article) -> Event:
    """With no company, the article is read for whatever it is about."""
    headline, opening = (
        masked(company, text) for text in (article.title, (article.text or "")[:OPENING])
    )
    lower = headline.lower()
    comments = _found("commentary", lower)
    topic, importance = _type(
        _of_business(lower, opening.lower()), is_preview="preview" in comments
    )
    if notice := next(iter(_found("routine", lower)), None):
        type_: StoryType = "legal" if notice == "solicitation" else "other"
        return Event(article, headline, opening, type_, NOTICE, notice, topic, comments)

    if topic == "results" and _is_anothers(lower):
        topic, importance = "other", PLAIN
    if importance > PLAIN:
        importance = min(1, importance + RAISE * len(_found("raises", lower)))
    if set(comments) - {"move"}:
        factor = ON_OUTCOME if topic in _found("outcomes", lower) else COMMENTARY
        importance = max(importance * factor, min(importance, 0.15))
    if "shock" in _found("outcomes", lower):
        importance = max(importance, SHOCK)
    is_aside = False
    if company and not _is_named(lower):
        is_lead = "@" not in headline and _is_named(_DATELINE.sub("", opening).lower(), LEAD_WORDS)
        importance = max(importance * COMMENTARY, PASSING) if is_lead else PASSING
        is_aside = not is_lead and "@" in headline + opening
    importance = round(importance, 2)
    return Event(article, headline, opening, topic, importance, None, topic, comments, is_aside)


def masked(company: Company | None, text: str) -> str:
    text = mentions.plain(text).replace("@", " ")
    for start, end in reversed(mentions.spans(company, text) if company else []):
        text = f"{text[:start]}@{text[end:]}"
    text = re.sub(rf"@,?(?: (?:{LEGAL_FORM}|Co|Company|Holdings?|Group)\b\.?)+", "@", text)
    return re.sub(r"@('s?)? ?\((?:[A-Za-z ]+: ?)?@(?:[:.]\w+)?\)", r"@\1", text)


def stages(text: str) -> list[str]:
    """How far an event has come, by this text."""
    return _found("stages", text.lower())


def matters(told: Event) -> list[str]:
    """What it is about, more exactly than its type says."""
    is_post = told.type == "leadership"  # elsewhere, an officer is only named
    found = _found("matters", told.headline.lower())
    return [name for name in found if (name in ("ceo", "cfo")) == is_post]


def _type(headline: str, *, is_preview: bool) -> tuple[StoryType, float]:
    types = beside(__file__)["types"]
    found = [
        (not types[name].get("decisive"), cue.start(), name)
        for name in types
        if (cue := cue_pattern(types[name]["cues"]).search(headline))
        and not (is_preview and name == "results")
    ]
    if not found:
        return "other", PLAIN
    name = min(found)[-1]
    return name, types[name]["weight"]


def _of_business(headline: str, opening: str) -> str:
    """Without the cues that are meant in another sense."""
    cues = {name: cue_pattern(cues) for name, cues in beside(__file__)["affairs"].items()}
    if "@" not in headline and cues["state"].search(headline):
        return ""
    headline = cues["phrases"].sub("", headline)
    whole = f"{headline} {opening}"
    return (
        headline
        if "@" in whole or cues["business"].search(whole)
        else cues["loose"].sub("", headline)
    )


def _is_named(text: str, words: int | None = None) -> bool:
    """Other than in passing, and within so many words."""
    own = cue_pattern(beside(__file__)["passing"]["beside"]).sub("_", text)
    return "@" in " ".join(own.split()[:words])


def _is_anothers(headline: str) -> bool:
    """As in "Acme surges after earnings, analyst praises @ chips"."""
    clauses = re.split(r"[,;] ", headline)
    is_told = [_type(clause, is_preview=False)[0] == "results" for clause in clauses]
    named = next((n for n, clause in enumerate(clauses) if "@" in clause), 0)
    return any(is_told[:named]) and not any(is_told[named:])


def _found(table: str, headline: str) -> list[str]:
    return [
        name for name, cues in beside(__file__)[table].items() if cue_pattern(cues).search(headline)
    ]
