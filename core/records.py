"""What a source knows about companies, on its way into a graph.

A user's graph keeps each source's `CompanyRecord` as JSON, so that model is a stored format.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from pydantic import Field

from kgreport.core import history, publishers
from kgreport.core.business import Business, business
from kgreport.core.companies import Profile
from kgreport.core.evidence import City, Terms
from kgreport.core.figures import CORRECTIONS, Figure, WithFigures
from kgreport.core.frozen import Frozen
from kgreport.core.news import Article
from kgreport.core.provenance import Source
from kgreport.core.text.names import fingerprint

T = TypeVar("T")


class CityRecord(City):
    aliases: tuple[str, ...] = Field(default=(), exclude=True)
    summary: str | None = Field(default=None, exclude=True)

    def __eq__(self, other: object) -> bool:
        """By id, since one that was stored has lost the two fields above."""
        return isinstance(other, CityRecord) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)


class PersonRecord(Frozen):
    id: str = ""  # none: only the name is known, so they are a person of this one company
    name: str
    summary: str | None = None


class Offering(NamedTuple):
    """A sale of shares or debt, as one Form D states it. A later one may amend it."""

    number: str
    filed: dt.date
    accession: str
    year: int  # of its first sale
    sold: float


class CompanyRecord(WithFigures):
    id: str = ""  # for its node, if it needs a new one
    name: str
    source: str
    publisher: str | None = None  # where that is not its source
    key: str = ""  # such as "Acme #1a2b3c4d". It is given once, and outlasts merges and moves
    as_of: dt.date | None = None
    year: int | None = None  # that it is of, if its source says
    is_reference: bool = False  # only the end of a link, so any other record says it better
    aliases: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()  # such as "cik:320193"
    tickers: tuple[str, ...] = ()
    public: bool | None = None
    dissolved: bool | None = None
    summary: str | None = None
    motto: str | None = None
    ceo: str | None = None
    ceo_id: str | None = None
    ceo_year: int | None = None
    figures: dict[str, Figure] = {}  # the current ones
    earlier: dict[str, tuple[Figure, ...]] = {}  # the rest of each series
    headquarters: CityRecord | None = None
    is_mailing_address: bool = False  # that city is only where its mail goes
    offices: tuple[CityRecord, ...] = ()
    country: str | None = None  # an ISO code, where no city says
    region: str | None = None  # likewise
    categories: tuple[str, ...] = ()  # ours, beyond those that follow from its clues
    labels: tuple[str, ...] = ()  # the source's own
    clues: tuple[str, ...] = ()  # to its main business: see `core/business.py`
    profile: Profile | None = None
    articles: tuple[Article, ...] = ()
    offerings: tuple[Offering, ...] = ()  # which its figures of money raised add up

    def new_key(self, more: str = "") -> str:
        """`more` tells it from a record that is like it in every way."""
        place = self.headquarters.id if self.headquarters else self.country
        marks = f"{self.source} {self.is_reference} {self.identifiers} {self.tickers} {place}"
        return f"{self.name} #{fingerprint(f'{self.name} {marks} {more}', 8)}"

    @property
    def business(self) -> Business:
        return business(frozenset(self.clues))

    @property
    def is_correction(self) -> bool:
        return self.source == CORRECTIONS

    @property
    def ticker(self) -> str | None:
        """A listing in the US, which has no suffix, comes before the others."""
        return min(self.tickers, key=lambda ticker: "." in ticker, default=None)

    @property
    def cities(self) -> list[CityRecord]:
        return list(dict.fromkeys(filter(None, (self.headquarters, *self.offices))))

    @property
    def series(self) -> history.Series:
        return {name: (now, *self.earlier.get(name, ())) for name, now in self.figures.items()}

    @property
    def published(self) -> history.Series:
        """Its series, with its publisher on each figure."""
        if not self.publisher:
            return self.series
        return {
            name: [replace(figure, published_by=self.publisher) for figure in figures]
            for name, figures in self.series.items()
        }

    def with_series(self, series: history.Series, **more: Any) -> "CompanyRecord":
        return self.model_copy(update=series_fields(series) | more)

    def merged(self, other: "CompanyRecord") -> "CompanyRecord":
        """One record for one company. `other` fills the gaps, and gives its years."""
        fields: dict[str, Any] = {
            name: value for name, value in other if getattr(self, name) is None
        }
        for name in (
            "identifiers",
            "tickers",
            "offices",
            "categories",
            "labels",
            "clues",
            "articles",
        ):
            fields[name] = _union(getattr(self, name), getattr(other, name))
        if self.profile and other.profile:
            fields["profile"] = other.profile.model_copy(
                update={name: value for name, value in self.profile if value is not None}
            )
        chief = self if self.ceo else other
        fields |= {
            "source": "; ".join(_union(self.source.split("; "), other.source.split("; "))),
            "aliases": tuple(sorted({*self.aliases, other.name, *other.aliases} - {self.name})),
            "year": self.year,
            "region": self.region
            if self.country not in (None, other.country)
            else self.region or other.region,
            "ceo_id": chief.ceo_id,
            "ceo_year": chief.ceo_year,
        }
        return self.with_series(publishers.joined(self.series, other.series), **fields)


def series_fields(series: history.Series) -> dict[str, Any]:
    """As a `CompanyRecord` holds them."""
    return {
        "figures": {name: figures[0] for name, figures in series.items() if figures},
        "earlier": {
            name: tuple(figures[1:]) for name, figures in series.items() if len(figures) > 1
        },
    }


def latest_first(claims: Sequence[CompanyRecord]) -> list[CompanyRecord]:
    """Sorts claims that are in the order of their imports. The user's corrections come first.

    Dated claims of one day go by their sources' names, so that the order of imports is no matter.
    Of undated ones, the later import is taken for the newer.
    """
    dated = sorted((c for c in claims if c.year), key=lambda c: (c.source, c.key))
    undated = [claim for claim in reversed(claims) if not claim.year]
    return sorted([*undated, *dated], key=_precedence, reverse=True)


def _precedence(claim: CompanyRecord) -> tuple[bool, bool, dt.date, int]:
    day = claim.as_of or (dt.date(claim.year, 12, 31) if claim.year else dt.date.min)
    return claim.is_correction, not claim.is_reference, day, claim.year or 0


def claimed_series(claims: Sequence[CompanyRecord]) -> history.Series:
    """What all the claims on one company come to."""
    if len(claims) == 1:
        return claims[0].published
    return publishers.joined(*publishers.aligned([c.published for c in latest_first(claims)]))


class LinkRecord(Frozen):
    """`start` has `end` as its supplier, investor and so on."""

    start: CompanyRecord
    kind: str  # the type of a row in the table of relations
    end: CompanyRecord | PersonRecord
    terms: Terms | None = None


class ArticleRecord(Frozen):
    id: str
    properties: dict[str, Any]  # as the graph names them, but for the date
    date: str | None  # ISO 8601
    chunks: tuple[str, ...] = ()
    # Whom it mentions: each by an identifier, its ticker or its name.
    companies: tuple[CompanyRecord, ...] = ()

    @classmethod
    def of(
        cls,
        article: Article,
        companies: Iterable[CompanyRecord],
        when: dt.datetime | None = None,
        body: str | None = None,
    ) -> "ArticleRecord":
        """One article has one id, whichever file or search it comes from."""
        day = when.date() if when else article.date
        known_by = article.url or f"{day} {article.title}"
        return cls(
            id=fingerprint(known_by, 20),
            date=when.isoformat() if when else day.isoformat() if day else None,
            properties={
                "title": article.title,
                "url": article.url,
                "siteName": article.outlet,
                "summary": article.text,
                "sentiment": article.sentiment,
                "titleIsSummary": article.is_summary or None,
            },
            chunks=(body,) if body else (),
            companies=tuple(companies),
        )


class Dataset(Frozen):
    as_of: dt.date
    scope: str
    credits: list[str]
    sources: list[Source]
    companies: list[CompanyRecord]
    links: list[LinkRecord] = []


def _union(*parts: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for part in parts for item in part))
