"""Which charts a report has. One with nothing to compare is left out."""

import datetime as dt
from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CompanyEvidence,
    Evidence,
    GroupEvidence,
    ScreenEvidence,
    SideBySide,
)
from kgreport.core.local import Employment, Local
from kgreport.core.measures import MAIN, MARGIN, RANKING, Measure
from kgreport.core.text.money import money
from kgreport.core.text.names import short_name
from kgreport.reports import sheet, sides, tables
from kgreport.reports.charts import links, shapes
from kgreport.reports.charts.shapes import Bar, Chart, Dot, Line, Mark
from kgreport.reports.phrases import amount, at_least, change, day, number, period, scale_of

BARS, LINES, DOTS, HUBS, TIED = 8, 5, 12, 8, 12  # the most of each that stays readable
_AT_LEAST = "+: at least; a part is withheld."


def charts(e: Evidence) -> dict[str, Chart]:
    match e.kind:
        case "company":
            firms = [e.company, *e.dossier.peers]
            found = {"price": _price(e), "trend": _trend(e), "network": _relations(e)}
            found |= {name: _parts(*own) for name, own in sheet.breakdowns(e).items()}
            found |= {
                "peers": _sizes(firms, MAIN, [e.company]),
                "margins": _margins(firms, e.company),
            }
        case "screen":
            found = {"groups": _groups(e), "margins": _margins(tables.listed(e))}
            found["companies"] = (
                None if e.by else _sizes(e.companies, tables.asked(e)[0], keep_order=True)
            )
        case "comparison":
            found = _sides(e)
        case "connection" | "exposure" | "network" | "deals":
            found = links.charts(e)
        case "answer":
            found = {}
        case _:
            found = _group(e)
    return {name: chart for name, chart in found.items() if chart}


def _group(e: GroupEvidence) -> dict[str, Chart | None]:
    firms = [company for company in e.companies if e.is_main(company)]
    firms = firms if len(firms) > 1 else e.companies
    is_mixed = 0 < e.totals.headquartered < e.totals.organizations and e.kind == "city"
    based = [company for company in firms if company.headquartered] if is_mixed else None
    sizes = (
        _sizes(firms, m, based, "Dark: based here.") for m in (*tables.asked(e), *RANKING[::-1])
    )
    found = {"companies": next(filter(None, sizes), None), "margins": _margins(firms)}
    found |= {"trend": _trend(e), "prices": _prices(e), "network": _links(e)}
    if e.kind == "city" and (own := e.local):
        found |= {"jobs": _jobs(own), "pay": _pay(own, own.economy, own.nation)}
        found["industries"] = _by_jobs(
            f"The largest industries: jobs, {period(own)}", [(t.title, t) for t in own.largest]
        )
    if e.kind == "industry" and (hubs := e.hubs):
        places = [
            (place.area.short.removeprefix("the ").removesuffix(" metro area"), place)
            for place in hubs.largest
        ]
        found["hubs"] = _by_jobs(f"US jobs by metro area, {period(hubs.nation)}", places)
    return found


def _title(measure: Measure) -> str:
    return f"Worldwide {measure.word}" if measure in RANKING else measure.word.capitalize()


def _sizes(
    firms: Sequence[Company],
    measure: Measure,
    strong: Sequence[Company] | None = None,
    key: str = "",
    keep_order: bool = False,
) -> Chart | None:
    known = [(company, figure.value) for company in firms if (figure := company.current(measure))]
    known = known if keep_order else sorted(known, key=lambda pair: -pair[1])
    ids = {company.id for company in strong or ()}
    usual = tables.common_year((company for company, _ in known[:BARS]), measure)

    def bar(company: Company, value: float) -> Bar:
        year = company.figures[measure.name].period
        other = "" if year == usual else f" ({year or 'undated'})"
        is_strong = strong is None or company.id in ids
        return Bar(company.name, value, amount(value, measure) + other, is_strong)

    rows = [bar(*pair) for pair in known[:BARS]]
    if len(rows) < 2 or measure.is_timeless:
        return None
    title = _title(measure) + (f", {usual}" if usual else "")
    if usual and any(company.figures[measure.name].period != usual for company, _ in known[:BARS]):
        title += " unless marked"
    return shapes.bars(title, rows, "" if all(row.is_strong for row in rows) else key)


