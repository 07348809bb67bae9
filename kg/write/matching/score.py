"""The evidence that two sets of records are one company, as points that can be explained."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import NamedTuple
from urllib.parse import urlsplit

from kgreport.core.measures import MAIN
from kgreport.core.places import country_code
from kgreport.core.records import CityRecord, CompanyRecord
from kgreport.core.text.names import fold
from kgreport.kg.write.matching import names
from kgreport.kg.write.matching.names import Likeness

SURE, DOUBTFUL = 6, 4  # points: from the first two records merge, and from the second go to review
CERTAIN = 100
NEAR_KM = 40  # lists differ on whether a firm is in a city or in its suburb
FEW_YEARS = 4
LARGE, SMALL = 1e9, 1e8  # revenues
_REGISTERS = {"cik", "lei"}  # in which a company has one number, and shares it with no other
_SHARED = {"ein", "isin"}  # a parent may use its subsidiary's
_SEVERAL_EACH = {"isin"}
_TERRITORIES = dict.fromkeys(("PR", "GU", "VI", "AS", "MP"), "US")  # lists give either
_HOSTS = {"linkedin.com", "facebook.com", "twitter.com", "x.com", "crunchbase.com", "google.com"}


class Reason(NamedTuple):
    points: float
    why: str


class Score(NamedTuple):
    reasons: tuple[Reason, ...]
    points: float
    is_contested: bool  # their names are alike, but something else speaks against it

    @property
    def why(self) -> str:
        told = (f"{reason.why} ({reason.points:+g})" for reason in self.reasons)
        return "; ".join(told)


@dataclass(frozen=True, slots=True)
class Traits:
    """All that some records say of who they are."""

    names: frozenset[str]
    identifiers: frozenset[str]
    tickers: frozenset[str]
    listings: frozenset[bool]  # is it public? Sources may differ
    cities: frozenset[CityRecord]
    headquarters: frozenset[CityRecord]
    countries: frozenset[str]
    revenues: frozenset[tuple[int, float]]  # each with its year, or 0
    sites: frozenset[str]
    chiefs: frozenset[str]  # each as surname and first name
    rows_of: frozenset[tuple[str, int | None]]  # the sources that list it, each with its year
    ends_of: frozenset[str]  # the sources that have it as the end of a link
    publishers: frozenset[str]  # of its rows, where that is not their source

    @classmethod
    def of(cls, record: CompanyRecord) -> "Traits":
        countries = (record.country, *(country_code(city.country or "") for city in record.cities))
        revenues = (own for f in record.series.get(MAIN.name, ()) for own in f.versions)
        # A node that someone else made is never taken for another of theirs.
        own_id = [f"node:{record.id}"] if record.id else []
        base = None if record.is_mailing_address else record.headquarters
        return cls(
            names=_known([record.name, *record.aliases]),
            identifiers=frozenset(record.identifiers or own_id),
            tickers=frozenset(record.tickers),
            listings=frozenset([] if record.public is None else [record.public]),
            cities=frozenset(record.cities),
            headquarters=frozenset([base] if base else []),
            countries=_known(_TERRITORIES.get(code or "", code) for code in countries),
            revenues=frozenset((f.period or 0, f.value) for f in revenues if f.value > 0),
            sites=_known([site(record)]),
            chiefs=_known([chief(record)]),
            rows_of=frozenset([] if record.is_reference else [(record.source, record.year)]),
            ends_of=frozenset([record.source] if record.is_reference else []),
            publishers=_known([record.publisher]),
        )

    def __or__(self, other: "Traits") -> "Traits":
        return Traits(*(getattr(self, f.name) | getattr(other, f.name) for f in _FIELDS))

    @property
    def size(self) -> float:
        return max((value for _, value in self.revenues), default=0)

    @property
    def is_private(self) -> bool:
        return self.listings == {False}

    @property
    def is_well_known(self) -> bool:
        is_listed = bool(self.tickers or True in self.listings) and not self.is_private
        return is_listed or self.size >= LARGE

    @property
    def is_minor(self) -> bool:
        return not self.is_well_known and (self.is_private or 0 < self.size < SMALL)


_FIELDS = fields(Traits)


def site(record: CompanyRecord) -> str | None:
    """The domain of its website, unless that is a page on someone else's."""
    address = record.profile.website if record.profile else None
    try:
        host = (
            urlsplit(address if "//" in address else f"//{address}").hostname if address else None
        )
    except ValueError:
        return None
    parts = (host or "").split(".")
    is_under_a_country = len(parts) > 2 and len(parts[-1]) == 2 and len(parts[-2]) < 4
    domain = ".".join(parts[-3:] if is_under_a_country else parts[-2:])
    return domain if "." in domain and domain not in _HOSTS else None


