"""The Neo4j servers that all workers share.

Planning the catalog takes a server half a minute, and any change of an index makes it start over.
So one server never has our indexes, one always has them, and each lasts for the whole run.
"""

import os
import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import neo4j
from filelock import FileLock

from kgreport.core.files import write_atomically
from kgreport.core.settings import Settings
from kgreport.kg.address import Address
from kgreport.kg.catalog import catalog
from kgreport.kg.server.local import LocalGraph
from support.graph import GraphBuilder

BARE, INDEXED = "bare", "local"
CACHE = Settings(os.environ).cache  # the jars are fetched once, not for every run
# Another server to test against. benchmarks/servers.py sets these.
URI, PASSWORD = os.environ.get("TEST_NEO4J_URI"), os.environ.get("TEST_NEO4J_PASSWORD")
# Options for Java. Its optimising compiler repays its work only after minutes.
LONG_LIVED = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -XX:MetaspaceSize=400m"
SHORT_LIVED = f"{LONG_LIVED} -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=200m"


def settings(home):
    return Settings({"KGREPORT_HOME": str(home), "KGREPORT_CACHE": str(CACHE)})


def shared_home():
    return Path(os.environ["TEST_SHARED_HOME"])


def stop_all(home):
    for graph in LocalGraph.all(settings(home)):
        graph.stop()


def make_shared_home():
    """Gives the function that removes it again."""
    os.environ["TEST_SHARED_HOME"] = home = tempfile.mkdtemp(prefix="kgreport-tests-")

    def remove():
        stop_all(home)
        shutil.rmtree(home, ignore_errors=True)

    return remove


@contextmanager
def emptied(name):
    """The graph of that server, for one test at a time."""
    address = Address(URI, "neo4j", PASSWORD, "neo4j") if URI else _started(name)
    options = {"auth": (address.user, address.password), "notifications_min_severity": "OFF"}
    with (
        FileLock(shared_home() / f"{name}.turn"),
        neo4j.GraphDatabase.driver(address.uri, **options) as driver,
    ):
        graph = GraphBuilder(driver, address)
        graph.run("MATCH (n) DETACH DELETE n")
        _set_indexes(graph, wanted=name == INDEXED)
        if not (named := shared_home() / f"{name}.named").exists():
            _make_names(graph)
            named.touch()
        yield graph


def _started(name):
    def with_lasting_plans(path, text, **options):
        """Or emptying the graph would have every query planned again."""
        more = "dbms.cypher.min_replan_interval=1h\n" if path.name == "neo4j.conf" else ""
        write_atomically(path, text + more, **options)

    own = settings(shared_home())
    with (
        mock.patch("kgreport.kg.server.process.write_atomically", with_lasting_plans),
        mock.patch.dict(os.environ, JAVA_TOOL_OPTIONS=LONG_LIVED),
    ):
        return LocalGraph.named(name, own).start(own)


def _make_names(graph):
    """A query is planned again whenever a label, type or property in it first comes to exist."""
    text = " ".join(query.statement for query in catalog().newest())
    for kind, pattern in (
        ("Label", r":([A-Z][a-z]\w+)"),
        ("RelationshipType", r"[:|]([A-Z_]{4,})\b"),
        ("Property", r"\.([a-z]\w+)|\b([a-z]\w+):"),
    ):
        names = {found[found.lastindex] for found in re.finditer(pattern, text)}
        graph.run(f"UNWIND $names AS name CALL db.create{kind}(name) FINISH", names=list(names))


def _set_indexes(graph, wanted):
    ours = graph.values(
        "SHOW INDEXES YIELD name, owningConstraint WHERE name STARTS WITH 'kgreport'"
    )
    if not wanted:
        for name, constraint in ours:
            graph.run(f"DROP {'CONSTRAINT' if constraint else 'INDEX'} {name}")
    elif not ours:
        for query in catalog().newest():
            if query.name.startswith("schema/"):
                graph.run(query.statement)
