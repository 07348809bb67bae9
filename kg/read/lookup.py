"""From names as people type them to the one thing in the graph that they mean."""

import difflib
import logging
import re
from collections.abc import Iterable, Sequence

from kgreport.core.companies import Company
from kgreport.core.errors import NotInGraphError, UsageError
from kgreport.core.evidence import City, GraphInfo
from kgreport.core.industries import is_part
from kgreport.core.places import SHORT_FORMS, country_code, states_in, us_state
from kgreport.core.text.industries import sense
from kgreport.core.text.industries import words as _industry_words
from kgreport.core.text.mentions import has_other_senses
from kgreport.core.text.names import PLAIN_LETTERS, company_key, fold, one_line, short_name, stem
from kgreport.core.text.securities import yahoo_ticker
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import details, overviews, stored

NAME_LIMIT = 200
SHOWN = 25
NEARLY_ALL = 0.8  # a city with more of its namesakes' companies than this is the one that is meant
MOST_CITIES = 50_000
log = logging.getLogger(__name__)
_GAP = r"[^\p{L}\p{N}]*"
_SPELLINGS = {plain: f"(?:{plain}|{letter})" for letter, plain in PLAIN_LETTERS.items()} | {
    "ss": r"(?:s\p{M}*s|ß)",
    "ae": r"(?:a\p{M}*e|a\u0308|æ)",
    "oe": r"(?:o\p{M}*e|o\u0308|œ|ø)",
    "ue": r"(?:u\p{M}*e|u\u0308)",
}


def city(
    graph: Graph,
    typed: str,
    region: str | None = None,
    country: str | None = None,
    industries: Sequence[str] = (),
) -> City:
    """The one city meant by "zurich" or "Portland, OR". Two of one name are never merged."""
    name, *qualifiers = (part.strip() for part in checked(typed, "city").split(","))
    rows = _cities_named(graph, name)
    if not rows and not qualifiers and " " in name:
        start, end = name.rsplit(" ", 1)  # "Portland OR"
        if us_state(end) or country_code(end):
            rows, qualifiers = _cities_named(graph, start), [end]
    if not rows:
        raise _no_such_city(graph, name)

    fitting = rows
    for qualifier in filter(None, qualifiers):
        fitting = _in_region(fitting, qualifier) or _in_country(fitting, qualifier)
    if region:
        fitting = _in_region(fitting, region)
    if country:
        fitting = _in_country(fitting, country)
    if len(fitting) == 1:
        return City.model_validate(fitting[0])
    if fitting and (main := _main_city(graph, fitting, industries)):
        return main
    if not fitting:
        where = ", ".join(filter(None, [*qualifiers, region, country]))
        problem = f"The graph has no {rows[0]['name']} in {where}. It has:"
        raise NotInGraphError(problem, _choices(rows))
    problem = f"{len(fitting)} cities are called {name}. Choose one by typing it as shown:"
    raise UsageError(problem, _choices(fitting))


def _main_city(graph: Graph, rows: list[Row], industries: Sequence[str]) -> City | None:
    meant = [industry(graph, typed) for typed in industries]
    found = overviews.sizes(graph, {row["id"]: [row["id"]] for row in rows}, meant, "offices")
    counts = {key: size.totals.organizations for key, size in found.items()}
    row = max(rows, key=lambda row: counts.get(row["id"], 0))
    if counts.get(row["id"], 0) <= NEARLY_ALL * sum(counts.values()):
        return None
    main = City.model_validate(row | {"namesakes": len(rows) - 1})
    others = "; ".join(_choices([other for other in rows if other is not row])[:5])
    log.warning("Taking %s, which has nearly all the companies. Also: %s", main.label, others)
    return main


def industry(graph: Graph, typed: str) -> str:
    """The one category meant by "hardware companies" or "computer hardware"."""
    checked(typed, "industry")
    rows = graph.read("find/industries")
    matches, words = industries_like(rows, typed), _industry_words(typed)
    names = _distinct_industries(rows)
    if len(matches) == 1:
        return str(matches[0])
    if matches:
        raise UsageError(f"{len(matches)} industries match {typed!r}. Choose one:", _first(matches))
    close = _close(" ".join(words), {" ".join(_industry_words(name)): name for name in names})
    raise NotInGraphError(
        f"The graph has no industry like {typed!r}. "
        + ("Did you mean:" if close else "Its largest are:"),
        close or _first(names),
    )


def industries_like(rows: list[Row], typed: str) -> list[str]:
    """The categories that fit best, among the rows of `find/industries`."""
    if any(row["name"] == typed for row in rows):
        return [typed]
    names, words = _distinct_industries(rows), _industry_words(typed)
    whole = [name for name in names if not is_part(name)]
    tiers = (
        [name for name in names if fold(name) == fold(typed)],
        [name for name in names if words and sense(name) == sense(typed)],
        [name for name in whole if _starts_words(words, _industry_words(name))],
        [name for name in names if _starts_words(words, _industry_words(name))],
    )
    return next(filter(None, tiers), [])


