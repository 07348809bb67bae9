"""Deals, counted by year, by buyer and by where buyers come from."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from statistics import median

from kgreport.analysis.adding import added
from kgreport.analysis.links.records import DealRow, LinkRecords
from kgreport.core import industries as tree
from kgreport.core.links import Deal, DealCount, Deals
from kgreport.core.questions import DealsOf
from kgreport.core.text.names import company_key

LISTED = 5000  # deals and buyers, where a question sets no limit
ALONGSIDE = 0.25  # of the deals
TWINS_AMONG = 10
SPENDERS = 25


def deals(question: DealsOf, records: LinkRecords) -> Deals:
    rows, unjudged = [], 0
    for row in records.deals(question.of, question.acquirer):
        verdicts = {row.is_in_set, _is_within(row.date, question.start, question.end)}
        if verdicts == {True}:
            rows.append(row)
        elif False not in verdicts:
            unjudged += 1
    limit = question.limit or LISTED
    prices = [row.price for row in rows if row.price]
    dates = [row.date for row in rows if row.date]
    buyers = _counts(rows, lambda row: row.acquirer_key, lambda row: row.acquirer)
    years = _counts(rows, _year, _year)
    spenders = sorted((b for b in buyers if b.value), key=lambda buyer: -(buyer.value or 0))
    sales = Counter(row.target_key for row in rows if row.price)
    rows.sort(key=lambda row: (row.date or "", row.target, row.acquirer), reverse=True)
    rows.sort(key=lambda row: -(row.price or 0))
    labels = _labels_of(question.of.industries, rows)
    return Deals(
        total=len(rows),
        priced=len(prices),
        value=added(prices) if prices else None,
        median=median(prices) if prices else None,
        undated=len(rows) - len(dates),
        unjudged=unjudged,
        targets=len({row.target_key for row in rows}),
        repeated=len([count for count in sales.values() if count > 1]),
        doubled=[Deal.model_validate(row._asdict()) for row in _doubled(rows)],
        otherwise_placed=sum(labels.keys().isdisjoint(row.labels) for row in rows) if labels else 0,
        twins=_twins(buyers),
        labels=labels,
        wider_labels=_wider(labels, rows),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        by_year=sorted(years, key=lambda year: year.name),
        buyers=len(buyers),
        acquirers=buyers[:limit],
        spenders=spenders[:SPENDERS],
        origins=_counts(rows, lambda row: row.origin, lambda row: row.origin),
        deals=[Deal.model_validate(row._asdict()) for row in rows[:limit]],
        sources=_commonest(row.source for row in rows),
    )


def _labels_of(industries: Sequence[str], rows: Sequence[DealRow]) -> dict[str, int]:
    """The lists' labels that put targets in these industries."""

    def is_of_them(label: str) -> bool:
        wider = (name for branch in tree.allowed(label) for name in tree.with_wider(branch))
        return not {label, *tree.categories([label]), *wider}.isdisjoint(industries)

    counts = Counter(label for row in rows for label in row.labels)
    return {label: count for label, count in counts.most_common() if is_of_them(label)}


def _wider(counted: Collection[str], rows: Sequence[DealRow]) -> list[str]:
    """Labels that do not count, though one that does ends in them, as "Data Security" does.

    Many of the counted targets have such a label too. Few in "Clean Technology" have "Technology".
    """
    others = Counter(label for row in rows for label in row.labels if label not in counted)
    usual = (label for label, count in others.items() if count >= len(rows) * ALONGSIDE)
    return sorted(own for own in usual if any(label.endswith(f" {own}") for label in counted))


def _twins(buyers: Sequence[DealCount]) -> list[list[str]]:
    """Buyers whose names differ only in a legal form, if one of them is among the most active."""
    by_key: dict[str, list[str]] = defaultdict(list)
    for buyer in buyers:
        by_key[company_key(buyer.name)].append(buyer.name)
    first = dict.fromkeys(company_key(buyer.name) for buyer in buyers[:TWINS_AMONG])
    return [by_key[key] for key in first if len(by_key[key]) > 1]


def _doubled(rows: Sequence[DealRow]) -> Iterator[DealRow]:
    """Those with the target and the price of an earlier row, and a year within one of its."""
    years: dict[tuple[str, float], list[int]] = defaultdict(list)
    for row in rows:
        if row.price and row.date:
            year, known = int(row.date[:4]), years[row.target_key, row.amount or row.price]
            if any(abs(year - other) <= 1 for other in known):
                yield row
            known.append(year)


def _is_within(date: str | None, start: dt.date | None, end: dt.date | None) -> bool | None:
    """None: the deal has no date, or only a year or a month that is partly within."""
    if not (start or end):
        return True
    if not date:
        return None
    first, last = date + "0000-01-01"[len(date) :], date + "0000-12-31"[len(date) :]
    low = start.isoformat() if start else ""
    high = end.isoformat() if end else "9999"
    if end and (end + dt.timedelta(1)).day == 1:
        high = f"{high[:8]}31"  # so that all of a short month is within its last day
    if last < low or first[:10] > high:
        return False
    return True if low <= first and last[:10] <= high else None


def _year(row: DealRow) -> str | None:
    return row.date and row.date[:4]


def _counts(
    rows: Sequence[DealRow],
    key_of: Callable[[DealRow], str | None],
    name_of: Callable[[DealRow], str | None],
) -> list[DealCount]:
    """The group with the most deals comes first."""
    groups: dict[str, list[DealRow]] = defaultdict(list)
    for row in rows:
        if key := key_of(row):
            groups[key].append(row)

    def count(own: list[DealRow]) -> DealCount:
        prices = [row.price for row in own if row.price]
        value = added(prices) if prices else None
        name = name_of(own[0]) or ""
        return DealCount(name=name, deals=len(own), priced=len(prices), value=value)

    return sorted(map(count, groups.values()), key=lambda c: (-c.deals, -(c.value or 0), c.name))


def _commonest(sources: Iterable[str | None]) -> list[str]:
    names = Counter(name for own in sources if own for name in own.split("; "))
    return [name for name, _ in names.most_common()]
