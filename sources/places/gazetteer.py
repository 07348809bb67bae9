"""From a place as people write it to one of GeoNames' cities."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest

from kgreport.core.evidence import City
from kgreport.core.places import (
    US_STATES,
    country_code,
    country_name,
    country_of_region,
    states_in,
    us_state,
)
from kgreport.core.records import CityRecord
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold
from kgreport.sources.places.geonames import Place, Places, place_key

# A place this near to a larger one that the address also names is one of its districts.
DISTRICT_KM = 20
# Of namesakes in one country, the largest is meant only if it is this many times the next.
DOMINANCE = 10
# Parts that name what a place is in or near, not the place.
_PROVINCE = re.compile(
    r"prefecture|province|canton|community of|greater|formerly|near ", re.IGNORECASE
)


class Gazetteer:
    def __init__(self) -> None:
        self._places = Places(Settings.load().cache)
        self.city = lru_cache(50_000)(self._city_in)

    def locate(self, address: str, country: str | None = None) -> CityRecord | None:
        """The city of the first address in the text, or None where that is not clear.

        `country` is an ISO code, used where the address names neither state nor country.
        """
        alternatives, state, named_country = _split(address)
        code = "US" if state else named_country or country
        places = (self._city(parts, state, code) for parts in alternatives if parts)
        place = next(filter(None, places), None)
        return self._record(place) if place else None

    def _city_in(self, text: str, region: str | None, country: str | None) -> CityRecord:
        """A table's city. One that is unknown or unclear stays as typed, with no coordinates."""
        text = re.split(r"(?<=\w)(?:; |\[\w+\])", text)[0].strip()  # a second city, or a footnote
        name, region, country = _qualified(self._with_commas(text), region, country)
        is_either = region and not country and country_code(region) and country_of_region(region)
        town = name.rpartition(", ")[2]
        is_abroad = is_either and self._candidates(town, None, country_code(region or ""))
        if is_abroad and not self._candidates(town, us_state(region or ""), None):
            region, country = None, region  # "Berlin, DE" is not in Delaware
        code = country_code(country or "") or country_of_region(region or "")
        state = us_state(region or "") if code == "US" else None
        if code or not country:
            # With a region that GeoNames cannot tell us, a larger namesake may be another place.
            is_unchecked = region and not state and not code
            places = self._candidates(name, state, code)
            factor = 1 if state else 10**9 if is_unchecked else DOMINANCE
            if place := places and _dominant(places, factor):
                return self._record(place)
            address = ", ".join(filter(None, [name, state]))
            if re.search(r"[,\d]", name) and (found := self.locate(address, code)):
                return found
        named_country, area = country_name(code) if code else country, state or region
        return CityRecord(
            id=":".join(["place", *(fold(part or "") for part in (named_country, area, name))]),
            name=name.title() if name.isupper() or name.islower() else name,
            region=area,
            country=named_country,
        )

    def _with_commas(self, text: str) -> str:
        """ "Tulsa- Oklahoma" and "Lyon (France)" are addresses; "Port Washington" is one name."""
        if self._candidates(text, None, None):
            return text
        for gap in re.finditer(r"(?<!,)(?: ?[-–—/|(] ?| )", text):
            town, rest = text[: gap.start()], text[gap.end() :].replace(")", "")
            area = re.split(r",| ?[-–—/|] ?", rest)
            is_named = gap[0].strip() or (len(rest) > 3 and self._candidates(town, None, None))
            is_ending = gap[0] == "-" and len(rest) == 2 and not rest.isupper()  # "-si" is no code
            if is_ending or not is_named:
                continue
            if all(country_of_region(part) or country_code(part) for part in area):
                return ", ".join([town, *area])
        return text

    def only(self, city: City) -> CityRecord | None:
        """The one place that another graph's city can be, by its country and its summary."""
        code = country_code(city.country or "")
        states = states_in(city.region or city.summary) if code == "US" else set()
        state = states.pop() if len(states) == 1 else None
        places = [
            place
            for name in (city.name, f"{city.name} City")
            for place in self._places.named(place_key(name))
            if place["countrycode"] == code and state in (None, US_STATES.get(place["admin1code"]))
        ]
        place = _dominant(places, DOMINANCE if state else 100) if places else None
        return self._record(place) if place else None

    def population(self, city: City) -> int:
        """0 where GeoNames has no place of its name near it."""
        if city.latitude is None:
            return 0
        places = self._candidates(city.name, None, country_code(city.country or ""))
        near = (p for p in places if (city.km_to(_as_a_city(p)) or 0) < DISTRICT_KM)
        return max((int(place["population"]) for place in near), default=0)

    def _city(self, parts: list[str], state: str | None, country: str | None) -> Place | None:
        def candidates(name: str) -> list[Place]:
            return self._candidates(name, state, country)

        last = parts[-1]
        if country and not candidates(last) and not _PROVINCE.search(last):
            # "Some Tower Chicago": a line break was lost before the city.
            endings = (last.split(" ", cut)[-1] for cut in range(1, last.count(" ") + 1))
            towns = (e for e in endings if any(p["population"] >= 15000 for p in candidates(e)))
            parts = [*parts[:-1], next(towns, last)]
        found = [(part, places) for part in parts if (places := candidates(part))]
        if not found:
            return None
        name, places = found[-1]
        place = _dominant(places, 1 if state else DOMINANCE)
        if place and not state and us_state(name):
            return place if us_state(place["admin1code"]) == us_state(name) else None
        if state or len(found) == 1:  # in American addresses the city comes last
            return None if _PROVINCE.search(name) else place
        is_province = _PROVINCE.search(name) or not self._places.named(place_key(name))
        return _within(found[-2][1], place, 0 if is_province else DISTRICT_KM)

    def _candidates(self, name: str, state: str | None, country: str | None) -> list[Place]:
        for key in _spellings(name):
            for index in (self._places.named, self._places.also_called):
                if places := [
                    place
                    for place in index(key)
                    if country in (None, place["countrycode"])
                    and state in (None, US_STATES.get(place["admin1code"]))
                ]:
                    return places
        return []

    def _record(self, place: Place) -> CityRecord:
        def is_another_town(alias: str) -> bool:
            namesakes = self._places.named(place_key(alias))
            return any(p["population"] * DOMINANCE > place["population"] for p in namesakes)

        american = place["countrycode"] == "US"
        aliases = {a for a in place["alternatenames"] if not is_another_town(a)}
        return CityRecord(
            id=f"geonames:{place['geonameid']}",
            name=place["name"],
            region=US_STATES.get(place["admin1code"]) if american else None,
            country=country_name(place["countrycode"]),
            latitude=place["latitude"],
            longitude=place["longitude"],
            aliases=tuple(sorted(aliases)),
        )


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()


