"""What a clause asks of companies that it describes."""

import re
from typing import get_args

from kgreport.asking.plan import ON_THE_WEB, Relation, Test
from kgreport.asking.ratios import RATIOS
from kgreport.asking.reading import selection
from kgreport.asking.reading.clauses import Clause, Fields
from kgreport.core.measures import GROWTH, MAIN, MEASURES
from kgreport.core.text.patterns import Phrase

_OF_SIZE = re.compile(
    "gr[eo]w|shr[aiu]nk|expand|contract|declin"
)  # of revenue, if no measure is named
_VERBS = set("from are is do does to by have has were belongs comes".split())


def asks(c: Clause) -> list[Fields]:
    if _is_a_totals_change(c):
        c.take("sum", "move", "count")
        name = MAIN.name if c.measures[0] == GROWTH.name else c.measures[0]
        return [{"what": "total", "sort": name, "is_change": True}]
    _moves(c)
    f, names = c.fields, c.measures
    if f["where"]:
        f["years_running"] = c.take("years_running").value("years_running")
    counts, ways = c.take("count"), [token.value for token in c.take("sum")]
    how = "median" if "median" in ways else next(iter(ways), None)  # "typical… use the median"
    if f.get("top") and any(token.text == "total" and "by" in token.lead for token in c.all):
        how = None  # "by total assets"
    places = c.all.each("place")
    if f["top"] and how == "total" and places[1:] and c.all.kind_after(places[-1]) == "sum":
        how = None  # "the top five in Ohio and Utah together"
    if how == "total" and (asking := c.all.token("which")):
        is_of_firms = asking.text.lower() == "which" and c.all.kind_after(asking) in (
            "top",
            "firms",
        )
        how = None if is_of_firms or (asking.text.lower() == "who" and f["top"]) else how
    if set(ON_THE_WEB) & {*names, f.get("sort")}:
        c.leave("measure")
        return []
    if c.take("share"):
        c.take("grouping", "aspect")
        return [_share(c)]
    keys = {named.key for named in f["among"]}
    f["among"] = [n for n in f["among"] if not keys & set(n.keys) - {n.key}]  # "in Asia: Japan"
    by, aspects, is_ranked = _grouping(c), _aspects(c), c.take("rank")
    if c.all.token("than") and not f["among"][1:]:
        c.leave("than", "comparative")
    later = (t.kind for t in c.all if counts and c.is_before(counts[0], t) and t.kind != "place")
    if by and next(later, None) == "grouping":
        return [{"what": "count", "by": by}]
    if by:
        is_sized = names or f.get("is_change") or " " in (c.all.value("superlative") or "")
        sort = (f.get("sort") or names[0]) if is_sized else None
        top, averages = c.all.value("top"), [how] * (how in ("mean", "median"))
        return [{"what": "groups", "by": by, "sort": sort, "top": top, "measures": averages}]
    if counts and (c.all.kind_after(counts[0]) != "measure" or not names):
        return [{"what": "count"}]
    is_sum = (counts or c.all.token("how_much")) and f.get("top") != 1
    is_sum = is_sum and (not f["links"] or (counts and _is_of_several(c)))
    adds_up = all(m.adds_up for name, m in (MEASURES | RATIOS).items() if name in names)
    if names and (how in ("mean", "median") or ((how or is_sum) and adds_up)):
        return [{"what": how or "total", "measures": names}]
    c.leave(*["sum"] * (how in ("mean", "median")))
    is_chosen = any(f.get(key) for key in (*selection.KEYS, "sort", "top", "story")) or c.all.token(
        "listing"
    )
    if not (is_chosen or (names and c.all.token("firms", "rank"))):
        return []
    if c.all.token("how_much") and not (names or f.get("sort")):
        if not f["links"]:
            return [{"what": "count"}, {"what": "total", "measures": [MAIN.name, "employees"]}]
        c.leave("how_much")
    sort = f.get("sort") or next(iter(names), MAIN.name if is_ranked else None)
    if not sort and f["where"] and not f.get("is_change"):
        sort, f["ascending"] = f["where"][0].measure, "<" in f["where"][0].comparator
    return [{"what": "companies", "measures": names, "aspects": aspects, "sort": sort}]


def _is_a_totals_change(c: Clause) -> bool:
    """As in "How much did their combined revenue grow?" """
    is_moved = c.left.token("move") or (c.measures == [GROWTH.name] and c.period.years[1:])
    count = c.all.token("count")
    is_list = bool(c.all.token("superlative", "comparative")) or _names_groups(c)
    is_list |= bool(count and c.all.kind_after(count) != "measure")
    is_total = c.left.value("sum") == "total" or (c.fields["among"] and c.all.token("how_much"))
    return bool(
        is_moved and len(c.measures) == 1 and is_total and not is_list and "each" not in c.all.leads
    )


def _names_groups(c: Clause) -> bool:
    kinds = {named.kind for named in (*c.fields["among"], *c.fields["outside"])}
    return any(token.value not in kinds for token in c.all.each("grouping"))


def _is_of_several(c: Clause) -> bool:
    """As in "how many work for its subsidiaries"."""
    nouns = (t for t in c.all.each("noun") if t.value == c.fields["links"][-1])
    return any(token.text.endswith("s") for token in nouns) and "each" not in c.all.leads