def _margins(firms: Sequence[Company], own: Company | None = None) -> Chart | None:
    """A loss beyond all revenue would flatten the rest."""
    known = [
        Dot(short_name(c.name), size, 100 * margin, own in (None, c))
        for c in firms
        if c.current(MAIN)
        and c.current(MARGIN)
        and (size := c.value(MAIN))
        and size > 0
        and (margin := c.value(MARGIN)) is not None
        and abs(margin) <= 1
    ]
    dots = sorted(known, key=lambda dot: (not dot.is_strong, -dot.x))[:DOTS]
    told = "; ".join(f"{dot.label}: {money(dot.x)}, {dot.y:.1f}%" for dot in dots)
    title = (
        f"Net margin against revenue, the {DOTS} largest"
        if len(known) > DOTS
        else "Net margin against worldwide revenue"
    )
    drawn = {dot.label for dot in dots}
    margins = (c.figure(MARGIN) for c in firms if short_name(c.name) in drawn)
    if years := sorted({own.period for own in margins if own and own.period}):
        title += ", " + " to ".join(dict.fromkeys(map(str, (years[0], years[-1]))))
    return shapes.scatter(title, f"{told}.", dots, money) if len(dots) > 2 else None


def _parts(title: str, parts: Sequence[sheet.Part]) -> Chart:
    rows = [Bar(p.name, p.revenue, money(p.revenue), not p.is_rest) for p in parts]
    return shapes.bars(title, rows)


def _jobs(own: Local) -> Chart | None:
    rows = [
        Bar(
            str(y.year),
            y.jobs or 0,
            "withheld" if y.jobs is None else at_least(number(y.jobs), y.withheld),
            not y.withheld,
        )
        for y in own.history
    ]
    if sum(bool(row.value) for row in rows) < 2:
        return None
    key = _AT_LEAST if any(row.shown.endswith("+") for row in rows) else ""
    return shapes.columns(f"Jobs in {own.area.short}", rows, key)


def _pay(own: Local, area: Employment | None, nation: Employment | None) -> Chart | None:
    whole = "All private employers here" if own.naics else ""
    every = {"This industry here" if whole else "Here": own, whole: area}
    every["This industry in the US" if whole else "In the US"] = nation
    rows = [Bar(name, e.pay, money(e.pay), e is own) for name, e in every.items() if e and e.pay]
    span = f"a year, {own.year}" if own.annual_pay else f"a week, quarter to {period(own)}"
    return shapes.bars(f"Average pay {span}", rows) if own.pay and len(rows) > 1 else None


def _by_jobs(title: str, each: Sequence[tuple[str, Employment]]) -> Chart | None:
    rows = [Bar(name, e.jobs, at_least(number(e.jobs), e.withheld)) for name, e in each if e.jobs]
    key = _AT_LEAST if any(e.withheld for _, e in each) else ""
    return shapes.bars(title, rows, key) if len(rows) > 1 else None


def _bar(row: sides.Row, cell: sides.Cell) -> Bar:
    note = cell.when if row.when is None else ""
    if cell.total and cell.total.known < cell.companies:
        note = f"{number(cell.total.known)} of {number(cell.companies)} companies"
    shown = at_least(amount(cell.value or 0, row.measure), cell.is_withheld)
    return Bar(f"{cell.name} ({note})" if note else cell.name, cell.value or 0, shown)


def _sides(e: SideBySide) -> dict[str, Chart | None]:
    found: dict[str, Chart | None] = {}
    for row in sides.contests(e):
        bars = [_bar(row, cell) for cell in row.ranked]
        title = ", ".join(filter(None, [_title(row.measure), row.when]))
        found[row.measure.name] = shapes.bars(title, bars)
    found = dict(list(found.items())[: 3 if e.of == "companies" else 4])
    if e.of == "companies":
        return found | {"trend": _trend(e), "margins": _margins(e.companies), "prices": _prices(e)}
    pasts = [
        Line(name, {y.year: y.jobs for y in item.local.history if y.jobs})
        for name, item in zip(sides.names(e), e.cities, strict=True)
        if item.local
    ]
    found = {name: chart for name, chart in found.items() if name != sides.SITES.name}
    return found | {
        "trend": _yearly("Jobs over the years", [p for p in pasts if len(p.points) > 1][:LINES], "")
    }


def _groups(e: ScreenEvidence) -> Chart | None:
    measure, groups = tables.asked(e)[0], tables.groups(e)[0][:BARS]
    if not e.sort or measure.is_timeless:
        title = "Number of companies"
        rows = [Bar(g.name, g.organizations, number(g.organizations)) for g in groups]
    else:
        title, figures = _title(measure), ((g.name, g.figures.get(measure.name)) for g in groups)
        rows = [
            Bar(n, f.value, amount(f.value, measure))
            for n, f in figures
            if f and f.value is not None
        ]
    return shapes.bars(f"{title}, by {e.by}", rows) if len(rows) > 1 else None


def _trend(e: Evidence) -> Chart | None:
    for measure in (*tables.asked(e), *e.measures.values()):
        firms = [
            c
            for c in e.leaders
            if e.kind == "company" or c.current(measure) or not c.figure(measure)
        ]
        pasts = [
            Line(
                c.name, {y: f.value for y, f in c.years(measure).items()}, breaks=c.breaks(measure)
            )
            for c in firms
        ]
        if series := [past for past in pasts if len(past.points) > 1][:LINES]:
            unit = {"fraction": "percent", "money": "US dollars"}.get(measure.unit, "")
            return _yearly(_title(measure), series, unit)
    return None


