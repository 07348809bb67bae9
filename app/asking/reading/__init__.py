"""Two readers, one plan: a grammar, and a model for what the grammar cannot read."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence

from kgreport.asking.plan import Ask, Named, Plan
from kgreport.asking.reading import clauses, pieces
from kgreport.asking.reading.asks import read as read_clause
from kgreport.asking.reading.languages import in_english, language_of
from kgreport.asking.reading.vocabulary import is_foreign, lexicon
from kgreport.asking.spotting.text import Find
from kgreport.core.measures import Measure
from kgreport.core.text.mentions import plain
from kgreport.core.text.names import fold
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import UNKNOWN, Token

_ENDS = re.compile(r"[?!]+|(?<!\bvs)\.+(?=\s|$)|\s[-–]\s", re.IGNORECASE)
_ASIDE = re.compile(r"(?i)\s*(?:i|i'm|i am|we|we're|prepping|preparing|working|hi|hello)\b")
_PURPOSE = re.compile(
    r"(?i)\b(?:for|putting together|putting) (?:a|an|my|our) (?:\w+ )?"
    r"(?:memo|report|deck|slide|call|meeting|client|presentation|pitch)\b(?: together)?"
)
_REWORDED = {
    r"\bhalf an? (?=[mb]illion|trillion)": "0.5 ",
    r"\ba (?=trillion)": "1 ",
    r"(\d[kmb]?)\+": r"\1 or more ",
    r"\bor (?:more|greater) than": "or over",
    r"\bor (?:less|fewer) than": "or under",
}


def read(
    question: str, finds: Sequence[Find], measures: Mapping[str, Measure], today: dt.date
) -> Plan:
    """A short question does not show its language, so others are tried on foreign words."""
    plan = _plan(_tokens(question, finds, measures, language_of(question)), measures, today)
    for language in ("German", "Portuguese") * any(is_foreign(fold(word)) for word in plan.unused):
        other = _plan(_tokens(question, finds, measures, language), measures, today)
        plan = plan if other.unused else other
    return plan


def _plan(tokens: Phrase, measures: Mapping[str, Measure], today: dt.date) -> Plan:
    if refusal := _refusal(tokens):
        return Plan(refusal=refusal)
    lists = [token.text for token in tokens.each("list")]
    parts = clauses.split(
        pieces.Pieces(measures, today).of([t for t in tokens if t.kind != "list"])
    )
    asks: list[Ask] = []
    unused: list[str] = []
    for n, part in enumerate(parts):
        near = (other.each("company", "person") for other in (*parts[n::-1], *parts[n:]))
        named: list[Named] = next((found[-1].value for found in near if found), [])
        own, left = read_clause(part, named, asks[-1] if asks else None)
        asks += [ask for ask in own if ask not in asks]
        unused += [word for token in left for word in token.text.split()]
    return Plan(
        asks=asks[:8], unused=list(dict.fromkeys(unused + ["…"] * bool(asks[8:]))), lists=lists
    )


def _tokens(
    question: str, finds: Sequence[Find], measures: Mapping[str, Measure], language: str | None
) -> Phrase:
    """Each name is read as one word that stands for it."""
    words, masked, done = lexicon(measures), "", 0
    named: dict[str, Named] = {}
    for find in finds:
        named[word := f"qqname{'x' * len(named)}"] = find.named
        masked += question[done : find.run.start] + word
        words.add(word, pieces.kind_of(find.named), [find.named])
        done = find.run.end
    masked = plain(masked + question[done:])
    masked = in_english(_PURPOSE.sub("", masked), language)
    for shape, words_ in _REWORDED.items():
        masked = re.sub(shape, words_, masked, flags=re.IGNORECASE)
    sentences = [text for text in _ENDS.split(masked) if text.strip()]
    tokens = Phrase()
    for n, text in enumerate(sentences):
        own = Phrase(words.read(f"{text} ;"))
        # What the asker says of themselves, before the question, is no part of it.
        if (
            _ASIDE.match(text)
            and sentences[n + 1 :]
            and not own.token("amount", "which", "count", "superlative")
        ):
            own = Phrase(t for t in own if t.kind not in (UNKNOWN, "unit", "time", "refusal"))
        tokens += own
    for token in tokens:
        token.text = named[token.text].typed if token.text in named else token.text
    return tokens


def _refusal(tokens: Phrase) -> str | None:
    for before, token in zip([Token("stop"), *tokens], tokens, strict=False):
        is_order = before.kind == "stop" and token.lead <= {"please", "can", "could", "you"}
        if is_order and (token.kind == "action" or token.text.lower() in ("change", "sell")):
            return "action"
        if token.kind == "action":
            token.kind = UNKNOWN
    return tokens.value("refusal")  # type: ignore[no-any-return]
