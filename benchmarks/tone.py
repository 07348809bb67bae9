"""The tone model's accuracy for each entity, on the texts that training never sees.

uv run python benchmarks/tone.py FOLDER

FOLDER holds `sentfin.csv` (SEntFiN) and `finentity.json` (FinEntity), whose authors' annotators
labelled each entity. A text is held out if its CRC-32 is 0 modulo 5.
"""

import ast
import csv
import json
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kgreport.news import tone


class Example(NamedTuple):
    source: str
    fold: int
    text: str  # with "@" for the entity
    label: int


def examples(folder: Path) -> Iterator[Example]:
    def example(source: str, text: str, entity: str, label: str) -> Example:
        fold = zlib.crc32(text.encode()) % 5
        return Example(source, fold, _masked(text, entity), tone.CLASSES.index(label.lower()))

    with (folder / "sentfin.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for entity, label in _decisions(row["Decisions"]).items():
                yield example("SEntFiN", row["Title"], entity, label)
    for row in json.loads((folder / "finentity.json").read_bytes()):
        for marked in row["annotations"]:
            yield example("FinEntity", row["content"], marked["value"], marked["label"])


def _decisions(cell: str) -> dict[str, str]:
    try:
        return dict(ast.literal_eval(cell))
    except SyntaxError:  # an apostrophe in a name
        return dict(re.findall(r"""[{ ]['"](.+?)['"]: '(positive|negative|neutral)'""", cell))


def _masked(text: str, entity: str) -> str:
    text, name = text.replace("@", " "), re.escape(entity.strip())
    masked = re.sub(rf"(?<!\w){name}(?!\w)", "@", text)
    return masked if "@" in masked else re.sub(name, "@", text, flags=re.IGNORECASE)


def accuracy(model: tone.Model, folder: Path, fold: int = 0) -> dict[str, tuple[int, int]]:
    """For each source: how many are right, of how many."""
    right: dict[str, list[bool]] = {}
    for example in examples(folder):
        if example.fold == fold:
            chances = model.chances(example.text)
            right.setdefault(example.source, []).append(chances[example.label] == max(chances))
    return {source: (sum(flags), len(flags)) for source, flags in right.items()}


def show(results: dict[str, tuple[int, int]]) -> None:
    for source, (right, count) in results.items():
        print(f"{source}: {right:,} of {count:,} ({right / count:.1%})")


if __name__ == "__main__":
    show(accuracy(tone.model(), Path(sys.argv[1])))
