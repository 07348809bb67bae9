"""The evidence as single facts: what the crew is told, the checker checks and a page cites.

Saved reports cite facts by key, so a key never changes its meaning.
"""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from kgreport.core.evidence import (
    CityEvidence,
    Company,
    CompanyEvidence,
    Comparison,
    Evidence,
    GroupEvidence,
    Standing,
)
from kgreport.core.figures import Figure, Total, Totals
from kgreport.core.market import Moves
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.reports import ratios
from kgreport.reports.facts import dossier
from kgreport.reports.facts.fact import Fact, Value, figure_key, known


def facts_of(evidence: Evidence) -> dict[str, Fact]:
    totals = evidence.totals if isinstance(evidence, GroupEvidence) else Totals()
    seen, measures = evidence.graph.offices_as_of, evidence.columns
    found = [
        *(fact for c in evidence.companies for fact in _company(c, measures, totals, seen)),
        *_own(evidence),
        *(Fact(f"link:{n}", "link", (link,)) for n, link in enumerate(evidence.links)),
        *(
            Fact(f"industry:{name}", "industry", (name, count), text=f"{count} {name}")
            for name, count in (evidence.city_industries.items() if evidence.kind == "city" else ())
        ),
        *(
            Fact(f"tool:{n}", "explored", (found,), text=f"{found.arguments} {found.result}")
            for n, found in enumerate(evidence.explored)
        ),
    ]
    return {fact.key: fact for fact in found}


def _own(evidence: Evidence) -> Iterator[Fact]:
    match evidence.kind:
        case "company":
            yield from dossier.facts(evidence)
        case "screen":
            yield Fact("counts", "screen.counted", values=known({"count": evidence.total}))
            yield from (Fact(f"group:{g.name}", "screen.grouped", (g,)) for g in evidence.groups)
        case "comparison":
            for item in evidence.items:
                yield from _item(item)
        case _:
            yield from _group(evidence)


def _item(item: CityEvidence | CompanyEvidence) -> Iterator[Fact]:
    if item.kind == "company":
        yield from (f for f in facts_of(item).values() if f.macro == "figure")
        return
    yield Fact(f"{item.city.id}:counts", "sides.counted", (item,))
    if item.local:
        yield Fact(f"{item.city.id}:local", "local.fact", (item.local,))


def _company(
    company: Company, measures: list[Measure], totals: Totals, offices_as_of: dt.date | None
) -> Iterator[Fact]:
    def fact(kind: str, owner: str = company.id, **fields: Any) -> Fact:
        return Fact(f"{company.id}:{kind}", kind, (company,), owner, **fields)

    def figure(measure: Measure, stated: Figure) -> Fact:
        kind, values = measure.name, _values(measure, stated.value)
        if measure in RANKING:
            if stated.amount and stated.currency:
                values.append(Value(kind, stated.amount, stated.currency))
            values += known({f"share.{kind}": ratios.share(stated, totals.of(measure))}, "%")
        years = frozenset(filter(None, [stated.period]))
        recorded = frozenset([stated.as_of] if stated.as_of and not stated.year else [])
        about = company, measure, stated
        key, kind = figure_key(company.id, measure), "own" if measure.is_own else kind
        return Fact(key, kind, about, company.id, values, years, recorded, macro="figure")

    seen = offices_as_of if company.offices and not company.headquartered else None
    yield fact("profile", dates=frozenset(filter(None, [seen])))
    if company.summary:
        yield fact("description", text=company.summary)
    yield from (figure(m, stated) for m in measures if (stated := company.figure(m)))
    if quote := company.quote:
        day = frozenset([quote.date])
        price = Value("price", quote.price, quote.currency)
        yield fact("quote", values=[price, *_changes(quote)], dates=day)
        if quote.index:
            yield fact("index", owner=quote.index.name, values=_changes(quote.index), dates=day)
    for n, article in enumerate(company.news):
        yield Fact(
            f"{company.id}:story:{n}",
            "story",
            (company, article),
            company.id,
            known({"sentiment": article.tone}),
            dates=frozenset(filter(None, [article.date])),
            text=". ".join(filter(None, [article.title, article.text, *article.outlets])),
            url=article.url,
        )


def _unit(measure: Measure) -> str:
    return {"money": "USD", "fraction": "%"}.get(measure.unit, "")


