"""The cities, countries and industries in a question."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgreport.asking.plan import Spotted
from kgreport.asking.reading.vocabulary import is_asking
from kgreport.asking.spotting.text import Find, Run, table
from kgreport.core.errors import UsageError
from kgreport.core.industries import finest
from kgreport.core.places import NATIONALITIES, countries_of, country_code, country_name, us_state
from kgreport.core.text.industries import sense, words
from kgreport.core.text.names import fold
from kgreport.core.text.words import is_common, is_english
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import lookup, metros

LEAD = 20  # a city with this many times the companies of its namesakes is the one that people mean
_OF_FIRMS = re.compile(r"(?i)\b(companies|firms|businesses)\b")
_THEIR_FIRMS = re.compile(r"(?:['’]s(?: or \w+['’]s)?)? (companies|firms|businesses|employers)\b")
_LINKED = re.compile(r"(?i)\b(compet|rival|suppl|own|invest|buy|sell|than|same)")
_IN_A_LIST = re.compile(r" in (?:\w+(?:,|,? or|,? and) )*$")
_IN = re.compile(r"(?i)\b(in|near|around|em) $")
_WHERE = re.compile(r"(?i)\b(in|near|around|em|from|of|for|does|is|vs|and|or) $")


def cities(graph: Graph, runs: Sequence[Run]) -> Iterator[Find]:
    possible = [run for run in runs if len(run.words) < 5 and not run.is_plain]
    starts = {"".join(run.words).replace("saint", "st")[:4] for run in possible}
    names = {text for run in possible for text in (run.text.lower(), fold(run.text))}
    rows = graph.read("find/named_cities", starts=sorted(starts), names=sorted(names))
    for run in possible:
        typed = fold(run.text).replace("saint ", "st ")
        named = [row for row in rows if typed in _spellings(row["name"])]
        found = named or [row for row in rows if typed in map(fold, row["aliases"] or ())]
        if not found or (country_code(typed) and fold(found[0]["name"]) == f"{typed} city"):
            continue
        is_placed, size = bool(_WHERE.search(run.before)), found[0]["organizations"]
        if named and (run.looks_like_a_name or is_placed or not run.is_common_word or size > 5):
            is_small = size < 3 and not _IN_A_LIST.search(run.before)  # a company may have its name
            is_of_firms = _OF_FIRMS.search(run.before) and not re.match("['’]s", run.after)
            is_of_firms = is_of_firms or bool(_THEIR_FIRMS.match(run.after))
            small = 2.1 if is_of_firms and not _LINKED.search(run.before + run.after) else 0.9
            large = 3.5 if is_placed and size > 2 else 2.5
            yield _city(graph, run, found, small if is_small else large)
        # A town's other names are many, and may be anything: Topeka was once called Google.
        elif (
            not named
            and run.looks_like_a_name
            and (size > 20 or (len(typed) > 3 and _IN.search(run.before)))
        ):
            yield _city(graph, run, found, 1.5)


def countries(runs: Sequence[Run]) -> Iterator[Find]:
    peoples = NATIONALITIES | table("countries")
    for run in runs:
        typed = fold(run.text)
        is_us = run.text == "US" or (
            typed == "us"
            and (
                run.describes
                or re.search(r"(?i)(^|\b(the|non|ex|\w+est|top|many|of|\d+)[ -])$", run.before)
            )
        )
        is_code = len(typed) < 4 and typed not in ("uk", "usa", "u s", "uae") and not is_us
        for code, names in table("continents").items():
            if typed in names.split("|"):
                name, keys = names.partition("|")[0].title(), countries_of(code)
                yield Find(
                    run, Spotted(kind="country", typed=run.text, name=name, keys=tuple(keys)), 2.4
                )
        if code := peoples.get(typed) or (not is_code and country_code(typed)):
            yield Find(
                run,
                Spotted(kind="country", typed=run.text, name=country_name(code), keys=(code,)),
                2.4,
            )


def regions(graph: Graph, runs: Sequence[Run]) -> Iterator[Find]:
    """New York is the city, and Georgia the country, unless words or graph say otherwise."""
    own = {fold(row["name"]): row["name"] for row in graph.read("members/regions")}
    for run in runs:
        typed = re.sub("^state of | state$", "", fold(run.text))
        is_short, is_written = len(typed) < 4, run.text.isupper() and not run.is_plain
        is_code = is_short and not (
            run.text.isalpha()
            and (is_written or (run.describes and (run.text.isupper() or not is_english(typed))))
        )
        if (name := not is_code and us_state(typed)) or (
            name := len(typed) > 3 and run.looks_like_a_name and own.get(typed)
        ):
            is_state = (
                us_state(typed) and typed != "new york" and (typed != "georgia" or typed in own)
            )
            strength = 3.6 if is_state or typed != fold(run.text) else 2.1
            strength = 2.1 if is_short and not run.describes else strength  # it may be a ticker
            yield Find(
                run, Spotted(kind="region", typed=run.text, name=name, keys=(name,)), strength
            )


def industry_strength(run: Run) -> float:
    """Where an industry would stand, as in "software firms", it beats a company of that name."""
    return 3.2 if run.describes else 2.2


def industries(graph: Graph, rows: list[Row], runs: Sequence[Run]) -> Iterator[Find]:
    for run in runs:
        is_plain = run.has_plain_end and not (
            run.text[:3] == "IT " and not is_asking(run.words[-1])
        )
        if len(run.words) > 4 or (is_plain and not (run.describes and len(run.words) == 1)):
            continue
        typed = unicodedata.normalize("NFC", fold(run.text)).replace("defence", "defense")
        usual = (name for cue, name in table("industries").items() if re.fullmatch(cue, typed))
        meant = next(usual, None)
        found = lookup.industries_like(rows, meant or typed)
        if len(found) != 1 and (meant or (len(run.words) == 1 and not is_common(typed))):
            standard = finest(meant or typed)
            found = lookup.industries_like(rows, standard) if standard else found
        is_loose = found and not meant and sense(found[0]) != sense(typed)
        if is_plain and (is_loose or not words(typed)):
            continue
        if found and not (
            is_loose and run.is_common_word and not run.describes and not typed.endswith("s")
        ):
            name = (
                _own_label(rows, found[0]) if len(found) == 1 and not graph.info.scope else found[0]
            )
            if re.match(" (industry|sector)", run.after):  # by the very name that a list gives it
                name = next(
                    (r["name"] for r in rows if fold(r["name"]) == typed and len(found) == 1), name
                )
            label = f"{run.text} ({'; '.join(found[:6])})" if len(found) > 1 else None
            named = Spotted(
                kind="industry",
                typed=run.text,
                name=name,
                keys=tuple(found[:100]) if len(found) > 1 else (name,),
                label=label,
            )
            is_start = len(typed) < 5 and not meant  # "meta" is more likely a name than "metals"
            yield Find(
                run,
                named,
                1.8 if (run.is_capitalised or is_start) and is_loose else industry_strength(run),
            )


def _own_label(rows: list[Row], name: str) -> str:
    """A list's own label for it, if that holds most of the companies that our category does."""
    sizes = {row["name"]: row["organizations"] for row in rows}
    alike = (
        row["name"] for row in rows if not row["standard"] and sense(row["name"]) == sense(name)
    )
    return next((own for own in alike if 3 * sizes[own] >= 2 * sizes[name]), name)


