"""Is a news item about this company, or does it only share a word with it?"""

import re
import unicodedata

from kgreport.core.evidence import Company
from kgreport.core.names import fold, short_name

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
_GROUP = re.compile(r"\s+(Group|Holdings?|Platforms|Technologies|International|Networks|Motor)$")
# "Apple Hospitality REIT" is another company than Apple.
_LONGER_NAME = re.compile(r"(?: [A-Z][\w&]+){1,2},? (?:Inc|Corp|Corporation|Ltd|REIT|plc|AG)\b")
LEAD = 80  # characters at the start of the text that still show what it is about


def is_everyday_word(name: str) -> bool:
    return fold(name) in _EVERYDAY or len(name) <= 3


def is_about(company: Company, title: str, text: str) -> bool:
    """The headline or the opening names it; an ambiguous name also needs a business setting."""
    title, text = _plain(title), _plain(text)
    whole = f"{title} . {text}"
    if company.ticker:
        symbol = re.escape(company.ticker.partition(".")[0])
        if re.search(rf"[(:$] ?{symbol}\b(?![\w:])", f"{title} {text[:LEAD]}"):
            return True
    full_names = [_plain(name) for name in (company.name, *company.aliases)]
    shorts = {re.sub(r"\.com$", "", short_name(name)) for name in full_names}
    for name in shorts | {_GROUP.sub("", name) for name in shorts}:
        mentions = [
            found
            for found in re.finditer(rf"(?<![\w-]){re.escape(name)}(?!\w)", whole, re.IGNORECASE)
            if found.start() < len(title) + LEAD
            and (name[0].islower() or not found[0][0].islower())
            and not _starts_another_name(whole, found, full_names)
        ]
        ambiguous = is_everyday_word(name) or (name not in shorts and " " not in name)
        if mentions and (not ambiguous or _BUSINESS.search(whole)):
            return True
    return False


def _starts_another_name(text: str, found: re.Match[str], own: list[str]) -> bool:
    rest = _LONGER_NAME.match(text, found.end())
    if not rest:
        return False
    return not any(fold(name).startswith(fold(short_name(found[0] + rest[0]))) for name in own)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
