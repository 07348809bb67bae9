"""Remarks on a city or an industry."""

from kgreport.analysis import concentration
from kgreport.analysis.adding import share
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CityEvidence,
    GroupEvidence,
    IndustryEvidence,
    ShortlistName,
    Standing,
)
from kgreport.core.measures import MAIN, PARTICIPANTS, RAISED, RANKING, Measure
from kgreport.reports import bases, origins, tables
from kgreport.reports.facts.fact import figure_key, total_key
from kgreport.reports.remarks import links, local, performance
from kgreport.reports.remarks.company import latest_story
from kgreport.reports.remarks.remark import (
    ANSWER,
    PLAIN,
    Point,
    Remarks,
    points,
    remark,
    size_facts,
    strongest,
    unusual,
)

STAFF = RANKING[0]
MOST_LEADERS = 2  # where more cities are level, none leads
LEAST_SHARING = 0.2  # of the companies. A link that fewer share says nothing of the group


def sections(e: GroupEvidence) -> dict[str, list[Point]]:
    official: list[Point] = []
    if e.kind == "city" and e.local:
        official = local.of_city(e.local)
    elif e.kind == "industry" and e.hubs:
        official = points(local.of_industry(e.hubs))
    if not e.companies:
        nearest = e.nearest if e.kind == "city" else []
        near = [remark("nearest", nearest[0], facts=["counts"])] if nearest else []
        lacking = [] if official else [remark("nothing", weight=ANSWER)]
        return {"findings": strongest([*official, *points(lacking, near)]), "overview": []}
    firms = points(
        performance.ranked(e, e.measures[e.sort]) if e.sort and len(e.companies) > 1 else (),
        _leader(e),
        _shortlisted(e, "employers", PARTICIPANTS),
        _shortlisted(e, "young", RAISED),
        _based(e),
        performance.group_growth(e),
        performance.group_profit(e),
        *([] if bases.has_many_targets(e) else _among_cities(e)),
    )
    others = points(_prices(e), _shared(e), latest_story(e))
    is_aside = e.kind == "city" and e.is_of_jobs_alone
    shown = strongest(official if is_aside else [*official, *firms, *others])
    rest = [point for point in (firms[:1] if is_aside else firms) if point not in shown]
    money = [] if is_aside else [*links.deals_of_a_group(e.deals), *points(_raised(e))]
    return {"findings": shown, "overview": [*rest, *points(_counts(e))], "deals": money}


def _raised(e: GroupEvidence) -> Remarks:
    if (total := e.totals.of(RAISED)).sum:
        yield remark("linked.raised", total, facts=[f"total:{RAISED.name}"])


def _leader(e: GroupEvidence) -> Remarks:
    """Who is largest, and by how much: one finding, however many ways there are to say it."""
    if e.totals.organizations == 1:
        first = e.companies[0]
        facts = [*size_facts(first), f"{first.id}:profile"]
        yield remark("only_company", first, facts=facts, weight=ANSWER)
        return
    for measure in (MAIN, STAFF):
        total = e.focus.of(measure)
        first = next((c for c in e.companies if c.name == total.leader), e.companies[0])
        if first.name == total.leader and first.figure(measure):
            is_shared = total.added > 1 and bool(total.sum)
            part = concentration.top_share(total) if is_shared else None
            facts, count = [total_key(e, measure)], e.focus.organizations
            # Someone is always the largest. That is a surprise only if it outweighs many others.
            outweighs = part and part > 0.5 and total.added > 4
            yield remark(
                "leader",
                first,
                measure,
                total,
                facts=[f"{first.id}:{measure.name}", *facts],
                weight=ANSWER,
                surprise=0.55 if outweighs else PLAIN / 2,
                share=part,
                count=count,
            )
            four = concentration.top_four_share(total) if total.added > 5 else None
            if four and part and part < 0.75:
                surprise = four / 2 if four > 0.5 and total.added >= 10 else 0
                figures = {"share": four, "count": count}
                yield remark(
                    "four_largest", measure, total, facts=facts, surprise=surprise, **figures
                )
            if measure is MAIN and (disputed := origins.disputed(e.leaders)):
                facts = [figure_key(company.id, MAIN) for company in disputed]
                yield remark("leaders_disputed", disputed, facts=facts)
            return
    is_old = any(e.focus.of(measure).old for measure in RANKING)
    count = e.totals.organizations
    yield remark("listed", facts=["counts"], weight=ANSWER, count=count, is_old=is_old)


def _shortlisted(e: GroupEvidence, name: ShortlistName, measure: Measure) -> Remarks:
    for first in e.shortlisted(name)[:1]:
        facts, count = [figure_key(first.id, measure), "counts"], e.shortlists[name].count
        yield remark(f"first_of_{name}", first, facts=facts, weight=0.9, count=count)


def _current_revenue(company: Company) -> float:
    return figure.value if (figure := company.current(MAIN)) else 0


