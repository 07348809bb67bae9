"""The Python API of `screen`."""

from collections.abc import Sequence

from kgreport.api import Report
from kgreport.core.questions import Grouping
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.kg.screening import WHOLE, Screen, gather
from kgreport.reporting.advice import advise
from kgreport.reporting.appendix import table_queries
from kgreport.tools.graph import open_graph

Names = str | Sequence[str] | None


def screen(
    *,
    industry: Names = (),
    city: Names = (),
    region: Names = (),
    country: Names = (),
    where: Names = (),
    sort: str | None = None,
    ascending: bool = False,
    top: int | None = None,
    year: int | None = None,
    by: Grouping | None = None,
    source: Names = (),
    publisher: Names = (),
    metro: Names = (),
    graph: str | None = None,
    no_web: bool = False,
    like: str | None = None,
) -> Report:
    """The companies that meet conditions such as "revenue > 10B". With no `top`, up to 5,000.

    With `like`, the ten of them that are most like that company.
    """
    places = several(city), several(region), several(country)
    wanted = Screen(
        several(industry),
        *places,
        several(where),
        sort,
        ascending,
        top,
        year,
        by,
        several(source),
        several(publisher),
        several(metro),
        like,
    )
    return report(wanted, WHOLE, Settings.load(graph=graph, no_web=no_web))


def report(wanted: Screen, listed: int, settings: Settings) -> Report:
    with open_graph(settings) as graph:
        found = gather(graph, wanted, listed)
        advise(found)
        return Report(found.model_copy(update={"table_queries": table_queries(graph, found)}))
