"""What a graph of ours says about itself. Other graphs say nothing."""

from kgreport.core.evidence import GraphInfo
from kgreport.core.provenance import Source
from kgreport.kg import freshness
from kgreport.kg.connection import Graph, Row


def describe(graph: Graph) -> Row:
    """Take it in, with its freshness if the stored totals are right."""
    [about], bookmark = graph.marked("graph/about")
    units = dict(entry.split(" ") for entry in about["measures"])
    sources = list(map(Source.model_validate_json, about["sources"]))
    offices = min(filter(None, (source.offices_as_of for source in sources)), default=None)
    own: Row = {
        "name": graph.info.name,
        "units": units,
        "sources": sources,
        "offices_as_of": offices,
    }
    own["publishers"] = {source.name: source.publisher for source in sources}
    graph.info = GraphInfo.model_validate(about | own)
    graph.has_jobs = about["has_jobs"]
    graph.freshness = (
        freshness.find(graph.freshness_folder, bookmark) if about["has_totals"] else None
    )
    graph.old_years = graph.freshness.old_years if graph.freshness else None
    return about
