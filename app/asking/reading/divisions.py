"""Rules for two measures that a question divides or sets against each other."""

from dataclasses import replace

from kgreport.asking.reading.rules import Context, rule
from kgreport.core.measures import ratio_of
from kgreport.core.sets import Condition
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Token

_BETWEEN = "(company | place | industry | firms | which | verb | time)*"
_DIVIDING = ("over", "relative to", "how many times")


def _as_one(p: Phrase, top: Token, bottom: Token) -> Built:
    if not (ratio := ratio_of(top.value, bottom.value)):
        return None
    own = replace(p.joined("measure", ratio.name), text=f"{top.text} per {bottom.text}")
    return [own, *p.each("company", "place", "industry", "firms", "which", "time")]


@rule(
    f"measure {_BETWEEN} (per | bound | vs | how_much) measure",
    "How much profit does Acme make per employee?",
)
def one_per_another(p: Phrase, c: Context) -> Built:
    joint = p[-2]
    if joint.kind == "bound" and p[-1].lead & {"their", "its"}:
        return None  # "worth over their assets" compares them
    return _as_one(p, p[0], p[-1]) if joint.kind == "per" or joint.text in _DIVIDING else None


@rule("measure measure", "Acme's ratio of profit to assets")
def one_to_another(p: Phrase, c: Context) -> Built:
    return _as_one(p, p[0], p[1]) if "to" in p[1].lead else None


@rule(
    f"(per | how_much) measure {_BETWEEN} measure",
    "How many times its revenue is Acme's market value?",
)
def multiple_of_another(p: Phrase, c: Context) -> Built:
    is_multiple = p[0].text.lower() in ("multiple of", "how many times")
    return _as_one(p, p[-1], p[1]) if is_multiple else None


@rule(
    "(measure (comparative than? | bound) sum? | comparative measure than) measure",
    "Who has more assets than revenue?",
)
def one_above_another(p: Phrase, c: Context) -> Built:
    top, bottom = p.each("measure")
    ratio, way = ratio_of(top.value, bottom.value), p.value("comparative", "bound")
    if not ratio or ratio.is_money or way not in ("more", "less", "exceeds", "over", "under"):
        return None
    test = Condition(
        measure=ratio.name, comparator="<" if way in ("less", "under") else ">", value=1
    )
    return [p.joined("test", [test])]


@rule("per (?= grouping)", "How many companies are there per state?")
def per_group(p: Phrase, c: Context) -> Built:
    return []


@rule("per", "Acme's revenue as a share of all banks")
def with_no_second_measure(p: Phrase, c: Context) -> Built:
    """Then "as a share of" asks for a share, and "multiple of" for a P/E."""
    if "multiple" in p.text:
        return [replace(p[0], kind="measure", value="pe")]
    return [replace(p[0], kind="share")] if p.text.startswith("as a") else None
