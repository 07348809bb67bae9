"""The grammar: from a question's words to a plan.

1. Each name is masked, idioms are made plain, and `words.toml` gives each word its kind.
2. The rules of `pieces.py` join words into periods, conditions and lists.
3. The question is cut into clauses, and `asks.py` reads each.
"""

import re
from collections.abc import Sequence

from kgreport.asking.plan import MOST_ASKS, Ask, NewsOf, Plan, Premise, Spotted
from kgreport.asking.reading import asks, background, clauses, pieces
from kgreport.asking.reading.clause import IDLE, Clause
from kgreport.asking.reading.languages import in_english, language_of
from kgreport.asking.reading.rules import Context
from kgreport.asking.reading.vocabulary import is_foreign, lexicon
from kgreport.asking.spotting.text import Find
from kgreport.core.questions import LinksOf
from kgreport.core.sets import PLACES
from kgreport.core.shipped import beside
from kgreport.core.text.mentions import plain
from kgreport.core.text.names import fold
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import UNKNOWN, Token


def spelt_out(question: str) -> str:
    """Without the shorthand that would pass for names."""
    return _reworded(question, "shorthand")


def _reworded(text: str, table: str) -> str:
    for idiom in beside(__file__, "idioms.toml")[table].values():
        text = re.sub(idiom["shape"], idiom["plain"], text, flags=re.IGNORECASE)
    return text


def read(question: str, finds: Sequence[Find], context: Context) -> Plan:
    """A short question does not show its language, so others are tried on foreign words."""
    plan = _plan(question, finds, context, language_of(question))
    if any(is_foreign(fold(word)) for word in plan.unused):
        others = (_plan(question, finds, context, name) for name in ("German", "Portuguese"))
        return next((other for other in others if not other.unused), plan)
    return plan


def _plan(question: str, finds: Sequence[Find], context: Context, language: str | None) -> Plan:
    tokens, around = _tokens(question, finds, context, language)
    if refusal := _refusal(tokens):
        return Plan(refusal=refusal)
    context.words = Phrase(token for token in tokens if token.kind != "list")
    whole = pieces.of(context)
    found, premises, left = _read_clauses(clauses.split(whole), context)
    unused = [word for token in left for word in token.text.split()]
    if "both" in whole.leads and _has_two_links_of_one_company(found):
        unused.append("both")  # they are listed apart, and not where they overlap
    return Plan(
        asks=found[:MOST_ASKS],
        premises=premises,
        asks_why=bool(tokens.token("why")),
        unused=list(dict.fromkeys([*unused, "…"] if len(found) > MOST_ASKS else unused)),
        lists=[token.text for token in tokens.each("list")],
        background=[token.text for token in around],
        not_recorded=[token.text for token in whole.each("main") if token not in left],
    )


def _read_clauses(
    parts: list[Phrase], context: Context
) -> tuple[list[Ask], list[Premise], list[Token]]:
    """With the words that are left."""
    found: list[Ask] = []
    premises: list[Premise] = []
    left: list[Token] = []
    earlier: Clause | None = None
    for n, part in enumerate(parts):
        if found and isinstance(found[-1], NewsOf) and {t.kind for t in part} <= {"news", *IDLE}:
            continue  # "Give me the headlines."
        own = asks.read(part, context, _nearest_names(parts, n), earlier)
        if found and _only_narrows(part):
            left += own.clause.all.each("place", "industry", "test", "excluded", "grouping")
            continue
        if found and own.asks and earlier and _only_led_up_to(found[-1], own.asks[-1], earlier):
            found.pop()
        earlier = own.clause if own.asks else earlier
        is_last = n == len(parts) - 1
        if is_last or not (part[0].lead & {"take", "consider"} and own.clause.ranking.top):
            found += [ask for ask in own.asks if ask not in found]  # and not "Take the top ten."
        premises += [premise for premise in own.premises if premise not in premises]
        left += own.left
    return found, premises, left


def _only_narrows(part: Phrase) -> bool:
    """As "Use the retail sector" and "Name the country" do, after a question."""
    first, *others = [token for token in part if token.kind not in IDLE] or [Token("stop")]
    names_a_grouping = first.kind == "grouping" and not others and "name the" in part.text.lower()
    return names_a_grouping or bool(
        first.lead & {"use", "using"} and part.token("place", "industry")
    )


def _has_two_links_of_one_company(found: list[Ask]) -> bool:
    starts = [ask.of.names for ask in found if isinstance(ask, LinksOf)]
    return len(set(starts)) < len(starts)


def _nearest_names(parts: list[Phrase], at: int) -> list[Spotted]:
    """The last before that clause, or else the first after it."""
    for part in (*reversed(parts[: at + 1]), *parts[at:]):
        if names := part.each("company", "person"):
            return list(names[-1].value)
    return []


def _only_led_up_to(one: Ask, other: Ask, earlier: Clause) -> bool:
    """As in "Start from its rivals, and tell me who supplies those"."""
    is_a_step = isinstance(one, LinksOf) and not earlier.all.token("which", "count")
    return is_a_step and one.of.names == other.of.names and one.of.links == other.of.links[:-1]


def _tokens(
    question: str, finds: Sequence[Find], context: Context, language: str | None
) -> tuple[Phrase, list[Token]]:
    """Each name is read as one word that stands for it."""
    words, masked, done = lexicon(context.facts.measures), "", 0
    named: dict[str, Spotted] = {}
    for find in finds:
        mask = "qqname" + "x" * len(named)
        named[mask] = find.named
        masked += question[done : find.run.start] + mask
        words.add(mask, _kind_of(find.named), [find.named])
        done = find.run.end
    masked = _reworded(in_english(plain(masked + question[done:]), language), "idioms")
    tokens, around = background.parted(masked, words)
    for token in tokens:
        token.text = named[token.text].typed if token.text in named else token.text
    return tokens, around


def _kind_of(named: Spotted) -> str:
    if named.kind == "company" and not (named.keys or named.ticker):
        return "unknown_name"
    return "place" if named.kind in PLACES else named.kind


def _refusal(tokens: Phrase) -> str | None:
    """A verb such as "add" is an order only where a sentence opens with it."""
    for before, token in zip([Token("stop"), *tokens], tokens, strict=False):
        is_order = before.kind == "stop" and token.lead <= {"please", "can", "could", "you"}
        if is_order and (token.kind == "action" or token.text.lower() in ("change", "sell")):
            return "action"
        if token.kind == "action":
            token.kind, token.value = (
                ("move", "up") if token.text == "add" else (UNKNOWN, token.text)
            )
    refusal: str | None = tokens.value("refusal")
    return refusal
