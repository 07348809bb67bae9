"""The words around a figure."""

import re
from dataclasses import dataclass

from kgreport.reports.checker.quantities import Quantity
from kgreport.reports.checker.reading import Q, Reading


@dataclass(frozen=True)
class Setting:
    stated: Quantity
    whole: str
    lead: str  # all that comes before it
    tail: str  # all that comes after it
    before: str  # since the previous figure, in the same clause
    after: str  # up to the next figure
    near: str  # up to the next comma or conjunction

    @property
    def local(self) -> str:
        return f"{self.before} # {self.near}"


def around(reading: Reading, figure: re.Match[str]) -> Setting:
    text, (start, end) = reading.masked, figure.span()
    first, last = reading.clause(start)
    # A small count, as in "the two firms", does not part one figure's words from another's.
    figures = [
        q
        for q in re.compile(Q).finditer(text, first, last)
        if reading.at(q[0]).unit or reading.at(q[0]).number > 99
    ]
    previous = max((q.end() for q in figures if q.end() <= start), default=first)
    following = min((q.start() for q in figures if q.start() >= end), default=last)
    before, after = text[previous:start], text[end:following]
    if previous > first:  # what trails the previous figure is about that one
        before = re.sub(r"^.*?(?:,|\b(?:and|against|versus|compared)\b)", "", before, count=1)
    near = re.split(r"[,:(]| (?:and|against|versus|compared|after|despite)\b", after)[0]
    return Setting(reading.at(figure[0]), text, text[:start], text[end:], before, after, near)
