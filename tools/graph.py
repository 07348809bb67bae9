"""The graph that the settings name, with the starter data to hand."""

from kgreport.core.settings import Settings
from kgreport.kg import graphs
from kgreport.kg.connection import Graph
from kgreport.sources import starter


def open_graph(settings: Settings, *, create: bool = False) -> Graph:
    return graphs.open_graph(
        settings, graphs.Starter(starter.EDITION, starter.build), create=create
    )
