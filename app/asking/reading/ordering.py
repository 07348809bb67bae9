"""The measures that a clause names, the order that it asks for, and how many companies."""

import re

from kgreport.asking.reading.chains import is_of_people
from kgreport.asking.reading.clause import Clause
from kgreport.asking.reading.conditions import LOSS, of_direction
from kgreport.core.measures import EARNINGS_MULTIPLE, GROWTH, MAIN, MEASURES, PROFIT
from kgreport.core.sets import CompanySet, Condition, Top
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

USUAL_TOP = 10  # of "the largest banks"
_OF_SIZE = re.compile("gr[eo]w|shr[aiu]nk|expand|contract|declin")  # which alone mean revenue
_OF_A_RATE = re.compile("fast|slow|percent|%|rate")
_OF_GROWING = re.compile("gr[eo]w|shr[aui]nk")


def take_order(c: Clause) -> None:
    ways, said = c.take("superlative", "comparative", "order"), c.take("measure", "verb")
    names = [token.value for token in said.each("measure") or said]
    c.measures = list(dict.fromkeys(_in_the_table(name, c) for name in names))
    c.ranking.top = c.take("top").value("top") or c.ranking.top
    if LOSS in names and (not c.is_of_named or len(c.choice.names) == len(names) == 1):
        # Of one company, this becomes a premise: "How large was its loss?"
        c.choice.where.append(Condition(measure=PROFIT.name, comparator="<", value=0))
    if ways:
        ways = _one_order(c, ways)
        _take_measure(c, ways, said, names)
        _take_number(c, ways)
    elif c.measures and not c.choice.names and len(c.left.each("ordinal")) == 1:  # "third by sales"
        c.ranking.measure, c.ranking.top = c.measures[0], c.take("ordinal").value("ordinal")
        c.ranking.is_one_place = True


def _in_the_table(name: str, c: Clause) -> str:
    """Yahoo is asked for a P/E only of named companies."""
    if name == "pe" and not c.is_of_named:
        return EARNINGS_MULTIPLE.name
    return PROFIT.name if name == LOSS else name


def _one_order(c: Clause, ways: Phrase) -> Phrase:
    """A list has one. "The five largest, smallest first" are still the largest."""
    chosen = ways.each("superlative")
    if len(chosen) > 1 and len(c.measures) > 1 and not c.is_of_named:
        c.left += chosen[1:]
    if not (chosen and ways.token("order")):
        return ways
    if " " not in chosen[-1].value:  # "worst first" agrees with "the largest losses" too
        c.left += [t for t in ways.each("order") if t.value.split()[0] != chosen[-1].value]
    return Phrase(chosen)


def _take_measure(c: Clause, ways: Phrase, said: Phrase, names: list[str]) -> None:
    ranking, measures = c.ranking, said.each("measure")
    implied = next((t.value.partition(" ")[2] for t in ways if " " in t.value), None)  # "oldest"
    by = next((t.value for t in measures if t.lead & {"by", "on", "terms"}), None)
    following = next((t.value for t in measures if c.is_before(ways[0], t)), None)
    is_of_them = (
        "of" in ways[0].lead | (c.all.token("top") or ways[0]).lead
    )  # "profit of the top ten"
    name = by or implied or following or (names[0] if names and not is_of_them else MAIN.name)
    if implied == GROWTH.name and names:  # "whose profit grew fastest"
        name, ranking.is_of_change, c.measures = by or following or names[0], True, []
    is_sorted_again = c.all.leads & {"sort", "sorted", "rank", "reorder"}
    if by and following and by != following and ranking.top and is_sorted_again:
        # "The five with the most staff, sorted by profit."
        top = Top(count=ranking.top, measure=following, ascending=ways[0].value.startswith("less"))
        c.choice.pool, c.choice.among = CompanySet(among=tuple(c.choice.among), top=top), []
    is_least = ways[-1].value.startswith("less")
    ranking.ascending = not is_least if name == LOSS else is_least
    ranking.measure = _in_the_table(name, c)
    has_people = any(is_of_people(token.value) for token in c.all.each("noun"))
    if implied == "founded" and has_people and not c.all.token("firms"):  # nobody's age is known
        c.left += ways


