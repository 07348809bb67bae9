"""This week's evidence against the last digest's memory. Each change is told once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence
from kgreport.core.measures import Measure
from kgreport.digests import following, links, lists
from kgreport.digests.memory import Event, Figures, Listed, Memory, Section


def compare(
    found: Mapping[str, Evidence | None],
    before: Memory | None,
    basis: list[str],
    week: following.Week,
) -> tuple[list[Section], Memory]:
    """`found` has None for a subject that failed, whose memory is kept for the next digest."""
    last = before or Memory(day=week.day, basis=basis)
    if last.basis != basis:
        last = Memory(day=last.day, basis=basis, followed=last.followed)
    subjects = {key: evidence for key, evidence in found.items() if evidence}
    run = _Comparison(last, week)
    # A company's own section comes before any list that it is in.
    order = sorted(subjects, key=lambda key: subjects[key].kind != "company")
    sections = {key: run.section(key, subjects[key]) for key in order}
    return [sections[key] for key in subjects], run.memory(found)


@dataclass
class _Comparison:
    last: Memory
    week: following.Week
    lists: dict[str, Listed] = field(default_factory=dict)
    figures: dict[str, Figures] = field(default_factory=dict)
    updates: dict[str, following.Update] = field(default_factory=dict)
    told: set[str] = field(default_factory=set)  # the stories and the deals so far

    def section(self, key: str, evidence: Evidence) -> Section:
        # Half an import would look like companies coming and going.
        changes = [] if evidence.graph.incomplete else self._graph_changes(key, evidence)
        leaders = []
        for company in evidence.leaders:
            is_first = company.id not in self.updates
            changes += self._links(company) if is_first else ()
            leaders.append(self._followed(company) if is_first else company)
            changes += self._untold(self.updates[company.id].changes) if is_first else ()
        shown: dict[str, object] = {"companies": evidence.with_companies(leaders).companies}
        if evidence.kind == "company" and (score := self.updates[leaders[0].id].reputation):
            shown["dossier"] = evidence.dossier.model_copy(update={"reputation": score})
        is_new = self.last.is_first or not self._before(key, evidence)
        rated = {c.id: self.updates[c.id].reputation for c in leaders}
        scores = {key: known.score for key, known in rated.items() if known}
        return Section(evidence.model_copy(update=shown), changes, is_new, scores)

    def memory(self, subjects: Iterable[str]) -> Memory:
        known = self.last.lists | self.lists
        kept = {key: known[key] for key in subjects if key in known}
        ids = {key for listed in kept.values() for key in listed.names} | self.updates.keys()
        followed = self.last.followed | {key: new.memory for key, new in self.updates.items()}
        read = {key: [own.known for own in now] for key, now in self.week.links.items()}
        return Memory(
            links={key: known for key, known in (self.last.links | read).items() if key in ids},
            day=self.week.day,
            basis=self.last.basis,
            lists=kept,
            figures={k: v for k, v in (self.last.figures | self.figures).items() if k in ids},
            followed={key: value for key, value in followed.items() if key in ids},
        )

    def _before(self, key: str, evidence: Evidence) -> Listed | None:
        """A city's list cannot be compared with its metro area's."""
        before = self.last.lists.get(key)
        return before if before and before.is_by_area == lists.is_by_area(evidence) else None

    def _graph_changes(self, key: str, evidence: Evidence) -> list[Event]:
        before = self._before(key, evidence)
        now = self.lists[key] = lists.listed(evidence, before)
        if evidence.kind == "screen":
            return list(lists.screen_changes(before, now, evidence.limit)) if before else []
        measures = list(evidence.measures.values())
        changes = [change for c in evidence.companies for change in self._figures(c, measures)]
        if not before or evidence.kind == "company":
            return changes
        changes[:0] = lists.list_changes(before, now, evidence.top)
        is_cut = len(now.names) < now.organizations
        return [*changes, *(lists.total_changes(before, now, measures) if is_cut else ())]

    def _figures(self, company: Company, measures: list[Measure]) -> Iterator[Event]:
        if company.id not in self.figures:
            before = self.last.figures.get(company.id)
            now = self.figures[company.id] = lists.figures(company, measures, before)
            if before and before != now:
                yield from lists.figure_changes(company, measures, before, now)

    def _links(self, company: Company) -> Iterator[Event]:
        """A deal between two followed companies is told once."""
        before, now = self.last.links.get(company.id), self.week.links.get(company.id)
        if before is None or now is None:
            return
        for change in links.changes(company, before, now, self.last.day):
            pair = " and ".join(sorted([company.name, change.after.other]))
            if not (change.after.is_deal and pair in self.told):
                yield change
            self.told.update([pair] if change.after.is_deal else ())

    def _followed(self, company: Company) -> Company:
        before = self.last.followed.get(company.id)
        self.updates[company.id] = following.update(company, before, self.week)
        return company.model_copy(update={"news": self.updates[company.id].stories})

    def _untold(self, changes: list[Event]) -> Iterator[Event]:
        """An article about two companies is one story."""
        for change in changes:
            urls = (
                {a.url or a.title for a in change.after.articles} if change.kind == "story" else ()
            )
            if self.told.isdisjoint(urls):
                yield change
            self.told.update(urls)
