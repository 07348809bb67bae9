"""What a clause asks of companies that it describes."""

import re
from typing import get_args

from kgreport.asking.plan import ON_THE_WEB, Relation, Test
from kgreport.asking.reading import selection
from kgreport.asking.reading.clauses import Clause, Fields
from kgreport.core.measures import GROWTH, MAIN, MEASURES
from kgreport.core.text.patterns import Phrase

_VERBS = set("from are is do does to by have has were belongs comes".split())


def asks(c: Clause) -> list[Fields]:
    _moves(c)
    f, names = c.fields, c.measures
    counts, how = c.take("count"), c.take("sum").value("sum")
    if f.get("top") and any(token.text == "total" and "by" in token.lead for token in c.all):
        how = None  # "by total assets"
    if (asking := c.all.token("which")) and asking.text.lower() == "which":
        how = None if how == "total" and c.all.kind_after(asking) in ("top", "firms") else how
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
    if by and counts and c.all.kind_after(counts[0]) == "grouping":
        return [{"what": "count", "by": by}]
    if by:
        is_sized = names or " " in (c.all.value("superlative") or "")
        sort = (f.get("sort") or names[0]) if is_sized else None
        top, averages = c.all.value("top"), [how] * (how in ("mean", "median"))
        return [{"what": "groups", "by": by, "sort": sort, "top": top, "measures": averages}]
    if counts and (c.all.kind_after(counts[0]) != "measure" or not names):
        return [{"what": "count"}]
    is_sum = (counts or c.all.token("how_much")) and f.get("top") != 1
    is_sum = is_sum and (not f["links"] or (counts and _is_of_several(c)))
    adds_up = all(name not in MEASURES or MEASURES[name].adds_up for name in names)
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


def _is_of_several(c: Clause) -> bool:
    """As in "how many work for its subsidiaries"."""
    nouns = (t for t in c.all.each("noun") if t.value == c.fields["links"][-1])
    return any(token.text.endswith("s") for token in nouns) and "each" not in c.all.leads


def _aspects(c: Clause) -> list[str]:
    """A list shows where each is based anyway, and cannot be narrowed to those that are listed."""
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
    asked = [t for t in c.take("grouping") if t.value not in kinds or t.text.lower()[-1] == "s"]
    if asked and f.get("top") == 1 and c.all.value("firms") == "one":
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
    if move and not c.left.token("price") and (f.get("sort") or move.value in ("up", "down")):
        c.left = Phrase(t for t in c.left if t is not move and (t.kind, t.value) != ("move", "any"))
        if f.get("sort"):
            f["ascending"] ^= move.value == "down"
        else:
            f["sort"], f["ascending"] = [*c.measures, MAIN.name][0], move.value == "down"
            test = Test(measure=f["sort"], comparator="<" if f["ascending"] else ">", value=0)
            f["where"] = [*f["where"], test]
        f["is_change"], c.measures = True, []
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
        f["sort"], f["is_change"], growth = GROWTH.name, False, {"measure": GROWTH.name}
        is_of_change = [t.measure == MAIN.name and not t.value for t in f["where"]]
        pairs = zip(f["where"], is_of_change, strict=True)
        f["where"] = [test.model_copy(update=growth if is_so else {}) for test, is_so in pairs]


def _share(c: Clause) -> Fields:
    """The whole comes first, and the part after the verb: "of insurers are Japanese"."""
    f, words, start = c.fields, c.all.each("place", "industry", "test"), c.all.token("share")
    verb = next((t for t in c.all if c.is_before(start, t) and t.lead & _VERBS), None)
    whole = [t for t in words if c.is_before(start, t) and (not verb or c.is_before(t, verb))]
    part = Phrase([t for t in words if t not in whole] or ([] if f["top"] else words[-1:]))
    named = [n for token in part.each("place", "industry") for n in token.value]
    tests = [test for token in part.each("test") for test in token.value]
    if not (part or f["top"]):
        c.leave("share")
    c.leave("either", "listing")  # they would narrow the whole as well as the part
    return {"what": "share", "measures": c.measures[:1], "part": named, "stated": tests} | {
        "among": [n for n in f["among"] if n not in named],
        "where": [test for test in f["where"] if test not in tests],
    }
