"""Which records a user means in a correction: by a record's key, a ticker or a name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kgreport.core.errors import UsageError
from kgreport.core.records import CompanyRecord, latest_first
from kgreport.core.text.names import company_key, fold
from kgreport.core.text.securities import yahoo_ticker
from kgreport.kg.connection import Graph
from kgreport.kg.write.batch import Batch
from kgreport.kg.write.matching import keys
from kgreport.kg.write.registered import Registered
from kgreport.kg.write.relinking import mark

_A_KEY = re.compile(r".+ #[0-9a-f]{8}")
CHOICES = 12


class Meant(NamedTuple):
    company: Registered
    records: tuple[str, ...]  # the keys of those that fit what was typed

    @property
    def all_records(self) -> tuple[str, ...]:
        """Those, and then the company's others."""
        return tuple(dict.fromkeys([*self.records, *record_keys(self.company)]))


class Naming:
    def __init__(self, graph: Graph, typed: Iterable[str]) -> None:
        self._batch = Batch(graph)
        self._batch.fetch(key for own in typed for key in (own, *_keys(own)))

    def meant(self, typed: str) -> Meant:
        tests = (_has_the_key, _has_the_very_name, _has_the_name, _has_the_ticker)
        entries = self._batch.find(_keys(typed))
        if own := self._batch.entries.get(typed):
            return Meant(own, record_keys(own))
        for fits in tests:
            found = {e: [c for c in latest_first(e.claims) if fits(c, typed)] for e in entries}
            found = {entry: claims for entry, claims in found.items() if claims}
            if len(found) == 1:
                entry, claims = found.popitem()
                named = dict.fromkeys(claim.key for claim in claims if claim.key)
                return Meant(entry, tuple(named) or record_keys(entry))
            if found:
                choices = choices_among(claims[0] for claims in found.values())
                raise UsageError(
                    f"{len(found)} companies are called {typed}. Give one of: {choices}"
                )
        raise UsageError(f"the graph has no company {typed[:80]}")


def record_keys(entry: Registered) -> tuple[str, ...]:
    """The newest source's comes first."""
    return tuple(dict.fromkeys(claim.key for claim in latest_first(entry.claims) if claim.key))


def choices_among(claims: Iterable[CompanyRecord]) -> str:
    def told(claim: CompanyRecord) -> str:
        place = f", in {claim.headquarters.label}" if claim.headquarters else ""
        return f"{claim.key} (from {claim.source}{place})"

    return "; ".join(
        list({claim.key: told(claim) for claim in claims if claim.key}.values())[:CHOICES]
    )


def _keys(typed: str) -> list[str]:
    if _A_KEY.fullmatch(typed):
        return [keys.of_record(typed)]
    return [f"name:{company_key(typed)}", f"ticker:{yahoo_ticker(typed)}"]


def _has_the_key(claim: CompanyRecord, typed: str) -> bool:
    return bool(_A_KEY.fullmatch(typed)) and mark(claim.key) == mark(typed)


def _has_the_very_name(claim: CompanyRecord, typed: str) -> bool:
    return fold(claim.name) == fold(typed)


def _has_the_name(claim: CompanyRecord, typed: str) -> bool:
    return company_key(typed) in map(company_key, filter(None, [claim.name, *claim.aliases]))


def _has_the_ticker(claim: CompanyRecord, typed: str) -> bool:
    return yahoo_ticker(typed) in claim.tickers
