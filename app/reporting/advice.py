"""What the user could do to make a page truer. It goes to stderr, and never on the page."""

import logging

from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence
from kgreport.core.measures import MAIN
from kgreport.kg.read.lookup import how_to_fill
from kgreport.reports.phrases import some, source_name

NAMED = 3
FEW = 3  # companies
log = logging.getLogger(__name__)


def advise(evidence: Evidence) -> None:
    if evidence.kind == "city" and evidence.totals.organizations < FEW:
        log.info("%s", how_to_fill(evidence.graph, evidence.city))
    if evidence.kind == "screen" and evidence.in_metro:
        log.info("--metro, in the place of --city, takes in a city's metro area.")
    pairs = {
        frozenset([company.name, twin]): f"{company.name} and {twin}"
        for company in evidence.companies
        for twin in company.may_be
    }
    if pairs:
        log.warning(
            "These may be one company, but count as two: %s. `kgreport graph review` shows why, "
            "and `kgreport import corrections` settles it.",
            "; ".join([*pairs.values()][:NAMED]).removesuffix(".")
            + ("; and more" if len(pairs) > NAMED else ""),
        )
    if withheld := list(filter(_lacks_growth, evidence.leaders or evidence.companies)):
        years = withheld[0].years(MAIN)
        then, now = years[max(years) - 1], years[max(years)]
        log.info(
            "The newest growth of %s is withheld, for want of a common publisher: the %s of %s is "
            "from %s for %d, and from %s for %d. Import the missing year from either. If they are "
            "editions of one list, import both with the same --publisher NAME.",
            some([company.name for company in withheld], NAMED),
            MAIN.word,
            withheld[0].name,
            *(source_name(then.publisher or ""), then.period),
            *(source_name(now.publisher or ""), now.period),
        )


def _lacks_growth(company: Company) -> bool:
    years = company.years(MAIN)
    return bool(years) and history.newest_change(years, max(years)) < max(years)
