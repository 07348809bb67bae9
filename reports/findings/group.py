"""Findings about a city or an industry."""

from kgreport.core.evidence import CityEvidence, GroupEvidence, IndustryEvidence, Standing
from kgreport.core.measures import MAIN, RANKING
from kgreport.reports import ratios, tables
from kgreport.reports.findings import history, local
from kgreport.reports.findings.company import latest_story
from kgreport.reports.findings.finding import (
    ANSWER,
    Findings,
    Point,
    finding,
    points,
    size_facts,
    strongest,
    unusual,
)

STAFF = RANKING[0]


def sections(e: GroupEvidence) -> dict[str, list[Point]]:
    official: list[Point] = []
    if e.kind == "city" and e.local:
        official = local.of_city(e.local)
    elif e.kind == "industry" and e.hubs:
        official = points(local.of_industry(e.hubs))
    if not e.companies:
        return {"findings": strongest(official or points([finding("nothing")])), "overview": []}
    firms = points(
        history.ranked(e, e.measures[e.sort]) if e.sort and e.companies[1:] else (),
        _leader(e),
        _based(e),
        history.group_growth(e),
        history.group_profit(e),
        _rank(e) if e.kind == "city" else _leading(e),
        _quotient(e) if e.kind == "city" else (),
    )
    others = points(_prices(e), _shared(e), latest_story(e))
    is_aside = e.kind == "city" and e.is_of_jobs_alone
    shown = strongest(official if is_aside else [*official, *firms, *others])
    rest = [point for point in (firms[:1] if is_aside else firms) if point not in shown]
    return {"findings": shown, "overview": [*rest, *points(_counts(e))]}


def _leader(e: GroupEvidence) -> Findings:
    """Who is largest, and by how much: one finding, however many ways there are to say it."""
    if e.totals.organizations == 1:
        first = e.companies[0]
        facts = [*size_facts(first), f"{first.id}:profile"]
        yield finding("only_company", first, facts=facts, weight=ANSWER)
        return
    for measure in (MAIN, STAFF):
        total = e.focus.of(measure)
        first = next((c for c in e.companies if c.name == total.leader), e.companies[0])
        if first.name == total.leader and first.figure(measure):
            is_shared = total.added > 1 and bool(total.sum)
            share = ratios.top_share(total) if is_shared else None
            four = ratios.top_four_share(total) if total.added > 5 else None
            yield finding(
                "leader",
                first,
                measure,
                total,
                facts=[f"{first.id}:{measure.name}", history.total_key(e, measure)],
                weight=ANSWER,
                share=share,
                four=four if four and share and share < 0.75 else None,
                count=e.focus.organizations,
            )
            return
    yield finding("listed", facts=["counts"], weight=ANSWER, count=e.totals.organizations)


def _based(e: GroupEvidence) -> Findings:
    totals = e.totals
    if e.kind != "city" or not totals.based_elsewhere or totals.organizations == 1:
        return
    firms = sorted(e.companies, key=lambda company: -(company.value(MAIN) or 0))
    based = [company for company in firms if company.headquartered][:1]
    yield finding(
        "based",
        *based,
        facts=["counts", *(key for company in based for key in size_facts(company))],
        weight=1 - (ratios.based_share(totals.of(MAIN)) or 0),
        count=totals.organizations,
        based=totals.headquartered,
        is_told=bool(based) and based[0].name == e.focus.of(MAIN).leader,
    )
    if away := [company for company in firms if company.headquartered is False][:3]:
        facts = [f"{company.id}:profile" for company in away]
        yield finding("elsewhere", *away, facts=facts, count=totals.based_elsewhere)


def _standings(*cities: Standing) -> list[str]:
    return [f"{standing.city.id}:standing" for standing in cities]


def _rank(e: CityEvidence) -> Findings:
    if tables.has_cities(e) and e.comparison and (own := e.comparison.own) and own.rank:
        other = max(e.comparison.others, key=lambda standing: standing.ranked_companies)
        weight = unusual(own.ranked_companies / own.rank, 4)
        yield finding("rank", own, other, facts=_standings(own, other), weight=weight)


def _leading(e: IndustryEvidence) -> Findings:
    if e.comparison and len(cities := e.comparison.others) > 1:
        leaders = [standing.city.label for standing in cities if standing.rank == 1]
        if after := next((standing for standing in cities if standing.rank != 1), None):
            count = cities[0].ranked_companies
            facts, weight = _standings(cities[0], after), unusual(count - after.ranked_companies, 3)
            yield finding("leading", leaders, after, facts=facts, weight=weight, count=count)


def _quotient(e: CityEvidence) -> Findings:
    x = e.comparison
    if x and x.own and (quotient := tables.own_quotient(e, x.own)):
        here, overall = ratios.industry_shares(x.own, x)
        facts, weight = [f"{x.own.city.id}:quotient"], unusual(quotient - 1, 4)
        yield finding("quotient", facts=facts, weight=weight, here=here, overall=overall)


def _prices(e: GroupEvidence) -> Findings:
    quoted = [(c, q) for c in e.leaders if (q := c.quote) and not q.stale and q.year is not None]
    if not (moved := sorted(quoted, key=lambda pair: pair[1].year or 0)):
        return
    (weakest, low), (best, high) = moved[0], moved[-1]
    index = high.index if high.index and high.index.year is not None else None
    if index or len(moved) > 1:
        market = (index and index.year) or 0
        weight = max(unusual((quote.year or 0) - market, 0.25) for quote in (low, high))
        facts = [f"{best.id}:quote", *[f"{best.id}:index"] * bool(index)]
        yield finding(
            "best_price", best, index, facts=facts, weight=weight, change=high.year, day=high.date
        )
    if len(moved) > 1:
        facts = [f"{weakest.id}:quote"]
        yield finding("weakest_price", weakest, facts=facts, change=low.year, count=len(moved))


def _shared(e: GroupEvidence) -> Findings:
    for link in (link for link in e.links[:1] if len(link.companies) > 1):
        count, among = len(link.companies), min(e.linked, e.totals.organizations)
        weight = unusual(count - 1, 3)
        yield finding("shared", link, facts=["link:0"], weight=weight, count=count, among=among)


def _counts(e: GroupEvidence) -> Findings:
    totals, count = e.totals, e.totals.organizations
    if count == 1:
        if (only := e.companies[0]).ceo:
            yield finding("led_by", only, facts=[f"{only.id}:profile"])
        return
    if (staff := totals.of(STAFF)).added > 1:
        known = None if staff.known == count else staff.known
        yield finding("staff", STAFF, facts=[STAFF.name], total=staff.sum, known=known, count=count)
    if not totals.of(MAIN).known:
        yield finding("none_known", MAIN)
    whole = totals.of(MAIN).sum
    if e.main and whole and (others := whole - (e.main.of(MAIN).sum or 0)) > 0:
        facts, sidelines = [MAIN.name, "main"], count - e.main.organizations
        yield finding("mostly", facts=facts, whole=whole, others=others / whole, count=sidelines)
