"""The names of people in the SEC's forms, where a company may stand as a person."""

import re

import nameparser

from kgreport.core.text.names import fold, legal_forms, one_line

_OF_A_FIRM = re.compile(
    r"\d|&|\b(?:fund|funds|trust|capital|partners|partnership|holdings?|group|management|ventures?"
    r"|investments?|investors|advis[oe]rs|foundation|endowment|bank|company|corp|corporation|inc"
    r"|llc|lp|llp|ltd|limited|plc|gp|associates|insurance|estate|plan|authority|board|equity)\b"
)
_PARTICLES = set("van von der den de del della di da dos du la le st al el bin mc".split())
_SUFFIXES = set("jr sr ii iii iv md phd esq dr".split())
LONGEST = 100


def is_a_firm(name: str) -> bool:
    """ "Jae Co" could be either, so a legal form needs two words before it."""
    has_a_form = len(name.split()) > 2 and legal_forms(name)
    return bool("&" in name or _OF_A_FIRM.search(fold(name.replace(".", ""))) or has_a_form)


def turned(filed: str) -> str:
    """ "VAN DER BERG ANNA M JR" is "Anna M van der Berg Jr"."""
    every = filed.replace(",", " ").split()
    suffixes = [word for word in every[1:] if fold(word.replace(".", "")) in _SUFFIXES]
    words = [word for word in every if word not in suffixes]
    end = 1
    while end < len(words) - 1 and fold(words[end - 1]) in _PARTICLES:
        end += 1
    if end == 1 and [len(fold(word)) > 1 for word in words] == [True, True, True, False]:
        end = 2  # a surname of two words, a first name and an initial
    return as_written(" ".join([*words[end:], *words[:end], *suffixes]))


def as_written(name: str) -> str:
    name = one_line(name[:LONGEST])
    if not (name.isupper() or name.islower()):
        return name
    capitalised = str(nameparser.parse(name).capitalized())
    capitalised = re.sub(r"\b[a-z]\b(?!')", lambda initial: initial[0].upper(), capitalised)
    return capitalised if fold(capitalised) == fold(name) else name.title()
