"""The companies in a question: by name, by a telling part of it, or by ticker."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from kgreport.asking.plan import Spotted
from kgreport.asking.spotting.text import Find, Run, table
from kgreport.core.companies import Company
from kgreport.core.measures import MAIN
from kgreport.core.text.mentions import is_everyday_word
from kgreport.core.text.names import company_key, fold, short_name
from kgreport.core.text.securities import yahoo_ticker
from kgreport.core.text.words import GRAMMAR, is_common, is_english
from kgreport.kg.connection import Graph
from kgreport.kg.read import details

WHOLE, START, PART = 3, 2, 1  # how much of the name was typed
LAST_RESORT = 0.1
LEAD = 2  # a company that is this many times the next one's size is the one that people mean


def in_graph(graph: Graph, runs: Sequence[Run]) -> Iterator[Find]:
    firms = _candidates(graph, runs)
    spellings: dict[str, dict[int, list[Company]]] = defaultdict(lambda: defaultdict(list))
    for company in firms:
        for spelling, share in dict(sorted(_spellings(company), key=lambda s: s[1])).items():
            spellings[spelling][share].append(company)
    for run in runs:
        if listed := _by_ticker(run, firms):
            called = [c for c in firms if short_name(c.name) == run.text]  # a name beats a ticker
            yield _find(run, called or listed, WHOLE + 0.5 if run.text.isupper() else WHOLE)
        as_typed = spellings.get("".join(run.words))
        fits = spellings.get(company_key(run.text)) or as_typed or {}
        share, is_own = (
            max(fits, default=0),
            not run.is_plain or "-" in run.text or run.is_capitalised,
        )
        if share < WHOLE and run.text.endswith((" company", " corporation")):
            continue  # "Which Denver company…" names a place
        if share == WHOLE and (
            run.may_be_a_name or (len(run.words) > 1 and as_typed and run.words[0] != "the")
        ):
            # "Acme and" has Acme's key too.
            if not run.has_plain_end or as_typed or run.text[-1].isupper():
                yield _find(run, fits[share], share)
        elif share == START and len(run.words) > 1 and run.text.istitle() and is_own:
            yield _find(run, fits[share], share)  # "State Farm"
        elif share == WHOLE and _may_be_the_subject(run):
            yield _find(run, fits[share], LAST_RESORT)
        elif share and not run.is_plain and not run.has_plain_end and len(run.text) > 1:
            if _is_telling(run, share):
                yield _find(run, fits[share], share)
        elif begun := _begun(run, firms):
            yield _find(run, begun, PART - 0.5)


def outside(runs: Sequence[Run]) -> Iterator[Find]:
    """Indices and coins, and what is written like a ticker or a name."""
    symbols = {
        fold(s): (key, names) for key, names in table("symbols").items() for s in names.split("|")
    }
    for run in runs:
        fields: dict[str, Any] = {"kind": "company", "typed": run.text}
        if known := symbols.get(fold(run.text)):
            name = known[1].partition("|")[0]
            yield Find(run, Spotted(**fields, name=name, ticker=known[0]), WHOLE + 1)
        elif re.fullmatch(r"[$^][A-Z]\w*|[A-Z0-9]{2,}(\.[A-Z]{1,2}|-USD)", run.text):
            ticker = run.text.lstrip("$")
            yield Find(run, Spotted(**fields, name=ticker, ticker=ticker), 0.2)
        elif (
            re.fullmatch(r"[A-Z][\w&.'’]+(?:[ -][A-Z][\w&.'’]+)*", run.text)
            and not run.has_plain_end
            and (run.looks_like_a_name or not is_common(run.words[0]))
        ):
            yield Find(run, Spotted(**fields, name=run.text, is_doubtful=True), 0)


def _may_be_the_subject(run: Run) -> bool:
    """As in "gap revenue", where the name is a word of questions too."""
    is_placed = not run.before or re.match("['’]s", run.after)
    return bool(is_placed and len(run.words) == 1 and run.words[0] not in GRAMMAR.split())


def _is_telling(run: Run, share: int) -> bool:
    """Does this part of a name stand for the company?"""
    if (
        run.describes
        and not re.match("['’]s", run.after)
        and not re.search(r"(?i)\b(invest|stake|share)", run.before)
    ):
        return False
    if run.is_common_word and re.match(" [A-Z][a-z]", run.after):  # "Red Sea"
        return False
    if run.is_capitalised or (len(run.text) > 3 and is_everyday_word(run.text)):
        return True
    return not run.is_common_word and (
        share == START or run.looks_like_a_name or run.text.istitle()
    )


def _begun(run: Run, firms: Sequence[Company]) -> list[Company]:
    """Those whose first word starts so, as ExxonMobil does with "Exxon"."""
    is_one_word = run.text.isalnum() and len(run.text) > 3
    if not is_one_word or run.is_plain or run.is_common_word or not run.looks_like_a_name:
        return []
    return [c for c in firms if company_key(c.name).startswith(run.words[0])]


def _candidates(graph: Graph, runs: Sequence[Run]) -> list[Company]:
    single = [run for run in runs if " " not in run.text]
    pairs = [run for run in runs if len(run.words) == 2]
    typed = [
        fold(run.text.replace(".", ""))
        for run in (*single, *pairs)
        if run in pairs or run.may_be_a_name or _may_be_the_subject(run)
    ]
    # A short word must be whole. "JP Morgan" may be written as one.
    spellings = {own for text in typed for own in (text, text.replace(" ", ""))}
    starts = {f" {own} " if len(own) < 4 else f" {own}" for own in spellings}
    tickers = [yahoo_ticker(run.text) or "" for run in single]
    rows = graph.read("find/named", starts=sorted(starts), tickers=tickers)
    return list(map(details.company, rows))


def _spellings(company: Company) -> Iterator[tuple[str, int]]:
    for name in (company.name, *company.aliases):
        yield company_key(name), WHOLE
        yield fold(name).replace(" ", ""), WHOLE
        words = fold(short_name(name).replace("&", " and ")).split()
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                yield "".join(words[start:end]), PART if start else START


def _may_be_a_ticker(run: Run) -> bool:
    """Capitals make a word one, unless the whole question is in them or it is such as "CEO"."""
    typed, others = run.text, run.before + run.after
    is_shouted = not any(char.islower() for char in others) and run.after.count(" ") > 2
    if not typed.isupper() or is_shouted:
        is_word = typed.isalpha() and (is_english(typed) or len(typed) < 3)
        return not is_word and not run.is_plain
    is_abbreviation = len(typed) < 3 or not is_english(typed.lower())
    return not (run.is_plain and is_abbreviation) or bool(re.match("['’]s", run.after))


def _by_ticker(run: Run, firms: Sequence[Company]) -> list[Company]:
    ticker = None if " " in run.text or run.text.isdigit() else yahoo_ticker(run.text)
    if not ticker or not _may_be_a_ticker(run):
        return []
    exact = [company for company in firms if company.ticker == ticker]
    return exact or [
        c for c in firms if (c.ticker or "").partition(".")[0] == ticker and len(ticker) > 2
    ]


def _told_apart(company: Company) -> str:
    return f"{company.name} ({company.ticker or company.base or company.id})"


def _find(run: Run, firms: list[Company], strength: float) -> Find:
    sizes = [company.value(MAIN) or 0 for company in firms]
    first = firms[sizes.index(max(sizes))]
    largest, *others = sorted(sizes, reverse=True)
    is_clear = not others or (largest > 0 and largest >= LEAD * others[0])
    is_word = len(run.words) == 1 and not run.looks_like_a_name and not run.text.isupper()
    named = Spotted(
        kind="company",
        typed=run.text,
        name=first.name,
        keys=(first.id,),
        ticker=first.ticker,
        is_doubtful=is_word and (is_common(run.words[0]) or strength < WHOLE),
        candidates=() if is_clear else tuple(map(_told_apart, firms[:10])),
    )
    return Find(run, named, strength)
