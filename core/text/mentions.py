"""Where a text names a company, and whether it only shares a word with it."""

import re
import unicodedata
from functools import lru_cache

from kgreport.core.companies import Company
from kgreport.core.text.names import LEGAL_FORM, fold, short_name, stem

# Company names that are everyday words, places or surnames too.
_EVERYDAY = frozenset(
    """
    abbott alphabet amazon apple arch arrow ball beam block booking box buckle carnival carrier
    caterpillar centric chewy coach coherent compass continental corning crown delta dolby dover
    dow eagle eaton elastic evolution fair flex ford fortune fox frontier gap gen general global
    guess hess interface intuit jack kingfisher liberty lincoln marathon match meta monster
    mosaic next nice oracle orange orion paramount pearson pioneer pool progressive puma rational
    regions root ross sage sands sharp shell shift slack snap snowflake southern spire sprint
    square stride target texas titan toast total tyler union united unity universal visa waters
    williams zebra zoom
    """.split()
)
_BUSINESS = re.compile(
    r"\b(?:stocks?|shares?|shareholders?|investors?|earnings|revenues?|profits?|quarter(?:ly)?|"
    r"CEO|CFO|chief executive|company|acqui\w+|merger|layoffs?|lawsuit|antitrust|analysts?|"
    r"dividend|nasdaq|nyse|customers|employees|workers|regulators?|billion|vulnerabilit\w+|"
    r"announc\w+|unveil\w+|launch\w+|partner\w*)\b",
    re.IGNORECASE,
)
# "Apple Hospitality REIT" is another company than Apple.
_LONGER_NAME = re.compile(rf"(?: [A-Z][\w&]+){{1,2}},? (?:{LEGAL_FORM}|REIT\b)")
# Words around a name that show that the everyday thing is meant.
_OTHER_SENSE = re.compile(
    r"#s?[- ](?:pies?|cider|juice|sauce|crumble|"
    r"orchards?|trees?|growers?|harvests?|crops?|picking|variet(?:y|ies)|recipes?|festival|"
    r"rainforest|river|basin|variant|applicants?|overstays?|larvae?|species)\b"
    r"|\b(?:baked|caramel|student|tourist) ?#",
    re.IGNORECASE,
)
# First words that do not stand for a company on their own.
_SHARED = frozenset(
    "advanced american applied bank british capital china digital energy first general global "
    "grupo international national new public royal southern standard state the united universal "
    "western".split()
)
LEAD = 80  # characters at the start of the text that still show what it is about
_KEPT = 32_768


def has_other_senses(name: str) -> bool:
    return fold(name) in _EVERYDAY


def is_everyday_word(name: str) -> bool:
    return has_other_senses(name) or len(name) <= 3


def is_about(company: Company, title: str, text: str) -> bool:
    """The headline or the opening names it; an ambiguous name also needs a business setting."""
    title, text = plain(title), plain(text)
    whole = f"{title} . {text}"
    if company.ticker and _quoted(company.ticker).search(f"{title} {text[:LEAD]}"):
        return True
    return any(
        found.start() < len(title) + LEAD and (not is_ambiguous or _BUSINESS.search(whole))
        for name, is_ambiguous in _names(company).items()
        for found in _uses(company, name, whole)
    )


def openings(company: Company) -> set[tuple[str, ...]]:
    """A text that `is_about` the company has one of these among its `phrases`."""
    names = [*_names(company), (company.ticker or "").partition(".")[0]]
    return {_parts(name)[:2] for name in names} - {()}


def phrases(title: str, text: str) -> set[tuple[str, ...]]:
    """The words and pairs of words with which a name could begin."""
    words = _parts(f"{title} {text[: 2 * LEAD]}")
    return {words[at : at + size] for at in range(len(words)) for size in (1, 2)}


def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", plain(text).lower()))


