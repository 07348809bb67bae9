"""A page's sources: who says a fact, as of when, and where a reader can look it up."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from kgreport.core.companies import Company
from kgreport.core.evidence import Sentence
from kgreport.core.figures import FILINGS, Figure
from kgreport.core.links import Deals
from kgreport.core.text.names import short_name
from kgreport.reports.facts.fact import Fact
from kgreport.reports.markdown import Markdown, escape
from kgreport.reports.phrases import day, month, some, source_name, time
from kgreport.reports.wording import Wording

T = TypeVar("T")
MOST_MARKS = 3  # on one sentence. With more, it cites each publisher once
_RECORDED = ("Wikipedia", "Diffbot")  # each is a copy of one day, with figures of many years
_SEC_DATA = "https://www.sec.gov/data-research/sec-markets-data/"
_ADDRESSES = {  # by a word of the source's name
    "Labor Statistics": "https://www.bls.gov/cew/",
    "insider": f"{_SEC_DATA}insider-transactions-data-sets",
    "Form D": f"{_SEC_DATA}form-d-data-sets",
    "Form 5500": "https://www.dol.gov/agencies/ebsa/about-ebsa/our-activities/public-disclosure"
    "/foia/form-5500-datasets",
    FILINGS: "https://www.sec.gov/edgar/search/",
    "Yahoo Finance": "https://finance.yahoo.com/",
    "GLEIF": "https://search.gleif.org/",
    "Wikipedia": "https://en.wikipedia.org/",
}


class Citation(NamedTuple):
    label: str
    url: str | None = None


class Citations:
    """Numbers the sources in the order in which the page cites them."""

    def __init__(self, wording: Wording, linked: bool) -> None:
        self._wording, self._linked = wording, linked
        self._numbers: dict[Citation, int] = {}
        self._cited: dict[str, list[Citation]] = {}  # by fact

    def cited(self, sentences: Iterable[Sentence]) -> Markdown:
        return Markdown(" ".join(map(self._with_marks, sentences)))

    def marks(self, keys: Iterable[str]) -> Markdown:
        each = self._citations(keys).values()
        return Markdown(self._marks(citation for own in each for citation in own))

    def aside(
        self, notes: Iterable[str], facts: Iterable[str] = (), named: bool = True
    ) -> Markdown:
        """Small print, with the sources of the table above it if they are to be `named`."""
        names = dict.fromkeys(name for fact in self._facts(facts) for name in self._names(fact))
        for name in names:
            if not any(own.label.startswith(name) for own in self._numbers):
                self._marks([self._of_a_publisher(name)])
        sources = [f"Source: {some(list(names), 4)}."] if names and named else []
        text = " ".join(map(escape, [*notes, *sources]))
        return Markdown(text and f"*{text}*")

    def sources(self) -> list[Citation]:
        return list(self._numbers)

    def facts(self) -> list[Markdown]:
        known = self._wording.facts
        told = (
            escape(self._wording.tell(known[key])[0]) + self._marks(own)
            for key, own in self._cited.items()
        )
        return list(map(Markdown, dict.fromkeys(told)))

    def _with_marks(self, sentence: Sentence) -> str:
        """A model's own words get none, since no source has said them."""
        each = self._citations(sentence.facts)
        self._cited |= each  # the appendix lists the facts behind a model's words too
        marks = self._marks(citation for own in each.values() for citation in own)
        return escape(sentence.text) + (marks if sentence.by_code else "")

    def _facts(self, keys: Iterable[str]) -> list[Fact]:
        return list(filter(None, map(self._wording.facts.get, keys)))

    def _names(self, fact: Fact) -> list[str]:
        return self._wording.tell(fact)[1]

    def _citations(self, keys: Iterable[str]) -> dict[str, list[Citation]]:
        facts = self._facts(keys)
        exact = {f.key: [self._of_a_fact(name, f) for name in self._names(f)] for f in facts}
        if len({citation for own in exact.values() for citation in own}) <= MOST_MARKS:
            return exact
        return {
            f.key: exact[f.key] if f.url else list(map(self._of_a_publisher, self._names(f)))
            for f in facts
        }

    def _marks(self, citations: Iterable[Citation]) -> str:
        """A word joiner keeps each from standing alone on a line."""
        own = {self._numbers.setdefault(c, len(self._numbers) + 1) for c in citations}
        if self._linked:
            return "".join(f"\u2060[[{n}]](#source-{n})" for n in sorted(own))
        return " " + "".join(f"[{n}]" for n in sorted(own)) if own else ""

    def _of_a_fact(self, name: str, fact: Fact) -> Citation:
        e, figure = self._wording.evidence, _first(Figure, fact.about)
        company = _first(Company, fact.about) or (e.company if e.kind == "company" else None)
        if fact.url:
            return Citation(name, fact.url)
        if (deals := _first(Deals, fact.about)) and deals.last_date and len(deals.sources) == 1:
            return Citation(f"{name}, deals to {time(deals.last_date)}", _address(name))
        if company and name == "Yahoo Finance" and company.ticker:
            when = f", {day(company.quote.date)}" if company.quote else ""
            address = f"https://finance.yahoo.com/quote/{quote(company.ticker)}/"
            return Citation(f"{name}, {company.ticker}{when}", address)
        if company and name == "Wikipedia":
            label = self._of_a_publisher(name).label.replace(name, f"{name} on {company.name}")
            search = "https://en.wikipedia.org/w/index.php?search="
            return Citation(label, search + quote(short_name(company.name)))
        if company and figure and figure.filing:
            label = f"{name}, accounts of {short_name(company.name)} to {day(figure.filing.end)}"
            return Citation(label, _at_the_sec(company))
        if figure and figure.year and name not in _RECORDED and not _is_dated(name):
            return Citation(f"{name}, figures for {figure.year}", _address(name))
        return self._of_a_publisher(name)

    def _of_a_publisher(self, name: str) -> Citation:
        if filer := self._filers.get(name):
            report = filer.profile and filer.profile.report
            return Citation(name, (report and report.url) or _at_the_sec(filer))
        figures = [] if _is_dated(name) else self._figures.get(name, [])
        years = sorted({figure.year for figure in figures if figure.year})
        days = [figure.as_of for figure in figures if figure.as_of]
        when = ""
        if years and name not in _RECORDED:
            when = ", figures for " + " to ".join(dict.fromkeys(map(str, (years[0], years[-1]))))
        elif days:
            when = f", recorded {month(max(days))}"
        return Citation(name + when, _address(name))

    @cached_property
    def _companies(self) -> list[Company]:
        e = self._wording.evidence
        parts = e.items if e.kind == "comparison" else [e]
        peers = e.dossier.peers if e.kind == "company" else []
        return [*(company for part in parts for company in part.companies), *peers]

    @cached_property
    def _figures(self) -> dict[str, list[Figure]]:
        """The companies' newest, by the name of their source."""
        found = defaultdict(list)
        for figure in (own for company in self._companies for own in company.figures.values()):
            if figure.cited and figure.base is None:
                found[source_name(figure.cited)].append(figure)
        return found

    @cached_property
    def _filers(self) -> dict[str, Company]:
        """By the name of their annual report."""
        return {c.profile.filing: c for c in self._companies if c.profile and c.profile.filing}


def _first(kind: type[T], among: Iterable[object]) -> T | None:
    return next((own for own in among if isinstance(own, kind)), None)


def _is_dated(name: str) -> bool:
    return bool(re.search(r"(?:19|20)\d\d", name))


def _address(name: str) -> str | None:
    return next((url for word, url in _ADDRESSES.items() if word in name), None)


def _at_the_sec(company: Company) -> str | None:
    """The list of its filings, which the SEC finds by a US ticker."""
    if not company.ticker or "." in company.ticker:
        return _ADDRESSES[FILINGS]
    browse = "https://www.sec.gov/cgi-bin/browse-edgar?action=getcompany&CIK="
    return browse + quote(company.ticker)
