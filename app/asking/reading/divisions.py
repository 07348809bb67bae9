"""Two measures that a question divides or sets against each other, read as one."""

from collections.abc import Callable
from dataclasses import replace

from kgreport.asking import ratios
from kgreport.asking.plan import Test
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Token

_BETWEEN = "(company | place | industry | firms | which | verb | time)*"
_DIVIDING = ("over", "relative to", "how many times")


def _one(p: Phrase, top: Token, bottom: Token) -> Built:
    if not (ratio := ratios.of(top.value, bottom.value)):
        return None
    own = replace(p.joined("measure", ratio.name), text=f"{top.text} per {bottom.text}")
    return [own, *p.each("company", "place", "industry", "firms", "which", "time")]


def _divided(p: Phrase) -> Built:
    """As in "profit to assets" and "revenue does Acme make per employee"."""
    joint = p.token("per", "bound", "vs", "how_much")
    if joint and joint.kind == "bound" and p[-1].lead & {"their", "its"}:
        return None  # "worth over their assets" compares them
    is_divided = (joint.kind == "per" or joint.text in _DIVIDING) if joint else "to" in p[-1].lead
    return _one(p, p[0], p[-1]) if is_divided else None


def _times(p: Phrase) -> Built:
    """As in "what multiple of its sales is its market value"."""
    is_multiple = p[0].text.lower() in ("multiple of", "how many times")
    return _one(p, p[-1], p[1]) if is_multiple else None


def _exceeds(p: Phrase) -> Built:
    """As in "a market value greater than their sales"."""
    top, bottom = p.each("measure")
    ratio = ratios.of(top.value, bottom.value)
    if not ratio or ratio.is_money:
        return None
    way = p.value("comparative", "bound")
    if way not in ("more", "less", "exceeds", "over", "under"):
        return None
    is_less = way in ("less", "under")
    test = Test(measure=ratio.name, comparator="<" if is_less else ">", value=1)
    return [p.joined("test", [test])]


def _undivided(p: Phrase) -> Built:
    """With no second measure, "as a share of" asks for a share, and "multiple of" for a P/E."""
    if "multiple" in p.text:
        return [replace(p[0], kind="measure", value="pe")]
    return [replace(p[0], kind="share")] if p.text.startswith("as a") else None


RULES: dict[str, Callable[[Phrase], Built]] = {
    f"measure {_BETWEEN} (per | bound | vs | how_much) measure": _divided,
    "measure measure": _divided,
    f"(per | how_much) measure {_BETWEEN} measure": _times,
    "(measure (comparative than? | bound) sum? | comparative measure than) measure": _exceeds,
    "per (?= grouping)": lambda p: [],
    "per": _undivided,
}
