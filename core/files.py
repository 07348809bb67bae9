"""Files that are whole or absent, never half-written, and locks."""

import io
import json
import logging
import os
import re
import secrets
import tomllib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from kgreport.core.errors import UsageError
from kgreport.core.text.names import fingerprint

DEEPEST_KEY = 20
# tomllib takes time and memory by the square of a key's parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}){{{DEEPEST_KEY}}}")


def write_atomically(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Replace `path` in one step. Only its owner can read a `private` file."""
    with replacing(path, private=private) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # a device or a pipe, such as /dev/stdout, must stay
            yield file
        return
    path = path.resolve()
    mode = 0o600 if private else path.stat().st_mode & 0o777 if path.exists() else 0o666
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):  # the user knows nothing of the draft
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path, waiting: str) -> Iterator[None]:
    """One process at a time. `waiting` is what the user is told if that takes a while."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path, is_singleton=True)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        logging.getLogger(__name__).info("%s", waiting)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def in_turn(home: Path, name: str, waiting: str) -> AbstractContextManager[None]:
    """A lock for something that has a name, and no folder of its own."""
    return locked(home / "locks" / fingerprint(name), waiting)


def read_text(path: Path, most_bytes: int = 50_000_000) -> str:
    """A text file of the user's."""
    try:
        if path.stat().st_size > most_bytes:
            raise UsageError(
                f"{path} is larger than {most_bytes / 1e6:g} MB, the most that is read."
            )
        with path.open("rb") as file:
            return io.TextIOWrapper(file, unicode_encoding(file.peek(4))).read()
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error


def read_toml(path: Path, most_bytes: int = 100_000) -> dict[str, Any]:
    """A file of the user's settings."""
    text = read_text(path, most_bytes)
    too_deep = UsageError(
        f"{path} is nested too deeply. No setting takes over {DEEPEST_KEY} levels."
    )
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:  # also a number of thousands of digits
        cure = "Text goes in straight quotes, and a Windows path in single ones."
        raise UsageError(f"{path} is not valid TOML: {error!s:.200}. {cure}") from None


def unicode_encoding(start: bytes) -> str:
    """UTF-8, -16 or -32, which a text's first bytes tell apart with no guessing."""
    return json.detect_encoding(start)
