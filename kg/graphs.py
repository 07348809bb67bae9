"""From `--graph` to an open graph: the demo, the starter, a local graph or an address."""

import datetime as dt
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass

from kgreport.core.background import in_background
from kgreport.core.errors import GraphUnreachableError, KgreportError, ServerTooOldError, UsageError
from kgreport.core.evidence import GraphInfo
from kgreport.core.metros import Situate
from kgreport.core.records import Dataset
from kgreport.core.settings import Settings
from kgreport.kg.address import Address
from kgreport.kg.connection import Graph, Row, connect, is_untrusted
from kgreport.kg.read.about import describe
from kgreport.kg.server.local import STARTER, LocalGraph
from kgreport.kg.write import loading
from kgreport.kg.write.migration import migrate
from kgreport.kg.write.refreshing import refresh

DEMO = Address(
    uri="neo4j+s://demo.neo4jlabs.com",
    user="companies",
    password="companies",
    database="companies",
    browser="https://demo.neo4jlabs.com:7473/browser/"
    "?dbms=neo4j%2Bs://companies@demo.neo4jlabs.com&db=companies",
)
DEMO_INFO = GraphInfo(
    name="demo",
    as_of=dt.date(2023, 6, 15),
    credits=["Companies and articles: Diffbot, through Neo4j's public data."],
)
LOCAL = "local"
DEMO_SECONDS = 3  # for its host to take the call, when the starter graph can stand in
CONNECT_SECONDS, LOCAL_SECONDS = 20, 10
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outside:
    """What a graph needs from `sources/`."""

    edition: str  # of the starter data. A starter graph that holds another is filled again
    build: Callable[[], Dataset]
    situate: Situate


def open_graph(settings: Settings, outside: Outside, *, create: bool = False) -> Graph:
    """The graph that was named. With none named: the demo graph if it answers, else the starter."""
    name = settings.named_graph
    if name is None:
        return _default(settings, outside)
    if "://" in name or not settings.graph:
        return _remote(name, settings, outside)
    if not is_local(name):
        if settings.no_web:
            raise UsageError(
                "The demo graph is on the web, which --no-web (or KGREPORT_NO_WEB) rules out. "
                "Use --graph starter."
            )
        return _connect(DEMO, DEMO_INFO, settings, outside)
    if create or name.lower() == STARTER:
        return _local(LocalGraph.named(name, settings), settings, outside)
    return _local(LocalGraph.existing(name, settings), settings, outside)


def target(named: str | None, settings: Settings) -> str:
    """The graph to write to. A remote one must be `named` by the caller, not by a variable."""
    if not named:
        own = settings.graph
        return own if own and is_local(own) and own.lower() != STARTER else LOCAL
    starter = LocalGraph.named(STARTER, settings).server.running()
    is_starter = starter and re.search(rf"//(127\.0\.0\.1|localhost):{starter.bolt_port}\b", named)
    if named.lower() in ("demo", STARTER) or "//demo.neo4jlabs.com" in named.lower() or is_starter:
        raise UsageError(
            f"The graph {named!r} is never written to. Use one of your own, such as --graph local; "
            "`kgreport import demo --from starter` or `--from demo` fills it with a copy."
        )
    return LocalGraph.named(named, settings).name if is_local(named) else named


def is_local(name: str) -> bool:
    return "://" not in name and name.lower() != "demo"


def _default(settings: Settings, outside: Outside) -> Graph:
    reason, cause = "the web is switched off", ""
    if not settings.no_web:
        try:
            return _demo_if_usable(settings, outside)
        except ServerTooOldError:
            reason = "the demo graph's server is too old for kgreport's queries"
        except KgreportError as error:
            fault = "'s certificate was refused" if is_untrusted(error) else " did not answer"
            reason, cause = f"the demo graph{fault}", f" {error}"
    has_own = any(graph.name == LOCAL for graph in LocalGraph.all(settings))
    hint = (
        " Yours is --graph local; `kgreport graph use local` makes it the default."
        if has_own
        else ""
    )
    log.warning("Using the starter graph, since %s.%s%s", reason, cause, hint)
    graph = _local(LocalGraph.named(STARTER, settings), settings, outside)
    graph.info = graph.info.model_copy(update={"fallback": reason})
    return graph


def _demo_if_usable(settings: Settings, outside: Outside) -> Graph:
    graph = _connect(DEMO, DEMO_INFO, settings, outside, first_seconds=DEMO_SECONDS)
    try:
        graph.read("graph/syntax")
    except KgreportError:
        graph.driver.close()
        raise
    graph.queries_run.clear()
    return graph


def _remote(uri: str, settings: Settings, outside: Outside) -> Graph:
    if "@" in uri:
        raise UsageError(
            "Leave the user and password out of the address. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    address = Address(
        uri=uri,
        user=settings.get("NEO4J_USERNAME") or "neo4j",
        password=settings.get("NEO4J_PASSWORD"),
        database=settings.get("NEO4J_DATABASE"),
    )
    graph = _connect(address, GraphInfo(name=uri), settings, outside)
    if (_describe(graph)["format"] or loading.FORMAT) < loading.FORMAT:
        log.info(
            "An older kgreport made this graph. `kgreport graph refresh` brings it up to date."
        )
    return graph


def _local(local: LocalGraph, settings: Settings, outside: Outside) -> Graph:
    def opened() -> tuple[Graph, Row]:
        graph = _connect(
            local.start(settings), GraphInfo(name=local.name), settings, outside, LOCAL_SECONDS
        )
        return graph, _describe(graph)

    with local.locked():
        # A new starter graph's data is made ready while Neo4j is fetched and started.
        is_new_starter = local.name == STARTER and not local.exists
        dataset = in_background(outside.build).result if is_new_starter else outside.build
        try:
            graph, about = opened()
        except GraphUnreachableError:
            local.server.stop(patience=5)  # alive, but deaf, dying or halted by a full disk
            graph, about = opened()
        if about["edition"] != outside.edition and local.name == STARTER:
            log.info("Filling the starter graph (once)")
            loading.replace(graph, dataset(), outside.edition)
            describe(graph)
            refresh(graph)
            _describe(graph)
        elif (about["format"] or loading.FORMAT) < loading.FORMAT:
            migrate(graph)
    return graph


def _connect(
    address: Address,
    info: GraphInfo,
    settings: Settings,
    outside: Outside,
    seconds: float | None = None,
    first_seconds: float | None = None,
) -> Graph:
    driver = connect(address, seconds or CONNECT_SECONDS, first_seconds)
    return Graph(
        driver, address, info, settings.query_seconds, settings.home / "freshness", outside.situate
    )


def _describe(graph: Graph) -> Row:
    try:
        about = describe(graph)
        if (about["format"] or 0) > loading.FORMAT:
            raise KgreportError(
                f"The graph {graph.info.name!r} was made by a newer kgreport. Upgrade to open it."
            )
    except KgreportError:
        graph.driver.close()
        raise
    for source in graph.info.incomplete:
        log.warning("The import of %s is incomplete. Unless it is running, run it again.", source)
    is_current = about["format"] in (None, loading.FORMAT)
    if about["has_totals"] and not graph.freshness and not graph.info.incomplete and is_current:
        log.info(
            "The graph may have changed since its totals were stored, so they are worked out live. "
            "`kgreport graph refresh` makes reports on a large graph quick again."
        )
    return about
