"""Local graphs: a folder each under `<home>/graphs`, with a server that runs while it is used."""

import json
import logging
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from filelock import FileLock, Timeout

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.files import locked, write_atomically
from kgreport.core.settings import Settings
from kgreport.kg.address import Address
from kgreport.kg.server import jars
from kgreport.kg.server.process import Running, Server, detach

FORMAT = 1
STARTER = "starter"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LocalGraph:
    folder: Path

    @classmethod
    def named(cls, name: str, settings: Settings) -> "LocalGraph":
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}", name) or name.lower() == "demo":
            raise UsageError(
                f"{name!r} is not the name of a local graph. Use letters, digits, - and _; "
                "a server's address starts with neo4j:// or bolt://."
            )
        # Lower case, so that a name means the same on every file system.
        return cls(settings.home / "graphs" / name.lower())

    @classmethod
    def all(cls, settings: Settings) -> list["LocalGraph"]:
        markers = sorted((settings.home / "graphs").glob("[!.]*/graph.json"))
        return [cls(marker.parent) for marker in markers]

    @classmethod
    def existing(cls, name: str, settings: Settings) -> "LocalGraph":
        graph = cls.named(name, settings)
        if not graph.exists:
            raise UsageError(
                f"There is no local graph called {name!r}. `kgreport graph start {name}` makes "
                "one, and `kgreport graph list` shows those you have.",
                (other.name for other in cls.all(settings)),
            )
        return graph

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def server(self) -> Server:
        return Server(self.folder)

    @property
    def exists(self) -> bool:
        return (self.folder / "graph.json").is_file()

    @property
    def watcher_lock(self) -> FileLock:
        """Held for as long as a process watches this graph for idleness."""
        return FileLock(self.folder.with_suffix(".watch"), blocking=False)

    def locked(self) -> AbstractContextManager[None]:
        """Only one process at a time starts, fills, stops or deletes a graph."""
        waiting = f"Waiting for another kgreport to finish with the graph {self.name!r}"
        return locked(self.folder.with_suffix(".lock"), waiting)

    def start(self, settings: Settings) -> Address:
        """The address of this graph's server. Makes the graph and starts the server if need be."""
        idle_minutes = settings.idle_minutes
        with self.locked():
            self._prepare()
            self.mark_used()
            if not (state := self.server.running()):
                lib = jars.ensure(settings)
                log.info("Starting the local graph %r", self.name)
                state = self.server.start(lib)
                self.mark_used()
            self._watch(idle_minutes, jars.folder(settings))
            return self.address(state)

    def address(self, state: Running) -> Address:
        place = f"127.0.0.1:{state.bolt_port}"
        query = urlencode({"connectURL": f"bolt://neo4j@{place}"}, safe=":/@")
        return Address(
            uri=f"bolt://{place}",
            user="neo4j",
            password=self.server.password_file.read_text(encoding="utf-8").strip(),
            database="neo4j",
            browser=f"http://127.0.0.1:{state.http_port}/browser/?{query}",
        )

    def stop(self) -> bool:
        with self.locked():
            return self.server.stop()

    def delete(self) -> None:
        with self.locked():
            self.server.stop()
            # Renamed first, so that a kill leaves no half graph under the old name.
            self.folder.rename(self.folder.with_name(f".deleted-{secrets.token_hex(4)}"))
            for remains in self.folder.parent.glob(".deleted-*"):
                shutil.rmtree(remains, ignore_errors=True)

    def mark_used(self) -> None:
        (self.folder / "last-used").touch()

    def idle_seconds(self) -> float:
        return time.time() - (self.folder / "last-used").stat().st_mtime

    def size(self) -> int:
        return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())

    def _prepare(self) -> None:
        marker = self.folder / "graph.json"
        if not self.exists:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            write_atomically(marker, json.dumps({"format": FORMAT, "neo4j": jars.NEO4J_VERSION}))
        try:
            newer = json.loads(marker.read_bytes())["format"] > FORMAT
        except (ValueError, KeyError, TypeError) as error:
            raise KgreportError(f"{marker} is damaged. Remove that file and try again.") from error
        if newer:
            raise KgreportError(
                f"The graph {self.name!r} was made by a newer kgreport. Upgrade to open it."
            )

    def _watch(self, minutes: float, lib: Path) -> None:
        try:
            with self.watcher_lock:
                pass
        except Timeout:
            return
        command = [
            sys.executable,
            "-P",
            "-m",
            "kgreport.kg.server.idle",
            str(self.folder),
            str(minutes),
            str(lib),
        ]
        detach(command, self.folder.parent, subprocess.DEVNULL)
