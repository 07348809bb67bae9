"""When two records are one company, and who keeps a ticker that two companies claim."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import reduce

from kgreport.core.measures import MAIN
from kgreport.core.places import country_code
from kgreport.core.records import CompanyRecord, claimed_series, latest_first
from kgreport.core.text.names import company_key, fold, short_name

SAME_SEAT_KM = 40  # lists differ on whether a firm is in a city or in its suburb
SAME_SIZE, LARGE = 2, 1e9  # of the main measure: a factor, and USD
_LOST = re.compile(r"\ufffd|[a-z]\?(?=[\w ])")  # what stands for a letter that was lost
_SEVERAL_EACH = ("isin",)  # a company has one for each of its securities
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COMMON = set(
    "american and bank capital companies energy financial first general global group holding "
    "holdings industries international national new of services systems technologies "
    "technology the united".split()
)


@dataclass
class Registered:
    """One company in the graph: what each source claims of it, the latest import last."""

    id: str
    claims: list[CompanyRecord]
    contested: set[str] = field(default_factory=set)  # tickers that it claims, and does not keep
    name: str | None = None  # as the graph has it
    is_tied: bool = True  # to a city, another company or an article

    @property
    def claimed(self) -> CompanyRecord:
        """All claims as one: the newest first, and on equal dates the later import."""
        if len(self.claims) == 1:
            return self.claims[0]
        ordered = latest_first(self.claims)
        # A name stays while a source has it, unless another source spells it better.
        named = min(
            ordered,
            key=lambda c: (
                c.is_reference,
                _is_damaged(c.name),
                c.name.isupper(),
                c.name != self.name,
            ),
        )
        whole = reduce(CompanyRecord.merged, (claim.with_series({}) for claim in ordered))
        return whole.with_series(
            claimed_series(self.claims),
            name=named.name,
            aliases=tuple(sorted({whole.name, *whole.aliases} - {named.name})),
            source="; ".join(sorted({claim.source for claim in self.claims})),
        )

    @property
    def stored_claims(self) -> list[str]:
        return [claim.model_dump_json(exclude_defaults=True) for claim in self.claims]

    def is_just_like(self, record: CompanyRecord) -> bool:
        """A quick test, for where there are too many namesakes to weigh each."""
        return any(
            not set(record.identifiers).isdisjoint(claim.identifiers)
            if record.identifiers and claim.identifiers
            else record.headquarters == claim.headquarters
            for claim in self.claims
        )

    def claims_like(self, record: CompanyRecord) -> list[CompanyRecord]:
        """Its source's latest, after any older ones that hold what the latest does not state."""
        origin = (record.source, record.is_reference)
        return [claim for claim in self.claims if (claim.source, claim.is_reference) == origin]

    def claim_like(self, record: CompanyRecord) -> CompanyRecord | None:
        own = self.claims_like(record)
        return reduce(CompanyRecord.merged, reversed(own)) if own else None


def keys(record: CompanyRecord) -> set[str]:
    """What a company is looked up by."""
    return {
        *(f"name:{key}" for key in _names(record)),
        *(f"outline:{key}" for key in _outlines(record)),
        *(f"ticker:{ticker}" for ticker in record.tickers),
        *record.identifiers,
    }


def matches(
    record: CompanyRecord, entries: Sequence[Registered], met: Container[int]
) -> list[Registered]:
    """The entries that fit the record best. `met` has those that this import has listed."""
    scores = [_score(record, entry, hash(entry.id) in met) for entry in entries]
    best = max(scores, default=(0,))
    return [
        entry for entry, score in zip(entries, scores, strict=True) if score == best and best[0]
    ]


def twins(
    record: CompanyRecord, entry: Registered, others: Sequence[Registered]
) -> list[Registered]:
    """Those that are a bare name, which the record shows to be another name of `entry`.

    So lists give one company in any order, though only a later one has its ticker.
    """
    sources = {record.source, *(claim.source for claim in entry.claims)}
    return [
        other
        for other in others
        if other is not entry and not other.is_tied
        if not any(
            c.tickers or c.identifiers or c.cities or c.source in sources for c in other.claims
        )
        if _score(record, other, True)[0]
    ]


def _score(record: CompanyRecord, entry: Registered, is_met: bool) -> tuple[float, ...]:
    known = entry.claimed
    if set(record.identifiers) & set(known.identifiers):
        return (5,)
    if _schemes(record) & _schemes(known):
        return (0,)
    own = entry.claim_like(record)
    is_based_alike, same_name = _is_based_alike(record, known), bool(_names(record) & _names(known))
    if any(map(_is_damaged, (record.name, *record.aliases, known.name, *known.aliases))):
        same_name = same_name or bool(_outlines(record) & _outlines(known))
    ties = (
        own is not None and own.headquarters == record.headquarters,
        bool(is_based_alike) and record.headquarters == known.headquarters,
        same_name,
        -_km(record, known) if is_based_alike else 0,
    )
    if shared := set(record.tickers) & set(known.tickers):
        is_listed = False not in (record.public, known.public)
        is_vouched = is_listed and (is_based_alike or record.is_reference or known.is_reference)
        if same_name or _are_alike(record, known, shared) or is_vouched:
            return (4, same_name, not shared <= entry.contested, *ties)
    if same_name and is_based_alike is not False:
        return (3 if is_based_alike else 2, *ties)
    if same_name and _is_one_listing(record, known):
        return (2, *ties)
    if same_name and not is_met and _is_one_size(record, known):
        return (1, *ties)
    # The same source again, and the company has moved.
    return (int(same_name and own is not None and not is_met), *ties)


