"""An alert in words, and as JSON."""

from typing import Any

from kgreport.news.events import Event, event, matters
from kgreport.reports import render
from kgreport.reports.wording import say
from kgreport.watching.items import Judged

FORMAT = 1


def data(judged: Judged) -> dict[str, Any]:
    article, company = judged.article, judged.subject.company
    told = event(company, article)
    return {
        "format": FORMAT,
        "subject": judged.subject.name,
        "ticker": company and company.ticker,
        "type": judged.type,
        "title": _title(judged),
        "why": say("watching/alerts.why", judged, _tone(judged, told), matters(told))[0],
        "url": article.url,
        "outlet": article.outlet,
        "date": judged.published and judged.published.isoformat(),
        "importance": judged.importance,
        "change": judged.move and round(judged.move.change, 6),
        "follows": judged.follows,
        "by": judged.by,
    }


def row(judged: Judged) -> dict[str, Any]:
    """As `--list` shows it."""
    return {
        "date": str(judged.published or "undated"),
        "subject": judged.subject.name,
        "decision": judged.decision,
        "type": judged.type,
        "title": _title(judged),
        "url": judged.article.url,
        "follows": judged.follows,
    }


def markdown(alert: dict[str, Any]) -> str:
    return render.page("watching/alert.md.j2", alert=alert)


def _title(judged: Judged) -> str:
    return judged.article.title or say("watching/alerts.moved", judged)[0]


def _tone(judged: Judged, told: Event) -> float | None:
    from kgreport.news.tone import tone

    return tone(told.headline) if judged.subject.company and not judged.move else None
