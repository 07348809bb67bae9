"""CSV: a header, and a line for each company, compared city or group."""

from collections.abc import Iterator, Sequence

from kgreport.core.evidence import AnswerEvidence, Evidence, LinksEvidence, SideBySide
from kgreport.core.figures import Group
from kgreport.reports import sides, tables
from kgreport.reports.links import data as link_data

Lines = Iterator[list[object]]


def lines(evidence: Evidence) -> Lines:
    if isinstance(evidence, LinksEvidence):
        return _rows(next(iter(link_data.sheets(evidence).values())))
    if evidence.kind == "comparison":
        return _sides(evidence)
    if evidence.kind == "screen" and evidence.by:
        return _groups(evidence.groups, list(evidence.measures))
    if evidence.kind == "answer" and evidence.groups:
        return _groups(evidence.groups, list(evidence.measures))
    if evidence.kind == "answer" and not evidence.companies:
        return _facts(evidence)
    return _companies(evidence)


def _plain(value: float | None) -> float | None:
    return int(value) if value is not None and float(value).is_integer() else value


def _rows(rows: Sequence[link_data.Row]) -> Lines:
    if rows:
        yield [*rows[0]]
    for row in rows:
        yield [_plain(own) if isinstance(own, float) else own for own in row.values()]


def _facts(evidence: AnswerEvidence) -> Lines:
    yield ["text", "source", "url"]
    for fact in evidence.facts:
        yield [fact.text, "; ".join(fact.sources), fact.url]


def _sides(evidence: SideBySide) -> Lines:
    rows = sides.rows(evidence)
    sums = [row for row in rows if any(cell.total for cell in row.cells)]
    heads = [row.measure.name + end for row in rows for end in ("", "_period", "_withheld")]
    yield ["name", *heads, *(f"{row.measure.name}_known" for row in sums)]
    for n, name in enumerate(sides.names(evidence)):
        line: list[object] = [name]
        for cell in (row.cells[n] for row in rows):
            line += [_plain(cell.value), cell.when, cell.is_withheld]
        totals = (row.cells[n].total for row in sums)
        yield [*line, *(total.known if total else None for total in totals)]


def _groups(groups: Sequence[Group], measures: Sequence[str]) -> Lines:
    names = [name for name in measures if any(name in group.figures for group in groups)]
    yield ["name", "organizations", *(name + end for name in names for end in ("", "_known"))]
    for group in groups:
        line: list[object] = [group.name, group.organizations]
        for figure in map(group.figures.get, names):
            line += [_plain(figure.value), figure.known] if figure else [None, 0]
        yield line


def _companies(evidence: Evidence) -> Lines:
    names = [measure.name for measure in tables.known(evidence, evidence.companies)]
    reasons = link_data.reasons(evidence.likenesses) if evidence.kind == "screen" else {}
    figures = (name + end for name in names for end in ("", "_year"))
    yield ["name", "ticker", "based_in", *figures, *(["score", "reason"] if reasons else [])]
    for company in evidence.companies:
        line: list[object] = [company.name, company.ticker, company.base]
        for figure in map(company.figures.get, names):
            line += [_plain(figure.value), figure.period] if figure else [None, None]
        yield [*line, *reasons.get(company.id, {}).values()]
