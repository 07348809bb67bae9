"""Parents and children from GLEIF, the register of legal entity identifiers (LEIs)."""

import re
from collections.abc import Iterator
from typing import Any, Self
from urllib.parse import urlencode

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Terms
from kgreport.core.http import Rules, Service
from kgreport.core.records import CompanyRecord, LinkRecord
from kgreport.core.text.names import company_key, fold, one_line
from kgreport.sources.places.gazetteer import gazetteer

SOURCE = "GLEIF"
RECORDS = "https://api.gleif.org/api/v1/lei-records"
RULES = Rules(
    SOURCE,
    pause=1.05,  # GLEIF allows sixty requests a minute
    waits=(5, 60),
    if_refused="Wait a minute, and run this again to go on.",
    if_down="Check your network, and run this again to go on.",
)
PAGE, DEEPEST = 200, 10_000  # records
SECONDS = 60
Entity = dict[str, Any]


class Gleif:
    def __init__(self) -> None:
        self._service = Service(RULES, SECONDS, {"Accept": "application/vnd.api+json"})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._service.close()

    def entity(self, typed: str) -> Entity:
        """By its LEI, or by a name that only it has. The register's own search is not exact."""
        if re.fullmatch(r"[A-Z0-9]{18}\d\d", lei := typed.strip().upper()):
            if found := self._service.json(f"{RECORDS}/{lei}").get("data"):
                return dict(found)
            raise UsageError(f"GLEIF has no entity with the LEI {lei}.")
        query = {
            "filter[entity.legalName]": typed.replace(",", " "),
            "page[size]": PAGE,
        }  # a comma means OR
        offered = self._service.json(f"{RECORDS}?{urlencode(query)}").get("data") or []
        fitting = [e for e in offered if company_key(_name(e)) == company_key(typed)]
        fitting = [e for e in fitting if fold(_name(e)) == fold(typed)] or fitting
        fitting = [e for e in fitting if _facts(e).get("status") == "ACTIVE"] or fitting
        if len(fitting) == 1:
            return dict(fitting[0])
        problem = "several entities" if fitting else "no entity"
        cure = " Give the LEI of one:" if offered else " Give its legal name, or its LEI."
        raise UsageError(
            f"GLEIF has {problem} called {typed!r}.{cure}", map(_label, (fitting or offered)[:25])
        )

    def parents(self, entity: Entity) -> list[LinkRecord]:
        """The direct one. An ultimate parent can be known without it."""
        for kind in ("direct", "ultimate"):
            stated = entity.get("relationships", {}).get(f"{kind}-parent", {}).get("links", {})
            if "reporting-exception" in stated:
                continue
            if parent := self._service.json(f"{RECORDS}/{entity['id']}/{kind}-parent").get("data"):
                return [_link(parent, entity, kind)]
        return []

    def children(self, entity: Entity, first: int) -> Iterator[tuple[int, list[LinkRecord]]]:
        """Page by page, from the `first`."""
        for number in range(first, DEEPEST // PAGE + 1):
            query = urlencode({"page[number]": number, "page[size]": PAGE})
            page = self._service.json(f"{RECORDS}/{entity['id']}/direct-children?{query}")
            yield number, [_link(entity, child, "direct") for child in page.get("data") or ()]
            if not page.get("links", {}).get("next"):
                return


def record(entity: Entity) -> CompanyRecord:
    """Any other source names and places a company better, so this is only a reference."""
    address = _facts(entity).get("headquartersAddress") or {}
    city, country, region = (address.get(part) or "" for part in ("city", "country", "region"))
    state = region.removeprefix("US-") if country == "US" else None
    return CompanyRecord(
        name=_name(entity),
        source=SOURCE,
        identifiers=(f"lei:{entity['id']}",),
        headquarters=gazetteer().city(city, state or None, country or None) if fold(city) else None,
        dissolved=_facts(entity).get("status") == "INACTIVE" or None,
        is_reference=True,
    )


def _link(parent: Entity, child: Entity, kind: str) -> LinkRecord:
    quote = f"{_name(parent)} is the {kind} accounting parent of {_name(child)}"
    terms = Terms(cited=SOURCE, quote=quote, url=f"{RECORDS}/{child['id']}")
    return LinkRecord(start=record(parent), kind="HAS_SUBSIDIARY", end=record(child), terms=terms)


def _facts(entity: Entity) -> dict[str, Any]:
    return dict(entity["attributes"]["entity"])


def _name(entity: Entity) -> str:
    return one_line(_facts(entity)["legalName"]["name"])


def _label(entity: Entity) -> str:
    address = _facts(entity).get("headquartersAddress") or {}
    return one_line(
        f"{entity['id']} ({_name(entity)}, {address.get('city')}, {address.get('country')})"
    )
