"""What a graph's sources leave in doubt: pairs of companies, and figures that conflict."""

from collections.abc import Iterator, Mapping

from kgreport.core import publishers
from kgreport.core.measures import MAIN, Measure
from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write.matching.score import SURE, score
from kgreport.kg.write.naming import record_keys
from kgreport.kg.write.registered import Registered
from kgreport.reports.phrases import amount, source_name

COLUMNS = ("action", "company", "other", "field", "year", "value", "kind", "why")
# How many dollars of revenue a difference weighs as.
WEIGHTS = {"employees": 250_000, "assets": 0.1, "equity": 0.3}
UNSIZED = 0.1  # of a company's revenue, where that of its twin is unknown
Weighed = tuple[float, Row]


def rows(graph: Graph) -> list[Row]:
    entries = {
        row["id"]: Registered(
            row["id"],
            list(map(CompanyRecord.model_validate_json, row["claims"])),
            may_be=set(row["may_be"]),
        )
        for row in graph.stream("import/to_review")
    }
    found: list[Weighed] = []
    for entry in entries.values():
        found += _conflicts(entry, graph.info.measures)
        twins = (entries[key] for key in entry.may_be if key > entry.id and key in entries)
        found += (_pair(entry, twin) for twin in twins)
    found.sort(key=lambda own: (-own[0], own[1]["company_key"], own[1]["why"]))
    return [row for _, row in found]


def as_a_correction(row: Row) -> Row:
    """With keys, which tell namesakes apart, and with its action left to the user."""
    own = row | {"action": None, "company": row["company_key"], "other": row["other_key"]}
    return {name: own[name] for name in COLUMNS}


def _pair(*pair: Registered) -> Weighed:
    """It weighs what a total would count twice."""
    one, other = sorted(pair, key=lambda entry: (-entry.traits.size, entry.id))
    found = score(one.traits, other.traits)
    verdict = "another company fits as well" if found.points >= SURE else f"{SURE} would be sure"
    names, keys = (
        (one.claimed.name, other.claimed.name),
        (record_keys(one)[0], record_keys(other)[0]),
    )
    shown = keys if company_key(names[0]) == company_key(names[1]) else names
    return other.traits.size or UNSIZED * one.traits.size, {
        "kind": "pair",
        "company": shown[0],
        "other": shown[1],
        "field": None,
        "year": None,
        "value": None,
        "why": f"{_told(one)} and {_told(other)}: {found.why}. "
        f"That is {found.points:g} points; {verdict}.",
        "company_key": keys[0],
        "other_key": keys[1],
    }


def _told(entry: Registered) -> str:
    own = entry.claimed
    revenue = own.figures.get(MAIN.name)
    sources = own.source.split("; ")
    facts = [
        own.headquarters.label if own.headquarters else own.country,
        amount(revenue.value, MAIN) if revenue else None,
        f"from {sources[0]}" + (f" and {len(sources) - 1} more" if len(sources) > 1 else ""),
    ]
    return f"{own.name} ({'; '.join(filter(None, facts))})"


def _conflicts(entry: Registered, measures: Mapping[str, Measure]) -> Iterator[Weighed]:
    own = entry.claimed
    for name, shown, other in publishers.conflicts(own.series) if len(entry.claims) > 1 else ():
        measure = measures[name]
        told = (
            f"{source_name(f.publisher or '')} gives {amount(f.value, measure)}"
            for f in shown.versions
        )
        yield (
            abs(shown.value - other.value) * WEIGHTS.get(name, 1),
            {
                "kind": "conflict",
                "company": own.name,
                "other": None,
                "field": name,
                "year": shown.period,
                "value": int(shown.value) if float(shown.value).is_integer() else shown.value,
                "why": f"{'; '.join(told)}. The first is shown.",
                "company_key": record_keys(entry)[0],
                "other_key": None,
            },
        )
