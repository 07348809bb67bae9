"""Named companies' figures, histories and profiles."""

import math

from kgreport.asking.answers.part import OfGraph
from kgreport.asking.years import ends, rate
from kgreport.core.evidence import Company
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.kg.read import reads
from kgreport.reports.phrases import source_name

_PROFILE = ("summary", "industry", "base", "ceo", "public")


def figures(p: OfGraph) -> None:
    ask, firms = p.ask, p.named()
    for n, measure in enumerate(map(p.chosen.measure, ask.measures)):
        known = [company for company in firms if company.figure(measure)]
        known.sort(key=lambda company: company.value(measure) or 0, reverse=not ask.ascending)
        source = p.sources(company.figure(measure) for company in known)
        if known[1:]:
            p.state(source, "compared", known, measure, ask.ascending)
        elif known:
            p.state(source, "figure", known[0], measure)
        rest = [company for company in firms if company not in known]
        for company in rest:
            past = company.years(measure)
            p.state(None, "unknown", company, measure, ask.year, past[max(past)] if past else None)
        if ask.sort and not n:
            p.companies = [*known, *rest]


def history(p: OfGraph) -> None:
    ask, years = p.ask, p.ask.period.years
    p.chosen.graph = p.graph  # with every year's figures
    for company in p.named():
        for measure in map(p.chosen.measure, ask.measures):
            every, pair = company.years(measure), ends(company, measure, years)
            past = [
                f for year, f in every.items() if not years[1:] or years[0] <= year <= years[-1]
            ]
            if ask.is_change and pair:
                p.state(p.sources(pair), "change", company, measure, *pair, rate(*pair))
                if past[2:] and years[1:]:
                    p.state(p.sources(past), "history", company, measure, past, None, False)
            elif past and not ask.is_change:
                if (
                    ask.is_cumulative
                    and measure.is_money
                    and measure.adds_up
                    and not measure.is_instant
                ):
                    total = math.fsum(figure.value for figure in past)
                    p.state(p.sources(past), "cumulative", company, measure, total, len(past))
                best = ask.sort and (min if ask.ascending else max)(past, key=lambda f: f.value)
                p.state(p.sources(past), "history", company, measure, past, best, ask.ascending)
            else:
                p.state(None, "no_history", company, measure, list(every))


def profile(p: OfGraph) -> None:
    is_whole = not p.ask.aspects or "summary" in p.ask.aspects
    for company in p.named():
        describe(p, company, [MAIN, RANKING[0]] * is_whole, is_whole=is_whole)


def describe(p: OfGraph, company: Company, sizes: list[Measure], *, is_whole: bool = False) -> None:
    asked = dict.fromkeys([*p.ask.aspects, *_PROFILE * is_whole])
    source = source_name(company.source) if company.source else p.source
    people = reads.dealings(p.graph, company) if "people" in asked else []
    values = {
        "summary": company.summary,
        "industry": "industry" in asked and reads.profile(p.graph, company.id)[1],
        "base": company.base or company.offices,
        "ceo": company.ceo,
        "public": company.public is not None,
        "ticker": company.ticker,
        "founders": company.profile and company.profile.founders,
        "people": [person for person in people if person.role and not person.is_over],
    }
    for name in asked:
        if values[name]:
            p.state(source, f"aspect_{name}", company, values[name])
        elif not is_whole:
            p.state(None, "no_aspect", company, name)
    for measure in (measure for measure in sizes if company.figure(measure)):
        p.state(p.sources([company.figure(measure)]), "figure", company, measure)
