"""Official local figures in the graph: (StatisticalArea)-[:HAS_JOBS]->(NaicsIndustry)."""

from collections import defaultdict
from collections.abc import Mapping

from kgreport.core.local import Cell, JobFigures, Period
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write.loading import BATCH


def store(
    graph: Graph, job_figures: JobFigures, areas: Mapping[str, Row], titles: Mapping[str, str]
) -> None:
    """What is whole is noted last, so that a gap in a killed import is never read as "none"."""

    def describe(whole_areas: set[tuple[Period, str]], whole: set[tuple[Period, str]]) -> None:
        of_area, of_code = _periods(whole_areas), _periods(whole)
        rows = [area | {"code": code, "whole": of_area[code]} for code, area in areas.items()]
        graph.write("load/areas", rows=rows)
        rows = [{"code": c, "title": title, "whole": of_code[c]} for c, title in titles.items()]
        graph.write("load/naics", rows=rows)

    describe(set(), set())
    batch: list[Row] = []
    size = 0
    for number, ((period, area), cells) in enumerate(job_figures.cells.items(), 1):
        figures = [_properties(period, cell) for cell in cells.values()]
        batch.append({"area": area, "period": str(period), "codes": list(cells), "cells": figures})
        if (size := size + len(cells)) >= BATCH or number == len(job_figures.cells):
            graph.write("load/jobs", rows=batch)
            batch, size = [], 0
    describe(job_figures.whole_areas, job_figures.whole_industries)
    graph.has_jobs = True


def _periods(whole: set[tuple[Period, str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for period, code in sorted((str(period), code) for period, code in whole):
        found[code].append(period)
    return found


def _properties(period: Period, cell: Cell) -> Row:
    return {
        "period": str(period),
        "year": period.year,
        "quarter": period.quarter,
        "establishments": cell.establishments,
        "withheld": cell.jobs is None,
        "jobs": cell.jobs,
        "wages": cell.wages,
        "meanJobs": cell.mean_jobs,
        "annualPay": cell.annual_pay,
        "weeklyWage": cell.weekly_wage,
        "locationQuotient": cell.quotient,
        "jobsYearBefore": cell.year_before,
    }
