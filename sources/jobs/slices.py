"""The BLS's QCEW files: every industry of an area, or every area of an industry."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.local import EVERY_JOB, Cell, JobFigures, Period
from kgreport.core.text.names import fold
from kgreport.sources.jobs import areas, naics
from kgreport.sources.sheets.files import layouts

MOST_ROWS = 1_000_000
PRIVATE, EVERY_OWNER = "5", "0"
# The code of a row of zeros that states nothing. In an area that is whole, the gap means "none".
NOT_PUBLISHED = ("-", "–", "'-")  # also as a spreadsheet saves it
Line = list[Any]  # period, area, industry, and then a `Cell`
_KEYS = {"area_fips", "own_code", "industry_code", "year", "qtr", "disclosure_code"}


def read_file(path: Path) -> list[Line]:
    for layout in layouts(path, None, None):
        rows = layout.rows()
        for _, header in islice(rows, 50):
            if set(map(_name, header)) >= _KEYS:
                return list(lines(path.name, header, rows))
    raise UsageError(
        f"{path} is not a QCEW file: it has no columns {', '.join(sorted(_KEYS))}. "
        "Save one from data.bls.gov/cew/data/api/YEAR/a/area/CODE.csv."
    )


def lines(name: str, header: list[Any], rows: Iterable[tuple[int, list[Any]]]) -> Iterator[Line]:
    """Private employers' rows, and each area's total. States and other groupings are left out."""
    columns = list(map(_name, header))
    for number, cells in rows:
        if number > MOST_ROWS:
            raise UsageError(f"{name} has over {MOST_ROWS:,} rows. Import it by area or industry.")
        texts = [str("" if cell is None else cell).strip().removesuffix(".0") for cell in cells]
        if not any(texts) or (_name(texts[0]) == columns[0] and set(map(_name, texts)) >= _KEYS):
            continue
        try:
            if any(texts[len(columns) :]) or len(texts) < len(columns):
                raise ValueError(f"it has {len(texts)} cells, and the header {len(columns)}")
            if line := _line(dict(zip(columns, texts, strict=False))):
                yield line
        except KeyError as error:
            raise UsageError(f"{name} has no column {error.args[0]}. Save it whole.") from error
        except (ValueError, OverflowError) as error:
            problem = (
                f"{name}, line {number}: {str(error)[:100]}. Save the file again from the BLS."
            )
            raise UsageError(problem) from error


def job_figures(given: Iterable[Line]) -> JobFigures:
    """Since 2025 a metro area has its total only, which must not pass for a whole area."""
    made, places = JobFigures(), Counter[tuple[Period, str]]()
    periods: dict[str, Period] = {}
    for label, area, code, *cell in given:
        period = periods.get(label) or periods.setdefault(label, Period.of(label))
        made.cells[period, area][code] = Cell(*cell)
        places[period, code] += area.isdigit()
    for (period, area), cells in made.cells.items():
        sectors = {code[:2] for code in cells} - {EVERY_JOB, naics.ALL}
        if EVERY_JOB in cells and len(sectors) > 1:
            made.whole_areas.add((period, area))
        if area == areas.NATION:
            made.whole_industries |= {(period, code) for code in cells if places[period, code]}
    return made


def _name(header: Any) -> str:
    """The files with titles add "_count" to two names."""
    return "_".join(fold(str(header)).split()).removesuffix("_count")


def _line(row: dict[str, str]) -> Line | None:
    # A spreadsheet takes codes for numbers: it drops their zeros, and may group their digits.
    area, code = (re.sub(r"[,.\s'’]", "", row[key]) for key in ("area_fips", "industry_code"))
    area, owner = area.upper().zfill(5), row["own_code"]
    is_total = (owner, code) == (EVERY_OWNER, naics.ALL)
    if not (owner == PRIVATE or is_total) or row.get("size_code", "0") != "0":
        return None
    if row["disclosure_code"] in NOT_PUBLISHED:
        return None
    if not re.fullmatch(r"\d{2,6}|\d\d-\d\d", code):
        raise ValueError(f"{code!r} is no industry code")
    if not (areas.is_known(area) and naics.is_known(code)):
        return None
    quarter = None if row["qtr"].upper() == "A" else _whole(row["qtr"])
    period = Period(_whole(row["year"]), quarter)
    if quarter not in (None, 1, 2, 3, 4) or not 1975 <= period.year <= 2100:
        raise ValueError(f"{period} is no year or quarter")
    return [str(period), area, EVERY_JOB if is_total else code, *_cell(row, bool(quarter))]


def _cell(row: dict[str, str], is_quarter: bool) -> Cell:
    establishments = _whole(row["qtrly_estabs" if is_quarter else "annual_avg_estabs"])
    if row["disclosure_code"].upper() == "N":  # its jobs and wages are written as 0
        return Cell(establishments)
    counted = [f"month{n}_emplvl" for n in (1, 2, 3)] if is_quarter else ["annual_avg_emplvl"]
    months = [_whole(row[column]) for column in counted]

    def published(flag: str, column: str) -> str:
        return "" if row.get(f"{flag}_disclosure_code") else row.get(column, "")

    quotient, added = (
        published("lq", f"lq_{counted[-1]}"),
        published("oty", f"oty_{counted[-1]}_chg"),
    )
    return Cell(
        establishments,
        jobs=months[-1],
        wages=_whole(row["total_qtrly_wages" if is_quarter else "total_annual_wages"]),
        mean_jobs=sum(months) / len(months),
        annual_pay=None if is_quarter else _whole(row["avg_annual_pay"]) or None,
        weekly_wage=_whole(row["avg_wkly_wage" if is_quarter else "annual_avg_wkly_wage"]) or None,
        quotient=round(_decimal(quotient) * 100) / 100 if quotient else None,
        year_before=months[-1] - _whole(added) if added else None,
    )


def _whole(text: str) -> int:
    """A spreadsheet may have given it thousands marks, or an exponent."""
    is_grouped = re.fullmatch(r"-?\d{1,3}(?:[,.\s'’]\d{3})+", text)
    if abs(number := round(_decimal(re.sub(r"[^-\d]", "", text) if is_grouped else text))) > 1e15:
        raise ValueError(f"{text!r} is too large")
    return number


def _decimal(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"{text!r} is no number") from None
