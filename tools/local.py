"""Official local figures for a city or an industry, and the tool that gives them."""

import re
import sqlite3
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError, NotInGraphError, UsageError, WebOffError
from kgreport.core.evidence import City, Window
from kgreport.core.local import AreaKind, Hubs, LocalOutcome, LocalPicture
from kgreport.core.places import country_code, us_state
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold, several
from kgreport.kg.connection import Graph
from kgreport.kg.read import jobs, lookup
from kgreport.sources.jobs import Inquiry, LocalResult, areas, naics, office
from kgreport.tools.definitions import Tool
from kgreport.tools.graph import open_graph

T = TypeVar("T")
# For the person who asked. A page says it in the reader's words.
ADVICE = {
    "off": "Local jobs and pay need the web, or `kgreport import qcew FILE`.",
    "unplaced": 'No county is known for it. Type the city with its state: "Portland, OR".',
    "unmatched": "No official industry is known for these words. Name one with --naics CODE.",
    "empty": "The BLS's figures for it were not found. `kgreport import qcew FILE` adds them.",
    "unavailable": "The BLS did not answer. If that lasts, put your e-mail in BLS_USER_AGENT.",
    "abroad": "There are official local figures only for the United States.",
}


def inquiry(
    graph: Graph,
    settings: Settings,
    industries: Sequence[str],
    codes: Sequence[str] = (),
    kind: AreaKind | None = None,
    window: Window | None = None,
    year: int | None = None,
) -> Inquiry:
    end = window and window.end
    until = [(year or 9999, 5)]
    if end:  # the last quarter that had ended, and after December the year
        months = end.month if end.day >= 30 else end.month - 1
        last_year, quarter = divmod(end.year * 4 + months // 3 - 1, 4)
        until.append((last_year, 5 if quarter == 3 else quarter + 1))
    stored = partial(jobs.job_figures, graph) if graph.has_jobs else None
    deadline = time.monotonic() + settings.web_seconds
    return Inquiry(industries, codes, kind, min(until), stored, settings, deadline)


def pictures(cities: Sequence[City], asked: Inquiry) -> Callable[[], list[LocalResult]]:
    """Starts the look-up. What it returns waits for the answer, until the deadline."""

    def look_up() -> list[LocalResult]:
        found: dict[int, LocalResult] = {}
        countries = list(map(_country, cities))
        for country in set(countries):
            own = {n: city for n, city in enumerate(cities) if countries[n] == country}
            if not (source := office(country)):
                found |= dict.fromkeys(own, (None, "abroad" if country else "unplaced"))
            elif asked.settings.no_web and not asked.stored:
                found |= dict.fromkeys(own, (None, "off"))
            else:
                placed = list(map(_with_state, own.values()))
                found |= zip(own, source.pictures(placed, asked), strict=True)
        return [found[n] for n in range(len(cities))]

    return _started(look_up, [(None, "unavailable")] * len(cities))


def hubs(country: str | None, asked: Inquiry) -> Callable[[], tuple[Hubs | None, LocalOutcome]]:
    """Across the world, those of the one country that has a source."""
    source = office(country_code(country or "US"))
    if not source or (asked.settings.no_web and not asked.stored):
        return lambda: (None, "off" if source else "abroad")
    return _started(partial(source.hubs, asked), (None, "unavailable"))


def _started(work: Callable[[], T], failure: T) -> Callable[[], T]:
    def awaited() -> T:
        try:
            return started.result()
        except UsageError:
            raise
        except (KgreportError, OSError, sqlite3.Error):  # the graph's figures, or the cache
            return failure

    started = in_background(work)
    return awaited


def _country(city: City) -> str | None:
    if city.country:
        return country_code(city.country) or city.country
    return "US" if areas.state_of(city) else None


def _with_state(city: City) -> City:
    from kgreport.sources.places.gazetteer import gazetteer

    return city if areas.state_of(city) else gazetteer().only(city) or city


def as_typed(city: City, typed: str, region: str | None) -> City:
    """The state that was typed, where the graph records none."""
    state = us_state(region or "") or us_state(re.split(r",|\s(?=\S+$)", typed)[-1].strip())
    is_stateless = not city.region and not areas.state_of(city) and fold(typed) != fold(city.name)
    return city.model_copy(update={"region": state}) if state and is_stateless else city


def any_city(
    graph: Graph,
    typed: str,
    region: str | None = None,
    country: str | None = None,
    industries: Sequence[str] = (),
) -> City:
    """The graph's, or else any in a country that has official figures."""
    from kgreport.sources.places.gazetteer import gazetteer

    try:
        return as_typed(lookup.city(graph, typed, region, country, industries), typed, region)
    except NotInGraphError:
        found = gazetteer().city(typed, region, country)
        if found.latitude is None or not office(_country(found)):
            raise
    try:
        return lookup.city(graph, found.name, found.region, found.country)
    except NotInGraphError:
        return City(**found.model_dump())


def any_industry(graph: Graph, typed: str) -> str:
    """The graph's, or else one of the statistics."""
    try:
        return lookup.industry(graph, typed)
    except NotInGraphError:
        if name := naics.called(typed):
            return name
        raise


class LocalArguments(BaseModel):
    city: str = Field(description='A US city, with its state if needed: "Portland, OR"')
    industry: str | None = Field(None, description="In words; else the whole economy")
    naics: list[str] | str | None = Field(None, description="NAICS codes, in the place of words")
    area: AreaKind | None = Field(None, description="Else the metro area, where it has figures")


def _economy(settings: Settings, city: str, industry: str | None, **more: Any) -> LocalPicture:
    codes = naics.checked(several(more["naics"]))
    with open_graph(settings) as graph:
        place = any_city(graph, city)
        industries = [any_industry(graph, typed) for typed in several(industry) if not codes]
        asked = inquiry(graph, settings, industries, codes, more["area"])
        [(found, outcome)] = pictures([place], asked)()
    if not found:
        error = {"off": WebOffError, "unavailable": KgreportError}.get(outcome, UsageError)
        raise error(f"{place.label} has no local figures. {ADVICE[outcome]}")
    return found


LOCAL_ECONOMY = Tool(
    name="GetLocalEconomy",
    description="Official private-sector jobs, pay, establishments, trend and location quotient of "
    "an industry in a US city's metro area or county; with no industry, its leading ones. Where "
    "`withheld` is true, `jobs` is a lower bound or null, never zero. Not for single companies.",
    arguments=LocalArguments,
    result=LocalPicture,
    answer=_economy,
)
