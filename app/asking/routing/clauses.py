"""A masked question, cut where it turns to something else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kgreport.asking.questions import COMPANY, Named, Spotted
from kgreport.asking.routing import cues
from kgreport.core.text.dates import SHORT_MONTH
from kgreport.core.text.names import fold

_MARK = re.compile("[CTIK]")
_TURN = re.compile(
    r"[;?!+]|(?<!\bvs)(?<!\binc)[.:](?!\w)|,(?! ?\d)| [-–—] |\b(?:and|plus|also|then"
    r"|as well as|along with(?! C)|und)\b| e (?![ao] C)|(?<=[와과]) "
)
_LIST_ITEM = re.compile(r"\s*(?:(?:of|for|on|in|at|the|about) )?([CT])(?:'s?)?(?!\w)")
_GOES_ON = re.compile(rf"\s*(?:\d|low|q[1-4]|(?:{SHORT_MONTH.lower()})\w* \d)")


@dataclass
class Clause:
    text: str
    names: list[Named]

    def of(self, kind: str) -> list[Named]:
        return [named for named in self.names if named.kind == kind]

    @property
    def typed(self) -> str:
        """With its names as they were typed."""
        names = iter(self.names)
        return _MARK.sub(lambda _: next(names).typed.lower(), self.text)


def clauses(spotted: Spotted) -> list[Clause]:
    """ "A and B" and "between May and June" stay together."""
    text, names = _believed(spotted)
    found: list[Clause] = []
    start = 0
    for end, after in [*(turn.span() for turn in _TURN.finditer(text)), (len(text), len(text))]:
        piece, first = text[start:end], len(_MARK.findall(text, 0, start))
        own = names[first : first + len(_MARK.findall(piece))]
        last = found[-1].text.rstrip() if found else ""
        is_listed = (item := _LIST_ITEM.match(piece)) and re.search(rf"{item[1]}(?:'s?)?$", last)
        if found and (is_listed or _GOES_ON.match(piece)) and text[start - 1] not in "?.;":
            found[-1] = Clause(f"{last} and {piece.strip()}", found[-1].names + own)
        elif piece.strip():
            found.append(Clause(piece.strip(), own))
        start = after
    return found


def nearest(kind: str, parts: Sequence[Clause], n: int) -> list[Named]:
    """The names of this kind in clause `n`, else those before it, else those after it."""
    order = [*parts[n::-1], *parts[n + 1 :]]
    return next(filter(None, (clause.of(kind) for clause in order)), [])


def _believed(spotted: Spotted) -> tuple[str, list[Named]]:
    """Less what the asker waves aside. A doubtful name is a word again if a better is there."""
    text, names = spotted
    marks = list(_MARK.finditer(text))
    aside = [found.span() for found in cues.sign("unwanted").finditer(text)]
    if all(any(a <= m.start() < b for a, b in aside) for m in marks):
        aside = [(a, b) for a, b in aside if not _MARK.search(text, a, b)]
    is_sure = any(named.kind == COMPANY and not named.is_doubtful for named in names)
    has_known = any(named.kind == COMPANY and named.in_graph for named in names)
    kept, letters = [], list(text)
    for start, end in aside:
        letters[start:end] = [""] * (end - start)
    for mark, named in zip(marks, names, strict=True):
        around = f"{text[: mark.start()]}#{text[mark.end() :]}"
        is_listed = re.search(
            r"C('s)?,? (and|or|vs\.?|versus|to) #|#('s)?,? (and|or|vs\.?|versus) C", around
        )
        is_outdone = is_sure or (
            not named.in_graph and (has_known or cues.is_cue(fold(named.typed)))
        )
        if named.is_doubtful and is_outdone and not is_listed:
            letters[mark.start()] = letters[mark.start()] and named.typed.lower()
        elif letters[mark.start()]:
            kept.append(named)
    return "".join(letters), kept
