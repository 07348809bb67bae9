"""Rules for what a clause asks of companies that it describes."""

from dataclasses import replace
from typing import Any

from kgreport.asking.plan import ON_THE_WEB, Ask
from kgreport.asking.reading import ordering
from kgreport.asking.reading.chains import CHIEF, is_of_people
from kgreport.asking.reading.clause import Clause, first_reading, reader
from kgreport.core.measures import GROWTH, MAIN, MEASURES, RANKING, RATIOS
from kgreport.core.questions import (
    ChangeOf,
    CountOf,
    GroupBy,
    GroupsOf,
    LinksOf,
    ListOf,
    Method,
    MostLinked,
    PlaceOf,
    ShareOf,
    TotalOf,
)
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet
from kgreport.core.text.patterns import Phrase

_VERBS = set("from are is do does to by have has were belongs comes".split())


def asks(c: Clause) -> list[Ask]:
    if found := first_reading(c, change_of_a_total):
        return found
    ordering.take_moves(c)
    _take_years_running(c)
    if not set(ON_THE_WEB).isdisjoint([*c.measures, c.ranking.measure]):
        c.give_back("measure")
        return []
    c.take("count", "sum")
    keys = {key for name in c.choice.among if len(name.keys) == 1 for key in name.keys}
    if not c.left.token("share"):  # "in Asia: Japan" means Japan
        c.choice.among = [n for n in c.choice.among if len(n.keys) == 1 or keys.isdisjoint(n.keys)]
        if c.all.token("than") and len(c.choice.among) < 2:
            c.give_back("than", "comparative")
    return first_reading(c, *READERS)


def _take_years_running(c: Clause) -> None:
    """They end with the clause's year, or with the latest that the largest companies state."""
    if c.choice.where and (count := c.take("years_running").value("years_running")):
        last = c.year or c.context.facts.latest_year()
        years = range(last - count + 1, last + 1)
        c.choice.where = [test.but(year=year) for test in c.choice.where for year in years]


def _method(c: Clause) -> Method | None:
    """How the clause asks for figures to be put together, if it does."""
    ways, top, places = c.all.each("sum"), c.ranking.top, c.all.each("place")
    if not ways or (top and any(t.text == "total" and "by" in t.lead for t in ways)):
        return None  # "the top five by total assets"
    method: Method = "median" if any(t.value == "median" for t in ways) else ways[0].value
    if method != "total":
        return method
    if top and len(places) > 1 and c.all.kind_after(places[-1]) == "sum":
        return None  # "the top five in Ohio and Utah together"
    asking = c.all.token("which")
    word = asking.text.lower() if asking else ""
    is_of_firms = asking and word == "which" and c.all.kind_after(asking) in ("top", "firms")
    return None if is_of_firms or (word == "who" and top) else method


@reader("How much did combined revenue in Ohio grow from 2022 to 2024?")
def change_of_a_total(c: Clause) -> list[Ask] | None:
    is_moved = c.left.token("move") or (c.measures == [GROWTH.name] and c.has_span)
    is_total = c.left.value("sum") == "total" or (c.choice.among and c.all.token("how_much"))
    count = c.all.token("count")
    kinds = {name.kind for name in (*c.choice.among, *c.choice.outside)}
    is_a_list = (
        c.all.token("superlative", "comparative")
        or any(token.value not in kinds for token in c.all.each("grouping"))
        or (count and c.all.kind_after(count) != "measure")
        or "each" in c.all.leads
    )
    if not (is_moved and is_total and len(c.measures) == 1) or is_a_list:
        return None
    c.take("sum", "move", "count")
    name = MAIN.name if c.measures[0] == GROWTH.name else c.measures[0]
    return [ChangeOf(of=c.companies(with_top=True), measure=name, since=c.since)]