def _names(record: CompanyRecord) -> set[str]:
    names = [record.name, *record.aliases]
    names += [name.lower().translate(_UMLAUTS) for name in names if not name.isascii()]
    names += [found[1] for name in names if (found := _with_initials(name))]
    return set(map(company_key, names)) - {""}


def _with_initials(name: str) -> re.Match[str] | None:
    """As in "Advanced Micro Devices (AMD)", but not in "Acme (UK)"."""
    found = re.fullmatch(r"(.+) \(([A-Z]{2,6})\)", name) if name.endswith(")") else None
    return found if found and re.sub("[^A-Z]", "", short_name(found[1])) == found[2] else None


def _is_damaged(name: str) -> bool:
    return bool(_LOST.search(name))


def _outlines(record: CompanyRecord) -> set[str]:
    """Names with a gap for each accented letter, as a program that knows only ASCII saves them."""
    names = (name for name in (record.name, *record.aliases) if not name.isascii() or "?" in name)
    gapped = (re.subn(r"(?![a-zA-Z0-9])[^\W_]|[\ufffd?]", "0", name) for name in names)
    return {company_key(name) for name, gaps in gapped if 0 < 3 * gaps < len(name)}


def _schemes(record: CompanyRecord) -> set[str]:
    """The registers in which a company has one number, so that another means another company."""
    return {key.partition(":")[0] for key in record.identifiers}.difference(_SEVERAL_EACH)


def _is_based_alike(one: CompanyRecord, other: CompanyRecord) -> bool | None:
    """None where the records do not tell."""
    for a in one.cities:
        for b in other.cities:
            km = a.km_to(b)
            areas = ((a.region, b.region), (a.country, b.country))
            is_vaguer = a.name == b.name and all(x == y or not (x and y) for x, y in areas)
            if a.id == b.id or (is_vaguer if km is None else km <= SAME_SEAT_KM):
                return True
    if one.headquarters and other.headquarters:
        return False
    return False if _lands(one) and _lands(other) and not _lands(one) & _lands(other) else None


def _km(one: CompanyRecord, other: CompanyRecord) -> float:
    return min(a.km_to(b) or 0 for a in one.cities for b in other.cities)


def _lands(record: CompanyRecord) -> set[str | None]:
    return {*(country_code(city.country or "") for city in record.cities), record.country} - {None}


def _is_one_listing(one: CompanyRecord, other: CompanyRecord) -> bool:
    """Firms move, but two listed ones in a country do not share a name. Nor does a link's end."""
    markets = [_markets(one), _markets(other)]
    is_listed = [bool(own) or r.is_reference for own, r in zip(markets, (one, other), strict=True)]
    is_apart = markets[0] & markets[1] or not _lands(one) & _lands(other)
    return any(markets) and all(is_listed) and not is_apart


def _is_one_size(one: CompanyRecord, other: CompanyRecord) -> bool:
    """Lists differ on where a firm is based: one gives its offices, one its registration.

    Namesakes of one size are rare only among large firms, or where only a country is given.
    """
    sizes = [r.figures[MAIN.name].value for r in (one, other) if MAIN.name in r.figures]
    if len(sizes) < 2 or _markets(one) & _markets(other):
        return False
    small, large = sorted(sizes)
    is_rare = small >= LARGE or not (one.cities and other.cities)
    is_spelled_alike = fold(one.name) == fold(other.name) or _lands(one) & _lands(other)
    return 0 < large <= SAME_SIZE * small and is_rare and bool(is_spelled_alike)


def _markets(record: CompanyRecord) -> set[str]:
    return {ticker.partition(".")[2] for ticker in record.tickers}


def _are_alike(one: CompanyRecord, other: CompanyRecord, tickers: set[str]) -> bool:
    """Names with one ticker need only resemble each other: "Meta" and "Meta Platforms", "IBM"."""
    a, b = (fold(short_name(record.name)).split() for record in (one, other))
    if not a or not b:
        return False
    whole = ["".join(a), "".join(b)]
    initials = ["".join(word[0] for word in words) for words in (a, b)]
    return bool(
        set(a).intersection(b) - _COMMON
        or whole[0].startswith(whole[1])
        or whole[1].startswith(whole[0])
        or set(whole) & {*initials, *map(fold, tickers)}
        or initials[0] == b[0]
        or initials[1] == a[0]
    )


def keeper(claimants: Sequence[Registered]) -> Registered | None:
    """The one public company among those that claim a ticker."""
    public = [entry for entry in claimants if entry.claimed.public]
    possible = public or [entry for entry in claimants if entry.claimed.public is None]
    return claimants[0] if len(claimants) == 1 else possible[0] if len(possible) == 1 else None
