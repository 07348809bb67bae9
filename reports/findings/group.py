"""Findings about the companies of a city or an industry."""

from kgreport.core.evidence import CityEvidence, Company, GroupEvidence, IndustryEvidence, Standing
from kgreport.core.measures import MAIN, RANKING
from kgreport.reports import ratios, tables
from kgreport.reports.findings import history
from kgreport.reports.findings.finding import Findings, Point, finding, points, size_facts

FIRST = RANKING[0]  # what makes a company the largest


def sections(e: GroupEvidence) -> dict[str, list[Point]]:
    ranked = history.ranked(e, e.measures[e.sort]) if e.sort and e.companies[1:] else ()
    place = [_rank(e), [*_quotient(e)] or _mix(e)] if e.kind == "city" else [_leading(e), []]
    return {
        "findings": points(
            [*_who(e), *_mainly(e)], place[0], _concentration(e), place[1], _prices(e), _shared(e)
        ),
        "accounts": points(ranked, history.group_growth(e), history.group_profit(e)),
        "overview": points(_counts(e)),
        "totals": points(_spread(e)),
        "news": points(_latest_story(e)),
    }


def _who(e: GroupEvidence) -> Findings:
    totals, firms = e.totals, e.companies
    if e.sort:
        firms = sorted(firms, key=lambda company: -(company.value(FIRST) or 0))
    first = firms[0]
    counts = {"count": totals.organizations, "based": totals.headquartered}
    based = [company for company in firms if company.headquartered][:1]
    if totals.organizations == 1:
        facts = ["counts", f"{first.id}:profile", *size_facts(first)]
        yield finding("only_company", first, facts=facts)
    elif not totals.knows_headquarters or totals.headquartered == totals.organizations:
        yield finding("listed", facts=["counts"], **counts)
        yield from () if e.featured else _largest(e, first, is_based=False)
    else:
        if totals.headquartered == 1 and based:
            yield finding("based", *based, facts=["counts", *size_facts(based[0])], **counts)
        else:
            yield finding("based", facts=["counts"], **counts)
            yield from _largest(e, based[0], is_based=True) if based and not e.featured else ()
        if away := [company for company in firms if company.headquartered is False][:3]:
            facts = [f"{company.id}:profile" for company in away]
            yield finding("elsewhere", *away, facts=facts, count=totals.based_elsewhere)


def _mainly(e: GroupEvidence) -> Findings:
    if not e.featured or e.totals.organizations == 1:
        return
    first = e.leaders[0]
    if e.main:
        yield finding(
            "mainly", facts=["main"], others=e.totals.organizations - e.main.organizations
        )
    if e.is_main(first) and first.figure(MAIN) and not e.sort:
        yield finding("led_by", first, facts=size_facts(first), is_part=bool(e.main))


def _largest(e: GroupEvidence, company: Company, *, is_based: bool) -> Findings:
    is_whole = not e.sort or len(e.companies) == e.totals.organizations
    if is_whole and (figure := company.figure(FIRST)):
        total, facts = e.totals.of(FIRST), [f"{company.id}:{FIRST.name}"]
        share = ratios.share(figure, total) if total.added > 1 else None
        yield finding("largest", company, FIRST, facts=facts, share=share, is_based=is_based)


def _standings(*cities: Standing) -> list[str]:
    return [f"{standing.city.id}:standing" for standing in cities]


def _rank(e: CityEvidence) -> Findings:
    if e.comparison and (own := e.comparison.own) and own.rank and e.comparison.others:
        other = max(e.comparison.others, key=lambda standing: standing.ranked_companies)
        yield finding("rank", own, other, facts=_standings(own, other))


def _leading(e: IndustryEvidence) -> Findings:
    if e.comparison and len(cities := e.comparison.others) > 1:
        counts = {"count": cities[0].ranked_companies, "cities": e.comparison.cities_ranked}
        leaders = [standing.city.label for standing in cities if standing.rank == 1]
        if after := next((standing for standing in cities if standing.rank != 1), None):
            yield finding("leading", leaders, after, facts=_standings(cities[0], after), **counts)
        else:
            yield finding("level", facts=_standings(cities[0]), **counts)


