"""Names reduced to what people agree on when they type them."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAIN = str.maketrans(PLAIN_LETTERS)

_UNSEEN = ("Cc", "Cf", "Co", "Cs")  # control, format, private-use and surrogate characters

_LEGAL_FORM = re.compile(
    r"[\s,]+(?:(?:&|and)\s+)?"
    r"(?:inc|incorporated|corp|corporation|co|company|ltd|limited|llc|l\.?p|plc|p\.l\.c|ag|"
    r"aktiengesellschaft|se|s\.?a|n\.?v|b\.?v|s\.?p\.?a|ab|oyj|asa|a/s|gmbh|kgaa|k\.?k|\(publ\))"
    r"\.?$",
    re.IGNORECASE,
)


def fold(text: str) -> str:
    """Lower case, no accents, no punctuation: "St. Gallen " and "st gallen" are one."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", plain)))


def short_name(company: str) -> str:
    """A company's name without its legal form: "Acme, Inc." is "Acme"."""
    name = re.sub(r"^The\s+|\s+\(The\)$", "", company.strip())
    while (shorter := _LEGAL_FORM.sub("", name)) not in (name, ""):
        name = shorter
    return name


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
