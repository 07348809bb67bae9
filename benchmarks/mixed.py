"""Makes the mixed graph: the starter data, Fortune's and Forbes's lists, six 10-Ks, and deals.

uv run python benchmarks/mixed.py ../shared/data GRAPH
"""

import sys
from pathlib import Path

import kgreport


def fill(data: Path, graph: str, *, with_deals: bool = True) -> None:
    """A list's year reports the year before."""
    lists = data / "open" / "lists"
    fortune = {"graph": graph, "publisher": "Fortune", "revenue_unit": "million"}
    forbes = {"graph": graph, "publisher": "Forbes", "revenue_unit": "billion"}
    kgreport.import_demo(origin="starter", graph=graph)
    kgreport.import_companies(data / "companies/fortune1000_2024.csv", year=2023, **fortune)
    for year in (2024, 2025):
        path = lists / f"forbes2000_{year}.csv"
        kgreport.import_companies(path, year=year - 1, mapping={"year": ""}, **forbes)
    for year in (2015, 2016, 2017, 2018, 2019, 2022, 2023):
        kgreport.import_companies(lists / f"fortune500_{year}.csv", year=year - 1, **fortune)
    for path in sorted((data / "open" / "filings").glob("*-10-k-*")):
        kgreport.import_filing(path, graph=graph)
    if with_deals:
        deals = data / "companies/crunchbase_acquisitions_2015.csv"
        kgreport.import_links(deals, graph=graph, publisher="Crunchbase")


if __name__ == "__main__":
    fill(Path(sys.argv[1]), sys.argv[2])
