"""The evidence as single facts: what the crew is told, the checker checks and a page cites.

Saved reports cite facts by key, so a key never changes its meaning.
"""

from collections.abc import Iterator
from typing import Any

from kgreport.core.evidence import Company, Comparison, Evidence, Figure, Standing, Total
from kgreport.core.market import Moves
from kgreport.reports import ratios
from kgreport.reports.facts import dossier
from kgreport.reports.facts.fact import Fact, Value, known


def facts_of(evidence: Evidence) -> dict[str, Fact]:
    own = evidence.dossier
    found = [
        *(fact for company in evidence.companies for fact in _company(company, evidence)),
        *(dossier.facts(evidence.companies[0], own) if own else _group(evidence)),
        *(_cities(evidence.comparison) if evidence.comparison else ()),
        *(Fact(f"link:{n}", "link", (link,)) for n, link in enumerate(evidence.links)),
        *(
            Fact(f"industry:{name}", "industry", (name, count), text=f"{count} {name}")
            for name, count in evidence.city_industries.items()
        ),
        *(
            Fact(f"tool:{n}", "explored", (found,), text=f"{found.arguments} {found.result}")
            for n, found in enumerate(evidence.explored)
        ),
    ]
    return {fact.key: fact for fact in found}


def _company(company: Company, evidence: Evidence) -> Iterator[Fact]:
    def fact(kind: str, owner: str = company.id, **fields: Any) -> Fact:
        return Fact(f"{company.id}:{kind}", kind, (company,), owner, **fields)

    def figure(kind: str, stated: Figure, total: Total, unit: str) -> Fact:
        values = [Value(kind, stated.value, unit)]
        if stated.amount and stated.currency:
            values.append(Value(kind, stated.amount, stated.currency))
        if total.sum and not stated.in_parent:
            values.append(Value(f"share.{kind}", 100 * stated.value / total.sum, "%"))
        recorded = frozenset([stated.as_of] if stated.as_of and not stated.year else [])
        return fact(
            kind, values=values, years=frozenset(filter(None, [stated.year])), dates=recorded
        )

    seen = evidence.graph.offices_as_of if company.offices and not company.headquartered else None
    yield fact("profile", dates=frozenset(filter(None, [seen])))
    if company.summary:
        yield fact("description", text=company.summary)
    if company.employees:
        yield figure("employees", company.employees, evidence.totals.employees, "")
    if company.revenue:
        yield figure("revenue", company.revenue, evidence.totals.revenue, "USD")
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


def _changes(moves: Moves) -> list[Value]:
    periods = {"change.week": moves.week, "change.month": moves.month, "change.year": moves.year}
    return known(periods, "%")


def _group(evidence: Evidence) -> Iterator[Fact]:
    totals, revenue = evidence.totals, evidence.totals.revenue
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
    yield Fact("counts", "counts", values=known(counts | {"km": evidence.within_km or None}))

    for kind, total, unit in (("revenue", revenue, "USD"), ("employees", totals.employees, "")):
        if total.sum is None:
            continue
        sums = {kind: total.sum, f"{kind}.median": total.median, f"{kind}.based": total.based}
        coverage = {f"count.known.{kind}": total.known, "count": totals.organizations}
        share = {f"share.{kind}.based": ratios.based_share(total)}
        values = [*known(sums, unit), *known(coverage), *known(share, "%")]
        yield Fact(kind, f"total_{kind}", values=values, years=_years(total))

    if revenue.added > 1 and revenue.sum:
        shares = {
            "share.revenue.largest": ratios.top_share(revenue),
            "share.revenue.top_four": ratios.top_four_share(revenue),
        }
        values = [
            *known(shares, "%"),
            *known({"revenue.rest": ratios.without_largest(revenue)}, "USD"),
            *known({"hhi": ratios.hhi(revenue)}),
        ]
        yield Fact("concentration", "concentration", values=values)


def _cities(comparison: Comparison) -> Iterator[Fact]:
    for standing in filter(None, [comparison.own, *comparison.others]):
        yield from _city(standing, comparison)


def _city(standing: Standing, comparison: Comparison) -> Iterator[Fact]:
    city, totals = standing.city.id, standing.totals
    # The report's own city has totals on two bases, and the wording must say which is meant.
    basis = ".based" if standing is comparison.own and comparison.basis == "headquarters" else ""
    values = [
        *known({"rank": standing.rank, "count.cities": comparison.cities_ranked}),
        Value("count.ranked", standing.ranked_companies),
        Value(f"count{basis}", totals.organizations),
        *known({f"revenue{basis}": totals.revenue.sum}, "USD"),
        *known({f"employees{basis}": totals.employees.sum}),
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
        shares = {
            "share.city": totals.organizations / standing.in_any_industry,
            "share.graph": comparison.industry_in_graph / comparison.all_in_graph,
        }
        values = [*known(counts), *known(shares, "%")]
        yield Fact(f"{city}:quotient", "quotient", (standing,), city, values)


def _years(total: Total) -> frozenset[int]:
    return frozenset(filter(None, [total.first_year, total.last_year]))
