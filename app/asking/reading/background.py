"""What a message says around its question: who is asking, and why.

Only words that the grammar does not know can be background, and the answer names them. A sentence
with any other word may bear on the answer, so it is read with the question; but what askers only
say of themselves is listed as unused.
"""

import re
from dataclasses import replace

from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import UNKNOWN, Lexicon, Token

_ENDS = re.compile(r"[?!]+|(?<!\bvs)\.+(?=\s|$)|\s[-–—]\s", re.IGNORECASE)
_LEAD_IN = re.compile(  # as in "Seeing Acme tomorrow, who runs it?"
    r"(?i)^(\s*(?:i|we|my|our|for (?:an?|my|our)|(?!(?:ex|in)cluding)\w+ing)\b[^,:]*)"
    r"(?::|,(?= (?:and |so )?(?:wh|how\b|(?:can|could|is|are|do|does|did|any|give|list)\b)))"
)
_NARROWS = re.compile(r"(?i)\b(?:only|ones|must|not|no|none|never|but|those|should|have to)\b")
_OF_THE_ASKER = re.compile(r"(?i)\s*(?:i|we|my|our|for|\w+ing)\b")
_IS_ONLY_TOLD = re.compile(r"(?i)\s*(?:i|we|my|our)\b")
_WANTS = re.compile(
    r"(?i)\b(?:want|need|like|looking|after|interested|wonder|curious|wh|how\b|give|list)"
)
_IDLE = (UNKNOWN, "stop", "comma", "and")
_NAMES = ("company", "person")  # which the question may point back to
_KEPT = (*_IDLE, *_NAMES, "place")


def _unknown(token: Token) -> Token:
    """In "I sell software. Who is in Ohio?", no software company is asked for."""
    return replace(token, kind=UNKNOWN)


def parted(text: str, words: Lexicon) -> tuple[Phrase, list[Token]]:
    """The question's words, each sentence ending in a stop; and those of its background."""
    parts = [part for sentence in _ENDS.split(text) for part in _lead_in_apart(sentence, words)]
    tokens, background = Phrase(), []
    for part in parts:
        own = Phrase(words.read(f"{part} ;"))
        if len(parts) > 1 and _is_background(part, own):
            background += own.each(UNKNOWN)
            own = Phrase(own.each(*_NAMES))
        elif len(parts) > 1 and _IS_ONLY_TOLD.match(part) and not _WANTS.search(part):
            own = Phrase(token if token.kind in _KEPT else _unknown(token) for token in own)
        tokens += own
    return tokens, background


def _lead_in_apart(sentence: str, words: Lexicon) -> list[str]:
    found = _LEAD_IN.match(sentence)
    if found and _is_background(found[1], Phrase(words.read(found[1]))):
        return [found[1], sentence[found.end() :]]
    return [sentence] if sentence.strip() else []


def _is_background(text: str, own: Phrase) -> bool:
    """A few words alone may well be a condition, as in "Unionised only"."""
    is_a_sentence = len(text.split()) > 3 or _OF_THE_ASKER.match(text)
    is_idle = all(token.kind in (*_IDLE, *_NAMES) for token in own)
    return bool(own.token(UNKNOWN) and is_idle and is_a_sentence and not _NARROWS.search(text))
