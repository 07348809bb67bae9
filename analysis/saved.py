"""The companies of a report's evidence as records, so that it can be asked with no graph."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kgreport.analysis import ranking
from kgreport.analysis.links.records import LinkRecords
from kgreport.analysis.members import Members, of_companies
from kgreport.analysis.records import Listing, UnanswerableError
from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.measures import DERIVED, Measure
from kgreport.core.questions import GroupBy, Linked
from kgreport.core.sets import CompanySet, Condition


class SavedRecords:
    """It knows no places, industries or links, so sets must name their companies or take all."""

    def __init__(self, companies: Sequence[Company], measures: Mapping[str, Measure]) -> None:
        self._companies = {company.id: company for company in companies}
        self.measures = measures

    @property
    def companies(self) -> list[Company]:
        return list(self._companies.values())

    @property
    def links(self) -> LinkRecords:
        raise UnanswerableError("A saved report has only some links.")

    def members(
        self, of: CompanySet, measures: Sequence[Measure], by: GroupBy | None = None
    ) -> Members:
        if by:
            raise UnanswerableError(f"A saved report cannot be grouped by {by}.")
        return of_companies(self._chosen(of, measures)[0], measures)

    def first(self, of: CompanySet, measure: Measure, ascending: bool, limit: int) -> Listing:
        companies, unjudged = self._chosen(of, [measure])
        first = _first(companies, measure, ascending, limit)
        ranked = [company for company in companies if company.figure(measure)]
        return Listing(first, len(companies), len(ranked), unjudged)

    def linked(self, of: CompanySet) -> tuple[list[Linked], int]:
        raise UnanswerableError("A saved report has only some links.")

    def most_linked(self, of: CompanySet, role: str, limit: int) -> list[Linked]:
        raise UnanswerableError("A saved report has only some links.")

    def _chosen(self, of: CompanySet, needed: Sequence[Measure] = ()) -> tuple[list[Company], int]:
        if lacking := of.parts - {"within", "names", "where", "top", "year"}:
            raise UnanswerableError(f"A saved report cannot choose companies by {min(lacking)}.")
        allowed = {c.id: c for c in self._chosen(of.within)[0]} if of.within else self._companies
        ids = [key for key in dict.fromkeys(of.ids) if key in allowed] if of.names else allowed
        names = [test.measure for test in of.where] + ([of.top.measure] if of.top else [])
        ratios = [m for m in (*needed, *(self.measures[name] for name in names)) if m.of]
        companies = [self._in_year(_with(self._companies[key], ratios), of.year) for key in ids]
        verdicts = [{self._passes(c, test) for test in of.where} for c in companies]
        chosen = [c for c, own in zip(companies, verdicts, strict=True) if own <= {True}]
        unjudged = len([own for own in verdicts if False not in own and None in own])
        if of.top:
            measure = self.measures[of.top.measure]
            known = [company for company in chosen if company.figure(measure)]
            chosen = _first(known, measure, of.top.ascending, of.top.count)
        return chosen, unjudged

    def _passes(self, company: Company, test: Condition) -> bool | None:
        value = self._in_year(company, test.year).value(self.measures[test.measure])
        return None if value is None else test.holds(value)

    def _in_year(self, company: Company, year: int | None) -> Company:
        if not year:
            return company
        own = [self.measures[name] for name in {*company.figures, *company.history}]
        figures = {
            m.name: company.figure(m) if m.is_timeless else company.years(m).get(year) for m in own
        }
        asked_for = {name: replace(f, is_old=False) for name, f in figures.items() if f}
        past = {measure.name: list(company.years(measure).values()) for measure in own}
        return company.model_copy(update={"figures": asked_for, "history": past})


def _with(company: Company, ratios: Sequence[Measure]) -> Company:
    """With those ratios that were not saved, worked out as a graph would."""
    for ratio in ratios:
        if ratio.name in company.figures or ratio.name in company.history:
            continue
        parts = [company.figure(part) for part in ratio.parts]
        series = {
            part.name: [now, *reversed([f for f in company.years(part).values() if f != now])]
            for part, now in zip(ratio.parts, parts, strict=True)
            if now
        }
        figures, past = history.unfolded(series, [] if ratio in DERIVED else [ratio])
        update: dict[str, object] = {}
        if figure := figures.get(ratio.name):
            figure.is_old = any(part and part.is_old for part in parts)
            update["figures"] = company.figures | {ratio.name: figure}
        if ratio.name in past:
            update["history"] = company.history | {ratio.name: past[ratio.name]}
        company = company.model_copy(update=update)
    return company


def _first(
    companies: list[Company], measure: Measure, ascending: bool, limit: int
) -> list[Company]:
    members = of_companies(companies, [measure])
    rows = ranking.in_order(members, members.rows, [measure], limit, ascending=ascending)
    return [companies[row] for row in rows]
