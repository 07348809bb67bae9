"""From a US city to its county and its metro area, as the BLS has them in a given year."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kgreport.core.evidence import City
from kgreport.core.local import Area
from kgreport.core.places import SHORT_FORMS, US_STATES, states_in, us_state
from kgreport.core.shipped import beside
from kgreport.core.text.names import fold

NATION = "US000"
REDRAWN = 2024  # the first year of the new metro areas, and of Connecticut's planning regions
NEAR_KM = 15  # a town that has no ZIP code of its own takes the nearest
PART = 0.1  # of a city's ZIP codes, for another county to be named
Zip = dict[str, Any]


class Site(NamedTuple):
    county: str  # which has most of the city's ZIP codes
    region: str | None  # in Connecticut
    also_in: list[str]

    def county_in(self, year: int) -> str:
        return self.region if self.region and year >= REDRAWN else self.county

    def metro_in(self, year: int) -> str | None:
        return metro_of(self.county_in(year), year)


def site(city: City) -> Site | None:
    """None where the state is not known: a namesake's figures would be worse than none."""
    if not (state := state_of(city)):
        return None
    zips = _zips(state).get(_key(city.name)) or _zips(state).get(_key(city.name, " city"))
    zips = zips or _nearest(city, [found for some in _zips(state).values() for found in some])
    streets = [found for found in zips if found["zip_code_type"] == "STANDARD"] or zips
    shares = Counter(filter(None, (_county(state, found["county"]) for found in streets)))
    # Addresses of an independent city, such as St. Louis, reach far into the counties around it.
    own = _counties(state).get(f"{_key(city.name)} city", "")
    if own[2:] >= "510":
        return Site(own, None, [])
    if not shares:
        return None
    (county, _), *others = shares.most_common()
    also_in = [name(other) for other, count in others if count >= PART * shares.total()]
    return Site(county, _region(city, zips[0]) if state == "Connecticut" else None, also_in)


def state_of(city: City) -> str | None:
    named = states_in(city.summary)
    return us_state(city.region or "") or (named.pop() if len(named) == 1 else None)


def metro_of(county: str, year: int) -> str | None:
    return _table().get(county, ["", "", ""])[1 if year < REDRAWN else 2] or None


def counties(metro: str, year: int) -> tuple[str, ...]:
    return metros(year >= REDRAWN).get(metro, ())


@cache
def metros(is_redrawn: bool) -> dict[str, tuple[str, ...]]:
    found = defaultdict(list)
    for code in _table():
        if metro := metro_of(code, REDRAWN if is_redrawn else REDRAWN - 1):
            found[metro].append(code)
    return {metro: tuple(codes) for metro, codes in found.items()}


def is_known(code: str) -> bool:
    return code == NATION or code in _table()


def name(code: str) -> str:
    """Without the state."""
    return _table()[code][0].partition(", ")[0] if code != NATION else "United States"


def area(code: str, summed: Sequence[str] = ()) -> Area:
    if code == NATION:
        return Area(name=name(code), code=code, kind="metro", short="the United States")
    title = _table()[code][0]
    if not code.startswith("C"):
        article = "the " if re.search("Planning Region|^District", title) else ""
        return Area(name=title, code=code, kind="county", short=article + name(code))
    short, parts = f"the {_first(code)} metro area", list(map(name, summed))
    return Area(name=f"{title} metro area", code=code, kind="metro", short=short, summed=parts)


def first_city(code: str) -> str | None:
    """Of a metro area: "Columbus, OH"."""
    title = _table()[code][0] if code.startswith("C") else None
    return title and f"{_first(code)}, {title.rpartition(', ')[2][:2]}"


def first_place(metro: str) -> City:
    name, _, state = (first_city(metro) or "").rpartition(", ")
    return City(id="", name=name, region=us_state(state))


def is_first(city: City, metro: str) -> bool:
    """The area's name may have "Boise City" or "Lexington-Fayette" for it."""

    def plain(place: str) -> str:
        return re.sub(" (city|town)$", "", _key(re.split("/|(?<!Winston)-", place)[0]))

    first = first_place(metro)
    return state_of(city) == first.region and plain(city.name) == plain(first.name)


def _first(metro: str) -> str:
    cities = name(metro).removeprefix("Urban ")
    return re.split("/|(?<!Winston)-", cities)[0]


@cache
def _table() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("areas.txt").read_text(encoding="utf-8").splitlines()[1:]
    gone = beside(__file__)["dissolved"]
    return {code: rest for code, *rest in (line.split("|") for line in lines) if code not in gone}


def _key(place: str, ending: str = "") -> str:
    words = fold(place).removesuffix(ending).split()
    joined = " ".join(SHORT_FORMS.get(word, word) for word in words)
    return re.sub(r"\b(de|la|du|mc|le|o) ", r"\1", joined)


@cache
def _counties(state: str) -> dict[str, str]:
    named = {
        _key(name(code)): code
        for code, (title, *_) in _table().items()
        if code.isdigit() and title.rpartition(", ")[2] == state
    }
    return named | {_key(k): v for k, v in beside(__file__)["renamed"].get(state, {}).items()}


def _county(state: str, called: str) -> str | None:
    return _counties(state).get(_key(called))


@cache
def _zips(state: str) -> dict[str, list[Zip]]:
    """By the name of the city; a name that the post only accepts comes second."""
    import zipcodes

    code = next(code for code, known in US_STATES.items() if known == state)
    own, accepted = defaultdict(list), defaultdict(list)
    for found in zipcodes.filter_by(state=code, active=True):  # type: ignore[no-untyped-call]
        own[_key(found["city"])].append(found)
        for other in found["acceptable_cities"]:
            accepted[_key(other)].append(found)
    return accepted | own


def _at(found: Zip) -> City:
    return City(id="", name=found["city"], latitude=found["lat"], longitude=found["long"])


def _nearest(city: City, zips: list[Zip], km: float = NEAR_KM) -> list[Zip]:
    if city.latitude is None:
        return []
    level = (
        n for n, found in enumerate(zips) if abs(float(found["lat"]) - city.latitude) < km / 100
    )
    apart = {n: city.km_to(_at(zips[n])) or 0 for n in level}
    return [zips[n] for n in sorted(apart, key=apart.__getitem__)[:1] if apart[n] <= km]


def _region(city: City, near: Zip) -> str | None:
    """A village is taken to be in the town that its ZIP code names, or else in the nearest."""
    regions = {
        _key(town): code
        for code, towns in beside(__file__)["connecticut"].items()
        for town in towns.split(",")
    }
    towns = [found for some in _zips("Connecticut").values() for found in some]
    towns = [found for found in towns if _key(found["city"]) in regions]
    names = [city.name, near["city"], *near["acceptable_cities"], *near["unacceptable_cities"]]
    names += [found["city"] for found in _nearest(_at(near), towns)]
    return next((regions[_key(town)] for town in names if _key(town) in regions), None)
