"""The user's corrections. A graph keeps each as a node, so `Correction` is a stored format.

They name records, and not nodes, so they outlast imports, merges and splits.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from kgreport.core.frozen import Frozen
from kgreport.core.records import CompanyRecord
from kgreport.kg.connection import Graph

FORMAT = 1
Pairs = list[tuple[str, str]]


class Correction(Frozen):
    format: int
    action: Literal["same", "different", "set"]
    records: tuple[str, ...]  # the keys of the company's. The first that is left stands for it
    others: tuple[str, ...] = ()  # those of the other company
    field: str | None = None
    year: int | None = None
    claim: CompanyRecord | None = None  # what is set

    def is_about(self, other: "Correction") -> bool:
        """Are both about one pair of companies, or about one field of one company?"""
        if (self.field, self.year) != (other.field, other.year):
            return False
        ours, theirs = set(self.records), set(self.others)
        if self.action == "set":
            return not ours.isdisjoint(other.records)
        sides = (other.records, other.others), (other.others, other.records)
        return any(ours.intersection(a) and theirs.intersection(b) for a, b in sides)

    def joins_more_than(self, earlier: Iterable["Correction"]) -> bool:
        """Joining two records can push out a third, which the user then joins too."""
        if self.action != "same":
            return False
        stands = {self.records[0], self.others[0]}
        is_new = all({own.records[0], own.others[0]} != stands for own in earlier)
        return is_new and set(self.records).isdisjoint(self.others)


class Corrections:
    def __init__(self, every: Sequence[Correction] = ()) -> None:
        """The oldest comes first."""
        self.every = list(every)
        self._by_record: dict[str, list[int]] = defaultdict(list)
        for number, correction in enumerate(every):
            for key in (*correction.records, *correction.others):
                self._by_record[key].append(number)

    @classmethod
    def of(cls, graph: Graph) -> "Corrections":
        rows = graph.stream("import/corrections")
        return cls([Correction.model_validate_json(row["content"]) for row in rows])

    def save(self, graph: Graph) -> None:
        contents = [own.model_dump_json(exclude_defaults=True) for own in self.every]
        graph.write("import/correct", contents=contents)

    def with_new(self, new: Iterable[Correction]) -> "Corrections":
        """A new one takes the place of those that say otherwise of the same thing."""
        every = self.every
        for correction in new:
            earlier = [own for own in every if own.is_about(correction)]
            said = correction.action, correction.claim
            alike = [own for own in earlier if (own.action, own.claim) == said]
            every = [own for own in every if own in alike or own not in earlier]
            if not alike or correction.joins_more_than(alike):
                every.append(correction)
        return Corrections(every)

    def __contains__(self, key: str) -> bool:
        return key in self._by_record

    @property
    def keys(self) -> list[str]:
        return list(self._by_record)

    def partners(self, keys: Iterable[str]) -> set[str]:
        """Every record that a correction of these records names."""
        return {key for own in self._of(keys) for key in (*own.records, *own.others)}

    def pairs(self, keys: Collection[str]) -> tuple[Pairs, Pairs]:
        """Those of these records that are one company, and those that are two."""
        same: Pairs = []
        different: Pairs = []
        for own in self._of(keys):
            ours, theirs = ([k for k in side if k in keys] for side in (own.records, own.others))
            if own.action == "different":
                different += [(one, other) for one in ours for other in theirs]
            elif ours and theirs:
                same.append((ours[0], theirs[0]))
        return same, different

    def claims(self, keys: Collection[str]) -> list[CompanyRecord]:
        """What the user has set for the company of these records."""
        return [own.claim for own in self._of(keys) if own.claim]

    def _of(self, keys: Iterable[str]) -> list[Correction]:
        numbers = {n for key in keys if key in self._by_record for n in self._by_record[key]}
        return [self.every[number] for number in sorted(numbers)]
