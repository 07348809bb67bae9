"""A report's evidence as the checker needs it: names to read, and figures and links to judge by."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kgreport.core.evidence import City, Company, CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.figures import Totals
from kgreport.core.measures import DERIVED, MEASURES, Measure
from kgreport.core.places import NATIONALITIES, country_code, us_state
from kgreport.core.shipped import beside
from kgreport.core.text import bounds
from kgreport.core.text.names import fold, short_name
from kgreport.core.text.tokens import Lexicon
from kgreport.core.text.words import singular
from kgreport.reports import ratios

GROUP = ""  # the owner of what is true of all the report's companies together
_SPELLINGS = {"US": ("US", "U.S.", "USA", "United States"), "GB": ("UK", "U.K.", "Britain")}


class Datum(NamedTuple):
    value: float
    unit: str = ""  # a currency, "%" or none
    year: int | None = None
    day: dt.date | None = None
    is_current: bool = True


def place_key(name: str) -> str:
    """One key for "U.S." and "United States", and one for "New York" and "New York City"."""
    code = None if us_state(name) else country_code(name)
    return code or fold(name).replace("new york city", "new york")


def place_keys(*parts: str | None) -> set[str]:
    keys = {place_key(part) for part in parts if part}
    return keys | ({"US"} if any(map(us_state, filter(None, parts[1:]))) else set())


@cache
def _vocabulary() -> Lexicon:
    return Lexicon().add_table(beside(__file__, "words.toml")).add_table(bounds.WORDS)


class Known:
    def __init__(self, e: Evidence) -> None:
        self.evidence, self.measures = e, MEASURES | e.measures
        self.lexicon = Lexicon(_vocabulary())
        self.data: dict[tuple[str, str], list[Datum]] = defaultdict(list)  # by owner and measure
        self.members = tuple(e.companies)
        count = e.totals.organizations if isinstance(e, GroupEvidence) else len(self.members)
        self.is_complete = len(self.members) == (e.total if e.kind == "screen" else count)
        self.here: set[str] = set()  # the report's city, and what it lies in
        self.city: str | None = None
        self._placed: set[tuple[bool, str]] = set()
        self.is_by_headquarters = False
        self.links: set[tuple[str, str, str]] = {
            (x.kind, x.through, name) for x in e.links for name in x.companies
        }
        self.links |= {("parent", c.parent, c.name) for c in e.companies if c.parent}
        others = list(e.consulted)
        for part in e.items if e.kind == "comparison" else [e]:
            if part.kind == "company":
                others += self._dossier(part)
            elif part.kind != "screen":
                self._group(part, is_own=part is e)
        if e.kind == "screen":
            self._add(GROUP, "count", e.total)
        named = {company.name for company in (*e.companies, *others)}
        parties = sorted({name for link in self.links for name in link[1:]} - named)
        self._name([*e.companies, *others, *(Company(id=name, name=name) for name in parties)])
        for measure in self.measures.values():
            for phrase in measure.spellings:
                self.lexicon.add(phrase, "measure", measure.name)
        for word in {word for industry in e.industries for word in fold(industry).split()}:
            self._topic(word)

    def _add(
        self, owner: str, name: str, value: float | None, unit: str = "", *when: object
    ) -> None:
        if value is not None:
            datum = Datum(value * (100 if unit == "%" else 1), unit, *when)  # type: ignore[arg-type]
            self.data[owner, name].append(datum)

    def _topic(self, word: str) -> None:
        if not self.lexicon.has(word):
            root = singular(word).removesuffix("ing")
            for form in (
                root,
                f"{root}ing",
                f"{root}er",
                re.sub("nology|ceutical", "", root),
                re.sub("nse$", "nce", root),
            ):
                self.lexicon.add(form, "topic")
            for form in (word, f"{root}s", f"{root}ers"):
                is_many = form.endswith("s") and form[-3:] not in ("ics", "gas", "ess")
                self.lexicon.add(form, *(("firm", "many") if is_many else ("topic",)))

    def _totals(self, owner: str, totals: Totals) -> None:
        self._add(owner, "count", totals.organizations)
        for name, total in totals.figures.items():
            is_of_one = total.first_year == total.last_year and total.dated == total.added
            unit, year = unit_of(self.measures[name]), total.last_year if is_of_one else None
            self._add(owner, name, total.value, unit, year)
            self._add(owner, f"median {name}", total.median, unit, year)
        self._add(owner, "hhi", ratios.hhi(totals.of(MEASURES["revenue"])))

    def _group(self, e: GroupEvidence, is_own: bool) -> None:
        owner = GROUP if is_own or e.kind != "city" else place_key(e.city.name)
        self._totals(owner, e.totals)
        if e.main:
            self._totals(owner, e.main)
        if e.kind == "city":
            self._place(e.city)
            if is_own:
                self.city = place_key(e.city.name)
                self.here = place_keys(e.city.name, e.city.region, e.city.country)
            if local := e.local:
                for name, unit in (("jobs", ""), ("establishments", ""), ("weekly_wage", "USD")):
                    is_exact = name != "jobs" or not local.withheld
                    value = getattr(local, name) if is_exact else None
                    self._add(owner, name, value, unit, local.year)
                self._add(owner, "pay", local.annual_pay, "USD", local.year)
                self._add(owner, "quotient", local.location_quotient, "", local.year)
                self.lexicon.add(local.area.short, "place", (place_key(e.city.name), "area"))
        elif e.country:
            self.here = place_keys(e.country)
            self._places("", e.country)
        for s in ((x := e.comparison) and x.standings) or ():
            self._place(s.city)
            if x and is_own and (key := place_key(s.city.name), "rank") not in self.data:
                self.is_by_headquarters = x.basis == "headquarters"
                self._totals(key, s.totals)
                self._add(key, "count", s.ranked_companies)
                self._add(key, "rank", s.rank)
                self._add(key, "tied", s.tied)
                self._add(key, "cities", x.cities_ranked)
                self._add(key, "quotient", ratios.location_quotient(s, x))

    def _dossier(self, e: CompanyEvidence) -> list[Company]:
        key, own = e.company.id, e.dossier
        for deal in own.deals:
            pair = deal.other, e.company.name
            self.links.add(("acquirer", *(pair if deal.relation == "acquirer" else pair[::-1])))
        if f := own.fundamentals:
            self._add(key, "market_value", f.market_value, f.market_currency or "", None, f.as_of)
            self._add(key, "pe", f.price_to_earnings, "", None, f.as_of)
            self._add(key, "revenue", f.revenue, f.revenue_currency or "", None, f.quarter)
            for name in ("gross_margin", "operating_margin", "net_margin"):
                self._add(key, name, getattr(f, name), "%", None, f.quarter)
        if p := own.prices:
            self._add(key, "return", p.cumulative_return, "%", None, p.last_day)
            self._add(key, "drawdown", p.largest_drawdown and -p.largest_drawdown, "%")
        self._add(key, "reputation", own.reputation.score if own.reputation else None)
        return own.peers

    def _figures(self, c: Company) -> None:
        for name, measure in self.measures.items():
            now = c.figure(measure)
            for f in dict.fromkeys(filter(None, [now, *c.history.get(name, ())])):
                when = f.period, None if f.period else f.as_of, f == now
                self.data[c.id, name].insert(0, _datum(f.value, measure, *when))
                if f.currency not in (None, "USD") and measure.is_money:
                    self._add(c.id, name, f.amount, f.currency or "", *when)
        for m in (m for m in DERIVED if not m.lag and not c.figure(m)):
            top, under = c.figures.get(m.of), c.figures.get(m.over)
            if top and under and under.value > 0 and (top.period == under.period or m.is_money):
                self._add(c.id, m.name, top.value / under.value, unit_of(m), top.period)
        if quote := c.quote:
            self._add(c.id, "price", quote.price, quote.currency, None, quote.date)
            if index := quote.index:
                short = re.sub(r" \d+$| Composite$", "", index.name)
                for name in (index.name, short):
                    self.lexicon.add(name, "subject", Company(id=index.name, name=index.name))
            for owner, moves in [(c.id, quote), *([(index.name, index)] if index else [])]:
                for span in ("week", "month", "year"):
                    self._add(owner, span, getattr(moves, span), "%", None, quote.date)

    def _name(self, companies: list[Company]) -> None:
        """By full name and ticker, and by any start of the name that no other shares."""
        starts = Counter(start for c in companies for start in set(_starts(c.name)))
        for c in companies:
            self._figures(c)
            self._places(*(c.base or "").split(", "))
            for office in c.offices:
                self._places(*office.split(", "))
            symbol = (c.ticker or "").partition(".")[0]
            tickers = [c.ticker or "", symbol] * (len(symbol) > 1)
            short = short_name(c.name)
            for name in (c.name, c.name.replace(",", ""), short, *c.aliases, *tickers):
                if not name.isdigit():
                    self.lexicon.add(name, "subject", c, is_name=True)
            for story in c.news:
                for title in {article.title for article in story.articles}:
                    self.lexicon.add(title, "headline", (c, story))
                for outlet in story.outlets:
                    self.lexicon.add(outlet, "outlet", outlet, is_name=True)
        for c in companies:
            for start in _starts(c.name):
                if starts[start] == 1 and not self.lexicon.has(start.lower()):
                    self.lexicon.add(start, "subject", c, is_name=True)
            if words := (c.ceo or "").split():
                for name in (" ".join(words), f"{words[0]} {words[-1]}", words[-1]):
                    self.lexicon.add(name, "person", c.ceo, is_name=True)

    def _place(self, city: City) -> None:
        self._places(city.name, city.region or "", city.country or "")

    def _places(self, *parts: str) -> None:
        for n, part in enumerate(parts):
            if part and (n > 0, part) not in self._placed:
                self._placed.add((n > 0, part))
                key = place_key(part)
                short = re.split(r" (?:am|an der|upon|on|sur) |(?<=York) City", part)[0]
                adjectives = (word.title() for word, code in NATIONALITIES.items() if code == key)
                for name in {part, short, *adjectives, *_SPELLINGS.get(key, ())}:
                    self.lexicon.add(name, "wider" if n else "place", (key,), is_name=True)
                if n and us_state(part):
                    self._places("", "United States")


def unit_of(measure: Measure) -> str:
    return {"money": "USD", "fraction": "%"}.get(measure.unit, "")


def _datum(value: float, measure: Measure, *when: object) -> Datum:
    scale = 100 if measure.unit == "fraction" else 1
    return Datum(value * scale, unit_of(measure), *when)  # type: ignore[arg-type]


def _starts(name: str) -> Iterator[str]:
    words = short_name(name).removesuffix(".com").split()
    for size in range(1, len(words) + 1):
        if (start := " ".join(words[:size]))[1:] and words[size - 1] not in ("&", "of", "and"):
            yield start
