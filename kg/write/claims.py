"""What becomes of a source's earlier claims on a company when it speaks again."""

import datetime as dt
from collections.abc import Container, Iterable, Set
from dataclasses import dataclass, replace
from math import isclose

from kgreport.core import history, publishers
from kgreport.core.figures import Figure
from kgreport.core.records import CompanyRecord
from kgreport.kg.write.matching import names
from kgreport.kg.write.matching.score import (
    SURE,
    Traits,
    by_identifier,
    by_place,
    name_likeness,
    score,
)
from kgreport.kg.write.registered import Registered, traits_of

# The facts of which a company has one, so that one claim displaces another.
_SINGLE = "headquarters ceo public dissolved summary".split()
_OF_A_CLAIM = set(
    "source publisher key as_of year is_reference is_mailing_address ceo_id ceo_year".split()
)
ROUNDING = 0.02  # two rows whose figures are no further apart agree


def continued(
    record: CompanyRecord, entries: Iterable[Registered], met: Container[int]
) -> tuple[Registered, str] | None:
    """The company and the key of the record that the same source has given before, if any.

    `met` has the hashes of the keys of this import's earlier rows.
    """
    origin = record.source, record.is_reference
    own = [
        (entry, key, claims)
        for entry in entries
        for key, claims in entry.records.items()
        if (claims[-1].source, claims[-1].is_reference) == origin
    ]
    if not own:
        return None
    new = Traits.of(record)
    fits = [_fit(new, traits_of(claims), is_met=hash(key) in met) for _, key, claims in own]
    return own[fits.index(max(fits))][:2] if max(fits) > 0 else None


def _fit(new: Traits, known: Traits, *, is_met: bool) -> float:
    """Above 0 if they are one record. Like names are not enough, since one source has both."""
    if decisive := by_identifier(new, known):
        return decisive.points
    place = by_place(new, known)
    nearness = place.points if place else 0
    is_same_name = name_likeness(new, known).points >= names.SAME
    if (
        new.tickers & known.tickers
        and score(replace(new, rows_of=frozenset([("", 0)])), known).points >= SURE
    ):
        return 3 * SURE + nearness if is_same_name else 2 * SURE + nearness
    if not is_same_name:
        return 0
    if nearness >= 0:
        return SURE + nearness
    return 0 if is_met else 1  # the same source again, and the company has moved


@dataclass(frozen=True)
class Claimant:
    """One import."""

    today: dt.date
    replaces: bool = False  # all that its source said before
    misdated: int | None = None  # the year under which this very file was imported before

    def claim(self, entry: Registered, record: CompanyRecord, *, is_met: bool) -> None:
        """`is_met`: an earlier row of this import was of the same company."""
        earlier = entry.claims_like(record)
        claim = self._dated(record, entry.claim_like(record))
        if earlier and is_met:  # another row of the same file: a second share class, or year
            entry.claims.remove(old := earlier.pop())
            # The first row, or the newest year's, names a company. A later row's figures win.
            whole = claim.merged(old) if _is_later(claim, old) else old.merged(claim)
            claim = whole.with_series(publishers.joined(claim.series, old.series))
        for old in reversed(earlier):
            at = entry.claims.index(old)
            del entry.claims[at]
            if not self.replaces:
                claim, rest = self._over(claim, old)
                entry.claims[at:at] = rest
        entry.claims.append(claim)

    def _over(
        self, claim: CompanyRecord, old: CompanyRecord
    ) -> tuple[CompanyRecord, list[CompanyRecord]]:
        """What the source does not say again keeps its date and its place among the claims."""
        new, was = claim.series, _before_filings(old.series, claim.series)
        said = {
            name: [figure for figure in was[name] if not self._is_corrected(figure, new[name][0])]
            for name in was.keys() & new.keys()
        }
        series = publishers.joined(new, said)
        if _is_later(old, claim) and old.year != self.misdated:  # an older edition of a list
            whole = old.merged(claim)
            return whole.with_series({**was, **series}), []
        unsaid = {name: getattr(old, name) for name in _SINGLE if getattr(claim, name) is None}
        figures = {name: was[name] for name in was if name not in new}
        rest = CompanyRecord(name=claim.name, **old.model_dump(include=_OF_A_CLAIM), **unsaid)
        has_rest = figures or any(value is not None for value in unsaid.values())
        whole = claim.merged(old.with_series({}, **dict.fromkeys(unsaid)))
        return whole.with_series(series), [rest.with_series(figures)] if has_rest else []

    def _is_corrected(self, old: Figure, new: Figure) -> bool:
        """Does `new` say when the source's figure is of, where `old` did not, or not rightly?"""
        if not old.period:
            return bool(new.period)
        is_same = (old.amount or old.value) == (new.amount or new.value)
        return is_same and bool((new.year and not old.year) or old.period == self.misdated)

    def _dated(self, record: CompanyRecord, old: CompanyRecord | None) -> CompanyRecord:
        """What has no date and no year is of the day on which its source first said it."""
        if record.as_of:
            return record
        was = old.series if old else {}

        def stamped(name: str, figure: Figure) -> Figure:
            for before in was.get(name, ()):
                # Said again with no date, the newest figure keeps the one that it has.
                is_again = before is was[name][0] and not figure.period
                if before.value == figure.value and is_again:
                    return before
                if (before.value, before.period) == (figure.value, figure.period):
                    return replace(figure, as_of=before.as_of)
            if figure.as_of or figure.dated_in:
                return figure
            return replace(figure, as_of=self.today)

        facts = ("headquarters", "ceo", "public")
        is_same = old and all(getattr(record, n) in (None, getattr(old, n)) for n in facts)
        if old and is_same and not record.year:
            record = record.model_copy(update=old.model_dump(include={"year", "ceo_year"}))
        day = None if record.year else self.today
        if old and is_same and old.year == record.year:
            day = old.as_of
        if not was and all(figure.as_of for figure in record.figures.values()):
            return record.model_copy(update={"as_of": day})
        series = {name: [stamped(name, f) for f in own] for name, own in record.series.items()}
        return record.with_series(series, as_of=day)


def disagreements(one: CompanyRecord, other: CompanyRecord) -> set[tuple[str, int | None]]:
    """The measures and periods for which they give different figures."""
    stated = {(name, f.period): f.value for name, figures in one.series.items() for f in figures}
    return {
        (name, f.period)
        for name, figures in other.series.items()
        for f in figures
        if not isclose(stated.get((name, f.period), f.value), f.value, rel_tol=ROUNDING)
    }


def without(claim: CompanyRecord, figures: Set[tuple[str, int | None]]) -> CompanyRecord:
    series = claim.series.items()
    return claim.with_series(
        {name: [f for f in own if (name, f.period) not in figures] for name, own in series}
    )


def _before_filings(old: history.Series, new: history.Series) -> history.Series:
    """The SEC gives a company's accounts whole, so only the years before them stay as they were."""
    filed = [f.year for figures in new.values() for f in figures if f.filing and f.year]
    if not filed:
        return old
    kept = {
        name: [f for f in figures if not f.filing or (f.year or 0) < min(filed)]
        for name, figures in old.items()
    }
    return {name: figures for name, figures in kept.items() if figures}


def _is_later(one: CompanyRecord, other: CompanyRecord) -> bool:
    return bool(one.year and other.year and one.year > other.year)
