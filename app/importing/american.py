"""`import us`."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from kgreport.core.errors import GraphUnreachableError, KgreportError, UsageError
from kgreport.core.progress import progress
from kgreport.core.records import CompanyRecord
from kgreport.core.settings import Settings
from kgreport.importing.copies import copy_starter
from kgreport.importing.summary import Summary, built_in, join_to_statistics, locate, next_step
from kgreport.kg.connection import Graph
from kgreport.kg.read.about import describe
from kgreport.kg.write.imports import Import
from kgreport.kg.write.loading import batches
from kgreport.kg.write.refreshing import refresh
from kgreport.kg.write.register import Found
from kgreport.reports.phrases import count, series
from kgreport.sources import PLACES
from kgreport.sources.bulk import DATA_SETS, INSIDERS, STATEMENTS, DataSet, recognised
from kgreport.sources.bulk.downloads import Downloads
from kgreport.sources.bulk.entries import Entry
from kgreport.sources.bulk.zips import Zip
from kgreport.tools.graph import writing

QUARTERS, MOST_QUARTERS = 4, 40
AT_A_TIME = 2000  # companies, with their links
SAVED_EVERY = 10  # batches. Noting the progress waits for the write that is under way
Listings = Mapping[str, Sequence[str]]  # tickers by CIK
log = logging.getLogger(__name__)


def import_files(paths: Sequence[Path], name: str, settings: Settings) -> Summary:
    job = _Job()
    for path in paths:
        with job.attempt(path.name):
            file = Zip(path)
            job.files.setdefault(recognised(file), []).append(file)
    if not job.files:
        raise UsageError("No file can be imported.", job.failures.values())
    return job.run(name, settings)


def import_newest(quarters: int, user_agent: str | None, name: str, settings: Settings) -> Summary:
    if not 1 <= quarters <= MOST_QUARTERS:
        raise UsageError(f"--quarters is {quarters}. Choose from 1 to {MOST_QUARTERS}.")
    with Downloads(settings.cache / "us", user_agent) as downloads:
        _announce(downloads, quarters)
        job = _Job(downloads.folder)
        for data in DATA_SETS:
            with job.attempt(data.source):
                for path in downloads.files(data, quarters):
                    job.add_download(data, path)
        with job.attempt("The SEC's list of tickers"):
            job.listings = downloads.listings() if STATEMENTS in job.files else {}
    if not job.files:
        raise KgreportError(f"Nothing could be fetched. {' '.join(job.failures.values())}")
    return job.run(name, settings)


def _announce(downloads: Downloads, quarters: int) -> None:
    lacking = {data: n for data in DATA_SETS if (n := downloads.lacking(data, quarters))}
    if lacking:
        log.info(
            "Fetching about %d MB into %s: %s.",
            sum(n * data.megabytes for data, n in lacking.items()),
            downloads.folder,
            series([f"{data.source} ({count(n, 'file')})" for data, n in lacking.items()]),
        )


class _Job:
    """A data set that fails costs only itself."""

    def __init__(self, downloads: Path | None = None) -> None:
        self.files: dict[DataSet, list[Zip]] = {}
        self.listings: Listings = {}
        self.failures: dict[str, str] = {}
        self._downloads = downloads

    @contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        try:
            yield
        except GraphUnreachableError:
            raise
        except KgreportError as error:
            self.failures[what] = f"{what} is left out. {error}"

    def add_download(self, data: DataSet, path: Path) -> None:
        """One that is damaged is not kept, so that the next run fetches it again."""
        with self.attempt(path.name):
            if data.fits(file := Zip(path)):
                self.files.setdefault(data, []).append(file)
                return
            raise UsageError("It lacks the usual tables.")
        path.unlink()

    def run(self, name: str, settings: Settings) -> Summary:
        sets, example = [], None
        with writing(name, settings) as graph:
            if _needs_the_starter(graph):
                log.info("Adding the starter graph's companies")
                copy_starter(graph, with_american_boards=INSIDERS not in self.files)
            for data in filter(self.files.__contains__, DATA_SETS):
                with self.attempt(data.source):
                    done = self._import(graph, data)
                    example = done.pop("example") or example
                    sets.append(done)
            if not graph.freshness:
                log.info("Storing totals")
                join_to_statistics(graph)
                describe(graph)
                refresh(graph)
            if not sets:
                raise UsageError("No data set could be imported.", self.failures.values())
            sums = ("companies", "added", "updated", "merged", "links", "bad")
            return {
                "graph": graph.info.name,
                **{key: sum(done[key] for done in sets) for key in sums},
                **graph.read("import/unsettled")[0],
                "sources": sets,
                "failed": list(self.failures),
                "warnings": list(self.failures.values()),
                "next": next_step(graph, example),
            }

    def _import(self, graph: Graph, data: DataSet) -> Summary:
        """Only the files that the graph does not have yet."""
        known = next((own for own in graph.info.sources if own.name == data.source), None)
        files = {file.fingerprint: file for file in self.files[data]}
        files = {key: files[key] for key in sorted(files) if not (known and key in known.files)}
        done: Summary = {"source": data.source, "files": len(files), "example": None}
        done |= dict.fromkeys(("companies", "added", "updated", "merged", "links", "bad"), 0)
        if not files:
            log.info("%s: nothing new", data.source)
            return done
        log.info("%s: reading %s", data.source, count(len(files), "file"))
        try:
            reading = data.read(list(files.values()))
        except UsageError:
            for file in files.values():
                if file.path.parent == self._downloads and file.is_damaged:
                    file.path.unlink()
            raise
        source, selection = built_in(data.source, data.publisher), " ".join(files)
        run = Import(
            graph, source, "us", locate, replace=True, selection=selection, measures=data.measures
        )
        if stored := int(run.cursor or 0):
            log.info("Going on after the first %s", count(stored, "company", "companies"))
        store = partial(self._store, run, data.joined if known else None)
        with progress(data.source, reading.size - stored) as advance:
            for entries in batches(islice(reading.entries, stored, None), AT_A_TIME):
                done["bad"] += store(entries)
                if not (stored := stored + len(entries)) % (SAVED_EVERY * AT_A_TIME):
                    run.save(str(stored))
                advance(len(entries))
        example = run.finish([data.credit, PLACES], with_totals=False, files=tuple(files))
        counts = {key: getattr(run.register, key) for key in ("added", "updated", "merged")}
        return (
            done
            | counts
            | {"companies": reading.size, "links": run.links.count, "example": example}
        )

    def _store(
        self,
        run: Import,
        joined: Callable[[CompanyRecord, CompanyRecord], CompanyRecord] | None,
        entries: Sequence[Entry],
    ) -> int:
        """Gives the number of companies that were refused."""
        records = [self._with_tickers(entry.company) for entry in entries]
        if joined:
            pairs = zip(records, run.register.said_before(records), strict=True)
            records = [joined(record, old) if old else record for record, old in pairs]
        found = run.companies(records)
        starts = zip(entries, found, strict=True)
        links = [(own, link) for e, own in starts if isinstance(own, Found) for link in e.links]
        if links:
            run.links.confirm(links, is_first=not joined)
        return len([own for own in found if not isinstance(own, Found)])

    def _with_tickers(self, record: CompanyRecord) -> CompanyRecord:
        """The SEC lists a company's common shares first."""
        if not (tickers := self.listings.get(record.identifiers[0])):
            return record
        return record.model_copy(update={"tickers": tuple(tickers[:1]), "public": True})


def _needs_the_starter(graph: Graph) -> bool:
    is_begun = "starter" in graph.info.incomplete
    return is_begun or not (graph.info.sources or graph.read("graph/counts")[0]["organizations"])
