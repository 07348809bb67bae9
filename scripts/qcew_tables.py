"""Builds the tables of US areas and industries that ship in `sources/jobs/`.

    uv run python scripts/qcew_tables.py FOLDER

FOLDER holds four public-domain files: area_titles.csv, industry_titles.csv and
qcew-county-msa-csa-crosswalk.xlsx from the BLS, and the Census Bureau's July 2023 list of
metropolitan areas and their counties, as census_list1_2023.xlsx.
"""

import csv
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineWorkbook

TABLES = Path(__file__).parents[1] / "sources" / "jobs"


def sheet(path: Path, name: str | None = None) -> list[list[str]]:
    job_figures = CalamineWorkbook.from_path(path)
    rows = job_figures.get_sheet_by_name(name or job_figures.sheet_names[0]).to_python()
    return [[str(cell).removesuffix(".0") for cell in row] for row in rows]


def titles(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def areas(folder: Path) -> Iterator[str]:
    yield "# code|name|its metro area up to 2023|from 2024. From the BLS and the Census Bureau."
    earlier = {
        row[0].zfill(5): row[2]
        for row in sheet(folder / "qcew-county-msa-csa-crosswalk.xlsx", "Feb. 2013 Crosswalk")
        if row[3].endswith(" MSA")
    }
    later = {
        row[9] + row[10]: f"C{row[0][:4]}"
        for row in sheet(folder / "census_list1_2023.xlsx")
        if row[4] == "Metropolitan Statistical Area"
    }
    metros = {*earlier.values(), *later.values()}
    for code, title in titles(folder / "area_titles.csv"):
        if code in metros:
            yield f"{code}|{' '.join(title.split()).removesuffix(' MSA')}||"
        elif code.isdigit() and not code.endswith("000") and code[2:] < "990":
            name = title.removesuffix(", not unknown")
            yield f"{code}|{name}|{earlier.get(code, '')}|{later.get(code, '')}"


def industries(folder: Path) -> Iterator[str]:
    yield "# code|the last edition that has it, unless that is 2022|title. From the BLS."
    for code, title in titles(folder / "industry_titles.csv"):
        if found := re.fullmatch(rf"NAICS(\d\d)? {code} (.+)", title.strip()):
            yield f"{code}|{'20' + found[1] if found[1] else ''}|{found[2]}"


if __name__ == "__main__":
    for name, lines in {"areas.txt": areas, "naics.txt": industries}.items():
        text = "\n".join(lines(Path(sys.argv[1]))) + "\n"
        (TABLES / name).write_text(text, encoding="utf-8", newline="\n")
