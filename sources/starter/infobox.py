"""The raw text of Wikipedia's company infoboxes. What does not parse is unknown."""

import re
from dataclasses import dataclass

_CURRENCIES = {
    "USD": r"US\s?\$(?:\s?\$)?|\$US\s?\$|USD\s?\$?|United States dollars?|\$",
    "EUR": r"€|EUR|[Ee]uros?",
    "GBP": r"£|GBP",
    "JPY": r"JPY\s?¥|JP¥|JPY|yen",
    "CHF": r"CHF|SFr",
    "SEK": r"SEK",
    "local": r"¥|kr\b",
}
# Signs that several countries use.
_LOCAL = {("¥", "JP"): "JPY", ("kr", "SE"): "SEK", ("kr", "DK"): "DKK", ("kr", "NO"): "NOK"}
_UNITS = {
    1e12: "trillion",
    1e9: "billion|bn|b",
    1e6: r"million|mio\.?|mln|mm|m",
    1e3: "thousand",
}
_SIGN = "|".join(_CURRENCIES.values())
_UNIT = rf"(?i:{'|'.join(_UNITS.values())})(?![A-Za-z])"
_AMOUNT = re.compile(
    rf"(?P<before>{_SIGN})?\s*(?P<number>\d[\d,.]*\d|\d)\s*(?P<unit>{_UNIT})?"
    rf"\+?\s*(?P<after>(?:{_SIGN})(?!\s*\d))?"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.?"
_DAY = re.compile(rf"\b\d\d? {_MONTH}|{_MONTH} \d\d?\b|\d+\.\d+\.\d{{4}}|(FY ?|Q)\d+|\dQ", re.I)
_COUNT = re.compile(r"(?<![\d,/])(?<!\d\.)(\d{1,3}(?:[,. ]\d{3})+|\d+)(?![\d/]|[.,]\d)")
_PART_ONLY = re.compile(r"non-?consolidated|holding company|only|corporate|employees in", re.I)
_WHOLE = re.compile(r"(?<![-\w])consolidated|group|total|including subsidiaries", re.I)
_CEO = re.compile(r"\bCEO\b|chief executive", re.I)
_NOT_THE_CEO = re.compile(r"deputy|vice|former|emeritus|designate|elect|co-|CEO,? (of|[A-Z])|ex-")


@dataclass(frozen=True)
class Revenue:
    amount: float
    currency: str
    year: int | None


def revenue(text: str, country: str | None = None) -> Revenue | None:
    """The first amount: a year's revenue in the currency that it was stated in."""
    first = _AMOUNT.match(text.lstrip(" ~>≈"))
    if not first or re.search(r"\bQ[1-4]\b", text):
        return None
    rest = first.string[first.end() :]
    number = _number(first["number"], bool(first["unit"]))
    currency = _currency(first["before"] or first["after"] or "", country)
    if not number or not currency or re.match(r"\s*(\d|[A-Z]{4})", rest):
        return None
    scale = next((s for s, u in _UNITS.items() if re.fullmatch(u, first["unit"] or "", re.I)), 1)
    if number * scale < 1e6:
        return None  # a listed company's revenue, so the unit was left out
    return Revenue(round(number * scale, 2), currency, year(rest))


def employees(text: str) -> tuple[int, int | None] | None:
    """The whole group's head count, and its year."""
    if re.search(r"\d\s*[-–]\s*\d+,\d|million", text):
        return None
    counts = [
        found
        for found in _COUNT.finditer(_DAY.sub("", text))
        if "(" not in found.string[: found.start()] or not re.fullmatch(r"(19|20)\d\d", found[1])
    ]
    if not counts:
        return None
    numbers = [int(re.sub(r"\D", "", found[1])) for found in counts]
    if _WHOLE.search(text):
        count = max(numbers)
    elif _PART_ONLY.search(text) or counts[0].start() > 20:
        return None
    else:
        count = numbers[0]
    return (count, year(text.partition(counts[0][1])[2])) if count else None


def year(text: str) -> int | None:
    """The year in which the first period named ends: "FY25", "2024/25" and "Mar. 2025" are 2025."""
    found = re.search(
        r"(?<![\d,])(?:19|20)\d\d(?:/|\D+until\D+)(?:20)?(\d\d)\b"
        r"|(?<![\d,])((?:19|20)\d\d)(?![\d,]\d)|FY ?(\d\d)\b",
        text,
    )
    if not found:
        return None
    return int(found[2]) if found[2] else 2000 + int(found[1] or found[3])


def chief_executive(text: str) -> str | None:
    """From "A (chair) B (president and CEO)": B. Unknown where two share the title."""
    people = re.findall(r"([^()]+)\(([^()]*)\)", text)
    names = [
        name.strip(" ,;")
        for name, role in people
        if _CEO.search(role) and not _NOT_THE_CEO.search(role.replace("Co-", "co-"))
    ]
    if len(set(names)) != 1:
        return None
    name = re.sub(r"^(Dr|Prof|Mr|Ms|Sir|Dame)\.? ", "", names[0]).replace(" ,", ",")
    if re.search(r"(?i)chair|president|founder|director", name) or not 2 <= len(name.split()) <= 4:
        return None
    return name if re.fullmatch(r"[^\d,:;&]+(, (Jr|Sr|I+)\.?)?", name) else None


def _number(text: str, has_unit: bool) -> float | None:
    if re.fullmatch(r"\d{1,3}(,\d{3})*(\.\d+)?|\d+(\.\d+)?", text):
        return float(text.replace(",", ""))
    if has_unit and re.fullmatch(r"\d+,\d{1,2}", text):
        return float(text.replace(",", "."))
    return None


def _currency(sign: str, country: str | None) -> str | None:
    code = next((c for c, pattern in _CURRENCIES.items() if re.fullmatch(pattern, sign)), None)
    return _LOCAL.get((sign, country or "")) if code == "local" else code
