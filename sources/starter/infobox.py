"""The raw text of Wikipedia's company infoboxes. What does not parse is unknown."""

import re
from dataclasses import dataclass

from kgreport.core.text import amounts
from kgreport.core.text.dates import SHORT_MONTH, year

# Signs that several countries use.
_LOCAL = {("JPY", "JP"): "JPY", ("KR", "SE"): "SEK", ("KR", "DK"): "DKK", ("KR", "NO"): "NOK"}
_MONTH = rf"(?:{SHORT_MONTH})\w*\.?"
_DAY = re.compile(rf"\b\d\d? {_MONTH}|{_MONTH} \d\d?\b|\d+\.\d+\.\d{{4}}|(FY ?|Q)\d+|\dQ", re.I)
_COUNT = re.compile(r"(?<![\d,/])(?<!\d\.)(\d{1,3}(?:[,. ]\d{3})+|\d+)(?![\d/]|[.,]\d)")
_PART_ONLY = re.compile(r"non-?consolidated|holding company|only|corporate|employees in", re.I)
_WHOLE = re.compile(r"(?<![-\w])consolidated|group|total|including subsidiaries", re.I)
_LOSS = re.compile(r"^([^\d(−–-]{0,6})(?:[-−–] ?|\( ?([\d.,]+(?: \w+illion)?) ?\))")
_ROLE = re.compile(
    r"(?i)chair|president|founder|director|\bC[A-Z]{1,2}O\b|chief|officer|counsel|\b[ES]?VP\b|"
    r"secretary|treasurer"
)
_CEO = re.compile(r"\bCEO\b|chief executive", re.I)
_NOT_THE_CEO = re.compile(r"deputy|vice|former|emeritus|designate|elect|co-|CEO,? (of|[A-Z])|ex-")


@dataclass(frozen=True)
class Money:
    amount: float
    currency: str
    year: int | None


def revenue(text: str, country: str | None = None) -> Money | None:
    return found if (found := money(text, country)) and found.amount > 0 else None


def money(text: str, country: str | None = None) -> Money | None:
    """The first amount: a year's figure in the currency that it was stated in."""
    text, is_loss = _LOSS.subn(r"\1\2", " ".join(text.lstrip(" ~>≈").split()), 1)
    stated, start, end = next(amounts.in_prose(text), (None, 0, 0))
    if (
        not stated
        or start
        or re.search(r"\bQ[1-4]\b", text)
        or re.match(r"\s*(\d|[A-Z]{4})", text[end:])
    ):
        return None
    currency = "USD" if stated.currency == "$" else stated.currency
    if currency == "KR" or text.startswith("¥"):
        currency = _LOCAL.get((currency or "", country or ""))
    # A listed company has over a million, so with less the unit was left out.
    return (
        Money(round(stated.value, 2) * (-1 if is_loss else 1), currency, year(text[end:]))
        if currency and stated.value >= 1e6
        else None
    )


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


def chief_executive(text: str) -> str | None:
    """From "A (chair) B (president and CEO)": B. Unknown where two share the title."""
    names = [
        name
        for name, role in _with_roles(text)
        if _CEO.search(role) and not _NOT_THE_CEO.search(role.replace("Co-", "co-"))
    ]
    return _person(names[0]) if len(set(names)) == 1 else None


def key_people(text: str) -> dict[str, str]:
    """Each one's role. Several names before one role cannot be parted, and are left out."""
    return {
        person: re.sub(r" (?=[,/])|(?<=[/-]) ", "", " ".join(role.split()))
        for name, role in _with_roles(text)
        if _ROLE.search(role)
        and not re.search(r"(?i)former|s\s*$", role)
        and (person := _person(name))
    }


def founded(text: str) -> int | None:
    """Unknown where it gives the years of several forerunners."""
    plain = re.sub(r"\([^()]*\)", "", text)
    years = set(re.findall(r"(?<![\d,])(?:1[2-9]|20)\d\d(?!\d)", plain))
    return int(years.pop()) if len(years) == 1 else None


def website(text: str) -> str | None:
    found = re.match(r"(?:https?://)?((?:[\w-]+\.)+[a-z]{2,})(?![\w.])", text)
    return found[1] if found else None


def listing(text: str) -> str | None:
    """Of founders or products, as it stands. One that only points to another page is none."""
    text = re.sub(r" (?=[,.;)])|(?<=\() ", "", " ".join(text.split()))
    text = re.sub(r"(?i)^(?:products |full )?list(?: of \w+)?\b:? ?", "", text)
    return text if len(text) > 3 and not re.match(r"(?i)see |various", text) else None


def _with_roles(text: str) -> list[tuple[str, str]]:
    return [(name.strip(" ,;"), role) for name, role in re.findall(r"([^()]+)\(([^()]*)\)", text)]


def _person(text: str) -> str | None:
    name = re.sub(r"^(Dr|Prof|Mr|Ms|Sir|Dame)\.? ", "", text).replace(" ,", ",")
    if re.search(r"(?i)chair|president|founder|director", name) or not 2 <= len(name.split()) <= 4:
        return None
    return name if re.fullmatch(r"[^\d,:;&]+(, (Jr|Sr|I+)\.?)?", name) else None
