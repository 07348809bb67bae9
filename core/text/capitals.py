"""Names that registers keep in capitals, set as names: "BANK OF THE OZARKS INC"."""

import re

from kgreport.core.text.words import is_english

_SMALL = set("and of the for in on at de du la del y".split())
_AS_THEY_ARE = set(
    "LLC LLP LP PLC USA US UK II III IV VI VII NA NV SA AG SE REIT PC PBC AI IT".split()
)
_SHORT = set("inc co corp ltd mfg bros intl st dr mt ft cos hldgs svcs assn grp".split())
_SAYABLE = re.compile(r"(?:[^aeiouy]{0,2}[aeiouy]{1,2})+[^aeiouy]{0,3}")


def as_a_name(name: str) -> str:
    """One word alone stays as it is, since "BASF" and "NVIDIA" are their owners' own spelling."""
    if not name.isupper() or " " not in name:
        return name
    return re.sub(r"[^\W_]+(?:['’&][^\W_]+)*", _word, name)


def _word(found: re.Match[str]) -> str:
    word, lower = found[0], found[0].lower()
    if word in _AS_THEY_ARE or "&" in word or re.search(r"\d", word):
        return word
    if lower in _SMALL and found.start():
        return lower
    is_a_word = lower in _SHORT or (len(word) > 2 and is_english(lower))
    if not (is_a_word or len(word) > 4 or (len(word) == 4 and _SAYABLE.fullmatch(lower))):
        return word  # initials, most likely
    return re.sub(r"^(Mc|O['’])(\w)", lambda start: start[1] + start[2].upper(), lower.capitalize())
