"""What a clause asks of companies that it names."""

from kgreport.asking.plan import ON_THE_WEB, Move, Period
from kgreport.asking.reading.clauses import Clause, Fields
from kgreport.core.measures import GROWTH, MAIN
from kgreport.core.text.patterns import Phrase


def market(c: Clause) -> list[Fields]:
    f, names, first = c.fields, c.measures, c.fields["names"][0]
    if names and set(names) <= {*ON_THE_WEB, "market_value"} and not c.all.token("and", "comma"):
        c.take("price")  # "What multiple does it trade at?"
    has_moved = c.left.token("move", "multiple") and not f["stated"]
    has_moved = has_moved or (
        c.all.token("why") and c.all.token("comparative") and not f["names"][1:]
    )
    has_fared = (
        c.period != Period() and c.all.leads & {"do", "done", "doing"} and "how" in c.all.text
    )
    is_index = first.ticker and not first.in_graph and not c.left.token("news")
    is_implied = (has_moved or has_fared or is_index) and not (names or c.left.token("topic"))
    if not (c.left.token("price", "statistic") or is_implied):
        return []
    words = c.take("price", "statistic", "move", "multiple", "amount", "sum", "history", "aspect")
    c.aspects = []
    way = "double" if words.token("multiple") else words.value("move") or c.all.value("comparative")
    size = words.value("amount").value / 100 if words.token("amount") else None
    size = 1.0 if way == "double" else size
    is_return = "return" in words.text and not c.period.recent
    is_statistic = words.token("statistic", "sum", "history") or is_return
    is_claim = way not in (None, "any") and (size or c.all.token("why")) and not is_statistic
    move = Move(is_rise=way in ("up", "more", "double"), size=size) if is_claim else None
    what = "prices" if is_statistic or (c.period.start and not c.period.recent) else "quote"
    return [{"what": what, "move": move, "sort": None, "top": None}]


def asks(c: Clause) -> list[Fields]:
    f, names = c.fields, c.measures
    c.take("aspect", *["count"] * bool(names or f["stated"] or not c.all.token("industry")))
    if c.take("share"):
        c.take("sum", "grouping")
        return [{"what": "share", "measures": names[:1] or [MAIN.name]}]
    is_ranked = c.take("rank") or (c.all.token("superlative") and not c.left.token("history"))
    is_beside = bool(c.all.leads & {"among", "amongst"}) or c.all.value("firms") == "many"
    is_beside = is_beside and not any("based" in token.lead for token in c.all.each("place"))
    is_by = c.all.leads & {"by", "stand", "stands"} or Phrase(c.all.each("measure")).leads & {"on"}
    is_where = "where" in c.all.text.split() and is_by
    if (is_ranked or (names and (is_where or (is_beside and f["among"])))) and not f["names"][1:]:
        c.take("grouping")
        return [{"what": "rank", "sort": f.get("sort") or [*names, MAIN.name][0], "top": None}]
    _describing(c)
    aspects = [
        *c.aspects,
        *("industry" if t.value == "industry" else "base" for t in c.take("grouping")),
    ]
    names = list(dict.fromkeys([*filter(None, [f.get("sort")]), *names]))
    has_years = c.period.years[1:]
    way = c.take("move").value("move")
    is_change = bool(way or f.get("is_change") or (GROWTH.name in names and has_years))
    is_change |= bool(has_years and c.all.token("comparative"))
    if (c.take("history") and names != ["founded"]) or is_change or (names and has_years):
        names = names or [test.measure for test in f["stated"]]
        f["stated"] = [test for test in f["stated"] if test.comparator == "=" or test.year]
        f["move"] = Move(is_rise=way == "up") if f["asks_why"] and way in ("up", "down") else None
        names = [MAIN.name if name == GROWTH.name else name for name in names or [MAIN.name]]
        is_summed = c.left.value("sum") == "total" and not is_change and not f["names"][1:]
        f["is_cumulative"] = bool(is_summed and has_years and c.take("sum"))
        return [{"what": "history", "measures": list(dict.fromkeys(names)), "is_change": is_change}]
    how = c.take("sum").value("sum")
    if how and f["names"][1:] and names and not c.all.token("vs", "compare", "than"):
        return [{"what": how, "measures": names}]
    c.leave(*["sum"] * (how in ("mean", "median") or bool(how and "combined" in c.all.text)))
    return _plain(c, names, aspects)


def _describing(c: Clause) -> None:
    """A place is where it is taken to be based. No figure is known for a part of a company."""
    f = c.fields
    parts = [t for t in c.all.each("place", "industry") if t.lead & {"in", "from"} and c.measures]
    parts = [token for token in parts if not token.lead & {"based", "is"}]
    c.left += parts
    c.leave("excluded", "top")
    gone = [named for token in parts for named in token.value]
    told = [named for named in f["among"] if named.kind != "industry" and named not in gone]
    f["places"] = [*f.get("places", ()), *told]
    f |= {"among": [], "outside": [], "top": None}


def _plain(c: Clause, names: list[str], aspects: list[str]) -> list[Fields]:
    f = c.fields
    if not names:
        names = list(dict.fromkeys(test.measure for test in f["stated"]))
        aspects += ["base"] * bool(f["places"] and not aspects) + ["ceo"] * bool(f["members"])
    if not (names or aspects) and (c.all.token("how_much", "compare", "vs") or f["names"][1:]):
        names = [MAIN.name, "employees"]
    if f["members"] and names:  # "under its CEO Jane Roe"
        aspects = [aspect for aspect in aspects if aspect != "ceo"]
    stored = [name for name in names if name not in ON_THE_WEB]
    found: list[Fields] = [{"what": "figures", "measures": stored}] * bool(stored)
    found += [{"what": "fundamentals", "measures": names}] * (stored != names)
    found += [{"what": "profile", "aspects": list(dict.fromkeys(aspects))}] * bool(
        aspects or not found
    )
    return found
