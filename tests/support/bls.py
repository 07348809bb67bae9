"""The BLS's open data service, with made-up figures. As there, a missing slice is a 404, a withheld
cell holds zeros, and from 2025 a metro area has only its total."""

import re
from collections import defaultdict

COLUMNS = (
    "area_fips own_code industry_code size_code year qtr disclosure_code annual_avg_estabs annual_avg_emplvl "
    "total_annual_wages annual_avg_wkly_wage avg_annual_pay lq_disclosure_code lq_annual_avg_emplvl "
    "oty_disclosure_code oty_annual_avg_emplvl_chg"
).split()
EVERY_JOB = "every job"


def row(area, code, year, jobs, pay=100_000, quotient=1.0, sites=10, added=0):
    """`jobs` is None where it is withheld."""
    owner, code = (0, "10") if code == EVERY_JOB else (5, code)
    flag, figures = (
        ("N", [0] * 4) if jobs is None else ("", [jobs, jobs * pay, round(pay / 52), pay])
    )
    more = [flag, 0 if flag else quotient, flag, added]
    return [area, owner, code, 0, year, "A", flag, sites, *figures, *more]


def sheet(rows):
    lines = (
        ",".join(f'"{cell}"' if isinstance(cell, str) else str(cell) for cell in r)
        for r in (COLUMNS, *rows)
    )
    return "\r\n".join(lines) + "\r\n"


class Bls:
    def __init__(self):
        self._slices = defaultdict(list)

    def add(self, area, code, year, jobs, **more):
        made = row(area, code, year, jobs, **more)
        if year < 2025 or not area.startswith("C") or made[2] == "10":
            self._slices[year, "area", area].append(made)
            self._slices[year, "industry", made[2].replace("-", "_")].append(made)

    def __call__(self, host, path):
        asked = re.fullmatch(r"/cew/data/api/(\d{4})/a/(area|industry)/(\w+)\.csv", path)
        rows = (
            host == "data.bls.gov"
            and asked
            and self._slices.get((int(asked[1]), asked[2], asked[3]))
        )
        return sheet(rows) if rows else 404
