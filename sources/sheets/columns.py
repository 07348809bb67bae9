"""Which column holds which field, by its header."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kgreport.core import measures
from kgreport.core.errors import UsageError
from kgreport.core.measures import MEASURES, STORED
from kgreport.core.relations import LASTING_ROLES
from kgreport.core.shipped import beside
from kgreport.core.text.amounts import CODES, SCALES, SIGN, SIGNS
from kgreport.core.text.dates import MONTH
from kgreport.core.text.names import fold, several

_KNOWN = beside(__file__, "headers.toml")
_NAMES = {
    kind: {name: usual.split() for name, usual in _KNOWN[kind].items()}
    for kind in ("company", "news", "links", "corrections", "ends")
}


def _with_measures(usual: dict[str, list[str]]) -> dict[str, list[str]]:
    """Money comes before its currency, and counts before the chief executive."""
    fields = list(usual)
    for name, measure in STORED.items():
        fields.insert(fields.index("currency" if measure.is_money else "ceo"), name)
    return {name: usual.get(name) or MEASURES[name].headers.split() for name in fields}


_NAMES["company"] = _with_measures(_NAMES["company"])
_NOISE = set(_KNOWN["noise"].split())
_QUALIFIERS = set(_KNOWN["qualifiers"].split())
_OF_AN_END = "name ticker city region country industry cik isin lei id".split()
_OF_A_DEAL = ("acquirer", "acquired", "acquiree")
# Headers that name an end of a link, with the link that they then imply.
_LINK_OF_WORD = {
    role.name.replace(" ", ""): role.name for role in LASTING_ROLES if role.direction != "in"
} | {"director": "board member", **dict.fromkeys(("parent", "owner", *_OF_A_DEAL), "subsidiary")}
_OF_A_DAY = re.compile(rf"(?i){MONTH}|\d\d?|updated|as|at|on")  # "Market value 3/31/22"
LONGEST_MEASURE = 60  # characters of a name
_END_FIELDS = [f"{end}_{name}" for end in ("source", "target") for name in _OF_AN_END]
FIELDS = {
    "companies": list(_NAMES["company"]),
    "links": [*_NAMES["links"], *(name.removesuffix("_name") for name in _END_FIELDS)],
    "news": list(_NAMES["news"]),
    "corrections": list(_NAMES["corrections"]),
}
# Of each group, one field is needed.
NEEDED = {
    "companies": [["name"]],
    "links": [["source", "source_ticker"], ["target", "target_ticker"]],
    "news": [["title"], ["ticker", "company"]],
    "corrections": [["action"], ["company"]],
}


class Heading(NamedTuple):
    """A header such as "Revenue 2023 (€m)", taken apart."""

    words: list[str]
    scale: int | None
    currency: str | None
    year: int | None


@dataclass
class Columns:
    at: dict[str, int] = field(default_factory=dict)
    rivals: dict[str, list[int]] = field(default_factory=dict)  # columns that fit equally well
    link: str | None = None  # the kind of link that the headers imply
    is_of_deals: bool = False


def measure_of(field_: str) -> str:
    """A measure's columns for other years are the fields "revenue 2022" and so on."""
    return field_.partition(" ")[0]


def heading(header: str) -> Heading:
    header = re.sub(r"(?i)\$(?=usd)", "", header).replace("%", " percent ")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header)
    signs = re.findall(rf"(?<![a-z])(?:{SIGN})|\$", spaced.lower())
    words, scale, year = [], None, None
    currency = SIGNS[signs[0]] if signs else None
    for word in fold(re.sub(rf"(?<![a-z])(?:{SIGN})", " ", spaced.lower())).split():
        if found := re.fullmatch(rf"([mkt]?)({'|'.join(CODES).lower()})(m|k|bn|mn)?", word):
            currency = found[2].upper()
            scale = SCALES.get(found[1].replace("t", "k") or found[3] or "", scale)  # "TEUR"
        elif word in SCALES:
            scale = SCALES[word]
        elif found := re.fullmatch(r"(?:fy)?((?:19|20)\d\d)a?|fy(\d\d)a?", word):
            year = int(found[1] or f"20{found[2]}")
        elif word != "in":
            words.append(word)
    return Heading([word for word in words if not (year and word == "fy")], scale, currency, year)


def recognise(kind: str, header: list[str], mapping: Mapping[str, str]) -> Columns:
    headings = dict(enumerate(map(heading, header)))
    if kind == "links":
        columns = _ends(headings)
    else:
        columns = _fit(_NAMES["company" if kind == "companies" else kind], headings)
    for name in mapping:  # with a measure's other years
        for found in (columns.at, columns.rivals):
            for other in [other for other in found if name in (other, measure_of(other))]:
                del found[other]
    for name, wanted in mapping.items():
        exact = [n for n, text in enumerate(header) if text == wanted]
        for n in (exact or [n for n, text in enumerate(header) if fold(text) == fold(wanted)])[:1]:
            taken = [other for other, at in columns.at.items() if at == n and other not in mapping]
            columns.at = {other: at for other, at in columns.at.items() if other not in taken}
            columns.at |= {name: n} if wanted else {}
    return columns


