"""Remarks on how companies do: their order, growth, profit, standing among peers, and deals."""

from collections.abc import Sequence

from kgreport.analysis import changes
from kgreport.analysis.evaluation import evaluate
from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.figures import Total
from kgreport.core.measures import GROWTH, MAIN, MARGIN, OLD_AFTER, PROFIT, Measure
from kgreport.core.questions import ChangeOf, Order, PlaceOf, RankOf, TotalOf
from kgreport.reports import origins, sheet, tables
from kgreport.reports.facts.fact import figure_key, total_key
from kgreport.reports.records import name_of, records_of, set_of
from kgreport.reports.remarks.remark import ANSWER, MAJOR, MINOR, USUAL, Remarks, remark, unusual

MOST_ACQUIRERS = 5  # that a page names
LEAST_GROWTH = 0.02  # less may come of how lists round their figures
LONG_RUN = 5  # years
LEAST_GAP = 0.02  # a margin that is nearer than this to the median does not stand out
# What a reader would call ordinary. The further a figure is beyond it, the more its remark weighs.
ORDINARY_GROWTH = 0.04
ORDINARY_LONG_RUN_GROWTH = 0.05
ORDINARY_MARGIN = 0.1
ORDINARY_GAP = 0.05
ORDINARY_SHARE_OF_LOSSES = 0.15
ORDINARY_ACQUISITIONS = 3
LEAST_PRICE = 1000  # dollars. A deal's price below it is a token, or a list's slip


def ranked(e: Evidence, measure: Measure) -> Remarks:
    """Names the first three companies of a list that is in order of this measure."""
    if first := [c for c in e.companies if e.is_main(c) and c.current(measure)][:3]:
        facts = [figure_key(company.id, measure) for company in first]
        is_lowest = e.kind == "screen" and e.ascending
        weight = ANSWER + 0.5
        yield remark(
            "ranked",
            measure,
            first[0],
            first[1:],
            facts=facts,
            weight=weight,
            surprise=1,
            is_lowest=is_lowest,
        )


def _highest(e: GroupEvidence, measure: Measure, year: int | None = None) -> Company | None:
    """The company with the highest figure, among those that the findings are about.

    There is none if the list is incomplete, if two are level, or if the figure is not above 0.
    """
    firms = [c for c in e.in_focus if (own := c.figure(measure)) and year in (None, own.period)]
    if not e.is_whole or len(firms) < 2:
        return None
    found = evaluate(PlaceOf(of=set_of(firms), order=Order(measure=measure.name)), records_of(e))
    return found.companies[0] if (found.value or 0) > 0 and not found.is_tied else None


def _mover(e: GroupEvidence, total: Total) -> Company | None:
    """The company that does most to pull a sum's growth away from the median."""
    middle = total.median or 0
    gap = (total.pooled or 0) - middle

    def pull(company: Company) -> float:
        own = company.current(GROWTH)
        is_counted = own and own.period == total.last_year
        return (own.value - middle) * (own.base or 0) * gap if own and is_counted else 0

    first = max(e.in_focus, key=pull, default=None)
    return first if e.is_whole and first and pull(first) > 0 else None


def group_growth(e: GroupEvidence) -> Remarks:
    if (total := e.focus.of(GROWTH)).pooled is None:
        return
    if e.totals.organizations == 1:
        yield from _grew(e)
        return
    facts, weight = [total_key(e, GROWTH)], max(USUAL, unusual(total.pooled, ORDINARY_GROWTH))
    # One large company's disposal or purchase can move the sum, and then it tells of no trend.
    is_a_trend = total.added > 2 and total.is_typical and abs(total.pooled) >= LEAST_GROWTH
    left_out = _large_ones_left_out(e, total.last_year)
    surprise = unusual(total.pooled - ORDINARY_GROWTH, 0.06) if is_a_trend and not left_out else 0
    yield remark(
        "group_growth", total, facts=facts, weight=weight, surprise=surprise, change=total.pooled
    )
    mover = None
    if total.median is not None and not total.is_typical:
        mover = _mover(e, total)
        yield remark("median_growth", mover, facts=facts, change=total.median)
    fastest = _highest(e, GROWTH, total.last_year)
    if (
        fastest
        and not (mover and mover.id == fastest.id)
        and (fastest.value(GROWTH) or 0) >= LEAST_GROWTH
    ):
        facts = [figure_key(fastest.id, GROWTH)]
        among = total.added if total.added < e.focus.organizations else None
        yield remark(
            "fastest", fastest.name, facts=facts, change=fastest.value(GROWTH), among=among
        )
    if left_out:
        facts = [figure_key(c.id, GROWTH) for c in left_out if c.current(GROWTH)]
        yield remark("growth_leaves_out", left_out, facts=facts)