def _concentration(e: GroupEvidence) -> Findings:
    whole = e.totals.of(MAIN).sum
    if e.main and whole and (others := whole - ((own := e.main.of(MAIN)).sum or 0)) > 0:
        share = ratios.top_share(own) if own.added > 1 else None
        yield finding(
            "mostly",
            MAIN,
            own,
            facts=[MAIN.name, "main"],
            whole=whole,
            others=others / whole,
            share=share,
        )
    elif (total := e.totals.of(MAIN)).added > 1 and total.sum:
        yield finding(
            "concentration",
            MAIN,
            total,
            facts=[MAIN.name, "concentration"],
            share=ratios.top_share(total),
            based=ratios.based_share(total) if e.totals.based_elsewhere and total.based else None,
            rest=ratios.without_largest(total),
        )


def _spread(e: GroupEvidence) -> Findings:
    if (total := e.totals.of(MAIN)).added > 2 and total.sum and not e.main:
        yield finding("spread", MAIN, total, facts=["concentration"], **ratios.concentration(total))
    if e.totals.dissolved:
        yield finding("dissolved", count=e.totals.dissolved)


def _quotient(e: CityEvidence) -> Findings:
    if (x := e.comparison) and x.own and (quotient := ratios.location_quotient(x.own, x)):
        here, overall = ratios.industry_shares(x.own, x)
        facts = [f"{x.own.city.id}:quotient"]
        yield finding("quotient", facts=facts, here=here, overall=overall, quotient=quotient)


def _mix(e: CityEvidence) -> Findings:
    if len(top := {name: e.city_industries[name] for name in tables.industries(e)[:2]}) == 2:
        first, second = top.values()
        if first > second:
            facts = [f"industry:{name}" for name in top]
            yield finding("mix", *top, facts=facts, first=first, second=second)


def _prices(e: GroupEvidence) -> Findings:
    quoted = [(c, q) for c in e.leaders if (q := c.quote) and not q.stale and q.year is not None]
    if not (moved := sorted(quoted, key=lambda pair: pair[1].year or 0)):
        return
    (weakest, low), (best, high) = moved[0], moved[-1]
    index = high.index if high.index and high.index.year is not None else None
    if index or len(moved) > 1:
        facts = [f"{best.id}:quote", *[f"{best.id}:index"] * bool(index)]
        yield finding("best_price", best, index, facts=facts, change=high.year, day=high.date)
    if len(moved) > 1:
        facts = [f"{weakest.id}:quote"]
        yield finding("weakest_price", weakest, facts=facts, change=low.year, count=len(moved))


def _shared(e: GroupEvidence) -> Findings:
    for link in (link for link in e.links[:1] if len(link.companies) > 1):
        among = min(e.linked, e.totals.organizations)
        yield finding("shared", link, facts=["link:0"], count=len(link.companies), among=among)


def _counts(e: GroupEvidence) -> Findings:
    totals, count = e.totals, e.totals.organizations
    if count == 1:
        yield finding("alone", e.companies[0], facts=[f"{e.companies[0].id}:profile"])
        return
    yield finding("public", facts=["counts"], public=totals.public, count=count)
    if (staff := totals.of(FIRST)).added > 1:
        known = None if staff.known == count else staff.known
        yield finding("staff", FIRST, facts=[FIRST.name], total=staff.sum, known=known)
    if not totals.of(MAIN).known:
        yield finding("none_known", MAIN)
    if e.kind == "city" and any(totals.of(measure).known for measure in RANKING):
        yield finding("not_local")


def _latest_story(e: GroupEvidence) -> Findings:
    told = [(c, s) for c in e.leaders for s in c.news[:1] if s.date and not s.is_routine]
    if told:
        company, story = max(told, key=lambda pair: (pair[1].date, pair[1].importance))
        yield finding("latest_story", company, story, facts=[f"{company.id}:story:0"])
