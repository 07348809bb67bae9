"""Figures that go by a name of their own: a return, a margin, a P/E, a reputation."""

import re

from kgreport.reports.checker import words as w
from kgreport.reports.checker.setting import Setting
from kgreport.reports.facts.fact import Fact, Value

_NAMES = {
    "value": r"market (?:value|cap\w*)|valu(?:ed|ation)|worth",
    "earnings": r"peratio|earnings",
    "growth": rf"{w.REVENUE}(?: \S+){{0,4}}? (?:{w.MOVE}|up|down)|growth",
    "revenue": w.REVENUE,
    "gross": "gross",
    "operating": "operating",
    "net": r"net|(?<!gross )(?<!operating )profit margin",
    "return": r"return\w*",
    "drawdown": "drawdown",
    "deviation": "deviation",
    "rising": r"of (?:the |its |all )?(?:trading )?(?:days|weeks|months|periods)",
    "stories": "stories",
    "reputation": r"reputation|scor\w+",
    "mean": r"mean|averag\w+",
    "median": "median",
    "high": r"high|peak\w*",
    "low": "low",
}
_FIELDS = {"change": r"change|open to close", "open": r"open\w*", "close": r"clos\w+"}
_PERIODS = {"1d": r"days?|daily", "1wk": r"weeks?|weekly", "1mo": r"months?|monthly"}
_SPANS = {"week": (5, 9), "month": (26, 33), "year": (358, 370)}  # days
_MARGINS = ("gross", "operating", "net")


def fits(parts: list[str], value: Value, fact: Fact, s: Setting, direction: int) -> bool:
    name, *field = parts
    if name != "index" and _called(s, _NAMES) != name:
        return False
    if field and _called(s, _FIELDS) != field[0]:
        return False
    if name in ("return", "index"):
        days = (fact.about[0].last_day - fact.about[0].first_day).days
        spans = re.findall(r"\b(?:day|week|month|quarter|year|annual)", s.whole)
        is_span = all(
            _SPANS.get(span, (0, 0))[0] <= days <= _SPANS.get(span, (0, 0))[1] for span in spans
        )
        return is_span and direction * value.number > 0
    if name in ("mean", "median", "deviation", "rising"):
        others = (cue for interval, cue in _PERIODS.items() if interval != fact.about[0].interval)
        if any(w.has(rf"\b(?:{cue})\b", s.local) for cue in others):
            return False
    if name == "rising":
        return direction > 0
    if name == "growth":
        return "quarter" in s.whole and (direction or 1) * value.number > 0
    if name == "revenue":
        return "quarter" not in s.local
    if name in _MARGINS or field == ["change"]:
        is_negative = s.stated.sign < 0 or w.has(r"negative|minus", s.local)
        return is_negative == (value.number < 0) and (name not in _MARGINS or "margin" in s.whole)
    return name != "drawdown" or s.stated.sign <= 0


def _called(s: Setting, names: dict[str, str]) -> str | None:
    """The name just after the figure, else the last before it."""
    any_name = "|".join(rf"(?P<{name}_>\b(?:{cue})(?!\w))" for name, cue in names.items())
    after = re.match(rf"(?: (?!on|for|from|over|based)\w+)?? (?:{any_name})", s.near)
    found = after or next(reversed([*re.finditer(any_name, s.lead)]), None)
    return found and found.lastgroup and found.lastgroup[:-1]
