"""What code works out from the evidence."""

import datetime as dt
from typing import NamedTuple

from kgreport.core.evidence import Comparison, Evidence, Standing, Total
from kgreport.core.news import Story

LEAST_FOR_QUOTIENT = 5
MAIN_STORIES = 10
# Each with its kind of link, and whether the report's company is what the link runs through.
RELATIONS = {
    "parents": ("parent", False),
    "subsidiaries": ("parent", True),
    "board": ("board member", False),
    "investors": ("investor", False),
    "holdings": ("investor", True),
    "suppliers": ("supplier", False),
    "customers": ("supplier", True),
    "competitors": ("competitor", False),
}


class Related(NamedTuple):
    names: list[str]
    total: int


def relations(evidence: Evidence) -> dict[str, Related]:
    """The links of a report's one company, as its investors, subsidiaries and so on."""
    found = {}
    for relation, (kind, is_through) in RELATIONS.items():
        links = [
            link
            for link in evidence.links
            if link.kind == kind and (link.through == evidence.companies[0].name) == is_through
        ]
        if links:
            names = links[0].companies if is_through else [link.through for link in links]
            found[relation] = Related(names, links[0].of_this_kind)
    return found


def main_stories(evidence: Evidence) -> list[Story]:
    """Those that a company's own report lists."""
    news = evidence.companies[0].news
    return [story for story in news if not story.is_routine][:MAIN_STORIES] or news[:3]


def first_recorded(evidence: Evidence) -> dt.date | None:
    """When the source of the oldest listed figure recorded it."""
    figures = (figure for c in evidence.companies for figure in (c.revenue, c.employees) if figure)
    return min((figure.as_of for figure in figures if figure.as_of), default=None)


def top_share(total: Total) -> float | None:
    """The largest firm's share, to 1."""
    return total.largest[0] / total.sum if total.sum else None


def hhi(total: Total) -> float | None:
    """The Herfindahl-Hirschman index: the sum of squared shares, to 10,000."""
    return 10_000 * total.squares / total.sum**2 if total.sum and total.squares else None


def top_four_share(total: Total) -> float | None:
    return sum(total.largest) / total.sum if total.sum else None


def without_largest(total: Total) -> float | None:
    return total.sum - total.largest[0] if total.sum and total.added > 1 else None


def based_share(total: Total) -> float | None:
    return total.based / total.sum if total.sum and total.based is not None else None


def location_quotient(standing: Standing | None, comparison: Comparison) -> float | None:
    """(industry in city / all in city) / (industry in graph / all in graph), on company counts.

    Withheld on too few companies, and for a whole economy, where it is always 1.
    """
    if not standing or standing.totals.organizations < LEAST_FOR_QUOTIENT:
        return None
    if comparison.industry_in_graph == comparison.all_in_graph:
        return None
    in_city = standing.totals.organizations / standing.in_any_industry
    return in_city / (comparison.industry_in_graph / comparison.all_in_graph)
