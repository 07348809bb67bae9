"""Feeds of news: RSS, Atom and JSON Lines, from the web, a file or standard input."""

import datetime as dt
import io
import json
import logging
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from kgreport.core.errors import KgreportError
from kgreport.core.news import Article, Item
from kgreport.core.text import dates
from kgreport.core.text.links import web_link
from kgreport.core.text.names import fingerprint, one_line

STDIN = "-"
MOST_BYTES = 20_000_000
LONGEST_LINE = 1_000_000
TITLE, TEXT = 300, 2000  # characters that are read
log = logging.getLogger(__name__)


def label(address: str) -> str:
    """A private feed has its key in the address."""
    if address == STDIN:
        return "standard input"
    return f"the feed at {urlsplit(address).hostname}" if is_web(address) else address


def is_web(address: str) -> bool:
    return bool(re.match("https?://", address, re.IGNORECASE))


def read(address: str, seconds: float) -> list[Item]:
    body = _fetched(address, seconds) if is_web(address) else _saved(address)
    if re.match(rb"(\xef\xbb\xbf)?\s*(\{|$)", body):
        return list(json_lines(enumerate(body.splitlines(), 1), address))
    return list(_entries(body, address))


def json_lines(lines: Iterable[tuple[int, bytes]], address: str) -> Iterator[Item]:
    """From numbered lines. A bad one is named and skipped, since a stream cannot be mended."""
    for number, line in lines:
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError(f"it is over {LONGEST_LINE // 10**6} MB")
            if line.strip():
                yield _from_json(json.loads(line), address)
        except (ValueError, OverflowError, RecursionError) as error:
            why = (
                "it is not JSON in UTF-8" if type(error).__name__.endswith("DecodeError") else error
            )
            log.warning(
                "Skipped line %d of %s: %s.", number, label(address), one_line(str(why))[:200]
            )


def _from_json(given: Any, address: str) -> Item:
    if not isinstance(given, dict):
        raise ValueError("it is not a JSON object")
    fields = {key.lower(): value for key, value in given.items() if value not in (None, "")}
    for key in ("title", "text", "url"):
        if not isinstance(fields.setdefault(key, ""), str):
            raise ValueError(f"its {key} is not text")
    if not (fields["title"] + fields["text"]).strip():
        raise ValueError("it has no title and no text")
    tickers = fields.get("tickers", [])
    tickers = re.findall(r"[^,;\s]+", tickers) if isinstance(tickers, str) else tickers
    if not isinstance(tickers, list):
        raise ValueError("its tickers are not a list")
    day = _stated_day(str(fields["date"])[:100]) if "date" in fields else None
    return Item(
        article=_article(fields["title"], fields["text"], fields["url"], day, None),
        tickers=[str(ticker)[:30] for ticker in tickers[:50]],
        source=source(address),
        id=_scoped(fields.get("id", fields.get("guid")), address),
        is_live="date" not in fields,
    )


def _stated_day(text: str) -> dt.date:
    """A line's writer can mend a date that is unclear, so that is an error."""
    try:
        return dates.moment(text, any_language=True).date()
    except ValueError as error:
        raise ValueError(f"its date {error}; write YYYY-MM-DD") from None


def _day(text: str) -> dt.date | None:
    """In UTC. None where it is unclear, or a placeholder such as the first second of 1970."""
    for parse in (parsedate_to_datetime, partial(dates.moment, any_language=True)):
        with suppress(ValueError, OverflowError):
            when = parse(text[:100])
            if when.year <= 1970:
                return None
            return (when.astimezone(dt.UTC) if when.tzinfo else when).date()
    return None


def _entries(body: bytes, address: str) -> Iterator[Item]:
    import feedparser
    from bs4 import BeautifulSoup

    def words(detail: Any) -> str:
        text = str(detail.get("value", "")) if detail else ""
        is_markup = re.search("[<&]", text) and "html" in detail["type"]
        return BeautifulSoup(f"<p>{text}", "html.parser").get_text(" ") if is_markup else text

    feed = feedparser.parse(io.BytesIO(body))
    if not feed.get("version") or (feed.bozo and not feed.entries):
        raise KgreportError(f"Cannot read {label(address)}: it is not RSS, Atom or JSON Lines.")
    outlet = one_line(words(feed.feed.get("title_detail")))[:80] or None
    home = web_link(feed.feed.get("link")) or re.sub("//[^/]*@", "//", address, count=1)
    names = [_name(entry) for entry in feed.entries]
    uses = Counter(names)  # some feeds give all their items one id, or one link
    for entry, name in zip(feed.entries, names, strict=True):
        text = words(entry.get("summary_detail") or next(iter(entry.get("content", ())), None))
        day = _day(entry.get("published") or dict(entry).get("updated") or "")
        article = _article(words(entry.get("title_detail")), text, _link(entry, home), day, outlet)
        if article.title or article.text:
            own = _scoped(name, address) if uses[name] == 1 else None
            yield Item(article=article, source=source(address), id=own)


def _name(entry: Any) -> str | None:
    """What stays when an entry is edited: its id, or else its link and when it was published."""
    link, when = entry.get("link"), entry.get("published")
    return entry.get("id") or (f"{link} {when}" if link and when else None)


def _scoped(name: object, address: str) -> str | None:
    return None if name is None else fingerprint(f"{address} {name}", 24)


def _link(entry: Any, home: str) -> str | None:
    """feedparser takes an id for the link where there is none, even an id such as "1234"."""
    link: str = entry.get("link", "").strip()
    if not link or web_link(link) or (entry.get("guidislink") and not link.startswith("/")):
        return link
    try:
        return urljoin(home, link)
    except ValueError:
        return None


def _article(
    title: str, text: str, url: str | None, day: dt.date | None, outlet: str | None
) -> Article:
    link = web_link(url and url.strip()[:2000])
    host = re.match(r"\w+://(?:[^/@]*@)?(?:www\.)?([^/:?#]+)", link or "")
    return Article(
        title=one_line(title)[:TITLE],
        text=one_line(text[: 2 * TEXT])[:TEXT] or None,
        url=link,
        date=day,
        outlet=outlet or (host[1] if host else None),
        origin="web",
    )


def source(address: str) -> str:
    """What a feed is remembered as."""
    return "feed " + fingerprint(address)


def _fetched(address: str, seconds: float) -> bytes:
    from kgreport.core.http import Rules, Service

    rules = Rules(label(address), most_bytes=MOST_BYTES)
    with Service(rules, seconds, deadline=time.monotonic() + seconds) as service:
        return service.get(address).content


def _saved(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            body = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise KgreportError(f"Cannot read {path}: {error.strerror or error}.") from None
    if len(body) > MOST_BYTES:
        raise KgreportError(f"Cannot read {path}: it is over {MOST_BYTES // 10**6} MB.")
    return body
