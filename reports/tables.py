"""Which rows and columns a report's tables have, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from statistics import mode
from typing import NamedTuple

from kgreport.core.evidence import (
    Company,
    CompanyEvidence,
    Dealing,
    Evidence,
    Group,
    GroupEvidence,
    ScreenEvidence,
    Standing,
)
from kgreport.core.figures import Figure
from kgreport.core.local import Hubs
from kgreport.core.market import Quote
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.core.news import Story
from kgreport.core.text.industries import distinct
from kgreport.reports import ratios, sides
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.phrases import when

MAIN_STORIES = 10
SCREENED, GROUPS = 25, 60  # on a screen's page, unless `--top` says
DEALS, SHEET_DEALS = 300, 4
RISKS, RISK_LETTERS = 8, 750  # on a company's sheet
GROUP_STORIES = 5
YEAR_COLUMNS = 7


class Relation(NamedTuple):
    one: str  # what one of them is called
    kind: str  # of link
    is_through: bool  # is the report's company what the link runs through?


RELATIONS = {
    "parents": Relation("parent", "parent", False),
    "subsidiaries": Relation("subsidiary", "parent", True),
    "board": Relation("board member", "board member", False),
    "investors": Relation("investor", "investor", False),
    "holdings": Relation("holding", "investor", True),
    "suppliers": Relation("supplier", "supplier", False),
    "customers": Relation("customer", "supplier", True),
    "competitors": Relation("competitor", "competitor", False),
}


class Related(NamedTuple):
    names: list[str]
    total: int


def relations(evidence: CompanyEvidence) -> dict[str, Related]:
    """The links of a report's one company, as its investors, subsidiaries and so on."""
    found = {}
    for relation, (_, kind, is_through) in RELATIONS.items():
        links = [
            link
            for link in evidence.links
            if link.kind == kind and (link.through == evidence.company.name) == is_through
        ]
        if links:
            names = links[0].companies if is_through else [link.through for link in links]
            found[relation] = Related(names, links[0].of_this_kind)
    return found


def known(evidence: Evidence, companies: list[Company]) -> list[Measure]:
    """What companies are ranked by, and every other measure that one of these has."""
    has = {name for company in companies for name in company.figures}
    return [m for m in evidence.columns if m in (*RANKING, *asked(evidence)) or m.name in has]


def asked(evidence: Evidence) -> list[Measure]:
    """What the user has sorted by, or set a condition on."""
    names = [evidence.sort]
    if evidence.kind == "screen":
        names = [evidence.sort or MAIN.name, *(test.measure for test in evidence.conditions)]
    return [evidence.measures[name] for name in dict.fromkeys(names) if name]


def listed(evidence: Evidence) -> list[Company]:
    """The companies in a page's table."""
    if evidence.kind == "screen":
        return evidence.companies[: evidence.limit or SCREENED]
    return evidence.leaders


def parted(evidence: Evidence) -> list[tuple[bool, list[Company]]]:
    """Those whose main business it is, and then the others."""
    return [
        (is_main, list(firms)) for is_main, firms in groupby(listed(evidence), evidence.is_main)
    ]


def columns(evidence: Evidence) -> list[Measure]:
    usual = (m for m in known(evidence, listed(evidence)) if m in RANKING or m.is_listed)
    return list(dict.fromkeys((*asked(evidence), *[MAIN] * bool(evidence.featured), *usual)))


def one_time(evidence: Evidence) -> Figure | None:
    """One of the table's figures, if all are of its time, so that no cell need say it."""
    shown = [m for m in columns(evidence) if not m.is_timeless]
    figures = [f for measure in shown for c in listed(evidence) if (f := c.figure(measure))]
    is_one = len(set(map(when, figures))) == 1 and when(figures[0])
    return figures[0] if is_one and (shown[2:] or not figures[0].year) else None


def usual_year(evidence: Evidence) -> str | None:
    """The financial year of most of the table's figures, which then need not say it."""
    shown = [m for m in columns(evidence) if not m.is_timeless]
    years = [f.year for m in shown for c in listed(evidence) if (f := c.figure(m))]
    most = mode(years) if years[6:] else None
    return str(most) if most and 3 * years.count(most) > len(years) else None


