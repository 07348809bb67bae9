"""Rules for what a clause asks of companies that it names."""

from typing import Literal

from kgreport.asking.plan import (
    ON_THE_WEB,
    Ask,
    MarketOf,
    Move,
    Period,
    ProfileOf,
    StatedChange,
)
from kgreport.asking.reading.clause import Clause, first_reading, reader
from kgreport.core.measures import GROWTH, MAIN, RANKING
from kgreport.core.questions import ChangeOf, FigureOf, HistoryOf, RankOf, ShareOf, TotalOf
from kgreport.core.sets import CompanySet
from kgreport.core.text.patterns import Phrase

_OF_THE_MARKET = {*ON_THE_WEB, "market_value"}


def asks(c: Clause) -> list[Ask]:
    c.take("aspect")
    if c.measures or c.stated or not c.all.token("industry"):
        c.take("count")
    if found := first_reading(c, share_of_the_named, rank_of_the_named):
        return found
    _take_description(c)
    c.aspects += ["industry" if t.value == "industry" else "base" for t in c.take("grouping")]
    if c.ranking.measure:
        c.measures = list(dict.fromkeys([c.ranking.measure, *c.measures]))
    return first_reading(c, over_the_years, named_together, figures_and_profile)


@reader("How has Acme's stock done this year?")
def share_price(c: Clause) -> list[Ask] | None:
    if not (c.is_of_named and _is_of_a_price(c)):
        return None
    words = c.take("price", "statistic", "move", "multiple", "amount", "sum", "history", "aspect")
    c.aspects = []
    way = "double" if words.token("multiple") else words.value("move") or c.all.value("comparative")
    size = words.value("amount").value / 100 if words.token("amount") else None
    size = 1.0 if way == "double" else size
    is_return = "return" in words.text and not c.period.recent
    is_statistic = words.token("statistic", "sum", "history") or is_return
    is_stated = way not in (None, "any") and (size or c.all.token("why")) and not is_statistic
    move = Move(is_rise=way in ("up", "more", "double"), size=size) if is_stated else None
    is_of_days = is_statistic or (c.period.start and not c.period.recent)
    of = CompanySet(names=tuple(c.choice.names))
    return [MarketOf(what="prices" if is_of_days else "quote", of=of, period=c.period, move=move)]


def _is_of_a_price(c: Clause) -> bool:
    """With no measure named, a company that has "fallen" or "done well" is its share price."""
    first, is_alone = c.choice.names[0], len(c.choice.names) == 1
    if c.measures and set(c.measures) <= _OF_THE_MARKET and not c.all.token("and", "comma"):
        c.take("price")  # "What multiple does it trade at?"
    if c.left.token("price", "statistic"):
        return True
    if c.measures or c.left.token("topic"):
        return False
    has_moved = c.left.token("move", "multiple") and not c.stated
    is_why_lower = c.all.token("why") and c.all.token("comparative") and is_alone
    has_fared = (
        c.period != Period() and c.all.leads & {"do", "done", "doing"} and "how" in c.all.text
    )
    is_an_index = first.ticker and not first.keys and not c.left.token("news")
    return bool(has_moved or is_why_lower or has_fared or is_an_index)


def _others(c: Clause) -> CompanySet:
    """Those that the named are set against."""
    return c.companies().but(names=())


@reader("What share of the revenue of banks does Acme have?")
def share_of_the_named(c: Clause) -> list[Ask] | None:
    if not c.take("share"):
        return None
    c.take("sum", "grouping")
    if len(c.all.each("company")) > 1:  # "What share of Acme does Borel hold?" is not known
        c.give_back("share")
    part = CompanySet(names=tuple(c.choice.names))
    return [ShareOf(of=_others(c), part=part, measure=[*c.measures, MAIN.name][0])]


@reader("Where does Acme rank among banks by profit?")
def rank_of_the_named(c: Clause) -> list[Ask] | None:
    words = c.all
    is_ranked = c.take("rank") or (words.token("superlative") and not c.left.token("history"))
    is_based = any("based" in token.lead for token in words.each("place"))
    is_among = (
        words.leads & {"among", "amongst"} or words.value("firms") == "many"
    ) and not is_based
    is_by = words.leads & {"by", "stand", "stands"} or "on" in Phrase(words.each("measure")).leads
    is_where = "where" in words.text.split() and is_by
    is_placed = c.measures and (is_where or (is_among and c.choice.among))
    if len(c.choice.names) > 1 or not (is_ranked or is_placed):
        return None
    c.take("grouping")
    measure = c.ranking.measure or [*c.measures, MAIN.name][0]
    company, ascending = c.choice.names[0], c.ranking.ascending
    return [RankOf(of=_others(c), company=company, measure=measure, ascending=ascending)]


