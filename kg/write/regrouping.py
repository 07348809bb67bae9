"""Merges and splits: the records around a changed company are put into companies afresh."""

from collections.abc import Iterable, Sequence

from kgreport.core.records import CompanyRecord
from kgreport.kg.write.batch import Batch, wished_id
from kgreport.kg.write.corrections import Corrections
from kgreport.kg.write.matching import keys
from kgreport.kg.write.matching.groups import Keys, grouped
from kgreport.kg.write.matching.score import DOUBTFUL, Traits, score
from kgreport.kg.write.registered import Registered, traits_of


def regroup(
    batch: Batch, changed: Iterable[Registered], corrections: Corrections, source: str | None
) -> None:
    """`source` is the one being imported, whose claims are the latest."""
    for circle in _Circles(batch, corrections).around(changed):
        _rehouse(batch, circle, corrections, source)


class _Circles:
    """A circle holds every company whose records could join or rival those of another in it."""

    def __init__(self, batch: Batch, corrections: Corrections) -> None:
        self._batch, self._corrections = batch, corrections
        self._traits: dict[Registered, Traits] = {}

    def around(self, changed: Iterable[Registered]) -> list[list[Registered]]:
        circles = {entry: [entry] for entry in changed}
        edge = list(circles)
        while edge:
            wanted = {entry: self._keys(entry) for entry in edge}
            self._batch.fetch(
                (key for exact, _ in wanted.values() for key in exact),
                (key for _, loose in wanted.values() for key in loose),
            )
            edge = []
            for entry, (exact, loose) in wanted.items():
                for other in self._neighbours(entry, exact, loose):
                    if other not in circles:
                        circles[other] = [other]
                        edge.append(other)
                    if (circle := circles[entry]) is not (theirs := circles[other]):
                        circle += theirs
                        circles |= dict.fromkeys(theirs, circle)
        return list({id(circle): circle for circle in circles.values()}.values())

    def _keys(self, entry: Registered) -> tuple[set[str], set[str]]:
        """With those of what it has just lost, which may have kept two others apart."""
        before = self._batch.stored.get(entry.id)
        claims = [*entry.claims, *(before.claims if before else ())]
        exact = {*entry.may_be, *map(wished_id, claims)}.union(*map(keys.exact, claims))
        exact.update(map(keys.of_record, self._corrections.partners(c.key for c in claims)))
        return exact, set().union(*map(keys.loose, entry.claims))

    def _neighbours(self, entry: Registered, exact: set[str], loose: set[str]) -> list[Registered]:
        entries = self._batch.entries
        sure = [*self._batch.find(exact), *(entries[key] for key in entry.may_be if key in entries)]
        possible = [other for other in self._batch.find((), loose) if other not in sure]
        if not (possible and entry.records):
            return sure
        own = self._of(entry)
        likely = (o for o in possible if o.records and score(own, self._of(o)).points >= DOUBTFUL)
        return [*sure, *likely]

    def _of(self, entry: Registered) -> Traits:
        if entry not in self._traits:
            self._traits[entry] = entry.traits
        return self._traits[entry]


def _rehouse(
    batch: Batch, circle: list[Registered], corrections: Corrections, source: str | None
) -> None:
    circle.sort(key=lambda entry: (entry.id not in batch.stored, entry.id))
    records = {key: claims for entry in circle for key, claims in entry.records.items()}
    found = grouped(
        {key: traits_of(claims) for key, claims in records.items()}, *corrections.pairs(records)
    )
    claims = [claim for entry in circle for claim in entry.claims if not claim.is_correction]
    homes = _homes(batch, circle, found.companies)
    kept = {entry: {claim.key for claim in entry.claims} for entry in circle}
    for entry in circle:
        entry.claims, entry.may_be = [], set()
    for company in found.companies:
        own = [claim for claim in claims if claim.key in company]
        entry = homes[company] = homes.get(company) or batch.new(_founder(own))
        if not company <= kept.get(entry, set()):
            own.sort(key=lambda claim: claim.source == source)
        entry.claims = [*own, *corrections.claims(company)]
        batch.index(entry, entry.stored_keys)
    for one, other in found.doubtful:
        homes[one].may_be.add(homes[other].id)
        homes[other].may_be.add(homes[one].id)


def _homes(
    batch: Batch, circle: Sequence[Registered], companies: Sequence[Keys]
) -> dict[Keys, Registered]:
    """Which node each company keeps: a stored one, and best of all one that is named after it."""
    company_of = {key: company for company in companies for key in company}
    options = []
    for entry in circle:
        for company in dict.fromkeys(company_of[key] for key in entry.records):
            own = [claim for claim in entry.claims if claim.key in company]
            merit = (
                entry.id in batch.stored,
                any(claim.id == entry.id for claim in own),
                any(entry.id.startswith(wished_id(claim)) for claim in own),
                len([claim for claim in own if not claim.is_reference]),
            )
            options.append((merit, company, entry))
    homes: dict[Keys, Registered] = {}
    for _, company, entry in sorted(options, key=lambda option: option[0], reverse=True):
        if company not in homes and entry not in homes.values():
            homes[company] = entry
    return homes


def _founder(claims: Sequence[CompanyRecord]) -> CompanyRecord:
    """The claim after which a new node is named."""
    return min(claims, key=lambda claim: not claim.id)
