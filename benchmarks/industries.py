"""Main businesses, against the S&P 500's GICS sub-industries.

    uv run python benchmarks/industries.py ../shared/data GRAPH [--misses]

GRAPH is `starter`, or the mixed graph that `mixed.py` makes. The first 200 companies by the hash of
their symbol are held out, and `--misses` never shows them. A main business is right if it is a
category that the sub-industry's own label names, or lies inside one.
"""

import csv
import hashlib
import sys
from pathlib import Path

import kgreport
from kgreport.core import industries

HELD_OUT = 200
LISTED = "MATCH (o:Organization) WHERE o.ticker IS NOT NULL RETURN o.ticker AS ticker, o.primaryIndustry AS main, o.mainIndustries AS wider"


def main(data: Path, graph: str, *flags: str) -> None:
    with (data / "companies" / "sp500_constituents.csv").open(encoding="utf-8") as file:
        truth = {row["Symbol"].replace(".", "-"): row for row in csv.DictReader(file)}
    firms = kgreport.run_cypher(LISTED, graph=graph, limit=100_000)
    pairs = [(firm, truth[firm["ticker"]]) for firm in firms if firm["ticker"] in truth]
    pairs.sort(key=lambda pair: hashlib.sha256(pair[1]["Symbol"].encode()).hexdigest())
    for label, some in (("Held out", pairs[:HELD_OUT]), ("Tuned on", pairs[HELD_OUT + 10 :])):
        right = unnamed = 0
        for firm, row in some:
            named = industries.named(row["GICS Sub-Industry"])
            own = (
                industries.with_wider(firm["main"]) if industries.is_standard(firm["main"]) else ()
            )
            if not set(own).isdisjoint(named):
                right += 1
                continue
            if not named:
                unnamed += 1
            if "--misses" in flags and label == "Tuned on":
                print(f"  {firm['ticker']}: {firm['main']}, not {row['GICS Sub-Industry']} {named}")
        print(
            f"{label}: {right} of {len(some)}. Of the rest, {unnamed} have a label that names no category"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
