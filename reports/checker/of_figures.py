"""The phrases that state a figure, a total or a share."""

from functools import partial

from kgreport.core.measures import PROFIT
from kgreport.core.questions import Method
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Number
from kgreport.reports.checker import judging, of_changes
from kgreport.reports.checker.clause import Clause, Found, phrase
from kgreport.reports.checker.stated import Ruling, best, is_currency, negative

AVERAGES: dict[str, Method] = {"median": "median", "mean": "mean"}
LARGE = 1e5  # a number with no unit that is over this may be money
_LOSSES = {"loss": PROFIT.name, "operating_loss": "operating_income"}
_BOOKED = {"booked", "posted", "post", "reported", "logged", "did"}


@phrase("(verb | measure)? amount (comma amount)* comma? and amount measure?")
def respectively(c: Clause, p: Phrase) -> Found:
    """As in "Acme and Borel employ 900 and 80 people"."""
    name, amounts = p.value("measure", "verb"), p.each("amount")
    if not name or len(amounts) != len(c.who.members) or c.who.is_group:
        return None
    pairs = zip(amounts, c.who.each(), strict=True)
    return [judging.figure(c.known, name, a.value, c.time(p), "total", one) for a, one in pairs]


@phrase("verb? (measure+ verb? comma* amount amount? measure? | amount amount? measure+ verb?)")
def figure_with_its_measure(c: Clause, p: Phrase) -> Found:
    """Also a share with its whole, as in "81% of the 900 staff"."""
    while _has_two_measures(p) and p[-1].kind != "amount":
        p.pop()
    part, *whole = p.each("amount")
    name = p.value("measure")
    if _has_two_measures(p) or (whole and part.value.unit != "%"):
        return None
    if not (found := _amount(c, p, name)):
        return None
    return found + [judging.figure(c.known, name, t.value, None, "total", c.scope) for t in whole]


def _has_two_measures(p: Phrase) -> bool:
    return len({token.value for token in p.each("measure")}) > 1


@phrase("verb? (measure comma? amount | amount (?! measure amount)) | verb? amount")
def bare_figure(c: Clause, p: Phrase) -> Found:
    """Its measure is that of its verb, or the one that the sentence last spoke of."""
    stated, said = p.value("amount"), p.value("measure", "verb")
    if said == PROFIT.name and not p.token("measure"):  # "earned" is said of revenue too
        meanings = [said] if c.who.quantifier else [said, "revenue"]
        return [best(ruling for name in meanings for ruling in _amount(c, p, name) or ())]
    if stated.unit == "%" and c.last.way and c.last.measure == "price":
        return of_changes.move_of_a_price.read(c, p)
    if stated.value > LARGE:
        usual = "revenue" if p[0].lead & _BOOKED else ""
    else:
        usual = "price" if stated.unit else "count"
    names = [said] if said else [c.last.measure, c.tokens.value("measure", "verb"), usual]
    return next(filter(None, (_amount(c, p, name) for name in names if name)), None)


@phrase("not? (state | measure)")
def sign_of_a_profit(c: Clause, p: Phrase) -> Found:
    """As in "is profitable" and "posted a loss"."""
    word = p[-1]
    if word.kind == "measure" and (word.value not in ("loss", PROFIT.name) or "a" not in word.lead):
        return None
    bound = "under" if word.value == "loss" else "over"
    stated = Number(0, "USD", bound=bound, text=word.text)
    judge = partial(judging.figure, c.known, PROFIT.name, stated, c.time(p), "total")
    is_denied = bool(p.token("not"))
    if c.tokens.marks.token("sum") and not c.who.quantifier:
        return [judge(c.who).negated(is_denied)]
    return [judging.of_each(c.who, lambda one: judge(one).negated(is_denied))]


@phrase("measure")
def founding_year(c: Clause, p: Phrase) -> Found:
    if p[0].value != "founded" or not (when := c.time(p)) or not when.year:
        return None
    bound = "over" if when.month == judging.LATER else ""
    stated = Number(when.year, step=0.1, bound=bound, text=str(when.year))
    return [
        judging.of_each(c.who, partial(judging.figure, c.known, "founded", stated, None, "total"))
    ]


def _amount(c: Clause, p: Phrase, name: str) -> Found:
    token = p.each("amount")[0]
    stated = token.value
    if name in _LOSSES:
        name, stated = _LOSSES[name], negative(stated)
    elif name == "jobs" and (c.who.is_one or stated.unit == "%"):
        name = "employees"
    measure = c.known.measures.get(name)
    is_money = name in ("price", "pay", "weekly_wage") or bool(measure and measure.is_money)
    if is_money and not stated.unit and abs(stated.value) > LARGE:
        stated = stated._replace(unit="USD")
    if stated.unit == "%" and measure and measure.adds_up:
        return _share(c, p, name, stated)
    if is_money != is_currency(stated.unit) or "by" in token.lead:
        return None
    c.last.measure = name
    if name != "price":
        c.used += [mark for mark in c.tokens.marks if mark.value == "year"]  # "$5 billion a year"
    return judged(c, p, name, stated)


def _share(c: Clause, p: Phrase, name: str, stated: Number) -> Found:
    c.last.measure = name
    is_a_share = c.tokens.marks.token("share", "sum", "known") or "of" in Phrase(p[1:]).leads
    if not is_a_share or c.who.quantifier or "its" in p.leads or stated.value < 0:
        return None
    is_dated_apart = c.rulings and not p.marks.token("time")
    when = None if is_dated_apart else c.time(p)
    return [judging.share(c.known, c.who, c.scope, name, stated, when)]


def judged(c: Clause, p: Phrase, name: str, stated: Number) -> Found:
    """Of the subject as a whole, or of each of its companies, as the words allow."""
    is_dated_apart = name == "price" and not p.marks.token("time") and c.rulings
    when = None if is_dated_apart else c.time(p)
    how, who = _way_of_adding(c, p), c.who
    if who.members and (name == "hhi" or (who.is_one and how in AVERAGES)):
        who = c.scope
    c.is_soft |= who.is_one and bool(how == "combined" or c.tokens.marks.token("share"))
    method = AVERAGES.get(how, "total")
    judge = partial(judging.figure, c.known, name, stated, when, method)
    each = [judging.of_each(who, judge)] if len(who.members) > 1 and not how else []
    if isinstance(who.quantifier, Number) and who.is_counted:  # "two firms have…"
        is_all = judging.counted(c.known, who, who.quantifier).holds and not _is_a_limit(
            stated, how
        )
        return [best([*each, judge(who)] if is_all else each)]
    if who.quantifier and (who.quantifier != "all" or (stated.bound and not how)):
        return each or [Ruling(None)]
    may_be_each = who.quantifier or not (who.is_group or who.place)
    return [best([judge(who), *each] if may_be_each else [judge(who)])]


def _is_a_limit(stated: Number, how: str) -> bool:
    """ "Five firms have over 500 staff" is said of each."""
    return stated.bound in ("over", "under", "at least", "at most") and not how


def _way_of_adding(c: Clause, p: Phrase) -> str:
    """The last that is said before the phrase ends; or else a later one that is no average."""
    before = Phrase(c.tokens[: c.tokens.index(p[-1]) + 1]).marks.each("sum")
    c.used += before
    later = [mark for mark in c.tokens.marks.each("sum") if mark.value not in AVERAGES]
    return next((mark.value for mark in (*reversed(before), *later)), "")
