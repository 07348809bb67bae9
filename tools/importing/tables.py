"""`import companies`, `import links` and `import news`."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.names import company_key, listed_name
from kgreport.core.progress import progress
from kgreport.core.settings import Settings
from kgreport.kg.imports import Import, Kind
from kgreport.kg.loading import batches
from kgreport.kg.register import Refusal
from kgreport.reports.phrases import count
from kgreport.sources.sheets.rejects import Rejects
from kgreport.sources.sheets.rows import Meaning, Reader
from kgreport.sources.sheets.table import Format, Row, Table
from kgreport.sources.sheets.values import CellError
from kgreport.tools.graph import writing
from kgreport.tools.importing import Summary, finish, locate

log = logging.getLogger(__name__)


class TableImport:
    def __init__(self, path: Path, kind: Kind, format_: Format, meaning: Meaning) -> None:
        self._kind, self._source = kind, meaning.source
        self._table = Table(path, kind, format_)
        self._reader = Reader(self._table, meaning)
        self._rejects = Rejects(self._table)
        self._spared: set[str] = set()  # a bad row still lists its company
        self._good = self._unmatched = 0

    def rehearse(self, *, replace: bool) -> Summary:
        """Read every row, and touch no graph and no file."""
        self._pump(lambda records: [])
        if replace:
            self._table.notes.append(
                f"--replace will withdraw what {self._source!r} listed before and this file does "
                "not. A dry run opens no graph, so it cannot show what that is."
            )
        return self._summary()

    def run(self, graph_name: str, settings: Settings, *, replace: bool) -> Summary:
        for name, column in self._reader.mapping().items():
            log.info("%-15s <- %s", name, column)
        self._require_a_good_row()
        with writing(graph_name, settings) as graph:
            run = Import(graph, self._source, self._kind, locate, replace=replace)
            self._pump(lambda records: self._store(run, records))
            # A bad link or article cannot be told from one that is no longer listed.
            may_withdraw = self._kind == "companies" or not self._rejects.count
            withdrawn = run.withdraw(self._spared) if replace and may_withdraw else 0
            done = finish(run)
        summary = self._summary()
        summary["warnings"] += done.pop("warnings")
        if replace and not may_withdraw:
            summary["warnings"].append("Nothing was withdrawn, since some rows are bad.")
        if self._rejects.count:
            summary["bad_rows_file"] = str(self._rejects.save(Path()))
        if self._kind == "news":
            summary |= {"articles": run.stored["articles"], "unmatched": self._unmatched}
        elif self._kind == "links":
            summary["links"] = run.stored["links"]
        return summary | done | {"withdrawn": withdrawn}

    def _store(self, run: Import, records: list[Any]) -> list[str]:
        if self._kind == "news":
            self._unmatched += run.news(records)
            return []
        return run.links(records) if self._kind == "links" else run.companies(records)

    def _pump(self, store: Callable[[list[Any]], list[str]]) -> None:
        with progress("Importing", self._table.size) as advance:
            for batch in batches(self._records()):
                outcomes = store([record for _, record in batch])
                for (row, _), outcome in zip(batch, outcomes, strict=False):
                    if isinstance(outcome, Refusal):
                        self._good -= 1
                        self._reject(row, outcome)
                advance(len(batch))

    def _records(self) -> Iterator[tuple[Row, Any]]:
        for row in self._table.rows():
            try:
                if record := self._record(row):
                    self._good += 1
                    yield row, record
            except CellError as error:
                self._reject(row, str(error))

    def _record(self, row: Row) -> Any:
        if row.fault:
            raise CellError(row.fault)
        if self._kind == "companies":
            return self._reader.company(row.fields)
        return (self._reader.link if self._kind == "links" else self._reader.article)(row.fields)

    def _reject(self, row: Row, problem: str) -> None:
        self._rejects.add(row, problem)
        self._spared.add(f"name:{company_key(listed_name(str(row.fields.get('name', ''))))}")

    def _require_a_good_row(self) -> None:
        """Or `--replace` would withdraw everything, for a mistyped `--where`."""
        if not next(self._records(), None):
            reasons = [f"line {bad['line']}: {bad['problem']}" for bad in self._rejects.shown]
            reasons += [f"--where left out {self._table.left_out:,} rows"] * bool(
                self._table.left_out
            )
            reasons += [
                f"{kind} is not a kind of link that is kept" for kind in self._reader.skipped
            ]
            raise UsageError(f"{self._table.path} has no row that can be imported.", reasons)
        self._rejects, self._good = Rejects(self._table), 0
        self._reader.skipped.clear()
        self._reader.doubts.clear()

    def _summary(self) -> Summary:
        doubts = [doubt.format(count(n, "row")) for doubt, n in self._reader.doubts.items()]
        return {
            "source": self._source,
            "mapping": self._reader.mapping(),
            "unused": self._table.unused(),
            "rows": self._good,
            "left_out": self._table.left_out,
            "skipped": dict(self._reader.skipped),
            "bad": self._rejects.count,
            "bad_rows": sorted(self._rejects.shown, key=lambda bad: bad["line"]),
            "warnings": [*self._table.notes, *doubts],
        }
