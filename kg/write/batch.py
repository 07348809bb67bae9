"""The companies that a batch of records bears on, as stored and as they are being changed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key, fingerprint
from kgreport.kg.connection import Graph
from kgreport.kg.write.registered import Registered

CROWD = 25  # companies. A loose key that more of them have is passed over


class Batch:
    def __init__(self, graph: Graph, being_written: set[str] | None = None) -> None:
        """`being_written` are the keys of the batch before, whose write may be under way."""
        self.entries: dict[str, Registered] = {}
        self.stored: dict[str, Registered] = {}
        self._graph, self._being_written = graph, being_written
        self._asked: set[str] = set()
        self._asked_loosely: set[str] = set()
        self._by_key: dict[str, dict[str, Registered]] = defaultdict(dict)

    def fetch(self, exact: Iterable[str], loose: Iterable[str] = ()) -> None:
        """Reads the companies that have these keys or ids, unless they were read already."""
        keys = set(exact) - self._asked
        self._asked |= keys
        others = set(loose) - self._asked - self._asked_loosely
        self._asked_loosely |= others
        if not (keys or others):
            return
        writing = self._being_written
        is_apart = writing is not None and writing.isdisjoint(keys) and writing.isdisjoint(others)
        read = self._graph.peek if is_apart else self._graph.stream
        for row in read("import/candidates", keys=list(keys), loose=list(others), crowd=CROWD):
            if row["id"] not in self.stored:
                claims = list(map(CompanyRecord.model_validate_json, row["claims"]))
                entry = Registered(row["id"], claims, set(row["contested"]), set(row["may_be"]))
                self.entries[entry.id], self.stored[entry.id] = entry, entry.copy()
                self.index(entry, entry.stored_keys)

    def index(self, entry: Registered, keys: Iterable[str]) -> None:
        for key in keys:
            self._by_key[key][entry.id] = entry

    def find(self, exact: Iterable[str], loose: Iterable[str] = ()) -> list[Registered]:
        """Among those that were fetched or added, in the order of their ids."""
        holders = [self._by_key[key] for key in exact if key in self._by_key]
        holders += [own for key in loose if (own := self._by_key.get(key)) and len(own) <= CROWD]
        found = {key: entry for own in holders for key, entry in own.items() if entry.claims}
        return [found[key] for key in sorted(found)]

    def has_changed(self, entry: Registered) -> bool:
        if not (before := self.stored.get(entry.id)):
            return True
        is_settled = (before.contested, before.may_be) == (entry.contested, entry.may_be)
        if is_settled and before.claims == entry.claims:
            return False
        return not is_settled or before.stored_claims != entry.stored_claims

    def holders(self, key: str) -> int:
        return len(self._by_key.get(key, ()))

    def reach(self) -> set[str]:
        return {*self._by_key, *self.entries}

    def tickers(self) -> list[tuple[str, list[Registered]]]:
        """Only of those that were looked up are all claimants known."""
        return [(key, self.find([key])) for key in self._asked if key.startswith("ticker:")]

    def new(self, record: CompanyRecord) -> Registered:
        """An empty company, with the id that the record would give it if that is free."""
        wish = key = wished_id(record)
        for attempt in count():
            if key not in self.entries:
                break
            key = f"{wish}:{fingerprint(f'{record.key} {attempt}', 8)}"
        self.entries[key] = Registered(key, [])
        return self.entries[key]


def wished_id(record: CompanyRecord) -> str:
    return record.id or f"name:{company_key(record.name)}"
