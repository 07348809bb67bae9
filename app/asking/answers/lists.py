"""Companies, listed: by a measure, by its change, or as links lead to them."""

from kgreport.asking.answers import changes, named
from kgreport.asking.answers.part import OfGraph
from kgreport.asking.plan import LISTED, Table
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.reports.phrases import heading
from kgreport.reports.wording import say

MOST_LISTED = 1000  # where a number is asked for
_COLUMNS = {"ceo": "Chief executive", "ticker": "Ticker", "industry": "Main business"}


def companies(p: OfGraph) -> None:
    ask = p.ask
    is_plain = not (ask.is_narrowed or ask.story or ask.sort or ask.aspects)
    if ask.links and (is_plain or all(row["is_person"] for row in p.chosen.reached)):
        linked(p)
    elif ask.is_change:
        changes.of_each(p)
    else:
        _ordered(p)


def linked(p: OfGraph) -> None:
    rows = p.chosen.reached
    p.companies = p.chosen.companies([row["id"] for row in rows if not row["is_person"]][:LISTED])
    p.state(p.source if rows else None, "linked", p.which, [row["name"] for row in rows])


def _ordered(p: OfGraph) -> None:
    ask, sort = p.ask, p.chosen.measure(p.ask.sort)
    row = p.chosen.first(min(ask.top or LISTED, MOST_LISTED))
    total, firms = row["total"], p.chosen.companies(row["ids"])
    firms = [company for company in firms if company.figure(sort) or not (ask.top and ask.sort)]
    p.companies = firms = firms[(ask.top or 1) - 1 :] if ask.is_last_only else firms
    if not firms:
        # An exact figure that nobody has was more likely meant as a floor.
        is_exact = any(t.comparator == "=" and t.measure != "founded" for t in ask.where)
        is_sure = not (total or p.chosen.unknown or p.chosen.unlisted or is_exact or ask.story)
        p.state(p.source if is_sure else None, "nothing", p.which, total and sort, ask.year)
        return
    tested = (test.measure for test in ask.where)
    names = [*filter(None, [ask.sort]), *tested, *ask.measures] or [MAIN.name, RANKING[0].name]
    columns = list(map(p.chosen.measure, dict.fromkeys(names)))
    source = p.sources(company.figure(m) for company in firms for m in columns)
    if ask.sort and (ask.top == 1 or ask.is_last_only):
        p.state(source, "first", p.which, firms[0], sort, ask, total)
        named.describe(p, firms[0], [measure for measure in columns if measure != sort])
    elif total == 1 and (ask.aspects or (all(map(firms[0].figure, columns)) and ask.measures)):
        named.describe(p, firms[0], columns * bool(ask.measures))
    else:
        p.state(source, "listed", p.which, total, len(firms), ask.sort and sort, ask.ascending)
        p.table = _table(p, columns, source)
    if ask.sort and row["unranked"]:
        p.state(None, "unranked", row["unranked"], sort)


def _table(p: OfGraph, columns: list[Measure], source: str) -> Table:
    told = {"base": "Based in"} if any(company.base for company in p.companies) else {}
    told |= {name: title for name, title in _COLUMNS.items() if name in p.ask.aspects}
    fields = [name.replace("industry", "primary_industry") for name in told]
    rows = [
        [
            company.name,
            *(getattr(company, name) or "unknown" for name in fields),
            *(say("asking/answers.cell", company, measure)[0] for measure in columns),
        ]
        for company in p.companies
    ]
    return Table(["Company", *told.values(), *map(heading, columns)], rows, source)
