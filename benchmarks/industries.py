"""The starter companies' primary industries, against the S&P 500's GICS labels.

    uv run python benchmarks/industries.py ../shared/data [--misses]

The first 200 companies by the hash of their symbol are held out, and `--misses` never shows them.
A sector is right if it is among the category's `sectors`; the strict figure allows only the first of
those, or the sector's own sub-industry category. A category is right if the sub-industry's label names it.
"""

import csv
import hashlib
import sys
from pathlib import Path

from kgreport.core.text.names import fold
from kgreport.sources import primary
from kgreport.sources.categories import named, rules
from kgreport.sources.starter import listings

HELD_OUT = 200


def main(data: Path, *flags: str) -> None:
    with (data / "companies" / "sp500_constituents.csv").open(encoding="utf-8") as file:
        truth = {row["Symbol"].replace(".", "-"): row for row in csv.DictReader(file)}
    pairs = [(c, truth[c.ticker]) for c in listings.companies() if c.ticker in truth]
    pairs.sort(key=lambda pair: hashlib.sha256(pair[1]["Symbol"].encode()).hexdigest())
    for label, some in (("Held out", pairs[:HELD_OUT]), ("Tuned on", pairs[HELD_OUT + 10 :])):
        loose = strict = exact = 0
        for company, row in some:
            name = company.primary.name if company.primary else None
            sectors, sector = (
                rules()[name]["sectors"].split() if name else [],
                primary.SECTORS[row["GICS Sector"]],
            )
            is_own = name in named(fold(row["GICS Sub-Industry"]))
            loose += int(sector in sectors)
            exact += int(is_own)
            strict += int(is_own or sector in sectors[:1])
            if "--misses" in flags and label == "Tuned on" and not is_own:
                print(
                    f"  {company.name}: {name}, not {row['GICS Sub-Industry']} {named(fold(row['GICS Sub-Industry']))}"
                )
        print(
            f"{label}: {len(some)} companies; sector {loose} (strictly {strict}), category {exact}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
