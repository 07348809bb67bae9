"""What is in a model's raw answer: JSON objects, or whole sentences."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kgreport.core.text.names import one_line
from kgreport.core.text.sentences import is_whole, split
from kgreport.reports.claims import Claim

LONGEST = 20_000  # characters that are read
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.S | re.I)
_SCAFFOLD = re.compile(r"\s*(#|```|(Thought|Action|Action Input|Observation):)|.*:\W*$")
_MARKUP = re.compile(
    r"^\s*([-*•]|\d+\.)\s+|\*\*|^(News|Summary|Overview|Outlook): | ?\[\^?[A-Z]?\d+\]"
)


def without_thoughts(answer: str) -> str:
    return _REASONING.sub("", answer)


def _final(answer: str) -> str:
    return without_thoughts(answer).rpartition("Final Answer:")[2][:LONGEST]


def objects(answer: str) -> Iterator[dict[str, Any]]:
    """Every whole object, outer ones first. An answer that was cut off still has some."""
    text, decoder = _final(answer), json.JSONDecoder(strict=False)
    for start in re.finditer(r'\{\s*"', text):
        try:
            yield decoder.raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            continue


def texts(value: Any) -> list[str]:
    """A key's one value or several."""
    values = value if isinstance(value, list) else [value]
    return [one_line(str(each)) for each in values if isinstance(each, str | int) and each != ""]


def claims(answer: str) -> list[Claim]:
    def one(entry: dict[str, Any], key: str) -> str:
        return next(iter(texts(entry.get(key))), "")[:300]

    return [
        Claim(
            one(entry, "say").lower(),
            tuple(
                name[:300] for name in texts(entry.get("companies") or entry.get("company"))[:10]
            ),
            *(one(entry, key) for key in ("measure", "story", "place")),
        )
        for entry in objects(answer)
        if "say" in entry
    ]


def whole_sentences(answer: str) -> list[str]:
    """The token limit cuts an answer off anywhere, so what has no end is left out."""
    lines = (_MARKUP.sub("", ln) for ln in _final(answer).splitlines() if not _SCAFFOLD.match(ln))
    paragraphs = re.split(r"\n\n|\n(?=[A-Z0-9])(?<![a-z,]\n)", "\n".join(lines))
    return [s for paragraph in paragraphs for s in split(one_line(paragraph)) if is_whole(s)]
