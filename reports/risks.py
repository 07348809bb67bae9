"""Which of a company's risk factors are particular to it."""

import re
from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.text.words import GRAMMAR, singular

# What nearly every 10-K has a heading on.
_USUAL = re.compile(
    r"(?i)cyber|security (?:breach|incident)|data (?:loss|protection|privacy)|privacy|\btax"
    r"|pension|stock price|common stock|key (?:personnel|employees)|attract|senior management"
    r"|intellectual property|litigation|legal proceedings|lawsuits|economic conditions"
    r"|macroeconomic|climate|indebtedness|\bdebt\b|takeover|governing documents|bylaws|delaware"
    r"|acquisitions?\b|impairment|goodwill|accounting|internal control|natural disaster|pandemic"
    r"|catastroph|exchange rate|currency|fluctuat|sustainability|\besg\b|insurance coverage"
    r"|information (?:technology|systems)|laws,? (?:and|rules)|dividend|credit rating"
    r"|\bIP\b|product liability|skilled|economic environment|publicity|reputational|innovation"
)
# What only some companies have to fear.
_POINTED = re.compile(
    r"(?i)\bexport|tariff|sanction|concentrat|limited number|\b(?:single|sole)\b|fixed-price"
    r"|government contract|reimburs|interchange|going concern|material weakness|recall|strike"
)
# The words in which any risk is told.
_PLAIN = frozenset(
    f"""{GRAMMAR} adverse adversely affect affected ability business cause certain change company
    condition continue cost customer damage depend effect fail failure financial future harm impact
    including increase increased increasing loss material materially market negative negatively
    operating operation position product reduce related reputation result revenue risk service
    significant significantly subject substantial successfully unable various cash flow face
    experience expose additional number competition competitive intense industry demand new time
    growth performance uncertaintie uncertainty factor require global international need meet
    unanticipated volatility harmed suffer""".split()
)
_WORD = re.compile(r"[^\W\d_]{3,}")
# A figure, or a name in mid-sentence.
_MARK = re.compile(r"\d|(?<=[a-z,] )(?!Company|U\.S\.|United States)[A-Z]\w+")


def particular_first(company: Company) -> list[str]:
    """The headings, by how much they speak of its own trade. Equal ones keep the filing's order."""
    profile = company.profile
    headings = list(profile.risks or ()) if profile else []
    described = [profile.business, profile.products] if profile else []
    own = set(_telling(" ".join(filter(None, described))))
    return sorted(headings, key=lambda heading: -_particularity(heading, own))


def _telling(text: str) -> Sequence[str]:
    words = (singular(word) for word in _WORD.findall(text.lower()) if word not in _PLAIN)
    return [word for word in words if word not in _PLAIN]


def _particularity(heading: str, own: set[str]) -> float:
    words = set(_telling(heading))
    is_a_title = sum(word[0].isupper() for word in heading.split()) > 0.7 * len(heading.split())
    marks = 0 if is_a_title else min(2, len(_MARK.findall(heading)))
    usual = min(2, len(_USUAL.findall(heading)))
    pointed = 2.5 if _POINTED.search(heading) else 0
    return min(len(words), 8) / 4 + min(3, len(words & own)) / 2 + marks / 2 + pointed - 2 * usual
