"""A user's companies: each batch of records is matched with what the graph has, and stored."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key
from kgreport.kg.connection import Graph, Row
from kgreport.kg.statements import compose
from kgreport.kg.write import loading, relinking
from kgreport.kg.write.batch import Batch, wished_id
from kgreport.kg.write.claims import Claimant, continued, disagreements, without
from kgreport.kg.write.corrections import Corrections
from kgreport.kg.write.matching import keys
from kgreport.kg.write.places import Places
from kgreport.kg.write.refreshing import Changes
from kgreport.kg.write.registered import Registered, keeper
from kgreport.kg.write.regrouping import regroup

MOST_NAMESAKES = 200
NAMED = 10


class Refusal(str):
    """Why a record has no company."""


class Found(NamedTuple):
    company: str  # its id
    key: str  # of the record, or the one by which the company was found


class Met(NamedTuple):
    """What one import has seen of a record."""

    is_changed: bool = False
    times: frozenset[tuple[int | None, dt.date | None]] = frozenset()  # its rows' years and dates
    disputed: frozenset[tuple[str, int | None]] = frozenset()  # the measures and their periods


class Register:
    """For the length of one import."""

    def __init__(
        self, graph: Graph, claimant: Claimant, changes: Changes, *, is_only_list: bool = False
    ) -> None:
        """`is_only_list`: the graph has no other source, so there are no like names to look for."""
        self.places, self.corrections = Places(graph), Corrections.of(graph)
        # By the hash of a record's key, with equal values shared, since there may be millions.
        self.met: dict[int, Met] = {}
        self._shared: dict[Met, Met] = {}
        self.disagreeing = 0  # figures, on which two rows do
        self.companies = self.added = self.updated = self.merged = 0
        self.outdated = 0  # undated figures that are not shown, since the graph has dated ones
        self.contests: dict[str, str] = {}
        self.names: dict[str, list[str]] = {}  # the first that were added, withdrawn or unmatched
        self._writing: set[str] = set()  # the keys of the batch that is being stored
        self._graph, self._claimant, self._changes = graph, claimant, changes
        self._is_only_list = is_only_list

    def add(self, records: Sequence[CompanyRecord]) -> list[Found | Refusal]:
        """Stores the records, and gives each one's company."""
        records = list(map(self.places.known, records))
        wanted = [(keys.exact(record), self._loose_keys(record)) for record in records]
        batch = Batch(self._graph, self._writing)
        batch.fetch(
            [*(key for exact, _ in wanted for key in exact), *map(wished_id, records)],
            (key for _, loose in wanted for key in loose),
        )
        changed: dict[Registered, None] = {}
        outcomes: list[str] = []
        first_met: set[str] = set()
        for record, (exact, loose) in zip(records, wanted, strict=True):
            namesakes = batch.find(exact)
            entry, key = continued(record, namesakes, self.met) or (None, "")
            if not entry and any(batch.holders(own) >= MOST_NAMESAKES for own in exact):
                outcomes.append(
                    Refusal(f"{MOST_NAMESAKES} other companies have its name or ticker")
                )
                continue
            record = record.model_copy(update={"key": key or _free_key(record, namesakes)})
            is_alone = not (namesakes or batch.find((), loose) or record.key in self.corrections)
            entry = entry or batch.new(record)
            if hash(record.key) not in self.met:
                first_met.add(record.key)
            self._claim(entry, record)
            batch.index(entry, keys.stored(record))
            if not is_alone:
                changed[entry] = None
            outcomes.append(record.key)
        source = records[0].source if records else None
        regroup(batch, filter(batch.has_changed, changed), self.corrections, source)
        homes = {claim.key: entry.id for entry in batch.entries.values() for claim in entry.claims}
        for key in {homes[key] for key in first_met}:
            met = {c.key for c in batch.entries[key].claims if hash(c.key) in self.met}
            self.companies += 1 if met <= first_met else 0
        self._store(batch)
        return [own if isinstance(own, Refusal) else Found(homes[own], own) for own in outcomes]

    def find(self, wanted: Sequence[CompanyRecord]) -> list[Found | None]:
        """The company that each record refers to, by identifier, else ticker, else name."""
        batch = Batch(self._graph)
        batch.fetch(key for record in wanted for key in keys.exact(record))

        def one(record: CompanyRecord) -> Found | None:
            tickers = [f"ticker:{ticker}" for ticker in record.tickers]
            for tier in (record.identifiers, tickers, [f"name:{company_key(record.name)}"]):
                found = {
                    entry.id: key
                    for key in tier
                    for entry in batch.find([key])
                    if key.removeprefix("ticker:") not in entry.contested
                }
                if len(found) == 1:
                    return Found(*found.popitem())
                if found:
                    break
            self._note("unmatched", record.name or record.ticker or "")
            return None

        return list(map(one, wanted))

    def said_before(self, records: Sequence[CompanyRecord]) -> list[CompanyRecord | None]:
        """What each one's source has claimed already, under its first identifier."""
        batch = Batch(self._graph)
        batch.fetch(record.identifiers[0] for record in records)
        claims = (claim for entry in batch.entries.values() for claim in entry.claims)
        known = {(c.source, c.identifiers[:1]): c for c in claims if not c.is_reference}
        return [known.get((record.source, record.identifiers[:1])) for record in records]

    def withdraw(self, ids: Sequence[str], is_gone: Callable[[CompanyRecord], bool]) -> int:
        """Takes some records off these companies, and gives their number."""
        gone: dict[str, str] = {}

        def kept(claim: CompanyRecord) -> CompanyRecord | None:
            if not is_gone(claim):
                return claim
            gone[claim.key] = claim.name
            return None

        self.revise(ids, kept)
        for name in gone.values():
            self._note("withdrawn", name)
        return len(gone)

    def revise(
        self, wanted: Iterable[str], change: Callable[[CompanyRecord], CompanyRecord | None] | None
    ) -> None:
        """Changes the claims of the companies with these ids or keys, and groups them afresh."""
        batch = Batch(self._graph)
        batch.fetch(wanted)
        entries = list(batch.entries.values())
        if change:
            for entry in entries:
                entry.claims = list(filter(None, map(change, entry.claims)))
            entries = list(filter(batch.has_changed, entries))
        regroup(batch, entries, self.corrections, None)
        self._store(batch)

    def adopt(self, records: Sequence[CompanyRecord]) -> None:
        """Take in nodes that someone else made, with what they say as their first claim."""
        keyed = (record.model_copy(update={"key": record.new_key(record.id)}) for record in records)
        rows = [loading.register_row(Registered(record.id, [record])) for record in keyed]
        self._graph.write("import/adopt", rows=rows)

    def _loose_keys(self, record: CompanyRecord) -> set[str]:
        return set() if self._is_only_list else keys.loose(record)

    def _claim(self, entry: Registered, record: CompanyRecord) -> None:
        """Where two rows of one time disagree on a figure, neither is believed."""
        known = self.met.get(hash(record.key))
        met, time = known or Met(), (record.year, record.as_of)
        earlier = entry.claim_like(record) if time in met.times else None
        if earlier and (disputed := disagreements(earlier, record) - met.disputed):
            self.disagreeing += len(disputed)
            self._note("disagreeing", record.name)
            met = met._replace(disputed=met.disputed | disputed)
        self._claimant.claim(entry, record, is_met=known is not None)
        if met.disputed:
            entry.claims[-1] = without(entry.claims[-1], met.disputed)
        self._remember(record.key, met._replace(times=met.times | {time}))

    def _remember(self, key: str, met: Met) -> None:
        self.met[hash(key)] = self._shared.setdefault(met, met)

    def _note(self, what: str, name: str) -> None:
        if name and len(names := self.names.setdefault(what, [])) < NAMED and name not in names:
            names.append(name)

    def _store(self, batch: Batch) -> None:
        """In one transaction, so that no kill leaves half a merge."""
        self._settle_tickers(batch)
        homes = relinking.Homes(batch) if batch.stored else None
        heirs = homes.heirs if homes else {}
        written, rows, unlinked, gone = [], [], [], list[Row]()
        for entry in filter(batch.has_changed, batch.entries.values()):
            before = batch.stored.get(entry.id)
            row = self.places.row(entry) if entry.claims else None
            is_same = False
            if before:
                old = self.places.row(before)
                is_same = bool(row) and loading.shown(old) == loading.shown(row or {})
                self._count_outdated(entry)
                goes, row = loading.difference(old, row)
                unlinked.append(goes)
            if row:
                written.append(entry)
                rows.append(row)
                if not is_same:
                    self._count_changed(entry, is_new=not before)
            elif before:
                gone.append({"id": entry.id, "heir": heirs.get(entry.id)})
        self.merged += len([row for row in gone if row["heir"]])
        self._changes.before([*(row["id"] for row in gone), *(entry.id for entry in written)])
        links: relinking.Steps = []
        if homes and heirs:
            self._changes.give_up()
            links = relinking.moved(
                self._graph.stream(compose("import/links", source=None, ids=homes.touched)), homes
            )
        self._graph.write_together(
            *self.places.new(written),
            ("import/unlink", {"rows": unlinked}),
            ("load/companies", {"rows": rows}),
            *links,
            ("import/delete", {"rows": gone}),
        )
        self._writing = batch.reach()

    def _count_changed(self, entry: Registered, *, is_new: bool) -> None:
        """Counts a company once, and only if this import has a record of it."""
        own = {c.key: met for c in entry.claims if (met := self.met.get(hash(c.key)))}
        if not own or any(met.is_changed for met in own.values()):
            return
        for key, met in own.items():
            self._remember(key, met._replace(is_changed=True))
        if is_new:
            self.added += 1
            self._note("added", entry.claims[0].name)
        else:
            self.updated += 1

    def _count_outdated(self, entry: Registered) -> None:
        undated = [
            (name, figure)
            for claim in entry.claims
            if hash(claim.key) in self.met and not claim.id  # a copy says when its figures are of
            for name, figures in claim.series.items()
            for figure in figures
            if not figure.period
        ]
        shown = entry.claimed.figures if undated else {}
        if hidden := [n for n, f in undated if shown[n].period and shown[n].value != f.value]:
            self.outdated += len(hidden)
            self._note("outdated", entry.claimed.name)

    def _settle_tickers(self, batch: Batch) -> None:
        for key, entries in batch.tickers():
            ticker = key.removeprefix("ticker:")
            claimants = [e for e in entries if any(ticker in claim.tickers for claim in e.claims)]
            holder = keeper(claimants) if claimants else None
            before = [ticker in entry.contested for entry in entries]
            for entry in entries:
                entry.contested -= {ticker}
                entry.contested |= {ticker} if entry in claimants and entry is not holder else set()
            if len(claimants) > 1 and before != [ticker in entry.contested for entry in entries]:
                names = " and ".join(sorted(entry.claimed.name for entry in claimants[:5]))
                stays = holder.claimed.name if holder else "neither"
                self.contests[ticker] = f"{names} have the ticker {ticker}. It stays with {stays}."


def _free_key(record: CompanyRecord, namesakes: Sequence[Registered]) -> str:
    taken = {claim.key for entry in namesakes for claim in entry.claims}
    return next(key for n in count() if (key := record.new_key(str(n or ""))) not in taken)
