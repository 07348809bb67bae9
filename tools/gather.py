"""From the names that were typed to the evidence of a report."""

import datetime as dt
import logging
from dataclasses import dataclass

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Evidence, Window
from kgreport.core.names import one_line
from kgreport.core.settings import Settings
from kgreport.kg import lookup, reads
from kgreport.kg.connection import Graph
from kgreport.tools.current import with_current

LISTED = 1000  # companies in a report; its totals cover them all
MOST_TOP = 50
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    city: str
    industry: str
    region: str | None
    country: str | None
    top: int
    window: Window

    def __post_init__(self) -> None:
        lookup.checked(self.city, "city")
        lookup.checked(self.industry, "industry")
        if not 1 <= self.top <= MOST_TOP:
            raise UsageError(f"--top is {self.top}. Choose from 1 to {MOST_TOP}.")
        start, end = self.window.start, self.window.end
        if start and end and start > end:
            raise UsageError(f"--start {start} is after --end {end}. Swap them.")


def gather(graph: Graph, request: Request, settings: Settings) -> Evidence:
    today = dt.datetime.now().astimezone().date()
    city = lookup.city(graph, request.city, request.region, request.country)
    industry = lookup.industry(graph, request.industry)
    log.info("Reporting on %s in %s", industry, city.label)

    totals, companies = reads.city_info(graph, city, [industry], LISTED)
    if not companies:
        raise lookup.nothing_there(graph, city, [industry])

    leaders, news_error = companies[: request.top], None
    try:
        leaders = reads.with_news(graph, leaders, request.window)
    except KgreportError as error:
        news_error = str(error)
        log.warning("The graph's news is unavailable: %s", error)
    if not settings.no_web:
        log.info("Fetching quotes and web news")
        leaders = with_current(leaders, request.window, today, settings)

    meant = {request.city: (city.name, city.label), request.industry: (industry,)}
    return Evidence(
        made=today,
        graph=graph.info,
        typed={one_line(text): names[-1] for text, names in meant.items() if text not in names},
        city=city,
        industries=[industry],
        window=request.window,
        top=request.top,
        totals=totals,
        companies=[*leaders, *companies[request.top :]],
        web=not settings.no_web,
        graph_news_error=news_error,
        queries=graph.queries_run,
    )