def overview(evidence: GroupEvidence) -> list[Measure]:
    """Those with a row of totals."""
    shown = (
        m for m in evidence.measures.values() if m.adds_up or m.is_listed or m in asked(evidence)
    )
    return [measure for measure in shown if evidence.totals.of(measure).known]


def groups(evidence: ScreenEvidence) -> tuple[list[Group], list[Measure]]:
    kept = set(distinct({g.name: g.organizations for g in evidence.groups}))
    shown = [g for g in evidence.groups if evidence.by != "industry" or g.name in kept]
    shown = shown[: evidence.limit or GROUPS]
    has = {name for group in shown for name in group.figures}
    usual = (m for m in evidence.columns if (m in RANKING or m.is_listed) and m.name in has)
    return shown, list(dict.fromkeys((*asked(evidence), *usual)))


def years(evidence: CompanyEvidence) -> tuple[list[Measure], dict[int, list[Figure | None]]]:
    """The measures that are known for several years, and each year's figures, newest first."""
    past = {m: own for m in evidence.measures.values() if len(own := evidence.company.years(m)) > 1}
    first = sorted(past, key=lambda m: m not in RANKING and not m.is_listed)[:YEAR_COLUMNS]
    shown = [measure for measure in past if measure in first]
    every = sorted({year for measure in shown for year in past[measure]}, reverse=True)
    return shown, {year: [past[measure].get(year) for measure in shown] for year in every}


def dated_links(evidence: CompanyEvidence) -> list[Dealing]:
    return [
        d for d in evidence.dossier.dealings if not d.is_deal and (d.since or d.until or d.as_of)
    ]


def people(evidence: CompanyEvidence) -> list[Dealing]:
    return [dealing for dealing in evidence.dossier.dealings if dealing.relation == "key person"]


def risks(evidence: CompanyEvidence) -> tuple[str, ...]:
    return (evidence.company.profile and evidence.company.profile.risks) or ()


def first_risks(evidence: CompanyEvidence) -> list[str]:
    """As many as the sheet has room for."""
    every = risks(evidence)[:RISKS]
    lengths = accumulate(map(len, every))
    return [
        risk for risk, so_far in zip(every, lengths, strict=True) if so_far <= RISK_LETTERS
    ] or [*every[:1]]


def sheet_years(evidence: CompanyEvidence) -> int:
    """Fewer, where peers and risks need the room."""
    return 5 if evidence.dossier.peers and risks(evidence) else 10


