"""How alike two companies' names are, and the keys by which like names find each other."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from kgreport.core.shipped import beside
from kgreport.core.text.names import company_key, fold, legal_forms, short_name
from kgreport.core.text.words import is_common, singular

LONGEST_START = 3  # words
_LOST = re.compile(r"\ufffd|[a-z]\?(?=[\w ])")  # what stands for a letter that was lost
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Likeness(NamedTuple):
    points: float
    is_telling: bool  # what the names share is rare enough to tell a company from others
    why: str


SAME = 6.0
UNLIKE = Likeness(-2, False, "unlike names")


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    spellings: frozenset[str]  # equal for two ways to write one name
    words: tuple[str, ...]  # without its legal form and words such as "Group"
    stem: tuple[str, ...]  # also without last words such as "Energy"
    initials: str  # of three or more words

    @property
    def stored_keys(self) -> set[str]:
        whole, stem = "".join(self.words), "".join(self.stem)
        keys = {f"name:{key}" for key in self.spellings}
        keys |= {f"stem:{key}" for key in (whole, stem) if key not in self.spellings}
        keys |= {f"start:{start}" for start in (*self._starts, *self.ends)}
        return keys | {f"initials:{self.initials}"} if self.initials else keys

    @property
    def like_keys(self) -> set[str]:
        """What the names that are like it, but not the same, are stored under."""
        whole, stem = "".join(self.words), "".join(self.stem)
        shorter = {whole, stem, *self._starts, *self.ends, *_turned(self.words)}
        keys = {f"{kind}:{key}" for key in shorter for kind in ("name", "stem")}
        keys |= {f"start:{whole}", f"start:{stem}"}
        if self.initials:
            keys.add(f"name:{self.initials}")
        elif len(self.words) == 1 and len(whole) < 6:
            keys.add(f"initials:{whole}")
        return keys

    @property
    def _starts(self) -> list[str]:
        ends = range(1, min(len(self.words), LONGEST_START + 1))
        return ["".join(self.words[:end]) for end in ends]

    @property
    def ends(self) -> list[str]:
        """Without a first word that people leave out, as that of "Deutsche Lufthansa"."""
        is_left_out = len(self.words) > 1 and self.words[0] in _listed("openings")
        return ["".join(self.words[1:])] if is_left_out else []


@lru_cache(maxsize=20_000)
def parsed(text: str) -> Name:
    plain = _without_a_tag(text.rstrip(", "))
    every = [word for word in _words(plain) if word not in _listed("joining")] or _words(plain)
    words = [word for word in every if word not in _listed("descriptors")] or every
    stem = list(words)
    while len(stem) > 1 and stem[-1] in _listed("trades"):
        stem.pop()
    spellings = {company_key(text), company_key(plain)}
    if not text.isascii():
        spellings.add(company_key(plain.lower().translate(_UMLAUTS)))
    if not text.isascii() or "?" in text:
        spellings.add(_outline(text))
    initials = "".join(word[0] for word in every) if len(every) > 2 else ""
    return Name(text, frozenset(spellings - {""}), tuple(words), tuple(stem), initials)


def is_damaged(name: str) -> bool:
    return bool(_LOST.search(name))


@lru_cache(maxsize=50_000)
def likeness(one_text: str, other_text: str) -> Likeness:
    one, other = sorted(map(parsed, (one_text, other_text)), key=lambda name: len(name.words))
    if _are_one_name(one, other):
        return _of(SAME, one.words, "the same name")
    if not (one.words and other.words):
        return UNLIKE
    whole = "".join(one.words)
    if whole == "".join(other.words) or whole in _turned(other.words):
        return _of(4, one.words, "the same name but for a word such as Group")
    if any(whole == "".join(other.words[:end]) for end in range(len(other.words))):
        if whole.startswith("".join(other.stem)):
            return _of(2, one.words, "one name adds a line of business")
        return _of(1, one.words, "one name begins with the other")
    if whole in other.ends:
        return _of(1, one.words, "one name ends with the other")
    if "".join(one.stem) == "".join(other.stem):
        return _of(0.5, one.stem, "the names begin alike")
    if whole == other.initials:
        return Likeness(1.5, False, "one name is the other's initials")
    return Likeness(0, False, "a word in common") if _resemble(one, other) else UNLIKE


def is_written_out(short_text: str, long_text: str) -> bool:
    """Does a name of several words gain only a legal form and a word that names no trade?"""
    short, long = parsed(short_text), parsed(long_text)
    adds_a_word = long.words[:-1] == short.words and long.words[-1] in _listed("closings")
    return adds_a_word and len(short.words) > 1 and bool(legal_forms(long_text))


def forms_differ(one: str, other: str) -> bool:
    ours, theirs = legal_forms(one), legal_forms(other)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _are_one_name(one: Name, other: Name) -> bool:
    """ "Müller" and "Möller" share an outline, which counts only beside a damaged name."""
    shared = one.spellings & other.spellings
    if is_damaged(one.text) or is_damaged(other.text):
        return bool(shared)
    return any(not key.startswith("?") or key == company_key(one.text) for key in shared)


def _of(points: float, shared: tuple[str, ...], why: str) -> Likeness:
    """Rare words add a point."""
    is_telling = sum(map(_rarity, shared)) >= 1
    return Likeness(points + 1 if is_telling else points, is_telling, why)


def _rarity(word: str) -> float:
    if word in _listed("usual") or word in _listed("trades"):
        return 0.25
    return 0.5 if len(word) < 3 or is_common(word) else 1


def _resemble(one: Name, other: Name) -> bool:
    """Enough for names with one ticker, such as "Disney" and "Walt Disney"."""
    shared = set(one.words).intersection(other.words) - _listed("usual") - _listed("trades")
    short, long = sorted(("".join(one.words), "".join(other.words)), key=len)
    initials = ["".join(word[0] for word in name.words) for name in (one, other)]
    is_shortened = initials[0] == other.words[0] or initials[1] == one.words[0]
    return bool(shared) or long.startswith(short) or is_shortened


def _words(name: str) -> list[str]:
    """Single letters are joined, so that "J. B. Hunt" is "JB Hunt"."""
    same, words = beside(__file__)["same"], []
    for is_letter, run in groupby(fold(short_name(name)).split(), lambda word: len(word) == 1):
        if is_letter:
            words.append("".join(run))
        else:
            plain = (w if w in same or not w.endswith("s") else singular(w) for w in run)
            words += [same.get(word, word) for word in plain]
    return words


def _turned(words: tuple[str, ...]) -> set[str]:
    """The SEC puts a founder's surname first: "Hunt J B Transport", "Gallagher Arthur J"."""
    if len(words) < 2 or words[1].isdigit() or len("".join(words)) < 6:
        return set()
    orders = ((words[1], words[0], *words[2:]), (*words[1:], words[0]), (words[-1], *words[:-1]))
    has_initials = len(words[0]) < 3 < len(words[1])  # which people leave out
    return set(map("".join, [*orders, *([words[1:]] if has_initials else [])]))


def _without_a_tag(name: str) -> str:
    """As in "Advanced Micro Devices (AMD)" and "Acme Inc. (DE)", but not in "Acme (UK)"."""
    if not (name.endswith(")") and (found := re.fullmatch(r"(.+) \((.+)\)", name))):
        return name
    short, long = sorted(found.groups(), key=len)
    is_its_initials = re.sub("[^A-Z]", "", short_name(long)) == short.replace("&", "")
    return found[1] if is_its_initials or legal_forms(found[1]) else name


def _outline(name: str) -> str:
    """The name with a gap for each accented letter, as a program that knows only ASCII saves it."""
    gapped, gaps = re.subn(r"(?![a-zA-Z0-9])[^\W_]|[\ufffd?]", "0", name)
    return f"?{company_key(gapped)}" if 0 < 3 * gaps < len(gapped) else ""


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(beside(__file__)[kind].split())
