"""What digests and watches remember: one SQLite file, with numbered migrations."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from typing import Any

from kgreport.core.errors import KgreportError
from kgreport.core.files import in_turn
from kgreport.core.settings import Settings

FILE = "state.sqlite3"
Message = dict[str, Any]
# The file's `user_version` counts those that it has had. A released one never changes.
MIGRATIONS = (
    (
        """CREATE TABLE digests (
            digest TEXT PRIMARY KEY, memory TEXT NOT NULL, memory_before TEXT NOT NULL)""",
        """CREATE TABLE issues (
            digest TEXT, week TEXT, day TEXT NOT NULL, markdown TEXT NOT NULL,
            gaps INTEGER NOT NULL, is_written INTEGER NOT NULL, PRIMARY KEY (digest, week))""",
        """CREATE TABLE outbox (
            owner TEXT, item TEXT, target TEXT, message TEXT, PRIMARY KEY (owner, item, target))""",
        """CREATE TABLE items (
            watch TEXT, key TEXT, is_told INTEGER NOT NULL, day TEXT NOT NULL,
            last_seen REAL NOT NULL, item TEXT NOT NULL, PRIMARY KEY (watch, key))""",
        "CREATE INDEX items_by_day ON items (watch, day)",
        "CREATE TABLE polled (watch TEXT, source TEXT, PRIMARY KEY (watch, source))",
    ),
    ("CREATE TABLE ids (watch TEXT, id TEXT, key TEXT NOT NULL, PRIMARY KEY (watch, id))",),
    (
        # A digest's basis is its graph alone.
        """UPDATE digests SET
            memory = json_set(memory, '$.basis', json_array(json_extract(memory, '$.basis[0]'))),
            memory_before = json_set(
                memory_before, '$.basis', json_array(json_extract(memory_before, '$.basis[0]')))""",
    ),
)


@contextmanager
def open_state(settings: Settings) -> Iterator[sqlite3.Connection]:
    """Use the connection in a `with` block for each transaction."""
    settings.home.mkdir(parents=True, exist_ok=True)
    path = settings.home / FILE
    try:
        with closing(sqlite3.connect(path, timeout=60)) as state:
            state.row_factory = sqlite3.Row
            _migrate(state)
            yield state
    except sqlite3.Error as error:
        is_damaged = not isinstance(error, sqlite3.OperationalError)
        cure = (
            "Restore it, or move it away to start afresh" if is_damaged else "Mend that and retry"
        )
        raise KgreportError(f"Cannot use {path}: {error}. {cure}.") from error


def turn(owner: str, settings: Settings) -> AbstractContextManager[None]:
    """One run of a digest or a watch at a time."""
    return in_turn(settings.home, owner, "Waiting for another run to finish")


def _migrate(state: sqlite3.Connection) -> None:
    with state:
        state.execute("BEGIN IMMEDIATE")
        [version] = state.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise KgreportError(f"{FILE} was made by a newer kgreport. Upgrade to use it.")
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                state.execute(statement)
            state.execute(f"PRAGMA user_version = {number}")


@dataclass(frozen=True)
class Outbox:
    """What a digest or a watch owes each target. A row with no message has been sent."""

    state: sqlite3.Connection
    owner: str

    def owe(self, item: str, targets: Iterable[str], message: Mapping[str, Any]) -> None:
        """Part of the caller's transaction. A target that has had the item is not owed it again."""
        rows = [(self.owner, item, target, json.dumps(message)) for target in targets]
        self.state.executemany("INSERT OR IGNORE INTO outbox VALUES (?, ?, ?, ?)", rows)

    def cancel(self, item: str) -> None:
        self.state.execute("DELETE FROM outbox WHERE owner = ? AND item = ?", (self.owner, item))

    def owed(self, target: str) -> list[tuple[str, Message]]:
        rows = self.state.execute(
            "SELECT item, message FROM outbox WHERE owner = ? AND target = ? AND message NOTNULL "
            "ORDER BY rowid",
            (self.owner, target),
        )
        return [(item, json.loads(message)) for item, message in rows]

    def revise(self, item: str, target: str, message: Mapping[str, Any]) -> None:
        with self.state:
            self.state.execute(
                "UPDATE outbox SET message = ? WHERE owner = ? AND item = ? AND target = ?",
                (json.dumps(message), self.owner, item, target),
            )

    def sent(self, item: str, target: str) -> None:
        with self.state:
            self.state.execute(
                "UPDATE outbox SET message = NULL WHERE owner = ? AND item = ? AND target = ?",
                (self.owner, item, target),
            )

    def trim(self, most: int) -> None:
        """Forget the oldest rows beyond `most`, those that were sent first."""
        self.state.execute(
            "DELETE FROM outbox WHERE rowid IN (SELECT rowid FROM outbox WHERE owner = ? "
            "ORDER BY message ISNULL, rowid DESC LIMIT -1 OFFSET ?)",
            (self.owner, most),
        )
