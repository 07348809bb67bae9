"""What one clause asks, and what it takes for granted."""

from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from kgreport.asking.plan import (
    ON_THE_WEB,
    Ask,
    CatalogLookup,
    InTheNews,
    LocalJobs,
    MarketOf,
    NewsOf,
    Premise,
    Spotted,
    StatedFigure,
    StatedMember,
    StatedPlace,
    measures_in,
    parts_of,
)
from kgreport.asking.reading import (
    chains,
    choosing,
    of_groups,
    of_links,
    of_named,
    of_news,
    ordering,
)
from kgreport.asking.reading.chains import CHIEF, is_of_people
from kgreport.asking.reading.clause import IDLE, Clause, first_reading, reader
from kgreport.asking.reading.conditions import LOSS
from kgreport.asking.reading.rules import Context
from kgreport.core.measures import EARNINGS_MULTIPLE, GROWTH, MAIN, PROFIT
from kgreport.core.sets import PLACES, CompanySet, Condition
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

_DOES = {"is", "are", "was", "were", "do", "does", "did", "has", "have"}
_GROWING = {MAIN.name, GROWTH.name}


class Reading(NamedTuple):
    asks: list[Ask]
    premises: list[Premise]
    left: list[Token]  # the words that are not used
    clause: Clause


def read(
    tokens: Phrase, context: Context, elsewhere: list[Spotted], earlier: Clause | None
) -> Reading:
    """`elsewhere` are the companies that the question's other clauses name."""
    words = Phrase(token for token in tokens if token.kind not in (*IDLE, "main"))
    whole = Clause(context, tokens, Phrase(words))
    each = chains.chains(whole, choosing.choose(whole, elsewhere, earlier))
    ordering.take_order(whole)
    asks: list[Ask] = []
    premises: list[Premise] = []
    for chain in each:
        c = _following(whole, chain)
        own = _asks(c)
        if not _use_the_period(c, own):
            c.give_back("period")
        asks += own
        premises += _premises(c) if own else []
    return Reading(asks, premises, [*c.left, *_lost(tokens, asks)] if asks else words, c)


def _following(whole: Clause, chain: list[str]) -> Clause:
    """A copy of the clause, for one chain. A chief executive is an aspect of the last company."""
    aspects = [token.value for token in whole.left.each("aspect")]
    if chain and chain[-1] == CHIEF:
        chain, aspects = chain[:-1], [*aspects, "ceo"]
    return replace(
        whole,
        left=Phrase(whole.left),
        choice=replace(deepcopy(whole.choice), links=chain),
        ranking=replace(whole.ranking),
        places=list(whole.places),
        premises=[],
        aspects=aspects,
    )


def _asks(c: Clause) -> list[Ask]:
    if found := first_reading(c, *of_links.READERS, which_of_the_named):
        return found
    _take_premises(c)
    if found := first_reading(c, from_the_catalog, local_jobs):
        return found
    _take_peak(c)
    market = first_reading(c, of_named.share_price)
    if not market and (found := first_reading(c, why_of_a_fact)):
        return found
    if news := first_reading(c, of_news.companies_in_the_news, of_news.stories):
        return [*market, *news]
    if market and not (c.measures or c.aspects):
        return market
    return [*market, *(of_named.asks(c) if c.is_of_named else of_groups.asks(c))]


@reader("Which of Acme and Borel made a profit?")
def which_of_the_named(c: Clause) -> list[Ask] | None:
    tests, names = c.choice.where, c.all.token("company")
    is_of_several = c.is_of_named and len(c.choice.names) > 1
    is_asked_of = (
        c.is_before(c.all.token("which", "count"), names) and names and names.lead & {"of", "among"}
    )
    is_tested = tests and all(test.comparator != "=" for test in tests)
    return of_groups.asks(c) if is_of_several and is_asked_of and is_tested else None


def _take_premises(c: Clause) -> None:
    """A figure beside a name is taken for granted, and is no condition."""
    choice = c.choice
    if not choice.names:
        return
    c.stated = [test for test in choice.where if c.is_of_named or test.comparator == "="]
    choice.where = [test for test in choice.where if test not in c.stated]
    c.asks_why = bool(c.take("why"))
    if c.is_of_named:
        c.give_back("either")
    is_based = "base" in c.aspects or any("based" in token.lead for token in c.all.each("place"))
    if c.is_of_named and is_based and c.asks_why:  # "Why is Acme based in Ohio?"
        c.places, choice.among = [name for name in choice.among if name.kind in PLACES], []


