"""Each city's US metro area, or else its population. The answers are kept, since they are slow."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kgreport.core.evidence import City
from kgreport.core.files import write_atomically
from kgreport.core.metros import Situation
from kgreport.core.places import country_code

FILE = "situations-1.json"  # raise its number when the metro areas are redrawn


def situate(cache: Path, cities: Sequence[City]) -> list[Situation]:
    known: dict[str, Situation] = {}
    with suppress(OSError, ValueError, TypeError):
        kept = json.loads((cache / FILE).read_bytes())
        known = {key: Situation(*own) for key, own in kept.items()}
    keys = [f"{c.name}|{c.region}|{c.country}|{c.latitude}|{c.longitude}" for c in cities]
    if new := {key: city for key, city in zip(keys, cities, strict=True) if key not in known}:
        known |= {key: _situation(city) for key, city in new.items()}
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
            write_atomically(cache / FILE, json.dumps(known))
    return [known[key] for key in keys]


def _situation(city: City) -> Situation:
    from kgreport.sources.jobs import areas
    from kgreport.sources.places.gazetteer import gazetteer

    if country_code(city.country or "US") != "US":
        return Situation(population=gazetteer().population(city))
    site = areas.site(city)
    if not (code := site and site.metro_in(areas.REDRAWN)):
        return Situation()
    first = areas.first_place(code)
    return Situation(
        areas.area(code).name, first.name, first.region or "", areas.is_first(city, code)
    )
