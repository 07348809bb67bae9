"""How the graph's lists and figures differ from those of the last digest."""

from collections.abc import Iterable, Iterator

from kgreport.analysis import changes, ranking
from kgreport.analysis.members import of_companies
from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence, GroupEvidence
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.core.text.money import money
from kgreport.core.text.names import company_key
from kgreport.core.text.people import names_someone_new
from kgreport.digests.memory import Event, Figures, Listed, Stated


def listed(evidence: Evidence, before: Listed | None) -> Listed:
    """Where the comparison's query failed, the earlier rank stands."""
    names = {company.id: company.name for company in evidence.companies}
    if evidence.kind == "screen":
        return Listed(names=names, organizations=evidence.total)
    if not isinstance(evidence, GroupEvidence):
        return Listed(names=names, organizations=len(names))
    totals, compared = evidence.totals, evidence.comparison
    members = of_companies(evidence.companies, RANKING)
    by_size = ranking.in_order(members, members.rows, RANKING, len(names))
    names = {members.ids[row]: names[members.ids[row]] for row in by_size}
    rank = before.model_dump(include={"city_rank", "leading_city", "ranked_by"}) if before else {}
    if compared:
        first = next((s for s in compared.others if s.rank == 1 and not s.tied), None)
        rank = {
            "city_rank": compared.own and compared.own.rank,
            "leading_city": first.label if first and evidence.kind == "industry" else None,
            "ranked_by": f"{compared.basis} by area" if compared.is_by_area else compared.basis,
        }
    return Listed(
        names=names,
        organizations=totals.organizations,
        figures={
            name: total.sum for name, total in totals.figures.items() if total.sum is not None
        },
        main_leader=totals.of(MAIN).leader,
        leaves_out_old=True,
        is_by_area=is_by_area(evidence),
        has_old=any(total.old for total in totals.figures.values()),
        **rank,
    )


def is_by_area(evidence: Evidence) -> bool:
    return evidence.kind == "city" and evidence.is_area


def figures(company: Company, measures: Iterable[Measure], before: Figures | None) -> Figures:
    """A chief executive whom one file leaves out is not new when the next names them again."""
    stated = {m: figure for m in measures if not m.of and (figure := company.figure(m))}
    earlier = {
        m.name: {
            year: f.value for year, f in company.years(m).items() if f.year and year != now.year
        }
        for m, now in stated.items()
    }
    return Figures(
        figures={m.name: Stated(figure.value, figure.year) for m, figure in stated.items()},
        earlier={name: years for name, years in earlier.items() if years},
        ceo=company.ceo or (before.ceo if before else None),
        is_dissolved=bool(company.dissolved),
    )


def _as_now(before: Listed, now: Listed) -> dict[str, str]:
    """A company that has only a new id, or only a new name, has not come or gone."""
    ids = {company_key(name): key for key, name in now.names.items() if key not in before.names}
    return {
        key if key in now.names else ids.get(company_key(name), key): name
        for key, name in before.names.items()
    }


def screen_changes(before: Listed, now: Listed, top: int | None) -> Iterator[Event]:
    """With no `top`, the end of a list that is cut short is no line that anyone crosses."""
    was = _as_now(before, now)
    was_cut, is_cut = len(was) < before.organizations, len(now.names) < now.organizations
    if top or not (was_cut or is_cut):
        # One that was below the line, or is now, may meet the conditions all the same.
        if entered := [name for key, name in now.names.items() if key not in was]:
            yield Event("entered_top" if was_cut else "entered", after=entered)
        if exited := [name for key, name in was.items() if key not in now.names]:
            yield Event("exited_top" if is_cut else "exited", before=exited)
    if before.organizations != now.organizations:
        yield Event("matching", before=before.organizations, after=now.organizations)


