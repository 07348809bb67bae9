"""The graph that the settings name, with the starter data to hand."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from kgreport.core.files import in_turn
from kgreport.core.settings import Settings
from kgreport.kg import graphs
from kgreport.kg.connection import Graph
from kgreport.kg.write import backup
from kgreport.sources import starter
from kgreport.sources.places.situations import situate


def open_graph(settings: Settings, *, create: bool = False) -> Graph:
    return graphs.open_graph(
        settings,
        graphs.Outside(starter.EDITION, starter.build, partial(situate, settings.cache)),
        create=create,
    )


def alone(name: str, settings: Settings) -> AbstractContextManager[None]:
    """One import, export or restore of a graph at a time, on this machine."""
    waiting = f"Waiting for another import or export of {name!r} to finish"
    return in_turn(settings.home, name.lower(), waiting)


@contextmanager
def writing(name: str, settings: Settings, *, create: bool = True) -> Iterator[Graph]:
    """`name` is one that `graphs.target` gave."""
    with alone(name, settings), open_graph(settings.on(name), create=create) as graph:
        backup.require_whole(graph)
        yield graph
