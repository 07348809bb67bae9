"""CSV and its kin. A stray quotation mark costs its own line, and swallows no other."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from kgreport.core.errors import UsageError
from kgreport.sources.sheets.cells import LONGEST_CELL, Faulty, Rows


def rows(name: str, lines: Iterator[str], separator: str) -> Rows:
    taken: list[str] = []  # the lines of the row that is being read
    again: list[str] = []  # those that a stray mark took in, the last first
    number, width, has_ended = 1, 0, False

    def given() -> Iterator[str]:
        nonlocal has_ended
        has_ended = False
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line
        has_ended = True

    csv.field_size_limit(LONGEST_CELL)
    reader = csv.reader(given(), delimiter=separator, skipinitialspace=True)
    while True:
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is None or has_ended or len(taken) > 1:
            is_sound = cells is not None and _is_well_quoted(taken, separator)
            if (cells is not None or len(taken) > 1) and _is_stray(
                taken, separator, width, is_sound
            ):
                again += reversed(taken[1:])
                del taken[1:]
                cells = Faulty(_alone(taken[0], separator), "a quotation mark is never closed")
                reader = csv.reader(given(), delimiter=separator, skipinitialspace=True)
            elif cells is None or not is_sound:
                raise UsageError(
                    f"{name}, line {number}: a cell has over {LONGEST_CELL:,} characters, or its "
                    "quotation mark is not closed at its end."
                    if cells is None
                    else f"{name}, line {number}: a quotation mark is not closed at its cell's end."
                )
        yield number, cells
        number, width = number + len(taken), max(width, len(cells))
        taken.clear()


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _is_stray(lines: list[str], separator: str, width: int, is_sound: bool) -> bool:
    """Are these lines rows of their own, and not one row with line breaks in a cell?"""
    filled = [line for line in lines if line.strip()]
    if not is_sound:
        return all(len(_alone(line, separator)) == width for line in islice(filled, 1, 2))
    # Two stray marks look like one cell. But a comma in prose has a space after it.
    tight = (line.replace(f"{separator} ", " ") if separator == "," else line for line in filled)
    is_telling = len(filled) > (1 if width > 1 else 2)
    return is_telling and all(len(_alone(line, separator)) == width for line in tight)


def _alone(line: str, separator: str) -> list[str]:
    """A line's cells, where only a pair of marks around a whole cell quotes it."""
    mark = re.escape(separator)
    cell = rf'(?: *"((?:[^"]|"")*)"|([^{mark}]*)){mark}'
    cells = re.findall(cell, line.rstrip("\r\n") + separator)
    return [quoted.replace('""', '"') or plain for quoted, plain in cells]
