"""What the starter graph is filled with."""

import datetime as dt

from kgreport.core.provenance import Source
from kgreport.core.records import CompanyRecord, Dataset
from kgreport.sources import PLACES

# Raise this when a change here should reach starter graphs that are filled already.
EDITION = "9"
OFFICES_AS_OF = dt.date(2023, 6, 15)  # all but headquarters are from `recorded.toml`
SCOPE = "members of twenty American, European and Japanese stock indices, and a few others"
CREDITS = [
    "Companies: Wikipedia's contributors (CC BY-SA 4.0), through pytickersymbols, March 2026.",
    "Offices, articles and figures marked June 2023: Diffbot, through Neo4j's public data.",
    PLACES,
]
SOURCES = [
    Source(
        name="Neo4j demo graph", kinds=("copy",), publisher="Diffbot", offices_as_of=OFFICES_AS_OF
    ),
    Source(name="Wikipedia", kinds=("copy",), publisher="Wikipedia"),
]


def build() -> Dataset:
    from kgreport.sources.starter import listings, people, recorded

    listed, links = people.linked(listings.with_people())
    companies: dict[str, CompanyRecord] = {}
    for company in (*listed, *recorded.companies()):
        known = companies.get(company.id)
        companies[company.id] = known.merged(company) if known else company
    records = list(companies.values())
    return Dataset(
        as_of=listings.AS_OF,
        scope=SCOPE,
        credits=CREDITS,
        sources=SOURCES,
        companies=records,
        links=links,
    )