def _large_ones_left_out(e: GroupEvidence, year: int | None) -> list[Company]:
    """Those with a tenth of the revenue or more whose newest growth is not of that year."""
    least = (e.focus.of(MAIN).sum or 0) / 10

    def is_left_out(company: Company) -> bool:
        revenue, growth = company.current(MAIN), company.current(GROWTH)
        is_large = revenue and not revenue.in_parent and revenue.value >= least
        return bool(is_large) and not (growth and growth.period == year)

    return [company for company in e.in_focus if is_left_out(company)]


def group_profit(e: GroupEvidence) -> Remarks:
    if e.totals.organizations == 1:
        yield from earned(e)
        return
    yield from _margins(e)
    profit = e.focus.of(PROFIT)
    if e.sort != PROFIT.name and (first := _highest(e, PROFIT)):
        facts = [figure_key(first.id, PROFIT)]
        yield remark("top_earner", first, facts=facts, weight=MINOR)
    if profit.negative:
        facts = [total_key(e, PROFIT)]
        part = profit.negative / profit.added
        beyond = max(0, part - ORDINARY_SHARE_OF_LOSSES) if profit.negative > 2 else 0
        yield remark(
            "losses",
            facts=facts,
            weight=unusual(part, ORDINARY_SHARE_OF_LOSSES),
            surprise=unusual(beyond, ORDINARY_SHARE_OF_LOSSES),
            count=profit.negative,
            known=profit.added,
        )


def _margins(e: GroupEvidence) -> Remarks:
    """Names the leader whose margin is furthest from the median, if one stands out.

    Where too few margins are known for a median, it gives the whole group's.
    """
    if origins.disputed(e.leaders):
        return  # one would stand out by how its publisher counts revenue
    margin = e.focus.of(MARGIN)
    known = [(c, own.value) for c in e.leaders if e.is_main(c) and (own := c.current(MARGIN))]
    if known and margin.known > 2 and (middle := margin.median) is not None:
        company, value = max(known, key=lambda pair: abs(pair[1] - middle))
        if abs(gap := value - middle) >= LEAST_GAP:
            facts = [figure_key(company.id, MARGIN), total_key(e, MARGIN)]
            weight = unusual(gap, ORDINARY_GAP)
            # A small firm with an odd margin is often of an odd kind, and so heads no page.
            is_large = 5 * (company.value(MAIN) or 0) > (e.focus.of(MAIN).sum or 0)
            yield remark(
                "stands_out",
                company,
                margin,
                facts=facts,
                weight=weight,
                surprise=unusual(gap, 0.4) if is_large else 0,
                gap=gap,
            )
    elif margin.pooled is not None and margin.added > 1:
        yield remark("group_margin", margin, facts=[total_key(e, MARGIN)], weight=MINOR)


def _grew(e: Evidence) -> Remarks:
    company = e.companies[0]
    if (growth := company.figure(GROWTH)) and (year := growth.period):
        facts = [figure_key(company.id, GROWTH)]
        weight = max(USUAL, unusual(growth.value, ORDINARY_GROWTH))
        is_behind = tables.is_behind(company, GROWTH)  # and so it makes no headline
        yield remark(
            "grew",
            growth,
            facts=facts,
            weight=MINOR if is_behind else weight,
            surprise=0 if is_behind else unusual(growth.value - ORDINARY_GROWTH, 0.15),
            change=growth.value,
            first=year - 1,
            last=year,
            later=company.figure(MAIN) if is_behind else None,
        )


def trend(e: CompanyEvidence) -> Remarks:
    """Tells how revenue has moved, over the financial years that compare with the newest."""
    yield from _grew(e)
    company = e.company
    if not (now := company.figure(MAIN)) or not now.year:
        return
    years = company.years(MAIN)
    past = {year: years[year] for year in changes.earlier_years(company, MAIN)}
    if not past:
        return

    def facts(*years: int | None) -> list[str]:
        return [f"{company.id}:{MAIN.name}:{year}" for year in years]

    question = ChangeOf(of=set_of([company]), measure=MAIN.name, since=min(past))
    for change in evaluate(question, records_of(e)).changes:
        if change.rate is not None and now.year - min(past) > 1:
            weight = max(MINOR, unusual(change.yearly_rate, ORDINARY_LONG_RUN_GROWTH))
            # A fall may only be of businesses that it sold, and a short run says little.
            is_a_rise = change.rate > 0 and now.year - min(past) >= LONG_RUN
            is_in_dollars = change.then.currency in (None, "USD") and not change.publisher
            surprise = unusual(change.yearly_rate, 0.2) if is_a_rise and is_in_dollars else 0
            cited = facts(min(past), now.year)
            yield remark("long_run", change, facts=cited, weight=weight, surprise=surprise)
    peak = max(past.values(), key=lambda figure: figure.amount or figure.value)
    is_told_already = peak.year == min(past)  # as the start of the long run
    if not (is_told_already or company.breaks(MAIN)) and (history.rate(peak, now) or 0) < 0:
        yield remark("peak", peak, facts=facts(peak.year))