def _take_description(c: Clause) -> None:
    """A place is where they are taken to be based. No figure is known for a part of a company."""
    choice = c.choice
    parts = [
        token
        for token in c.all.each("place", "industry")
        if c.measures and token.lead & {"in", "from"} and not token.lead & {"based", "is"}
    ]
    c.left += parts
    c.give_back("excluded", "top")
    is_of_others_too = c.all.value("firms") == "many" or c.all.token("comparative")
    if len(choice.names) == 1 and not c.stated and is_of_others_too:
        c.give_back("place", "industry")  # "Banks' revenue less Acme" is not about Acme alone
    of_parts = [name for token in parts for name in token.value]
    c.places += [name for name in choice.among if name.kind != "industry" and name not in of_parts]
    choice.among, choice.outside = [], []


@reader("How did Acme's revenue change from 2022 to 2024?")
def over_the_years(c: Clause) -> list[Ask] | None:
    way = c.take("move").value("move")
    is_compared = c.has_span and (GROWTH.name in c.measures or c.all.token("comparative"))
    is_change = bool(way or c.ranking.is_of_change or is_compared)
    is_history = c.take("history") and c.measures != ["founded"]
    if not (is_change or is_history or (c.measures and c.has_span)):
        return None
    said = c.measures or [test.measure for test in c.stated] or [MAIN.name]
    names = list(dict.fromkeys(MAIN.name if name == GROWTH.name else name for name in said))
    c.stated = [test for test in c.stated if test.comparator == "=" or test.year]
    pick = None if is_change else _take_pick(c)
    found: list[Ask] = []
    for company in c.choice.names:
        of = CompanySet(names=(company,), year=c.year)
        for name in names:
            if is_change:
                found.append(ChangeOf(of=of, measure=name, since=c.since))
            else:
                found.append(HistoryOf(of=of, measure=name, since=c.since, pick=pick))
            if c.asks_why and way in ("up", "down"):
                stated = StatedChange(company=company, measure=name, is_rise=way == "up")
                c.premises.append(stated.but(since=c.since, year=c.year))
    return found


def _take_pick(c: Clause) -> Literal["sum", "highest", "lowest"] | None:
    if c.has_span and len(c.choice.names) == 1 and c.left.value("sum") == "total":
        c.take("sum")
        return "sum"
    if c.ranking.measure:
        return "lowest" if c.ranking.ascending else "highest"
    return None


@reader("The combined revenue of Acme and Borel")
def named_together(c: Clause) -> list[Ask] | None:
    method = c.take("sum").value("sum")
    if (
        method
        and c.measures
        and len(c.choice.names) > 1
        and not c.all.token("vs", "compare", "than")
    ):
        return [TotalOf(of=c.named(), measure=name, method=method) for name in c.measures]
    if method in ("mean", "median") or {"combined", "cumulative"} & set(c.all.text.split()):
        c.give_back("sum")
    return None


@reader("Who runs Acme, and how many staff has it?")
def figures_and_profile(c: Clause) -> list[Ask] | None:
    names, aspects = c.measures, c.aspects
    if not names:  # then it asks about what it takes for granted
        names = list(dict.fromkeys(test.measure for test in c.stated))
        aspects = aspects or (["base"] if c.places else [])
        aspects = [*aspects, "ceo"] if c.members else aspects
    if not (names or aspects) and (
        c.all.token("how_much", "compare", "vs") or len(c.choice.names) > 1
    ):
        names = [measure.name for measure in reversed(RANKING)]
    if c.members and names:  # "under its CEO Ann Ames"
        aspects = [aspect for aspect in aspects if aspect != "ceo"]
    of, ascending = c.named(), c.ranking.ascending
    stored = [name for name in names if name not in ON_THE_WEB]
    found: list[Ask] = [FigureOf(of=of, measure=name, ascending=ascending) for name in stored]
    if stored != names:
        today = of.but(year=None)
        found.append(MarketOf(what="fundamentals", of=today, wants_multiple="pe" in names))
    if aspects or not found:
        found.append(
            ProfileOf.model_validate(
                {"of": of.but(year=None), "aspects": dict.fromkeys(aspects).keys()}
            )
        )
    return found
