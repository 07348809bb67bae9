"""Look-alikes: the companies that are most like one, by description, industry, size and links.

Descriptions are compared by TF-IDF, so a word counts for more the fewer companies use it.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from kgreport.analysis.links.records import Candidate, Candidates, LinkRecords
from kgreport.core.links import Likeness
from kgreport.core.measures import MAIN, RANKING
from kgreport.core.questions import LookAlikes
from kgreport.core.text.words import GRAMMAR, singular

SIZES = (MAIN, RANKING[0])  # the first that both have is compared
MOST_COMPARED, FOR_PEERS = 20_000, 500
# The most that each part adds to a score.
DESCRIPTION, INDUSTRY, SIZE, COMPETITOR, SHARED = 4.0, 1.5, 1.5, 1.0, 0.45
FAR_APART = 1000  # times the size, at which size adds nothing
PEER_SIZES = 100  # times the size, up to which a company is a peer by its size alone
RIVAL_SIZES = 3
LEAST_ALIKE = 0.012  # the nearness below which descriptions share only chance words
WORDS = 4  # that a reason names
# These were set on two lists with known industries: see `benchmarks/alike.py`.
OPENING, PAIR, RARITY, CHANCE = 8, 0.7, 0.7, 8
NEAREST, OF_THE_NEAREST = 10, 0.25
# Words that any company's description has.
_PLAIN = frozenset(
    f"""{GRAMMAR} company corporation inc ltd limited plc llc group holding subsidiary business
    headquartered headquarter based founded incorporated established formerly known changed name
    provide provider offer offering operate operating engage engaged include including various
    range wide related addition segment primarily worldwide internationally international global
    leading multinational american product service list see serve focus focused specialize
    specializing specialized customer client world largest industry""".split()
)
# Names of places, brands and people have a capital in mid-sentence. They say nothing of a trade.
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_WORD = re.compile(r"[^\W\d_]{3,}")
_singular = lru_cache(50_000)(singular)

Vector = dict[str, float]


def look_alikes(question: LookAlikes, records: LinkRecords) -> tuple[list[Likeness], Candidates]:
    """The most alike first, and whom they were chosen from."""
    most = FOR_PEERS if question.are_peers else MOST_COMPARED
    found = records.candidates(question.of, question.company, SIZES, most)
    alike = _scored(found)
    if question.are_peers and found.own:
        kin = {c.id for c in found.others if c.primary_industry == found.own.primary_industry}
        alike = [own for own in alike if (own.id in kin and _is_a_peer(own)) or _is_a_match(own)]
        alike.sort(key=lambda own: not (own.id in kin and _is_a_match(own)))
    return alike, found


def _is_a_peer(likeness: Likeness) -> bool:
    """One main business is not enough, since a start-up shares it with the giants."""
    is_of_a_size = likeness.size_ratio and 1 / PEER_SIZES <= likeness.size_ratio <= PEER_SIZES
    return bool(is_of_a_size or likeness.words or likeness.is_competitor)


def _is_a_match(likeness: Likeness) -> bool:
    """A rival of a like size is a peer, even if most of its business is another."""
    ratio = likeness.size_ratio or 0
    return likeness.is_competitor and 1 / RIVAL_SIZES <= ratio <= RIVAL_SIZES


def _scored(found: Candidates) -> list[Likeness]:
    """A like size alone makes no look-alike."""
    if not (own := found.own):
        return []
    ours, *theirs = _vectors([_words(c.name, c.text) for c in (own, *found.others)])
    direct = [_nearness(ours, vector) for vector in theirs]
    widened = _widened(ours, theirs, direct)
    spelling = {_singular(word): word for word in reversed(_WORD.findall(own.text.lower()))}
    scored = []
    for other, vector, nearness in zip(found.others, theirs, direct, strict=True):
        words = []
        if nearness >= LEAST_ALIKE:
            common = (word for word in ours if word in vector and " " not in word)
            telling = sorted(common, key=lambda word: (-ours[word] * vector[word], word))
            words = [spelling.get(word, word) for word in telling[:WORDS]]
        if likeness := _likeness(own, other, words, _nearness(widened, vector) if words else 0):
            scored.append((-round(likeness.score, 9), other.name, other.id, likeness))
    return [entry[-1] for entry in sorted(scored)]


def _words(name: str, text: str) -> Vector:
    """How much each word, and each pair of words, weighs in one description."""
    text = text.replace(name, " ")
    text = _NAME.sub(" ", text) if len(text.split()) > 12 else text
    itself = _WORD.findall(name.lower())[:1]
    every = (word for word in _WORD.findall(text.lower()) if word not in _PLAIN)
    words = [own for word in every if word not in itself and (own := _singular(word)) not in _PLAIN]
    weights = {word: 1 + math.log(count) for word, count in Counter(words).items()}
    for word in set(words[:OPENING]):
        weights[word] += 1
    return weights | dict.fromkeys(map(" ".join, pairwise(words)), PAIR)


def _vectors(described: Sequence[Vector]) -> list[Vector]:
    """A word that only one company uses can make it like no other, so it is left out."""
    using = Counter(word for words in described for word in words)
    rarity = {
        word: math.log((1 + len(described)) / users) ** RARITY
        for word, users in using.items()
        if users > 1
    }
    return [
        _unit({w: n * rarity[w] for w, n in words.items() if w in rarity}) for words in described
    ]


def _unit(weights: Vector) -> Vector:
    length = math.hypot(*weights.values()) or 1
    return {word: weight / length for word, weight in weights.items()}


def _nearness(ours: Vector, theirs: Vector) -> float:
    """Their cosine, lessened where it rests on few words, which may be chance."""
    common = ours.keys() & theirs.keys()
    return math.fsum(ours[w] * theirs[w] for w in common) * len(common) / (len(common) + CHANCE)


def _widened(ours: Vector, theirs: Sequence[Vector], nearness: Sequence[float]) -> Vector:
    """With the words of the nearest descriptions, which say the same in other ways."""
    near = (n for n, own in enumerate(nearness) if own >= LEAST_ALIKE)
    nearest = heapq.nlargest(NEAREST, near, key=nearness.__getitem__)
    widened: Vector = defaultdict(float)
    for vector, weight in [(ours, 1.0), *((theirs[n], OF_THE_NEAREST) for n in nearest)]:
        for word, own in vector.items():
            widened[word] += weight * own
    return _unit(widened)


def _likeness(
    own: Candidate, other: Candidate, words: list[str], nearness: float
) -> Likeness | None:
    industry, kinship = _industry(own, other)
    if not (words or kinship >= 0.5 or other.is_competitor or len(other.shared) > 1):
        return None
    sizes = zip(SIZES, own.sizes, other.sizes, strict=True)
    measure, ratio = next(((m.name, b / a) for m, a, b in sizes if a and b), (None, None))
    in_size = max(0, 1 - abs(math.log(ratio, FAR_APART))) if ratio else 0
    score = DESCRIPTION * nearness + INDUSTRY * kinship + SIZE * in_size
    score += (COMPETITOR if other.is_competitor else 0) + SHARED * min(1, len(other.shared) / 3)
    return Likeness(
        id=other.id,
        score=score,
        words=words,
        industry=industry,
        size_ratio=ratio,
        size_measure=measure,
        is_competitor=other.is_competitor,
        shared=other.shared[:3],
    )


def _industry(own: Candidate, other: Candidate) -> tuple[str | None, float]:
    """The finest that both are in, and how near that makes them, from 0 to 1.

    Where either has no main business, only their labels can tell.
    """
    labels = sorted(set(own.categories) & set(other.categories))
    overlap = len(labels) / len({*own.categories, *other.categories}) if labels else 0
    if not (own.primary_industry and other.primary_industry):
        return (labels[0], 0.5 + 0.3 * overlap) if labels else (None, 0)
    path = _common_start(own.industry_path, other.industry_path)
    if own.primary_industry == other.primary_industry:
        is_finer = len(path) > 2
        return path[-1] if is_finer else own.primary_industry, (
            (0.8 if is_finer else 0.6) + 0.2 * overlap
        )
    return path[-1] if path else None, (0.15 if path else 0) + 0.2 * overlap


def _common_start(one: Sequence[str], other: Sequence[str]) -> list[str]:
    for n, (own, theirs) in enumerate(zip(one, other, strict=False)):
        if own != theirs:
            return list(one[:n])
    return list(one[: len(other)])
