"""The graph that the settings name, with the starter data to hand."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from kgreport.core.settings import Settings
from kgreport.kg import graphs
from kgreport.kg.connection import Graph
from kgreport.sources import starter

log = logging.getLogger(__name__)


def open_graph(settings: Settings, *, create: bool = False) -> Graph:
    return graphs.open_graph(
        settings, graphs.Starter(starter.EDITION, starter.build), create=create
    )


@contextmanager
def alone(name: str, settings: Settings) -> Iterator[None]:
    """One import, export or restore of a graph at a time, on this machine."""
    (folder := settings.home / "locks").mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / hashlib.sha256(name.lower().encode()).hexdigest()[:16])
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("Waiting for another import or export of %r to finish", name)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing(name: str, settings: Settings) -> Iterator[Graph]:
    """`name` is one that `graphs.target` gave."""
    with alone(name, settings), open_graph(settings.on(name), create=True) as graph:
        yield graph
