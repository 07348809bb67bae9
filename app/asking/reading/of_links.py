"""Rules for a clause that asks for a connection, an exposure, a network, deals or look-alikes."""

from dataclasses import replace
from typing import Any

from kgreport.asking.plan import Ask, Period
from kgreport.asking.reading.clause import Clause, reader
from kgreport.core.questions import DealsOf, ExposureOf, LookAlikes, NetworkOf, PathsBetween
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet

_OF_A_DEAL = ("acquirer", "acquisition")


def _others(c: Clause) -> CompanySet:
    """The set, without the company that the question is about."""
    return replace(c, period=Period()).companies().but(names=(), links=(), is_shared=False)


@reader("How is Acme connected to Borel?")
def connection(c: Clause) -> list[Ask] | None:
    if not (c.left.value("lookup") == "path" and c.is_of_named and len(c.choice.names) > 1):
        return None
    words = c.take(
        "lookup", "noun", "link", "news", "history", "move", "grouping", "topic", "shared"
    )
    if len(c.choice.names) > 2:
        c.left += c.all.each("company", "person")[-1:]
    through = (t for t in words.each("noun") if t.lead & {"through", "via", "by"})
    via = tuple(token.value for token in through if token.value in ROLES)
    return [PathsBetween(of=CompanySet(names=tuple(c.choice.names[:2])), via=via)]


@reader("Which banks are exposed to Acme?")
def exposure(c: Clause) -> list[Ask] | None:
    if c.left.value("analysis") != "exposure" or len(c.choice.names) != 1:
        return None
    c.take("analysis", "count")
    c.drop(*(t for t in c.left.each("noun", "link") if t.value in ("customer", "supply chain")))
    return [ExposureOf(of=_others(c), company=c.choice.names[0])]


@reader("Who is the most central among banks?")
def network(c: Clause) -> list[Ask] | None:
    if c.left.value("analysis") != "network" or c.choice.names:
        return None
    c.take("analysis")
    c.drop(*(token for token in c.left if token.value in ("board member", "city")))
    return [NetworkOf(of=_others(c), limit=c.all.value("top"))]


@reader("Which companies are similar to Acme?")
def look_alikes(c: Clause) -> list[Ask] | None:
    if c.left.value("analysis") != "like" or len(c.choice.names) != 1:
        return None
    c.take("analysis")
    return [LookAlikes(of=_others(c), company=c.choice.names[0], limit=c.all.value("top"))]


@reader("Which company made the most acquisitions?")
def deals(c: Clause) -> list[Ask] | None:
    """On a graph with no deals, news of deals is the best that there is."""
    words = [
        t
        for t in c.all
        if t.value == "deal" or (isinstance(t.value, str) and t.value in _OF_A_DEAL)
    ]
    is_of_deals = words or c.all.value("dealer") == "buyers"
    if not is_of_deals or c.all.token("news", "topic", "why") or not c.context.facts.has_deals():
        return None
    names, links = c.choice.names, c.choice.links
    is_of_figures = [name for name in c.measures if name not in ("net_income", "market_value")]
    if len(names) > 1 or links not in ([], ["acquisition"]) or is_of_figures or c.members:
        return None
    is_summed = c.all.token("superlative", "count", "dealer", "how_much", "sum")
    if links and not is_summed:
        return None  # "Whom did Acme acquire?" asks for their names
    c.drop(*words)
    c.take("dealer", "count", "sum", "rank", "history", "price")
    c.drop(*(t for t in c.left if t.text.lower() in ("buyer", "buyers")))
    question = DealsOf(
        of=_others(c),
        acquirer=next(iter(names), None),
        start=c.period.start,
        end=c.period.end,
        focus=_focus(c, has_buyer=bool(names)),
        limit=c.all.value("top"),
    )
    if c.ranking.ascending:
        c.give_back("superlative")
    return [question]


@reader("How much did Acme pay for Borel?")
def price_of_a_deal(c: Clause) -> list[Ask] | None:
    names, paying = c.choice.names, c.left.value("dealer") == "spenders"
    if not (paying and c.is_of_named and len(names) == 2 and c.context.facts.has_deals()):
        return None
    c.take("dealer")
    of, days = CompanySet(names=(names[1],)), c.period
    return [DealsOf(of=of, acquirer=names[0], start=days.start, end=days.end, focus="largest")]


def _focus(c: Clause, *, has_buyer: bool) -> Any:
    most, dealer = c.all.token("superlative"), c.all.token("dealer")
    if dealer and dealer.text.lower() in ("expensive", "priciest"):
        return "largest"
    if dealer and not has_buyer and (most or dealer.value == "buyers"):
        return dealer.value
    if not most:
        return "count"
    is_of_buyers = most.text == "most" or any(
        token.kind == "noun" and token.value in ("acquirer", "customer") for token in c.all
    )
    return "buyers" if is_of_buyers and not has_buyer else "largest"


READERS = (connection, exposure, network, look_alikes, deals, price_of_a_deal)
