"""Remarks on profit, growth and deals."""

from collections.abc import Sequence

from kgreport.analysis.evaluation import evaluate
from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, RANKING, Measure
from kgreport.core.questions import ChangeOf, Order, PlaceOf, RankOf, TotalOf
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.records import name_of, records_of, set_of
from kgreport.reports.remarks.remark import ANSWER, Remarks, remark, unusual

ACQUIRERS = 5  # that a page names


def ranked(e: Evidence, measure: Measure) -> Remarks:
    """The first three, of a list that is in order of this measure."""
    if first := [c for c in e.companies if e.is_main(c) and c.current(measure)][:3]:
        facts = [figure_key(company.id, measure) for company in first]
        is_lowest = e.kind == "screen" and e.ascending
        weight = ANSWER + 0.5
        yield remark(
            "ranked", measure, first[0], first[1:], facts=facts, weight=weight, is_lowest=is_lowest
        )


def _highest(e: GroupEvidence, measure: Measure, year: int | None = None) -> Company | None:
    """Of those that the page is about. None if that is in doubt, or its figure is not above 0."""
    firms = [c for c in e.companies if e.focus is e.totals or e.is_main(c)]
    firms = [c for c in firms if (own := c.figure(measure)) and year in (None, own.period)]
    if not e.is_whole or len(firms) < 2:
        return None
    found = evaluate(PlaceOf(of=set_of(firms), order=Order(measure=measure.name)), records_of(e))
    return found.companies[0] if (found.value or 0) > 0 and not found.is_tied else None


def group_growth(e: GroupEvidence) -> Remarks:
    if (total := e.focus.of(GROWTH)).pooled is None:
        return
    if e.totals.organizations == 1:
        yield from _grew(e)
        return
    facts, weight = [total_key(e, GROWTH)], max(0.6, unusual(total.pooled, 0.04))
    yield remark("group_growth", total, facts=facts, weight=weight, change=total.pooled)
    if fastest := _highest(e, GROWTH, total.last_year):
        facts = [figure_key(fastest.id, GROWTH)]
        yield remark("fastest", fastest.name, facts=facts, change=fastest.value(GROWTH))


def group_profit(e: GroupEvidence) -> Remarks:
    if e.totals.organizations == 1:
        yield from earned(e)
        return
    yield from _margins(e)
    profit = e.focus.of(PROFIT)
    if e.sort != PROFIT.name and (first := _highest(e, PROFIT)):
        facts = [figure_key(first.id, PROFIT)]
        yield remark("top_earner", first, facts=facts, weight=0.4)
    if profit.negative:
        facts, weight = [total_key(e, PROFIT)], unusual(profit.negative / profit.added, 0.15)
        yield remark(
            "losses", facts=facts, weight=weight, count=profit.negative, known=profit.added
        )


def _margins(e: GroupEvidence) -> Remarks:
    """The leader whose margin is furthest from the median; or else that of them all."""
    margin = e.focus.of(MARGIN)
    known = [(c, own.value) for c in e.leaders if e.is_main(c) and (own := c.current(MARGIN))]
    if known and margin.known > 2 and (middle := margin.median) is not None:
        company, value = max(known, key=lambda pair: abs(pair[1] - middle))
        if abs(gap := value - middle) >= 0.02:
            facts = [figure_key(company.id, MARGIN), total_key(e, MARGIN)]
            weight = unusual(gap, 0.05)
            yield remark("stands_out", company, margin, facts=facts, weight=weight, gap=gap)
    elif margin.pooled is not None and margin.added > 1:
        yield remark("group_margin", margin, facts=[total_key(e, MARGIN)], weight=0.4)


def total_key(e: GroupEvidence, measure: Measure) -> str:
    if e.focus is not e.totals:
        return f"main:{measure.name}"
    return measure.name if measure in RANKING else f"total:{measure.name}"


def _grew(e: Evidence) -> Remarks:
    company = e.companies[0]
    if (growth := company.figure(GROWTH)) and (year := growth.period):
        facts, weight = [f"{company.id}:{GROWTH.name}"], max(0.6, unusual(growth.value, 0.04))
        yield remark(
            "grew", facts=facts, weight=weight, change=growth.value, first=year - 1, last=year
        )


def trend(e: CompanyEvidence) -> Remarks:
    """Only financial years, and only those that can be compared with the newest."""
    yield from _grew(e)
    company = e.company
    if not (now := company.figure(MAIN)) or not now.year:
        return
    years = company.years(MAIN)
    past = {y: f for y, f in years.items() if y < now.year and history.can_compare(f, now)}
    if not past:
        return

    def facts(*years: int | None) -> list[str]:
        return [f"{company.id}:{MAIN.name}:{year}" for year in years]

    question = ChangeOf(of=set_of([company]), measure=MAIN.name, since=min(past))
    for change in evaluate(question, records_of(e)).changes:
        if change.rate is not None and now.year - min(past) > 1:
            weight = max(0.5, unusual(change.yearly_rate, 0.05))
            yield remark("long_run", change, facts=facts(min(past), now.year), weight=weight)
    peak = max(past.values(), key=lambda figure: figure.amount or figure.value)
    if peak.year != min(past) and (history.rate(peak, now) or 0) < 0:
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
    weight = 0.95 if profit.value < 0 else max(0.6, unusual(margin.value if margin else 0, 0.1))
    yield remark("earned", profit, margin, facts=facts, weight=weight)


def among_peers(e: CompanyEvidence) -> Remarks:
    """On margin, else on size, against at least two."""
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
        weight=0.7 if rank.value in (1, rank.covered) else 0.4,
        place=int(rank.value or 0),
        count=rank.covered,
        median=median.value,
    )


def deals(e: CompanyEvidence) -> Remarks:
    every = dict(enumerate(e.dossier.deals))
    sold = [n for n, deal in every.items() if deal.relation == "acquirer"]
    for n in reversed(sold[:ACQUIRERS]):
        yield remark("acquired_by", every[n], facts=[f"deal:{n}"], weight=1)
    bought = {n: deal for n, deal in every.items() if deal.relation == "acquisition"}
    if len(bought) > 1:
        years = sorted({deal.since[:4] for deal in bought.values() if deal.since})
        yield remark("acquisitions", weight=unusual(len(bought), 3), count=len(bought), years=years)
    if bought:
        n = max(bought, key=lambda n: bought[n].price or 0)
        is_only = len(bought) == 1
        if is_only or bought[n].price:
            yield remark("dearest", bought[n], facts=[f"deal:{n}"], weight=0.5, is_only=is_only)
