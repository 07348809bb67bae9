"""A digest, and the index of past ones, in Markdown."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from kgreport.core.companies import FAILURES
from kgreport.core.evidence import GroupEvidence
from kgreport.core.measures import RANKING
from kgreport.digests.memory import Event, Issue, Section
from kgreport.reports import render, tables
from kgreport.reports.markdown import Markdown
from kgreport.reports.wording import Wording, say

MOST_LISTED = 50
MOST_CHANGES = 25  # of companies' figures, for one subject


def markdown(issue: Issue) -> str:
    return (
        render.page(
            "digests/digest.md.j2",
            issue=issue,
            parts=[_part(section) for section in issue.sections],
            gaps=gaps(issue),
            sources=say("digests/notes.sources", issue)[0],
        ).rstrip()
        + "\n"
    )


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


def _part(section: Section) -> dict[str, Any]:
    wording, written = Wording(section.evidence), section.evidence.writing.sections

    def told(change: Event) -> tuple[Event, str, str]:
        about = wording.say("digests/changes.about", change.after) if change.kind == "story" else []
        return change, wording.say(f"digests/changes.{change.kind}", change)[0], "".join(about)

    is_shown = section.is_new or bool(section.changes)
    return {
        "evidence": section.evidence,
        "subject": wording.say("notes.subject")[0],
        "changes": list(map(told, _shortened(section))),
        "is_shown": is_shown,
        "firms": tables.listed(section.evidence)[:MOST_LISTED],
        "columns": list(dict.fromkeys((*tables.asked(section.evidence), *RANKING))),
        "standing": is_shown and wording.say("digests/changes.standing")[0],
        "reputations": {key: n for key, n in section.reputations.items() if n is not None},
        **{n: " ".join(s.text for s in written.get(n, ())) for n in ("summary", "outlook")},
    }


def _shortened(section: Section) -> list[Event]:
    """A new edition of a long list changes every company's figures. The largest come first."""
    changes, evidence = section.changes, section.evidence
    figures = [
        n for n, c in enumerate(changes) if c.kind in ("figure", "new_year", "corrected", "ceo")
    ]
    if not (cut := set(figures[MOST_CHANGES:])):
        return changes
    is_whole = (
        not isinstance(evidence, GroupEvidence)
        or len(evidence.companies) == evidence.totals.organizations
    )
    kept = [change for n, change in enumerate(changes) if n not in cut]
    kept.insert(min(cut), Event("more_figures", after=len(cut) if is_whole else None))
    return kept
