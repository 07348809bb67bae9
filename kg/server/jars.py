"""Neo4j's jars: fetched once, and checked against `jars.txt` before every start."""

import hashlib
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kgreport.core.errors import KgreportError
from kgreport.core.files import write_atomically
from kgreport.core.settings import Settings

NEO4J_VERSION = "5.26.30"
AT_ONCE = 8
SECONDS = 3600  # for one file, which may be large and the line slow
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    @property
    def address(self) -> str:
        """Within a Maven repository."""
        return "/".join([*self.group.split("."), self.artifact, self.version, self.filename])

    def matches(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def listed() -> list[Jar]:
    lines = Path(__file__).with_name("jars.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for coordinates, sha256 in pairs]


def folder(settings: Settings) -> Path:
    return settings.cache / f"neo4j-{NEO4J_VERSION}" / "lib"


def missing(settings: Settings, among: Iterable[Jar] | None = None) -> list[Jar]:
    return [jar for jar in among or listed() if not jar.matches(folder(settings) / jar.filename)]


def browser(settings: Settings) -> Path:
    jar = browser_jar()
    return ensure(settings, [jar]) / jar.filename


def browser_jar() -> Jar:
    return next(jar for jar in listed() if jar.artifact == "neo4j-browser")


def ensure(settings: Settings, among: Iterable[Jar] | None = None) -> Path:
    """The folder of jars, with whatever was missing or damaged fetched again."""
    lib = folder(settings)
    lib.mkdir(parents=True, exist_ok=True)
    with FileLock(lib.with_name("lock")):
        for draft in lib.glob(".*.part"):  # what a killed download left
            draft.unlink()
        if wanted := missing(settings, among):
            log.info("Fetching Neo4j Community %s (%d files, once)", NEO4J_VERSION, len(wanted))
            for archive in lib.parent.glob("*.jsa"):  # it is tied to the files that were there
                archive.unlink()
            _download(wanted, lib, settings.get("KGREPORT_MAVEN_URL"))
    return lib


def _download(jars: list[Jar], lib: Path, mirror: str | None) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL
    from rich.console import Console
    from rich.progress import track

    from kgreport.core.http import Rules, Service, ServiceError

    repository = (mirror or MAVEN_CENTRAL_URL).rstrip("/")
    service = Service(Rules("the Maven repository", waits=(2, 10)), SECONDS)

    def fetch(jar: Jar) -> None:
        try:
            content = service.get(f"{repository}/{jar.address}").content
        except ServiceError as error:
            raise KgreportError(
                f"Could not download {jar.filename} ({error.reason}). Check your network and run "
                "this again, or set KGREPORT_MAVEN_URL to a Maven mirror."
            ) from error
        if hashlib.sha256(content).hexdigest() != jar.sha256:
            raise KgreportError(
                f"{jar.filename} arrived with the wrong SHA-256 sum and was not installed. "
                "Run this again; if it repeats, a proxy or mirror is changing the file."
            )
        write_atomically(lib / jar.filename, content)

    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        done = as_completed([pool.submit(fetch, jar) for jar in jars])
        for future in track(done, "Neo4j", total=len(jars), console=Console(stderr=True)):
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        service.close()
