"""The hard checks, for words that cannot be read into claims: opinion, and other languages.

They pass a sentence whose figures, names and links all stand in the lines that it rests on.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgreport.core.text.injections import gives_orders
from kgreport.core.text.names import fold, stem
from kgreport.core.text.tokens import Lexicon
from kgreport.core.text.words import is_common

_LINK = re.compile(r"\b(?:https?://|www\.)[^\s)]*[^\s).,;]|\b[\w-]+\.(?:[a-z]{2,}/\S*|com\b|org\b)")
_NUMBER = re.compile(r"(?<![\w.,])\d+(?:(?:[.,'’]|[ \u00a0\u202f](?=\d{3}\b))\d+)*")
_NAME = re.compile(r"\b[A-Z][\w&]*")
_GENERAL = frozenset("i us ai ceo cfo r d it eu uk gdp".split())
# By the start of the word after the number. "Billion" is 10^12 in some languages.
_SCALES = [
    (r"mil millones|mil milh|milliard|miliard|miljard|mrd|md\b|mld|bilh|bn?\b", [1e9]),
    (r"billionen|billones|bill[oó]n\b|trill|trilh|조|兆|万亿", [1e12]),
    (r"billion|bilion", [1e9, 1e12]),
    (r"million|millon|millón|milh|milion|miljo|mio|mln|m\b|百万|백만", [1e6]),
    (r"억|億|亿", [1e8]),
    (r"만|万", [1e4]),
    (r"thousand|tausend|mille|mil\b|mila|천|千", [1e3]),
]
_PERCENT = re.compile(r"%|％|prozent|por ?c[ie]|pour ?cent|per ?cent|procent|퍼센트")
_CURRENCY = re.compile(r"[€£¥]|\b(?:EUR|GBP|JPY|CHF)\b")
# A value, the step of its last digit, and whether it is a percentage.
Reading = tuple[float, float, bool]


class Grounds:
    """`lines` are facts in code's words, and `names` those of the companies that they may name."""

    def __init__(self, lines: Sequence[str], names: Sequence[str]) -> None:
        self._lines, self._whole = lines, " ".join(lines)
        self._names = {f" {fold(stem(name))} " for name in names} | {
            f" {word} " for name in names if not is_common(word := (fold(name) + " ").split(" ")[0])
        }
        self._words = set(fold(self._whole).split()) | _GENERAL
        self._numbers: dict[Reading, list[int]] = defaultdict(list)
        for n, line in enumerate(lines):
            for _, readings in _numbers(line, is_english=True):
                self._numbers[readings[0]].append(n)

    def check(self, sentence: str, *, is_english: bool = True) -> tuple[list[str], list[int]]:
        """Its faults, and the places of the lines that its figures come from."""
        faults = ["it reads like an order to a language model"] if gives_orders(sentence) else []
        signs = (*_LINK.findall(sentence), *_CURRENCY.findall(sentence))
        faults += [f"the facts have no {sign}" for sign in signs if sign not in self._whole]
        sentence = _LINK.sub("", sentence)
        named, cited = self._named(sentence), []
        for text, readings in _numbers(sentence, is_english):
            places = [
                n
                for (value, _, is_percent), lines in self._numbers.items()
                if any(
                    abs(value - v) <= min(step / 2, 0.05 * v) and p == is_percent
                    for v, step, p in readings
                )
                for n in lines
            ]
            # A figure beside a company's name is that company's, or nobody's in particular.
            own = [
                n
                for n in places
                if not (named and (of := self._named(self._lines[n]))) or of & named
            ]
            if not own:
                faults.append(f"the facts have no such figure as {text} here")
            elif not re.fullmatch(r"(19|20)?\d\d?", text):
                cited.append(max(own, key=lambda n: bool(named & self._named(self._lines[n]))))
        for found in _NAME.finditer(sentence) if is_english else ():
            word = fold(found[0])
            if not set(word.split()) <= self._words and (found.start() or not _is_plain(word)):
                faults.append(f"the facts have no such name as {found[0]}")
        return faults, list(dict.fromkeys(cited))

    def _named(self, text: str) -> set[str]:
        folded = f" {fold(text)} "
        return {name.split()[0] for name in self._names if name.strip() and name in folded}


def _is_plain(word: str) -> bool:
    """A sentence may open with it."""
    from kgreport.core.text.words import stem as root

    return (
        is_common(word)
        or is_common(root(word))
        or bool(re.search("(ing|ers?|ors?|ion|ity|ce|ly|al|ed)s?$", word))
    )


def _numbers(text: str, is_english: bool) -> Iterator[tuple[str, list[Reading]]]:
    """In another language, both ways of reading the separators."""
    for found in _NUMBER.finditer(text):
        after, readings = text[found.end() :][:20].lstrip().lower(), []
        scales = next((scales for cue, scales in _SCALES if re.match(cue, after)), [1.0])
        scales = scales[:1] if is_english else scales
        for point, group in [(".", ",")] if is_english else [(".", ","), (",", ".")]:
            whole, _, fraction = re.sub(r"[\s'’]", "", found[0]).partition(point)
            if re.fullmatch(rf"(\d+|\d{{1,3}}(\{group}\d{{3}})+)#\d*", f"{whole}#{fraction}"):
                digits = whole.replace(group, "")
                is_year = re.fullmatch(r"(19|20)\d\d", found[0])
                zeros = 0 if fraction or is_year else len(digits) - len(digits.rstrip("0"))
                value, step = float(f"{digits}.{fraction}"), 10.0 ** (zeros - len(fraction))
                is_percent = bool(_PERCENT.match(after))
                readings += [(value * s, step * s, is_percent) for s in scales]
        yield found[0], readings or [(-1, 0, False)]
    for token in _WORDS.read(text) if is_english else ():  # "three times", "forty thousand"
        is_spelt = token.kind in ("amount", "multiple") and not re.search(r"\d", token.text)
        if is_spelt and (token.value.value > 2 or token.kind == "multiple"):
            yield token.text, [(token.value.value, token.value.step, token.value.unit == "%")]


_WORDS = Lexicon()
