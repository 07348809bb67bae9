"""The facts in `recorded.toml` as company records."""

from typing import Any

from kgreport.core.figures import Figure
from kgreport.core.measures import STORED
from kgreport.core.news import Article
from kgreport.core.records import CompanyRecord
from kgreport.core.shipped import beside
from kgreport.core.text.names import company_key
from kgreport.sources.places.gazetteer import gazetteer


def companies() -> list[CompanyRecord]:
    data = beside(__file__)
    origin = {"source": data["source"], "as_of": data["as_of"]}
    return [_company(entry, origin) for entry in data["companies"]]


def _company(entry: dict[str, Any], origin: dict[str, Any]) -> CompanyRecord:
    ticker = entry.get("ticker")
    return CompanyRecord(
        id=f"ticker:{ticker}" if ticker else f"name:{company_key(entry['name'])}",
        name=entry["name"],
        source=origin["source"],
        tickers=(ticker,) if ticker else (),
        public=entry.get("public"),
        figures={
            name: Figure(value=float(entry[name]), **origin) for name in STORED if name in entry
        },
        offices=tuple(filter(None, map(gazetteer().locate, entry["offices"]))),
        categories=entry["categories"],
        articles=tuple(
            Article(
                title=article["summary"],
                date=article["date"],
                sentiment=article["sentiment"],
                origin="graph",
                is_summary=True,
            )
            for article in entry["articles"]
        ),
    )
