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

# Joiners are a part of the spelling in Persian, in India's scripts and in emoji.
_JOINER = re.compile(r"(?<=[^\0-\u052f])[\u200c\u200d](?=[^\0-\u052f])")

LEGAL_FORMS = (
    r"inc|incorporated|corp|corporation|co|company|ltd|limited|llc|l\.?p|plc|p\.l\.c|ag|"
    r"aktiengesellschaft|se|s\.?a|n\.?v|b\.?v|s\.?p\.?a|ab|oyj|asa|a/s|gmbh|kgaa|k\.?k|"
    r"kg|ohg|mbh|sarl|s\.?r\.?l|oy|pty|pte|lda|ltda|kft|s\.?r\.?o|\(publ\)"
)
_LEGAL_FORM = re.compile(rf"[\s,]+(?:(?:&|and)\s+)?({LEGAL_FORMS})\.?$", re.IGNORECASE)
# In running text, where "Company" and "Co" may be only words.
LEGAL_FORM = rf"(?=[A-Z]|plc)(?!(?:Company|Co|Limited|Sa|Se|Ab|Ag|Spa)\b)(?i:{LEGAL_FORMS})\b"
_KINDS = dict.fromkeys(("incorporated", "corp", "corporation", "co", "company"), "inc") | {
    "limited": "ltd",
    "aktiengesellschaft": "ag",
    "kk": "inc ltd",
    "publ": "ab",
    "se": "ag nv sa spa",  # what a European Company was before
}
_DESCRIPTOR = re.compile(
    r"(?i)\s+(Group|Holdings?|Platforms|Technolog(y|ies)|International|Networks|Motors?|Systems|"
    r"Industries|Enterprises|Communications)$"
)
# The SEC tells namesakes apart by a tag: "ACME INC/DE", "ACME BANK /NEW/", "Acme plc / ADR".
_STATE = re.compile(
    rf"(\b(?:{LEGAL_FORMS}|trust|fund|bancorp|tbk)\.?) ?[/\\] ?(?:[a-z]+(?: Islands)?[/\\]?)?$"
    r"|(?-i: [/\\][A-Z]{2,3}[/\\]?|[/\\][A-Z]{2,3}[/\\]| ?/ ?(?:ADR|FI|Cayman)?)$",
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
    name = without_state(company.strip()).removeprefix("The ").removesuffix(" (The)")
    while (shorter := _LEGAL_FORM.sub("", name)) != name and _WORD.search(shorter):
        name = shorter
    return name


def stem(company: str) -> str:
    """Also without a last word that people leave out: "Acme Technologies, Inc." is "Acme"."""
    return _DESCRIPTOR.sub("", short_name(company))


def legal_forms(company: str) -> set[str]:
    """The kinds of entity that a name claims. Forms that people mix up are one kind."""
    name, forms = without_state(company.strip()), set()
    while found := _LEGAL_FORM.search(name):
        form = fold(found[1]).replace(" ", "")
        forms |= set(_KINDS.get(form, form).split())
        name = name[: found.start()]
    return forms


def without_state(company: str) -> str:
    while ("/" in company or "\\" in company) and (found := _STATE.search(company)):
        company = company[: found.start()] + (found[1] or "")
    return company


@lru_cache(maxsize=32_768)
def company_key(company: str) -> str:
    """Equal for two spellings of one company's name."""
    name = re.sub(r"\.com$", "", short_name(company), flags=re.IGNORECASE)
    key = fold(name.replace("&", " and ")).replace(" ", "")
    # All that tells "?! Ltd" from "!!! Ltd" is its signs.
    return "".join(name.lower().split()) if _LEGAL_FORM.search(name) else key


def one_line(text: str) -> str:
    """Text without line breaks, or the control characters that could steer a terminal."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return spaced
    return "".join(
        char for at, char in enumerate(spaced) if not _is_unseen(char) or _JOINER.match(spaced, at)
    )


def _is_unseen(char: str) -> bool:
    """Unicode's noncharacters count, such as U+FFFE, which XML forbids."""
    is_noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
    return is_noncharacter or unicodedata.category(char) in _UNSEEN


def fingerprint(text: str, digits: int = 16) -> str:
    """A short name for a text that is long or secret. Stored ids and keys are made of these."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:digits]


def several(names: str | Sequence[T] | None) -> list[str | T]:
    """An argument that takes one name or a list of them."""
    return [names] if isinstance(names, str) else list(names or ())
