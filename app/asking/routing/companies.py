"""A clause that asks about companies: for which facts, and over which days."""

import datetime as dt
import re
from collections.abc import Sequence

from kgreport.asking.questions import CITY, COMPANY, Claim, Named, Period, Step
from kgreport.asking.routing import cues
from kgreport.asking.routing.clauses import Clause
from kgreport.asking.routing.periods import period

_FIGURES = ("fundamentals", "price")
_FACTORS = {"doubl": 1.0, "tripl": 2.0, "halv": 0.5}


def asked(clause: Clause, today: dt.date) -> list[str]:
    """The entries of `cues.STEPS` that the clause calls for."""
    found, quiet, rest = _cued(clause)
    is_why = cues.has("why", clause.text)
    if not set(found) - {"news"} and "price" not in quiet:
        has_moved = any(cues.has(sign, rest) for sign in ("rise", "fall", "fared"))
        is_dated = period(clause.text, today) or "%" in rest or cues.has("ends_on_a_move", rest)
        is_move = has_moved and is_dated and (is_why or not found)
        if is_move or (cues.has("statistic", rest) and not found):
            found.append("price")
    figures = [name for name in found if name in _FIGURES]
    if is_why:  # only a price move has figures to check
        return [*figures, "news"]
    if "news" in found and len(found) > 1:
        # "News on its P/E" asks for the figure, and "news on its board" for news.
        return figures if figures and not cues.has("tidings", clause.text) else ["news"]
    return found


def steps(
    name: str, firms: list[Named], parts: Sequence[Clause], n: int, today: dt.date
) -> list[Step]:
    clause = parts[n]
    if name == "company/path":
        return [Step(step=name, company=firms[0], other=firms[1])]
    if name == "price":
        step = _price(parts, n, today)
    elif name == "company/profile":
        step = _profile(parts, n, today)
    else:
        step = Step(step=name, asks_why=name == "news" and cues.has("why", clause.text))
    return [step.model_copy(update={"company": firm}) for firm in firms]


def _cued(clause: Clause) -> tuple[list[str], set[str], str]:
    """The steps whose cues it has, those that they rule out, and the text without the cues."""
    found: list[str] = []
    quiet: set[str] = set()
    rest = clause.text
    for name, step in cues.STEPS.items():
        if "cues" not in step or (name == "company/path" and len(clause.of(COMPANY)) < 2):
            continue
        rest, count = cues.pattern(step["cues"]).subn(lambda c: re.sub("[^CTIK]", " ", c[0]), rest)
        if count:
            if name not in quiet:
                found.append(name)
            quiet.update(step.get("quiets", ()))
    return found, quiet, rest


def _profile(parts: Sequence[Clause], n: int, today: dt.date) -> Step:
    """Its city is where the question takes the company to be based."""
    each = [cues.found("aspects", part.text) for part in parts]
    wants_all = any(cues.has("overview", part.text) for part in parts)
    days = period(parts[n].text, today)
    return Step(
        step="company/profile",
        city=next(iter(parts[n].of(CITY)), None),
        aspects=[] if wants_all or not each[n] else [name for some in each for name in some],
        year=days.start.year if days and days.start and days.start.year != today.year else None,
    )


def _price(parts: Sequence[Clause], n: int, today: dt.date) -> Step:
    """The days are the clause's own, or those of one that asks for nothing else."""
    text = parts[n].text
    loose = (period(part.text, today) for part in parts if not asked(part, today))
    days = period(text, today) or next(filter(None, loose), Period())
    is_statistic = cues.has("statistic", text) or (not days.recent and "return" in text)
    name = "prices" if days.start or is_statistic else "quote"
    return Step(step=name, period=days, claim=_claim(text))


def _claim(text: str) -> Claim | None:
    rises, falls = cues.has("rise", text), cues.has("fall", text)
    if rises == falls or cues.has("statistic", text) or cues.has("asks_the_size", text):
        return None
    stated = re.search(r"(\d+(?:[.,]\d+)?) ?(?:%|per ?cent|prozent|por cento)", text)
    size = float(stated[1].replace(",", ".")) / 100 if stated else None
    size = size or next((factor for word, factor in _FACTORS.items() if word in text), None)
    return Claim(is_rise=rises, size=size) if size or cues.has("why", text) else None
