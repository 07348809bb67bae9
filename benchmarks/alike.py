"""How many of a company's five look-alikes are in its industry, by descriptions alone.

    uv run python benchmarks/alike.py ../shared/data GRAPH LIST [ONE_IN]

LIST is GER or NCM. Its industry columns are left out of the import into GRAPH, a new graph, and are
then the answers. Only companies whose industry has six or more count.
"""

import csv
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import kgreport
from kgreport.core.settings import Settings
from kgreport.core.text.names import one_line
from kgreport.kg.screening import Screen, gather
from kgreport.tools.graph import open_graph

INDUSTRY_COLUMNS = ("sector", "industry_group", "industry")


def share_in_industry(path: Path, graph: str, every: int = 1) -> tuple[float, int]:
    """With the number of companies that were asked about, which is one in `every`."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with TemporaryDirectory() as folder, chdir(folder):  # where bad rows are saved
        with (bare := Path(folder, path.name)).open("w", encoding="utf-8", newline="") as file:
            columns = [name for name in rows[0] if name not in INDUSTRY_COLUMNS]
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        kgreport.import_companies(bare, graph=graph)
    by_text = {one_line(row["summary"]): row["industry"] for row in rows if row["industry"]}
    with open_graph(Settings.load(graph=graph)) as source:
        firms = gather(source, Screen()).companies
        industry = {c.id: by_text[c.summary] for c in firms if c.summary in by_text}
        sizes = Counter(industry.values())
        asked = [key for key, own in industry.items() if sizes[own] >= 6][::every]
        shares = []
        for key in asked:
            found = gather(source, Screen(like=key, top=5)).companies
            shares.append(sum(industry.get(own.id) == industry[key] for own in found) / 5)
    return mean(shares), len(asked)


if __name__ == "__main__":
    listed = Path(sys.argv[1], "companies", f"financedatabase_{sys.argv[3]}.csv")
    every = int(sys.argv[4]) if len(sys.argv) > 4 else 1
    print(
        "{:.1%} in the same industry, over {} companies".format(
            *share_in_industry(listed, sys.argv[2], every)
        )
    )
