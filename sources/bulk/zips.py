"""The tables in a publisher's zip, read as a stream."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.text.names import fingerprint

MOST_BYTES = 4_000_000_000  # of one table, unpacked
MOST_PACKED = 300  # times. The real tables are packed about ten times
Row = dict[str, str]


class Zip:
    def __init__(self, path: Path) -> None:
        self.path, self.is_damaged = path, False
        with self._opened() as packed:
            self._members = {
                PurePosixPath(member.filename).name.lower(): member
                for member in packed.infolist()
                if not (member.is_dir() or member.filename.startswith("__MACOSX"))
            }

    @property
    def names(self) -> list[str]:
        """Of its files, in lower case and without their folders."""
        return list(self._members)

    @property
    def fingerprint(self) -> str:
        sums = sorted((name, own.CRC, own.file_size) for name, own in self._members.items())
        return fingerprint(str(sums))

    def has(self, *names: str) -> bool:
        return self._members.keys() >= set(names)

    def header(self, name: str) -> str:
        with self._opened() as packed, packed.open(self._members[name]) as file:
            return file.readline(100_000).decode(errors="replace")

    def rows(
        self,
        name: str,
        needed: Sequence[str],
        optional: Sequence[str] = (),
        only: Mapping[str, Sequence[str]] = {},
    ) -> Iterator[Row]:
        """Some columns, as trimmed text. `only` has the values that a row must have one of."""
        import pyarrow
        from pyarrow import compute

        wanted = {key: pyarrow.array(own, pyarrow.binary()) for key, own in only.items()}
        columns = [*needed, *optional]
        for batch in self._batches(name, needed, columns):
            for key, values in wanted.items():
                batch = batch.filter(compute.is_in(batch[key].fill_null(b""), values))
            cells = (map(_text, batch[key].to_pylist()) for key in columns)
            yield from (dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True))

    def _batches(self, name: str, needed: Sequence[str], columns: Sequence[str]) -> Iterator[Any]:
        import pyarrow
        from pyarrow import csv

        member, header = self._members[name], self.header(name)
        if member.file_size > min(MOST_BYTES, MOST_PACKED * member.compress_size + 3_000_000):
            raise UsageError(f"{self.path.name} is refused: its {name} unpacks to too much.")
        if lacking := [column for column in needed if column not in header]:
            raise UsageError(f"{self.path.name} is damaged: {name} has no column {lacking[0]}.")
        is_quoted = not name.endswith(".txt")  # the financial statements' cells never are
        layout = csv.ParseOptions(
            delimiter="," if name.endswith(".csv") else "\t",
            quote_char='"' if is_quoted else False,
            newlines_in_values=is_quoted,
            invalid_row_handler=lambda _: "skip",
        )
        chosen = csv.ConvertOptions(
            column_types=dict.fromkeys(columns, pyarrow.binary()),
            include_columns=columns,
            include_missing_columns=True,
        )
        with self._opened() as packed, packed.open(member) as file:
            yield from csv.open_csv(file, csv.ReadOptions(use_threads=False), layout, chosen)

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as packed:
                yield packed
        except OSError as error:
            raise UsageError(f"Cannot read {self.path}: {error.strerror or error}.") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
            self.is_damaged = True
            raise UsageError(f"{self.path.name} is damaged, or is no zip: {error}.") from None


def _text(cell: bytes | None) -> str:
    return cell.decode(errors="replace").strip() if cell else ""