def _take_number(c: Clause, ways: Phrase) -> None:
    ranking, ordinal = c.ranking, c.left.token("ordinal")
    if ordinal and ordinal.value > 1 and c.all.kind_after(ordinal) == "superlative":
        ranking.top, ranking.is_one_place = c.take("ordinal")[0].value, True
    elif ways.token("superlative") and not (ranking.top or c.left.token("rank")):
        ranking.top = USUAL_TOP if _is_plural(c.all, ways[0]) else 1
    elif ways[0].kind == "comparative" and "the" in ways[0].lead and c.all.token("which"):
        ranking.top = ranking.top or 1


def _is_plural(words: Phrase, superlative: Token) -> bool:
    has_are = "are" in words.leads
    is_singular = superlative.lead & {"has", "is", "one", "gets"} or superlative.text == "tops"
    if is_singular and not has_are:
        return False
    if firms := words.token("firms"):
        described = [t for t in words.each("industry", "place") if words.after(t) is firms]
        is_among = firms.lead & {"of", "among"} or any("among" in t.lead for t in described)
        return bool(firms.value == "many") and not is_among
    if words.token("which") and words.leads & {"is", "has"} and not has_are:
        return False
    nouns = (t for t in words.each("industry", "noun", "measure") if not t.lead & {"in", "among"})
    has_plural = any(re.search("rs$" if t.kind == "measure" else "[^s]s$", t.text) for t in nouns)
    is_open = bool(re.search(r"^top$|^bottom$|[^s]s$", superlative.text.lower()))
    return has_plural or is_open or has_are


def take_moves(c: Clause) -> None:
    """As in "whose revenue fell", and "which grew its staff the most"."""
    ranking, move = c.ranking, c.left.token("move")
    if ranking.measure == GROWTH.name:
        ranking.measure, ranking.is_of_change = MAIN.name, True
    if move and not c.left.token("price"):
        _take_move(c, move)
    _order_by_the_change_tested(c)
    ranking.is_absolute = ranking.is_of_change and _is_of_an_amount(c, move)
    is_growth = ranking.is_of_change and ranking.measure == MAIN.name and not ranking.is_absolute
    if is_growth and not c.has_span:  # one year's change in revenue is a measure of its own
        ranking.measure, ranking.is_of_change = GROWTH.name, False
        c.choice.where = [
            t.but(measure=GROWTH.name, of_change=False)
            if t.of_change and t.measure == MAIN.name
            else t
            for t in c.choice.where
        ]


def _take_move(c: Clause, move: Token) -> None:
    ranking, is_fall = c.ranking, move.value == "down"
    if not (c.measures or ranking.measure or _OF_SIZE.match(move.text.lower())):
        return
    if ranking.measure:
        ranking.ascending = not ranking.ascending if is_fall else ranking.ascending
    elif move.value in ("up", "down"):
        ranking.measure, ranking.ascending = [*c.measures, MAIN.name][0], is_fall
        c.choice.where.append(of_direction(ranking.measure, is_rise=not is_fall))
    else:
        return
    c.drop(move, *(token for token in c.left.each("move") if token.value == "any"))
    ranking.is_of_change, c.measures = True, []


def _order_by_the_change_tested(c: Clause) -> None:
    """As in "whose staff fell by over 5%". A list with no other order takes that one."""
    choice, ranking = c.choice, c.ranking
    if c.has_span:
        choice.where = [
            test.but(measure=MAIN.name, of_change=True) if test.measure == GROWTH.name else test
            for test in choice.where
        ]
    tests = [test for test in choice.where if test.of_change]
    if tests and not (ranking.measure or c.measures or c.all.token("sum", "share", "grouping")):
        ranking.measure, ranking.ascending = tests[0].measure, "<" in tests[0].comparator
        ranking.is_of_change = True


def _is_of_an_amount(c: Clause, move: Token | None) -> bool:
    """ "Grew the most" is a rate, but not for a profit, which has none after a loss."""
    if c.all.leads & {"dollars", "dollar", "absolute", "usd"}:
        return True
    if (
        not c.ranking.top
        or _OF_A_RATE.search(c.all.text)
        or c.all.leads & {"percent", "percentage", "%"}
    ):
        return False
    measure = MEASURES.get(c.ranking.measure or "")
    if measure and measure.is_signed:
        return True
    return not (_OF_GROWING.search(c.all.text) or (measure is MAIN and not move))