def is_mistaken(company: Company, title: str, text: str) -> bool:
    """The text has the company's name, but only ever for something else."""
    whole = plain(f"{title} . {text}")
    names = [name for name in _names(company) if is_everyday_word(name)]
    has_word = any(_word(name).search(whole) for name in names)
    if not has_word or not (uses := spans(company, whole)):
        return has_word
    return not _BUSINESS.search(whole) and all(_is_a_thing(whole[:a], whole[b:]) for a, b in uses)


def _is_a_thing(before: str, after: str) -> bool:
    """With an article before it and a plain noun after it, as in "the Orion nebula"."""
    return bool(re.search(r"(?i)\b(?:the|an?) $", before) and re.match(" [a-z]", after))


def spans(company: Company, text: str) -> list[tuple[int, int]]:
    """Where a `plain` text that is known to be about the company names it, however briefly."""
    names = list(_names(company))
    starts = [" ".join(name.split()[:size]) for name in names if " " in name for size in (1, 2)]
    names += [start for start in starts if len(start) > 1 and fold(start) not in _SHARED]
    names = [name for name in dict.fromkeys(names) if not name.endswith((" of", " &", " and"))]
    found = [use.span() for name in names for use in _uses(company, name, text)]
    if company.ticker:
        uses = _symbol(company.ticker).finditer(text)
        found += [use.span() for use in uses if not _is_other_sense(use)]
    longest_first = sorted(set(found), key=lambda span: (span[0], -span[1]))
    return [
        (start, end)
        for n, (start, end) in enumerate(longest_first)
        if all(start >= before for _, before in longest_first[:n])
    ]


# A watch follows more names than `re` keeps patterns for.
@lru_cache(maxsize=_KEPT)
def _quoted(ticker: str) -> re.Pattern[str]:
    return re.compile(rf"[(:$] ?{re.escape(ticker.partition('.')[0])}\b(?![\w:])")


@lru_cache(maxsize=_KEPT)
def _symbol(ticker: str) -> re.Pattern[str]:
    symbol = re.escape(ticker.partition(".")[0])
    bare = rf"|(?<![\w-]){symbol}(?![\w-])" if len(symbol) > 1 else ""
    return re.compile(rf"(?:(?<=[(:$])|(?<=: )){symbol}\b(?![\w:]){bare}")


@lru_cache(maxsize=_KEPT)
def _word(name: str) -> re.Pattern[str]:
    """After a hyphen, only as in "the Acme-Bolt merger"."""
    word = re.escape(name)
    return re.compile(rf"(?<![\w-]){word}(?!\w)|(?<=-){word}(?= (?:merger|deal)\b)", re.IGNORECASE)


def _names(company: Company) -> dict[str, bool]:
    """Each with whether it could mean something else."""
    return _short_names(company.name, *company.aliases)


@lru_cache(maxsize=_KEPT)
def _short_names(*names: str) -> dict[str, bool]:
    full = map(plain, names)
    shorts = {re.sub(r"\.com$", "", short_name(name)) for name in full}
    return {
        name: is_everyday_word(name) or (name not in shorts and " " not in name)
        for name in shorts | set(map(stem, shorts))
        if name
    }


def _uses(company: Company, name: str, text: str) -> list[re.Match[str]]:
    own = [plain(name) for name in (company.name, *company.aliases)]
    uses = list(_word(name).finditer(text))
    if is_everyday_word(name) and any(map(_is_other_sense, uses)):
        return []
    return [
        found
        for found in uses
        if (name[0].islower() or not found[0][0].islower())
        and not _starts_another_name(text, found, own)
    ]


def _is_other_sense(use: re.Match[str]) -> bool:
    before, after = use.string[: use.start()][-12:], use.string[use.end() :][:80]
    return bool(_OTHER_SENSE.search(f"{before}#{after}"))


def _starts_another_name(text: str, found: re.Match[str], own: list[str]) -> bool:
    rest = _LONGER_NAME.match(text, found.end())
    if not rest:
        return False
    return not any(fold(name).startswith(fold(short_name(found[0] + rest[0]))) for name in own)


def plain(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