def checked_mapping(kind: str, mapping: Mapping[str, str]) -> dict[str, str]:
    same = {"state": "region", "source_name": "source", "target_name": "target"}
    same |= {"from": "source", "to": "target", "symbol": "ticker"}
    typed = {name: re.sub(r"_((?:19|20)\d\d)$", r" \1", measures.key(name)) for name in mapping}
    checked = {same.get(typed[name], typed[name]): at.strip() for name, at in mapping.items()}
    for name in checked.keys() - set(FIELDS[kind]):
        if kind != "companies" or measure_of(name) not in STORED:
            more = " --measure keeps any other number." if kind == "companies" else ""
            fields = ", ".join(FIELDS[kind])
            raise UsageError(f"--map has no field {name!r}. It takes: {fields}.{more}")
    return checked


def measure_mapping(given: Mapping[str, str | Sequence[str]]) -> dict[str, str]:
    """`--measure` as fields and their columns. One name may have a column for each year."""
    mapping: dict[str, str] = {}
    for typed, wanted in given.items():
        name, headers = measures.key(typed), [header.strip() for header in several(wanted)]
        if not name[:1].isalpha() or len(name) > LONGEST_MEASURE or not (headers and all(headers)):
            raise UsageError(
                f"Write --measure NAME=COLUMN, such as rating=Score. A name begins with a letter "
                f"and has up to {LONGEST_MEASURE} characters."
            )
        if name not in STORED and (name in MEASURES or name in FIELDS["companies"]):
            what = "worked out from other figures" if name in MEASURES else "a field for --map"
            raise UsageError(f"{name} is {what}. Give your measure another name.")
        for header in headers:
            field_ = f"{name} {heading(header).year}" if len(headers) > 1 else name
            if field_ in mapping or field_.endswith(" None"):
                raise UsageError(f"--measure {name} has several columns, so each must name a year.")
            mapping[field_] = header
    return mapping


def _fit(usual: Mapping[str, list[str]], headings: Mapping[int, Heading]) -> Columns:
    columns = Columns()
    for name, spellings in usual.items():
        ranks, measure = {}, STORED.get(name)
        for n, found in headings.items():
            if n in columns.at.values() or (not measure and name != "price" and any(found[1:])):
                continue
            plain = [word for word in found.words if word not in _NOISE]
            if measure and measure.is_instant:
                plain = [word for word in plain if not _OF_A_DAY.fullmatch(word)]
            bare = dict.fromkeys(word for word in plain if word not in _QUALIFIERS)
            for is_loose, forms in enumerate(((found.words, plain), (bare,))):
                if keys := set(map("".join, forms)).intersection(spellings):
                    ranks[n] = (min(map(spellings.index, keys)), is_loose, -(found.year or 0))
                    break
        years = dict.fromkeys(headings[n].year for n in sorted(ranks, key=ranks.__getitem__))
        for place, year in enumerate(years):
            own = {n: rank for n, rank in ranks.items() if headings[n].year == year}
            best = [n for n, rank in own.items() if rank == min(own.values())]
            if year or not place:
                field_ = f"{name} {year}" if place else name
                columns.at[field_] = best[0]
                columns.rivals |= {field_: best} if len(best) > 1 else {}
    return columns


def _ends(headings: Mapping[int, Heading]) -> Columns:
    """ "acquirer_city" is the city of the link's source."""
    columns = _fit(_NAMES["links"], headings)
    roles = dict.fromkeys(_LINK_OF_WORD, "target")
    roles |= {word: end for end, words in _NAMES["ends"].items() for word in words}
    groups: dict[str, dict[int, Heading]] = {}
    for n, found in headings.items():
        if n in columns.at.values():
            continue
        size = next((size for size in (2, 1) if "".join(found.words[:size]) in roles), 0)
        rest = [word for word in found.words[size:] if not size or roles.get(word) != "either"]
        role = "".join(found.words[:size]) or "company"
        groups.setdefault(role, {})[n] = found._replace(words=rest or (["name"] if size else []))

    usual = {name: _NAMES["company"][name] for name in _OF_AN_END}
    free = ["source", "target"]
    for role in sorted(groups, key=lambda role: roles[role] == "either"):
        own = _fit(usual, groups[role])
        end = next((end for end in free if roles[role] in (end, "either")), None)
        if end and own.at.keys() & {"name", "ticker"}:
            free.remove(end)
            columns.at |= {f"{end}_{name}".removesuffix("_name"): n for name, n in own.at.items()}
            columns.link = columns.link or _LINK_OF_WORD.get(role)
            columns.is_of_deals |= role in _OF_A_DEAL
    if groups.keys() >= {"buyer", "target"} and not columns.link:  # a buyer alone may be a customer
        columns.link, columns.is_of_deals = _LINK_OF_WORD["acquirer"], True
    return columns
