"""Companies as a page shows them."""

from collections.abc import Sequence

from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.measures import Measure
from kgreport.kg import properties
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import ages
from kgreport.kg.statements import compose

AT_A_TIME = 20_000  # companies in one statement


def companies(
    graph: Graph,
    ids: Sequence[str],
    *,
    year: int | None = None,
    area: Sequence[str] = (),
    ratios: Sequence[Measure] = (),
) -> list[Company]:
    """In the order of `ids`. `area` has the cities whose offices to give."""
    found = {}
    for start in range(0, len(ids), AT_A_TIME):
        for row in _rows(graph, ids[start : start + AT_A_TIME], area, with_profile=False):
            found[row["id"]] = company_of(graph, row, year, ratios)
    return [found[key] for key in ids if key in found]


def profile(graph: Graph, key: str, year: int | None = None) -> tuple[Company, list[str]]:
    """A company with all that is known of it, and its categories."""
    row, *_ = _rows(graph, [key], (), with_profile=True)
    return company_of(graph, row, year), row["categories"]


def _rows(
    graph: Graph, ids: Sequence[str], area: Sequence[str], *, with_profile: bool
) -> list[Row]:
    statement = compose(
        "sets/details",
        ids=list(ids),
        keys=properties.wanted(graph.info.measures.values()),
        area=list(area),
        with_profile=with_profile,
    )
    return [row["company"] for row in graph.read(statement)]


def company_of(graph: Graph, row: Row, year: int | None, ratios: Sequence[Measure] = ()) -> Company:
    """From the `details` of `cypher/sets/company.j2`."""
    measures = graph.info.measures
    series = properties.as_series(measures.values(), row["figures"], row["claims"])
    figures, past = history.shown(series, year, ratios)
    for measure in () if year else (*measures.values(), *ratios):
        if (figure := figures.get(measure.name)) and figure.period:
            figure.is_old = figure.period <= ages.old_up_to(graph, measure, figure.period)
    own = {"figures": figures, "history": past, "profile": properties.profile(row.get("profile"))}
    return company(row | own)


def company(row: Row) -> Company:
    known = {key: value for key, value in row.items() if value not in (None, "")}
    return Company.model_validate({"name": row["id"]} | known)
