"""`import companies`, `import links` and `import news`."""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.progress import progress
from kgreport.core.provenance import Source
from kgreport.core.settings import Settings
from kgreport.core.text.names import company_key, fingerprint, fold
from kgreport.core.text.securities import listed_name
from kgreport.importing.summary import Summary, finish, locate
from kgreport.kg.write.imports import Import, Kind
from kgreport.kg.write.loading import BATCH, batches
from kgreport.kg.write.register import Refusal
from kgreport.reports.phrases import count, some
from kgreport.sources.sheets.facts import Meaning
from kgreport.sources.sheets.rejects import Rejects
from kgreport.sources.sheets.rows import Reader
from kgreport.sources.sheets.table import Row, Table
from kgreport.sources.sheets.values import CellError
from kgreport.tools.graph import writing

log = logging.getLogger(__name__)


class _Pass:
    """One reading of a table's rows, with what came of them."""

    def __init__(self, table: Table, meaning: Meaning) -> None:
        self.table, self.reader, self.rejects = table, Reader(table, meaning), Rejects(table)
        self.spared: set[str] = set()  # a bad row still lists its company
        self.good = 0

    def records(self) -> Iterator[tuple[Row, Any]]:
        for row in self.table.rows():
            try:
                if record := self.reader.record(row):
                    self.good += 1
                    yield row, record
            except CellError as error:
                self._reject(row, str(error))

    def pump(self, store: Callable[[list[Any]], Sequence[object]]) -> None:
        with progress("Importing", self.table.size) as advance:
            # Memory goes by the figures, and a row may have many years of them.
            for batch in batches(self.records(), BATCH // (1 + len(self.table.figures) // 4)):
                outcomes = store([record for _, record in batch])
                for (row, _), outcome in zip(batch, outcomes, strict=False):
                    if isinstance(outcome, Refusal):
                        self.good -= 1
                        self._reject(row, outcome)
                advance(len(batch))

    def doubts(self) -> list[str]:
        return [doubt.format(count(n, "row")) for doubt, n in self.reader.doubts.items()]

    def summary(self) -> Summary:
        return {
            "source": self.reader.meaning.source,
            "mapping": self.reader.mapping(),
            "unused": self.table.unused(),
            "rows": self.good,
            "left_out": self.table.left_out,
            "skipped": dict(self.reader.skipped),
            "bad": self.rejects.count,
            "bad_rows": sorted(self.rejects.shown, key=lambda bad: bad["line"]),
            "warnings": [*self.table.notes, *self.doubts()],
        }

    def _reject(self, row: Row, problem: str) -> None:
        self.rejects.add(row, problem)
        self.spared.add(f"name:{company_key(listed_name(str(row.fields.get('name', ''))))}")


def rehearse(table: Table, meaning: Meaning, *, replace: bool) -> Summary:
    """Read every row, and touch no graph and no file."""
    rows = _Pass(table, meaning)
    rows.pump(lambda records: [])
    summary = rows.summary()
    if replace:
        summary["warnings"].append(
            f"--replace will withdraw what {meaning.source!r} listed before and this file does "
            "not. A dry run opens no graph, so it cannot show what that is."
        )
    return summary


def import_table(
    table: Table, kind: Kind, meaning: Meaning, name: str, settings: Settings, *, replace: bool
) -> Summary:
    rows = _Pass(table, meaning)
    for field, column in rows.reader.mapping().items():
        log.info("%-15s <- %s", field, column)
    _require_a_good_row(_Pass(table, meaning))
    with writing(name, settings) as graph:
        more: dict[str, Any] = {
            "measures": table.figures.values(),
            "dating": _dating(table, meaning),
        }
        run = Import(graph, _source(table, meaning), kind, locate, replace=replace, **more)
        rows.pump(partial(_store, run))
        # A bad link or article cannot be told from one that is no longer listed.
        may_withdraw = kind == "companies" or not rows.rejects.count
        withdrawn = run.withdraw(rows.spared) if replace and may_withdraw else 0
        done = finish(run)

    summary = rows.summary()
    summary["warnings"] += done.pop("warnings")
    if replace and not may_withdraw:
        summary["warnings"].append("Nothing was withdrawn, since some rows are bad.")
    if rows.rejects.count:
        for folder in (Path(), settings.home / "bad-rows"):
            try:
                summary["bad_rows_file"] = str(rows.rejects.save(folder))
                break
            except OSError as error:
                problem = f"The bad rows cannot be saved in {folder.absolute()}: {error.strerror}."
                summary["warnings"].append(problem)
    if kind == "companies":
        summary["notes"] = list(_on_publishers(run))
    counts = {
        "news": {"articles": run.links.articles, "unmatched": run.links.unmatched},
        "links": {"links": run.links.count},
    }
    return summary | counts.get(kind, {}) | done | {"withdrawn": withdrawn}


def _source(table: Table, meaning: Meaning) -> Source:
    """Editions of a list have the same columns, but for the years in their headers."""
    header = re.sub("[0-9]+", "0", " ".join(sorted(map(fold, table.header))))
    return Source(
        name=meaning.source,
        publisher=meaning.publisher or "",
        is_stated=bool(meaning.publisher),
        columns=fingerprint(header),
    )


def _on_publishers(run: Import) -> Iterator[str]:
    """Which publisher was assumed. Growth is worked out only within one's figures."""
    own = run.source
    if own.is_stated:
        return
    others = [source for source in run.graph.info.sources if source.name != own.name]
    editions = [other.name for other in others if other.publisher == own.publisher]
    alike = [o.name for o in others if own.is_named_like(o) and o.name not in editions]
    if editions:
        yield (
            f"{own.name} has the columns of {some(editions, 3)} and a like name, so they are taken "
            f"for editions from one publisher, {own.publisher}. --publisher NAME names another."
        )
    elif alike:
        yield (
            f"{own.name} is taken as its own publisher, since its columns differ from those of "
            f"{some(alike, 3)}. If they are editions of one list, import each with the same "
            "--publisher NAME, so that growth is worked out between them."
        )
    else:
        yield f"{own.name} is taken as its own publisher. --publisher NAME names one."


def _dating(table: Table, meaning: Meaning) -> tuple[str, int] | None:
    """So that the same file with another year corrects the first, and does not add a year."""
    if not (year := meaning.year or (meaning.as_of and meaning.as_of.year)):
        return None
    with table.path.open("rb") as file:
        contents = hashlib.file_digest(file, "sha256").hexdigest()
    return fingerprint(f"{contents} {table.layout.sheet} {table.choices}"), year


def _store(run: Import, records: list[Any]) -> Sequence[object]:
    if run.kind == "news":
        run.news(records)
        return []
    return run.add_links(records) if run.kind == "links" else run.companies(records)


def _require_a_good_row(rows: _Pass) -> None:
    """Or `--replace` would withdraw everything, for a mistyped `--where`."""
    if next(rows.records(), None):
        return
    reasons = [f"line {bad['line']}: {bad['problem']}" for bad in rows.rejects.shown]
    if rows.table.left_out:
        reasons.append(f"--where left out {rows.table.left_out:,} rows")
    reasons += [f"{kind} is not a kind of link that is kept" for kind in rows.reader.skipped]
    reasons += rows.doubts()
    raise UsageError(f"{rows.table.path} has no row that can be imported.", reasons)