def _yearly(title: str, series: Sequence[Line], unit: str) -> Chart | None:
    if not series:
        return None
    most = max(abs(value) for line in series for value in line.points.values())
    scale, word = scale_of(most)
    scale, word = (0.01, "") if unit == "percent" else (scale, word)
    title += f", in {unit}" if (unit := " of ".join(filter(None, [word, unit]))) else ""
    series = [
        line._replace(points={x: y / scale for x, y in line.points.items()}) for line in series
    ]
    every = [int(year) for line in series for year in line.points]
    years = range(min(every), max(every) + 1)

    def shown(value: float) -> str:
        return f"{value:,.{0 if most / scale >= 100 else 1}f}"

    is_broken = any(line.breaks for line in series)
    if len(series) == 1 and len(own := series[0].points) == len(years) <= 12:
        marks = dict.fromkeys(series[0].breaks, "†")
        rows = [Bar(f"{year}{marks.get(year, '')}", own[year], shown(own[year])) for year in years]
        key = "†: from another publisher than the year before." if is_broken else ""
        return shapes.columns(f"{series[0].label}: {title[0].lower()}{title[1:]}", rows, key)
    key = "A line also breaks off where the publisher changes." if is_broken else ""
    ends = ((line.label, [min(line.points.items()), max(line.points.items())]) for line in series)
    told = (f"{name}: " + ", ".join(f"{shown(y)} in {x}" for x, y in own) for name, own in ends)
    ticks = {float(year): str(year) for year in years}
    return shapes.lines(title, "; ".join(told) + ".", series, ticks, yearly=True, key=key)


def _days(first: dt.date, last: dt.date) -> dict[float, str]:
    return {first.toordinal(): day(first), last.toordinal(): day(last)}


def _prices(e: Evidence) -> Chart | None:
    """Lines that start on one day. A share with a shorter history would distort the others."""
    quotes = [(c.name, c.quote) for c in e.leaders if c.quote and len(c.quote.closes) > 1]
    if not quotes:
        return None
    last = max(quote.date for _, quote in quotes)
    current = [(name, quote) for name, quote in quotes if (last - quote.date).days < 8][:LINES]
    first = min(min(quote.closes) for _, quote in current)
    indices = {q.index.name: q.index.closes for _, q in current if q.index}
    every = [(name, q.closes, False) for name, q in current] + [(*i, True) for i in indices.items()]
    series = [
        Line(name, {d.toordinal(): 100 * own[d] / own[min(own)] for d in sorted(own)}, is_index)
        for name, own, is_index in every
        if own and abs((min(own) - first).days) < 8
    ]
    told = "; ".join(f"{n.label}: {change(n.points[max(n.points)] / 100 - 1)}" for n in series)
    title = "Share prices, with the first day as 100"
    return shapes.lines(title, f"{told}.", series, _days(first, last)) if series else None


def _price(e: CompanyEvidence) -> Chart | None:
    """The company's closes, with the numbers that its main stories have on the page."""
    prices = e.dossier.prices
    if not prices or len(closes := dict(sorted(prices.closes.items()))) < 2:
        return None
    marks = [
        Mark(min(d for d in closes if d >= story.date).toordinal(), n, story.tone or 0)
        for n, story in enumerate(tables.main_stories(e), 1)
        if story.date and prices.first_day <= story.date <= max(closes)
    ]
    (_, start), *_, (_, end) = closes.items()
    return shapes.lines(
        f"Closing price, in {'points' if e.dossier.is_index else prices.currency}",
        f"From {start:,.2f} on {day(min(closes))} to {end:,.2f} on {day(max(closes))}.",
        [Line(e.company.name, {d.toordinal(): close for d, close in closes.items()})],
        _days(prices.first_day, prices.last_day),
        marks=marks,
        key="Numbers are stories: green for a good tone, orange for a bad one." if marks else "",
    )


def _links(e: GroupEvidence) -> Chart | None:
    links = e.links[:HUBS]
    names = list(dict.fromkeys(name for link in links for name in link.companies))[:TIED]
    hubs = [(n.through, n.kind, [name for name in n.companies if name in names]) for n in links]
    hubs = [hub for hub in hubs if hub[2]]
    return shapes.network("The companies, and what ties them together", hubs) if hubs else None


def _relations(e: CompanyEvidence) -> Chart | None:
    """A few of each kind."""
    every = sheet.relations(e)
    most = max(1, HUBS // len(every)) if every else 0
    hubs = [
        (name, related.one, [e.company.name])
        for related in every.values()
        for name in related.names[:most]
    ]
    return shapes.network(f"Some links of {e.company.name}", hubs) if len(every) > 1 else None
