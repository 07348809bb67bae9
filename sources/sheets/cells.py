"""What every format of file is read as: numbered rows of cells."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

MOST_BYTES = 2_000_000_000  # of a file, packed or not
MOST_COLUMNS = 1000
LONGEST_CELL = 100_000
Rows = Iterator[tuple[int, list[Any]]]


@dataclass(frozen=True)
class Layout:
    """One way to read a file: by one separator, or one of its sheets."""

    rows: Callable[[], Rows]
    separator: str | None = None
    sheet: str | None = None
    shows_currencies: bool = True  # False where a number's format may have one that we cannot see
    shows_merges: bool = True


class Faulty(list[Any]):
    """The cells of a row that could not be parsed."""

    def __init__(self, cells: Iterable[Any], fault: str) -> None:
        super().__init__(cells)
        self.fault = fault


class Uncomputed(str):
    """A formula whose value the file does not hold."""


class NoText(str):
    """Stands for a value that has no text, and says what it is."""
