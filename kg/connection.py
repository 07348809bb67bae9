"""A connection to one Neo4j database. Rows leave it as plain JSON values."""

import math
import re
import socket
import ssl
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from concurrent.futures import TimeoutError as NoAnswer
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import neo4j
import neo4j.graph
import neo4j.spatial
import neo4j.time
import neo4j.vector
from neo4j.exceptions import AuthError, DriverError, Neo4jError, SessionExpired, TransientError

from kgreport.core.background import in_background
from kgreport.core.errors import GraphUnreachableError, KgreportError, ServerTooOldError, UsageError
from kgreport.core.evidence import GraphInfo
from kgreport.core.metros import Metro, Situate
from kgreport.core.text.names import one_line
from kgreport.kg.address import Address
from kgreport.kg.catalog import Query, catalog
from kgreport.kg.freshness import Freshness, Watch
from kgreport.kg.vetting import vet

Row = dict[str, Any]
T = TypeVar("T")


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]
    is_cut: bool


@dataclass
class Graph:
    driver: neo4j.Driver
    address: Address
    info: GraphInfo
    query_seconds: float
    freshness_folder: Path
    situate: Situate
    metros: dict[str, Metro] | None = None  # all of them, once they have been read
    freshness: Freshness | None = None  # with one, the stored totals are right
    watch: Watch | None = None  # it counts our writes
    has_jobs: bool = False  # official local figures were imported
    # By measure, the newest year that is old. None: they have not been read yet.
    old_years: dict[str, int] | None = None
    queries_run: list[str] = field(default_factory=list)
    _writing: Future[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writing:
            wait([self._writing])
        self.driver.close()

    def read(self, query: str | Query, /, **values: Any) -> list[Row]:
        """Run a catalog query or a composed one on a reader, under the time limit."""
        return self.marked(query, **values)[0]

    def marked(self, query: str | Query, /, **values: Any) -> tuple[list[Row], str]:
        """With the server's bookmark, which changes with every write to the graph."""
        rows, bookmark = self._read(_reading(query), values)
        return list(map(plain, rows)), bookmark

    def read_raw(self, query: str | Query, /, **values: Any) -> list[Row]:
        """With the driver's own values, since there are too many to look at each."""
        return self._read(_reading(query), values)[0]

    def _read(self, query: Query, values: Row) -> tuple[list[Row], str]:
        if query.id not in self.queries_run:
            self.queries_run.append(query.id)
        self._await_write()
        timed, bound = neo4j.Query(query.statement, timeout=self.query_seconds), query.bind(values)

        def run() -> tuple[list[Row], str]:
            with self._session(neo4j.READ_ACCESS, -1) as session:  # all in one round trip
                rows = list(map(dict, session.run(timed, bound)))
                return rows, " ".join(sorted(session.last_bookmarks().raw_values))

        with _explained(self.address, query):
            try:
                return run()
            except (SessionExpired, TransientError):  # a cluster has other readers
                return run()

    def table(self, query: Query, values: Row, limit: int) -> Table:
        """Up to `limit` rows of a user's choice of query. One that is not ours is vetted first."""
        self._await_write()
        bound = query.bind(values)
        with (
            _explained(self.address, query),
            self._session(neo4j.READ_ACCESS) as session,
            session.begin_transaction(timeout=self.query_seconds) as transaction,
        ):
            if not query.is_ours:
                vet(transaction.run(f"EXPLAIN {query.statement}", bound).consume())
            result = transaction.run(query.statement, bound)
            rows = [plain(dict(record)) for record in result.fetch(limit + 1)]
            columns = list(result.keys())
            transaction.rollback()
        return Table(columns, rows[:limit], len(rows) > limit)

    def write(self, name: str | Query, /, **values: Any) -> list[Row]:
        query = catalog().get(name) if isinstance(name, str) else name
        self._await_write()

        def run(transaction: neo4j.ManagedTransaction) -> list[Row]:
            records = transaction.run(query.statement, query.bind(values))
            return [plain(dict(record)) for record in records]

        with _explained(self.address, query):
            return self._commit(run, changes_schema=query.name.startswith("schema/"))

    def write_together(self, *steps: tuple[str, Row]) -> None:
        """Several statements as one transaction. Those with no rows are left out.

        It returns at once, so that the caller can prepare more. The next request waits for it,
        and raises its error.
        """

        def run(transaction: neo4j.ManagedTransaction) -> None:
            for name, values in steps:
                if values["rows"]:
                    transaction.run(catalog().get(name).statement, values).consume()

        def send() -> None:
            with _explained(self.address):
                self._commit(run)

        self._await_write()
        self._writing = in_background(send)

    def stream(self, name: str | Query, /, **values: Any) -> Iterator[Row]:
        """A read of any size, with no time limit and with the driver's own types."""
        self._await_write()
        return self.peek(name, **values)

    def peek(self, name: str | Query, /, **values: Any) -> Iterator[Row]:
        """As `stream`, for what a write that is still under way cannot change."""
        query = _reading(name)
        with _explained(self.address, query), self._session(neo4j.READ_ACCESS) as session:
            yield from map(dict, session.run(query.statement, query.bind(values)))

    def _commit(
        self, work: Callable[[neo4j.ManagedTransaction], T], *, changes_schema: bool = False
    ) -> T:
        """A change of the schema cannot share its transaction, so a watch takes it for an edit."""
        watch = None if changes_schema else self.watch

        def run(transaction: neo4j.ManagedTransaction) -> T:
            result = work(transaction)
            if watch:
                transaction.run(catalog().get("stored/touch").statement).consume()
            return result

        with self._session(neo4j.WRITE_ACCESS) as session:
            result = session.execute_write(run)
        if watch:
            watch.own_writes += 1
        return result

    def _await_write(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            writing.result()

    def _session(self, mode: str, fetch_size: int = 1000) -> neo4j.Session:
        return self.driver.session(
            fetch_size=fetch_size,
            database=self.address.database,
            default_access_mode=mode,
            bookmark_manager=self.driver.execute_query_bookmark_manager,
        )


def _reading(query: str | Query) -> Query:
    return catalog().reading(query) if isinstance(query, str) else query


def connect(address: Address, seconds: float, first_seconds: float | None = None) -> neo4j.Driver:
    """Connect within `seconds`, name look-up included, or say why not.

    The host must take the call within `first_seconds`. Signing in needs several more round trips.
    """
    try:
        driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.user, address.password) if address.password else None,
            connection_timeout=first_seconds or seconds,
            max_transaction_retry_time=2,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (DriverError, ValueError) as error:
        raise UsageError(f"{address.uri} is not a Neo4j address: {error}") from error
    attempt = in_background(driver.verify_connectivity)
    try:
        with _explained(address):
            attempt.result(seconds)
    except NoAnswer:
        attempt.add_done_callback(lambda _: driver.close())
        raise GraphUnreachableError(
            f"Neo4j at {address.uri} gave no answer in {seconds:g} s. "
            "Check the address and your network."
        ) from None
    except KgreportError:
        driver.close()
        raise
    return driver


def plain(value: Any) -> Any:
    """A value from the driver as one that JSON can hold. Times become ISO 8601."""
    match value:
        case float():
            return value if math.isfinite(value) else None
        case str() | int() | None:
            return value
        case list():
            return list(map(plain, value))
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case neo4j.time.Date() | neo4j.time.Time() | neo4j.time.DateTime() | neo4j.time.Duration():
            return value.iso_format().replace(".000000000", "")
        case neo4j.spatial.Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case neo4j.vector.Vector():
            return plain(value.to_native())
        case neo4j.graph.Path():
            return plain(list(value.nodes))
        case neo4j.graph.Entity():
            return {key: plain(item) for key, item in value.items()}
        case bytes() | bytearray():
            return value.hex()
        case _:
            return [plain(item) for item in value]


@contextmanager
def _explained(address: Address, query: Query | None = None) -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise GraphUnreachableError(
            f"Neo4j at {address.uri} refused the user {address.user!r}. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except Neo4jError as error:
        if query and not query.is_ours and re.search("Statement|Forbidden", error.code or ""):
            said = one_line((error.message or "").partition("\n")[0])[:300]
            raise UsageError(f"Neo4j refused the query: {said}") from error
        if "needs to be restarted" in (error.message or ""):
            raise GraphUnreachableError(
                f"Neo4j at {address.uri} has met a critical error, such as a full disk. Restart it."
            ) from error
        kind = ServerTooOldError if "SyntaxError" in (error.code or "") else KgreportError
        raise kind(_refusal(error, address, query)) from error
    except (DriverError, ValueError) as error:
        raise GraphUnreachableError(
            f"Cannot reach Neo4j at {address.uri}: {_cause(error)}"
        ) from error


def _refusal(error: Neo4jError, address: Address, query: Query | None) -> str:
    what, code = query.id if query and query.name else "The query", error.code or ""
    if "DatabaseNotFound" in code:
        return f"{address.uri} has no database {address.database!r}. Check NEO4J_DATABASE."
    if re.search("Could not append transaction|No space left", error.message or ""):
        return (
            f"Neo4j at {address.uri} could not write, most likely because its disk is full. "
            "Make room, and run this again."
        )
    if "TransactionTimedOut" in code:
        return f"{what} ran out of time. Allow it more with KGREPORT_QUERY_SECONDS."
    cure = " kgreport needs Neo4j 5.26 or later." if "SyntaxError" in code else ""
    return f"{what} failed on {address.uri}: {one_line(error.message or code)[:300]}{cure}"


def is_untrusted(error: BaseException) -> bool:
    return any(isinstance(cause, ssl.SSLCertVerificationError) for cause in _causes(error))


def _cause(error: BaseException) -> str:
    """The driver's "Unable to retrieve routing information" hides the real fault in its causes."""
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"its certificate is not trusted ({cause.verify_message}). "
                "Point SSL_CERT_FILE at the certificate of the authority that signed it."
            )
        if isinstance(cause, ssl.SSLError):
            return "TLS failed. If the server does not use TLS, leave +s out of the address."
        if isinstance(cause, socket.gaierror):
            return "the host name was not found. Check the address and your network."
        if isinstance(cause, ConnectionRefusedError):
            return "the connection was refused. Check that it runs, and on which port."
    return f"{one_line(str(error))[:300].rstrip('.')}. Check that it runs, then try again."


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (*inner, error.__cause__ or error.__context__):
        if cause:
            yield from _causes(cause)
