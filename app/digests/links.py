"""The new deals, directors and suppliers of a followed company."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgreport.core.companies import Company
from kgreport.core.evidence import Dealing
from kgreport.core.text.names import company_key
from kgreport.core.text.people import names_someone_new
from kgreport.digests.memory import Event, KnownLink
from kgreport.kg.connection import Graph

LATE = dt.timedelta(90)  # how long after its date a link may turn up and still be news
MOST_UNDATED = 3  # of one kind. More at once are a new list, and no news


class Current(NamedTuple):
    known: KnownLink
    link: Dealing


def read(graph: Graph, ids: Sequence[str]) -> dict[str, list[Current]]:
    """By company."""
    found: dict[str, list[Current]] = {key: [] for key in ids}
    for row in graph.read("members/followed", ids=list(ids)):
        link = Dealing.model_validate(row)
        year = (link.since or "")[:4] if link.is_deal else ""
        known = KnownLink(link.relation, link.other, row["other_id"] or "", year)
        found[row["company"]].append(Current(known, link))
    return found


def changes(
    company: Company, before: Sequence[KnownLink], now: Sequence[Current], since: dt.date
) -> Iterator[Event]:
    """`since` is the day of the last digest."""
    remembered, new = set(before), defaultdict(list)
    for own in now:
        if own.known not in remembered and not any(_is_same(own.known, k) for k in before):
            new[own.link.relation].append(own.link)
    for links in new.values():
        undated = len([link for link in links if not link.since])
        for link in links:
            if link.since:
                is_news = _is_from(link.since, since - LATE)
            else:
                is_confirmed = not link.as_of or _is_from(link.as_of, since - dt.timedelta(365))
                is_news = undated <= MOST_UNDATED and is_confirmed
            yield Event("link" if is_news else "past_link", company.name, after=link)


def _is_from(time: str, day: dt.date) -> bool:
    """A year or a month counts if any of it is."""
    return time >= day.isoformat()[: len(time)]


def _is_same(now: KnownLink, before: KnownLink) -> bool:
    """A merge gives the other party another id or name, and a new source may date a deal."""
    if now.relation != before.relation or (now.year and before.year and now.year != before.year):
        return False
    if now.id == before.id or company_key(now.name) == company_key(before.name):
        return True
    return now.relation == "board member" and not names_someone_new(before.name, now.name)
