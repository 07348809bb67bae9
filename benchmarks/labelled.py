"""Real news with the labels of `news_labels.txt`, which a language model made by reading it.

The folder holds `news/market_news_2026.csv`, `news/yahoo_rss_headlines_2026.csv`, and for the
companies' names `recorded/sec_company_tickers.json` and `companies/sp500_constituents.csv`.
A label is: the file's first letter and the row from 0, the type, the importance (0 noise,
1 ordinary, 2 worth an alert), and a tag that a company's articles on one event share
("-" for none, "?" for unclear).
"""

import csv
import json
import zlib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from kgreport.core.companies import Company
from kgreport.core.news import Article

FILES = {"m": "market_news_2026.csv", "y": "yahoo_rss_headlines_2026.csv"}


class Labelled(NamedTuple):
    id: str
    symbol: str
    article: Article
    type: str
    importance: int
    event: str


def labelled(folder: Path) -> Iterator[Labelled]:
    rows = {letter: _rows(folder / "news" / name) for letter, name in FILES.items()}
    for line in Path(__file__).with_name("news_labels.txt").read_text().splitlines():
        key, type_, importance, tag = line.split()
        row = rows[key[0]][int(key[1:])]
        article = Article(
            title=row["title"],
            date=(row.get("publishedDate") or row["published_parsed"])[:10],
            url=row["url"],
            text=row.get("summary"),
            origin="graph",
        )
        yield Labelled(key, row["symbol"], article, type_, int(importance), tag)


def names(folder: Path) -> dict[str, list[str]]:
    filers = json.loads((folder / "recorded" / "sec_company_tickers.json").read_bytes())
    found = {filer["ticker"]: [filer["title"]] for filer in filers.values()}
    for row in _rows(folder / "companies" / "sp500_constituents.csv"):
        found.setdefault(row["Symbol"], []).insert(0, row["Security"])
    return found


def by_company(folder: Path, quarters: Container[int]) -> list[tuple[Company, list[Labelled]]]:
    known, items = names(folder), {}
    for item in labelled(folder):
        if zlib.crc32(item.symbol.encode()) % 4 in quarters:
            items.setdefault(item.symbol, []).append(item)
    return [
        (Company(id=symbol, ticker=symbol, name=name, aliases=aliases), own)
        for symbol, own in items.items()
        for name, *aliases in [known.get(symbol, [symbol])]
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
