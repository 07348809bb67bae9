"""A trial reading of a workbook, in a process of its own that can be ended.

calamine holds every cell between the first and the last. So a few kilobytes can ask for more memory
than there is, with one far cell or a repeated row, and calamine then aborts the whole program.
"""

import sys
from contextlib import suppress
from pathlib import Path

from kgreport.core import bounded

# What a workbook may take: so much in any case, and so much more for each byte of its file.
MEMORY, MEMORY_PER_BYTE = 300_000_000, 300
SECONDS, SECONDS_PER_BYTE = 5, 1e-5
CELLS, CELLS_PER_BYTE = 100_000, 10
_TOO_MANY_CELLS = 3  # an exit code


def is_in_proportion(path: Path, sheet: str | None) -> bool:
    """Can it be read with no more memory, time and cells than a file of its size could need?"""
    size = path.stat().st_size
    code = bounded.run(
        __file__,
        str(path),
        (sheet or "").strip().lower(),
        memory=MEMORY + MEMORY_PER_BYTE * size,
        seconds=SECONDS + SECONDS_PER_BYTE * size,
    )
    return code == 0


def _read(path: Path, wanted: str) -> None:
    from python_calamine import CalamineError, CalamineWorkbook

    left = CELLS + CELLS_PER_BYTE * path.stat().st_size
    # Damage is for the real reading to explain.
    with suppress(CalamineError, OSError, ValueError), CalamineWorkbook.from_path(path) as book:
        for name in book.sheet_names:
            if wanted in ("", name.strip().lower()):
                rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                if (left := left - sum(len(row) - row.count("") for row in rows)) < 0:
                    sys.exit(_TOO_MANY_CELLS)


if __name__ == "__main__":
    _read(Path(sys.argv[1]), sys.argv[2])
