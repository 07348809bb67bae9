"""Excel's and OpenDocument's workbooks, through python-calamine."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from operator import is_not
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from kgreport.core.errors import UsageError
from kgreport.sources.sheets import trial
from kgreport.sources.sheets.cells import MOST_BYTES, MOST_COLUMNS, Layout, Uncomputed
from kgreport.sources.sheets.values import Formatted

Grid = list[list[Any]]
EMPTY_ROWS = 10_000  # below the last value, after which no formula is looked for
_DAMAGE = (CalamineError, zipfile.BadZipFile, LookupError, ValueError, SyntaxError, TypeError)


def layouts(path: Path, wanted: str | None) -> list[Layout]:
    suffix = path.suffix.lower()
    with _explained(path):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                    raise UsageError(f"{path} holds more than {MOST_BYTES / 1e9:g} GB. Split it.")
        if not trial.is_in_proportion(path, wanted):
            raise UsageError(
                f"{path} holds far more cells than a file of its size should. Delete any cell that "
                "lies far from the table, and repeated rows; or save the table as CSV."
            )
        with CalamineWorkbook.from_path(path) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted is not None:
        names = [s.name for s in sheets if s.name.strip().lower() == wanted.strip().lower()]
        if not names:
            raise UsageError(f"{path} has no sheet {wanted!r}. It has:", (s.name for s in sheets))
    is_xlsx = suffix in (".xlsx", ".xlsm")
    grid = cache(partial(_grid, path, is_xlsx))

    def layout(name: str) -> Layout:
        return Layout(
            lambda: ((n, row) for n, row in enumerate(grid(name), 1) if row.count("") < len(row)),
            sheet=name,
            shows_currencies=is_xlsx,
            shows_merges=is_xlsx or suffix == ".xls",
        )

    return list(map(layout, names))


def _grid(path: Path, is_xlsx: bool, name: str) -> Grid:
    has_merges = path.suffix.lower() != ".ods"  # calamine cannot read those of that format
    with _explained(path):
        with CalamineWorkbook.from_path(path) as book:
            sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        grid: Grid = sheet.to_python(skip_empty_area=False)
        if is_xlsx:
            _take_in_formats_and_formulas(grid, path, name)
    # Down only: a title or a note is merged across, and is no value of the other columns.
    for (top, left), (bottom, _) in (has_merges and sheet.merged_cell_ranges) or ():
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _take_in_formats_and_formulas(grid: Grid, path: Path, name: str) -> None:
    """calamine gives values alone, and "" for a formula that has none or has failed."""
    with zipfile.ZipFile(path) as archive:
        books = (part for part in archive.namelist() if part.endswith("/workbook.xml"))
        # A program that computes nothing saves 0 for each formula, and asks Excel to do the work.
        is_uncomputed = any(b'fullCalcOnLoad="1"' in archive.read(part) for part in books)
    doubtful = {}
    for row, column, cell in _cells(path, name, data_only=False):
        if row > len(grid) + EMPTY_ROWS:  # whole columns are often formatted
            break
        if cell.value is None:
            continue
        if column > MOST_COLUMNS:
            raise UsageError(f"{path} has over {MOST_COLUMNS:,} columns: see {cell.coordinate}.")
        grid += ([] for _ in range(row + 1 - len(grid)))
        grid[row] += [""] * (column + 1 - len(grid[row]))
        value = grid[row][column]
        grid[row][column] = Formatted.of(value, cell.number_format)
        if cell.data_type == "e":
            grid[row][column] = cell.value
        elif cell.data_type == "f" and (value == "" or (is_uncomputed and value == 0)):
            doubtful[row, column] = Uncomputed(getattr(cell.value, "text", cell.value))
    for row, column, cell in _cells(path, name, data_only=True) if doubtful else ():
        if formula := doubtful.get((row, column)):
            grid[row][column] = formula if cell.data_type == "n" else cell.value


def _cells(path: Path, name: str, *, data_only: bool) -> Iterator[tuple[int, int, Any]]:
    import openpyxl
    from openpyxl.cell.read_only import EMPTY_CELL

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that we do not read
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=data_only)) as book:
        sheet: Any = book[name]
        sheet.reset_dimensions()  # some programs state a wrong size
        for row, cells in enumerate(sheet.iter_rows()):
            for cell in filter(partial(is_not, EMPTY_CELL), cells):
                yield row, cell.column - 1, cell


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UsageError(
            f"{path} is not a workbook, has a password or is damaged ({error!s:.100}). "
            "Save it again as .xlsx, with no password."
        ) from error
