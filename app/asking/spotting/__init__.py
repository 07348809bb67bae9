"""Which companies, cities, countries and industries a question names, by asking the graph."""

import unicodedata

from kgreport.asking.questions import Spotted
from kgreport.asking.spotting import companies, groups, text
from kgreport.core.text.mentions import plain
from kgreport.kg.connection import Graph


def spot(graph: Graph, question: str) -> Spotted:
    """The longest name wins, so that "Texas Instruments" is no state."""
    runs = list(text.runs(question))
    finds = [
        *companies.in_graph(graph, runs),
        *companies.outside(runs),
        *groups.cities(graph, runs),
        *groups.countries(runs),
        *groups.industries(graph, runs),
    ]
    kept: list[text.Find] = []
    for find in sorted(finds, key=lambda f: (not f.strength, -len(f.run.text), -f.strength)):
        if all(
            find.run.end <= other.run.start or other.run.end <= find.run.start for other in kept
        ):
            kept.append(find)
    kept.sort(key=lambda find: find.run.start)

    masked, done = "", 0
    for find in kept:
        masked += _lower(question[done : find.run.start]) + find.named.kind
        done = find.run.end
    return Spotted(masked + _lower(question[done:]), [find.named for find in kept])


def _lower(piece: str) -> str:
    return unicodedata.normalize("NFC", plain(piece).lower())
