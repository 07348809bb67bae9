"""A user's table: where its header is, how it writes numbers and dates, and its rows by field."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kgreport.core.errors import UsageError
from kgreport.core.measures import MAIN, OWN_KEYS, STORED, Measure, own
from kgreport.core.text import amounts, dates
from kgreport.core.text.names import fold, one_line
from kgreport.sources.sheets import blanks, columns, files, values
from kgreport.sources.sheets.cells import (
    LONGEST_CELL,
    MOST_COLUMNS,
    Faulty,
    Layout,
    NoText,
    Rows,
    Uncomputed,
)

HEADER_WITHIN = 50  # rows
_NAMED_BY = {"ticker": "name", "source_ticker": "source", "target_ticker": "target"}
_OPTIONAL = ("as_of", "updated", "since", "price", "share")
_DATES = ("date", "as_of", "updated", "since", "until", "year")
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
    measures: Mapping[str, str | Sequence[str]] = field(default_factory=dict)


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
        self._measured = columns.measure_mapping(format_.measures)
        self.mapping |= self._measured
        self.notes: list[str] = []
        self._find_header(files.layouts(path, format_.encoding, format_.sheet))
        # Bad rows are saved so that the same options read them.
        self.encoding = files.codec(format_.encoding)
        self._conditions = self._parse_conditions(format_.where)
        self._take_in_second_row()
        self._refuse_rivals()
        self.figures = self._figures()
        self._optional = set(filter(self.is_optional, self.columns.at))
        self._take_in_title()
        self.choices = sorted(format_.where), sorted(self.mapping.items())  # of rows and columns
        self.left_out = 0
        self._survey(format_)

    def rows(self) -> Iterator[Row]:
        self.left_out = 0
        named = list(self.columns.at.items())
        for line, cells in self._body():
            fields = {
                name: cell
                for name, at in named
                if at < len(cells)
                and not (type(cell := _clean(cells[at])) is str and blanks.is_blank(name, cell))
            }
            for name, ticker in self._no_tickers:
                if fields.get(name) == ticker:
                    del fields[name]
            if isinstance(cells, Faulty):
                yield Row(line, cells, fields, cells.fault)
            elif self._is_furniture(cells, fields):
                continue
            elif not self._is_wanted(cells):
                self.left_out += 1
            else:
                yield Row(line, cells, fields, self._fault(cells, fields))

    def heading(self, name: str) -> columns.Heading:
        at = self.columns.at.get(name)
        return columns.heading("" if at is None else self.header[at])

    def is_optional(self, field_: str) -> bool:
        """A cell of it that cannot be read is left out, and does not cost its row."""
        is_figure = field_ not in OWN_KEYS and self._is_figure(field_)
        return is_figure or (self.kind != "news" and field_ in _OPTIONAL)

    def _is_figure(self, field_: str) -> bool:
        return columns.measure_of(field_) in STORED or field_ in self._measured

    def _figures(self) -> dict[str, Measure]:
        """By field. One of the user's own is money until the survey shows otherwise."""
        names = {f: columns.measure_of(f) for f in self.columns.at if self._is_figure(f)}
        return {f: STORED.get(name) or own(name, "money") for f, name in names.items()}

    def _body(self) -> Rows:
        return (row for row in self.layout.rows() if row[0] > self._header_line and row[1])

    def _fault(self, cells: list[Any], fields: dict[str, Any]) -> str | None:
        width = len(self.header)
        if len(cells) > width and self.layout.separator and any(map(_clean, cells[width:])):
            return f"it has {len(cells)} cells, and the header {width}"
        for name, cell in fields.items():
            if name in self._optional:
                continue
            if type(cell) is Uncomputed:
                return (
                    f"{name}: the formula {cell:.60} has no saved value; "
                    "open the file in a spreadsheet and save it"
                )
            if type(cell) is NoText:
                return f"{name}: the cell holds {cell}"
            if type(cell) is str and cell in blanks.ERRORS:
                return f"{name}: the cell holds the error {cell}"
        return None

    def _find_header(self, layouts: list[Layout]) -> None:
        """The row in which most fields are recognised, by whichever separator or sheet."""
        found, seen, errors = [], [], []
        for layout in layouts:
            try:
                for line, cells in islice(layout.rows(), HEADER_WITHIN):
                    if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
                        raise UsageError(f"{self.path} has over {MOST_COLUMNS:,} columns.")
                    if isinstance(cells, Faulty):
                        continue
                    header = [str(_clean(cell))[:200] for cell in cells[:MOST_COLUMNS]]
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

    def _refuse_rivals(self) -> None:
        for name, rivals in self.columns.rivals.items():
            if self.is_optional(name) or name == "until":
                first, *others = (repr(self.header[at]) for at in rivals)
                self.notes.append(
                    f"The {name} is read from {first}, and not from {' or '.join(others)}. "
                    f"--map {name.replace(' ', '_')}=COLUMN chooses."
                )
                continue
            raise UsageError(
                f"{self.path} has {len(rivals)} columns that could be the {name}. "
                f"Choose with --map {name}=COLUMN, or rename one:",
                (f"{self.header[at]} (column {at + 1})" for at in rivals),
            )

    def _take_in_title(self) -> None:
        """A line such as "Figures in USD thousands" above the header gives the unit."""
        money = (
            f for f, measure in self.figures.items() if measure.is_money and not measure.is_own
        )
        if not (bare := [self.columns.at[f] for f in money if not self.heading(f).scale]):
            return
        above = takewhile(lambda row: row[0] < self._header_line, self.layout.rows())
        for title in (str(_clean(cell)) for _, cells in above for cell in cells):
            stated = re.search(r"(?i)(?:\bin |\()([^()]{1,25})\)?\.?$", title)
            unit = columns.heading(stated[1] if stated else "")
            if stated and unit.scale and set(unit.words) <= {"of", "us", "dollars"}:
                for at in bare:
                    self.header[at] += f" ({stated[1]})"
                return
            if re.search(r"(?i)thousand|[mb]illion|\b(?:mio|mrd|tsd|teur)\b|'000", title):
                self.notes.append(
                    f"The line {title[:80]!r} is not taken for the {MAIN.word}'s unit. "
                    "If it is that, give --revenue-unit."
                )

    def unused(self) -> list[str]:
        used = {*self.columns.at.values(), *(at for at, _ in self._conditions)}
        return [header for n, header in enumerate(self.header) if header and n not in used]

    def _take_in_second_row(self) -> None:
        """A row of units or years under the header, such as ",,USD m", is a part of it."""
        line, cells = next(self._body(), (0, []))
        below = enumerate(map(str, map(_clean, cells[: len(self.header)])))
        units = {n: cell for n, cell in below if cell not in ("", self.header[n])}
        needed = (self.columns.at.get(name) for name in columns.NEEDED[self.kind][0])
        has_values = any(re.search(r"[1-9]", re.sub(r"20\d\d$", "", u)) for u in units.values())
        money = (
            at for name, at in self.columns.at.items() if name in STORED and STORED[name].is_money
        )
        if not has_values and not units.keys() & needed and units.keys() & money:
            # A heading that spans several columns stands in the first of them.
            spanning = [*accumulate(self.header, _or_left)]
            self._header_line = line
            self.header = [
                f"{spanning[n]} {units[n]}".strip() if n in units else own
                for n, own in enumerate(self.header)
            ]
            self.columns = columns.recognise(self.kind, self.header, self.mapping)

    def _missing(self, known: columns.Columns) -> list[str]:
        mapped = ([name] for name, column in self.mapping.items() if column)
        needed = (*mapped, *columns.NEEDED[self.kind])
        return [group[0] for group in needed if not known.at.keys() & set(group)]

    def _no_header(self, likeliest: list[str]) -> UsageError:
        if not any(likeliest):
            return UsageError(f"{self.path} is empty.")
        name = self._missing(columns.recognise(self.kind, likeliest, self.mapping))[0]
        wanted = repr(self.mapping[name]) if self.mapping.get(name) else f"for the {name}"
        flag = (
            f"--measure {columns.measure_of(name)}" if name in self._measured else f"--map {name}"
        )
        return UsageError(
            f"{self.path} has no column {wanted}. Name one with {flag}=COLUMN. It has:",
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
        at, orders = self.columns.at, set[bool | None]()
        counts = [
            f for f, m in self.figures.items() if m.unit == "people" and not self.heading(f).scale
        ]
        numbers = [f for f, measure in self.figures.items() if not measure.is_timeless]
        in_required, in_optional = set[str | None](), set[str | None]()  # decimal marks
        figures = [
            (at[f], f in counts, in_optional if f in self._optional else in_required)
            for f in (*numbers, "sentiment", "price", "share", "value")
            if f in at
        ]
        dated = [at[name] for name in _DATES if name in at]
        unpriced = {f for f, m in self.figures.items() if m.is_own and not self.heading(f).currency}
        self.size, has_gap = 0, False
        holders: dict[tuple[str, str], set[str]] = defaultdict(set)
        naming = [(n, at[n], at.get(_NAMED_BY[n], at[n])) for n in _NAMED_BY if n in at]
        for line, cells in self._body():
            self.size += 1
            if not self.layout.separator and any(len(str(c)) > LONGEST_CELL for c in cells):
                problem = f"a cell has over {LONGEST_CELL:,} characters"
                raise UsageError(f"{self.path}, line {line}: {problem}.")
            for field_, n, name in naming:
                ticker = str(cells[n]).strip() if max(n, name) < len(cells) else ""
                if blanks.is_doubtful(ticker):
                    holders[field_, ticker].add(fold(str(cells[name])))
            if not self.layout.shows_merges and self.kind != "corrections":
                has_gap |= any(cells) and any(cells[n] == "" for n in at.values())
            unpriced -= {
                f for f in unpriced if at[f] < len(cells) and values.is_money(cells[at[f]])
            }
            for n, is_count, marks in figures:
                if n < len(cells) and type(cell := cells[n]) is str and not cell.isdigit():
                    marks.add(amounts.mark_shown(cell.strip(), is_count))
            orders.update(dates.day_first_shown(str(cells[n])) for n in dated if n < len(cells))
        # One company may have the ticker NA. Where several do, it means "none".
        self._no_tickers = [key for key, names in holders.items() if len(names) > 1]
        if has_gap:
            self.notes.append(
                f"Some cells are empty. If they are merged with one above, save {self.path.name} "
                f"as .xlsx: merges are not read from {self.path.suffix} files."
            )
        priced = {m.name for f, m in self.figures.items() if f not in unpriced}
        for field_, measure in self.figures.items():
            self.figures[field_] = (
                measure if measure.name in priced else own(measure.name, "number")
            )
        marks = in_required - {None} or in_optional - {None}
        orders.discard(None)
        self.decimal = _chosen(format_.decimal, {"point": ".", "comma": ","}, marks)
        self.day_first = _chosen(format_.date_order, {"dmy": True, "mdy": False}, orders)
        # Where the comma is the decimal mark, programs separate cells with something else.
        self.likely_decimal = "." if self.layout.separator == "," and not marks else None


def _or_left(left: str, own: str) -> str:
    return own or left


def _chosen(typed: str | None, choices: Mapping[str, Any], shown: set[Any]) -> Any:
    """What the user says, else what every cell that shows it agrees on."""
    if typed and typed not in choices:
        raise UsageError(f"{typed!r} is not one of {', '.join(choices)}.")
    if typed:
        return choices[typed]
    return next(iter(shown)) if len(shown) == 1 else None


def _clean(cell: Any) -> Any:
    if type(cell) is not str:
        is_whole = type(cell) is float and cell.is_integer()
        return "" if cell is None or cell != cell else int(cell) if is_whole else cell
    text = one_line(cell)
    if text[:1] in ("'", "="):  # how spreadsheets keep a cell as text
        text = re.sub(r"""^'(?=[-=+@\d])|^="(.*)"$""", r"\1", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)
