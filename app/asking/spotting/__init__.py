"""Which companies, people, places and industries a question names, by asking the graph."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kgreport.asking.spotting import companies, groups, people, text
from kgreport.asking.spotting.text import Find, Run
from kgreport.core.background import in_background
from kgreport.kg.connection import Graph

_JOINED = re.compile(r"(?i)(?:['’]s)?,? (?:and|or|vs\.?|versus|to|than) |, ")


def spot(graph: Graph, question: str) -> list[Find]:
    """The longest name wins, so that "Texas Instruments" is no state, and "Texas" no company."""
    runs = list(text.runs(question))
    asking = (companies.in_graph, people.in_graph, groups.cities, groups.regions)
    finds = [*companies.outside(runs), *groups.countries(runs)]
    running = [in_background(partial(_listed, find, graph, runs)) for find in asking]
    industries = graph.read("find/industries")
    finds += [find for future in running for find in future.result()]
    # Matching a rare word to an industry is slow, and most rare words are names.
    finds += groups.industries(
        graph, industries, [run for run in runs if not _is_taken(run, finds)]
    )
    kept: list[Find] = []
    for find in sorted(finds, key=lambda f: (not f.strength, -len(f.run.text), -f.strength)):
        if all(find.run.end <= own.run.start or own.run.end <= find.run.start for own in kept):
            kept.append(find)
    kept.sort(key=lambda find: find.run.start)
    return [find for find in kept if _is_believed(find, kept, question)]


def _listed(
    find: Callable[[Graph, Sequence[Run]], Iterator[Find]], graph: Graph, runs: Sequence[Run]
) -> list[Find]:
    return list(find(graph, runs))


def _is_taken(run: Run, finds: list[Find]) -> bool:
    """By a name that would win over any industry."""
    return any(
        find.run.start <= run.start
        and run.end <= find.run.end
        and find.strength > groups.industry_strength(run)
        for find in finds
    )


def _is_believed(find: Find, finds: list[Find], question: str) -> bool:
    """A name that is an everyday word is a word again, if the question has a better subject."""
    if find.strength == companies.LAST_RESORT:
        return len(finds) == 1 and not re.search(r"(?i)compan|firms|\w{3}est\b|\d", question)
    if not (find.named.is_doubtful and find.named.keys):
        return True
    if find.run.text.islower() and re.search(r"(?i)\b(?:an?|the|\w{3}est) $", find.run.before):
        return False  # as in "the largest pool of profit"
    others = [other for other in finds if not other.named.is_doubtful]
    firms = [other.run for other in others if other.named.kind == "company"]
    gaps = (question[min(run.end, find.run.end) : max(run.start, find.run.start)] for run in firms)
    is_topic = re.search(r"(?i)\b(?:about|on) (?:\w+ )*$", find.run.before) and re.match(
        r" [a-z]+s\b", find.run.after
    )
    return any(map(_JOINED.fullmatch, gaps)) or not (firms or is_topic)
