"""JSON, JSON Lines and Parquet: objects whose keys are the header, on line 0."""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.sources.sheets.cells import (
    LONGEST_CELL,
    MOST_COLUMNS,
    Faulty,
    NoText,
    Rows,
    check_unpacked,
)

Objects = Iterator[tuple[int, Any]]
DEEPEST = 5
BATCH = 64  # rows of a Parquet file, each of which may repeat one long text
_NAME_KEYS = ("name", "label", "title", "text", "value", "description", "symbol", "ticker")


def rows(path: Path, objects: Callable[[], Objects]) -> Rows:
    keys: dict[str, None] = {}
    for _, found in objects():
        keys |= dict.fromkeys(_flat(found)) if isinstance(found, dict) else {}
        if len(keys) > MOST_COLUMNS:
            break
    if not keys:
        raise UsageError(f"{path} is neither a JSON list of objects, nor one object on each line.")
    yield 0, list(keys)
    for number, found in objects():
        if isinstance(found, dict):
            yield number, list(map(_flat(found).get, keys))
        else:
            yield number, Faulty([str(found)[:LONGEST_CELL]], "it is not a JSON object")


def json_lines(lines: Callable[[], Iterator[str]]) -> Objects:
    for number, line in enumerate(lines(), 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except (ValueError, RecursionError):
            yield number, line.strip()


def json_list(path: Path, text: str) -> list[Any]:
    """The list may stand alone, or be the only list of objects in one, as in {"data": [...]}."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid JSON: {error!s:.200}.") from error
    parts = whole.values() if isinstance(whole, dict) else [whole]
    lists = [p for p in parts if isinstance(p, list) and any(isinstance(item, dict) for item in p)]
    return lists[0] if len(lists) == 1 else [whole]


def parquet(path: Path) -> Objects:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            _check_size(path, file)
            batches = (batch.to_pylist() for batch in file.iter_batches(BATCH))
            yield from enumerate((row for batch in batches for row in batch), 1)
    except (pyarrow.ArrowException, OSError) as error:
        raise UsageError(f"{path} is not a Parquet file, or is damaged.") from error


def _check_size(path: Path, file: Any) -> None:
    """Parquet stores a repeated value once, so only reading it shows its size."""
    about = file.metadata
    groups = (about.row_group(n) for n in range(about.num_row_groups))
    check_unpacked(path, about.num_rows + sum(group.total_byte_size for group in groups))
    size = 0
    for batch in file.iter_batches(BATCH):
        size += batch.nbytes
        check_unpacked(path, size)


def _flat(found: dict[str, Any], within: str = "") -> dict[str, Any]:
    """{"address": {"city": …}} has the column "address.city"."""
    cells: dict[str, Any] = {}
    for key, value in found.items():
        if isinstance(value, dict) and within.count(".") < DEEPEST:
            cells |= _flat(value, f"{within}{key}.")
        else:
            cells[within + key] = _cell(value, DEEPEST)
    return cells


def _cell(value: Any, depth: int) -> Any:
    """A list is its items, parted by bars. An object in it is its name."""
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return NoText("bytes that are not UTF-8 text")
    if isinstance(value, list) and depth:
        items = [_cell(item, depth - 1) for item in value if item is not None]
        faulty = (item for item in items if isinstance(item, NoText))
        return next(faulty, "|".join(map(str, items)))
    if isinstance(value, dict) and depth:
        texts = {str(key).lower(): v for key, v in value.items() if isinstance(v, str | bytes)}
        names = [texts[key] for key in _NAME_KEYS if key in texts]
        names += [text for key, text in texts.items() if key.endswith("name")]
        return _cell(names[0], 0) if names else NoText("an object with no name")
    return NoText("nested values") if isinstance(value, list | dict | tuple) else value
