"""Are a graph's stored totals still right? Only if nothing at all has been written since.

The server's bookmark names its last transaction. We keep the bookmark after a refresh in a file,
since writing it into the graph would be a transaction itself.
"""

import base64
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kgreport.core.files import write_atomically
from kgreport.core.text.names import fingerprint

FORMAT = 6  # of the totals too. With any other, they are left alone


class Freshness(NamedTuple):
    bookmark: str
    is_keyed: bool  # every company has the keys that an import gives it
    old_years: dict[str, int] = {}  # by measure, the newest year that the totals took for old
    format: int = FORMAT


@dataclass
class Watch:
    """Tells whether anyone else has written to a graph, while we write to it ourselves."""

    bookmark: str  # when it began
    own_writes: int = 0  # since then

    def is_undisturbed(self, bookmark: str) -> bool:
        """False also where that cannot be told."""
        first, last = _transaction(self.bookmark), _transaction(bookmark)
        return first is not None and last == first + self.own_writes


def _transaction(bookmark: str) -> int | None:
    """Its number. Neo4j packs a list of one database's id and that number, then an empty list."""
    with suppress(ValueError):
        packed = base64.b64decode(bookmark.removeprefix("FB:"), validate=True)
        layout = rb"\x91\xcc\x10.{16}(?:([\x00-\x7f])|[\xc9-\xcb](.{2,8}))\x90"
        if found := re.fullmatch(layout, packed, re.DOTALL):
            return int.from_bytes(found[1] or found[2])
    return None


def find(folder: Path, bookmark: str) -> Freshness | None:
    """Under any name, since a graph can be reached by several."""
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError, TypeError):
            fresh = Freshness(**json.loads(path.read_bytes()))
            if bookmark and (fresh.bookmark, fresh.format) == (bookmark, FORMAT):
                return fresh
    return None


def keep(folder: Path, graph: str, fresh: Freshness) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / f"{fingerprint(graph)}.json", json.dumps(fresh._asdict()))
