"""For each item: alert, remember or ignore. What was told is never told again."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from kgreport.core.companies import Company
from kgreport.core.news import ROUTINE, Article, Item
from kgreport.core.text.injections import gives_orders
from kgreport.core.text.names import fingerprint, fold
from kgreport.news.events import OPENING, PLAIN, Event, event
from kgreport.news.grouping import Traits
from kgreport.news.repeats import Telling, telling_among
from kgreport.watching import subjects
from kgreport.watching.items import Decision, Judged, Move, Watched
from kgreport.watching.past import Past, Remembered

IMPORTANCE = 0.5  # the least for an alert, unless the user says otherwise
ON_TOPIC = 0.6  # the importance of a headline that has a watched topic in it
# Given an item as the rules judged it and what is remembered of its subject. None: no opinion.
Adviser = Callable[[Judged, Sequence[Judged]], Decision | None]


def key_of(item: Item) -> str:
    """The same for an item that comes again. A feed may use one link for all its items."""
    article = item.article
    said = article.text if subjects.spoken(article) else ""
    text = f"{article.url or article.date} {fold(article.title)} {said}"
    return fingerprint(text, 24)


@dataclass
class Judge:
    watched: Sequence[Watched]
    past: Past  # it grows with each judgement
    least: float = IMPORTANCE
    adviser: Adviser | None = None

    def weigh(self, item: Item, today: dt.date) -> Judged | None:
        """By its importance alone. None for one that concerns nobody, or is a routine notice."""
        article = item.article.model_copy(update={"date": item.article.date or today})
        found = list(subjects.concerned(item, self.watched))
        if not found or gives_orders(f"{article.title}. {article.outlet or ''}"):
            return None
        told, subject = max(
            ((_event(subject, article), subject) for subject in found),
            key=lambda pair: (pair[0].importance, bool(pair[1].company)),
        )
        if told.importance < ROUTINE or gives_orders(told.article.title):
            return None
        text = (told.article.text or "")[:OPENING]
        return Judged(
            key=key_of(item),
            subject=subject.model_copy(update={"keys": sorted({k for s in found for k in s.keys})}),
            article=told.article.model_copy(update={"text": None if gives_orders(text) else text}),
            type=told.type,
            importance=told.importance,
            decision="alert" if told.importance >= self.least else "remember",
            is_undated=not (item.article.date or item.is_live),
        )

    def decide(self, weighed: Judged, *, may_alert: bool) -> Judged:
        """With what is remembered. A model cannot make a repeat alert."""
        update: dict[str, object] = {}
        decision, entry = weighed.decision, Remembered(weighed)
        if decision == "alert" or self.adviser:
            earlier, is_repeat = self._earlier(entry)
            update["follows"] = earlier and earlier.article.title
            if is_repeat:
                decision = "repeat" if decision == "alert" else decision
            elif may_alert and self.adviser:
                advice = self.adviser(weighed, self.past.latest(weighed.subject))
                decision, update["by"] = advice or decision, "model" if advice else "rules"
        update["decision"] = "known" if decision == "alert" and not may_alert else decision
        decided = weighed.model_copy(update=update)
        self.past.add(replace(entry, judged=decided))
        return decided

    def _earlier(self, new: Remembered) -> Telling:
        subject = new.judged.subject
        own, *told = (_traits(subject.company, entry) for entry in (new, *self.past.near(new)))
        return telling_among(own, told, is_open=subject == subjects.EVERYTHING)


def moves(company: Company, subject: Watched, threshold: float) -> Iterator[Judged]:
    """The last day's move, once for each multiple of the threshold that it has passed."""
    if not (last := company.quote) or last.stale or len(last.daily) < 2:
        return
    since = sorted(last.daily)[-2]
    change = last.daily[last.date] / last.daily[since] - 1
    link = f"https://finance.yahoo.com/quote/{quote(company.ticker or '')}"
    for times in range(min(100, int(round(abs(change) / threshold, 6))), 0, -1):
        yield Judged(
            key=f"price {company.ticker} {last.date} {times if change > 0 else -times}",
            subject=subject,
            article=Article(
                title="", date=last.date, url=link, outlet="Yahoo Finance", origin="web"
            ),
            type="price",
            importance=1,
            decision="alert",
            move=Move(
                change=change,
                price=last.price,
                currency=last.currency,
                since=since,
                threshold=threshold,
            ),
        )


def _event(subject: Watched, article: Article) -> Event:
    """Of a transcript's piece, the weightiest sentence stands in for a headline."""
    readings = [article] if article.title else []
    readings += [
        article.model_copy(update={"title": sentence[:300], "text": None})
        for sentence in subjects.spoken(article)
    ]
    events = [_on_topic(subject, _read(subject.company, reading)) for reading in readings]
    is_headline = article.title and (events[0].type != "other" or "@" in events[0].headline)
    named = [told for told in events if "@" in told.headline]
    rivals = [events[0], *named] if named or (article.title and subject.company) else events
    return events[0] if is_headline else max(rivals, key=lambda told: told.importance)


def _on_topic(subject: Watched, told: Event) -> Event:
    is_topic = not subject.company and subject != subjects.EVERYTHING
    if not is_topic or told.notice or "opinion" in told.comments:
        return told
    if subjects.has_topic(subject, told.article.title):
        return replace(told, importance=max(told.importance, ON_TOPIC))
    return replace(told, importance=min(told.importance, PLAIN))


def _traits(company: Company | None, entry: Remembered) -> Traits:
    """An item is read once for each company, however many later ones are compared with it."""
    own = entry.judged.subject.company
    company = own if own and company and own.id == company.id else company
    if (key := company.id if company else None) not in entry.traits:
        entry.traits[key] = Traits.of(_read(company, entry.judged.article))
    return entry.traits[key]


def _read(company: Company | None, article: Article) -> Event:
    """A company that is known by its ticker alone may be in the headline under any name."""
    told = event(company, article)
    is_unnamed = company and company.name == company.ticker and "@" not in told.headline
    return event(None, article) if is_unnamed else told
