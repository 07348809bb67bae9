"""Fetching the data sets' zips, each only once."""

import json
import logging
from itertools import islice
from pathlib import Path
from typing import Self

from kgreport.core.days import local_day
from kgreport.core.errors import KgreportError
from kgreport.core.files import write_atomically
from kgreport.core.http import Rules, Service
from kgreport.core.progress import progress
from kgreport.sources.bulk import DataSet, Edition
from kgreport.sources.sec import Edgar, service

SECONDS = 3600  # for one file
MOST_MISSING = 8  # files that are looked for in vain, since the newest may not be out yet
log = logging.getLogger(__name__)


class Downloads:
    def __init__(self, folder: Path, user_agent: str | None) -> None:
        """Only the SEC is told who is calling."""
        self.folder, self._user_agent = folder, user_agent
        self._sec = service(user_agent, SECONDS)
        advice = "Run this again later to go on."
        self._labor = Service(Rules("the Department of Labor", if_down=advice), SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sec.close()
        self._labor.close()

    def lacking(self, data: DataSet, quarters: int) -> int:
        """How many of its newest files are not here."""
        newest = islice(data.editions(local_day()), _wanted(data, quarters))
        return len([edition for edition in newest if not self._path(edition).exists()])

    def files(self, data: DataSet, quarters: int) -> list[Path]:
        """Its newest that there are."""
        found, wanted = [], _wanted(data, quarters)
        for edition in islice(data.editions(local_day()), wanted + MOST_MISSING):
            path = self._path(edition)
            if path.exists() or any(self._fetched(data, url, path) for url in edition):
                found.append(path)
            if len(found) == wanted:
                break
        if not found:
            raise KgreportError("None of its files is at the usual addresses.")
        return found

    def listings(self) -> dict[str, list[str]]:
        """Tickers by CIK, which the data sets lack. The SEC is asked once a day."""
        path = self.folder / f"tickers-{local_day()}.json"
        if not path.exists():
            with Edgar(self._user_agent) as edgar:
                found = edgar.listings()
            for old in self.folder.glob("tickers-*.json"):
                old.unlink()
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps(found))
        return {f"cik:{int(key)}": own for key, own in json.loads(path.read_bytes()).items()}

    def _path(self, edition: Edition) -> Path:
        return self.folder / edition[0].rpartition("/")[2]

    def _fetched(self, data: DataSet, url: str, path: Path) -> bool:
        self.folder.mkdir(parents=True, exist_ok=True)
        with progress(f"{path.name}, in kB", None) as advance:
            publisher = self._sec if data.is_the_secs else self._labor
            is_there = publisher.save(url, path, lambda size: advance(size // 1000))
        if is_there:
            log.info("Fetched %s (%.0f MB)", path.name, path.stat().st_size / 1e6)
        return is_there


def _wanted(data: DataSet, quarters: int) -> int:
    return quarters if data.is_the_secs else 1
