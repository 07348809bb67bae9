"""The linear model's features: words and their classes, by where they stand from the company."""

import re
from itertools import pairwise

from kgreport.core.text.words import stem
from kgreport.news.tone.words import classes, hashed, listed, tokens

SLOTS = 1 << 19
_POLAR = ("up", "down", "good", "bad")
_STOPS = {".", ";", "?"}
_LIST = re.compile(
    r"(?:Zzz(?:,| and| &) )*@(?:(?:,| and| &) Zzz(?=,| and|$|:)|, Zzz(?= \w+[^s\W]\b))*"
)


def features(text: str) -> dict[int, float]:
    found: dict[int, float] = {}
    for view, seen in (("", text), ("~", _without_names(text))):
        words = list(map(stem, tokens(seen)))
        for at in [n for n, word in enumerate(words) if word == "@"][:3]:
            for feature, size in [("", 1), *_around(words, at)]:
                slot = hashed(view + feature) % SLOTS
                found[slot] = max(0.7 * size, found.get(slot, 0))
    return found


def _without_names(text: str) -> str:
    """Other names become one word, and a list that has the company in it becomes the company."""
    is_title_case = not re.search(r"(?<![\w'-])[a-z]{5}", text)
    name = r"[A-Z][A-Z&]+\b" if is_title_case else r"(?:(?<=.)[A-Z]|[A-Z](?=\w*,|\w* and))[\w&]*"
    return _LIST.sub("@", re.sub(rf"\b{name}(?: {name})*", "Zzz", text))


def _around(words: list[str], at: int) -> list[tuple[str, float]]:
    """Words count for less with distance, and with each turn of the sentence on the way."""
    kinds = [classes().get(word, word) for word in words]
    stops, turns, causes = _STOPS, listed("turns"), listed("causes")
    found: list[tuple[str, float]] = []
    nearest: list[str] = []
    for side, step in (("<", -1), (">", 1)):
        marks: list[str] = []
        reach, weight = "own", 1.0
        span = range(at + step, len(words) if step > 0 else -1, step)
        for distance, n in enumerate(span, 1):
            word, kind = words[n], kinds[n]
            if word in stops:
                reach, weight = "far", 0.25
            elif word in turns and reach != "far":
                reach, weight = "turn", 0.5
            elif (word in causes or word == ":") and reach in ("own", "comma"):
                reach, weight = ("cause:" if word == ":" else "cause"), 0.7
            elif word == "," and reach == "own":
                reach, weight = "comma", 0.8
            fade = weight / (1 + 0.08 * distance)
            found += [(f"{reach} {word}", fade), (f"{side}{word}", fade * 0.7), (word, fade * 0.5)]
            pair = slice(n - 1, n + 1) if step > 0 else slice(n, n + 2)
            if reach != "far":
                found += [(" ".join(words[pair]), fade), (" ".join(kinds[pair]), fade * 0.7)]
            if kind[0] == "#":
                found.append((f"{side}{reach} {kind} {bool(marks)}", 1.5 * fade))
                if len(marks) < 3 and reach != "far":
                    marks.append(f"{reach} {kind}")
                    if kind[1:] in _POLAR and not any(mark[0] == side for mark in nearest):
                        nearest.append(f"{side}{reach} {kind}")
                        found += [
                            (f"first {side}{word}", 0.7),
                            (f"{nearest[-1]} {min(distance, 6)}", 0.7),
                        ]
        found += [(f"{side}{' '.join(marks[:size])}", 0.7) for size in (1, 2, 3)]
        for size in (1, 2, 3):
            near = span[:size]
            found.append((f"{side}{size} {' '.join(words[n] for n in near)}", 0.8))
            found.append((f"{side}{size}= {' '.join(kinds[n] for n in near)}", 0.6))
    found.append((f"nearest {' '.join(nearest)}", 1))
    found.append((f"between {' '.join(kinds[max(0, at - 1) : at + 2])}", 0.7))
    classed = [(n, kind) for n, kind in enumerate(kinds) if kind[0] == "#"]
    for (n, one), (m, other) in pairwise(classed):
        if m - n < 6 and not set(words[min(n, at) : max(m, at)]) & (stops | turns):
            found += [
                (f"{one}+{other}", 1),
                (f"{words[n]}+{other}", 0.5),
                (f"{one}+{words[m]}", 0.5),
            ]
    return found
