"""A digest, and the index of past ones, in Markdown."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import quote

from kgreport.analysis.evaluation import evaluate
from kgreport.core.companies import FAILURES, Company
from kgreport.core.evidence import GroupEvidence
from kgreport.core.measures import MAIN, RANKING
from kgreport.core.news import Story
from kgreport.core.questions import RankOf
from kgreport.digests import weighing
from kgreport.digests.memory import Event, Issue, Section
from kgreport.digests.weighing import Item
from kgreport.reports import render, tables
from kgreport.reports.markdown import Markdown
from kgreport.reports.phrases import source_name
from kgreport.reports.records import name_of, records_of, set_of
from kgreport.reports.wording import Wording, say

MOST_LISTED = 50
MOST_FIGURES = 10  # companies whose figures have a line, for one subject
MEASURES = 4  # in one such line
LONGEST_SUBJECT = 140  # characters


class Line(NamedTuple):
    text: str
    story: Story | None = None  # whose title follows, as a link
    about: str = ""
    why: str = ""
    note: str = ""  # its source, and what qualifies it
    reported: Story | None = None  # the news of a change, which follows as its source


class Place(NamedTuple):
    rank: int
    subject: str


def markdown(issue: Issue) -> str:
    each = [weighing.items(section) for section in issue.sections]
    main = weighing.main_items([item for items in each for item in items])
    told = {id(item) for item in main}
    rest = [[item for item in items if id(item) not in told] for items in each]
    past = [e for section in issue.sections for e in section.changes if weighing.is_of_the_past(e)]
    links = len([event for event in past if event.kind == "past_link"])
    return (
        render.page(
            "digests/digest.md.j2",
            issue=issue,
            main=list(_main_lines(main, issue.sections)),
            parts=list(map(_part, issue.sections, each, rest)),
            learnt=say("digests/notes.learnt", len(past) - links, links),
            gaps=gaps(issue),
            sources=_sources(issue),
        ).rstrip()
        + "\n"
    )


def _sources(issue: Issue) -> str:
    firms = [company for section in issue.sections for company in section.evidence.companies]
    is_whole = all(section.evidence.is_whole for section in issue.sections)
    graph = issue.graph.crediting(firms) if is_whole else issue.graph
    scores = [score for section in issue.sections for score in section.reputations.values()]
    has_scores = any(score is not None for score in scores)
    shown = [company for section in issue.sections for company in tables.listed(section.evidence)]
    figures = (figure for company in shown for m in RANKING if (figure := company.figure(m)))
    publishers = Counter(source_name(figure.cited) for figure in figures if figure.cited)
    names = [name for name, _ in publishers.most_common()]
    return say("digests/notes.sources", issue, names, graph.credits, has_scores)[0]


def subject(digest: str) -> str | None:
    """For a mail: its title and its first main thing. It is read back from the recorded text."""
    from kgreport.reports.pages import parser

    tokens = parser().parse(digest)
    start = next((n for n, own in enumerate(tokens) if own.type == "ordered_list_open"), None)
    if start is None:
        return None
    line = next(token for token in tokens[start:] if token.type == "inline").children or []
    first = takewhile(lambda part: part.type != "strong_close", line)
    title = "".join(part.content for part in tokens[1].children or ()).rpartition(", ")[0]
    text = "".join(part.content for part in first).removesuffix(".")
    return textwrap.shorten(f"{title}: {text}", LONGEST_SUBJECT, placeholder="…")


def gaps(issue: Issue) -> list[str]:
    """What could not be checked, in words."""
    found = [section.evidence for section in issue.sections]
    leaders = {company.id: company for evidence in found for company in evidence.leaders}.values()
    quotes = [company.name for company in leaders if company.quote_outcome in FAILURES]
    news = [company.name for company in leaders if company.web_news_outcome in FAILURES]
    parts = sorted({part for evidence in found for part in evidence.failed})
    return say("digests/notes.gaps", issue, quotes, news, parts)


def index(first_lines: Mapping[str, str]) -> str:
    """From each digest's file name and first line, newest first."""
    entries = [
        {"title": re.sub(r"^# |\\(?=\W|_)", "", line), "file": Markdown(quote(name))}
        for name, line in first_lines.items()
    ]
    return render.page("digests/digests.md.j2", entries=entries)


