"""The sources of a graph, and who publishes each. A graph keeps them, so `Source` is stored."""

import datetime as dt
import re
from collections.abc import Sequence

from kgreport.core.frozen import Frozen

_DIGITS = re.compile(r"(\d+)")


class Source(Frozen):
    """One file or download."""

    name: str
    kinds: tuple[str, ...] = ()  # what was imported from it: "companies", "links" and so on
    publisher: str = ""
    is_stated: bool = False  # the user or the importer named that publisher
    columns: str | None = None  # a fingerprint of a file's header. None: it is not on record
    credits: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # the fingerprints of a data set's zips that have been imported
    has_industries: bool = False
    offices_as_of: dt.date | None = None  # of those that are no headquarters

    @property
    def has_companies(self) -> bool:
        """Does it list companies, beyond the ends of its links?"""
        return not set(self.kinds) <= {"links", "news", "qcew", "corrections"}

    def with_files(self, files: Sequence[str]) -> "Source":
        return self.model_copy(update={"files": tuple(files)})

    def is_named_like(self, other: "Source") -> bool:
        """Do their names differ only in digits, as those of a list's editions do?"""
        return _DIGITS.sub("0", self.name.casefold()) == _DIGITS.sub("0", other.name.casefold())

    def is_edition_of(self, other: "Source") -> bool:
        columns = {self.columns, other.columns} - {None}
        return self.is_named_like(other) and len(columns) < 2


def with_publishers(sources: Sequence[Source]) -> list[Source]:
    """In order of name. One with no stated publisher shares that of its other editions."""
    ordered = sorted(sources, key=lambda source: source.name)

    def assumed(source: Source) -> Source:
        editions = [other for other in ordered if source.is_edition_of(other)]
        stated = {other.publisher for other in editions if other.is_stated}
        unstated = [other.name for other in editions if not other.is_stated]
        publisher = stated.pop() if len(stated) == 1 else _common_name(unstated)
        return source.model_copy(update={"publisher": publisher})

    return [source if source.is_stated else assumed(source) for source in ordered]


def _common_name(names: Sequence[str]) -> str:
    """ "top500_2023.csv" and "top500_2024.csv" make "top500_*.csv"."""
    pieces = zip(*map(_DIGITS.split, names), strict=True)
    return "".join(own[0] if len({p.casefold() for p in own}) == 1 else "*" for own in pieces)
