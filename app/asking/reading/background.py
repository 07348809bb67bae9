"""What a message says around its question: who is asking, and why."""

import re

from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import UNKNOWN, Lexicon, Token

_ENDS = re.compile(r"[?!]+|(?<!\bvs)\.+(?=\s|$)|\s[-–—]\s", re.IGNORECASE)
_OWN = r"(?:i|we|my|our|(?:prepp|prepar|work|writ|build)ing|hi|hello)\b"
_IS_OWN = re.compile(rf"(?i)\s*{_OWN}")
_DOING = r"(?!(?:(?:ex|in)clud|ignor|omitt|strip+|leav|sett|putt|tak|us|go|count|rank)ing)\w+ing\b"
_LEAD_IN = re.compile(
    rf"(?i)^(\s*(?:{_OWN}|{_DOING}|(?:if|just|quick|for (?:an?|my|our|the))\b)[^,:]*)"
    r"(?::|,(?= (?:and |so )?(?:wh|how\b|(?:can|could|is|are|do|does|did|any|give|list|the|i)\b)))"
)
_PURPOSE = re.compile(
    r"(?i)\b(?:for|putting together|putting) (?:a|an|my|our) (?:\w+ )?(?:memo|report|deck|slide|"
    r"call|meeting|client|presentation|pitch|essay|thesis|homework|article|piece|project|paper"
    r"|model|note|boss|class|assignment|analysis|research|study|review|briefing)\b(?: together)?"
)
_HEADING = re.compile(  # as in "Conflict check: which…"
    r"(?i)^(?:for (?:(?!top|qqname|\w+est\b)[\w'’-]+ ){1,3}(?:deck|review|form|list|piece|memo)[,:]"
    r"|\w+ (?:check|one|question):)"
)
_THEN = re.compile(r"(?i)\b(?:that (?:month|quarter|year|period|time)|then|miss(?:ed)?)\b")
_NARROWS = re.compile(r"(?i)\b(?:only|ones|must|not|no|none|never|but|those|should|have to)\b")
_ASKS = ("which", "count", "superlative", "how_much", "why")
_FIGURES = ("measure", "verb", "noun", "link", "aspect")
_SAYS = (
    *_ASKS,
    *_FIGURES,
    "firms",
    "amount",
    "state",
    "outside",
    "story",
    "news",
    "price",
    "order",
)
_EVERYDAY = ("client", "back", "boss")  # and no link, in a sentence that asks nothing
_SUBJECTS = {"company", "person", "place", "industry", "list", "and", "comma"}


def parted(text: str, words: Lexicon) -> tuple[Phrase, list[Token]]:
    """The question's words, each sentence ending in a stop; and the unknown ones around it."""
    whole = [s for s in _ENDS.split(_PURPOSE.sub("", _HEADING.sub("", text))) if s.strip()]
    parts = [part for sentence in whole for part in _lead_in_apart(sentence, words)]
    read = [Phrase(words.read(f"{part} ;")) for part in parts]
    tokens, background = Phrase(), []
    for n, (part, own) in enumerate(zip(parts, read, strict=True)):
        kept = own
        is_asked_apart = any(other.token(*_SAYS) for other in read if other is not own)
        if (parts[n + 1 :] and _is_of_the_asker(part, own)) or (
            is_asked_apart and _asks_nothing(part, own)
        ):
            kept = _premises(own, " ".join(parts[n + 1 :]), words)
        tokens += kept
        background += [token for token in own.each(UNKNOWN) if token not in kept]
    return tokens, background


def _lead_in_apart(sentence: str, words: Lexicon) -> list[str]:
    """As in "Seeing Acme tomorrow, who runs it?" """
    if found := _LEAD_IN.match(sentence):
        own = Phrase(words.read(found[1]))
        if _asks_nothing(found[1], own) or (_IS_OWN.match(sentence) and not own.token(*_SAYS)):
            return [found[1], sentence[found.end() :]]
    return [sentence]


def _is_of_the_asker(text: str, own: Phrase) -> bool:
    asking = own.each("which", "count", "superlative")
    return bool(_IS_OWN.match(text)) and all(t is own[-2] and t.text == "list" for t in asking)


def _asks_nothing(text: str, own: Phrase) -> bool:
    """A few words alone, or a word before an industry, may well be a condition."""
    unknown = own.each(UNKNOWN)
    return bool(
        unknown
        and (len(text.split()) > 3 or re.match(_DOING, text.strip(), re.IGNORECASE))
        and not any(t.kind in _SAYS and t.text not in _EVERYDAY for t in own)
        and not _NARROWS.search(text)
        and not any((t := own.after(u)) and t.kind == "industry" and not t.lead for u in unknown)
    )


def _premises(own: Phrase, question: str, words: Lexicon) -> Phrase:
    """Such a sentence gives only a premise, or what the question after it points to."""
    if own.token("company") and any(t.text not in _EVERYDAY for t in own.each(*_FIGURES)):
        return Phrase(t for t in own if t.kind not in (UNKNOWN, "unit", "refusal"))
    if own.token("amount") and own.token("measure", "verb"):
        return own
    asked = {token.kind for token in words.read(question)}
    kinds = _SUBJECTS - (asked & {"place", "industry"})
    kinds |= {"outside"} if kinds & {token.kind for token in own} - {"and", "comma"} else set()
    kinds |= {"time", "part"} if _THEN.search(question) else set()
    return Phrase(t for n, t in enumerate(own) if t.kind in kinds or (n and t.kind == "stranger"))