def _spellings(name: str) -> set[str]:
    plain = fold(name or "").replace("saint ", "st ")
    return {plain, re.sub(r" (city|am .*|upon .*)$", "", plain)}


def _city(graph: Graph, run: Run, rows: list[Row], strength: float) -> Find:
    """A state or a country after it settles which is meant."""
    typed, candidates = run.text, []
    wider = re.match(r",? ((?:[A-Z][\w.]*)(?: [A-Z]\w+)?)|, ([a-z]+)", run.after)
    if (
        wider
        and (us_state(place := wider[1] or wider[2]) or country_code(place))
        and (place.isupper() or len(place) > 3)
    ):
        typed = f"{typed}, {place}"
        run = replace(run, text=typed, end=run.end + wider.end())
    first = rows[0]
    key, name, label = first["id"], first["name"], None
    if "," in typed or (len(rows) > 1 and first["organizations"] < LEAD * rows[1]["organizations"]):
        try:
            city = lookup.city(graph, typed)
            key, name, label = city.id, city.name, city.label
        except UsageError as error:
            candidates = error.candidates or [name]
    if not candidates and (area := _metro_area(graph, run, key, strength)):
        return area
    return Find(
        run,
        Spotted(
            kind="city",
            typed=typed,
            name=name,
            keys=(key,),
            label=label,
            candidates=tuple(candidates),
        ),
        strength,
    )


def _metro_area(graph: Graph, run: Run, city: str, strength: float) -> Find | None:
    """As in "the Houston metro area" and "greater Houston"."""
    after = re.match(r"(?i),? (metro(politan)?( area| region)?|area|and its suburbs)\b", run.after)
    before = re.search(r"(?i)\b(greater|metro(politan)?) $", run.before)
    if not ((after or before) and (metro := metros.of(graph, [city]).get(city))):
        return None
    lead, tail = (words[0] if words else "" for words in (before, after))
    whole = replace(
        run, text=lead + run.text + tail, start=run.start - len(lead), end=run.end + len(tail)
    )
    return Find(
        whole, Spotted(typed=whole.text, **metros.as_a_name(metro).model_dump()), strength + 1
    )
