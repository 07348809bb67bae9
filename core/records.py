"""What a source knows about companies, on its way into a graph.

A user's graph keeps each source's `CompanyRecord` as JSON, so that model is a stored format.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from pydantic import Field

from kgreport.core import history
from kgreport.core.companies import Profile
from kgreport.core.evidence import City, Terms
from kgreport.core.figures import Figure, WithFigures
from kgreport.core.frozen import Frozen
from kgreport.core.news import Article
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
    id: str
    name: str
    summary: str | None = None


class Primary(Frozen):
    """A company's main business."""

    name: str
    rank: int = 1  # of the evidence for it: the higher wins
    also: tuple[str, ...] = ()  # the wider category, and its source's own words for it


class CompanyRecord(WithFigures):
    id: str = ""  # for its node, if it needs a new one
    name: str
    source: str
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
    offices: tuple[CityRecord, ...] = ()
    country: str | None = None  # an ISO code, where no city says
    region: str | None = None  # likewise
    categories: tuple[str, ...] = ()  # ours
    labels: tuple[str, ...] = ()  # the source's own
    primary: Primary | None = None
    profile: Profile | None = None
    articles: tuple[Article, ...] = ()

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

    def with_series(self, series: history.Series, **more: Any) -> "CompanyRecord":
        return self.model_copy(update=series_fields(series) | more)

    def merged(self, other: "CompanyRecord") -> "CompanyRecord":
        """One record for one company. `other` fills the gaps, and gives its years."""
        fields: dict[str, Any] = {
            name: value for name, value in other if getattr(self, name) is None
        }
        for name in ("identifiers", "tickers", "offices", "categories", "labels", "articles"):
            fields[name] = _union(getattr(self, name), getattr(other, name))
        if self.profile and other.profile:
            fields["profile"] = other.profile.model_copy(
                update=self.profile.model_dump(exclude_none=True)
            )
        if self.primary and other.primary and other.primary.rank > self.primary.rank:
            fields["primary"] = other.primary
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
        return self.with_series(history.joined(self.series, other.series), **fields)


def series_fields(series: history.Series) -> dict[str, Any]:
    """As a `CompanyRecord` holds them."""
    return {
        "figures": {name: figures[0] for name, figures in series.items() if figures},
        "earlier": {
            name: tuple(figures[1:]) for name, figures in series.items() if len(figures) > 1
        },
    }


def latest_first(claims: Sequence[CompanyRecord]) -> list[CompanyRecord]:
    """Of claims in the order of their imports. On equal dates, the later import."""
    return sorted(claims, key=lambda c: (not c.is_reference, c.as_of or dt.date.min))[::-1]


def claimed_series(claims: Sequence[CompanyRecord]) -> history.Series:
    """What all the claims on one company come to."""
    parts = [claim.series for claim in latest_first(claims)]
    return parts[0] if len(parts) == 1 else history.joined(*history.aligned(parts))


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
    companies: list[CompanyRecord]
    links: list[LinkRecord] = []


def _union(*parts: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for part in parts for item in part))
