"""Competitors and head counts, read from passages in the style of 10-Ks.

    uv run python benchmarks/filings.py [--misses]

A model wrote and labelled the passages, with no sight of the reader. The last 70 are held out,
and `--misses` never shows those.
"""

import json
import sys
from pathlib import Path

from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key, stem
from kgreport.sources.filings import competitors, items


def key(name: str) -> str:
    return company_key(stem(name))


def main() -> None:
    cases = list(
        map(json.loads, Path(__file__).with_name("passages.jsonl").read_text("utf-8").splitlines())
    )
    for label, some in (("Tuned on", cases[:-70]), ("Held out", cases[-70:])):
        right = given = wanted = counts = wrong_counts = 0
        for case in some:
            found = competitors.named(
                [case["paragraphs"]], CompanyRecord(name=case["filer"], source="")
            )
            truth, staff = set(map(key, case["competitors"])), items.head_count(case["paragraphs"])
            wrong = [
                rival.name
                for rival in found
                if truth.isdisjoint(map(key, (rival.name, *rival.aliases)))
            ]
            right, given, wanted = (
                right + len(found) - len(wrong),
                given + len(found),
                wanted + len(truth),
            )
            counts += staff is not None and staff == case["employees"]
            wrong_counts += staff not in (None, case["employees"])
            missed = truth - {key(name) for rival in found for name in (rival.name, *rival.aliases)}
            if (
                "--misses" in sys.argv
                and label == "Tuned on"
                and (wrong or missed or staff != case["employees"])
            ):
                print(
                    f"  wrong {wrong}, missed {missed}, staff {staff} for {case['employees']}: {case['paragraphs']}"
                )
        stated = sum(case["employees"] is not None for case in some)
        print(
            f"{label}: {right} of {given} links right, of {wanted}; head counts {counts} of {stated}, {wrong_counts} wrong"
        )


if __name__ == "__main__":
    main()
