"""`import demo`: companies first, then their links, then articles."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from kgreport.core.errors import UsageError
from kgreport.core.evidence import GraphInfo
from kgreport.core.industries import is_standard
from kgreport.core.measures import MEASURES
from kgreport.core.progress import progress
from kgreport.core.provenance import Source
from kgreport.core.records import ArticleRecord, CityRecord, CompanyRecord
from kgreport.core.settings import Settings
from kgreport.importing.summary import Summary, finish, locate
from kgreport.kg.connection import Graph
from kgreport.kg.read import copying, lookup
from kgreport.kg.write.imports import Import
from kgreport.kg.write.loading import batches
from kgreport.kg.write.register import Found
from kgreport.sources import PLACES, starter
from kgreport.tools.graph import open_graph, writing

log = logging.getLogger(__name__)


def copy_graph(
    origin: str, city: str | None, industry: str | None, name: str, settings: Settings
) -> Summary:
    if origin.lower() == name.lower():
        raise UsageError("--from and --graph name the same graph. Change one of them.")
    with _opened(origin, settings) as source:
        place = lookup.city(source, city) if city else None
        category = lookup.industry(source, industry) if industry else None
        original = copying.Original(source, source.info.name, place.id if place else None, category)
        if not (ids := original.ids()):
            raise UsageError(f"The graph {origin!r} has no such company to copy.")
        with writing(name, settings) as graph:
            selection = f"{original.city} {category}"
            measures = source.info.measures.values()
            run = Import(
                graph,
                _as_a_source(source.info),
                "copy",
                locate,
                selection=selection,
                measures=measures,
            )
            if run.cursor:
                log.info("Going on from where the last copy stopped")
            _copy(original, ids, run)
            part = " and ".join(filter(None, [place.label if place else None, category]))
            scope = [f"Of the graph {origin}, only {part} was copied."] if part else []
            summary = finish(run, [*source.info.credits, *scope, PLACES])
            return summary | {"articles": run.links.articles, "links": run.links.count}


def _as_a_source(info: GraphInfo) -> Source:
    """Its publisher is that of most of its companies, and its offices keep their date."""
    publisher = {"starter": "Wikipedia", "demo": "Diffbot"}.get(info.name.lower(), info.name)
    offices = info.offices_as_of or info.as_of
    return Source(name=info.name, publisher=publisher, is_stated=True, offices_as_of=offices)


def _copy(original: copying.Original, ids: list[str], run: Import) -> None:
    """The cursor is a stage's number and the last id that it stored, so it sorts."""
    placed = _Placer(run)
    for stage, what in ((1, "Companies"), (2, "Links")):
        left = [key for key in ids if f"{stage}{key}" > run.cursor]
        with progress(what, len(left)) as advance:
            for page in batches(left, copying.COMPANIES):
                if stage == 1:
                    run.companies(list(map(placed, original.companies(page))))
                else:
                    run.add_links(original.links(page))
                run.save(f"{stage}{page[-1]}")
                advance(len(page))
    with progress("Articles", None) as advance:
        for articles in original.articles(run.cursor[1:] if run.cursor.startswith("3") else ""):
            run.news(articles, keep_all=True)
            run.save(f"3{articles[-1].id}")
            advance(len(articles))


class _Placer:
    """Ties a copied company's cities to GeoNames, and its categories to ours."""

    def __init__(self, run: Import) -> None:
        self._places = run.register.places
        self._city = cache(self._located)

    def __call__(self, company: CompanyRecord) -> CompanyRecord:
        ours = tuple(filter(is_standard, company.labels))
        return company.model_copy(
            update={
                "headquarters": company.headquarters and self._city(company.headquarters),
                "offices": tuple(map(self._city, company.offices)),
                "categories": (*company.categories, *ours),
                "labels": tuple(label for label in company.labels if label not in ours),
            }
        )

    def _located(self, city: CityRecord) -> CityRecord:
        if city.id.startswith("geonames:"):
            return self._places.same(city, city.id)
        if not (found := locate(city)):
            return city
        gaps = {name: value for name, value in found if getattr(city, name) in (None, ())}
        return self._places.same(city.model_copy(update=gaps), found.id)


@contextmanager
def _opened(origin: str, settings: Settings) -> Iterator[Graph]:
    """`FROM_NEO4J_…` settings are for this graph alone, where both graphs are remote."""
    own = {
        name.removeprefix("FROM_"): value
        for name, value in settings.variables.items()
        if name.startswith("FROM_NEO4J_")
    }
    with open_graph(replace(settings, variables={**settings.variables, **own}).on(origin)) as graph:
        yield graph


def copy_starter(graph: Graph, *, with_american_boards: bool) -> None:
    """The starter's data, with no server of its own.

    Insider filings name the same people otherwise, so both together would list them twice.
    """
    data = starter.build()
    source = _as_a_source(GraphInfo(name="starter", offices_as_of=starter.OFFICES_AS_OF))
    measures = {MEASURES[name] for company in data.companies for name in company.figures}
    run = Import(graph, source, "copy", locate, measures=measures)

    def copied(company: CompanyRecord) -> CompanyRecord:
        own = {"source": "starter", "identifiers": (f"id@starter:{company.id}",)}
        return company.model_copy(update=own | {"as_of": data.as_of, "articles": ()})

    def is_kept(company: CompanyRecord) -> bool:
        return with_american_boards or "." in (company.ticker or ".")

    records = {company.id: copied(company) for company in data.companies}
    found = dict(zip(records, run.companies(list(records.values())), strict=True))
    links = ((found[link.start.id], link) for link in data.links if is_kept(link.start))
    run.links.confirm([(own, link) for own, link in links if isinstance(own, Found)], is_first=True)
    told = ((records[c.id], article) for c in data.companies for article in c.articles)
    run.news([ArticleRecord.of(article, [company]) for company, article in told])
    run.finish(data.credits, with_totals=False)
