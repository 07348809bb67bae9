"""Names reduced to what people agree on when they type them."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
# Letters that Unicode does not split into a plain letter and an accent.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAIN = str.maketrans(PLAIN_LETTERS)

_WORD = re.compile(r"[^\W_]+")
_UNSEEN = ("Cc", "Cf", "Co", "Cs")  # control, format, private-use and surrogate characters

_LEGAL_FORM = re.compile(
    r"[\s,]+(?:(?:&|and)\s+)?"
    r"(?:inc|incorporated|corp|corporation|co|company|ltd|limited|llc|l\.?p|plc|p\.l\.c|ag|"
    r"aktiengesellschaft|se|s\.?a|n\.?v|b\.?v|s\.?p\.?a|ab|oyj|asa|a/s|gmbh|kgaa|k\.?k|"
    r"kg|ohg|mbh|sarl|s\.?r\.?l|oy|pty|pte|\(publ\))"
    r"\.?$",
    re.IGNORECASE,
)
_LISTING = re.compile(
    r"(?:,? -| \(|,? )(?:Class|Series|Cl) [A-C](?: [\w ]*(?:Stock|Shares))?\)?$| Common Stock$"
    r"| ?[/\\](?-i:[A-Z]{2}|NEW)[/\\]$| [/\\](?-i:[A-Z]{2}|NEW)$",
    re.IGNORECASE,
)


def fold(text: str) -> str:
    """Lower case, no accents, no punctuation: "St. Gallen " and "st gallen" are one."""
    plain = text.casefold()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain.translate(_PLAIN))
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(plain.replace("'", "").replace("’", "")))


def short_name(company: str) -> str:
    """A company's name without its legal form: "Acme, Inc." is "Acme"."""
    name = company.strip().removeprefix("The ").removesuffix(" (The)")
    while (shorter := _LEGAL_FORM.sub("", name)) not in (name, ""):
        name = shorter
    return name


def listed_name(listing: str) -> str:
    """The company behind a listing's name: "Acme Company (The) (Class A)", "ACME CORP /DE/"."""
    name = _LISTING.sub("", listing) or listing
    return f"The {name[:-6]}" if name.endswith(" (The)") else name


def yahoo_ticker(typed: str) -> str | None:
    """ "NYSE: brk.b" is "BRK-B". None for what cannot be a ticker."""
    bare = re.sub(r"^(?:NYSE|NASDAQ|AMEX)\w*: ?|^\$| US(?: EQUITY)?$", "", typed.strip().upper())
    ticker = re.sub(r"(?<=[A-Z])[./ ](?=[ABC]$)", "-", bare)
    return ticker if re.fullmatch(r"[A-Z0-9][A-Z0-9.&:-]{0,19}", ticker) else None


@lru_cache(maxsize=32_768)
def company_key(company: str) -> str:
    """Equal for two spellings of one company's name."""
    name = re.sub(r"\.com$", "", short_name(company), flags=re.IGNORECASE)
    return fold(name.replace("&", " and ")).replace(" ", "")


def one_line(text: str) -> str:
    """Text without line breaks, or the control characters that could steer a terminal."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return spaced
    return "".join(char for char in spaced if unicodedata.category(char) not in _UNSEEN)


def fingerprint(text: str, digits: int = 16) -> str:
    """A short name for a text that is long or secret. Stored ids and keys are made of these."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:digits]


def several(names: str | Sequence[T] | None) -> list[str | T]:
    """An argument that takes one name or a list of them."""
    return [names] if isinstance(names, str) else list(names or ())
