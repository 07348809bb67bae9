"""The people in a question, by first and last name, or by a last name that only one has."""

from collections.abc import Iterator, Sequence

from kgreport.asking.plan import Spotted
from kgreport.asking.spotting.text import Find, Run
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph

_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


def in_graph(graph: Graph, runs: Sequence[Run]) -> Iterator[Find]:
    possible = [
        run
        for run in runs
        if len(run.words) < 5
        and not run.has_plain_end
        and len(run.words[-1]) > 1
        and (len(run.words) > 1 or run.looks_like_a_name)
    ]
    if not possible:
        return
    rows = graph.read("members/people", words=sorted({f" {run.words[-1]}" for run in possible}))
    words = [[w for w in fold(row["name"]).split() if w not in _SUFFIXES] for row in rows]
    for run in possible:
        *given, last = run.words
        kin = [(row, own) for row, own in zip(rows, words, strict=True) if own[-1:] == [last]]
        exact = [row for row, own in kin if given and set(given) <= set(own)]
        # "Andy" is "Andrew", if nobody is called Andy.
        alike = [
            row for row, own in kin if all(any(o[:2] == g[:2] for o in own[:-1]) for g in given)
        ]
        if found := exact or (alike if run.looks_like_a_name or run.text.istitle() else []):
            names = list(dict.fromkeys(row["name"] for row in found))
            named = Spotted(
                kind="person",
                typed=run.text,
                name=names[0],
                keys=tuple(row["id"] for row in found),
                candidates=tuple(names[:10]) if len(names) > 1 and not exact else (),
            )
            yield Find(run, named, 2.9 if exact else 0.4)