def _aspects(c: Clause) -> list[str]:
    """Those that a list can show. It shows where each is based anyway."""
    roles = [t for t in c.left.each("noun", "link") if t.value == "chief executive"]
    roles += [t for t in c.left.each("aspect") if t.value in ("base", "ticker", "summary")]
    c.left = Phrase(token for token in c.left if token not in roles)
    is_where = any(token.text.lower() == "where" for token in roles)
    kept = [
        a for a in c.aspects if a in ("ceo", "ticker", "industry") or (a == "base" and is_where)
    ]
    kept += ["base"] * ("place" in c.aspects)
    return kept + ["ceo"] * any(token.kind != "aspect" for token in roles)


def _grouping(c: Clause) -> str | None:
    f, kinds = c.fields, [named.kind for named in c.fields["among"]]
    for token in c.left.each("noun") if f.get("sort") and not f["names"] else ():
        is_of_people = token.value == "chief executive" or token.text.endswith(("boards", "seats"))
        if token.value in get_args(Relation) and not is_of_people:
            c.left.remove(token)
            return str(token.value)  # "the most suppliers"
    # "The energy sector" and "the state of Ohio" only name one.
    gone = (t for t in c.all.each("excluded") if c.all.kind_after(t) == "grouping")
    named = {*kinds, *(own.kind for token in gone for own in token.value)}
    meant = [c.all.after(token) for token in c.all.each("which")]
    asked = [
        t
        for t in c.take("grouping")
        if t.value not in named or t.text.lower()[-1] == "s" or t in meant
    ]
    most = c.all.token("superlative")
    is_counted = most and most.text == "most" and c.all.kind_after(most) == "firms"
    if asked and f.get("top") == 1 and c.all.value("firms") == "one" and not is_counted:
        c.aspects += ["industry" if asked[0].value == "industry" else "place"]
        return None
    is_contrast = c.all.token("vs", "compare", "than", "comparative") or "each" in c.all.leads
    several = (kind for kind in kinds if is_contrast and kinds.count(kind) > 1)
    return asked[0].value if asked else next(several, None)


def _moves(c: Clause) -> None:
    """As in "whose revenue fell". One year's change in revenue is a measure of its own."""
    f, move = c.fields, c.left.token("move")
    if f.get("sort") == GROWTH.name:
        f["sort"], f["is_change"] = MAIN.name, True
    is_told = move and (c.measures or f.get("sort") or _OF_SIZE.match(move.text.lower()))
    if (
        move
        and is_told
        and not c.left.token("price")
        and (f.get("sort") or move.value in ("up", "down"))
    ):
        c.left = Phrase(t for t in c.left if t is not move and (t.kind, t.value) != ("move", "any"))
        if f.get("sort"):
            f["ascending"] ^= move.value == "down"
        else:
            f["sort"], f["ascending"] = [*c.measures, MAIN.name][0], move.value == "down"
            f["where"] = [*f["where"], Test.of_move(f["sort"], move.value == "up")]
        f["is_change"], c.measures = True, []
    _changes_tested(c)
    is_rate = (
        re.search(r"gr[eo]w|fast|slow|shr[aui]nk|percent|%|rate", c.all.text.lower())
        or c.all.leads & {"percent", "percentage", "%"}
        or (f.get("sort") == MAIN.name and not move)  # "fell the most"
    )
    f["is_absolute"] = bool(f.get("is_change") and f["top"] and not is_rate)
    f["is_absolute"] |= bool(
        f.get("is_change") and c.all.leads & {"dollars", "dollar", "absolute", "usd"}
    )
    is_growth = f.get("is_change") and f["sort"] == MAIN.name and not f["is_absolute"]
    if is_growth and not c.period.years[1:]:
        f["sort"], f["is_change"] = GROWTH.name, False
        growth = {"measure": GROWTH.name, "of_change": False}
        f["where"] = [
            test.model_copy(update=growth if test.of_change and test.measure == MAIN.name else {})
            for test in f["where"]
        ]


def _changes_tested(c: Clause) -> None:
    """As in "whose staff fell by over 5%". A list with no other order takes that one."""
    f = c.fields
    if c.period.years[1:]:
        change = {"measure": MAIN.name, "of_change": True}
        f["where"] = [
            t.model_copy(update=change if t.measure == GROWTH.name else {}) for t in f["where"]
        ]
    tests = [test for test in f["where"] if test.of_change]
    if tests and not (f.get("sort") or c.measures or c.all.token("sum", "share", "grouping")):
        f["sort"], f["ascending"], f["is_change"] = (
            tests[0].measure,
            "<" in tests[0].comparator,
            True,
        )


def _share(c: Clause) -> Fields:
    """The whole comes first, and the part after the verb: "of insurers are Japanese"."""
    f, start = c.fields, c.all.token("share")
    words = c.all.each("place", "industry", "test", "listing")
    verb = next((t for t in c.all if c.is_before(start, t) and t.lead & _VERBS), None)
    whole = [t for t in words if c.is_before(start, t) and (not verb or c.is_before(t, verb))]
    part = Phrase([t for t in words if t not in whole] or ([] if f["top"] else words[-1:]))
    named = [n for token in part.each("place", "industry") for n in token.value]
    tests = [test for token in part.each("test") for test in token.value]
    if not (part or f["top"]):
        c.leave("share")
    c.leave("either")  # it would join a test of the whole to one of the part
    if part.token("listing"):
        f["part_is_public"], f["is_public"] = f["is_public"], None
    return {"what": "share", "measures": c.measures[:1], "part": named, "stated": tests} | {
        "among": [n for n in f["among"] if n not in named],
        "where": [test for test in f["where"] if test not in tests],
    }
