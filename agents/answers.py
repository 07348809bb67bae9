"""What is in a model's raw answer: JSON objects, or whole sentences."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kgreport.core.text.names import one_line
from kgreport.core.text.sentences import is_whole, split
from kgreport.reports.claims import Claim

LONGEST = 20_000  # characters that are read
LONGEST_VALUE = 300  # characters
MOST_COMPANIES = 10  # in one claim
_THOUGHTS = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)", re.S | re.I)
# Some servers put the opening tag into the prompt, so the answer has only the closing one.
_UNOPENED_THOUGHTS = re.compile(r"\A.*?</think>", re.S | re.I)
_AGENT_STEP = re.compile(r"\s*(```|(Thought|Action|Action Input|Observation):)")
_HEADING = re.compile(r"\s*#|.*:\W*$|\s*\*\*[^*.]+\*\*\s*$")  # "# News", "News:" or "**News**"
_LEAD_IN = re.compile(r"^\s*([-*•]|\d+\.)\s+|^(News|Summary|Overview|Outlook): ")
_CITATION = re.compile(r" ?\[\^?[A-Z]?\d+\]")  # "[3]", "[^3]" or "[F3]"
# A blank line; or a line that opens with a capital or a digit, unless the one before it stops in
# the middle of a sentence.
_NEW_PARAGRAPH = re.compile(r"\n\n|(?<![a-z,])\n(?=[A-Z0-9])")


def without_thoughts(answer: str) -> str:
    return _UNOPENED_THOUGHTS.sub("", _THOUGHTS.sub("", answer))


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
    return [_claim(entry) for entry in objects(answer) if "say" in entry]


def _claim(entry: dict[str, Any]) -> Claim:
    def one(key: str) -> str:
        return next(iter(texts(entry.get(key))), "")[:LONGEST_VALUE]

    names = texts(entry.get("companies") or entry.get("company"))[:MOST_COMPANIES]
    return Claim(
        say=one("say").lower(),
        companies=tuple(name[:LONGEST_VALUE] for name in names),
        measure=one("measure"),
        story=one("story"),
        place=one("place"),
    )


def whole_sentences(answer: str) -> list[str]:
    """The token limit cuts an answer off anywhere, so what has no end is left out."""
    lines = [
        _CITATION.sub("", _LEAD_IN.sub("", line.replace("**", "")))
        for line in _final(answer).splitlines()
        if not (_AGENT_STEP.match(line) or _HEADING.match(line))
    ]
    paragraphs = _NEW_PARAGRAPH.split("\n".join(lines))
    return [s for paragraph in paragraphs for s in split(one_line(paragraph)) if is_whole(s)]
