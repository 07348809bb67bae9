"""Two readers, one plan: a grammar, and a model for what the grammar cannot read."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence

from kgreport.asking.plan import Ask, Named, Plan
from kgreport.asking.reading import background, clauses, pieces
from kgreport.asking.reading.asks import read as read_clause
from kgreport.asking.reading.languages import in_english, language_of
from kgreport.asking.reading.vocabulary import is_foreign, lexicon
from kgreport.asking.spotting.text import Find
from kgreport.core.measures import Measure
from kgreport.core.shipped import beside
from kgreport.core.text.mentions import plain
from kgreport.core.text.names import fold
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import UNKNOWN, Token


def spelt_out(question: str) -> str:
    """Without the shorthand that would pass for names."""
    return _reworded(question, "short")


def _reworded(text: str, table: str) -> str:
    for shape, words in beside(__file__, "idioms.toml")[table].items():
        text = re.sub(shape, words, text, flags=re.IGNORECASE)
    return text


def read(
    question: str, finds: Sequence[Find], measures: Mapping[str, Measure], today: dt.date
) -> Plan:
    """A short question does not show its language, so others are tried on foreign words."""
    plan = _plan(*_tokens(question, finds, measures, language_of(question)), measures, today)
    for language in ("German", "Portuguese") * any(is_foreign(fold(word)) for word in plan.unused):
        other = _plan(*_tokens(question, finds, measures, language), measures, today)
        plan = plan if other.unused else other
    return plan


def _plan(
    tokens: Phrase, around: list[Token], measures: Mapping[str, Measure], today: dt.date
) -> Plan:
    if refusal := _refusal(tokens):
        return Plan(refusal=refusal)
    lists = [token.text for token in tokens.each("list")]
    parts = clauses.split(
        pieces.Pieces(measures, today).of([t for t in tokens if t.kind != "list"])
    )
    asks: list[Ask] = []
    unused: list[str] = []
    earlier, is_asked = None, True
    for n, part in enumerate(parts):
        near = (other.each("company", "person") for other in (*parts[n::-1], *parts[n:]))
        named: list[Named] = next((found[-1].value for found in near if found), [])
        if asks and asks[-1].what == "news" and {t.kind for t in part} <= {"news", *clauses.IDLE}:
            continue  # "Give me the headlines."
        own, left = read_clause(part, named, earlier)
        if asks and own and not is_asked and _leads_on(asks[-1], own[-1]):
            asks.pop()  # "Start from its rivals, and…"
        earlier, is_asked = own[-1] if own else earlier, bool(part.token("which", "count"))
        # "Take the ten largest. Which…" only sets the scene.
        if not (parts[n + 1 :] and part[0].lead & {"take", "consider"} and earlier and earlier.top):
            asks += [ask for ask in own if ask not in asks]
        unused += [word for token in left for word in token.text.split()]
    return Plan(
        asks=asks[:8],
        unused=list(dict.fromkeys(unused + ["…"] * bool(asks[8:]))),
        lists=lists,
        background=[token.text for token in around],
    )


def _leads_on(one: Ask, other: Ask) -> bool:
    is_step = one.what == "companies" and one.links and not (one.is_narrowed or one.sort)
    return bool(is_step and one.names == other.names and one.links == other.links[:-1])


def _tokens(
    question: str, finds: Sequence[Find], measures: Mapping[str, Measure], language: str | None
) -> tuple[Phrase, list[Token]]:
    """Each name is read as one word that stands for it."""
    words, masked, done = lexicon(measures), "", 0
    named: dict[str, Named] = {}
    for find in finds:
        named[word := f"qqname{'x' * len(named)}"] = find.named
        masked += question[done : find.run.start] + word
        words.add(word, pieces.kind_of(find.named), [find.named])
        done = find.run.end
    masked = _reworded(in_english(plain(masked + question[done:]), language), "plain")
    tokens, around = background.parted(masked, words)
    for token in tokens:
        token.text = named[token.text].typed if token.text in named else token.text
    return tokens, around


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
