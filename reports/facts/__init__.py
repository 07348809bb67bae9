"""The evidence as single facts, which a page cites.

Saved reports cite facts by key, so a key never changes its meaning.
"""

from collections.abc import Iterator

from kgreport.analysis import concentration
from kgreport.core.companies import Company
from kgreport.core.evidence import CityEvidence, CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.measures import MAIN, MEASURES, RANKING, Measure
from kgreport.reports.facts import dossier, links
from kgreport.reports.facts.fact import Fact, figure_key


def facts_of(evidence: Evidence) -> dict[str, Fact]:
    measures = list((MEASURES | evidence.measures).values())
    found = [
        *(
            fact
            for c in (*evidence.companies, *evidence.consulted)
            for fact in _company(c, measures)
        ),
        *_own(evidence),
        *(Fact(f"link:{n}", "link", (link,)) for n, link in enumerate(evidence.links)),
        *(
            Fact(f"place:{n}", "local.fact", (own,))
            for n, own in enumerate(evidence.consulted_places)
        ),
        *(
            Fact(f"industry:{name}", "industry", (name, count))
            for name, count in (evidence.city_industries.items() if evidence.kind == "city" else ())
        ),
        *(
            Fact(f"tool:{n}", "explored", (found,), text=found.result)
            for n, found in enumerate(evidence.explored)
        ),
    ]
    return {fact.key: fact for fact in found}


def _own(evidence: Evidence) -> Iterator[Fact]:
    match evidence.kind:
        case "company":
            yield from dossier.facts(evidence)
        case "screen":
            yield Fact("counts", "screen.counted")
            yield from (Fact(f"group:{g.name}", "screen.grouped", (g,)) for g in evidence.groups)
        case "comparison":
            for item in evidence.items:
                yield from _item(item)
        case "connection" | "exposure" | "network" | "deals":
            yield from links.facts(evidence)
        case "answer":
            for n, statement in enumerate(evidence.facts):
                yield Fact(f"answer:{n}", "answer.stated", (statement,), url=statement.url)
        case _:
            yield from _group(evidence)


def _item(item: CityEvidence | CompanyEvidence) -> Iterator[Fact]:
    if item.kind == "company":
        yield from (f for f in facts_of(item).values() if f.macro == "figure")
        return
    yield Fact(f"{item.city.id}:counts", "sides.counted", (item,))
    if item.local:
        yield Fact(f"{item.city.id}:local", "local.fact", (item.local,))


def _company(company: Company, measures: list[Measure]) -> Iterator[Fact]:
    def fact(name: str, text: str = "") -> Fact:
        return Fact(f"{company.id}:{name}", name, (company,), company.id, text)

    yield fact("profile")
    if company.summary:
        yield fact("description", company.summary)
    for measure in measures:
        if now := company.figure(measure):
            yield Fact(
                figure_key(company.id, measure), "figure", (company, measure, now), company.id
            )
        for year, then in company.years(measure).items() if company.history else ():
            key = f"{figure_key(company.id, measure)}:{year}"
            yield Fact(key, "figure", (company, measure, then), company.id)
    if company.quote:
        yield fact("quote")
    if company.quote and company.quote.index:
        yield fact("index")
    for n, story in enumerate(company.news):
        text = ". ".join(filter(None, [story.text, *story.outlets]))
        yield Fact(
            f"{company.id}:story:{n}", "story", (company, story), company.id, text, story.url
        )


def _group(evidence: GroupEvidence) -> Iterator[Fact]:
    totals = evidence.totals
    if evidence.kind == "city" and evidence.local:
        yield Fact("local", "local.fact", (evidence.local,))
    if evidence.kind == "industry" and evidence.hubs:
        yield Fact("hubs", "local.fact", (evidence.hubs.nation,))
    yield Fact("counts", "counts", (totals,))
    yield from links.of_a_set(evidence.network, evidence.deals)
    for name, measure in evidence.measures.items():
        if (total := totals.of(measure)).added:
            yield Fact(
                name if measure in RANKING else f"total:{name}", "total", (measure, total, totals)
            )
    if own := evidence.main:
        yield Fact("main", "main", (own,))
        for name, measure in evidence.measures.items():
            yield Fact(f"main:{name}", "main_total", (measure, own.of(measure), own))
    if (main := totals.of(MAIN)).added > 1 and main.sum:
        yield Fact(
            "concentration", "concentration", (MAIN, main.leader, concentration.concentration(main))
        )
    if x := evidence.comparison:
        for standing in x.standings:
            yield Fact(f"{standing.city.id}:standing", "standing", (standing,))
            if (quotient := concentration.location_quotient(standing, x)) is not None:
                yield Fact(f"{standing.city.id}:quotient", "quotient", (standing, x, quotient))
