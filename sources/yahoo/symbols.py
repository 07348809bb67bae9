"""Which of the listings that Yahoo offers for a name is that company's."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kgreport.core.text.mentions import has_other_senses
from kgreport.core.text.names import company_key, fold, legal_forms, short_name, stem

Hit = dict[str, Any]
_SHADOWS = ("PNK", "OQB", "OQX")  # an over-the-counter line is only a shadow of the real listing
# Where a suffix is not its market's country code.
# fmt: off
_MARKETS = {
    "": "US", "AS": "NL", "AX": "AU", "BO": "IN", "BR": "BE", "CO": "DK", "F": "DE", "HE": "FI",
    "IR": "IE", "JK": "ID", "JO": "ZA", "KQ": "KR", "KS": "KR", "L": "GB", "LS": "PT", "MC": "ES",
    "MI": "IT", "NS": "IN", "OL": "NO", "PA": "FR", "SA": "BR", "SI": "SG", "SS": "CN", "ST": "SE",
    "SW": "CH", "SZ": "CN", "T": "JP", "TA": "IL", "TO": "CA", "V": "CA", "VI": "AT", "WA": "PL",
}
# fmt: on


def clear_match(name: str, hits: Sequence[Hit], country: str | None = None) -> str | None:
    """The first listing of the one company that fits best. `country` tells namesakes apart."""
    forms = legal_forms(name)
    possible = [hit for hit in hits if _agree(forms, legal_forms(title(hit)))]
    for fits in _tests(name, hits):
        if found := sorted(filter(fits, possible), key=lambda hit: hit["exchange"] in _SHADOWS):
            firsts = {_spelled(title(hit)): hit["symbol"] for hit in reversed(found)}.values()
            symbols = (
                list(firsts) if len(firsts) == 1 else [s for s in firsts if market(s) == country]
            )
            return symbols[0] if len(symbols) == 1 else None
    return None


def only_company(typed: str, hits: Sequence[Hit]) -> str | None:
    """For a name that a user typed: the one company on offer, if its name begins so."""
    names = {company_key(title(hit)) for hit in hits}
    is_begun = len(names) == 1 and f"{fold(title(hits[0]))} ".startswith(f"{fold(typed)} ")
    return clear_match(title(hits[0]), hits) if is_begun else None


def title(hit: Hit) -> str:
    return str(hit["longname"] or hit["shortname"] or "")


def market(symbol: str) -> str:
    suffix = symbol.partition(".")[2]
    return _MARKETS.get(suffix, suffix)


def _tests(name: str, hits: Sequence[Hit]) -> Iterator[Callable[[Hit], bool]]:
    """The surest first."""
    key, short = company_key(name), short_name(name)
    yield lambda hit: _spelled(title(hit)) == _spelled(name)
    yield lambda hit: company_key(title(hit)) == key
    yield (
        lambda hit: (
            key in (company_key(hit.get(other) or "") for other in ("prevName", "shortname"))
        )
    )
    if short.isupper():
        yield (
            lambda hit: (
                short in (_initials(title(hit)), _initials(short_name(title(hit))))
                and (hit is hits[0] or hit["symbol"].partition(".")[0] == short)
            )
        )
    yield lambda hit: company_key(stem(title(hit))) == key
    if not has_other_senses(stem(name)):
        yield lambda hit: company_key(title(hit)) == company_key(stem(name))


def _agree(forms: set[str], others: set[str]) -> bool:
    return not (forms and others) or bool(forms & others)


def _spelled(name: str) -> str:
    return fold(name).replace(" ", "").replace("aktiengesellschaft", "ag")


def _initials(name: str) -> str:
    return "".join(re.findall(r"\b(?!And\b|Of\b)[A-Z]", name.title()))
