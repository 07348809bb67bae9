"""The Python API of `connect`, `exposure`, `network` and `deals`."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, TypedDict, Unpack

from kgreport.api import Report
from kgreport.arguments import refuse_unknown
from kgreport.core.evidence import LinksEvidence
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.kg.connection import Graph
from kgreport.kg.screening import Screen, links
from kgreport.tools.graph import open_graph

Names = str | Sequence[str] | None


class SetOptions(TypedDict, total=False):
    """They choose companies as those of `screen` do."""

    industry: Names
    city: Names
    region: Names
    country: Names
    metro: Names
    source: Names
    publisher: Names
    where: Names
    year: int | None


def connect(
    one: str,
    other: str,
    *,
    steps: int | None = None,
    via: Names = (),
    graph: str | None = None,
    no_web: bool = False,
) -> Report:
    """The best few paths between two companies or people, of up to six `steps`.

    `via` names the relations to follow, such as "board-member" or "supplier".
    """
    return _report(
        lambda own: links.connection(own, one, other, steps, several(via)), graph, no_web
    )


def exposure(
    company: str,
    *,
    steps: int | None = None,
    top: int | None = None,
    graph: str | None = None,
    no_web: bool = False,
    **among: Unpack[SetOptions],
) -> Report:
    """Who depends on a company, and what it depends on, within up to four `steps`.

    It lists the nearest 5,000 on each side, or the nearest `top`.
    """
    chosen = _screen(among, top)
    return _report(lambda own: links.exposure(own, company, steps, chosen, top), graph, no_web)


def network(
    *,
    top: int | None = None,
    graph: str | None = None,
    no_web: bool = False,
    **among: Unpack[SetOptions],
) -> Report:
    """A set's most central companies and people, its clusters, and what its companies share.

    It lists the 200 most central, or the first `top`.
    """
    chosen = _screen(among, top)
    return _report(lambda own: links.network(own, chosen, top), graph, no_web)


def deals(
    *,
    acquirer: str | None = None,
    without: Names = (),
    start: dt.date | None = None,
    end: dt.date | None = None,
    top: int | None = None,
    graph: str | None = None,
    no_web: bool = False,
    **targets: Unpack[SetOptions],
) -> Report:
    """The announced acquisitions of a set of targets, or by one acquirer.

    `without` names targets to leave out. It lists the largest 5,000, or the largest `top`.
    """
    chosen, dropped = _screen(targets, top), several(without)
    return _report(
        lambda own: links.deals(own, chosen, acquirer, start, end, top, dropped), graph, no_web
    )


def _screen(options: SetOptions, top: int | None) -> Screen:
    refuse_unknown(options, SetOptions)
    given: dict[str, Any] = dict(options)
    year = given.pop("year", None)
    names: dict[str, Any] = {option: several(typed) for option, typed in given.items()}
    return Screen(**names, year=year, top=top)


def _report(gather: Callable[[Graph], LinksEvidence], graph: str | None, no_web: bool) -> Report:
    with open_graph(Settings.load(graph=graph, no_web=no_web)) as source:
        return Report(gather(source))
