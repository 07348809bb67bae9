"""Imports into a user's graph: from tables, from the SEC and from another graph."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from typing import Any

from kgreport.core.evidence import City
from kgreport.core.places import country_code
from kgreport.core.provenance import Source
from kgreport.core.records import CityRecord
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write.imports import Import
from kgreport.reports.phrases import count, series, some
from kgreport.sources import PLACES
from kgreport.sources.places.gazetteer import gazetteer

Summary = dict[str, Any]
WARNINGS = 20
_join = subprocess.list2cmdline if os.name == "nt" else shlex.join


def locate(city: City) -> CityRecord | None:
    return gazetteer().only(city)


def built_in(name: str, publisher: str) -> Source:
    return Source(name=name, publisher=publisher, is_stated=True)


def finish(run: Import, credits: Sequence[str] = (PLACES,), report: Sequence[str] = ()) -> Summary:
    """End an import, and say what it did and what to type next."""
    join_to_statistics(run.graph)
    example, register = run.finish(credits), run.register
    contests = list(register.contests.values())
    if len(contests) > WARNINGS:
        contests[WARNINGS:] = [f"{len(contests) - WARNINGS:,} more tickers are contested."]
    if register.outdated:
        contests.append(
            "The graph has dated figures in the place of "
            f"{count(register.outdated, 'undated one')}, as for "
            f"{series(register.names['outdated'][:3])}, and goes on showing those. To use this "
            "file's, import it again with --year YEAR (or --as-of DATE)."
        )
    if namesakes := sorted(run.links.namesakes):
        contests.append(
            "People of one name at several companies are taken for different people: "
            f"{some(namesakes, 3)}. If they are the same, add a column with each person's id or "
            "city, and name it with --map target_id=COLUMN or --map target_city=COLUMN."
        )
    if register.disagreeing:
        contests.append(
            f"Rows of one company disagree on {count(register.disagreeing, 'figure')} and give no "
            f"year or date to tell them apart, as for {series(register.names['disagreeing'][:3])}. "
            "Those figures are left unknown. If a column has the year, add --map year=COLUMN; "
            "else choose the rows with --where."
        )
    if run.links.ended:
        contests.append(
            f"{count(run.links.ended, 'link')} that one source lists, another says ended. "
            "Such a link counts as former, unless its own date (or --as-of) is after that end."
        )
    return {
        "graph": run.graph.info.name,
        "source": run.source.name,
        "publisher": run.source.publisher,
        "companies": register.companies,
        "added": register.added,
        "updated": register.updated,
        "merged": register.merged,
        **run.graph.read("import/unsettled")[0],
        "warnings": contests,
        "examples": register.names,
        "next": next_step(run.graph, example, report),
    }


def next_step(graph: Graph, example: Row | None, report: Sequence[str] = ()) -> str:
    command = ["city", example["city"], example["industry"]] if example else ["find", "NAME"]
    return _join(["kgreport", *filter(None, report or command), "--graph", graph.info.name])


def join_to_statistics(graph: Graph) -> None:
    """For Browser and the catalog. A report finds its area by itself."""
    if not graph.has_jobs:
        return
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
