"""From the name of a source or a publisher, as people type it, to the sources that it means."""

from kgreport.core.errors import UsageError
from kgreport.core.evidence import GraphInfo
from kgreport.core.provenance import Source
from kgreport.core.sets import Name
from kgreport.core.text.names import fold


def one_source(info: GraphInfo, typed: str) -> Source:
    """By its name, in any case, with or without its file's suffix and folder."""
    file = typed.replace("\\", "/").rpartition("/")[2]
    tiers = (
        [own for own in info.sources if own.name == typed],
        [own for own in info.sources if fold(own.name) in (fold(typed), fold(file))],
        [own for own in info.sources if fold(own.name.partition(".")[0]) == fold(typed)],
    )
    found: list[Source] = next(filter(None, tiers), [])
    if len(found) == 1:
        return found[0]
    problem = "several sources" if found else "no source"
    raise UsageError(
        f"The graph {info.name!r} has {problem} called {typed!r}. "
        + ("Choose one of:" if info.sources else "Nothing has been imported into it."),
        (own.name for own in found or info.sources),
    )


def source(info: GraphInfo, typed: str) -> Name:
    return Name.of("source", one_source(info, typed).name)


def publisher(info: GraphInfo, typed: str) -> Name:
    if found := [own for own in info.sources if fold(own.publisher) == fold(typed)]:
        return Name(kind="publisher", name=found[0].publisher, keys=tuple(s.name for s in found))
    raise UsageError(
        f"The graph {info.name!r} has no publisher called {typed!r}. An import names one with "
        f"--publisher.{' It has:' if info.sources else ''}",
        dict.fromkeys(own.publisher for own in info.sources),
    )
