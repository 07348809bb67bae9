"""What every format of file is read as: numbered rows of cells."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError

MOST_BYTES = 2_000_000_000  # of a file, packed or not
# A packed file may hold so much in any case, and so much more for each of its own bytes.
UNPACKED, UNPACKED_PER_BYTE = 3_000_000, 300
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


def most_unpacked(path: Path) -> int:
    return min(MOST_BYTES, UNPACKED + UNPACKED_PER_BYTE * path.stat().st_size)


def check_unpacked(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise UsageError(f"{path} holds more than {MOST_BYTES / 1e9:g} GB. Split it.")
    if size > most_unpacked(path):
        raise UsageError(
            f"{path} holds over {UNPACKED_PER_BYTE} times its own size. Remove empty and repeated "
            "rows, or save it as a plain CSV."
        )