def _qualified(
    text: str, region: str | None, country: str | None
) -> tuple[str, str | None, str | None]:
    """Takes a country and a region off the end of "Saint Paul, MN 55101, USA"."""
    parts = [part.strip() for part in re.sub(r" \d{5}(-\d{4})?(?=,|$)", "", text).split(",")]
    parts = list(filter(None, parts)) or [text]
    if len(parts) == 1 and (bare := re.fullmatch(r"(.+) \(?([A-Z]{2})\)?", parts[0])):
        parts = [bare[1], bare[2]] if us_state(bare[2]) else parts
    has_region = region or (len(parts) > 2 and country_of_region(parts[-2]))
    is_state = not has_region and country_of_region(parts[-1])
    if len(parts) > 1 and country_code(parts[-1]) and not is_state:
        country = parts.pop()
    if len(parts) > 1 and (len(parts) == 2 or country_of_region(parts[-1])):
        is_address = re.search(r"\d", parts[0]) and not country_of_region(parts[-1])
        region = region if is_address else parts.pop()
    return ", ".join(parts), region, country


def _split(address: str) -> tuple[list[list[str]], str | None, str | None]:
    """The parts before the first state or country, then those two. "A and B" are alternatives."""
    text = re.sub(r"[\d.′″]+°[^,]*", "", address)
    if re.search(r"\([^)]*,[^)]*\)", text) and "," not in re.sub(r"\([^)]*\)", "", text):
        text = text.replace("(", ",").replace(")", "")  # "Town (Province, Country)"
    alternatives: list[list[str]] = []
    for alternative in re.split(r"\([^)]*\)|;| and ", text):
        # House numbers and postcodes divide an address as commas do.
        parts = [part.strip() for part in re.split(r"[,:]|[^\s,]*\d[^\s,]*", alternative)]
        parts = [part for part in parts if fold(part)]
        alternatives.append([])
        for part, following in zip_longest(parts, parts[1:], fillvalue=""):
            # In "Some Tower, New York, New York" the first New York is the city.
            if any(alternatives) and not (us_state(part) and us_state(following)):
                if state := _leading(us_state, part):
                    return alternatives, state, "US"
                if country := _leading(country_code, part):
                    return alternatives, None, country
            alternatives[-1].append(part)
    return alternatives, None, None


def _leading(recognise: Callable[[str], str | None], part: str) -> str | None:
    """What the part starts with, since a second address may follow with no comma between."""
    words = part.split()
    starts = (" ".join(words[:size]) for size in (3, 2, 1) if words[size:] != ["City"])
    found = (recognise(start) for start in starts if len(start) > 3)
    return recognise(part) or next(filter(None, found), None)


def _spellings(name: str) -> list[str]:
    key = place_key(name)
    bare = re.sub(r"^city of | (city|shi|si|township|prefecture)$", "", key)
    return list(dict.fromkeys([key, bare]))


def _dominant(places: list[Place], factor: int) -> Place | None:
    first, *rest = sorted(places, key=lambda place: -place["population"])
    return first if not rest or first["population"] >= factor * rest[0]["population"] else None


def _within(towns: list[Place], outer: Place | None, district_km: float) -> Place | None:
    """For "Town, Larger": the town, unless it is a district. Provinces share cities' names."""
    if outer is None:
        return _dominant(towns, DOMINANCE)
    near = [town for town in towns if town["admin1code"] == outer["admin1code"]]
    town = _dominant(near, 1) if near else _dominant(towns, DOMINANCE)
    if town and town["population"] > outer["population"]:
        return town
    return town if town and near and _km(town, outer) >= district_km else outer


def _km(a: Place, b: Place) -> float:
    return _as_a_city(a).km_to(_as_a_city(b)) or 0


def _as_a_city(place: Place) -> City:
    return City.model_validate(place | {"id": ""})
