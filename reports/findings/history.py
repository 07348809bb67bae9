"""Findings about profit, growth and deals."""

from statistics import median

from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, RANKING, Measure
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.findings.finding import ANSWER, Findings, finding, unusual


def ranked(e: Evidence, measure: Measure) -> Findings:
    """The first three, of a list that is in order of this measure."""
    firms = [company for company in e.companies if e.is_main(company)]
    if first := [company for company in firms[:3] if company.figure(measure)]:
        facts = [figure_key(company.id, measure) for company in first]
        is_lowest = e.kind == "screen" and e.ascending
        yield finding(
            "ranked", measure, *first, facts=facts, weight=ANSWER + 0.5, is_lowest=is_lowest
        )


def group_growth(e: GroupEvidence) -> Findings:
    if (total := e.focus.of(GROWTH)).pooled is None:
        return
    if e.totals.organizations == 1:
        yield from _grew(e)
        return
    facts, weight = [total_key(e, GROWTH)], max(0.6, unusual(total.pooled, 0.04))
    yield finding("group_growth", total, facts=facts, weight=weight, change=total.pooled)
    if total.added > 1 and total.largest[0] > 0:
        facts = _leaders_fact(e, GROWTH)
        yield finding("fastest", total.leader, facts=facts, change=total.largest[0])


def group_profit(e: GroupEvidence) -> Findings:
    margin, profit = e.focus.of(MARGIN), e.focus.of(PROFIT)
    if e.totals.organizations == 1:
        yield from earned(e)
        return
    known = [(c, f) for c in e.leaders if e.is_main(c) and (f := c.figure(MARGIN))]
    known = [(c, f) for c, f in known if abs((f.period or 0) - (margin.last_year or 0)) <= 1]
    if known and margin.known > 2 and (middle := margin.median) is not None:
        company, figure = max(known, key=lambda pair: abs(pair[1].value - middle))
        if abs(gap := figure.value - middle) >= 0.02:
            facts = [figure_key(company.id, MARGIN), total_key(e, MARGIN)]
            weight = unusual(gap, 0.05)
            yield finding("stands_out", company, margin, facts=facts, weight=weight, gap=gap)
    elif margin.pooled is not None and margin.added > 1:
        yield finding("group_margin", margin, facts=[total_key(e, MARGIN)], weight=0.4)
    if profit.added > 1 and profit.largest[0] > 0 and e.sort != PROFIT.name:
        facts, amount = _leaders_fact(e, PROFIT), profit.largest[0]
        yield finding("top_earner", profit.leader, facts=facts, weight=0.4, amount=amount)
    if profit.negative:
        facts, weight = [total_key(e, PROFIT)], unusual(profit.negative / profit.added, 0.15)
        yield finding(
            "losses", facts=facts, weight=weight, count=profit.negative, known=profit.added
        )


def total_key(e: GroupEvidence, measure: Measure) -> str:
    if e.focus is not e.totals:
        return f"main:{measure.name}"
    return measure.name if measure in RANKING else f"total:{measure.name}"


def _leaders_fact(e: GroupEvidence, measure: Measure) -> list[str]:
    name = e.focus.of(measure).leader
    return [figure_key(company.id, measure) for company in e.companies if company.name == name][:1]


def _grew(e: Evidence) -> Findings:
    company = e.companies[0]
    if (growth := company.figure(GROWTH)) and growth.period:
        facts, weight = [f"{company.id}:{GROWTH.name}"], max(0.6, unusual(growth.value, 0.04))
        yield finding("grew", facts=facts, weight=weight, change=growth.value, year=growth.period)


def trend(e: CompanyEvidence) -> Findings:
    """Only financial years, and only those that can be compared with the newest."""
    yield from _grew(e)
    if not (now := e.company.figure(MAIN)) or not now.year:
        return
    alike = (f for f in e.company.years(MAIN).values() if f.year and f.year <= now.year)
    past = [f for f in alike if f.is_like(now)]
    sizes = {figure.year or 0: figure.amount or figure.value for figure in past}
    first, top = min(sizes), max(sizes, key=sizes.__getitem__)

    def facts(*years: int) -> list[str]:
        return [f"{e.company.id}:{MAIN.name}:{year}" for year in years]

    if now.year - first > 1 and sizes[first] > 0:
        change = sizes[now.year] / sizes[first] - 1
        yearly = (1 + change) ** (1 / (now.year - first)) - 1
        spans = {"first": first, "last": now.year, "change": change, "yearly": yearly}
        weight = max(0.5, unusual(yearly, 0.05))
        yield finding("long_run", past[0], facts=facts(first, now.year), weight=weight, **spans)
    if first < top < now.year and sizes[top] > sizes[now.year]:
        yield finding("peak", e.company.years(MAIN)[top], facts=facts(top))


def earned(e: Evidence) -> Findings:
    company = e.companies[0]
    if profit := company.figure(PROFIT):
        margin = company.figure(MARGIN)
        margin = margin if margin and margin.period == profit.period else None
        facts = [f"{company.id}:{m.name}" for m in (PROFIT, *[MARGIN] * bool(margin))]
        weight = 0.95 if profit.value < 0 else max(0.6, unusual(margin.value if margin else 0, 0.1))
        yield finding("earned", profit, margin, facts=facts, weight=weight)


def among_peers(e: CompanyEvidence) -> Findings:
    """On margin, else on size, against at least two."""
    for measure in (MARGIN, MAIN):
        others = [peer for peer in e.dossier.peers if peer.figure(measure)]
        if (own := e.company.value(measure)) is not None and others[1:]:
            values = [peer.value(measure) or 0 for peer in others]
            facts = [figure_key(firm.id, measure) for firm in (e.company, *others)]
            place = 1 + sum(value > own for value in values)
            yield finding(
                "among_peers",
                measure,
                facts=facts,
                weight=0.7 if place in (1, len(others) + 1) else 0.4,
                place=place,
                count=len(others),
                median=median(values),
            )
            return


def deals(e: CompanyEvidence) -> Findings:
    every = dict(enumerate(e.dossier.deals))
    for n, deal in [pair for pair in every.items() if pair[1].relation == "acquirer"][:5][::-1]:
        yield finding("acquired_by", deal, facts=[f"deal:{n}"], weight=1)
    bought = {n: deal for n, deal in every.items() if deal.relation == "acquisition"}
    if len(bought) > 1:
        years = sorted({deal.since[:4] for deal in bought.values() if deal.since})
        yield finding(
            "acquisitions", weight=unusual(len(bought), 3), count=len(bought), years=years
        )
    if bought:
        n = max(bought, key=lambda n: bought[n].price or 0)
        if len(bought) == 1 or bought[n].price:
            yield finding(
                "dearest", bought[n], facts=[f"deal:{n}"], weight=0.5, is_only=len(bought) == 1
            )
