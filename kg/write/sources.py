"""A graph's table of sources, and the publisher that the claims of each carry."""

from collections.abc import Iterable, Sequence

from kgreport.core.provenance import Source, with_publishers
from kgreport.core.records import CompanyRecord
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write.loading import batches
from kgreport.kg.write.register import Register

AT_A_TIME = 1000  # companies, whose claims may be many


def field(sources: Iterable[Source]) -> Row:
    """The table, as a field of the graph's mark."""
    return {"sources": [source.model_dump_json(exclude_defaults=True) for source in sources]}


def entered(known: Sequence[Source], new: Source) -> list[Source]:
    """The table with one more import. What the source's earlier imports said of it stays."""
    old = next((source for source in known if source.name == new.name), new)
    fields: Row = {
        name: tuple(sorted({*getattr(old, name), *getattr(new, name)}))
        for name in ("kinds", "measures", "files")
    }
    fields["credits"] = tuple(dict.fromkeys([*old.credits, *new.credits]))
    fields["has_industries"] = old.has_industries or new.has_industries
    fields["columns"] = new.columns or old.columns
    if old.is_stated and not new.is_stated:
        fields |= {"publisher": old.publisher, "is_stated": True}
    others = [source for source in known if source.name != new.name]
    return with_publishers([*others, new.model_copy(update=fields)])


def on_claims(source: Source) -> str | None:
    """The publisher that its claims carry. A copy's figures each have their own."""
    is_its_own = source.publisher == source.name or "companies" not in source.kinds
    return None if is_its_own else source.publisher


def restamp(
    graph: Graph, register: Register, before: Sequence[Source], after: Sequence[Source]
) -> None:
    """Gives the claims of each source whose publisher has changed the new one."""
    was = {source.name: on_claims(source) for source in before}
    for source in after:
        if was.get(source.name, publisher := on_claims(source)) == publisher:
            continue

        def stamped(claim: CompanyRecord, source: Source = source) -> CompanyRecord:
            if claim.source != source.name or claim.is_reference:
                return claim
            return claim.model_copy(update={"publisher": on_claims(source)})

        for ids in batches(companies_of(graph, source.name), AT_A_TIME):
            register.revise(ids, stamped)


def companies_of(graph: Graph, source: str) -> list[str]:
    """The ids of those that it may have a claim on."""
    return [row["id"] for row in graph.stream("import/sourced", source=source)]
