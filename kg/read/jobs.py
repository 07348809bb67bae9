"""Official local figures that were imported."""

from collections.abc import Sequence

from kgreport.core.local import Cell, JobFigures, Period
from kgreport.kg.connection import Graph


def job_figures(graph: Graph, areas: Sequence[str] | None, codes: Sequence[str]) -> JobFigures:
    [row] = graph.read("members/jobs", areas=list(areas or ()), codes=list(codes))
    found = JobFigures()
    for area in row["areas"] if areas is None or areas else ():
        found.whole_areas |= {(Period.of(period), area["code"]) for period in area["whole"]}
        for period, code, *cell in area["cells"]:
            found.cells[Period.of(period), area["code"]][code] = Cell(*cell)
    for industry in row["industries"]:
        periods = map(Period.of, industry["whole"] or ())
        found.whole_industries |= {(period, industry["code"]) for period in periods}
    return found
