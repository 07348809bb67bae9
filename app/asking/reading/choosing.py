"""Which companies a clause is about: by name, place and condition, or as the one before it."""

from copy import deepcopy
from dataclasses import replace

from kgreport.asking.plan import Period, Spotted
from kgreport.asking.reading.clause import Choice, Clause
from kgreport.core.sets import Top
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

PRONOUNS = {"its", "their", "it", "they", "them", "those"}


def choose(c: Clause, elsewhere: list[Spotted], earlier: Clause | None) -> Token | None:
    """`elsewhere` are the names in the question's other clauses. Gives where links start from."""
    named = c.take("company", "person")
    anchor = _take_names(c, named)
    _take_conditions(c, has_names=bool(named))
    days = [token.value for token in c.take("period")] or [Period()]
    c.period = Period(start=days[0].start, end=days[-1].end) if len(days) > 1 else days[0]
    c.choice.pool = c.take("pool").value("pool")
    if not (named or c.choice.pool or _has_its_own_subject(c, elsewhere)):
        _carry_over(c, elsewhere, earlier)
    _take_likeness(c)
    return anchor


def _take_names(c: Clause, named: Phrase) -> Token | None:
    """Beside a link or a person, one name is the subject, and the others are said to be its."""
    choice, firms, is_linked = c.choice, named.each("company"), c.left.token("noun", "link")
    anchor = firms[-1] if firms and is_linked else next(iter(firms or named), None)
    is_apart = bool(is_linked or named.token("person")) and not c.left.token("lookup", "analysis")
    for token in named:
        (c.members if is_apart and token is not anchor else choice.names).extend(token.value)
    if anchor and is_linked and (place := _home_of(anchor, c.all)):
        c.drop(place)
        c.places = list(place.value)
    if is_linked and len(choice.names) > 1 and "are" in named[0].lead and not c.all.token("which"):
        choice.names, c.members = choice.names[:1], [*choice.names[1:]]  # "Are A and B rivals?"
    return anchor


def _home_of(company: Token, words: Phrase) -> Token | None:
    """As in "Acme is in Ohio, so who are its rivals?" and "the rivals of Ohio-based Acme"."""
    for place in words.each("place"):
        is_told = words.after(company) is place and "is" in place.lead
        describes = words.after(place) is company and not company.lead and "based" in place.lead
        if is_told or describes:
            return place
    return None


def _take_conditions(c: Clause, *, has_names: bool) -> None:
    choice = c.choice
    choice.among = [name for token in c.take("place", "industry") for name in token.value]
    choice.outside = [name for token in c.take("excluded") for name in token.value]
    choice.where = [test for token in c.take("test") for test in token.value]
    if len(choice.where) == 2:
        choice.is_either = bool(c.take("either"))
    is_of_a_group = c.left.token("noun", "link") or not has_names
    if is_of_a_group and (listing := c.left.token("listing")):
        c.drop(listing)
        choice.is_public = listing.value == "public"


def _take_likeness(c: Clause) -> None:
    """As in "others in the same industry as Acme"."""
    choice, kind = c.choice, c.left.value("grouping")
    if kind and choice.names and choice.names[0].keys and c.take("same"):
        c.take("grouping", "aspect")
        choice.among.append(c.context.facts.group_of(choice.names[0], c.grouping(kind)))
        choice.outside, choice.names = [*choice.outside, *choice.names], []


def _has_its_own_subject(c: Clause, elsewhere: list[Spotted]) -> bool:
    is_of_a_topic = c.left.token("news") and any("on" in t.lead for t in c.left.each("topic"))
    is_new = c.all.token("firms", "superlative", "grouping", "count") and not c.all.leads & PRONOUNS
    return bool(is_of_a_topic or (c.choice.among and (is_new or not elsewhere)))


def _carry_over(c: Clause, elsewhere: list[Spotted], earlier: Clause | None) -> None:
    """It is about the companies that are named elsewhere, or about those of the clause before."""
    links = earlier.choice.links if earlier else []
    is_of_them = bool(c.all.leads & {"their", "they", "them"} or c.all.token("superlative"))
    goes_on = "those" in c.all.leads or (is_of_them and len(links) > 1)
    points_back = goes_on or (is_of_them and not c.left.token("noun", "link"))
    if elsewhere and not (links and (points_back or elsewhere[0].kind == "person")):
        c.choice.names = list(elsewhere)
    elif earlier and not c.choice.among:
        _as_before(c, earlier)


def _as_before(c: Clause, earlier: Clause) -> None:
    before, ranking = earlier.choice, earlier.ranking
    c.choice = replace(deepcopy(before), where=[*before.where, *c.choice.where])
    was_a_list = not earlier.all.token("count", "share", "grouping", "news")
    if was_a_list and not c.left.token("superlative"):
        c.ranking = replace(ranking, is_one_place=False)
    elif c.all.leads & {"those", "these", "them"} and ranking.measure and ranking.top:
        top = Top(count=ranking.top, measure=ranking.measure, ascending=ranking.ascending)
        pool = earlier.companies().but(top=top)
        c.choice = Choice(pool=pool, where=c.choice.where[len(before.where) :])
