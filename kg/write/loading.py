"""Records as the graph stores them: in the demo graph's schema, plus our additions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from kgreport.core import publishers
from kgreport.core.business import business
from kgreport.core.companies import Profile
from kgreport.core.days import local_day
from kgreport.core.measures import OWN_KEYS
from kgreport.core.records import (
    ArticleRecord,
    CityRecord,
    CompanyRecord,
    Dataset,
    LinkRecord,
    PersonRecord,
)
from kgreport.core.text.names import fold
from kgreport.kg.catalog import catalog
from kgreport.kg.connection import Graph, Row
from kgreport.kg.properties import measure_of, names, of_series
from kgreport.kg.write.registered import Registered
from kgreport.kg.write.relinking import person_id

T = TypeVar("T")
FORMAT = 3  # of a graph's contents
BATCH = 4_000
BUSINESS = ("primaryIndustry", "mainIndustries", "industryPath")
_UNSHOWN = ("claims", "ceoYear", "mayBe", *BUSINESS)  # which follow from the rest


def replace(graph: Graph, dataset: Dataset, edition: str) -> None:
    """Make the graph hold `dataset`. The mark goes on last, so a killed load is done again."""
    add_indexes(graph)
    graph.write("load/clear")
    companies = dataset.companies
    cities = {city.id: city for company in companies for city in company.cities}
    labels = {name for company in companies for name in category_names([company])}
    measured = {name for company in companies for name in company.figures}
    articles = [
        article_row(ArticleRecord.of(article, ()), {company.id: None})
        for company in companies
        for article in company.articles
    ]
    graph.write("load/cities", rows=list(map(city_row, cities.values())))
    graph.write("load/categories", rows=category_rows(labels))
    rows = [company_row(company.id, company) for company in companies]
    for row, company in zip(rows, companies, strict=True):  # for copies, since it has no claims
        row["properties"]["industryClues"] = list(company.clues)
    graph.write("load/companies", rows=rows)
    links = [link_row(link, link.start.id, link.end.id) for link in dataset.links]
    graph.write("load/people", rows=links)
    graph.write("load/articles", rows=articles, source=companies[0].source)
    graph.write(
        "load/mark",
        format=FORMAT,
        edition=edition,
        as_of=dataset.as_of.isoformat(),
        scope=dataset.scope,
        credits=dataset.credits,
        sources=[source.model_dump_json(exclude_defaults=True) for source in dataset.sources],
        measures=sorted(f"{name} {measure_of(name).unit}" for name in measured - set(OWN_KEYS)),
    )


def add_indexes(graph: Graph) -> None:
    for query in catalog().newest():
        if query.name.startswith("schema/"):
            graph.write(query.name)


def city_row(city: CityRecord) -> Row:
    return city.model_dump() | {"aliases": list(city.aliases), "summary": city.summary}


def category_names(claims: Sequence[CompanyRecord]) -> list[tuple[str, bool]]:
    """Those of a company, each with whether it is one of ours."""
    following = business(frozenset(clue for claim in claims for clue in claim.clues)).categories
    ours = [*following, *(name for claim in claims for name in claim.categories)]
    return [*((name, True) for name in ours), *((n, False) for c in claims for n in c.labels)]


def category_rows(labels: Iterable[tuple[str, bool]]) -> list[Row]:
    return [
        {"id": category_id(name), "name": name, "standard": is_standard}
        for name, is_standard in sorted(labels)
    ]


@lru_cache(maxsize=10_000)
def category_id(name: str) -> str:
    return f"category:{fold(name)}"


def company_row(key: str, company: CompanyRecord) -> Row:
    own = company.business
    properties: Row = {
        "name": company.name,
        "aliases": list(company.aliases) or None,
        "ticker": company.ticker,
        "isPublic": company.public if company.public is not None else bool(company.tickers) or None,
        "isDissolved": company.dissolved,
        "summary": company.summary,
        "motto": company.motto,
        "source": company.source,
        "primaryIndustry": own.primary,
        "mainIndustries": list(own.main) or None,
        "industryPath": list(own.path) or None,
        **(_profile(company.profile) if company.profile else {}),
        "ceoYear": company.ceo_year,
        "placeKey": None if company.cities else _place_key(company),
    }
    properties = {name: value for name, value in properties.items() if value is not None}
    # A name alone does not show that two companies share a person.
    ceo = company.ceo and {
        "id": company.ceo_id or person_id(key, company.ceo),
        "name": company.ceo,
    }
    return {
        "id": key,
        "properties": properties | of_series(company.series),
        "headquarters": company.headquarters and company.headquarters.id,
        "cities": [city.id for city in company.cities],
        "categories": list({category_id(name) for name, _ in category_names([company])}),
        "ceo": ceo,
        "measures": list(company.figures),
    }


def _profile(profile: Profile) -> Row:
    report = profile.report and profile.report.model_dump_json(exclude_defaults=True)
    return profile.model_dump(mode="json") | {"report": report}


def _place_key(company: CompanyRecord) -> str | None:
    """Such as "US/Texas" or "FR/"."""
    is_known = company.country or company.region
    return f"{company.country or ''}/{company.region or ''}" if is_known else None


def register_row(entry: Registered) -> Row:
    """A user's company also keeps its claims, and the keys by which an import finds it."""
    claimed = entry.claimed
    kept = tuple(ticker for ticker in claimed.tickers if ticker not in entry.contested)
    record = claimed.model_copy(update={"tickers": kept}) if entry.contested else claimed
    row = company_row(entry.id, record)
    row["properties"]["claims"] = entry.stored_claims
    if "; " in claimed.source:
        row["properties"]["statedBy"] = entry.stated_by(claimed)
    if entry.contested:
        row["properties"]["contestedTickers"] = sorted(entry.contested)
    if entry.may_be:
        row["properties"]["mayBe"] = sorted(entry.may_be)
    if len(entry.claims) > 1 and (conflicts := list(publishers.conflicts(claimed.series))):
        row["properties"]["conflictCount"] = len(conflicts)
    row["keys"] = list(entry.stored_keys - {entry.id})
    return row


