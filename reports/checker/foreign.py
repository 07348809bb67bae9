"""Text in another language than English: only its figures and links can be checked."""

import re
from collections.abc import Iterator, Sequence

from kgreport.reports.checker import leftovers, stories
from kgreport.reports.checker.quantities import Date, Quantity
from kgreport.reports.checker.reading import Reading, read
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts.fact import Fact, Value

_NUMBER = re.compile(
    r"(?<![\d<a-z])\d+(?:(?:[.,'’]|[ \u00a0\u202f](?=\d{3}\b))\d+)*", re.IGNORECASE
)
# By the start of the word after the number. "Billion" is 10^12 in some languages.
_SCALES = [
    (r"mil millones|mil milh|milliard|miliard|miljard|mrd|md\b|mld|bilh|bn\b", [1e9]),
    (r"billionen|billones|bill[oó]n\b|trill|trilh|조|兆|万亿", [1e12]),
    (r"billion|bilion", [1e9, 1e12]),
    (r"million|millon|millón|milh|milion|miljo|mio|mln|百万|백만", [1e6]),
    (r"억|億|亿", [1e8]),
    (r"만|万", [1e4]),
    (r"tausend|mille|mil\b|mila|천|千", [1e3]),
]


def check(sentence: str, scope: Scope, earlier: Sequence[str]) -> Reading:
    reading = read(sentence, scope, earlier)
    leftovers.links(reading, scope)
    named = reading.keys(reading.masked)
    # A figure beside a company's name is that company's, or nobody's in particular.
    facts = [
        f
        for f in scope.facts.values()
        if not named or f.owner in named or f.owner not in scope.companies
    ]
    text = re.sub(r"<[qd]\d+>", lambda mark: reading.at(mark[0]).text, reading.masked)
    text = re.sub(r"<\w\d+>", " ", text)
    for found in _NUMBER.finditer(text):
        stated = list(_readings(found[0], text[found.end() :].lstrip().lower()))
        supporting = [
            f
            for f in facts
            if any(
                q.states(v)
                for v in _values(f, scope)
                for q in stated
                if (q.unit == "%") == (v.unit == "%")
            )
        ]
        if not supporting:
            reading.reject(f"the facts have no such figure as {found[0]} here")
        elif stated[0].number > 31 and not re.fullmatch(r"(19|20)\d\d", found[0]):
            reading.cite(found.start(), min(supporting, key=lambda fact: fact.owner not in named))
    return reading


def _readings(digits: str, after: str) -> Iterator[Quantity]:
    """Both ways of reading the separators, where both are possible."""
    scales = next((scales for cue, scales in _SCALES if re.match(cue, after)), [1.0])
    unit = (
        "%"
        if re.match(r"%|％|prozent|por ?c[ie]|pour ?cent|per ?cent|procent|퍼센트", after)
        else ""
    )
    for point, group in (".,", ",."):
        whole, _, fraction = re.sub(r"[\s'’]", "", digits).partition(point)
        if re.fullmatch(rf"\d+|\d{{1,3}}(\{group}\d{{3}})+", whole) and re.fullmatch(
            r"\d*", fraction
        ):
            plain = whole.replace(group, "")
            step = 10.0 ** -len(fraction)
            zeros = 0 if fraction else len(plain) - len(plain.rstrip("0"))
            for scale in scales:
                number = float(f"{plain}.{fraction}") * scale
                yield Quantity(digits, number, unit, step * scale, step * scale * 10**zeros)


def _values(fact: Fact, scope: Scope) -> Iterator[Value]:
    yield from fact.values
    parts = [part for day in fact.dates for part in (day.year, day.month, day.day)]
    for mention in stories.told_in(fact, scope).mentions if fact.text else []:
        if isinstance(mention, Quantity):
            yield Value("story", mention.number, mention.unit)
        elif isinstance(mention, Date):
            parts += filter(None, (mention.year, mention.month, mention.day))
    yield from (Value("count", part) for part in (*fact.years, *parts))
