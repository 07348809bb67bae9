"""The verdicts of `verify` on model-labelled sentences, and its speed.

uv run python benchmarks/checker.py [--show] [FILE.jsonl ...]
uv run python benchmarks/checker.py --time
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

from kgreport.core.text.sentences import split
from kgreport.reports import data
from kgreport.reports.checker import Checker

HERE = Path(__file__).parent


@cache
def checker(report: str) -> Checker:
    return Checker(data.load(HERE / "reports" / f"{report}.json"))


def cases(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def score(path: Path, show: bool = False) -> Counter[tuple[bool, str, str]]:
    """By truth, kind and verdict. A sentence that `verify` would not list counts as supported."""
    seen = Counter[tuple[bool, str, str]]()
    for case in cases(path):
        faults = [v for v in checker(case["report"]).passage(split(case["text"])) if v.is_fault]
        verdict = min((fault.verdict for fault in faults), default="supported")
        seen[case["true"], case["kind"], verdict] += 1
        if show and (verdict == "supported") != case["true"]:
            print(
                case["true"],
                verdict,
                case["text"],
                *(r for f in faults for r in f.reasons),
                sep=" | ",
            )
    return seen


def timed() -> None:
    """The whole command, on 1 MB of sentences with a figure changed, so that few are alike."""
    rng = random.Random(1)
    every = (case for path in HERE.glob("sentences/*") for case in cases(path))
    texts = [case["text"] for case in every if case["report"] == "denver-software"]
    text = ""
    while len(text.encode()) < 995_000:
        some = (
            re.sub(r"\d\d\b", str(rng.randrange(10, 99)), t, count=1) for t in rng.sample(texts, 4)
        )
        text += " ".join(some) + "\n\n"
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "text.md")).write_text(text, encoding="utf-8")
        evidence = HERE / "reports" / "denver-software.json"
        started = time.monotonic()
        command = [sys.executable, "-m", "kgreport", "verify", path, "--evidence", evidence]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    print(f"1 MB in {time.monotonic() - started:.1f} s")


def main() -> None:
    if "--time" in sys.argv:
        timed()
        return
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--show"]
    for path in named or sorted((HERE / "sentences").glob("*.jsonl")):
        seen = score(path, "--show" in sys.argv)
        kinds = sorted({kind for true, kind, _ in seen if true} - {"true"})
        for true, kind in [(False, None), (True, None), *((True, kind) for kind in kinds)]:
            verdicts = Counter[str]()
            for (truth, own, verdict), count in seen.items():
                if truth == true and kind in (None, own):
                    verdicts[verdict] += count
            told = ", ".join(
                f"{verdicts[v]} {v}" for v in ("supported", "unproven", "contradicted")
            )
            print(f"{path.stem}, {verdicts.total()} {kind or str(true).lower()}: {told}")


if __name__ == "__main__":
    main()
