"""Bringing the contents of an older graph up to today's format.

Each step can be taken again, and the format is set last, so one that was killed is done anew.
"""

import datetime as dt
import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgreport.core import industries
from kgreport.core.business import clues_of_a_row
from kgreport.core.days import local_day
from kgreport.core.figures import FILINGS
from kgreport.core.measures import DERIVED, Measure
from kgreport.core.provenance import Source, with_publishers
from kgreport.core.records import CompanyRecord
from kgreport.kg import properties
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read.about import describe
from kgreport.kg.write import loading, sources
from kgreport.kg.write.claims import Claimant
from kgreport.kg.write.refreshing import Changes, refresh
from kgreport.kg.write.register import Register
from kgreport.kg.write.registered import Registered

# The sources that earlier releases named themselves, each with its kind and its publisher.
_BUILT_IN = {
    FILINGS: ("sec", FILINGS),
    "Annual reports": ("filing", FILINGS),
    "GLEIF": ("gleif", "GLEIF"),
    "BLS QCEW": ("qcew", "BLS"),
    "starter": ("copy", "Wikipedia"),
    "demo": ("copy", "Diffbot"),
}
_DEMO_OFFICES = dt.date(2023, 6, 15)  # the starter's are the demo graph's too
_BY_VOTE, _BY_LABEL = 1, 2  # how format 2 had found a main business; 3 was by SIC code
_DERIVED_ANEW = ("claims", "hasHistory", "placeKey", "conflictCount", "ceoYear", *loading.BUSINESS)
log = logging.getLogger(__name__)


def migrate(graph: Graph) -> None:
    """Formats 1 and 2 have no publishers, no keys of records, and no clues to an industry."""
    if (graph.read("graph/about")[0]["format"] or loading.FORMAT) >= loading.FORMAT:
        return
    if graph.read("backup/state")[0]["is_restoring"]:
        return
    log.info("Bringing the graph %r up to date (once)", graph.info.name)
    graph.freshness = None
    loading.add_indexes(graph)
    table = _sources(graph)
    register = Register(graph, Claimant(local_day()), Changes(graph))
    ids = _rewrite_companies(graph, register, table)
    graph.write("import/own_people")
    for some in loading.batches(ids, sources.AT_A_TIME):
        register.revise(some, None)
    graph.write("import/tidy")
    graph.write("import/note", fields=sources.field(table) | {"format": loading.FORMAT})
    describe(graph)
    refresh(graph)
    if any("companies" in source.kinds for source in table):
        log.warning(
            "The graph had no record of its files' columns, so their publishers are guessed from "
            "their names alone. `kgreport graph sources` shows them; to name one, import its file "
            "again with --publisher NAME."
        )


def _sources(graph: Graph) -> list[Source]:
    kinds: dict[str, set[str]] = defaultdict(set)
    measures: dict[str, set[str]] = defaultdict(set)
    labelled = set()
    for row in graph.stream("import/claimed"):
        for claim in map(_upgraded, row["properties"]["claims"]):
            kind = "links" if claim.is_reference else "companies"
            kinds[claim.source].add("copy" if claim.id else kind)
            measures[claim.source].update(claim.figures)
            if claim.clues:
                labelled.add(claim.source)
    for row in graph.stream("import/source_sizes"):
        if row["what"] != "companies" and "copy" not in kinds[row["source"]]:
            kinds[row["source"]].add("news" if row["what"] == "articles" else "links")
    if graph.read("graph/about")[0]["has_jobs"]:
        kinds["BLS QCEW"] = set()
    kinds.pop("the graph", None)

    def source(name: str) -> Source:
        kind, publisher = _BUILT_IN.get(name, (None, ""))
        return Source(
            name=name,
            kinds=(kind,) if kind else tuple(sorted(kinds[name])),
            publisher=publisher,
            is_stated=bool(publisher),
            measures=tuple(sorted(measures[name])),
            has_industries=name in labelled,
            offices_as_of=_DEMO_OFFICES if kind == "copy" else None,
        )

    return with_publishers(list(map(source, kinds)))


