"""Neo4j's jars: fetched once, and checked against `jars.txt` before every start."""

import hashlib
import logging
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kgreport.core.errors import KgreportError
from kgreport.core.settings import Settings

NEO4J_VERSION = "5.26.30"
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
    downloads = lib.with_name("downloads")
    with FileLock(lib.with_name("lock")):
        shutil.rmtree(downloads, ignore_errors=True)  # what a killed download left
        if wanted := missing(settings, among):
            log.info("Fetching Neo4j Community %s (%d files, once)", NEO4J_VERSION, len(wanted))
            for archive in lib.parent.glob("*.jsa"):  # it is tied to the files that were there
                archive.unlink()
            _download(wanted, lib, downloads, settings.get("KGREPORT_MAVEN_URL"))
            shutil.rmtree(downloads, ignore_errors=True)
    return lib


def _download(jars: list[Jar], lib: Path, downloads: Path, mirror: str | None) -> None:
    from jgo.maven import MavenContext
    from rich.console import Console
    from rich.progress import track

    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=downloads, remote_repos=repositories, timeout=30)

    def fetch(jar: Jar) -> None:
        release = maven.project(jar.group, jar.artifact).at_version(jar.version)
        try:
            path = release.artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            why = getattr(error, "strerror", None) or type(error).__name__
            raise KgreportError(
                f"Could not download {jar.filename} ({why}). Check your network and run this "
                "again, or set KGREPORT_MAVEN_URL to a Maven mirror."
            ) from error
        if not jar.matches(path):
            raise KgreportError(
                f"{jar.filename} arrived with the wrong SHA-256 sum and was not installed. "
                "Run this again; if it repeats, a proxy or mirror is changing the file."
            )
        path.replace(lib / jar.filename)

    pool = ThreadPoolExecutor(8)
    try:
        done = as_completed([pool.submit(fetch, jar) for jar in jars])
        for future in track(done, "Neo4j", total=len(jars), console=Console(stderr=True)):
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)
