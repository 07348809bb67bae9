"""What the starter graph is filled with."""

import datetime as dt

from kgreport.core.records import CompanyRecord, Dataset
from kgreport.sources import PLACES

# Raise this when a change here should reach starter graphs that are filled already.
EDITION = "5"
OFFICES_AS_OF = dt.date(2023, 6, 15)  # all but headquarters are from `recorded.toml`
SCOPE = "members of twenty American, European and Japanese stock indices, and a few others"
CREDITS = [
    "Companies: Wikipedia's contributors (CC BY-SA 4.0), through pytickersymbols, March 2026.",
    "Offices, articles and figures marked June 2023: Diffbot, through Neo4j's public data.",
    PLACES,
]


def build() -> Dataset:
    from kgreport.sources import primary
    from kgreport.sources.starter import listings, people, recorded

    listed, links = people.linked(listings.with_people())
    companies: dict[str, CompanyRecord] = {}
    for company in (*listed, *recorded.companies()):
        known = companies.get(company.id)
        if known:
            main = primary.refined(known.primary, company.categories)
            company = known.merged(company).model_copy(update={"primary": main})
        companies[company.id] = company
    records = list(companies.values())
    return Dataset(
        as_of=listings.AS_OF, scope=SCOPE, credits=CREDITS, companies=records, links=links
    )
