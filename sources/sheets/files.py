"""A table file, by its suffix: the ways in which it can be read."""

import bz2
import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, TextIO

from kgreport.core.errors import UsageError
from kgreport.core.files import unicode_encoding
from kgreport.sources.sheets import objects, separated
from kgreport.sources.sheets.cells import MOST_BYTES, Layout, check_unpacked, most_unpacked

LONGEST_LINE = 2_000_000
LONGEST_JSON = 200_000_000  # characters of a list, which is held in memory
_PACKED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def layouts(path: Path, encoding: str | None, sheet: str | None) -> list[Layout]:
    if not path.is_file():
        raise UsageError(f"There is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise UsageError(f"{path} is larger than {MOST_BYTES / 1e9:g} GB. Split it.")
    if (suffix := path.suffix.lower()) in _WORKBOOKS:
        from kgreport.sources.sheets import workbooks

        return workbooks.layouts(path, sheet)
    if sheet:
        raise UsageError(f"--sheet is for workbooks, and {path.name} is not one.")
    if suffix == ".parquet":
        return [Layout(partial(objects.rows, path, partial(objects.parquet, path)))]
    if suffix in (".numbers", ".pdf"):
        raise UsageError(f"{suffix} files are not read. Save {path.name} as .xlsx or .csv.")
    inner = Path(path.stem).suffix.lower() if suffix in _PACKED else suffix
    if inner in (".zip", ".tar", ".parquet", *_WORKBOOKS):
        raise UsageError(f"Unpack {path.name}, and import the file in it.")
    if suffix in _PACKED:
        with _text(path, encoding) as file:
            check_unpacked(path, file.buffer.seek(most_unpacked(path) + 1))

    lines = partial(_lines, path, encoding)
    by_line = Layout(partial(objects.rows, path, partial(objects.json_lines, lines)))
    if inner in (".jsonl", ".ndjson"):
        return [by_line]
    if inner == ".json":
        whole = cache(lambda: objects.json_list(path, _whole(path, encoding)))
        return [Layout(partial(objects.rows, path, lambda: enumerate(whole(), 1))), by_line]
    return [Layout(partial(_separated, path, lines, mark), mark) for mark in ",;\t|"]


def codec(encoding: str | None) -> str:
    try:
        "".encode(name := codecs.lookup(encoding or "utf-8").name)
    except LookupError as error:
        raise UsageError(f"--encoding {encoding} is not known. Try cp1252 or utf-16.") from error
    return "utf-8-sig" if name == "utf-8" else name


def _separated(path: Path, lines: Callable[[], Iterator[str]], separator: str) -> Any:
    return separated.rows(str(path), lines(), separator)


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    with _text(path, encoding) as file:
        for line in iter(partial(file.readline, LONGEST_LINE), ""):
            if len(line) == LONGEST_LINE:
                raise UsageError(f"{path} has a line of over {LONGEST_LINE:,} characters.")
            yield line


def _whole(path: Path, encoding: str | None) -> str:
    with _text(path, encoding) as file:
        if len(text := file.read(LONGEST_JSON + 1)) > LONGEST_JSON:
            raise UsageError(f"{path} is over {LONGEST_JSON / 1e6:g} MB. Save it as JSON Lines.")
    return text


@contextmanager
def _text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    try:
        with _PACKED.get(path.suffix.lower(), open)(path, "rb") as file:
            name = codec(encoding) if encoding else unicode_encoding(file.peek(4))
            yield io.TextIOWrapper(file, name, newline="")
    except UnicodeError as error:
        raise UsageError(
            f"{path} is not {encoding or 'Unicode'} text. Save it as UTF-8, or name its encoding, "
            "such as --encoding cp1252 for Excel's CSV."
        ) from error
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        raise UsageError(f"Cannot read {path}: {error}.") from error
