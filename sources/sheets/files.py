"""A table file as numbered rows of cells."""

import codecs
import csv
import json
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.sources.sheets.values import Formatted

MOST_BYTES = 2_000_000_000  # of a file, and of a workbook's contents
MOST_COLUMNS = 1000
LONGEST_CELL = 100_000
LONGEST_LINE = 2_000_000
Rows = Iterator[tuple[int, list[Any]]]


@dataclass(frozen=True)
class Layout:
    """One way to read a file: by one separator, or one of its sheets."""

    rows: Callable[[], Rows]
    separator: str | None = None
    sheet: str | None = None


class Unreadable(str):
    """The only cell of a line that could not be parsed."""


def layouts(path: Path, encoding: str | None, sheet: str | None) -> list[Layout]:
    if not path.is_file():
        raise UsageError(f"There is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise UsageError(f"{path} is larger than {MOST_BYTES / 1e9:g} GB. Split it.")
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return [Layout(partial(_sheet, path, name), sheet=name) for name in _sheets(path, sheet)]
    if suffix in (".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".zip", ".gz", ".parquet"):
        raise UsageError(f"{suffix} files are not read. Save {path.name} as .xlsx or .csv.")
    if sheet:
        raise UsageError(f"--sheet is for workbooks, and {path.name} is not one.")
    lines = partial(_lines, path, encoding or "utf-8")
    if suffix in (".jsonl", ".ndjson", ".json"):
        return [Layout(partial(_objects, path, lines))]
    return [Layout(partial(_separated, path, lines, mark), mark) for mark in ",;\t|"]


def codec(encoding: str | None) -> str:
    try:
        "".encode(name := codecs.lookup(encoding or "utf-8").name)
    except LookupError as error:
        raise UsageError(f"--encoding {encoding} is not known. Try cp1252 or utf-16.") from error
    return "utf-8-sig" if name == "utf-8" else name


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=codec(encoding), newline="") as file:
            for line in iter(partial(file.readline, LONGEST_LINE), ""):
                if len(line) == LONGEST_LINE:
                    raise UsageError(f"{path} has a line of over {LONGEST_LINE:,} characters.")
                yield line
    except UnicodeError as error:
        raise UsageError(
            f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding: "
            "--encoding cp1252 for Excel's CSV, --encoding utf-16 for its Unicode text."
        ) from error


def _separated(path: Path, lines: Callable[[], Iterator[str]], separator: str) -> Rows:
    has_ended = False

    def checked() -> Iterator[str]:
        nonlocal has_ended
        yield from lines()
        has_ended = True

    csv.field_size_limit(LONGEST_CELL)
    reader = csv.reader(checked(), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if has_ended:  # the reader ran past the last line, looking for the closing quote
                raise UsageError(f"{path}, line {line}: a quotation mark is never closed.")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(
            f"{path}, line {line}: a cell has over {LONGEST_CELL:,} characters, "
            "or its quotation mark is never closed."
        ) from error


def _objects(path: Path, lines: Callable[[], Iterator[str]]) -> Rows:
    """The keys of all objects are the header, on line 0."""

    def parsed() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(lines(), 1):
            try:
                if line.strip():
                    yield number, dict(json.loads(line).items())
            except (ValueError, AttributeError, RecursionError):
                yield number, Unreadable(line.strip()[:LONGEST_CELL])

    keys: dict[str, None] = {}
    for _, found in parsed():
        keys |= {} if isinstance(found, str) else dict.fromkeys(found)
        if len(keys) > MOST_COLUMNS:
            break
    if not keys:
        raise UsageError(f"{path} is not JSON Lines: one object on each line.")
    yield 0, list(keys)
    for number, found in parsed():
        yield number, [found] if isinstance(found, str) else [_flat(found.get(k)) for k in keys]


def _flat(value: Any) -> Any:
    if isinstance(value, list):
        return "|".join(str(item) for item in value if item is not None)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value


def _sheets(path: Path, wanted: str | None) -> list[str]:
    with closing(_workbook(path)) as book:
        shown = {sheet.title: sheet.sheet_state == "visible" for sheet in book.worksheets}
    if wanted is None:
        return [name for name, is_shown in shown.items() if is_shown]
    if found := [name for name in shown if name.strip().lower() == wanted.strip().lower()]:
        return found
    raise UsageError(f"{path} has no sheet {wanted!r}. It has:", shown)


def _sheet(path: Path, name: str) -> Rows:
    with closing(_workbook(path)) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs state a wrong size
        try:
            for number, cells in enumerate(sheet.iter_rows(), 1):
                yield number, [Formatted.of(cell.value, cell.number_format) for cell in cells]
        except (ValueError, SyntaxError, LookupError, zipfile.BadZipFile) as error:
            raise UsageError(f"The sheet {name!r} of {path} is damaged. Save it again.") from error


def _workbook(path: Path) -> Any:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that we do not read
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise UsageError(f"{path} holds more than {MOST_BYTES / 1e9:g} GB. Split it.")
        return openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, TypeError) as error:
        raise UsageError(
            f"{path} is not a workbook, or has a password. Save it again as .xlsx, with none."
        ) from error