def linked(digest: str, index_file: str) -> str:
    """For the folder only, since a message has no folder to lead to."""
    title, _, rest = digest.partition("\n")
    return f"{title}\n\n[All digests]({index_file})\n{rest}"


def _main_lines(main: Sequence[Item], sections: Sequence[Section]) -> Iterator[Line]:
    """Each with why it matters. A company's size is told only with its first."""
    told: set[str] = set()
    for item in main:
        company = item.company
        is_told = bool(company and company.id in told)
        places = (_place(company, section) for section in (item.section, *sections))
        about = item, next(filter(None, places), None), is_told
        why = Wording(item.section.evidence).say("digests/reasons.why", *about)
        told.update([company.id] if company else [])
        yield _line(item)._replace(why=" ".join(why))


def _line(item: Item) -> Line:
    wording, first = Wording(item.section.evidence), item.events[0]
    if item.kind == "figures":
        shown = sorted(item.events[:MEASURES], key=lambda event: event.kind == "corrected")
        more, sources = len(item.events) - len(shown), _publishers(item.company, shown)
        text, *notes = wording.say("digests/changes.figures", shown, more, sources)
        return Line(text, note=" ".join(notes))
    if item.overtaken:
        return Line(wording.say("digests/changes.ahead", item.company, item.overtaken)[0])
    text = wording.say(f"digests/changes.{first.kind}", first)[0]
    if first.kind == "story":
        return Line(text, first.after, "".join(wording.say("digests/changes.about", first.after)))
    note = "" if item.story else " ".join(wording.say("digests/changes.source", item))
    return Line(text, note=note, reported=item.story)


def _publishers(company: Company | None, changes: Sequence[Event]) -> list[str]:
    """Of the figures that changed."""
    found = []
    for change in changes:
        if company and change.measure and change.after:
            of_that_year = company.years(change.measure).get(change.after.year)
            figure = of_that_year or company.figure(change.measure)
            found += [source_name(figure.cited)] if figure and figure.cited else []
    return list(dict.fromkeys(found))


def _place(company: Company | None, section: Section) -> Place | None:
    """The company's rank by revenue in a subject, if all of that subject is at hand."""
    e = section.evidence
    if not (company and company.current(MAIN) and isinstance(e, GroupEvidence) and e.is_whole):
        return None
    firms = e.in_focus  # as its table ranks them
    if all(own.id != company.id for own in firms):
        return None
    found = evaluate(RankOf(of=set_of(firms), company=name_of(company)), records_of(e))
    if not found.value or found.covered < 2 or found.is_tied:
        return None
    return Place(int(found.value), Wording(e).say("notes.subject")[0])


def _part(section: Section, every: list[Item], rest: list[Item]) -> dict[str, Any]:
    """A new edition of a long list changes every company's figures. The weightiest are told."""
    wording, written = Wording(section.evidence), section.evidence.writing.sections
    cut = {id(item) for item in [own for own in rest if own.kind == "figures"][MOST_FIGURES:]}
    lines = [_line(item) for item in rest if id(item) not in cut]
    if cut:
        count = len(cut) if section.evidence.is_whole else None
        lines.append(Line(wording.say("digests/changes.more_figures", count)[0]))
    is_shown = section.is_new or bool(every)
    return {
        "evidence": section.evidence,
        "subject": wording.say("notes.subject")[0],
        "changes": lines,
        "is_shown": is_shown,
        "firms": tables.listed(section.evidence)[:MOST_LISTED],
        "columns": list(dict.fromkeys((*tables.asked(section.evidence), *RANKING))),
        "standing": is_shown and wording.say("digests/changes.standing")[0],
        "reputations": {key: n for key, n in section.reputations.items() if n is not None},
        **{n: " ".join(s.text for s in written.get(n, ())) for n in ("summary", "outlook")},
    }