def _distinct_industries(rows: list[Row]) -> list[str]:
    """Our category holds the companies of every file's label with the same words."""
    ours = {sense(row["name"]): row["name"] for row in rows if row["standard"]}
    names: list[str] = [row["name"] for row in rows]
    return list(dict.fromkeys(ours.get(sense(name), name) for name in names))


def company(graph: Graph, typed: str) -> Company:
    """The one company with this name, with or without its legal form, or with this ticker."""
    return one_company(typed, *companies(graph, typed))


def one_company(typed: str, matches: list[Company], similar: list[Company]) -> Company:
    if len(matches or similar) == 1:
        return (matches or similar)[0]
    problem = "Several companies are" if matches else "No company in the graph is"
    raise UsageError(
        f"{problem} called {one_line(typed)!r}."
        + (" Choose one, by name or id:" if similar else ""),
        with_ids(matches or similar),
    )


def with_ids(found: Sequence[Company]) -> list[str]:
    """The search stops at a limit, so the rest are not counted."""
    lines = [f"{c.name} (id {c.id}{f', in {c.base}' if c.base else ''})" for c in found]
    return [*map(one_line, lines[:SHOWN]), *(["and more"] if len(lines) > SHOWN else [])]


def companies(graph: Graph, typed: str) -> tuple[list[Company], list[Company]]:
    """Those that fit best, and all whose name starts that way or lacks only a word like "Group"."""
    key = checked(typed, "company")
    keyed = list(map(details.company, stored.companies_named(graph, key)))
    if matches := _best(graph, key, keyed):
        return matches, keyed
    pattern = f"(?:the )?{_pattern(short_name(key))}(?:[^\\p{{L}}\\p{{N}}].*)?"
    rows = graph.read("find/companies", pattern=pattern, key=key, ticker=yahoo_ticker(key))
    found = list(map(details.company, rows))
    if not found and (shorter := stem(key)) != short_name(key) and not has_other_senses(shorter):
        return [], companies(graph, shorter)[0] if fold(shorter) else []
    return _best(graph, key, found), found


def _best(graph: Graph, key: str, found: list[Company]) -> list[Company]:
    """A name that a company shares with its own subsidiaries means the company."""
    tiers = (
        [c for c in found if c.id == key],
        [c for c in found if fold(c.name) == fold(key)],
        [c for c in found if company_key(key) in map(company_key, [c.name, *c.aliases])],
        [c for c in found if c.ticker and c.ticker in (yahoo_ticker(key), key.upper())],
        [c for c in found if company_key(key) == company_key(stem(c.name))],
    )
    best: list[Company] = next(filter(None, tiers), [])
    rows = graph.read("members/owned", ids=[c.id for c in best]) if len(best) > 1 else []
    return [c for c in best if {"id": c.id} not in rows] or best


def find(graph: Graph, typed: str) -> list[dict[str, str]]:
    """Cities, industries and companies with a word that starts as typed."""
    key = checked(typed, "text")
    pattern = rf"(?:.*[^\p{{L}}\p{{N}}\p{{M}}])?{_pattern(key)}.*"
    name, *qualifiers = key.split(",")
    cities = [row for row in graph.read("find/cities", pattern=pattern) if row["by_name"]]
    cities = cities or _cities_named(graph, name)
    for qualifier in qualifiers:
        cities = _in_region(cities, qualifier) or _in_country(cities, qualifier)
    industries = [
        row
        for row in graph.read("find/industries")
        if _starts_words(_industry_words(key), _industry_words(row["name"]))
    ]
    companies = graph.read("find/companies", pattern=pattern, key=key, limit=SHOWN)
    found = [
        *(("city", r["id"], City.model_validate(r).label, _size(r)) for r in cities[:SHOWN]),
        *(("industry", r["name"], r["name"], _size(r)) for r in industries[:SHOWN]),
        *(("company", r["id"], r["name"], _detail(r)) for r in companies),
    ]
    return [dict(zip(("kind", "id", "name", "detail"), match, strict=True)) for match in found]


def country(graph: Graph, typed: str) -> str:
    rows = [{"country": row["name"]} for row in graph.read("find/countries")]
    if found := _in_country(rows, checked(typed, "country")):
        return str(found[0]["country"])
    names = [row["country"] for row in rows]
    close = _close(fold(typed), {fold(name): name for name in names})
    raise UsageError(f"The graph has no country called {typed!r}. It has:", close or _first(names))


def nothing_there(graph: Graph, place: City, industries: Sequence[str]) -> UsageError:
    """The error for a city with no company in an industry: it lists those the city has."""
    counts = overviews.industries_of(graph, place)
    under = f" under {' or '.join(industries)}" if industries else ""
    return NotInGraphError(
        f"The graph has no active company in {place.label}{under}. {how_to_fill(graph.info, place)}"
        + (" It has these there:" if counts else ""),
        _first([f"{name} ({count})" for name, count in counts.items()]),
    )


