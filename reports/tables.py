"""Which rows and columns a report's tables have, and in what order."""

from typing import NamedTuple

from kgreport.core.evidence import Company, CompanyEvidence, Comparison, Evidence, Standing
from kgreport.core.market import Quote
from kgreport.core.measures import RANKING, SHOWN, Measure
from kgreport.core.news import Story
from kgreport.reports import ratios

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


def relations(evidence: CompanyEvidence) -> dict[str, Related]:
    """The links of a report's one company, as its investors, subsidiaries and so on."""
    found = {}
    for relation, (kind, is_through) in RELATIONS.items():
        links = [
            link
            for link in evidence.links
            if link.kind == kind and (link.through == evidence.company.name) == is_through
        ]
        if links:
            names = links[0].companies if is_through else [link.through for link in links]
            found[relation] = Related(names, links[0].of_this_kind)
    return found


def columns(companies: list[Company]) -> list[Measure]:
    """What companies are ranked by, and every other measure that one of these has."""
    return [m for m in SHOWN if m in RANKING or any(c.figure(m) for c in companies)]


def cities(compared: Comparison) -> list[tuple[Standing, float | None]]:
    """The largest first, each with its location quotient."""
    rows = sorted(compared.standings, key=lambda standing: -standing.totals.organizations)
    return [(standing, ratios.location_quotient(standing, compared)) for standing in rows]


def indices(evidence: Evidence) -> list[Quote]:
    """A quote for each index and day."""
    found = {(q.index.name, q.date): q for c in evidence.leaders if (q := c.quote) and q.index}
    return [found[key] for key in sorted(found, key=lambda key: key[0].lower())]


def stories(company: Company) -> list[Story]:
    return [story for story in company.news if not story.is_routine] or company.news[:3]


def main_stories(evidence: CompanyEvidence) -> list[Story]:
    return stories(evidence.company)[:MAIN_STORIES]