def _based(e: GroupEvidence) -> Remarks:
    totals = e.totals
    if e.kind != "city" or not totals.based_elsewhere or totals.organizations == 1:
        return
    firms = sorted(e.companies, key=_current_revenue, reverse=True)
    based = [company for company in firms if company.headquartered][:1]
    yield remark(
        "based",
        based[0] if based else None,
        facts=["counts", *(key for company in based for key in size_facts(company))],
        weight=1 - (concentration.based_share(totals.of(MAIN)) or 0),
        count=totals.organizations,
        based=totals.headquartered,
        is_few=0 < 2 * totals.headquartered < totals.organizations,
        is_told=bool(based) and based[0].name == e.focus.of(MAIN).leader,
    )
    if away := [company for company in firms if company.headquartered is False][:3]:
        facts = [f"{company.id}:profile" for company in away]
        yield remark("elsewhere", away, facts=facts, count=totals.based_elsewhere)


def _among_cities(e: GroupEvidence) -> list[Remarks]:
    return [_rank(e), _quotient(e)] if e.kind == "city" else [_leading(e)]


def _standings(*cities: Standing) -> list[str]:
    return [f"{standing.city.id}:standing" for standing in cities]


def _rank(e: CityEvidence) -> Remarks:
    if tables.has_cities(e) and e.comparison and (own := e.comparison.own) and own.rank:
        other = max(e.comparison.others, key=lambda standing: standing.ranked_companies)
        weight = unusual(own.ranked_companies / own.rank, 4)
        yield remark("rank", own, other, facts=_standings(own, other), weight=weight)


def _leading(e: IndustryEvidence) -> Remarks:
    if e.comparison and len(cities := e.comparison.others) > 1:
        leaders = [standing.label for standing in cities if standing.rank == 1]
        after = next((standing for standing in cities if standing.rank != 1), None)
        if after and len(leaders) <= MOST_LEADERS:
            count = cities[0].ranked_companies
            facts, weight = _standings(cities[0], after), unusual(count - after.ranked_companies, 3)
            yield remark("leading", leaders, after, facts=facts, weight=weight, count=count)


def _quotient(e: CityEvidence) -> Remarks:
    x = e.comparison
    if x and x.own and (quotient := tables.own_quotient(e, x.own)):
        here, overall = concentration.industry_shares(x.own, x)
        facts, weight = [f"{x.own.city.id}:quotient"], unusual(quotient - 1, 4)
        yield remark("quotient", facts=facts, weight=weight, here=here, overall=overall)


def _prices(e: GroupEvidence) -> Remarks:
    quoted = [(c, q) for c in e.leaders if (q := c.quote) and not q.stale and q.year is not None]
    if not (moved := sorted(quoted, key=lambda pair: pair[1].year or 0)):
        return
    (weakest, low), (best, high) = moved[0], moved[-1]
    index = high.index if high.index and high.index.year is not None else None
    if index or len(moved) > 1:
        market = (index and index.year) or 0
        weight = max(unusual((quote.year or 0) - market, 0.25) for quote in (low, high))
        facts = [f"{best.id}:quote", f"{best.id}:index"] if index else [f"{best.id}:quote"]
        yield remark(
            "best_price", best, index, facts=facts, weight=weight, change=high.year, day=high.date
        )
    if len(moved) > 1:
        facts = [f"{weakest.id}:quote"]
        yield remark("weakest_price", weakest, facts=facts, change=low.year, count=len(moved))


def _shared(e: GroupEvidence) -> Remarks:
    """The most central party of its network; or with no such network, what most companies share."""
    if e.network and e.network.has_a_centre and e.network.central[0].links > 2:
        is_whole = e.network.companies == e.totals.organizations
        whom = "these companies" if is_whole else f"the {e.network.companies:,} largest"
        yield from links.most_central(e.network, whom)
        return
    for link in (link for link in e.links[:1] if len(link.companies) > 1):
        count, among = len(link.companies), min(e.linked, e.totals.organizations)
        if count >= among * LEAST_SHARING:
            weight = unusual(count - 1, 3)
            yield remark("shared", link, facts=["link:0"], weight=weight, count=count, among=among)


def _counts(e: GroupEvidence) -> Remarks:
    totals, count = e.totals, e.totals.organizations
    if count == 1:
        if (only := e.companies[0]).ceo:
            yield remark("led_by", only, facts=[f"{only.id}:profile"])
        return
    if (staff := totals.of(STAFF)).added > 1 and not e.is_of_main_business:
        yield remark("staff", staff, facts=[STAFF.name], count=count)
    revenue = totals.of(MAIN)
    if not (revenue.known or revenue.old):
        yield remark("none_known", MAIN)
    if e.main and revenue.sum and (rest := revenue.sum - (e.main.of(MAIN).sum or 0)) > 0:
        yield remark(
            "mostly",
            revenue,
            facts=[MAIN.name, "main"],
            count=count,
            part=share(rest, revenue.sum),
            others=count - e.main.organizations,
            unknown=e.of_unknown_business,
        )
