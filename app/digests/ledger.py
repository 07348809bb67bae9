"""One digest's part of the state file."""

import datetime as dt
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from kgreport.digests.memory import Memory
from kgreport.sources.delivery import Target
from kgreport.state import Outbox


class Recorded(NamedTuple):
    week: str
    day: dt.date
    markdown: str
    gaps: int

    def summary(self) -> dict[str, Any]:
        date = self.day.isoformat()
        return {"week": self.week, "date": date, "markdown": self.markdown, "gaps": self.gaps}


class Ledger:
    def __init__(self, state: sqlite3.Connection, owner: str) -> None:
        self._state, self._owner = state, owner
        self.outbox = Outbox(state, owner)

    def issue(self, week: str) -> Recorded | None:
        return next(iter(self._issues("week = ?", week)), None)

    def unwritten(self) -> list[Recorded]:
        return self._issues("NOT is_written")

    def memory(self, *, is_redone: bool) -> Memory | None:
        """What to compare with. A week's digest that is made again takes the place of the first."""
        row = self._state.execute("SELECT * FROM digests WHERE digest = ?", (self._owner,))
        if not (found := row.fetchone()):
            return None
        return Memory.model_validate_json(found["memory_before" if is_redone else "memory"])

    def record(self, issue: Recorded, memory: Memory, targets: Sequence[Target]) -> None:
        """One transaction: a change is remembered only together with the digest that tells it."""
        with self._state:
            self._state.execute(
                "INSERT INTO digests VALUES (:digest, :memory, :first) ON CONFLICT DO UPDATE SET "
                "memory_before = iif(:is_redone, memory_before, memory), memory = :memory",
                {
                    "digest": self._owner,
                    "memory": memory.model_dump_json(exclude_defaults=True),
                    "first": memory.as_first().model_dump_json(exclude_defaults=True),
                    "is_redone": bool(self.issue(issue.week)),
                },
            )
            self._state.execute(
                "INSERT OR REPLACE INTO issues VALUES (?, ?, ?, ?, ?, 0)",
                (self._owner, issue.week, issue.day.isoformat(), issue.markdown, issue.gaps),
            )
            self.outbox.cancel(issue.week)
            self.owe(issue, targets)

    def owe(self, issue: Recorded, targets: Sequence[Target]) -> None:
        message = {"markdown": issue.markdown}
        if targets:
            from kgreport.digests.page import subject

            message["subject"] = subject(issue.markdown) or ""
        with self._state:
            self.outbox.owe(issue.week, (t.key for t in targets), message)

    def mark_written(self) -> None:
        with self._state:
            self._state.execute("UPDATE issues SET is_written = 1 WHERE digest = ?", (self._owner,))

    def _issues(self, condition: str, *values: str) -> list[Recorded]:
        rows = self._state.execute(
            f"SELECT week, day, markdown, gaps FROM issues WHERE digest = ? AND {condition}",
            (self._owner, *values),
        )
        return [Recorded(week, dt.date.fromisoformat(day), *rest) for week, day, *rest in rows]
