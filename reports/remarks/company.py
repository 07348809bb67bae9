"""Remarks on one company."""

from kgreport.core.companies import FAILURES
from kgreport.core.evidence import CompanyEvidence, Evidence
from kgreport.core.measures import GROWTH, MAIN, PARTICIPANTS, PROFIT, RAISED
from kgreport.news.reputation import LEAST_STORIES
from kgreport.reports import sheet
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.remarks import performance
from kgreport.reports.remarks.remark import (
    ANSWER,
    MAJOR,
    PLAIN,
    Point,
    Remarks,
    points,
    remark,
    size_facts,
    strongest,
    unusual,
)

RECENT = 90  # days, within which a story is a finding
ENOUGH = 3  # findings


def sections(e: CompanyEvidence) -> dict[str, list[Point]]:
    who = list(_who(e))
    found = points(
        performance.trend(e),
        [*performance.earned(e), *performance.among_peers(e)],
        _revenue_sources(e),
        _backlog(e),
        performance.deals(e),
        _returns(e),
        _value(e),
        latest_story(e),
        _among_rivals(e),
    )
    # The key figures give its size. That is a finding only where there is little else to say.
    is_a_finding = (
        len(found) < ENOUGH
        or e.company.dissolved
        or all(part.surprise <= PLAIN for point in strongest(found) for part in point)
    )
    return {
        "findings": strongest([*points(who), *found] if is_a_finding else found),
        "overview": points([] if is_a_finding else who, _described(e)),
        "reputation": points(_reputation(e)),
    }


def _facts(e: CompanyEvidence, *names: str) -> list[str]:
    return [f"{e.company.id}:figure:{name}" for name in names]


def _who(e: CompanyEvidence) -> Remarks:
    company, own = e.company, e.dossier
    profile = [f"{company.id}:profile"] if company.base else []
    if sizes := size_facts(company):
        year = (main := company.figure(MAIN)) and main.period
        growth, profit = (
            f.value if (f := company.figure(m)) and main and f.period == year else None
            for m in (GROWTH, PROFIT)
        )
        if company.has_own_parts(GROWTH):
            growth = None  # it is not the growth of the revenue that the sentence gives
        if sheet.disputed(company, PROFIT):
            profit = None
        facts = sizes + profile
        figures = {"growth": growth, "profit": profit}
        yield remark("size", company, facts=facts, weight=ANSWER, surprise=PLAIN, **figures)
    elif company.figure(RAISED):
        facts = [figure_key(company.id, RAISED), *profile]
        yield remark("has_raised", company, facts=facts, weight=ANSWER)
    elif company.figure(PARTICIPANTS):
        facts = [figure_key(company.id, PARTICIPANTS)]
        yield remark("has_a_plan", company, facts=facts, weight=ANSWER)
    elif company.base:
        yield remark("base", company, facts=profile, weight=0.3)
    elif own.in_graph and not own.withheld:
        yield remark("no_size", company)
    elif not own.prices or own.prices.cumulative_return is None:
        yield remark("little_known", company)
    if company.dissolved:
        yield remark("is_dissolved", weight=1)


def _revenue_sources(e: CompanyEvidence) -> Remarks:
    """Its largest segment and region, and how much it depends on single customers."""
    if not (report := sheet.report(e)):
        return
    facts, year = [f"{e.company.id}:report"], report.year
    first = {name: parts[0] for name, (_, parts) in sheet.breakdowns(e).items()}
    if first:
        largest = first.get("segments"), first.get("regions")
        yield remark("largest_parts", *largest, year, facts=facts, weight=MAJOR)
    if 0 < (share := sum(report.customers.values())) <= 1:
        names = list(report.customers) if all(map(sheet.is_named, report.customers)) else []
        figures = len(report.customers), share, year, names
        surprise = unusual(share, 0.3)
        yield remark("large_customers", *figures, facts=facts, weight=MAJOR, surprise=surprise)


def _backlog(e: CompanyEvidence) -> Remarks:
    report = sheet.report(e)
    revenue = e.company.years(MAIN).get(report.year) if report else None
    if report and report.backlog and revenue and report.backlog > revenue.value / 4 > 0:
        years = report.backlog / revenue.value
        weights = {"weight": unusual(years, 0.3), "surprise": unusual(years, 4)}
        facts = [f"{e.company.id}:report"]
        yield remark("backlog", report, years, facts=facts, **weights)


def _returns(e: CompanyEvidence) -> Remarks:
    if (prices := e.dossier.prices) and prices.cumulative_return is not None:
        weight = max(0.6, unusual(prices.cumulative_return - (prices.index_change or 0), 0.1))
        yield remark("total_return", facts=_facts(e, "total_return"), weight=weight)
        if prices.index:
            yield remark("index_return", prices, facts=[f"{prices.index}:figure:index_change"])
        if prices.peak_day:
            yield remark("drawdown", facts=_facts(e, "drawdown"), change=prices.largest_drawdown)


def _value(e: CompanyEvidence) -> Remarks:
    if (accounts := e.dossier.fundamentals) and accounts.market_value:
        names = ["value", "earnings"] if accounts.price_to_earnings else ["value"]
        yield remark("market_value", accounts, facts=_facts(e, *names), weight=0.45)
    if accounts and (change := accounts.revenue_growth):
        yield remark(
            "growth", facts=_facts(e, "growth"), weight=unusual(change, 0.1), change=change
        )


def latest_story(e: Evidence) -> Remarks:
    """The weightiest, if it is still news."""
    day = min(e.window.end or e.made, e.made)
    told = [
        (story.importance * 0.5 ** (age / RECENT), company, n)
        for company in e.leaders
        for n, story in enumerate(company.news)
        if story.date and not story.is_routine and (age := (day - story.date).days) <= RECENT
    ]
    if told:
        weight, company, n = max(told, key=lambda entry: entry[0])
        facts, weight = [f"{company.id}:story:{n}"], unusual(weight, 0.2)
        yield remark("story", company, company.news[n], facts=facts, weight=weight)


def _among_rivals(e: CompanyEvidence) -> Remarks:
    dates = [story.date for story in e.company.news if story.date]
    own = e.dossier.reputation
    if own and own.score is not None and dates and (own.day - max(dates)).days <= RECENT:
        rivals = {n: r for n, r in enumerate(e.dossier.rivals) if r.reputation.score is not None}
        facts = [*_facts(e, "reputation"), *(f"rival:{n}" for n in rivals)]
        weight = unusual(own.score - 50, 15)
        yield remark("reputation", own, list(rivals.values()), facts=facts, weight=weight)


def _described(e: CompanyEvidence) -> Remarks:
    if e.company.summary:
        yield remark("described", e.company, facts=[f"{e.company.id}:description"])
    if e.dossier.withheld:
        yield remark(
            "withheld",
            [m.noun for name in e.dossier.withheld if (m := e.measures.get(name)) and not m.of],
        )


def _reputation(e: CompanyEvidence) -> Remarks:
    if not (own := e.dossier.reputation):
        yield remark("no_news")
    elif own.score is None:
        yield remark("too_little_news", own, least=LEAST_STORIES)
    else:
        yield remark("score", own, facts=_facts(e, "reputation"))
        yield remark("trend", earlier=own.earlier)
        if e.company.web_news_outcome in FAILURES:
            yield remark("news_missed")
