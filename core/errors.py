"""What can go wrong. Each message names the cause and the cure."""

from collections.abc import Iterable


class KgreportError(Exception):
    """The root of every error that kgreport raises. The command exits 1."""


class UsageError(KgreportError):
    """The user must choose: bad input, no match or several matches. The command exits 2."""

    def __init__(self, message: str, candidates: Iterable[str] = ()) -> None:
        self.candidates = list(candidates)
        super().__init__("\n  ".join([message, *self.candidates]))


class GraphUnreachableError(KgreportError):
    """No Neo4j answers at an address, or it refuses us."""


class ServerTooOldError(KgreportError):
    """A Neo4j server does not know the syntax of one of our queries."""


class WebOffError(KgreportError):
    """Something needs the web, which the user has switched off. It is no outage."""


class NotInGraphError(UsageError):
    """The graph has no such city or industry, or no company there."""