def _take_peak(c: Clause) -> None:
    """In "In which year did its revenue peak?", the peak is no price's."""
    is_of_a_figure = c.is_of_named and set(c.measures) - {"market_value", *ON_THE_WEB}
    if is_of_a_figure and c.all.token("history"):
        for token in c.take("statistic"):
            c.ranking.measure = c.measures[0]
            c.ranking.ascending = token.text.startswith(("low", "trough", "bottom"))


@reader("Which companies share a director with Acme?")
def from_the_catalog(c: Clause) -> list[Ask] | None:
    what = c.left.value("lookup")
    if not (what and c.is_of_named) or what == "path":
        return None
    words = c.take(
        "lookup", "noun", "link", "news", "history", "move", "grouping", "topic", "shared"
    )
    c.left += [token for token in words.each("noun") if not is_of_people(token.value)]
    return [CatalogLookup(what=what, of=CompanySet(names=tuple(c.choice.names)))]


@reader("How many banking jobs are there in Dayton?")
def local_jobs(c: Clause) -> list[Ask] | None:
    is_of_a_city = any(name.kind == "city" for name in c.choice.among) and not c.choice.names
    if not (c.left.token("local") and is_of_a_city):
        return None
    words = c.take("local", "count", "sum", "unknown_word", "topic", "history", "move")
    topic = Phrase(words.each("unknown_word", "topic")).text or None
    return [LocalJobs(of=CompanySet(among=tuple(c.choice.among)), topic=topic)]


@reader("Why is Acme based in Ohio?")
def why_of_a_fact(c: Clause) -> list[Ask] | None:
    """No story would say why, but the facts can be checked."""
    wants_a_cause = c.asks_why and c.is_of_named and not c.stated
    is_described = c.aspects or c.members or c.places or c.choice.among
    is_of_facts = is_described or len(c.choice.names) > 1 or c.left.token("rank")
    if wants_a_cause and is_of_facts and not c.left.token("news", "story", "topic"):
        return of_named.asks(c)
    return None


def _premises(c: Clause) -> list[Premise]:
    firms = [name for name in c.choice.names if name.kind == "company" and name.keys]
    found, is_asked = list(c.premises), _asks_whether(c)
    for company in firms:
        found += [StatedFigure(company=company, test=test, is_asked=is_asked) for test in c.stated]
    if len(firms) == 1:
        found += [StatedPlace(company=firms[0], place=place) for place in c.places]
    if firms and c.members:
        links = tuple(c.choice.links) or (CHIEF,)
        of = CompanySet(names=tuple(firms), links=links, is_shared=c.choice.is_shared)
        found += [StatedMember(of=of, member=member) for member in c.members]
    return found


def _asks_whether(c: Clause) -> bool:
    """As in "Does Acme have over 900 staff?", where the figure is the question."""
    first = next(token for token in c.all if token.kind not in ("stop", "and", "comma"))
    is_open = all(test.comparator != "=" for test in c.stated) and "true" not in first.lead
    return first.kind == "company" and bool(first.lead & _DOES) and is_open


def _use_the_period(c: Clause, asks: list[Ask]) -> bool:
    """News and prices take any days. Figures and deals take whole years, and most only one."""
    parts = list(parts_of(asks))
    if any(isinstance(part, NewsOf | MarketOf) and part.period == c.period for part in parts):
        return True
    if any(ask.what in ("sentiment", "deals") for ask in asks) or any(
        test.year for test in c.stated
    ):
        return True
    start, end, years = c.period.start, c.period.end, c.period.years
    if not years or (start and (start.month, start.day) != (1, 1)):
        return False
    sets = [part for part in parts if isinstance(part, CompanySet)]
    if any(own.deal_years for own in sets):
        return not end or end.month == 12 or end == c.context.today
    is_of_a_change = any(getattr(part, "since", None) for part in parts)
    if not start or not (is_of_a_change or (end and end.month == 12)):
        return False
    if c.has_span:
        return is_of_a_change or len({p.year for p in parts if isinstance(p, Condition)}) > 1
    has_figures = measures_in(asks) - set(c.aspects) or not (c.choice.names or c.aspects)
    return bool(has_figures) and any(own.year for own in sets)


def _lost(tokens: Phrase, asks: list[Ask]) -> list[Token]:
    """Measures that were taken from the clause, but that no ask has."""
    if any(isinstance(ask, NewsOf | InTheNews | MarketOf | LocalJobs) for ask in asks):
        return []
    used = measures_in(asks)
    if EARNINGS_MULTIPLE.name in used:
        used.add("pe")
    if PROFIT.name in used:
        used.add(LOSS)
    if used & _GROWING:
        used |= _GROWING
    return [token for token in tokens.each("measure") if token.value not in used]
