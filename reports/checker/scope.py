"""Everything that a report's evidence names, ready to be recognised in a sentence."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kgreport.core.evidence import City, Company, Evidence, Link
from kgreport.core.figures import Totals
from kgreport.core.places import NATIONALITIES, country_code, us_state
from kgreport.core.text.names import fold, short_name
from kgreport.reports.checker import words
from kgreport.reports.facts import facts_of
from kgreport.reports.facts.fact import Fact

COMPANY, PLACE, PERSON, INDEX, PARTY = "cphio"  # a party is at the far end of a link


@dataclass(frozen=True)
class Name:
    kind: str
    key: str  # a company's id, a place's plain name, and so on
    text: str


def place_key(name: str) -> str:
    """One key for "U.S." and "United States", and one for "New York" and "New York City"."""
    return country_code(name) or fold(name).replace("new york city", "new york")


@dataclass(frozen=True)
class Known:
    """What sentences are checked against. The defaults fit anything but a group of companies."""

    facts: dict[str, Fact]
    companies: Sequence[Company]
    made: dt.date = dt.date.max
    topics: Sequence[str] = ()
    links: Sequence[Link] = ()
    top: int = 0
    is_of_one: bool = False  # company
    totals: Totals = field(default_factory=Totals)
    peers: Sequence[City] = ()
    city: City | None = None
    nearby: Sequence[City] = ()
    within_km: float = 0
    country: str | None = None

    @classmethod
    def of(cls, e: Evidence) -> "Known":
        known = cls(facts_of(e), e.companies, e.made, [*e.industries, e.graph.name], e.links, e.top)
        if e.kind == "company":
            one = Totals(organizations=1, public=e.company.public is True)
            return replace(known, is_of_one=True, totals=one)
        if e.kind == "screen":
            return replace(known, totals=Totals(organizations=e.total))
        if e.kind == "comparison":
            return known
        peers = [standing.city for standing in e.comparison.others] if e.comparison else []
        known = replace(known, totals=e.totals, peers=peers)
        if e.kind == "industry":
            return replace(known, country=e.country)
        return replace(known, city=e.city, nearby=e.nearby, within_km=e.within_km)


class Scope:
    def __init__(self, evidence: Known) -> None:
        self.evidence, self.facts = evidence, evidence.facts
        self.companies = {company.id: company for company in evidence.companies}
        self.by_owner: dict[str | None, list[Fact]] = defaultdict(list)
        for fact in self.facts.values():
            self.by_owner[fact.owner].append(fact)

        city, peers = evidence.city, evidence.peers
        self.peers = {place_key(peer.name): peer for peer in reversed(peers)}
        self.here = (
            parts_of(city) if city else set(map(place_key, filter(None, [evidence.country])))
        )
        self.city = [city.id] if city else []
        self.group = [None, *self.city]  # who owns the report's own totals
        self.vocabulary = words.NAMES | words.stems(" ".join(evidence.topics))

        self.names: dict[str, Name] = {}
        self.wide: set[str] = set()  # regions and countries, which may follow a city's name
        self._add_places([*filter(None, [city]), *evidence.nearby, *peers])
        self._add_others()
        self._add_companies()
        self.tickers = {
            spelling: Name(COMPANY, company.id, company.name)
            for company in evidence.companies
            if company.ticker
            for spelling in (company.ticker, company.ticker.partition(".")[0])
            if len(spelling) > 1 and not spelling.isdigit()
        }

    def base_of(self, company: Company) -> set[str]:
        """The city of its headquarters, with that city's region and country."""
        parts = (company.base or "").split(", ")
        american = len(parts) > 1 and us_state(parts[-1])
        return {*map(place_key, filter(None, parts)), *(["US"] if american else [])}

    def city_id(self, place: str) -> str | None:
        """Of the report's city, or of one that it is compared with."""
        city = self.evidence.city
        if city and place == place_key(city.name):
            return city.id
        return self.peers[place].id if place in self.peers else None

    def name_of(self, owner: str | None) -> str:
        names = {city.id: city.name for city in self.peers.values()}
        names |= {key: company.name for key, company in self.companies.items()}
        if self.evidence.city:
            names[self.evidence.city.id] = self.evidence.city.name
        return names.get(owner, owner) if owner else "the whole group"

    def size(self, owner: str | None, measure: str) -> tuple[Fact, float] | None:
        """A figure for comparing: a city's on the ranking's basis, the group's median."""
        names = (measure, f"{measure}.based") if owner else (f"{measure}.median",)
        found = (
            (f, v.number) for f in self.by_owner[owner] for v in f.values if v.measure in names
        )
        return next(found, None)

    def _add_places(self, cities: list[City]) -> None:
        labels = [[city.name, city.region or "", city.country or ""] for city in cities]
        labels += [c.base.split(", ") for c in self.companies.values() if c.base]
        if self.evidence.is_of_one:
            labels += [[office] for office in self.evidence.companies[0].offices]
        labels.append(["", self.evidence.country or ""])
        for name, *wider in labels:
            for part in filter(None, (name, *wider)):
                short = re.split(r" (?:am|an der|upon|on|sur) ", fold(part))[0]  # "Frankfurt"
                self.names[fold(part)] = self.names[short] = Name(PLACE, place_key(part), part)
            self.wide |= {place_key(part) for part in wider if part}
            self.wide |= {"US"} if any(us_state(part) for part in wider if part) else set()
        if "new york city" in self.names:
            self.names["new york"] = self.names["new york city"]
        everyday = {"US": ("us", "u s", "usa", "united states"), "GB": ("uk", "u k", "britain")}
        spellings = [(spelling, code) for code, some in everyday.items() for spelling in some]
        for spelling, code in (*spellings, *NATIONALITIES.items()):
            if code in self.wide:
                self.names[spelling] = Name(PLACE, code, spelling)

    def _add_others(self) -> None:
        for link in self.evidence.links:
            for party in (link.through, *(link.companies if self.evidence.is_of_one else ())):
                for spelling in _spellings(party):
                    self.names.setdefault(spelling, Name(PARTY, party, party))
        for company in self.companies.values():
            if company.quote and (index := company.quote.index):
                self.names[fold(index.name)] = Name(INDEX, index.name, index.name)
                self.names.setdefault(fold(index.name.split()[0]), self.names[fold(index.name)])
            if company.ceo:
                parts = [p for p in fold(company.ceo).split() if p not in ("jr", "sr", "iii", "iv")]
                for spelling in (fold(company.ceo), f"{parts[0]} {parts[-1]}" if parts else ""):
                    self.names.setdefault(spelling, Name(PERSON, company.id, company.ceo))

    def _add_companies(self) -> None:
        """By full name, and by any start of it that no other name here shares."""
        spelt = {
            company.id: {s for name in (company.name, *company.aliases) for s in _spellings(name)}
            for company in self.companies.values()
        }
        users = Counter(spelling for some in spelt.values() for spelling in some)
        for company in reversed(self.companies.values()):
            name = Name(COMPANY, company.id, company.name)
            for spelling in spelt[company.id]:
                taken = self.names.get(spelling)
                if users[spelling] == 1 and (not taken or taken.kind == PARTY):
                    self.names[spelling] = name
        for company in reversed(self.companies.values()):
            for full in (short_name(company.name), company.name):
                self.names[fold(full)] = Name(COMPANY, company.id, company.name)


def parts_of(city: City) -> set[str]:
    return {place_key(part) for part in (city.name, city.region, city.country) if part}


def _spellings(name: str) -> set[str]:
    parts = fold(re.sub(r"\.com$", "", short_name(name))).split()
    starts = (parts[:size] for size in range(1, len(parts)))
    telling = (
        start
        for start in starts
        if len("".join(start)) > 1
        and not "".join(start).isdigit()
        and words.stem(start[-1]) not in words.GRAMMAR
        and (len(start) > 1 or words.stem(start[0]) not in words.PLAIN | words.WEIGHTY)
    )
    spelt = {fold(name), " ".join(parts), *map(" ".join, telling)}
    return (spelt | {fold(short_name(name).replace("&", "and"))}) - {""}
