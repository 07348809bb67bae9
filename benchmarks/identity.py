"""How many of the Fortune 1000 an import joins to the SEC's listed filers, by name and city alone.

    uv run python benchmarks/identity.py ../shared/data [--misses]

Both files are imported with their tickers and identifiers left out. A true pair shares a ticker.
A joined pair is wrong if the list's company has a ticker, and the filer's are others; those with no
ticker on either side cannot be judged, and `--misses` lists them too.
"""

import ast
import csv
import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import kgreport
from kgreport.core.settings import Settings
from kgreport.core.text.securities import listed_name
from kgreport.kg.server.local import LocalGraph

FILERS = "bulk/filers/listed_filer_metadata_2026-07.csv.gz"
NODES = "MATCH (o:Organization) RETURN o.id AS id, o.claims AS claims, o.mayBe AS may_be"


def measure(data: Path, folder: Path, graph: str) -> dict[str, list[tuple[str, str]]]:
    """The pairs of names, by what became of them."""
    with gzip.open(data / FILERS, "rt", encoding="utf-8") as file:
        filers = list(csv.DictReader(file))
    with (data / "companies/fortune1000_2024.csv").open(encoding="utf-8") as file:
        listed = list(csv.DictReader(file))
    with (folder / "filers.csv").open("w", encoding="utf-8", newline="") as file:
        rows = (
            [r["name"], r["business_city"], r["business_stateOrCountryDescription"]] for r in filers
        )
        csv.writer(file).writerows([["name", "city", "state"], *rows])
    kgreport.import_companies(folder / "filers.csv", graph=graph)
    kgreport.import_companies(
        data / "companies/fortune1000_2024.csv",
        graph=graph,
        mapping={"ticker": "", "website": ""},
        revenue_unit="million",
        year=2023,
    )

    homes, doubts = {}, {}
    for node in kgreport.run_cypher(NODES, graph=graph, limit=100_000):
        doubts[node["id"]] = node["may_be"] or []
        for claim in map(json.loads, node["claims"]):
            for name in (claim["name"], *claim.get("aliases", ())):
                homes.setdefault((claim["source"] == "filers.csv", name), set()).add(node["id"])
    by_ticker = {t: row for row in filers for t in ast.literal_eval(row["tickers"] or "[]")}
    by_node = {
        key: row for row in filers for key in homes.get((True, listed_name(row["name"])), ())
    }
    found = {"joined": [], "offered": [], "missed": [], "wrong": [], "unjudged": []}
    for row in listed:
        [own, *_] = homes[False, listed_name(row["Company"])]
        true = (
            by_ticker.get(row["Ticker"].replace(".", "-"))
            if row["CompanyType"] == "Public"
            else None
        )
        theirs = homes[True, listed_name(true["name"])] if true else set()
        if own in theirs:
            found["joined"].append((row["Company"], true["name"]))
            continue
        if own in by_node:
            found["wrong" if true else "unjudged"].append((row["Company"], by_node[own]["name"]))
        if true:
            outcome = "offered" if theirs.intersection(doubts[own]) else "missed"
            found[outcome].append((row["Company"], true["name"]))
    return found


def main(data: Path, *flags: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ |= {"KGREPORT_HOME": folder, "KGREPORT_NO_WEB": "1"}
        try:
            found = measure(data, Path(folder), "local")
        finally:
            LocalGraph.named("local", Settings.load()).stop()
    print(", ".join(f"{outcome} {len(pairs)}" for outcome, pairs in found.items()))
    for outcome, pairs in found.items() if "--misses" in flags else ():
        if outcome != "joined":
            print(f"{outcome}:", "; ".join(" / ".join(pair) for pair in pairs))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
