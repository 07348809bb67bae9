"""Rows that could not be imported, saved with their reasons so that they can be mended."""

import csv
import io
import re
from itertools import count
from pathlib import Path
from typing import Any

from kgreport.core.files import write_atomically
from kgreport.sources.sheets.table import Row, Table

SHOWN = 20


class Rejects:
    def __init__(self, table: Table) -> None:
        self.count = 0
        self.shown: list[dict[str, Any]] = []
        self._table, self._text = table, io.StringIO()
        self._writer = csv.writer(self._text, delimiter=table.layout.separator or ",")
        self._write(["line", "problem", *table.header])

    def add(self, row: Row, problem: str) -> None:
        self.count += 1
        if self.count <= SHOWN:
            self.shown.append({"line": row.line, "problem": problem})
        self._write([row.line, problem, *row.cells])

    def save(self, folder: Path) -> Path:
        """Never over another file, which may hold mended rows."""
        content = self._text.getvalue().encode(self._table.encoding, errors="replace")
        stem = re.sub(r"(?i)\.(csv|tsv|txt|jsonl?)$", "", self._table.path.stem)  # if it is packed
        names = (f"{stem}.bad-rows-{n}.csv" if n > 1 else f"{stem}.bad-rows.csv" for n in count(1))
        paths = (folder / name for name in names)
        path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        return path

    def _write(self, cells: list[Any]) -> None:
        # The apostrophe keeps a spreadsheet from running a cell, and is dropped on import.
        self._writer.writerow(
            re.sub(r"^\s*(?=[-=+@])", "'", cell) if isinstance(cell, str) else cell
            for cell in cells
        )