@reader("What share of banks are in Ohio?")
def share_of_a_part(c: Clause) -> list[Ask] | None:
    """The whole comes first, and the part after the verb."""
    if not c.take("share"):
        return None
    c.take("grouping", "aspect")
    start, words = c.all.token("share"), c.all.each("place", "industry", "test", "listing")
    verb = next((t for t in c.all if c.is_before(start, t) and t.lead & _VERBS), None)
    of_whole = [t for t in words if c.is_before(start, t) and (not verb or c.is_before(t, verb))]
    own = Phrase([t for t in words if t not in of_whole] or ([] if c.ranking.top else words[-1:]))
    if not (own or c.ranking.top):
        c.give_back("share")
    c.give_back("either")  # it would join a condition of the whole to one of the part
    every = c.companies(with_top=True)
    tested = {test.measure for token in own.each("test") for test in token.value}
    part = CompanySet(
        among=tuple(name for token in own.each("place", "industry") for name in token.value),
        where=tuple(test for test in every.where if test.measure in tested),
        is_public=every.is_public if own.token("listing") else None,
        top=every.top,
    )
    whole = every.but(
        among=tuple(name for name in every.among if name not in part.among),
        where=tuple(test for test in every.where if test not in part.where),
        is_public=None if own.token("listing") else every.is_public,
        top=None,
    )
    return [ShareOf(of=whole, part=part, measure=next(iter(c.measures), None))]


@reader("Which company has the most suppliers?")
def most_links(c: Clause) -> list[Ask] | None:
    if not c.ranking.measure or c.choice.names or c.ranking.ascending:
        return None
    for token in c.left.each("noun"):
        is_of_a_person = token.value == CHIEF or token.text.endswith(("boards", "seats"))
        if token.value in ROLES and not is_of_a_person:
            c.drop(token, *c.left.each("grouping", "rank"))
            return [MostLinked(of=c.companies(), role=token.value, limit=c.all.value("top"))]
    return None


@reader("Which state has the most companies?")
def by_group(c: Clause) -> list[Ask] | None:
    if not (by := _take_grouping(c)):
        return None
    _take_columns(c)
    c.take("rank")
    count, ranking = c.all.token("count"), c.ranking
    if ranking.is_one_place:  # groups are only listed, from the first on
        c.give_back("ordinal")
    after = (t.kind for t in c.all if c.is_before(count, t) and t.kind != "place")
    if next(after, None) == "grouping":
        return [CountOf(of=c.companies(), by=by)]
    is_sized = c.measures or ranking.is_of_change or " " in (c.all.value("superlative") or "")
    order = c.order().but(measure=ranking.measure or c.measures[0]) if is_sized else None
    # In "which states' revenue fell", the fall is that of the groups.
    own = [
        t
        for t in c.choice.where
        if order and order.change and t.of_change and t.measure == order.measure
    ]
    c.choice.where = [test for test in c.choice.where if test not in own]
    question = GroupsOf(
        of=c.companies(),
        by=by,
        order=order,
        fewest_first=ranking.ascending and not order,
        method=_method(c) or "total",
        having=tuple(own),
        limit=c.all.value("top"),
    )
    return [question]


def _take_grouping(c: Clause) -> GroupBy | None:
    """Words such as "the energy sector" only name one, and ask for no groups."""
    kinds = [name.kind for name in c.choice.among]
    excluded = (t for t in c.all.each("excluded") if c.all.kind_after(t) == "grouping")
    named = {*kinds, *(name.kind for token in excluded for name in token.value)}
    after_which = [c.all.after(token) for token in c.all.each("which")]
    asked = [
        token
        for token in c.take("grouping")
        if token.value not in named or token.text.lower().endswith("s") or token in after_which
    ]
    most = c.all.token("superlative")
    is_counted = most and most.text == "most" and c.all.kind_after(most) == "firms"
    if asked and c.ranking.top == 1 and c.all.value("firms") == "one" and not is_counted:
        c.aspects.append("industry" if asked[0].value == "industry" else "place")
        return None  # "Which state is the largest company in?"
    is_contrast = c.all.token("vs", "compare", "than", "comparative") or "each" in c.all.leads
    contrasted = (kind for kind in kinds if is_contrast and kinds.count(kind) > 1)
    kind: Any = asked[0].value if asked else next(contrasted, None)
    return c.grouping(kind) if kind else None


def _take_columns(c: Clause) -> list[str]:
    """The aspects that a list can show. It shows where each company is based in any case."""
    chiefs = [token for token in c.left.each("noun", "link") if token.value == CHIEF]
    shown = [t for t in c.left.each("aspect") if t.value in ("base", "ticker", "summary")]
    c.drop(*chiefs, *shown)
    columns = [aspect for aspect in c.aspects if aspect in ("ceo", "ticker", "industry")]
    if "place" in c.aspects or any(token.text.lower() == "where" for token in shown):
        columns.append("base")
    return [*columns, "ceo"] if chiefs else columns


