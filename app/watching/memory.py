"""One watch's part of the state file. It is bounded."""

import datetime as dt
import sqlite3
import time
from collections.abc import Iterable

from kgreport.state import Outbox
from kgreport.watching.items import TOLD, Judged

MOST = 5000  # of items that were told, and as many of the others


class Memory:
    def __init__(self, state: sqlite3.Connection, name: str) -> None:
        self._state, self._name = state, name
        self._opened = time.time()
        self.outbox = Outbox(state, f"watch {name}")

    def recalls(self, key: str) -> bool:
        """An item that a feed still offers is the last to be forgotten."""
        query = "UPDATE items SET last_seen = ? WHERE watch = ? AND key = ?"
        return self._state.execute(query, (time.time(), self._name, key)).rowcount > 0

    def has_told(self, own_id: str | None) -> bool:
        """In an earlier wording. An edit of an item that was not told is judged afresh."""
        query = (
            "UPDATE items SET last_seen = ?1 WHERE watch = ?2 AND is_told AND key = "
            "(SELECT key FROM ids WHERE watch = ?2 AND id = ?3)"
        )
        return self._state.execute(query, (time.time(), self._name, own_id)).rowcount > 0

    def since(self, day: dt.date) -> list[Judged]:
        query = "SELECT item FROM items WHERE watch = ? AND day >= ? ORDER BY day, rowid"
        rows = self._state.execute(query, (self._name, day.isoformat()))
        return [Judged.model_validate_json(item) for [item] in rows]

    def has_polled(self, source: str) -> bool:
        query = "SELECT 1 FROM polled WHERE watch = ? AND source = ?"
        return bool(self._state.execute(query, (self._name, source)).fetchone())

    def keep(
        self, judged: Iterable[Judged], sources: Iterable[str], ids: Iterable[tuple[str, str]]
    ) -> None:
        """Part of the caller's transaction. `ids` pairs an item's own id with its key."""
        self._state.executemany(
            "INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?, ?, ?)",
            [
                (
                    self._name,
                    j.key,
                    j.decision in TOLD,
                    str(j.article.date),
                    time.time(),
                    _stored(j),
                )
                for j in judged
            ],
        )
        rows = [(self._name, source) for source in sources]
        self._state.executemany("INSERT OR IGNORE INTO polled VALUES (?, ?)", rows)
        self._state.executemany(
            "INSERT OR IGNORE INTO ids SELECT watch, ?2, key FROM items "
            "WHERE watch = ?1 AND key = ?3 AND is_told",
            [(self._name, *pair) for pair in ids],
        )
        self._forget()

    def _forget(self) -> None:
        """A told item that is still on offer is kept, or it would be told again."""
        self._state.executemany(
            "DELETE FROM items WHERE NOT (is_told AND last_seen >= ?1) AND rowid IN (SELECT rowid "
            "FROM items WHERE watch = ?2 AND is_told = ?3 "
            "ORDER BY last_seen DESC, rowid DESC LIMIT -1 OFFSET ?4)",
            [(self._opened, self._name, is_told, MOST) for is_told in (True, False)],
        )
        self._state.execute(
            "DELETE FROM ids WHERE watch = ?1 AND NOT EXISTS "
            "(SELECT 1 FROM items WHERE watch = ?1 AND key = ids.key)",
            (self._name,),
        )


def _stored(judged: Judged) -> str:
    company = {"id", "name", "aliases", "ticker"}
    subject = dict.fromkeys(("name", "keys"), True) | {"company": company}
    fields = dict.fromkeys(Judged.model_fields, True) | {"subject": subject}
    return judged.model_dump_json(include=fields, exclude_defaults=True)
