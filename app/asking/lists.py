"""A list that a question names, as in "Which Fortune companies are in Ohio?", narrows its sets."""

import re
from collections.abc import Sequence

from kgreport.asking.plan import Ask, InTheNews, Plan
from kgreport.core.evidence import GraphInfo
from kgreport.core.sets import CompanySet, Name
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph

_LEAVES_OUT = re.compile(
    r"(?i)\b(not|non|no|outside|except|other than|without|share|percent\w*)\b|n't"
)


def narrowed(plan: Plan, lists: Sequence[str], question: str, graph: Graph) -> Plan:
    """A list that the graph lacks, or that cannot be applied, is among the words not used."""
    found = {typed: _sources(graph.info, typed) for typed in lists}
    every = {source.name for source in graph.info.sources if source.has_companies}
    partial = [typed for typed, name in found.items() if not (name and every <= set(name.keys))]
    if not partial:
        return plan
    name = found[partial[0]]
    can_apply = len(found) == 1 and all(map(_is_of_a_group, plan.asks))
    if not (name and can_apply) or _LEAVES_OUT.search(question):
        unused = dict.fromkeys([*plan.unused, *" ".join(partial).split()])
        return plan.model_copy(update={"unused": list(unused)})
    return plan.model_copy(
        update={"asks": [ask.but(of=_within(ask.of, name)) for ask in plan.asks]}
    )


def _sources(info: GraphInfo, typed: str) -> Name | None:
    """By their publisher, or else by their names. "Fortune 500" is not "Fortune 1000"."""
    if own := [source for source in info.sources if fold(source.publisher) == fold(typed)]:
        return Name(kind="publisher", name=own[0].publisher, keys=tuple(s.name for s in own))
    wanted = fold(typed).replace("global", "").replace(" ", "")
    shape = re.compile(rf"{wanted}(?!0)" if wanted[-1].isdigit() else wanted)
    names = [s.name for s in info.sources if shape.search(fold(s.name).replace(" ", ""))]
    label = names[0] if len(names) == 1 else f"any of {len(names)} editions of {typed}"
    return Name(kind="source", name=label, keys=tuple(names)) if names else None


def _is_of_a_group(ask: Ask) -> bool:
    return not (isinstance(ask, InTheNews) or ask.of.is_named or ask.what in ("links", "local"))


def _within(of: CompanySet, name: Name) -> CompanySet:
    """ "The ten largest Fortune companies" are the largest of the list, so it narrows first."""
    if of.within and not of.links:
        return of.but(within=_within(of.within, name))
    return of.but(among=(*of.among, name))
