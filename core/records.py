"""What a source knows about companies, on its way into a graph."""

import datetime as dt

from kgreport.core.evidence import Article, City, Figure, Frozen


class CityRecord(City):
    aliases: tuple[str, ...] = ()


class CompanyRecord(Frozen):
    id: str
    name: str
    source: str
    aliases: list[str] = []
    ticker: str | None = None
    public: bool | None = None
    ceo: str | None = None
    revenue: Figure | None = None
    employees: Figure | None = None
    headquarters: CityRecord | None = None
    offices: list[CityRecord] = []
    categories: list[str] = []
    articles: list[Article] = []

    def merged(self, other: "CompanyRecord") -> "CompanyRecord":
        """One record for one company. The newer figure wins, and keeps its own source."""
        sources = dict.fromkeys([*self.source.split("; "), *other.source.split("; ")])
        return CompanyRecord(
            id=self.id,
            name=self.name,
            source="; ".join(sources),
            aliases=sorted({*self.aliases, other.name, *other.aliases} - {self.name}),
            ticker=self.ticker or other.ticker,
            public=other.public if self.public is None else self.public,
            ceo=self.ceo or other.ceo,
            revenue=_newer(self.revenue, other.revenue),
            employees=_newer(self.employees, other.employees),
            headquarters=self.headquarters or other.headquarters,
            offices=list(dict.fromkeys([*self.offices, *other.offices])),
            categories=sorted({*self.categories, *other.categories}),
            articles=[*self.articles, *other.articles],
        )


class Dataset(Frozen):
    as_of: dt.date
    scope: str
    credits: list[str]
    companies: list[CompanyRecord]


def _newer(*figures: Figure | None) -> Figure | None:
    def age(figure: Figure) -> dt.date:
        return dt.date(figure.year, 12, 31) if figure.year else figure.as_of or dt.date.min

    return max(filter(None, figures), key=age, default=None)
