"""The United States: the BLS's Quarterly Census of Employment and Wages (QCEW).

Imported figures come first, and what the web has is added. An industry's slice holds every county,
so one request a year serves any metro area and any number of cities.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kgreport.core.errors import UsageError
from kgreport.core.evidence import City
from kgreport.core.local import EVERY_JOB, Hubs, JobFigures, LocalOutcome
from kgreport.sources.jobs import Inquiry, LocalResult, areas, naics, picture
from kgreport.sources.jobs.areas import NATION, REDRAWN, Site
from kgreport.sources.jobs.picture import YEARS, View

if TYPE_CHECKING:
    from kgreport.sources.jobs.fetching import Fetcher, Slice


def pictures(cities: Sequence[City], inquiry: Inquiry) -> list[LocalResult]:
    if not (codes := _codes(inquiry)):
        return [(None, "unmatched")] * len(cities)
    sites = [_site(city, inquiry) for city in cities]
    placed = [site for site in sites if site]
    wanted = sorted({area for site in placed for y in (0, REDRAWN) for area in _areas(site, y)})
    job_figures = _stored(inquiry, [*wanted, NATION], codes)

    def chosen() -> list[View | None]:
        each = [
            picture.views(job_figures, site, codes, inquiry.kind) if site else [] for site in sites
        ]
        each = [[v for v in views if v.sum.period.order <= inquiry.until] for views in each]
        periods = [{view.sum.period for view in views} for views in each if views]
        common = set.intersection(*periods) if periods else set()
        return [
            next((v for v in own if v.sum.period in common or not common), None) for own in each
        ]

    with _fetching(job_figures, inquiry, bool(placed)) as web:
        if web:
            web.get(_by_industry(codes, inquiry))
        if web and not web.has_failed and sum(map(bool, chosen())) < len(placed):
            web.get(_by_area(placed, inquiry))
        if web and not web.has_failed:
            web.get(s for pair in zip(chosen(), sites, strict=True) for s in _more(*pair, inquiry))
    failed = bool(web and web.has_failed)
    return [
        (picture.picture(view, site), "partial" if failed else "ok")
        if view and site
        else (None, "unplaced" if not site else "unavailable" if failed else "empty")
        for view, site in zip(chosen(), sites, strict=True)
    ]


def hubs(inquiry: Inquiry) -> tuple[Hubs | None, LocalOutcome]:
    if not (codes := _codes(inquiry)):
        return None, "unmatched"
    job_figures = _stored(inquiry, None, codes)
    with _fetching(job_figures, inquiry, True) as web:
        if web:
            web.get(_by_industry(codes, inquiry))
    job_figures.whole_industries = {
        key for key in job_figures.whole_industries if key[0].order <= inquiry.until
    }
    found, failed = picture.hubs(job_figures, codes), web and web.has_failed
    if found:
        return found, "partial" if failed else "ok"
    return None, "unavailable" if failed else "empty"


def _codes(inquiry: Inquiry) -> list[str]:
    """None at all, unless every industry has some."""
    each = [inquiry.codes] if inquiry.codes else list(map(naics.of, inquiry.industries))
    if not all(each):
        return []
    return naics.outermost(code for codes in each for code in codes) or [naics.ALL]


def _site(city: City, inquiry: Inquiry) -> Site | None:
    site = areas.site(city)
    if site and inquiry.kind == "metro" and not (site.metro_in(0) or site.metro_in(REDRAWN)):
        raise UsageError(f"{city.label} is in no metro area. Use --area county.")
    return site


def _areas(site: Site, year: int) -> list[str]:
    metro = site.metro_in(year)
    return [site.county_in(year), *([metro, *areas.counties(metro, year)] if metro else [])]


def _stored(inquiry: Inquiry, wanted: Sequence[str] | None, codes: list[str]) -> JobFigures:
    if not inquiry.stored:
        return JobFigures()
    every = [code for year in (0, naics.EDITION) for code in naics.in_year(codes, year)]
    every += [wider for code in every for wider in naics.wider(code) if wanted]
    more = naics.groups() if codes == [naics.ALL] else []
    return inquiry.stored(wanted, sorted({*every, *more, EVERY_JOB}))


@contextmanager
def _fetching(
    job_figures: JobFigures, inquiry: Inquiry, is_needed: bool
) -> Iterator["Fetcher | None"]:
    if inquiry.settings.no_web or not is_needed:
        yield None
        return
    from kgreport.sources.jobs.fetching import Fetcher

    fetcher = Fetcher(job_figures, inquiry.settings, inquiry.deadline)
    try:
        yield fetcher
    finally:
        fetcher.close()


def _by_industry(codes: list[str], inquiry: Inquiry) -> Iterator["Slice"]:
    from kgreport.sources.jobs.fetching import Slice, released

    years = [period for period in released(inquiry.until, YEARS) if not period.quarter]
    for period in years:
        totals = [naics.ALL] if period == years[0] else []  # of which a quotient is a share
        for code in (*naics.in_year(codes, period.year), *totals):
            yield Slice(period, "industry", code)


def _by_area(sites: list[Site], inquiry: Inquiry) -> Iterator["Slice"]:
    """Where the yearly industry files lack a place, its own files may have it, or a quarter's."""
    from kgreport.sources.jobs.fetching import Slice, released

    recent = released(inquiry.until, 2)
    for period in released(inquiry.until, YEARS + 1):
        if period in recent or not period.quarter:
            own = (area for site in sites for area in _areas(site, period.year)[:2])
            yield from (Slice(period, "area", area) for area in own)


def _more(view: View | None, site: Site | None, inquiry: Inquiry) -> Iterator["Slice"]:
    """What the chosen period still lacks: an economy's industries, counties, a broader industry."""
    from kgreport.sources.jobs.fetching import Slice

    if not (view and site):
        return
    now, period = view.sum, view.sum.period
    has_counties = all((period, code) in now.job_figures.whole_industries for code in now.codes)
    if now.codes == [naics.ALL] or not has_counties:
        county, *metro = _areas(site, period.year)
        own = [county] if inquiry.kind == "county" or not metro else metro[1:]
        yield from (Slice(period, "area", area) for area in (*own, NATION))
        return
    yield Slice(period, "industry", naics.ALL)
    for codes in picture.wider_levels(now.codes) if not now.jobs and not now.is_exact else ():
        yield from (Slice(period, "industry", code) for code in codes)