def _values(measure: Measure, value: float | None) -> list[Value]:
    name = measure.name if measure in RANKING else f"measured.{measure.name}"
    return known({name: value}, _unit(measure))


def _changes(moves: Moves) -> list[Value]:
    periods = {"change.week": moves.week, "change.month": moves.month, "change.year": moves.year}
    return known(periods, "%")


def _group(evidence: GroupEvidence) -> Iterator[Fact]:
    totals, km = evidence.totals, evidence.within_km if evidence.kind == "city" else 0
    counts = {
        "count": totals.organizations,
        "count.public": totals.public,
        "count.dissolved": totals.dissolved,
    }
    if len(evidence.companies) == totals.organizations:
        counts["count.private"] = sum(company.public is False for company in evidence.companies)
    if totals.knows_headquarters:
        counts["count.based"] = totals.headquartered
        counts["count.elsewhere"] = totals.based_elsewhere
        counts["count.unplaced"] = (
            totals.organizations - totals.headquartered - totals.based_elsewhere
        )
    if evidence.kind == "city" and evidence.local:
        yield Fact("local", "local.fact", (evidence.local,))
    if evidence.kind == "industry" and evidence.hubs:
        yield Fact("hubs", "local.fact", (evidence.hubs.nation,))
    yield Fact("counts", "counts", (totals,), values=known(counts | {"km": km or None}))

    for kind, measure in evidence.measures.items():
        if not (total := totals.of(measure)).added:
            continue
        about = measure, total, totals
        if measure not in RANKING:
            values = _values(measure, total.value)
            yield Fact(f"total:{kind}", "total", about, None, values, _years(total))
            continue
        sums = {kind: total.sum, f"{kind}.median": total.median, f"{kind}.based": total.based}
        coverage = {f"count.known.{kind}": total.known, "count": totals.organizations}
        share = {f"share.{kind}.based": ratios.based_share(total)}
        values = [*known(sums, _unit(measure)), *known(coverage), *known(share, "%")]
        yield Fact(kind, f"total_{kind}", about, None, values, _years(total), macro="total")

    if own := evidence.main:
        yield Fact("main", "main", (own,))
        for kind, measure in evidence.measures.items():
            yield Fact(f"main:{kind}", "main_total", (measure, own.of(measure), own))

    if (main := totals.of(MAIN)).added > 1 and main.sum:
        shares = {
            f"share.{MAIN.name}.largest": ratios.top_share(main),
            f"share.{MAIN.name}.top_four": ratios.top_four_share(main),
        }
        rest = known({f"{MAIN.name}.rest": ratios.without_largest(main)}, _unit(MAIN))
        values = [*known(shares, "%"), *rest, *known({"hhi": ratios.hhi(main)})]
        said = MAIN, main.leader, ratios.concentration(main)
        yield Fact("concentration", "concentration", said, values=values)
    if compared := evidence.comparison:
        yield from (fact for standing in compared.standings for fact in _city(standing, compared))


def _city(standing: Standing, comparison: Comparison) -> Iterator[Fact]:
    city, totals = standing.city.id, standing.totals
    # The report's own city has totals on two bases, and the wording must say which is meant.
    basis = ".based" if standing is comparison.own and comparison.basis == "headquarters" else ""
    values = [
        *known({"rank": standing.rank, "count.cities": comparison.cities_ranked}),
        Value("count.ranked", standing.ranked_companies),
        Value(f"count{basis}", totals.organizations),
        *(v for m in RANKING[::-1] for v in known({m.name + basis: totals.of(m).sum}, _unit(m))),
    ]
    yield Fact(f"{city}:standing", "standing", (standing,), city, values)
    if (quotient := ratios.location_quotient(standing, comparison)) is not None:
        counts = {
            "quotient": quotient,
            f"count{basis}": totals.organizations,
            "count.city": standing.in_any_industry,
            "count.graph.industry": comparison.industry_in_graph,
            "count.graph": comparison.all_in_graph,
        }
        shares = dict(
            zip(
                ("share.city", "share.graph"),
                ratios.industry_shares(standing, comparison),
                strict=True,
            )
        )
        values = [*known(counts), *known(shares, "%")]
        yield Fact(f"{city}:quotient", "quotient", (standing, comparison, quotient), city, values)


def _years(total: Total) -> frozenset[int]:
    return frozenset(filter(None, [total.first_year, total.last_year]))