def shown(row: Row) -> Row:
    """What a reader would see of a company, without the bookkeeping."""
    own = {k: v for k, v in row["properties"].items() if k not in _UNSHOWN}
    sets = {part: set(row[part]) for part in ("cities", "categories", "keys", "measures")}
    return row | sets | {"properties": own}


def difference(old: Row, new: Row | None) -> tuple[Row, Row | None]:
    """What to take off a company and what to put on it. All else stays, an edit by hand too."""
    if new is None:
        return old | {"has_other_ceo": True}, None
    was, now = old["properties"], new["properties"]
    changed = {name for name in was.keys() | now.keys() if was.get(name) != now.get(name)}
    # A figure changes as a whole, or it could stand under another's year and source.
    for group in (names(measure_of(name)).values() for name in new["measures"]):
        if not changed.isdisjoint(group):
            changed.update(now.keys() & group)
    has_moved = old["headquarters"] != new["headquarters"]
    has_other_ceo = old["ceo"] != new["ceo"]
    headquarters = {old["headquarters"], new["headquarters"]} - {None} if has_moved else set()
    cities = set(old["cities"]).symmetric_difference(new["cities"]) | headquarters
    categories = set(old["categories"]).symmetric_difference(new["categories"])
    goes = {
        "properties": dict.fromkeys(changed),
        "cities": list(cities),
        "categories": list(categories),
        "has_moved": has_moved,
        "has_other_ceo": has_other_ceo,
    }
    comes = {
        "properties": {name: value for name, value in now.items() if name in changed},
        "cities": list(cities.intersection(new["cities"])),
        "categories": list(categories.intersection(new["categories"])),
        "ceo": new["ceo"] if has_other_ceo else None,
    }
    return old | goes, new | comes


def article_row(article: ArticleRecord, companies: Mapping[str, str | None]) -> Row:
    """`companies` has the key by which each was found, by its id."""
    return {
        "id": article.id,
        "date": article.date,
        "properties": {k: v for k, v in article.properties.items() if v is not None},
        "chunks": list(article.chunks),
        "companies": [{"id": company, "key": key} for company, key in companies.items()],
    }


def link_row(link: LinkRecord, start: str, end: str) -> Row:
    """A deal, and a link that has ended, have types of their own, so no query takes them for
    today's. Two companies can have several, which their `key` tells apart."""
    person = None
    if isinstance(link.end, PersonRecord):
        person = link.end.model_dump(exclude_none=True) | {"id": end}
    terms = link.terms.model_dump(exclude_none=True) if link.terms else {}
    terms |= {"asOf": terms.pop("as_of")} if "as_of" in terms else {}
    row = {"start": start, "kind": link.kind, "end": end, "person": person, "terms": terms}
    if link.kind == "ACQUIRED":
        terms["key"] = terms.get("since", "")[:4]  # `Deals` numbers those of one year
        return row | {"replaces": "HAS_SUBSIDIARY", "undated": "" if terms["key"] else None}
    if terms.get("until", "never") < local_day().isoformat():
        terms |= {"kind": link.kind, "key": f"{link.kind} {terms['until'][:4]}"}
        return row | {"kind": "FORMERLY", "replaces": link.kind}
    return row


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
