"""`import qcew`."""

from collections.abc import Sequence
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.local import EVERY_JOB, JobFigures
from kgreport.core.settings import Settings
from kgreport.importing.summary import Summary, built_in, finish, locate
from kgreport.kg.connection import Row
from kgreport.kg.write import jobs
from kgreport.kg.write.imports import Import
from kgreport.sources.jobs import areas, naics, slices
from kgreport.tools.graph import writing

SOURCE = "BLS QCEW"


def import_slices(paths: Sequence[Path], name: str, settings: Settings) -> Summary:
    """Every file is read before anything is written."""
    job_figures = JobFigures()
    for path in paths:
        if not (lines := slices.read_file(path)):
            raise UsageError(f"{path} has no figures of a county, a metro area or the nation.")
        job_figures.add(slices.job_figures(lines))
    described = {
        code: _area(code, period.year) for period, code in sorted(job_figures.cells, key=str)
    }
    count = len(described)
    metros = {area["metro"] for area in described.values()} - {None, *described}
    described |= {code: _area(code, 0) for code in sorted(metros)}
    titles = {
        code: "All employers, private and public" if code == EVERY_JOB else naics.title(code)
        for code in sorted({code for cells in job_figures.cells.values() for code in cells})
    }
    with writing(name, settings) as graph:
        run = Import(graph, built_in(SOURCE, "BLS"), "qcew", locate)
        jobs.store(graph, job_figures, described, titles)
        city = next(filter(None, (areas.first_city(code) for code in described)), "NAME")
        summary = finish(run, [], ["city", city])
    figures = sum(map(len, job_figures.cells.values()))
    return summary | {
        "areas": count,
        "figures": figures,
        "periods": list(map(str, job_figures.periods)),
    }


def _area(code: str, year: int) -> Row:
    area = areas.area(code)
    kind = "nation" if code == areas.NATION else area.kind
    return {"name": area.name, "kind": kind, "metro": areas.metro_of(code, year)}
