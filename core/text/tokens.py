"""English text as tokens: known phrases, amounts and times. `verify` and `ask` both read so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from kgreport.core.text import amounts
from kgreport.core.text.dates import MONTH, month_number
from kgreport.core.text.mentions import plain

FILLER, UNKNOWN = "filler", "unknown_word"
_PIECE = re.compile(r"https?://[^\s)]*[^\s).,;]|[^\W_]+|(?<=s)'(?!\w)|[^\s.'\"“”‘’*_!?/-]")
_SPELT = {"'": "s", "&": "and"}
_DAY = r"(\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"((?:19|20)\d\d)\b"
_DATE = re.compile(
    rf"(?:{_DAY} (?:of )?)?({MONTH.lower()})\b(?:\.? {_DAY})?(?:\.?,? (?:of )?{_YEAR})?"
    rf"|{_YEAR}-(\d\d)-(\d\d)|fy ?(?:20)?(\d\d)\b"
)
_MONTHS = frozenset(MONTH.lower().split("|"))
_AFTER = re.compile(
    r"(?P<percent> ?%| per ?cent\b| pct\b)|(?P<ordinal>(?:st|nd|rd|th)\b)"
    r"|(?P<multiple>[ -]?(?:x|times|fold)\b|×)"
)
_HEADS = re.compile(r"[ -](?:employees|people|staff|workers|jobs|companies|firms|strong)\b")
_SIGNS = frozenset([*"$€£¥₹₩", *map(str.lower, amounts.CODES), "us", "c", "a", "hk", "r"])
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS)
}
_NUMBER = "|".join(_NUMBERS)
_IN_WORDS = re.compile(
    rf"(?:(?:{_NUMBER})\b|an? (?:round )?(?=hundred|thousand|[mb]illion|dozen))"
    rf"(?:[ -]?(?:(?<=ty[ -])(?:{_NUMBER})|(?<=red )(?:and )?(?:{_NUMBER})"
    r"|hundred|thousand|million|billion|trillion|dozen|and a half)\b)*(?: dollars\b)?"
)
_SCALES = amounts.SCALES | {"hundred": 100, "dozen": 12}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


@dataclass(slots=True, eq=False)
class Token:
    kind: str
    value: Any = None
    text: str = ""
    lead: frozenset[str] = frozenset()  # the filler words just before it
    marks: tuple["Token", ...] = ()  # what a reader has tied to it


class Number(NamedTuple):
    value: float
    unit: str = ""  # a currency, "%", or none
    step: float = 1  # of its last digit
    bound: str = ""  # "about", "over" and so on, where a reader has found one
    text: str = ""


class Time(NamedTuple):
    year: int | None
    month: int | None = None
    day: int | None = None


class Lexicon:
    """Phrases by their first word. The longest wins, and of two as long the one added first."""

    def __init__(self, base: "Lexicon | None" = None) -> None:
        self._phrases: dict[str, list[tuple[list[str], str, Any, bool]]] = defaultdict(list)
        self._base = base
        for n, word in enumerate([] if base else _ORDINALS.split(), 1):
            self.add(word, "ordinal", n)

    def add(self, phrase: str, kind: str, value: Any = None, *, is_name: bool = False) -> None:
        """A name must begin with a capital, if it does here."""
        if words := [word for word, _, _ in _pieces(_plain(phrase).lower())]:
            entries = self._phrases[words[0]]
            entries.append((words, kind, value, is_name and phrase[0].isupper()))
            entries.sort(key=lambda entry: -len(entry[0]))

    def add_table(self, table: Mapping[str, Any]) -> "Lexicon":
        """By kind: phrases parted by commas, or such lists by their values.

        A regular verb or noun that ends in "*" stands for its other forms too.
        """
        for kind, entry in table.items():
            for value, phrases in entry.items() if isinstance(entry, dict) else [(None, entry)]:
                for form in forms(phrases):
                    self.add(form, kind, value)
        return self

    def has(self, word: str) -> bool:
        own = any(len(entry[0]) == 1 for entry in self._phrases.get(word, ()))
        return own or bool(self._base and self._base.has(word))

    def words(self) -> set[str]:
        """Those of every phrase that means something."""
        entries = (entry for own in self._phrases.values() for entry in own)
        return {word for words, kind, *_ in entries if kind != FILLER for word in words}

    def read(self, text: str) -> list[Token]:
        """Fillers become the `lead` of the next token."""
        text = _plain(text)
        lower = text.lower()
        pieces = _pieces(lower)
        words = [word for word, _, _ in pieces]
        tokens: list[Token] = []
        lead: list[str] = []
        at = 0
        while at < len(words):
            word, start, end = pieces[at]
            kind, value = ("url" if "://" in word else UNKNOWN), word
            if found := self._longest(words, at, not text[start].islower()):
                kind, value, end = found[1], found[2], pieces[at + len(found[0]) - 1][2]
            figure = _figure(lower, word, start, text[start].isupper())
            if figure and (figure[2] > end or (not found and figure[2] == end)):
                kind, value, end = figure
            first = at
            while at < len(words) and pieces[at][1] < end:
                at += 1
            if kind == FILLER:
                lead += words[first:at]
            else:
                tokens.append(Token(kind, value, text[start:end], frozenset(lead)))
                lead = []
        return tokens

    def _longest(self, words: list[str], at: int, is_capital: bool) -> Any:
        other = self._base and self._base._longest(words, at, is_capital)
        for entry in self._phrases.get(words[at], ()):
            if entry[0] == words[at : at + len(entry[0])] and (is_capital or not entry[3]):
                return other if other and len(other[0]) > len(entry[0]) else entry
        return other


def forms(phrases: str) -> list[str]:
    """Of a list that is parted by commas, with the regular endings of each word marked "*"."""
    return [form for own in re.split(r",\s+", phrases.strip()) if own for form in _forms(own)]


def _forms(phrase: str) -> list[str]:
    start, star, rest = phrase.partition("*")
    if not star or not start:
        return [phrase]
    root = start.removesuffix("e")
    ends = [start + ("es" if start.endswith(("s", "sh", "ch")) else "s"), f"{root}ed", f"{root}ing"]
    return [form + rest for form in (start, *ends)]


def _plain(text: str) -> str:
    return plain(re.sub("[−\u2011]", "-", text).replace("\u2060", "")).replace("n't", " not")


def _pieces(lower: str) -> list[tuple[str, int, int]]:
    return [(_SPELT.get(m[0], m[0]), m.start(), m.end()) for m in _PIECE.finditer(lower)]


def _figure(lower: str, word: str, start: int, is_capital: bool) -> tuple[str, Any, int] | None:
    is_digit = word[0].isdigit()
    is_month = word in _MONTHS and (is_capital or word != "may")
    if (is_digit or is_month or word[:2] == "fy") and (date := _DATE.match(lower, start)):
        return "time", _time(*date.groups()), date.end()
    if (is_digit or word in _SIGNS or word[:3] in _SIGNS) and (found := amounts.at(lower, start)):
        amount, end = found
        scale = amount.scale or 1
        value, step = amount.value, 10.0 ** int(amount.number.as_tuple().exponent) * scale
        unit = "USD" if amount.currency == "$" else amount.currency or ""
        if re.fullmatch(_YEAR, lower[start:end]) and not _HEADS.match(lower, end):
            return "time", Time(int(value)), end
        if re.search(r"(?:^|[ (])-$", lower[max(0, start - 2) : start]):
            value = -value
    elif (word in _NUMBERS or word in ("a", "an")) and (spelt := _IN_WORDS.match(lower, start)):
        (value, step), end = _in_words(re.findall("[a-z]+", spelt[0])), spelt.end()
        unit = "USD" if spelt[0].endswith("dollars") else ""
    else:
        return None
    if after := _AFTER.match(lower, end):
        end, unit = after.end(), "%" if after["percent"] else ""
    if after and after["ordinal"]:
        return "ordinal", int(value), end
    kind = "multiple" if after and after["multiple"] else "amount"
    return kind, Number(value, unit, step, text=lower[start:end]), end


def _time(*parts: str | None) -> Time:
    day, month, day_after, year, *iso, fiscal = parts
    if month:
        return Time(int(year or 0) or None, month_number(month), int(day or day_after or 0) or None)
    return Time(2000 + int(fiscal)) if fiscal else Time(*(int(part or 0) for part in iso))


def _in_words(words: Iterable[str]) -> tuple[float, float]:
    value, step = 0.0, 1.0
    for word in words:
        if word in _SCALES:
            value, step = (value or 1) * _SCALES[word], step * _SCALES[word]
        elif word == "half":
            value, step = value + 0.5, 0.5
        value += _NUMBERS.get(word, 0)
    return value, step
