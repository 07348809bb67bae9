"""A security as exchanges and data vendors write it: its issuer's name, and Yahoo's symbol."""

import re
from unicodedata import normalize

from kgreport.core.text.names import LEGAL_FORMS, without_state

# fmt: off
# Yahoo's suffix, by what others write after the symbol (Reuters, Bloomberg) or before it.
_AFTER = {
    "": "US UN UW UQ O N OQ", "SS": "SH XSHG", "SZ": "XSHE", "L": "LN UK", "T": "JP JT",
    "DE": "GR GY", "PA": "FP", "MI": "IM", "MC": "SM", "TO": "CT", "AX": "AU",
}
_BEFORE = {
    "": "NYSE NASDAQ AMEX", "HK": "HKG HKEX SEHK", "SS": "SHA SSE SHSE", "SZ": "SHE SZSE",
    "L": "LON LSE", "T": "TYO", "DE": "ETR XETRA", "PA": "EPA", "AS": "AMS", "MI": "BIT",
    "SW": "SWX", "TO": "TSX", "AX": "ASX", "NS": "NSE", "KS": "KRX",
}
# fmt: on
_SUFFIX = {other: own for own, others in _AFTER.items() for other in others.split()}
_SUFFIX |= {own: own for own in _BEFORE if own}
_PREFIX = {other: own for own, others in _BEFORE.items() for other in others.split()}
_DIGITS = {"HK": 4, "SS": 6, "SZ": 6, "KS": 6}

_CLASS = r"(?:Class|Series|Cl) [A-Z]\b"
_SHARE = (
    r"(?:New )?(?:Common|Ordinary|Capital|Registered|(?:Subordinate |Limited |Non-?)?Voting)"
    r"(?: Common)? (?:Stock|Shares?|Units)|Shares of Beneficial Interest"
    r"|(?:(?:Un)?spon(?:sored|s)?[ .-])?(?-i:[AG]D[RS]s?)(?:$| Each\b| Rep)"
    r"|(?-i:ORD)(?:$| Sh| \S*\d)"
    r"|(?:American|Global) Deposit[ao]ry (?:Shares?|Receipts?)"
)
_NOT_A_SHARE = (
    r"\d[\d.]* ?%.*\b(?:Notes?|Pref|Debentures?|Bonds?|Series|Stock|Shares|Securities)|Warrants?$"
    r"|Deposit[ao]ry Shares?|Prefer(?:red|ence) (?:Stock|Shares?|Units)"
    r"|Dep(?:\.|os[a-z]*)? Sh(?:s|rs?)?\b|(?:(?:Non[- ]?)?Cum |Conv |Perp |Red |\d[\d.]*% )*Pfd\b"
    r"|(?:Senior |Subordinated |Convertible )*(?:Notes?|Debentures?|Bonds?) due\b"
)
# Words that a name may have too, so they count only after its legal form.
_AFTER_THE_NAME = (
    r"Warrants?|Rights?|Units?|Notes?|Pref\b|Preferred|Pfd|Prf|Wts?|Rts?|Dep Shs?|"
    r"Senior|Subordinated|Perpetual|Fixed|"
    r"Floating|Cumulative|Non-Cumulative|Convertible|Redeemable|"
    # Exchanges abbreviate the words before these in any number of ways.
    rf"(?!(?:{LEGAL_FORMS}|American|Global)\b)(?:\S+ ){{1,12}}?"
    r"(?:Pfd|Prf|Pref|Preferred(?= Ser|$)|Wts?|Nts?|Debs?)"
)
_SECURITY = re.compile(
    rf"(?P<form> (?:{LEGAL_FORMS})\.?(?: \(The\)| (?-i:[IVX]+))?)?"
    rf"(?:(?:,? -)?,? |-(?=Cl))\(?(?:{_CLASS}\)?$|"
    rf"(?:{_CLASS} )?(?:{_SHARE}|(?P<other>(?(form)(?:{_AFTER_THE_NAME})\b|(?!))|{_NOT_A_SHARE})))",
    re.IGNORECASE,
)


def listed_name(listing: str) -> str:
    """The company behind "Acme Company (The) (Class A)", "Acme Inc. Warrant", "ACME CORP /DE/"."""
    found = _SECURITY.search(listing)
    name = without_state(listing[: found.start()] + (found["form"] or "") if found else listing)
    return f"The {name[:-6]}" if name.endswith(" (The)") else name or listing


def is_share(listing: str) -> bool:
    """False for a preferred share, a note, a warrant or the like: its price is not the firm's."""
    found = _SECURITY.search(listing)
    return not (found and found["other"])


def ein(typed: object) -> list[str]:
    """A US employer's number as an identifier, if it is one. Files drop its leading zeros."""
    digits = str(typed or "").replace("-", "").strip()
    is_a_number = digits.isascii() and digits.isdigit() and 7 <= len(digits) <= 9
    return [f"ein:{digits:0>9}"] if is_a_number and len(set(digits)) > 1 else []


def yahoo_ticker(typed: str) -> str | None:
    """ "NYSE: brk.b" is "BRK-B", "09992.HK" is "9992.HK". None for what cannot be a ticker."""
    symbol, market = re.sub(r"^\$| EQUITY$", "", normalize("NFKC", typed).strip().upper()), ""
    before = re.fullmatch(r"(NYSE|NASDAQ|[A-Z]+(?=:))[\w ]*: ?(.+)", symbol)
    after = re.fullmatch(r"(.+?)\.?[. ]([A-Z]+)", symbol)
    if before and before[1] in _PREFIX:
        symbol, market = before[2], _PREFIX[before[1]]
        symbol = symbol.removesuffix(f".{market}")
    elif after and after[2] in _SUFFIX and not after[0].endswith(".UN"):  # a Canadian trust's units
        symbol, market = after[1], _SUFFIX[after[2]]
    elif before := re.fullmatch(r"(SH|SZ|HK)\.?(\d{4,6})", symbol):
        symbol, market = before[2], _SUFFIX[before[1]]
    if symbol.isdigit() and market in _DIGITS:
        symbol = symbol.lstrip("0").zfill(_DIGITS[market])
    ticker = re.sub(r"(?<=[A-Z])[./ ](?=[ABC](?:\.[A-Z]+)?$)", "-", symbol)
    ticker += f".{market}" if market else ""
    return ticker if re.fullmatch(r"[A-Z0-9][A-Z0-9.&:-]{0,19}", ticker) else None
