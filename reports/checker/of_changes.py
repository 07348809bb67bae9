"""The phrases that state a change: in a price, or in a figure from one year to another."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Literal

from kgreport.core.measures import GROWTH, MAIN, PROFIT, Measure
from kgreport.core.questions import Change, ChangeOf, ListOf, Order
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Number, Time, Token
from kgreport.reports.checker import judging
from kgreport.reports.checker.clause import Clause, Found, phrase
from kgreport.reports.checker.known import Known, value_of
from kgreport.reports.checker.stated import Ruling, best, fits, negative, ruling_on, shown, worst
from kgreport.reports.checker.subjects import Subject

_IS_RISE = {"up": True, "more": True, "down": False, "less": False}
_OF_SIZE = re.compile("gr[eo]w|shr[aiu]nk")  # which alone are said of revenue
_OF_A_RATE = re.compile("fast|steep|slow|quick")


@dataclass
class StatedChange:
    measure: Measure
    is_of_a_loss: bool  # then a rise is a fall in net income
    is_rise: bool | None
    since: int | None = None
    year: int | None = None
    then: Number | None = None
    now: Number | None = None
    size: Number | None = None  # a rate, an amount, or points
    times: Number | None = None


@phrase("""measure? verb?
    (move amount | amount (move | comparative than?) | comparative amount) measure?""")
def move_of_a_price(c: Clause, p: Phrase) -> Found:
    """As in "its shares fell 4% in a week"."""
    [token], name = p.each("amount"), p.value("measure") or c.last.measure or "price"
    if name != "price" or token.value.unit != "%" or token.lead & {"to", "from"}:
        return None
    way = p.value("move", "comparative") or c.last.way
    span = c.mark(p, "window") or ("year" if "annual" in c.tokens.leads else c.last.span)
    if not span or way not in _IS_RISE:
        return None
    c.last.way, c.last.span, c.last.measure = way, span, name
    stated = token.value if _IS_RISE[way] else negative(token.value)
    return [
        judging.of_each(c.who, partial(judging.figure, c.known, span, stated, c.time(p), "total"))
    ]


def _measure_of(c: Clause, p: Phrase) -> str | None:
    """None: it is none that has a history, or the words name two."""
    names = {
        "employees" if t.value == "jobs" and not c.who.place else t.value for t in p.each("measure")
    }
    if names == {"loss", PROFIT.name}:
        return PROFIT.name
    if not names and p.token("state"):
        return PROFIT.name
    if not names:
        is_of_size = any(_OF_SIZE.match(token.text.lower()) for token in p.each("move"))
        names = {c.last.measure or (MAIN.name if is_of_size else "")}
    name: str = names.pop()
    return name if not names and (name == "loss" or name in c.known.measures) else None


@phrase("""measure? ((amount | multiple) (move | comparative than?) | move) measure?
    (comma? (amount | state) measure? | measure amount)*""")
def change_in_a_figure(c: Clause, p: Phrase) -> Found:
    """As in "revenue rose 12% to $5 billion in 2025" and "…, down from $9 million"."""
    _give_back_what_follows(p)
    if not (name := _measure_of(c, p)):
        return None
    way = p.value("move", "comparative")
    is_of_a_loss = name == "loss"
    measure = PROFIT if is_of_a_loss else c.known.measures[name]
    stated = StatedChange(measure, is_of_a_loss, _IS_RISE.get(way), times=p.value("multiple"))
    if way not in (*_IS_RISE, "any") or not _take_amounts(stated, p):
        return None
    _take_years(c, p, stated)
    if p.token("comparative") and not (stated.since or (c.used and c.used[-1].value == "year")):
        return None  # higher than what?
    c.last.measure = name
    judge = partial(_ruling, c.known, stated)
    is_together = c.who.place or c.who.is_group or c.tokens.marks.token("sum")
    return [judge(c.who) if is_together and not c.who.quantifier else judging.of_each(c.who, judge)]


def _give_back_what_follows(p: Phrase) -> None:
    """After its first amount, only "from", "to" and "by" go on with a change."""
    move = p.index(p.each("move", "comparative")[0])
    has_size = bool(Phrase(p[:move]).token("amount", "multiple"))
    for at, token in enumerate(p[move + 1 :], move + 1):
        lead = token.lead | p[at - 1].lead if p[at - 1].kind == "measure" else token.lead
        if token.kind in ("amount", "state"):
            goes_on = lead & {"from", "to", "by", "into"}
            if not goes_on and (has_size or p[at - 1].kind == "comma"):
                end = at - 1 if p[at - 1].kind in ("comma", "measure") else at
                del p[end:]
                return
            has_size = True


def _take_amounts(stated: StatedChange, p: Phrase) -> bool:
    """False: two of them would have the same part in it."""
    for token in p.each("amount", "state"):
        words = _with_its_measure(token, p)
        part = (
            "then" if "from" in words.leads else "now" if words.leads & {"to", "into"} else "size"
        )
        is_a_loss = "loss" in (token.value, words.value("measure")) or stated.is_of_a_loss
        number = (
            Number(0, "USD", bound="over", text=token.text)
            if token.kind == "state"
            else token.value
        )
        if getattr(stated, part) or (token.kind == "state" and part == "size"):
            return False
        setattr(stated, part, negative(number) if is_a_loss and part != "size" else number)
    return True


def _with_its_measure(token: Token, p: Phrase) -> Phrase:
    """As in "from a loss of $5 million" and "to a $2 million profit"."""
    before, after = p.before(token), p.after(token)
    if before and before[-1].kind == "measure" and before[-1].lead & {"from", "to", "into"}:
        return Phrase([before[-1], token])
    is_its_own = after and after.kind == "measure" and not after.lead & {"from", "to", "into"}
    return Phrase([token, after] if after and is_its_own else [token])


def _take_years(c: Clause, p: Phrase, stated: StatedChange) -> None:
    starts = (_with_its_measure(token, p) for token in p.each("amount", "state"))
    start = next((words.marks.token("time") for words in starts if "from" in words.leads), None)
    every = [*reversed(p.marks), *c.tokens.marks]
    since = start or Phrase(every).token("start")
    end = next((mark for mark in every if mark.kind == "time" and mark is not start), None)
    if since and (year := judging.whole_year(since.value)):
        stated.since = year
        c.used.append(since)
    if end and (year := judging.whole_year(end.value)):
        stated.year = year
        c.used.append(end)
    if not since:
        c.used += [mark for mark in c.tokens.marks if mark.value == "year"]  # "on the year before"


def _ruling(known: Known, stated: StatedChange, who: Subject) -> Ruling:
    what = f"the {stated.measure.noun} of {who.name}"
    if change := _change(known, stated, who):
        return worst(_parts(stated, change, what))
    size = stated.size
    is_only_a_rate = size and size.unit == "%" and not (stated.since or stated.then or stated.now)
    if size and is_only_a_rate and stated.measure == MAIN:  # a saved report may have only that
        when = Time(stated.year) if stated.year else None
        signed = size if stated.is_rise else negative(size)
        return judging.figure(known, GROWTH.name, signed, when, "total", who)
    return Ruling(None, f"the evidence has no change in {what} over that time")


def _change(known: Known, stated: StatedChange, who: Subject) -> Change | None:
    if not (who.members and who.is_whole):
        return None
    of = who.as_set(stated.year)
    found = known.find(ChangeOf(of=of, measure=stated.measure.name, since=stated.since))
    if not (found and found.changes) or (found.left_out.get("unknown") and not who.is_group):
        return None
    return found.changes[0]


def _parts(stated: StatedChange, change: Change, what: str) -> list[Ruling]:
    then, now = (value_of(f.value, stated.measure, f.period) for f in (change.then, change.now))
    went = f"{what} went from {shown(then.number, then.unit)} in {then.year}"
    went += f" to {shown(now.number, now.unit)} in {now.year}"
    step, rate = now.number - then.number, change.rate
    found = [Ruling(True)]
    if stated.is_of_a_loss:
        found.append(Ruling(max(then.number, now.number) < 0, went))
        step, rate = -step, step / then.number if then.number else None
    if stated.is_rise is not None:
        direction = step if rate is None else rate
        found.append(Ruling(direction > 0 if stated.is_rise else direction < 0, went))
    for number, value in ((stated.then, then), (stated.now, now)):
        if number:
            is_alike = number.unit == value.unit
            found.append(Ruling(fits(number, value.number) if is_alike else None, went))
    if stated.times:
        found.append(Ruling(None if rate is None else fits(stated.times, 1 + rate), went))
    if size := stated.size:
        sizes = {now.unit: abs(step), "%": None if rate is None else abs(100 * rate)}
        sizes["points"] = abs(step) if now.unit == "%" else None
        if (own := sizes.get(size.unit)) is None:
            return [*found, Ruling(None, went)]
        ruling = ruling_on(size, own, f"the change in {what}")
        found.append(ruling.softened() if size.unit == now.unit == "%" else ruling)
    return found


@phrase("measure? move measure? superlative measure? | superlative measure? move measure? firm?")
def largest_change(c: Clause, p: Phrase) -> Found:
    """As in "grew fastest" and "had the steepest fall in revenue"."""
    name, way = _measure_of(c, p), p.value("move")
    is_most = p.value("superlative").startswith("more")
    if not (name and name != "loss" and way in _IS_RISE and is_most and c.who.is_one):
        return None
    stated = StatedChange(c.known.measures[name], False, _IS_RISE[way])
    _take_years(c, p, stated)
    c.last.measure = name
    kinds: list[Literal["rate", "amount"]] = ["rate"]
    if not _OF_A_RATE.search(p.text):
        kinds = ["amount"] if "dollar" in c.tokens.leads else ["rate", "amount"]
    leads = best(_leads(c, stated, kind) for kind in kinds)
    return [_ruling(c.known, stated, c.who), leads]


def _leads(c: Clause, stated: StatedChange, kind: Literal["rate", "amount"]) -> Ruling:
    order = Order(measure=stated.measure.name, ascending=not stated.is_rise, change=kind)
    question = ListOf(of=c.scope.as_set(stated.year), order=order.but(since=stated.since), limit=1)
    found = c.known.find(question) if c.scope.is_whole and c.who.ids <= c.scope.ids else None
    if not (found and found.covered > 1):
        return Ruling(None, "the evidence does not rank them by that change")
    first = found.companies[0]
    return Ruling(first.id in c.who.ids, f"{first.name} changed the most")
