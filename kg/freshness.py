"""Are a graph's stored totals still right? Only if nothing at all has been written since.

The server's bookmark names its last transaction. A seal is the bookmark after a refresh, and is
kept outside the graph, where writing it would change it.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kgreport.core.files import write_atomically
from kgreport.core.text.names import fingerprint

FORMAT = 3  # of the totals too. With any other, they are left alone


class Seal(NamedTuple):
    bookmark: str
    is_keyed: bool  # every company has the keys that an import gives it
    format: int = FORMAT


def find(folder: Path, bookmark: str) -> Seal | None:
    """Under any name, since a graph can be reached by several."""
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError, TypeError):
            seal = Seal(**json.loads(path.read_bytes()))
            if bookmark and (seal.bookmark, seal.format) == (bookmark, FORMAT):
                return seal
    return None


def keep(folder: Path, graph: str, seal: Seal) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / f"{fingerprint(graph)}.json", json.dumps(seal._asdict()))
