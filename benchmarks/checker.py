"""How many planted faults the checker catches, and how many true sentences it rejects.

uv run python benchmarks/checker.py [--show] [FILE.jsonl ...]
"""

import json
import sys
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


def reasons(report: str, text: str) -> list[str]:
    return [
        reason for verdict in checker(report).passage(split(text)) for reason in verdict.reasons
    ]


def score(path: Path, show: bool = False) -> tuple[Counter[str], Counter[str]]:
    """Sentences and mistakes, by kind of fault. The kind of a true sentence is "true"."""
    seen, wrong = Counter[str](), Counter[str]()
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        for kind, text in [
            ("true", case["true"]),
            *((f["kind"], f["text"]) for f in case["faults"]),
        ]:
            found = reasons(case["report"], text)
            seen[kind] += 1
            if bool(found) == (kind == "true"):
                wrong[kind] += 1
                if show:
                    print(f"{kind}: {text} {found or ''}")
    return seen, wrong


def main() -> None:
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--show"]
    for path in named or sorted((HERE / "sentences").glob("*.jsonl")):
        seen, wrong = score(path, "--show" in sys.argv)
        true, rejected = seen.pop("true"), wrong.pop("true", 0)
        caught = seen.total() - wrong.total()
        print(
            f"{path.stem}: caught {caught} of {seen.total()} faults ({caught / seen.total():.1%}), "
            f"rejected {rejected} of {true} true sentences ({rejected / true:.1%})"
        )


if __name__ == "__main__":
    main()
