"""The steps that a page shows, as facts."""

import datetime as dt
from collections.abc import Iterable

from kgreport.core.evidence import LinksEvidence
from kgreport.core.links import Path, PathStep, Reach
from kgreport.core.relations import ROLES

REACHED = 25  # on each side of an exposure's page, unless `--top` says
RECENT = 3  # years, after which a link that was not confirmed again is told in the past tense


def plainly(step: PathStep) -> PathStep:
    """Turned so that its end is the supplier or the director, and not the customer or the seat."""
    return step.turned() if ROLES[step.role].is_reverse else step


def is_past(step: PathStep, today: dt.date) -> bool:
    return step.is_former or bool(step.as_of and int(step.as_of[:4]) < today.year - RECENT)


def key(step: PathStep) -> str:
    own = plainly(step)
    return f"step:{own.start.id}:{own.role}:{own.end.id}"


def keys(paths: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(key(step) for path in paths for step in path))


def shown(side: Reach, limit: int | None) -> list[Path]:
    return [reached.path for reached in side.first[: limit or REACHED]]


def paths(e: LinksEvidence) -> list[Path]:
    if e.kind == "connection":
        return e.found.paths
    if e.kind != "exposure":
        return []
    sides = e.found.dependants, e.found.dependencies, e.found.owners
    return [path for side in sides for path in shown(side, e.question.limit)]
