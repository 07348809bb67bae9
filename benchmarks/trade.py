"""Suppliers and customers, read from passages in the style of 10-Ks.

    uv run python benchmarks/trade.py [--misses]

A model wrote and labelled the passages, with no sight of the reader. `--misses` shows only those of
the file that the reader was tuned on.
"""

import json
import sys
from pathlib import Path

from filings import key

from kgreport.core.records import CompanyRecord
from kgreport.sources.filings import trade


def score(path: Path, *, shows_misses: bool) -> None:
    right = given = wanted = 0
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        found = trade.named([[case["text"]]], CompanyRecord(name=case["filer"], source=""))
        for side, mentions in found.items():
            truth = [set(map(key, spellings)) for spellings in case[f"{side}s"]]
            read = [set(map(key, (own.name, *own.aliases))) for own in mentions]
            wrong = [own for own in read if not any(own & true for true in truth)]
            missed = [true for true in truth if not any(own & true for own in read)]
            given, wanted = given + len(read), wanted + len(truth)
            right += len(truth) - len(missed)
            if shows_misses and (wrong or missed):
                print(f"  {side}: wrong {wrong}, missed {missed}: {case['text']}")
    print(f"{path.stem}: {right} of {given} links right, of {wanted}")


if __name__ == "__main__":
    for path in sorted(Path(__file__).with_name("trade").glob("*.jsonl")):
        score(path, shows_misses="--misses" in sys.argv and path.stem == "tuned")
