"""A user's companies: each batch of records is matched with what the graph has, and stored."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key, fingerprint
from kgreport.kg.connection import Graph
from kgreport.kg.write import identity, loading
from kgreport.kg.write.claims import Claimant, disagreements, without
from kgreport.kg.write.identity import Registered
from kgreport.kg.write.places import Places
from kgreport.kg.write.refreshing import Changes

MOST_NAMESAKES = 200
NAMED = 10


class Refusal(str):
    """Why a record has no company."""


class Met(NamedTuple):
    """What one import has seen of a company."""

    is_changed: bool = False
    times: frozenset[tuple[int | None, dt.date | None]] = frozenset()  # its rows' years and dates
    disputed: frozenset[tuple[str, int | None]] = frozenset()  # the measures and their periods


class Register:
    """For the length of one import."""

    def __init__(self, graph: Graph, claimant: Claimant, changes: Changes) -> None:
        self.places = Places(graph)
        # By the hash of a company's id, with equal values shared, since there may be millions.
        self.met: dict[int, Met] = {}
        self._shared: dict[Met, Met] = {}
        self.disagreeing = 0  # figures, on which two rows do
        self.added = self.updated = 0
        self.displaced = 0  # dated figures, by undated ones
        self.contests: dict[str, str] = {}
        self.names: dict[str, list[str]] = {}  # the first that were added, withdrawn or unmatched
        self._writing: set[str] = set()  # the keys of the batch that is being stored
        self._graph, self._claimant, self._changes = graph, claimant, changes

    def add(self, records: Sequence[CompanyRecord]) -> list[str]:
        """Store the records. Gives each one's company id, or a `Refusal`."""
        keys = list(map(identity.keys, records))
        wanted = set().union(*keys, (record.id for record in records if record.id))
        batch = _Batch(self._graph, wanted, is_apart=wanted.isdisjoint(self._writing))
        ids: list[str] = []
        for record, own in zip(map(self.places.known, records), keys, strict=True):
            candidates = batch.find(own)
            if is_full := len(candidates) >= MOST_NAMESAKES and batch.is_full(own):
                candidates = [entry for entry in candidates if entry.is_just_like(record)]
            found = identity.matches(record, candidates, self.met) if candidates else []
            if is_full and not found:
                ids.append(Refusal(f"{MOST_NAMESAKES} other companies have its name or ticker"))
                continue
            if len(found) > 1:
                ids.append(
                    Refusal(
                        f"{len(found)} companies are called {record.name}: add its city or ticker"
                    )
                )
                continue
            entry = found[0] if found else batch.new(record)
            for twin in identity.twins(record, entry, candidates):
                batch.index(entry, identity.keys(twin.claimed))
                entry.claims[:0], twin.claims = twin.claims, []
            self._claim(entry, record)
            batch.index(entry, own)
            ids.append(entry.id)
        self._store(batch)
        return ids

    def find(self, wanted: Sequence[CompanyRecord]) -> list[str | None]:
        """The company that each record refers to, by identifier, else ticker, else name."""
        batch = _Batch(self._graph, {key for record in wanted for key in identity.keys(record)})

        def one(record: CompanyRecord) -> str | None:
            holders = [
                entry
                for ticker in record.tickers
                for entry in batch.find({f"ticker:{ticker}"})
                if ticker not in entry.contested
            ]
            found = batch.find(record.identifiers) or holders
            found = found or batch.find({f"name:{company_key(record.name)}"})
            if len(found) != 1:
                self._note("unmatched", record.name or record.ticker or "")
            return found[0].id if len(found) == 1 else None

        return list(map(one, wanted))

    def withdraw(self, ids: Sequence[str], like: CompanyRecord, spared: set[str]) -> int:
        """Take one source's claims off some companies, but for those with a `spared` key."""
        entries = _Batch(self._graph, ids).entries.values()
        rivals = (f"ticker:{ticker}" for entry in entries for ticker in entry.claimed.tickers)
        batch, withdrawn = _Batch(self._graph, [*ids, *rivals]), 0
        for entry in (batch.entries[key] for key in ids):
            if (claim := entry.claim_like(like)) and not identity.keys(claim) & spared:
                for own in entry.claims_like(like):
                    entry.claims.remove(own)
                withdrawn += 1
                self._note("withdrawn", claim.name)
        self._store(batch)
        return withdrawn

    def adopt(self, records: Sequence[CompanyRecord]) -> None:
        """Take in nodes that someone else made, with what they say as their first claim."""
        rows = [loading.register_row(Registered(record.id, [record])) for record in records]
        self._graph.write("import/adopt", rows=rows)

    def _claim(self, entry: Registered, record: CompanyRecord) -> None:
        """Where two rows of one time disagree on a figure, neither is believed."""
        known = self.met.get(hash(entry.id))
        met, time = known or Met(), (record.year, record.as_of)
        earlier = entry.claim_like(record) if time in met.times else None
        if earlier and (disputed := disagreements(earlier, record) - met.disputed):
            self.disagreeing += len(disputed)
            self._note("disagreeing", record.name)
            met = met._replace(disputed=met.disputed | disputed)
        self._claimant.claim(entry, record, is_met=known is not None)
        if met.disputed:
            entry.claims[-1] = without(entry.claims[-1], met.disputed)
        self._remember(entry, met._replace(times=met.times | {time}))

    def _remember(self, entry: Registered, met: Met) -> None:
        self.met[hash(entry.id)] = self._shared.setdefault(met, met)

    def _note(self, what: str, name: str) -> None:
        if name and len(names := self.names.setdefault(what, [])) < NAMED and name not in names:
            names.append(name)

    def _store(self, batch: "_Batch") -> None:
        self._settle_tickers(batch)
        written, rows, unlinked, gone = [], [], [], []
        for entry in batch.entries.values():
            before = batch.stored.get(entry.id)
            is_settled = before and before.contested == entry.contested
            if before and is_settled and before.stored_claims == entry.stored_claims:
                continue
            row = self.places.row(entry) if entry.claims else None
            is_same = False
            if before:
                old = self.places.row(before)
                is_same = bool(row) and loading.shown(old) == loading.shown(row or {})
                self._count_displaced(before, entry)
                goes, row = loading.difference(old, row)
                unlinked.append(goes)
            if not row:
                gone.append(entry.id)
                continue
            written.append(entry)
            rows.append(row)
            met = self.met.get(hash(entry.id))
            if met and not met.is_changed and not (is_same and is_settled):
                self._remember(entry, met._replace(is_changed=True))
                self.added += not before
                self.updated += bool(before)
                self._note("added", "" if before else entry.claims[0].name)
        self._changes.before([*gone, *(entry.id for entry in written)])
        self._graph.write_together(
            *self.places.new(claim for entry in written for claim in entry.claims),
            ("import/unlink", {"rows": unlinked}),
            ("load/companies", {"rows": rows}),
            ("import/delete", {"rows": gone}),
        )
        self._writing = batch.reach()

    def _count_displaced(self, before: Registered, entry: Registered) -> None:
        if any(not f.period for claim in entry.claims for f in claim.figures.values()):
            now = entry.claimed.figures
            dated = (name for name, figure in before.claimed.figures.items() if figure.period)
            if displaced := sum(name in now and not now[name].period for name in dated):
                self.displaced += displaced
                self._note("displaced", entry.claimed.name)

    def _settle_tickers(self, batch: "_Batch") -> None:
        for key, entries in batch.tickers():
            ticker = key.removeprefix("ticker:")
            claimants = [e for e in entries if any(ticker in claim.tickers for claim in e.claims)]
            keeper = identity.keeper(claimants) if claimants else None
            before = [ticker in entry.contested for entry in entries]
            for entry in entries:
                entry.contested -= {ticker}
                entry.contested |= {ticker} if entry in claimants and entry is not keeper else set()
            if len(claimants) > 1 and before != [ticker in entry.contested for entry in entries]:
                names = " and ".join(sorted(entry.claimed.name for entry in claimants[:5]))
                stays = keeper.claimed.name if keeper else "neither"
                self.contests[ticker] = f"{names} have the ticker {ticker}. It stays with {stays}."