def how_to_fill(info: GraphInfo, place: City) -> str:
    is_american = country_code(place.country or "US") == "US"
    if is_american and not any("us" in source.kinds for source in info.sources):
        return "`kgreport import us` fills a graph of your own with about 150,000 US companies."
    return "`kgreport import companies FILE` adds a list of your own."


def checked(typed: str, what: str) -> str:
    if len(typed) > NAME_LIMIT:
        raise UsageError(f"The {what} is longer than {NAME_LIMIT} characters. Type only its name.")
    if not fold(typed):
        raise UsageError(f"The {what} has no letter or digit in it. Type a name.")
    return one_line(typed)


def _pattern(name: str) -> str:
    """A Java regular expression for the name in any spelling, on decomposed lower-case text."""

    def word(text: str) -> str:
        pieces = re.findall("|".join(sorted(_SPELLINGS, key=len, reverse=True)) + "|.", text)
        return "".join(_SPELLINGS.get(piece, piece) + r"[\p{M}'’]*" for piece in pieces)

    def spellings(text: str) -> Iterable[str]:
        return next((same for same in SHORT_FORMS.items() if text in same), (text,))

    return _GAP.join(f"(?:{'|'.join(map(word, spellings(w)))})" for w in fold(name).split()) + _GAP


def _cities_named(graph: Graph, name: str) -> list[Row]:
    """By its own name; failing that by another, or with "City" after it."""
    if rows := stored.cities_named(graph, name):
        return rows
    rows = graph.read(
        "find/cities", pattern=f"{_GAP}{_pattern(name)}(?:city)?", id=name, limit=MOST_CITIES
    )
    by_name = [row for row in rows if row["by_name"]]
    return [row for row in by_name if fold(row["name"]) != f"{fold(name)} city"] or by_name or rows


def _in_region(rows: list[Row], typed: str) -> list[Row]:
    state = us_state(typed)
    wanted = {fold(typed), fold(state or typed)}

    def fits(row: Row) -> bool:
        if row["region"]:
            return fold(row["region"]) in wanted
        if state:
            return state in states_in(row["summary"])
        return f" {fold(typed)} " in f" {fold(row['summary'] or '')} "

    if found := [row for row in rows if fits(row)]:
        return found
    if not state:
        return []
    # A city whose state the graph does not record may still be the one.
    american = [row for row in rows if country_code(row["country"] or "US") == "US"]
    return [row for row in american if not row["region"] and not states_in(row["summary"])]


def _in_country(rows: list[Row], typed: str) -> list[Row]:
    def key(name: str) -> str:
        return country_code(name) or fold(name)

    return [row for row in rows if row["country"] and key(row["country"]) == key(typed)]


def _choices(rows: list[Row]) -> list[str]:
    """What to type for each city: its label, or its id where the label would not tell."""
    labels = [City.model_validate(row).label for row in rows]
    lines = []
    for row, label in zip(rows, labels, strict=True):
        about = ", ".join(filter(None, [_size(row), row["summary"]]))
        unique = labels.count(label) == 1 and label != row["name"]
        lines.append(f'"{label}" ({about})' if unique else f"{row['id']} ({label}: {about})")
    return _first(lines)


def _no_such_city(graph: Graph, name: str) -> UsageError:
    rows = graph.read("find/cities", pattern=".*", limit=MOST_CITIES)
    labels = {fold(row["name"]): City.model_validate(row).label for row in reversed(rows)}
    close = _close(fold(name), labels)
    cure = "Did you mean:" if close else "Try `kgreport find` with a part of the name."
    if not rows:
        cure = "It holds no cities at all."
    return NotInGraphError(
        f"The graph {graph.info.name!r} has no city called {name!r}. {cure}", close
    )


def _starts_words(typed: Sequence[str], name: Sequence[str]) -> bool:
    """Is each typed word in the name, whole or as its first four letters or more?"""
    return bool(typed) and all(
        any(word == start or (len(start) > 3 and word.startswith(start)) for word in name)
        for start in typed
    )


def _close(typed: str, known: dict[str, str]) -> list[str]:
    return [one_line(known[key]) for key in difflib.get_close_matches(typed, known, 5, 0.7)]


def _detail(company: Row) -> str:
    return str(company["ticker"] or company["summary"] or company["base"] or "")


def _size(row: Row) -> str:
    return f"{row['organizations']:,} compan{'y' if row['organizations'] == 1 else 'ies'}"


def _first(lines: list[str]) -> list[str]:
    rest = [f"and {len(lines) - SHOWN} more"] if len(lines) > SHOWN else []
    return [*map(one_line, lines[:SHOWN]), *rest]
