"""The words that `verify` can read: those of `words.toml`, and the names in the evidence."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from kgreport.core.companies import Company
from kgreport.core.evidence import GroupEvidence
from kgreport.core.places import NATIONALITIES, us_state
from kgreport.core.relations import ROLES
from kgreport.core.shipped import beside
from kgreport.core.text import bounds
from kgreport.core.text.names import fold, short_name
from kgreport.core.text.tokens import Lexicon
from kgreport.core.text.words import singular
from kgreport.reports.checker.known import Known, place_key

_SPELLINGS = {"US": ("US", "U.S.", "USA", "United States"), "GB": ("UK", "U.K.", "Britain")}
_AFTER_A_TOWN = re.compile(r" (?:am|an der|upon|on|sur) |(?<=York) City")


@cache
def _vocabulary() -> Lexicon:
    """A link's value is its role: in "A supplies B" and "A is a supplier of B", A has that role."""
    words = Lexicon().add_table(beside(__file__, "words.toml")).add_table(bounds.WORDS)
    roles = [role for role in ROLES.values() if role.relation.attributes != ("role",)]
    return words.add_table({"link": {r.name: f"{r.nouns}, {r.words.verbs}" for r in roles}})


def lexicon_of(known: Known) -> Lexicon:
    words = Lexicon(_vocabulary())
    named = {company.name for company in known.companies}
    parties = sorted({name for _, *pair in known.links for name in pair} - named)
    indices = {c.quote.index.name for c in known.companies if c.quote and c.quote.index}
    for place in dict.fromkeys(_places(known)):
        _add_place(words, place)
    _add_companies(words, [*known.companies, *(Company(id=name, name=name) for name in parties)])
    for name in indices:
        for spelling in (name, re.sub(r" \d+$| Composite$", "", name)):
            words.add(spelling, "subject", Company(id=name, name=name))
    for measure in known.measures.values():
        for phrase in measure.spellings:
            words.add(phrase, "measure", measure.name)
    for word in {word for industry in known.industries for word in fold(industry).split()}:
        _add_topic(words, word)
    for city in (known.evidence, *known.cities.values()):
        if city.kind == "city" and city.local:
            words.add(city.local.area.short, "place", (place_key(city.city.name), "area"))
    return words


def _places(known: Known) -> Iterator[tuple[str, ...]]:
    """Each is a city, and then what it lies in."""
    e = known.evidence
    yield tuple(known.places) if known.city else ("", *known.places)
    cities = [own.city for own in known.cities.values()]
    if isinstance(e, GroupEvidence) and e.comparison:
        cities += [standing.city for standing in e.comparison.standings]
    yield from ((city.name, city.region or "", city.country or "") for city in cities)
    if e.kind == "screen" and e.by != "industry":
        yield from ((g.name,) if e.by == "city" else ("", g.name) for g in e.groups)
    labels = (label for c in known.companies for label in (c.base, *c.offices) if label)
    yield from (tuple(label.split(", ")) for label in labels)


def _add_place(words: Lexicon, parts: tuple[str, ...]) -> None:
    city, *wider = parts
    if any(map(us_state, wider)):
        wider.append("United States")
    for name, kind in [(city, "place"), *((name, "wider") for name in wider)]:
        if name:
            key = place_key(name)
            adjectives = (word.title() for word, code in NATIONALITIES.items() if code == key)
            for form in {name, _AFTER_A_TOWN.split(name)[0], *adjectives, *_SPELLINGS.get(key, ())}:
                words.add(form, kind, (key,), is_name=True)


def _add_companies(words: Lexicon, companies: list[Company]) -> None:
    """By full name and ticker; and by any start of the name, or initials, that no other shares."""
    for company in companies:
        for name in _names(company):
            words.add(name, "subject", company, is_name=True)
        for story in company.news:
            for title in {article.title for article in story.articles}:
                words.add(title, "headline", (company, story))
            for outlet in story.outlets:
                words.add(outlet, "outlet", outlet, is_name=True)
    holders = Counter(start for company in companies for start in set(_starts(company.name)))
    for company in companies:
        for start in _starts(company.name):
            if holders[start] == 1 and not words.has(start.lower()):
                words.add(start, "subject", company, is_name=True)
        if parts := (company.ceo or "").split():
            for name in (" ".join(parts), f"{parts[0]} {parts[-1]}", parts[-1]):
                words.add(name, "person", company.ceo, is_name=True)


def _names(company: Company) -> list[str]:
    name, symbol = company.name, (company.ticker or "").partition(".")[0]
    tickers = [company.ticker or "", symbol] if len(symbol) > 1 else []
    every = [name, name.replace(",", ""), short_name(name), *company.aliases, *tickers]
    return [own for own in every if not own.isdigit()]


def _starts(name: str) -> Iterator[str]:
    parts = short_name(name).removesuffix(".com").split()
    for size, last in enumerate(parts, 1):
        start = " ".join(parts[:size])
        if len(start) > 1 and last not in ("&", "of", "and"):
            yield start


def _add_topic(words: Lexicon, word: str) -> None:
    """A word of the report's industry, which is true of all its companies."""
    if words.has(word):
        return
    root = singular(word).removesuffix("ing")
    short, british = re.sub("nology|ceutical", "", root), re.sub("nse$", "nce", root)
    for form in (root, f"{root}ing", f"{root}er", short, british):
        words.add(form, "topic")
    for form in (word, f"{root}s", f"{root}ers"):
        if form.endswith("s") and not form.endswith(("ics", "gas", "ess")):
            words.add(form, "firm", "many")
        else:
            words.add(form, "topic")