def chief(record: CompanyRecord) -> str | None:
    words = [w for w in fold(record.ceo or "").split() if w not in ("jr", "sr", "ii", "iii")]
    return f"{words[-1]} {words[0]}" if len(words) > 1 else None


def score(one: Traits, other: Traits) -> Score:
    if decisive := by_identifier(one, other):
        return Score((decisive,), decisive.points, decisive.points < 0)
    name = name_likeness(one, other)
    others = list(_beyond_the_name(one, other, name))
    if name is names.UNLIKE and _is_known_by_ticker_alone(one, other):
        name = Likeness(0, False, "a link's end with a ticker")
    reasons = (Reason(name.points, name.why), *others)
    is_contested = name is not names.UNLIKE and any(reason.points < 0 for reason in others)
    return Score(reasons, sum(reason.points for reason in reasons), is_contested)


def by_identifier(one: Traits, other: Traits) -> Reason | None:
    if not (one.identifiers and other.identifiers):
        return None
    shared = _schemes(one.identifiers & other.identifiers)
    differing = (_schemes(one.identifiers) & _schemes(other.identifiers)) - shared - _SEVERAL_EACH
    same, different = Reason(CERTAIN, "one identifier"), Reason(-CERTAIN, "other identifiers")
    if differing & _REGISTERS:
        return different
    if shared - _SHARED:
        return same
    if differing:
        return different
    return same._replace(points=CERTAIN - 1) if shared else None


def name_likeness(one: Traits, other: Traits) -> Likeness:
    each = (names.likeness(ours, theirs) for ours in one.names for theirs in other.names)
    best = max(each, default=names.UNLIKE)
    if best is names.UNLIKE and one.tickers & other.tickers:
        symbols = {fold(ticker.partition(".")[0]) for ticker in one.tickers & other.tickers}
        if not symbols.isdisjoint(map(fold, one.names | other.names)):
            return Likeness(0, False, "one name is the ticker")
    return best


def by_place(one: Traits, other: Traits) -> Reason | None:
    if not one.cities.isdisjoint(other.cities):
        return Reason(2.5, "the same city")
    apart = [km for a in one.cities for b in other.cities if (km := _km(a, b)) is not None]
    if apart and min(apart) <= NEAR_KM:
        return Reason(round(2.4 - min(apart) / 100, 2), f"{min(apart):.0f} km apart")
    if one.countries and other.countries and one.countries.isdisjoint(other.countries):
        is_spelt_alike = not set(map(fold, one.names)).isdisjoint(map(fold, other.names))
        return Reason(-4 if is_spelt_alike else -5, "other countries")
    if one.cities and other.cities and (one.headquarters or other.headquarters):
        is_an_office = not (one.headquarters and other.headquarters)
        return Reason(-1.5 if is_an_office else -2, "other cities")
    return None