def earned(e: Evidence) -> Remarks:
    company = e.companies[0]
    if not (profit := company.figure(PROFIT)):
        return
    margin, facts = company.figure(MARGIN), [figure_key(company.id, PROFIT)]
    if margin and margin.period == profit.period:
        facts.append(figure_key(company.id, MARGIN))
    else:
        margin = None
    if profit.value < 0:
        weight, surprise = MAJOR, 0.7
    else:
        surprise = unusual(max(0, margin.value - ORDINARY_MARGIN), 0.25) if margin else 0
        weight = max(USUAL, unusual(margin.value if margin else 0, ORDINARY_MARGIN))
    is_behind = company.figure(MAIN) and tables.is_of_another_year(company, PROFIT)
    other = sheet.disputed(company, PROFIT)
    if is_behind or other or (e.kind == "company" and sheet.later_publishers(e)):
        surprise = 0  # no headline is a disputed figure, or a list's for a year after the filing's
    yield remark("earned", profit, margin, facts=facts, weight=weight, surprise=surprise)
    if other:
        yield remark("disputed", profit, other, facts=facts)
    before = company.years(PROFIT).get((profit.year or 0) - 1)
    if before and before.value * profit.value < 0:
        facts = [f"{figure_key(company.id, PROFIT)}:{before.period}"]
        yield remark("turned", before, facts=facts, weight=MAJOR)


def among_peers(e: CompanyEvidence) -> Remarks:
    """Ranks the company among two or more peers: by margin if that is known, and else by size."""
    for measure in (MARGIN, MAIN):
        peers = [peer for peer in e.dossier.peers if peer.current(measure)]
        if e.company.current(measure) and len(peers) > 1:
            yield from _rank_among(e, peers, measure)
            return


def _rank_among(e: CompanyEvidence, peers: Sequence[Company], measure: Measure) -> Remarks:
    firms, records = [e.company, *peers], records_of(e)
    rank = evaluate(
        RankOf(of=set_of(firms), company=name_of(e.company), measure=measure.name), records
    )
    median = evaluate(TotalOf(of=set_of(peers), measure=measure.name, method="median"), records)
    yield remark(
        "among_peers",
        measure,
        facts=[figure_key(firm.id, measure) for firm in firms],
        weight=0.7 if rank.value in (1, rank.covered) else MINOR,  # first or last is news
        place=int(rank.value or 0),
        is_tied=rank.is_tied,
        count=rank.covered,
        median=median.value,
    )


def deals(e: CompanyEvidence) -> Remarks:
    """Tells who bought the company, the earliest first, and what it has bought."""
    every = dict(enumerate(e.dossier.deals))  # the latest first; a deal is cited by its number
    sold = [n for n, deal in every.items() if deal.relation == "acquirer"]
    for n in reversed(sold[:MOST_ACQUIRERS]):
        yield remark("acquired_by", every[n], facts=[f"deal:{n}"], weight=1)
    bought = {n: deal for n, deal in every.items() if deal.relation == "acquisition"}
    dates = [deal.since for deal in bought.values() if deal.since]
    is_stale = bool(dates) and int(max(dates)[:4]) <= e.made.year - OLD_AFTER
    if is_stale and sheet.report(e):
        return  # its table has them; beside a filing of today they are no finding
    recency = MINOR if is_stale else 1
    if len(bought) > 1:
        years = sorted({date[:4] for date in dates}) if len(dates) == len(bought) else []
        weight = unusual(len(bought), ORDINARY_ACQUISITIONS) * recency
        facts = [f"deal:{n}" for n in list(bought)[:MOST_ACQUIRERS]]
        yield remark("acquisitions", facts=facts, weight=weight, count=len(bought), years=years)
    if bought:
        n = max(bought, key=lambda n: bought[n].price or 0)
        is_only = len(bought) == 1
        if is_only or (bought[n].price or 0) >= LEAST_PRICE:
            is_tied = [deal.price for deal in bought.values()].count(bought[n].price) > 1
            figures = {"is_only": is_only, "is_tied": is_tied}
            weight = 0.5 * recency
            yield remark("largest_deal", bought[n], facts=[f"deal:{n}"], weight=weight, **figures)
