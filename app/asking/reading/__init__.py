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
from kgreport.core.text.tokens import UNKNOWN, Lexicon, Token

_ENDS = re.compile(r"[?!]+|(?<!\bvs)\.+(?=\s|$)|\s[-–]\s", re.IGNORECASE)
_ASIDE = re.compile(r"(?i)\s*(?:i|we|my|our|(?:prepp|prepar|work|writ|build)ing|hi|hello)\b")
_THEN = re.compile(r"(?i)\b(?:that (?:month|quarter|year|period|time)|then|miss(?:ed)?)\b")
_PURPOSE = re.compile(
    r"(?i)\b(?:for|putting together|putting) (?:a|an|my|our) (?:\w+ )?"
    r"(?:memo|report|deck|slide|call|meeting|client|presentation|pitch)\b(?: together)?"
)
_REWORDED = {
    r"\bhalf an? (?=[mb]illion|trillion)": "0.5 ",
    r"\ba (?=trillion)": "1 ",
    r"\bin the ([12]\d\d)0'?s\b": r"between \g<1>0 and \g<1>9",
    r"\b(best|worst|peak) year(?: for| by| in)?": r"which year \1",
    r"(\d[kmb]?)\+": r"\1 or more ",
    r"\b(?:net )?(?:profits?|income|earnings),? (?:as an? (?:%|percent\w*|share|proportion) of"
    r"|divided by|per dollar of|relative to|to|/) ?(?:its )?(?:sales|revenues?)"
    r"(?: ratio)?": "margin",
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
        if asks and asks[-1].what == "news" and {t.kind for t in part} <= {"news", *clauses.IDLE}:
            continue  # "Give me the headlines."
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
        if (
            _ASIDE.match(text)
            and sentences[n + 1 :]
            and not own.token("which", "count", "superlative")
        ):
            own = _aside(own, " ".join(sentences[n + 1 :]), words)
        tokens += own
    for token in tokens:
        token.text = named[token.text].typed if token.text in named else token.text
    return tokens


def _aside(own: Phrase, question: str, words: Lexicon) -> Phrase:
    """What the asker says of themselves gives only a premise, or what the question points to."""
    if own.token("company") and own.token("measure", "verb", "noun", "link", "aspect"):
        return Phrase(t for t in own if t.kind not in (UNKNOWN, "unit", "refusal"))
    if own.token("amount") and own.token("measure", "verb"):
        return own
    asked = {token.kind for token in words.read(question)}
    kinds = {"company", "person", "place", "industry", "list", "and", "comma"}
    kinds -= asked & {"place", "industry"}
    kinds |= {"time", "part"} if _THEN.search(question) else set()
    return Phrase(t for n, t in enumerate(own) if t.kind in kinds or (n and t.kind == "stranger"))


def _refusal(tokens: Phrase) -> str | None:
    for before, token in zip([Token("stop"), *tokens], tokens, strict=False):
        is_order = before.kind == "stop" and token.lead <= {"please", "can", "could", "you"}
        if is_order and (token.kind == "action" or token.text.lower() in ("change", "sell")):
            return "action"
        if token.kind == "action":
            token.kind, token.value = (
                ("move", "up") if token.text == "add" else (UNKNOWN, token.text)
            )
    return tokens.value("refusal")  # type: ignore[no-any-return]
