"""From the cells at hand to what a page says of an area, or of an industry across the country."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kgreport.core.local import (
    AreaKind,
    Employment,
    Hubs,
    JobFigures,
    Local,
    LocalPicture,
    LocalYear,
    Period,
)
from kgreport.sources.jobs import areas, naics
from kgreport.sources.jobs.adding import Sum
from kgreport.sources.jobs.areas import NATION, Site

SOURCE = "US Bureau of Labor Statistics, QCEW"
YEARS = 5
LISTED, HUBS = 5, 8
# To be called specialised, growing or concentrated, it must hold this much of the whole.
LEAST_OF_AREA, LEAST_OF_NATION = 0.003, 0.005


class View(NamedTuple):
    """An area's figures: its own, or the sum of its counties'."""

    area: str
    sum: Sum


def views(
    job_figures: JobFigures, site: Site, codes: Sequence[str], kind: AreaKind | None
) -> list[View]:
    """One for each period at hand, the newest first. They are the metro area's if it has any."""
    metro = [
        view
        for p in job_figures.periods
        if (view := _metro(job_figures, p, site.metro_in(p.year), codes))
    ]
    whole = [view for view in metro if view.sum.is_at_hand]
    if kind == "metro":
        return whole or [view for view in metro if view.sum.jobs]
    own = ((period, site.county_in(period.year)) for period in job_figures.periods)
    county = [View(code, Sum(job_figures, period, [code], codes)) for period, code in own]
    return whole if whole and not kind else [view for view in county if view.sum.is_at_hand]


def _metro(
    job_figures: JobFigures, period: Period, metro: str | None, codes: Sequence[str]
) -> View | None:
    """Its own row or its counties, whichever withholds less."""
    if not metro:
        return None
    own = Sum(job_figures, period, [metro], codes)
    added = Sum(job_figures, period, areas.counties(metro, period.year), codes)
    # A total alone does not describe an economy.
    has_detail = list(codes) != [naics.ALL] or (period, metro) in job_figures.whole_areas
    choices = [own, added] if has_detail or not added.is_at_hand else [added]
    return View(metro, max(choices, key=lambda s: (s.is_at_hand, s.is_exact, s.is_exact or s.jobs)))


def local(view: View) -> Local:
    now = view.sum
    years = [*_earlier(view), now]
    return Local(
        **dict(now.employment()),
        area=areas.area(view.area, now.parts if view.area not in now.parts else ()),
        year=now.period.year,
        quarter=now.period.quarter,
        history=[LocalYear(year=s.period.year, **dict(s.employment())) for s in years],
        trend=next(filter(None, map(now.since, years[:-1])), None),
        source=SOURCE,
    )


def _earlier(view: View) -> Iterator[Sum]:
    """Within today's boundaries, and made as today's figure is, or else exactly."""
    now = view.sum
    members = areas.counties(view.area, now.period.year)
    for year in range(now.period.year - YEARS + 1, now.period.year):
        same = replace(now, period=Period(year, now.period.quarter))
        is_unchanged = areas.counties(view.area, year) == members
        ways = [[view.area]] if is_unchanged else []
        if members:
            ways.append(list(members))
        exact = (s for parts in ways if (s := replace(same, parts=parts)).is_exact)
        if same.is_at_hand and list(now.parts) in ways:
            yield same
        elif now.is_exact and (other := next(exact, None)):
            yield other


def picture(view: View, site: Site) -> LocalPicture:
    now, own = view.sum, local(view)
    nation = replace(now, parts=[NATION])
    before = (naics.in_year(now.asked, year.year) for year in own.history)
    fields: dict[str, Any] = {
        "also_in": site.also_in if own.area.kind == "county" else [],
        "earlier_codes": sorted({code for codes in before for code in codes} - set(now.codes)),
        "nation": local(View(NATION, nation)) if nation.is_exact else None,
    }
    if now.codes == [naics.ALL]:
        return LocalPicture(**dict(own), **fields, **_economy(now))
    economy, each = replace(now, asked=[naics.ALL]), (replace(now, asked=[c]) for c in now.codes)
    return LocalPicture(
        **dict(own),
        **fields,
        economy=economy.employment() if economy.is_exact else None,
        parts=[part.employment() for part in each] if len(now.codes) > 1 else [],
        broader=_broader(now) if own.jobs is None else None,
    )


def _broader(now: Sum) -> Employment | None:
    for codes in wider_levels(now.codes):
        if (wider := replace(now, asked=codes)).is_at_hand and wider.jobs:
            return wider.employment()
    return None


def wider_levels(codes: Sequence[str]) -> Iterator[list[str]]:
    """Level by level, short of all industries."""
    for step in range(max(len(naics.wider(code)) for code in codes) - 1):
        ups = ([code, *naics.wider(code)[:-1]][: step + 2][-1] for code in codes)
        yield naics.outermost(ups)


def _economy(now: Sum) -> dict[str, Any]:
    listed = {code for part in now.parts for code in now.job_figures.of(now.period, part)}
    sums = (replace(now, asked=[code]) for code in naics.groups() if code in listed)
    every = [_bounded(some) for some in sums if some.is_at_hand and some.jobs]
    sizeable = [some for some in every if (some.jobs or 0) >= LEAST_OF_AREA * now.jobs]

    def first(among: list[Employment], key: Callable[[Employment], float]) -> list[Employment]:
        return sorted((some for some in among if key(some) > 0), key=key, reverse=True)[:LISTED]

    return {
        "largest": first(every, lambda some: some.jobs or 0),
        "specialised": first(sizeable, lambda some: (some.location_quotient or 0) - 1),
        "growing": first(sizeable, lambda some: some.change or 0),
    }


def _bounded(some: Sum) -> Employment:
    """For a ranking, in which a quotient that is a lower bound is better than none."""
    found = some.employment()
    return (
        found if some.is_exact else found.model_copy(update={"location_quotient": some.quotient()})
    )


def hubs(job_figures: JobFigures, codes: Sequence[str]) -> Hubs | None:
    for period in job_figures.periods:
        nation = Sum(job_figures, period, [NATION], codes)
        is_whole = all((period, code) in job_figures.whole_industries for code in nation.codes)
        if is_whole and nation.is_exact and nation.jobs:
            break
    else:
        return None
    every = (
        _metro(job_figures, period, m, codes) for m in areas.metros(period.year >= areas.REDRAWN)
    )
    found = sorted((v for v in every if v and v.sum.jobs), key=lambda view: -view.sum.jobs)
    least = round(LEAST_OF_NATION * nation.jobs)
    quotients = {v.area: _bounded(v.sum).location_quotient for v in found if v.sum.jobs >= least}
    dense = [view for view in found if (quotients.get(view.area) or 0) > 1]
    dense.sort(key=lambda view: -(quotients[view.area] or 0))

    def hub(view: View) -> Local:
        quotient = _bounded(view.sum).location_quotient
        return local(view).model_copy(update={"location_quotient": quotient})

    return Hubs(
        nation=local(View(NATION, nation)),
        largest=list(map(hub, found[:HUBS])),
        concentrated=list(map(hub, dense[:LISTED])),
        least=least,
    )