class _Batch:
    """Every company that some keys lead to, as stored and as it is being changed."""

    def __init__(self, graph: Graph, keys: Iterable[str], *, is_apart: bool = False) -> None:
        self._keys = set(keys)
        self._by_key: dict[str, dict[str, Registered]] = defaultdict(dict)
        self.entries: dict[str, Registered] = {}
        self.stored: dict[str, Registered] = {}
        read = graph.peek if is_apart else graph.stream
        for row in read("import/candidates", keys=list(self._keys)):
            claims = list(map(CompanyRecord.model_validate_json, row["claims"]))
            for kept in (self.entries, self.stored):
                kept[row["id"]] = Registered(
                    row["id"], [*claims], set(row["contested"]), row["name"], row["is_tied"]
                )
            self.index(self.entries[row["id"]], set().union(*map(identity.keys, claims)))

    def index(self, entry: Registered, keys: Iterable[str]) -> None:
        for key in keys:
            self._by_key[key][entry.id] = entry

    def find(self, keys: Iterable[str]) -> list[Registered]:
        found = {i: e for key in keys for i, e in self._by_key.get(key, {}).items() if e.claims}
        return [found[key] for key in sorted(found)]

    def is_full(self, keys: Iterable[str]) -> bool:
        return any(len(self._by_key.get(key, ())) >= MOST_NAMESAKES for key in keys)

    def reach(self) -> set[str]:
        return {*self._by_key, *self.entries}

    def tickers(self) -> list[tuple[str, list[Registered]]]:
        """Only of those that were looked up are all claimants known."""
        return [(key, self.find([key])) for key in self._keys if key.startswith("ticker:")]

    def new(self, record: CompanyRecord) -> Registered:
        wish = key = record.id or f"name:{company_key(record.name)}"
        for attempt in count():
            if key not in self.entries:
                break
            city_id = record.headquarters and record.headquarters.id
            marks = f"{record.name} {city_id} {record.identifiers} {attempt}"
            key = f"{wish}:{fingerprint(marks, 8)}"
        self.entries[key] = Registered(key, [])
        return self.entries[key]
