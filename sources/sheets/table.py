"""A user's table: where its header is, how it writes numbers and dates, and its rows by field."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kgreport.core.errors import UsageError
from kgreport.core.names import fold, one_line
from kgreport.sources.sheets import columns, files, values

HEADER_WITHIN = 50  # rows
_UNKNOWN = {"n/a", "n.a.", "#n/a", "na", "nan", "null", "none", "unknown", "tbd", "not available"}
_UNKNOWN |= {"-", "--", "–", "—", "?", ".", "\\n", "undisclosed", "k.a."}
_NAMING = ("name", "source", "target", "title")  # where "None" or "NA" may be meant
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum(?:me)?:?|gesamt|average", re.IGNORECASE)
_NOTE = re.compile(
    r"[#*©†(`]|(?:sources?|notes?|quelle) ?:|(?:exported|generated|confidential|copyright|as of"
    r"|end of|all figures|figures (?:in|are)|page \d|totals?\b.*\d)|\d+ (?:rows|records)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Format:
    """What the user says about a file. Each means what the command's option does."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    where: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    date_order: str | None = None


class Row(NamedTuple):
    line: int
    cells: list[Any]
    fields: dict[str, Any]  # without what is empty or unknown
    fault: str | None


class Table:
    """Reads the whole file once, so that what is wrong with it shows before anything is written."""

    def __init__(self, path: Path, kind: str, format_: Format) -> None:
        self.path, self.kind = path, kind
        self.mapping = columns.checked_mapping(kind, format_.mapping)
        self.notes: list[str] = []
        self._find_header(files.layouts(path, format_.encoding, format_.sheet))
        # Bad rows are saved so that the same options read them.
        self.encoding = files.codec(format_.encoding)
        self._conditions = self._parse_conditions(format_.where)
        self._take_in_title()
        self._take_in_units()
        self.left_out = 0
        self._survey(format_)

    def rows(self) -> Iterator[Row]:
        self.left_out = 0
        named = [(name, at, name in _NAMING) for name, at in self.columns.at.items()]
        width = len(self.header)
        for line, cells in self._body():
            fields = {
                name: cell
                for name, at, is_name in named
                if at < len(cells)
                and (cell := _clean(cells[at])) != ""
                and (is_name or type(cell) is not str or cell.lower() not in _UNKNOWN)
            }
            if isinstance(cells[0], files.Unreadable):
                yield Row(line, cells, {}, "it is not a JSON object")
            elif self._is_furniture(cells, fields):
                continue
            elif not self._is_wanted(cells):
                self.left_out += 1
            elif len(cells) > width and self.layout.separator and any(map(_clean, cells[width:])):
                yield Row(line, cells, fields, f"it has {len(cells)} cells, and the header {width}")
            else:
                yield Row(line, cells, fields, None)

    def heading(self, name: str) -> columns.Heading:
        at = self.columns.at.get(name)
        return columns.heading("" if at is None else self.header[at])

    def _body(self) -> files.Rows:
        return (row for row in self.layout.rows() if row[0] > self._header_line and row[1])

    def _find_header(self, layouts: list[files.Layout]) -> None:
        """The row in which most fields are recognised, by whichever separator or sheet."""
        found, seen, errors = [], [], []
        for layout in layouts:
            try:
                for line, cells in islice(layout.rows(), HEADER_WITHIN):
                    if len(cells) > files.MOST_COLUMNS and any(cells[files.MOST_COLUMNS :]):
                        raise UsageError(f"{self.path} has over {files.MOST_COLUMNS:,} columns.")
                    header = [str(_clean(cell))[:200] for cell in cells[: files.MOST_COLUMNS]]
                    known = columns.recognise(self.kind, header, self.mapping)
                    seen.append((len(known.at), sum(map(bool, header)), -line, header))
                    if not self._missing(known):
                        found.append((layout, line, header, known))
            except UsageError as error:
                errors.append(error)
        if not found:
            raise errors[0] if errors else self._no_header(max(seen, default=[[]])[-1])
        sheets = list(dict.fromkeys(layout.sheet for layout, *_ in found if layout.sheet))
        best = max(found, key=lambda one: (len(one[3].at), one[0].sheet in sheets[:1]))
        self.layout, self._header_line, self.header, self.columns = best
        if len(sheets) > 1:
            others = ", ".join(repr(name) for name in sheets if name != self.layout.sheet)
            self.notes.append(
                f"Only the sheet {self.layout.sheet!r} is read. Use --sheet for {others}."
            )
        for name, rivals in self.columns.rivals.items():
            raise UsageError(
                f"{self.path} has {len(rivals)} columns that could be the {name}. "
                f"Choose with --map {name}=COLUMN, or rename one:",
                (f"{self.header[at]} (column {at + 1})" for at in rivals),
            )

    def _take_in_title(self) -> None:
        """A line such as "Figures in USD thousands" above the header gives the revenue's unit."""
        if (at := self.columns.at.get("revenue")) is None or self.heading("revenue").scale:
            return
        above = takewhile(lambda row: row[0] < self._header_line, self.layout.rows())
        for title in (str(_clean(cell)) for _, cells in above for cell in cells):
            stated = re.search(r"(?i)(?:\bin |\()([^()]{1,25})\)?\.?$", title)
            unit = columns.heading(stated[1] if stated else "")
            if stated and unit.scale and set(unit.words) <= {"of", "us", "dollars"}:
                self.header[at] += f" ({stated[1]})"
                return
            if re.search(r"(?i)thousand|[mb]illion|\b(?:mio|mrd|tsd|teur)\b|'000", title):
                self.notes.append(
                    f"The line {title[:80]!r} is not taken for the revenue's unit. "
                    "If it is that, give --revenue-unit."
                )

    def unused(self) -> list[str]:
        used = {*self.columns.at.values(), *(at for at, _ in self._conditions)}
        return [header for n, header in enumerate(self.header) if header and n not in used]

    def _take_in_units(self) -> None:
        """A row such as ",,USD m" under the header is a part of it."""
        line, cells = next(self._body(), (0, []))
        units = {n: str(cell) for n, cell in enumerate(map(_clean, cells)) if cell != ""}
        needed = (self.columns.at.get(name) for name in columns.NEEDED[self.kind][0])
        has_values = any(re.search(r"[1-9]", re.sub(r"20\d\d$", "", u)) for u in units.values())
        if (
            units
            and not has_values
            and not units.keys() & needed
            and self.columns.at.get("revenue") in units
        ):
            self._header_line = line
            self.header = [f"{h} {units.get(n, '')}".strip() for n, h in enumerate(self.header)]

    def _missing(self, known: columns.Columns) -> list[str]:
        mapped = ([name] for name, column in self.mapping.items() if column)
        needed = (*mapped, *columns.NEEDED[self.kind])
        return [group[0] for group in needed if not known.at.keys() & set(group)]

    def _no_header(self, likeliest: list[str]) -> UsageError:
        if not any(likeliest):
            return UsageError(f"{self.path} is empty.")
        name = self._missing(columns.recognise(self.kind, likeliest, self.mapping))[0]
        wanted = repr(self.mapping[name]) if self.mapping.get(name) else f"for the {name}"
        return UsageError(
            f"{self.path} has no column {wanted}. Name one with --map {name}=COLUMN. It has:",
            [header for header in likeliest if header][:60],
        )

    def _parse_conditions(self, where: Sequence[str]) -> dict[tuple[int, bool], set[str]]:
        conditions: dict[tuple[int, bool], set[str]] = {}
        at = {fold(name): n for name, n in self.columns.at.items()}
        at |= {fold(header): n for n, header in enumerate(self.header) if header}
        for condition in where:
            if not (found := re.fullmatch(r"(.+?)(!?)=(.*)", condition)):
                raise UsageError(f"Write --where COLUMN=VALUE, not {condition!r}.")
            if fold(found[1]) not in at:
                problem = f"{self.path} has no column {found[1]!r} for --where. It has:"
                raise UsageError(problem, filter(None, self.header))
            key = (at[fold(found[1])], not found[2])
            conditions.setdefault(key, set()).add(found[3].strip().casefold())
        return conditions

    def _is_wanted(self, cells: list[Any]) -> bool:
        return all(
            (str(_clean(cells[at] if at < len(cells) else "")).casefold() in wanted) == is_equal
            for (at, is_equal), wanted in self._conditions.items()
        )

    def _is_furniture(self, cells: list[Any], fields: dict[str, Any]) -> bool:
        """An empty row, the header again, a total or a footnote."""
        first = next(iter(fields.values()), "")
        if len(fields) > 1 and first not in self.header and not _TOTAL.fullmatch(str(first)):
            return False
        filled = [str(cell) for cell in map(_clean, cells) if cell != ""]
        if not filled or filled == list(filter(None, self.header)):
            return True
        if _TOTAL.fullmatch(filled[0]):
            return not fields.keys() & {"city", "ticker", "industry", "country"}
        return len(filled) == 1 < len(self.header) and bool(_NOTE.match(filled[0]))

    def _survey(self, format_: Format) -> None:
        marks: set[str | None] = set()
        orders: set[bool | None] = set()
        at = self.columns.at
        figures = [
            (at[n], n == "employees") for n in ("revenue", "employees", "sentiment") if n in at
        ]
        dates = [at[name] for name in ("date", "as_of") if name in at]
        is_scaled = bool(self.heading("employees").scale)
        self.size = 0
        for line, cells in self._body():
            self.size += 1
            if not self.layout.separator and any(len(str(c)) > files.LONGEST_CELL for c in cells):
                problem = f"a cell has over {files.LONGEST_CELL:,} characters"
                raise UsageError(f"{self.path}, line {line}: {problem}.")
            for n, is_count in figures:
                if n < len(cells) and type(cell := cells[n]) is str and not cell.isdigit():
                    marks.add(values.mark_shown(cell.strip(), is_count and not is_scaled))
            orders.update(values.day_first_shown(str(cells[n])) for n in dates if n < len(cells))
        marks.discard(None)
        orders.discard(None)
        self.decimal = _chosen(format_.decimal, {"point": ".", "comma": ","}, marks)
        self.day_first = _chosen(format_.date_order, {"dmy": True, "mdy": False}, orders)
        # Where the comma is the decimal mark, programs separate cells with something else.
        self.likely_decimal = "." if self.layout.separator == "," and not marks else None


def _chosen(typed: str | None, choices: Mapping[str, Any], shown: set[Any]) -> Any:
    """What the user says, else what every cell that shows it agrees on."""
    if typed and typed not in choices:
        raise UsageError(f"{typed!r} is not one of {', '.join(choices)}.")
    return choices[typed] if typed else next(iter(shown)) if len(shown) == 1 else None


def _clean(cell: Any) -> Any:
    if not isinstance(cell, str):
        is_whole = type(cell) is float and cell.is_integer()
        return "" if cell is None or cell != cell else int(cell) if is_whole else cell
    text = one_line(cell)
    if text[:1] in ("'", "="):  # how spreadsheets keep a cell as text
        text = re.sub(r"""^'(?=[-=+@\d])|^="(.*)"$""", r"\1", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)