def _beyond_the_name(one: Traits, other: Traits, name: Likeness) -> Iterator[Reason]:
    ticker, place = _by_ticker(one, other), by_place(one, other)
    is_vouched = ticker and ticker.points >= SURE and name is not names.UNLIKE
    if place and place.points < 0 and is_vouched:  # then the firm has moved
        place = None
    size = _by_size(one, other)
    yield from filter(None, (ticker, place, size))
    if one.sites & other.sites:
        yield Reason(3, "the same website")
    if _with_initials(one.chiefs) & _with_initials(other.chiefs):
        yield Reason(2, "the same chief executive")
    if (
        one.chiefs & other.chiefs
        and size
        and size.points >= 2
        and min(one.size, other.size) >= LARGE
    ):
        yield Reason(4, "one chief and one size, as a large company keeps under a new name")
    if name.points >= names.SAME and one.publishers & other.publishers:
        yield Reason(1.5, "two editions of one list")
    if _is_the_known_one(one, other, name):
        yield Reason(1, "a well-known company")
    if _is_its_formal_name(one, other) or _is_its_formal_name(other, one):
        yield Reason(3, "a large company's name, as a filing would write it out")
    if name.points == names.SAME and min(one.size, other.size) >= LARGE:
        yield Reason(1, "both are large, which makes even a plain name rare")
    if {one.listings, other.listings} == {frozenset([True]), frozenset([False])}:
        yield Reason(-1, "one is public, and the other is not")
    if all(names.forms_differ(ours, theirs) for ours in one.names for theirs in other.names):
        yield Reason(-1, "other legal forms")
    if one.rows_of & other.rows_of:
        yield Reason(-CERTAIN, "two rows of one list")
    elif one.ends_of & other.ends_of and name.points < names.SAME and not is_vouched:
        yield Reason(-4, "one source names both")


def _is_the_known_one(one: Traits, other: Traits, name: Likeness) -> bool:
    """A rare name, or a name with no place, most likely means the large or listed company."""
    if name.points <= 0 or one.is_minor or other.is_minor:
        return False
    is_rare = name.is_telling or not (one.cities and other.cities)
    return is_rare and (one.is_well_known or other.is_well_known)


def _is_its_formal_name(bare: Traits, known: Traits) -> bool:
    """As "Hon Hai Precision Industry Co." at a link's end is, which no list has."""
    if bare.rows_of or bare.cities or known.size < LARGE:
        return False
    return any(names.is_written_out(short, long) for short in known.names for long in bare.names)


def _by_ticker(one: Traits, other: Traits) -> Reason | None:
    if one.tickers & other.tickers:
        is_stale = one.is_private or other.is_private  # lists leave old tickers on private firms
        return Reason(3 if is_stale else SURE, "the same ticker")
    pairs = [
        (ours, theirs)
        for ours in one.tickers
        for theirs in other.tickers
        if ours.partition(".")[2] == theirs.partition(".")[2]
    ]
    # The tickers of a company's classes of shares begin alike.
    if pairs and all(ours[:3] != theirs[:3] for ours, theirs in pairs):
        return Reason(-2, "other tickers")
    return None


def _is_known_by_ticker_alone(one: Traits, other: Traits) -> bool:
    return bool(one.tickers & other.tickers) and not (one.rows_of and other.rows_of)


def _by_size(one: Traits, other: Traits) -> Reason | None:
    """Years that are one apart may be the same, since lists name financial years differently."""
    every = [
        (abs(year - other_year) if year and other_year else 0, max(a, b) / min(a, b), min(a, b))
        for year, a in one.revenues
        for other_year, b in other.revenues
    ]
    if not (pairs := [(times, size) for years, times, size in every if years < 2]):
        is_alike = any(y <= FEW_YEARS and times <= 2 and size >= LARGE for y, times, size in every)
        return Reason(1, "a like revenue, in other years") if is_alike else None
    times, size = min(pairs)
    if times <= 1.005:
        return Reason(3 if size >= SMALL else 1, "the same revenue")
    if times <= 2 and size >= LARGE:
        return Reason(2 if times <= 1.3 else 1, "a like revenue")
    return Reason(-2.5, "very different revenues") if times > 10 else None


def _km(one: CityRecord, other: CityRecord) -> float | None:
    """A city with no coordinates is at one of its name, unless region or country differ."""
    if (km := one.km_to(other)) is not None:
        return km
    areas = (one.region, other.region), (one.country, other.country)
    is_vaguer = one.name == other.name and all(a == b or not (a and b) for a, b in areas)
    return 0 if is_vaguer else None


def _schemes(identifiers: Iterable[str]) -> set[str]:
    return {identifier.partition(":")[0] for identifier in identifiers}


def _with_initials(chiefs: Iterable[str]) -> set[str]:
    """Lists differ on "Steve" and "Steven"."""
    return {name[: name.index(" ") + 2] for name in chiefs}


def _known(values: Iterable[str | None]) -> frozenset[str]:
    return frozenset(filter(None, values))