def sheet_names(evidence: CompanyEvidence) -> int:
    """Of each kind of link."""
    return max(3, 16 // max(1, len(relations(evidence))))


def profile_figures(evidence: CompanyEvidence) -> list[Measure]:
    """Those that no other table of the sheet has."""
    told = {*years(evidence)[0], *(peers(evidence)[1] if evidence.dossier.peers else ())}
    return [m for m in evidence.columns if evidence.company.figure(m) and m not in told]


def common_year(companies: Iterable[Company], measure: Measure) -> int | None:
    periods = [figure.period for company in companies if (figure := company.figure(measure))]
    return mode(periods) if periods else None


def deal_facts(evidence: CompanyEvidence) -> list[str]:
    return [f"deal:{n}" for n, _ in enumerate(evidence.dossier.deals[:DEALS])]


def figure_facts(companies: Iterable[Company], measures: Sequence[Measure]) -> list[str]:
    """The keys of a table's figures, for its sources."""
    return [figure_key(c.id, m) for c in companies for m in measures if c.figure(m) and not m.of]


def quote_facts(evidence: Evidence) -> list[str]:
    return [f"{company.id}:quote" for company in evidence.leaders if company.quote]


def cited_links(evidence: CompanyEvidence, *relations: str) -> list[list[Dealing]]:
    """Competitors by the sentence that names them, and other links by their source."""
    found: dict[object, list[Dealing]] = {}
    for link in evidence.dossier.dealings:
        if link.cited and link.relation in relations:
            key = link.relation, link.cited, link.relation == "competitor" and link.quote
            found.setdefault(key, []).append(link)
    return list(found.values())


def peers(evidence: CompanyEvidence) -> tuple[list[Company], list[Measure]]:
    """The company first, and every measure that one of its peers has."""
    firms = [evidence.company, *evidence.dossier.peers]
    return firms, [m for m in evidence.columns if any(firm.figure(m) for firm in firms[1:])]


def industries(evidence: Evidence) -> list[str]:
    """Names that mean the same stand once."""
    if evidence.kind == "city":
        return distinct(evidence.city_industries)
    return distinct(dict.fromkeys(evidence.industries, 1))


def rest(evidence: Evidence, *, main: bool) -> list[Company]:
    """Those that are not in the table, with this for their main business or not."""
    shown = {company.id for company in evidence.leaders}
    others = [c for c in evidence.companies if c.id not in shown and evidence.is_main(c) == main]
    by_size = evidence.featured and not evidence.sort
    return sorted(others, key=lambda company: -(company.value(MAIN) or 0)) if by_size else others


def flat(evidence: Evidence) -> Iterator[list[object]]:
    """CSV: a header, and a line for each company, compared city, or group of a screen."""

    def plain(value: float) -> float:
        return int(value) if float(value).is_integer() else value

    if evidence.kind == "comparison":
        rows = sides.rows(evidence)
        yield [
            "name",
            *(r.measure.name + end for r in rows for end in ("", "_period", "_withheld")),
        ]
        for n, name in enumerate(sides.names(evidence)):
            own = (row.entries[n] for row in rows)
            yield [
                name,
                *(x for e in own for x in (e.value and plain(e.value), e.when, e.is_withheld)),
            ]
        return
    if evidence.kind == "screen" and evidence.by:
        names = [m for m in evidence.measures if any(m in g.figures for g in evidence.groups)]
        yield ["name", "organizations", *(n + end for n in names for end in ("", "_known"))]
        for group in evidence.groups:
            totals = (group.figures.get(name) for name in names)
            pairs = ((t.value and plain(t.value), t.known) if t else (None, 0) for t in totals)
            yield [group.name, group.organizations, *chain.from_iterable(pairs)]
        return
    names = [measure.name for measure in known(evidence, evidence.companies)]
    yield ["name", "ticker", "based_in", *(n + end for n in names for end in ("", "_year"))]
    for company in evidence.companies:
        figures = map(company.figures.get, names)
        dated = ((plain(f.value), f.period) if f else (None, None) for f in figures)
        yield [company.name, company.ticker, company.base, *chain.from_iterable(dated)]


def has_cities(evidence: GroupEvidence) -> bool:
    """One company says nothing of a city, unless its peers were asked for."""
    compared = evidence.comparison
    is_enough = evidence.totals.organizations > 1 or (compared and compared.peers_named)
    return bool(compared and compared.others and is_enough)


def own_quotient(evidence: GroupEvidence, standing: Standing) -> float | None:
    """The quotient among these companies, which steps back for an official one."""
    official = evidence.local if evidence.kind == "city" else evidence.hubs
    compared = evidence.comparison
    if isinstance(official, Hubs) or (official and official.location_quotient is not None):
        return None
    return ratios.location_quotient(standing, compared) if compared else None


def cities(evidence: GroupEvidence) -> list[tuple[Standing, float | None]]:
    """The largest first, each with its quotient."""
    standings = evidence.comparison.standings if evidence.comparison else []
    rows = sorted(standings, key=lambda standing: -standing.totals.organizations)
    return [(standing, own_quotient(evidence, standing)) for standing in rows]


def indices(evidence: Evidence) -> list[Quote]:
    """A quote for each index and day."""
    found = {(q.index.name, q.date): q for c in evidence.leaders if (q := c.quote) and q.index}
    return [found[key] for key in sorted(found, key=lambda key: key[0].lower())]


def stories(company: Company) -> list[Story]:
    return [story for story in company.news if not story.is_routine] or company.news[:3]


def main_stories(evidence: CompanyEvidence) -> list[Story]:
    return stories(evidence.company)[:MAIN_STORIES]
