"""A US filer's ten years from the SEC, for a report on a company that was never imported."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import wait
from functools import cache

from pydantic import TypeAdapter

from kgreport.core import history, publishers
from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES, Company, Outcome
from kgreport.core.errors import UsageError
from kgreport.core.figures import Figure
from kgreport.core.measures import DERIVED
from kgreport.core.settings import Settings
from kgreport.sources import sec
from kgreport.sources.web import Answer, Source

FRESH_SECONDS = 24 * 3600
log = logging.getLogger(__name__)


def ask(company: Company, settings: Settings) -> Callable[[], Answer | None]:
    """Starts the look-up. What it returns waits for the answer, until the report's deadline."""
    ticker, caller = company.ticker or ".", sec.caller(settings)
    if not ticker.replace("-", "").isalnum():  # not listed in the US
        return lambda: None
    if not caller:
        if not any(figure.filing for figure in company.figures.values()):
            _advise()
        return lambda: None
    deadline = time.monotonic() + settings.web_seconds
    try:
        edgar = sec.Edgar(caller, settings.web_seconds, deadline)
    except UsageError:
        log.warning("The SEC was not asked: SEC_USER_AGENT must hold a name and an e-mail address.")
        return lambda: None

    def look_up() -> Answer:
        with edgar:
            source = Source(settings.home / "web", 1, deadline)
            listed = source.ask("sec listings", FRESH_SECONDS, edgar.listings)
            cik = next((cik for cik, own in (listed.value or {}).items() if ticker in own), None)
            if not cik:
                return Answer(listed.outcome if listed.outcome in FAILURES else "empty")
            return source.ask(
                f"sec annual reports {cik}",
                FRESH_SECONDS,
                lambda: _series().dump_python(edgar.accounts(cik).series, mode="json"),
            )

    def awaited() -> Answer:
        wait([started], max(0, deadline - time.monotonic()))
        if not started.done():
            return Answer("late")
        return Answer("down") if started.exception() else started.result()

    started = in_background(look_up)
    return awaited


@cache
def _advise() -> None:
    """Once, however many companies are compared."""
    log.info(
        'With SEC_USER_AGENT set to "Your Name you@example.com", this report would add '
        "ten years of accounts from the SEC."
    )


def with_accounts(company: Company, answer: Answer, year: int | None) -> tuple[Company, Outcome]:
    """A filing's year takes the place of the same year from any other source."""
    if answer.value:
        derived = {measure.name for measure in DERIVED}
        stored = (company.figures.keys() | company.history.keys()) - derived
        own = {
            name: list(
                dict.fromkeys(
                    filter(None, [company.figures.get(name), *company.history.get(name, [])[::-1]])
                )
            )
            for name in sorted(stored)
        }
        series = publishers.joined(
            *publishers.aligned([_series().validate_python(answer.value), own])
        )
        figures, past = history.shown({name: own for name, own in series.items() if own}, year)
        company = company.model_copy(update={"figures": figures, "history": past})
    return company, answer.outcome


def _series() -> TypeAdapter[dict[str, list[Figure]]]:
    return TypeAdapter(dict[str, list[Figure]])
