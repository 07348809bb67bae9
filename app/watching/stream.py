"""Standard input as a feed, whose lines may come at any time."""

import queue
import sys
from contextlib import suppress
from functools import partial

from kgreport.core.background import in_background
from kgreport.sources import feeds
from kgreport.watching.watchlist import Haul

LULL_SECONDS = 0.2  # a pause this long ends a batch
BATCH = 5000


class Stream:
    def __init__(self) -> None:
        self.has_ended = False
        self._lines: queue.Queue[tuple[int, bytes] | None] = queue.Queue(BATCH)
        in_background(self._read)

    def add_to(self, haul: Haul, seconds: float | None) -> None:
        """The lines that come within `seconds`, or with None all up to the end."""
        lines: list[tuple[int, bytes]] = []
        with suppress(queue.Empty):
            while seconds is None or len(lines) < BATCH:
                wait = None if seconds is None else LULL_SECONDS if lines else max(0, seconds)
                if (line := self._lines.get(timeout=wait)) is None:
                    self.has_ended = True
                    break
                lines.append(line)
        haul.items += feeds.json_lines(lines, feeds.STDIN)
        haul.answered |= {feeds.source(feeds.STDIN)} if lines or self.has_ended else set()

    def _read(self) -> None:
        try:
            # A reader of its own: Python aborts at exit if a thread is inside sys.stdin's.
            with open(sys.stdin.fileno(), "rb", closefd=False) as stdin:
                read = partial(stdin.readline, feeds.LONGEST_LINE + 1)
                for number, line in enumerate(iter(read, b""), 1):
                    self._lines.put((number, line))
                    while len(line) > feeds.LONGEST_LINE and not line.endswith(b"\n"):
                        line = read()
        finally:
            self._lines.put(None)
