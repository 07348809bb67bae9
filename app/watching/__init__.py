"""Alerts that never repeat: read, judge, record, tell."""

import datetime as dt
import logging
import time
from collections.abc import Iterator, Sequence
from os import fspath
from pathlib import Path
from typing import Any

from kgreport.agents.roles import model_for
from kgreport.arguments import FilePath
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Window
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.reporting.groups import Request
from kgreport.sending import undelivered
from kgreport.sources import delivery
from kgreport.sources import feeds as feed
from kgreport.state import open_state
from kgreport.watching import alerts, watchlist
from kgreport.watching.judging import IMPORTANCE
from kgreport.watching.memory import Memory
from kgreport.watching.polls import Watch
from kgreport.watching.stream import Stream

log = logging.getLogger(__name__)


def watch(
    companies: Sequence[str] = (),
    *,
    tickers: Sequence[str] = (),
    city: str | None = None,
    industry: Sequence[str] = (),
    top: int = 5,
    topics: Sequence[str] = (),
    feeds: Sequence[FilePath] = (),
    interval: float | None = None,
    importance: float = IMPORTANCE,
    price_move: float = 5,
    send: Sequence[str] = (),
    name: str = "default",
    graph: str | None = None,
    model: str | None = None,
    no_model: bool = False,
    no_web: bool = False,
) -> Iterator[dict[str, Any]]:
    """Yield each alert as `--format json` prints it: from one look, or one each `interval` seconds.

    An alert counts as told once the next one is asked for.
    """
    settings = Settings.load(graph=graph, model=model, no_web=no_web)
    addresses = [fspath(address) for address in several(feeds)]
    group = Request(city, several(industry), top, Window()) if city or industry else None
    _check(addresses, bool(companies or tickers or topics or group), settings)
    if not (0 < importance <= 1 and 0 < price_move < 1e6):
        raise UsageError("--importance is above 0 and at most 1, and --price-move above 0.")
    targets = [delivery.target(a, f"--send {n}", settings) for n, a in enumerate(several(send), 1)]
    watched = watchlist.resolve(
        several(companies), several(tickers), group, several(topics), settings
    )
    chosen = model_for(settings, named=bool(model), no_model=no_model, needed_by=None)
    run = Watch(name, watched, importance, price_move / 100, targets, chosen, settings)

    stream = Stream() if feed.STDIN in addresses else None
    addresses = [address for address in addresses if address != feed.STDIN]
    if interval is None:
        return _once(run, addresses, stream)
    return _continually(run, addresses, stream, interval)


def remembered(name: str) -> list[dict[str, Any]]:
    with open_state(Settings.load()) as state:
        return list(map(alerts.row, Memory(state, name).since(dt.date.min)))


def _check(addresses: list[str], has_subject: bool, settings: Settings) -> None:
    if not (addresses or has_subject):
        raise UsageError("Say what to follow: a company, --ticker, --city, --topic or --feed.")
    if settings.no_web and not addresses:
        raise UsageError("With the web switched off there is nothing to read. Add a --feed.")
    for address in addresses:
        if address != feed.STDIN and not feed.is_web(address) and not Path(address).exists():
            missing = "" if ":/" in address else f"There is no file {address}. "
            raise UsageError(
                f"{missing}--feed takes an http(s) address, a file that exists, or - for stdin."
            )


def _once(run: Watch, addresses: list[str], stream: Stream | None) -> Iterator[dict[str, Any]]:
    haul = watchlist.fetch(run.watched, addresses, run.settings)
    if stream:
        stream.add_to(haul, None)
    if failures := (yield from run.poll(haul)):
        raise undelivered(failures)
    if haul.failures and not haul.answered and not any(c.quote for _, c in haul.quoted):
        raise KgreportError("No source could be read. Try again later.")


def _continually(
    run: Watch, addresses: list[str], stream: Stream | None, interval: float
) -> Iterator[dict[str, Any]]:
    """Lines of standard input are judged as they come, and its end ends the watch."""
    due, failures = 0.0, []
    while not (stream and stream.has_ended):
        haul = watchlist.Haul()
        if time.monotonic() >= due:
            haul, due = (
                watchlist.fetch(run.watched, addresses, run.settings),
                time.monotonic() + interval,
            )
        elif stream:
            stream.add_to(haul, due - time.monotonic())
        else:
            time.sleep(max(0, due - time.monotonic()))
            continue
        for failure in (failures := (yield from run.poll(haul))):
            log.warning("%s It stays owed.", failure)
    if failures:
        raise undelivered(failures)