@reader("How many banks are in Ohio?")
def how_many(c: Clause) -> list[Ask] | None:
    count = c.all.token("count")
    if not count or (c.measures and c.all.kind_after(count) == "measure"):
        return None
    _take_columns(c)
    of = c.companies(with_top=bool(c.all.token("top")))
    return [LinksOf(of=of) if of.links and not of.is_narrowed else CountOf(of=of)]


@reader("The average revenue of the five largest banks")
def total_or_average(c: Clause) -> list[Ask] | None:
    method, count = _method(c), c.all.token("count")
    is_how_much = (count or c.all.token("how_much")) and c.ranking.top != 1
    if not method and is_how_much and (not c.choice.links or (count and _is_of_several(c))):
        method = "total"
    adds_up = all(m.adds_up for name, m in (MEASURES | RATIOS).items() if name in c.measures)
    if not (method and c.measures) or (method == "total" and not (adds_up or c.all.token("sum"))):
        return None
    _take_columns(c)
    of = c.companies(with_top=True)
    is_by = any(t.value == c.ranking.measure and "by" in t.lead for t in c.all.each("measure"))
    others = [name for name in c.measures if not (is_by and name == c.ranking.measure)]
    return [TotalOf(of=of, measure=name, method=method) for name in others or c.measures]


def _is_of_several(c: Clause) -> bool:
    """As in "how many work for its subsidiaries"."""
    nouns = (token for token in c.all.each("noun") if token.value == c.choice.links[-1])
    return any(token.text.endswith("s") for token in nouns) and "each" not in c.all.leads


@reader("How big is the banking industry?")
def how_big(c: Clause) -> list[Ask] | None:
    is_open = c.all.token("how_much") and not (c.measures or c.ranking.measure)
    if not is_open or c.choice.links or not c.choice.is_made:
        return None
    _take_columns(c)
    of = c.companies()
    return [CountOf(of=of), *(TotalOf(of=of, measure=m.name) for m in reversed(RANKING))]


@reader("Who supplies Acme's competitors?")
def whom_links_lead_to(c: Clause) -> list[Ask] | None:
    links = c.choice.links
    wants_more = c.choice.is_narrowed or c.ranking.measure or c.measures or c.left.token("rank")
    if not links or ((wants_more or _take_columns(replace(c))) and not is_of_people(links[-1])):
        return None
    _take_columns(c)
    c.give_back("how_much", "sum")
    return [LinksOf(of=c.companies())]


@reader("The three largest companies in Ohio with over 900 staff")
def list_of_companies(c: Clause) -> list[Ask] | None:
    ranking, tests = c.ranking, c.choice.where
    columns, is_ranked = _take_columns(c), c.take("rank")
    if _method(c) in ("mean", "median"):
        c.give_back("sum")
    is_chosen = (
        c.choice.is_made
        or ranking.measure
        or ranking.top
        or c.all.token("listing", "story", "news")
    )
    if not (is_chosen or (c.measures and c.all.token("firms", "rank"))):
        return None
    if not (c.measures or ranking.measure):
        c.give_back("how_much")
    order, is_asked = c.order(), bool(ranking.measure or c.measures or is_ranked)
    if c.measures and not ranking.measure:
        order = order.but(measure=c.measures[0])
    elif tests and not is_asked and not tests[0].of_change:
        order, is_asked = (
            order.but(measure=tests[0].measure, ascending="<" in tests[0].comparator),
            True,
        )
    also = tuple(dict.fromkeys([*c.measures, *columns]))
    if is_asked and ranking.top and (ranking.top == 1 or ranking.is_one_place):
        return [PlaceOf(of=c.companies(), order=order, place=ranking.top, also=also)]
    return [
        ListOf(of=c.companies(), order=order if is_asked else None, limit=ranking.top, also=also)
    ]


READERS = (
    share_of_a_part,
    most_links,
    by_group,
    how_many,
    total_or_average,
    how_big,
    whom_links_lead_to,
    list_of_companies,
)
