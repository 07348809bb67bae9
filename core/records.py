"""What a source knows about companies, on its way into a graph.

A user's graph keeps each source's `CompanyRecord` as JSON, so that model is a stored format.
"""

import datetime as dt
from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from pydantic import Field

from kgreport.core.evidence import City
from kgreport.core.figures import Figure, Measured
from kgreport.core.frozen import Frozen
from kgreport.core.news import Article
from kgreport.core.text.names import fingerprint

T = TypeVar("T")
LinkKind = Literal[
    "HAS_COMPETITOR",
    "HAS_SUPPLIER",
    "HAS_SUBSIDIARY",
    "HAS_INVESTOR",
    "HAS_BOARD_MEMBER",
    "HAS_CEO",
]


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


class CompanyRecord(Measured):
    id: str = ""  # for its node, if it needs a new one
    name: str
    source: str
    as_of: dt.date | None = None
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
    figures: dict[str, Figure] = {}
    headquarters: CityRecord | None = None
    offices: tuple[CityRecord, ...] = ()
    country: str | None = None  # an ISO code, where no city says
    categories: tuple[str, ...] = ()  # ours
    labels: tuple[str, ...] = ()  # the source's own
    articles: tuple[Article, ...] = ()

    @property
    def ticker(self) -> str | None:
        """A listing in the US, which has no suffix, comes before the others."""
        return min(self.tickers, key=lambda ticker: "." in ticker, default=None)

    @property
    def cities(self) -> list[CityRecord]:
        return list(dict.fromkeys(filter(None, (self.headquarters, *self.offices))))

    def merged(self, other: "CompanyRecord") -> "CompanyRecord":
        """One record for one company. `other` fills the gaps, and gives its newer figures."""
        fields: dict[str, Any] = {
            name: value for name, value in other if getattr(self, name) is None
        }
        for name in ("identifiers", "tickers", "offices", "categories", "labels", "articles"):
            fields[name] = _union(getattr(self, name), getattr(other, name))
        newer = {name: _newer(own, other.figures.get(name)) for name, own in self.figures.items()}
        return self.model_copy(
            update=fields
            | {
                "source": "; ".join(_union(self.source.split("; "), other.source.split("; "))),
                "aliases": tuple(sorted({*self.aliases, other.name, *other.aliases} - {self.name})),
                "ceo_id": (self if self.ceo else other).ceo_id,
                "figures": other.figures | newer,
            }
        )


class LinkRecord(Frozen):
    """`start` has `end` as its supplier, investor and so on."""

    start: CompanyRecord
    kind: LinkKind
    end: CompanyRecord | PersonRecord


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


def _union(*parts: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for part in parts for item in part))


def _newer(first: Figure, second: Figure | None) -> Figure:
    """By their years, where both have one. On equal dates, the first."""

    def current_until(figure: Figure) -> dt.date:
        """When it was recorded; but a year's figure is outdated once the next year has ended."""
        outdated = dt.date(figure.year + 1, 12, 31) if figure.year else None
        return min(filter(None, [figure.as_of, outdated]), default=dt.date.min)

    if second and first.year and second.year and first.year != second.year:
        return first if first.year > second.year else second
    return max(filter(None, [first, second]), key=current_until)
