"""A text as the tone models read it. "@" stands for the company."""

import re
import zlib
from functools import cache

from kgreport.core.shipped import beside
from kgreport.core.text.words import stem

_TOKEN = re.compile(
    r"@|[^\W\d_]+|[-+]?\d[\d.,]*(?<![.,])%?|[,;:?()]|\.(?= [A-Z@\"]|$)|(?<= )[-–—](?= )"
)
_SKIPPED = re.compile(
    r"<[^<>]{1,20}>|\[\w{1,20}\]|\([\w.]+\.\w{1,3}\)|['’]s\b"
)  # tickers and codes


def tokens(text: str) -> list[str]:
    found = _TOKEN.findall(_SKIPPED.sub(" ", text))
    return [re.sub(r"\d[\d.,]*", "0", token.lower()) for token in found]


def hashed(text: str) -> int:
    """Words and features are known by their hashes, so that the weights hold no text."""
    return zlib.crc32(text.encode(errors="replace"))


@cache
def classes() -> dict[str, str]:
    """Of each stem that has one."""
    every = beside(__file__)["classes"].items()
    return {stem(word): f"#{name}" for name, words in every for word in words.split()}


@cache
def listed(name: str) -> set[str]:
    return set(map(stem, beside(__file__)["lists"][name].split()))