def list_changes(before: Listed, now: Listed, top: int) -> Iterator[Event]:
    was = _as_now(before, now)
    if len(before.names) == before.organizations and len(now.names) == now.organizations:
        if joined := [name for key, name in now.names.items() if key not in was]:
            yield Event("joined", after=joined)
        if left := [name for key, name in was.items() if key not in now.names]:
            yield Event("left", before=left)
    elif before.organizations != now.organizations:
        yield Event("count", before=before.organizations, after=now.organizations)
    yield from _ranks(was, now.names, top)

    leaders = [next(iter(names.values()), None) for names in (was, now.names)]
    richest = [before.main_leader, now.main_leader]
    is_renamed = any([name, now.names.get(key)] == richest for key, name in was.items())
    is_told = richest == leaders and not now.figures.get(RANKING[0].name)  # size then means this
    if (
        all(richest)
        and richest[0] != richest[1]
        and not (is_told or is_renamed)
        and now.is_like(before)
    ):
        yield Event("main_leader", now.main_leader or "", before.main_leader)
    if before.ranked_by == now.ranked_by:
        if before.city_rank and now.city_rank and before.city_rank != now.city_rank:
            yield Event("city_rank", before=before.city_rank, after=now.city_rank)
        if now.leading_city and before.leading_city != now.leading_city:
            yield Event("leading_city", now.leading_city, before.leading_city)


def total_changes(before: Listed, now: Listed, measures: Iterable[Measure]) -> Iterator[Event]:
    """For a list too long to show which company is behind them."""
    for measure in measures:
        was, is_now = before.figures.get(measure.name), now.figures.get(measure.name)
        if (
            was
            and is_now
            and now.is_like(before)
            and _shown(was, measure) != _shown(is_now, measure)
        ):
            yield Event("total", before=was, after=is_now, measure=measure)


def _shown(value: float, measure: Measure) -> object:
    """A change in money that rounding hides is none."""
    return money(value) if measure.is_money else value


def _ranks(was: dict[str, str], now: dict[str, str], top: int) -> Iterator[Event]:
    """Those that only shift because another came, went or overtook them are not named."""
    places = {key: place for place, key in enumerate(was, 1)}
    order = list(now)
    for place, key in enumerate(order[:top], 1):
        if place == 1 and was and places.get(key) != 1:
            yield Event("leader", now[key], next(iter(was.values())))
        elif places.get(key, 0) > place and any(
            places.get(other, len(was)) < places[key] for other in order[place:]
        ):
            yield Event("rank", now[key], places[key], place)


def _measure_changes(
    company: Company, measure: Measure, before: Figures, now: Figures
) -> Iterator[Event]:
    """A new year is news. Another value for a year that was known is a correction."""
    name = company.name
    was, latest = before.figures.get(measure.name), now.figures.get(measure.name)
    old, new = (
        known.earlier.get(measure.name, {})
        | ({last.year: last.value} if last and last.year else {})
        for known, last in ((before, was), (now, latest))
    )
    if was and latest and was.year and latest.year and was.year <= latest.year:
        if was.year < latest.year:
            yield _new_year(company, measure, was, latest)
    elif len({stated and _shown(stated.value, measure) for stated in (was, latest)}) > 1:
        yield Event("figure", name, was, latest, measure)
    for year in sorted(old.keys() & new.keys(), reverse=True):
        if _shown(old[year], measure) != _shown(new[year], measure):
            yield Event(
                "corrected", name, Stated(old[year], year), Stated(new[year], year), measure
            )


def _new_year(company: Company, measure: Measure, was: Stated, latest: Stated) -> Event:
    """It is set beside the earlier year only if the two figures shown can be compared."""
    change = changes.of_company(company, measure, was.year, latest.year)
    if was.year in company.years(measure):
        basis = Stated(change.then.value, was.year) if change and not change.publisher else None
    else:  # the graph no longer has that figure, so only a company's one source vouches for it
        basis = None if "; " in (company.source or "") else was
    return Event("new_year", company.name, basis, latest, measure, None if basis else was)


def figure_changes(
    company: Company, measures: Iterable[Measure], before: Figures, now: Figures
) -> Iterator[Event]:
    name = company.name
    for measure in measures:
        yield from _measure_changes(company, measure, before, now)
    if now.ceo and names_someone_new(before.ceo or "", now.ceo):
        yield Event("ceo", name, before.ceo, now.ceo)
    if now.is_dissolved and not before.is_dissolved:
        yield Event("dissolved", name)
