"""Imports into a user's graph: from tables, from the SEC and from another graph."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from typing import Any

from kgreport.core.evidence import City
from kgreport.core.places import country_code
from kgreport.core.records import CityRecord
from kgreport.kg.connection import Graph
from kgreport.kg.write.imports import Import
from kgreport.reports.phrases import count, series
from kgreport.sources import PLACES
from kgreport.sources.places.gazetteer import gazetteer

Summary = dict[str, Any]
WARNINGS = 20
_join = subprocess.list2cmdline if os.name == "nt" else shlex.join


def locate(city: City) -> CityRecord | None:
    return gazetteer().only(city)


def finish(run: Import, credits: Sequence[str] = (PLACES,), report: Sequence[str] = ()) -> Summary:
    """End an import, and say what it did and what to type next."""
    if run.graph.has_jobs:
        _join_to_statistics(run.graph)
    example, register = run.finish(credits), run.register
    contests = list(register.contests.values())
    if len(contests) > WARNINGS:
        contests[WARNINGS:] = [f"{len(contests) - WARNINGS:,} more tickers are contested."]
    if register.displaced:
        contests.append(
            f"Undated figures displaced {count(register.displaced, 'dated one')}, as for "
            f"{series(register.names['displaced'][:3])}. Import the file again with --year YEAR "
            "(or --as-of DATE) to put them in their place."
        )
    if register.disagreeing:
        contests.append(
            f"Rows of one company disagree on {count(register.disagreeing, 'figure')} and give no "
            f"year or date to tell them apart, as for {series(register.names['disagreeing'][:3])}. "
            "Those figures are left unknown. If a column has the year, add --map year=COLUMN; "
            "else choose the rows with --where."
        )
    if run.counts["ended"]:
        contests.append(
            f"{count(run.counts['ended'], 'link')} that one source lists, another says ended. "
            "Such a link counts as former, unless its own date (or --as-of) is after that end."
        )
    command = ["city", example["city"], example["industry"]] if example else ["find", "NAME"]
    return {
        "graph": run.graph.info.name,
        "source": run.source,
        "companies": run.counts["companies"],
        "added": register.added,
        "updated": register.updated,
        "warnings": contests,
        "examples": register.names,
        "next": _join(
            ["kgreport", *filter(None, report or command), "--graph", run.graph.info.name]
        ),
    }


def _join_to_statistics(graph: Graph) -> None:
    """For Browser and the catalog. A report finds its area by itself."""
    from kgreport.sources.jobs import areas, naics

    [row] = graph.read("import/unjoined")
    cities = (City(**city) for city in row["cities"])
    sites = ((c.id, areas.site(c)) for c in cities if country_code(c.country or "US") == "US")
    graph.write(
        "import/join",
        cities=[
            {"id": key, "code": code}
            for key, site in sites
            if site
            for year in (0, areas.REDRAWN)
            for code in (site.county_in(year), site.metro_in(year))
        ],
        categories=[
            {"id": category["id"], "code": code}
            for category in row["categories"]
            for year in (0, naics.EDITION)
            for code in naics.in_year(naics.of(category["name"]), year)
        ],
    )
