"""Which of a week's changes matter most, by their kind, their size and their surprise."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kgreport.analysis.adding import share
from kgreport.core.companies import Company
from kgreport.core.measures import MAIN, PROFIT, RANKING
from kgreport.core.news import Story
from kgreport.core.text.names import fold, short_name
from kgreport.digests.memory import Event, EventKind, Section
from kgreport.reports.remarks.remark import unusual

FEWEST, MOST = 3, 5
OF_ONE_COMPANY = 2
WORTH_TELLING, NOTABLE = 0.2, 0.5  # for the first three places, and for the others
RESULTS = 0.6  # the least weight of a new year's accounts, where a company is followed by name
OF_FIGURES: tuple[EventKind, ...] = ("new_year", "figure", "corrected")
_KINDS: dict[EventKind, float] = {
    "ceo": 0.95,
    "dissolved": 0.95,
    "leader": 0.6,
    "main_leader": 0.6,
    "leading_city": 0.5,
    "city_rank": 0.45,
    "reputation": 0.4,
    "rank": 0.3,
    "entered": 0.35,
    "exited": 0.35,
    "entered_top": 0.35,
    "exited_top": 0.35,
    "joined": 0.25,
    "left": 0.25,
}
_LINKS = {"acquirer": 0.95, "acquisition": 0.85, "board member": 0.55, "supplier": 0.5}


class Item(NamedTuple):
    """One line of a digest. All the figures of a company make one."""

    events: list[Event]
    section: Section
    company: Company | None
    weight: float
    story: Story | None = None  # the news of the same event

    @property
    def kind(self) -> str:
        return "figures" if self.events[0].kind in OF_FIGURES else self.events[0].kind

    @property
    def price_to_revenue(self) -> float | None:
        """Of a deal."""
        revenue = self.company.current(MAIN) if self.company else None
        return share(self.events[0].after.price, revenue.value) if revenue else None

    @property
    def overtaken(self) -> Company | None:
        """The former leader by revenue, if its figure is of an earlier year than the new one's."""
        if self.kind != "main_leader" or not self.company:
            return None
        firms = self.section.evidence.companies
        other = next((c for c in firms if c.name == self.events[0].before), None)
        ours, theirs = self.company.figure(MAIN), other.figure(MAIN) if other else None
        is_behind = ours and theirs and ours.year and theirs.year and theirs.year < ours.year
        return other if is_behind else None


def is_of_the_past(event: Event) -> bool:
    """The graph has only learnt it, or forgotten it. Nothing has happened."""
    if event.kind == "figure":
        return event.before is None or event.after is None
    return event.kind == "past_link" or (event.kind == "ceo" and not event.before)


def items(section: Section) -> list[Item]:
    """The weightiest first."""
    companies = {company.name: company for company in section.evidence.companies}
    grouped: dict[object, list[Event]] = {}
    for n, event in enumerate(section.changes):
        if not is_of_the_past(event):
            grouped.setdefault(event.name if event.kind in OF_FIGURES else n, []).append(event)
    found = []
    for events in grouped.values():
        company = companies.get(events[0].name)
        events.sort(key=lambda event: -_weight(event))
        item = Item(events, section, company, 0)
        weight = _weight_in_its_section(item)
        found.append(item._replace(weight=weight and weight + _for_size(company)))
    return sorted(_with_their_stories(found), key=lambda item: -item.weight)


def _with_their_stories(every: Sequence[Item]) -> list[Item]:
    """A deal or an appointment that the graph and the news both tell of is one thing."""
    stories = [item for item in every if item.kind == "story"]
    joined = []
    for item in (own for own in every if own.kind != "story"):
        same = [story for story in stories if _tells_of(story.events[0], item.events[0])]
        stories = [story for story in stories if not any(story is own for own in same)]
        joined.append(item._replace(story=same[0].events[0].after) if same else item)
    return joined + stories


def _tells_of(story: Event, change: Event) -> bool:
    """It is about the same company and of the same kind, and names the other party."""
    if change.kind == "ceo":
        kind, name = "leadership", fold(change.after).split()[-1:]
    elif change.kind == "link" and change.after.is_deal:
        kind, name = "deal", fold(short_name(change.after.other)).split()[:1]
    elif change.kind == "link" and change.after.relation == "board member":
        kind, name = story.after.type, fold(change.after.other).split()[-1:]
    else:
        return False
    is_named = not set(name).isdisjoint(fold(story.after.title).split())
    return story.name == change.name and story.after.type == kind and is_named


def main_items(every: Sequence[Item]) -> list[Item]:
    chosen: list[Item] = []
    of_each = Counter[str]()
    for item in sorted(every, key=lambda item: -item.weight):
        least = WORTH_TELLING if len(chosen) < FEWEST else NOTABLE
        name = item.company.name if item.company else ""
        has_room = not name or of_each[name] < OF_ONE_COMPANY or item.weight >= 0.8
        if len(chosen) < MOST and item.weight >= least and has_room:
            chosen.append(item)
            of_each[name] += 1
    return chosen


def _weight_in_its_section(item: Item) -> float:
    first = item.events[0]
    if item.overtaken:
        return 0  # the other has only not reported yet
    if first.kind == "new_year" and item.section.evidence.kind == "company":
        return max(_weight(first), RESULTS if first.measure in (MAIN, PROFIT) else 0)
    return _weight(first)


def _weight(event: Event) -> float:
    """From 0 to 1. No figure weighs as much as a person or a deal."""
    match event.kind:
        case "link":
            return _LINKS[event.after.relation] + 0.08 * unusual(event.after.price, 1e9)
        case "story":
            return 0.85 * float(event.after.importance)
        case "price":
            return 0.35 + 0.55 * unusual(event.after.change_from(event.before), 0.15)
        case "new_year" | "figure":
            return _of_a_figure(event)
        case "corrected":
            return 0.5 * _of_a_figure(event)
    return _KINDS.get(event.kind, 0)


def _of_a_figure(event: Event) -> float:
    is_main = event.measure in (*RANKING, PROFIT)
    if not (event.before and event.before.value):
        return 0.25 if is_main else 0.1
    change = event.after.value / event.before.value - 1
    if event.measure is PROFIT:  # which swings more, but a change of sign is always news
        change = 1 if event.after.value * event.before.value < 0 else change / 3
    return (0.25 + 0.3 * unusual(change, 0.2)) * (1 if is_main else 0.5)


def _for_size(company: Company | None) -> float:
    """Up to 0.05 either way: more for a company of a hundred billion, less for ten million."""
    revenue = company.value(MAIN) if company else None
    return 0.025 * max(-2, min(2, math.log10(revenue / 1e9))) if revenue else 0