def _rewrite_companies(graph: Graph, register: Register, table: Sequence[Source]) -> list[str]:
    """Gives each what its claims come to under today's rules, and gives their ids."""
    publishers = {source.name: sources.on_claims(source) for source in table}
    ids = []
    for found in loading.batches(graph.stream("import/claimed"), sources.AT_A_TIME):
        entries = [_entry(node, publishers) for node in found]
        changes = []
        for node, entry in zip(found, entries, strict=True):
            new = register.places.row(entry)
            changes.append(loading.difference(_as_stored(node, entry, new), new))
        graph.write_together(
            *register.places.new(entries),
            ("import/unlink", {"rows": [goes for goes, _ in changes]}),
            ("load/companies", {"rows": [comes for _, comes in changes]}),
        )
        ids += [entry.id for entry in entries]
    return ids


def _entry(node: Row, publishers: dict[str, str | None]) -> Registered:
    """A source had one record of a company: all of its claims that are rows, or ends of links."""
    stored = node["properties"]
    claims = list(map(_upgraded, stored["claims"]))
    latest = {(claim.source, claim.is_reference): claim for claim in claims}
    keyed = [
        claim.model_copy(
            update={
                "key": claim.key or latest[claim.source, claim.is_reference].new_key(node["id"]),
                "publisher": None if claim.is_reference else publishers.get(claim.source),
            }
        )
        for claim in claims
    ]
    contested, may_be = (set(stored.get(name, ())) for name in ("contestedTickers", "mayBe"))
    return Registered(node["id"], keyed, contested, may_be)


def _upgraded(stored: str) -> CompanyRecord:
    """With clues in the place of a main business, and of the categories that its labels gave."""
    fields = json.loads(stored)
    if fields.get("key"):
        return CompanyRecord.model_validate(fields)
    primary, labels = fields.get("primary"), fields.get("labels", [])
    rank = primary.get("rank", _BY_VOTE) if primary else None
    if fields.get("id") or rank not in (None, _BY_VOTE, _BY_LABEL):  # a copy, or the SEC's
        is_ours = primary and industries.is_standard(primary["name"])
        fields["clues"] = [f"category:{primary['name']}"] if is_ours else []
    else:
        is_tagged = rank == _BY_VOTE or (not rank and len(labels) > 2)
        first = len(labels) if is_tagged else 1
        fields |= {"clues": clues_of_a_row(labels[:first], labels[first:]), "categories": ()}
    if fields.get("year") and fields.get("as_of") == f"{fields['year'] + 1}-12-31":
        del fields["as_of"]  # no source had stated it
    return CompanyRecord.model_validate(fields)


def _as_stored(node: Row, entry: Registered, new: Row) -> Row:
    """The node as a row. What no claim accounts for was edited by hand, and is to stay as it is."""
    stored, claims = node["properties"], entry.claims
    anew = {*_DERIVED_ANEW, *_figure_properties(stored, new["properties"], claims)}
    if any(stored.get("name") == claim.name for claim in claims):
        anew |= {"name", "aliases"}
    kept = {name: value for name, value in new["properties"].items() if name not in anew}
    old = new | {"properties": kept | {name: stored[name] for name in anew & stored.keys()}}
    if node["ceo"] and any(node["ceo"]["name"] == claim.ceo for claim in claims):
        old["ceo"] = node["ceo"]
    if any(c.headquarters and c.headquarters.id == node["headquarters"] for c in claims):
        claimed = {city.id for claim in claims for city in claim.cities}
        cities = list(claimed.intersection(node["cities"]))
        old |= {"headquarters": node["headquarters"], "cities": cities}
    ours = {loading.category_id(name) for name in industries.tree()}
    had = {loading.category_id(n) for text in stored["claims"] for n in _categories(text)} & ours
    old["categories"] = list((had | set(new["categories"])).intersection(node["categories"]))
    return old


def _categories(stored: str) -> list[str]:
    return list(json.loads(stored).get("categories", ()))


def _figure_properties(stored: Row, new: Row, claims: Sequence[CompanyRecord]) -> Iterator[str]:
    """The names of those of every measure, but for one whose value no source has given."""
    measured = {name for claim in claims for name in claim.figures}
    for measure in (*map(properties.measure_of, measured), *DERIVED):
        if measure.of or _is_claimed(measure, stored, claims):
            yield from properties.names(measure).values()
            in_a_year = re.compile(rf"{re.escape(measure.prefix)}(Base)?In\d{{4}}")
            yield from filter(in_a_year.fullmatch, stored.keys() | new.keys())


def _is_claimed(measure: Measure, stored: Row, claims: Sequence[CompanyRecord]) -> bool:
    value = stored.get(properties.names(measure)["value"])
    return any(f.value == value for claim in claims for f in claim.series.get(measure.name, ()))
