"""What the evidence lacks or qualifies, for the notes under a page's tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kgreport.core.companies import FAILURES, Company
from kgreport.core.evidence import Evidence, GroupEvidence
from kgreport.core.measures import Measure
from kgreport.reports import bases, tables

MOST_PUBLISHERS = 4  # that one total cites


def gaps(e: Evidence) -> dict[str, Any]:
    def names(is_meant: Callable[[Company], object]) -> list[str]:
        return [company.name for company in e.leaders if is_meant(company)]

    def failed(field: str) -> dict[str, list[str]]:
        found = {how: [c.name for c in e.leaders if getattr(c, field) == how] for how in FAILURES}
        return {how: firms for how, firms in found.items() if firms}

    stories = [story for company in e.leaders for story in company.news]
    firms = (
        [c for item in e.items for c in item.companies] if e.kind == "comparison" else e.companies
    )
    every = [(name, figure) for c in firms for name, figure in c.figures.items()]
    converted = {name for name, figure in every if figure.currency not in (None, "USD")}
    totals = e.totals.figures.values() if isinstance(e, GroupEvidence) else ()
    is_offline = not e.web and "news" not in e.failed
    return {
        "oldest": min((figure.as_of for _, figure in every if figure.as_of), default=None),
        "publishers": partial(_publishers, e, firms),
        "has_many_targets": isinstance(e, GroupEvidence) and bases.has_many_targets(e),
        "one_time": tables.one_time(e),
        "converted": [measure for name, measure in e.measures.items() if name in converted],
        "summed": [
            m for m in e.measures.values() if m.adds_up and not (m.is_own or m.has_own_list)
        ],
        "has_ratios": any(m.of and m.is_listed for m in tables.columns(e)),
        "rest": tables.rest(e, "main"),
        "unplaced": tables.rest(e, "unknown"),
        "sidelines": tables.rest(e, "other"),
        "in_parent": [c for c in e.leaders if any(f.in_parent for f in c.figures.values())],
        "twins": _twins(e),
        "old": _old(e),
        "listed": len(tables.listed(e)),
        "has_subsidiaries": any(total.added < total.known for total in totals),
        "quotes_failed": failed("quote_outcome"),
        "unlisted": names(lambda c: c.quote_outcome == "empty"),
        "private": names(lambda c: c.quote_outcome is None),
        "searched": names(lambda c: c.ticker_from_search),
        "stories": stories,
        "old_stories": tables.old_stories(e),
        "newest": max((story.date for story in stories if story.date), default=None),
        "news_failed": failed("web_news_outcome"),
        "no_news": names(lambda c: c.web_news_outcome == "empty" and not c.news),
        "no_web_news": names(lambda c: c.web_news_outcome == "empty" and c.news),
        "no_graph_news": names(lambda c: is_offline and not c.news),
        "routine": len(stories) - sum(len(tables.stories(company)) for company in e.leaders),
        "is_news_cut": e.dossier.is_news_cut
        if e.kind == "company"
        else names(lambda c: c.is_news_cut),
        "undated": sum(company.undated_news for company in e.leaders),
        "withheld": sum(company.withheld_news for company in e.leaders),
    }


def _publishers(e: Evidence, firms: Sequence[Company], measure: Measure | None = None) -> list[str]:
    """The commonest of a measure's figures; or with none, of the records of these companies."""
    stored = (measure.parts if measure.of else [measure]) if measure else []
    figures = [figure for c in firms for m in stored if (figure := c.figure(m))]
    names = Counter(figure.cited for figure in figures if figure.cited)
    if not names:
        sources = (set((company.source or "").split("; ")) for company in firms)
        known = e.graph.publishers
        names.update(
            name for own in sources for name in sorted({known[s] for s in own & known.keys()})
        )
    if not names:
        names.update(f.cited for c in firms for f in c.figures.values() if f.cited and not f.base)
    return [name for name, _ in names.most_common(MOST_PUBLISHERS)]


def _twins(e: Evidence) -> list[list[str]]:
    """The names of two that may be one company, where the figures of both are in the totals."""
    sized = Counter(company.name for company in e.companies if company.has_a_size)
    pairs = (sorted([c.name, twin]) for c in e.companies if c.has_a_size for twin in c.may_be)
    both = (tuple(pair) for pair in pairs if Counter(pair) <= sized)
    return list(map(list, dict.fromkeys(both)))


def _old(e: Evidence) -> list[tuple[Measure, int]]:
    """The measures that have old figures, each with their number."""
    stored = [measure for measure in e.measures.values() if not measure.of]
    if isinstance(e, GroupEvidence):
        counts = {
            m: e.totals.of(m).old
            for m in stored
            if (m.adds_up and not m.has_own_list) or m in tables.columns(e)
        }
    else:
        firms = [*e.companies, *e.dossier.peers] if e.kind == "company" else tables.listed(e)
        counts = {m: len([c for c in firms if c.figure(m) and not c.current(m)]) for m in stored}
    return [(measure, count) for measure, count in counts.items() if count]
