"""Which rows and columns a report's tables have, and in what order."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from statistics import mode
from typing import NamedTuple

from kgreport.analysis import concentration
from kgreport.core.business import Part
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CompanyEvidence,
    Dealing,
    Evidence,
    GroupEvidence,
    ScreenEvidence,
    Standing,
)
from kgreport.core.figures import Figure, Group
from kgreport.core.local import Hubs
from kgreport.core.market import Quote
from kgreport.core.measures import FOUNDED, MAIN, PARTICIPANTS, RAISED, RANKING, Measure
from kgreport.core.news import Story
from kgreport.core.questions import GroupBy
from kgreport.core.relations import LASTING_ROLES, ROLES
from kgreport.core.text.industries import distinct
from kgreport.core.text.names import fold
from kgreport.core.text.people import names_someone_new
from kgreport.reports.bases import bases
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.phrases import when
from kgreport.reports.risks import particular_first

MAIN_STORIES, NEWS_DAYS = 10, 365
SCREENED, GROUPS = 25, 60  # on a screen's page, unless `--top` says
MOST_PEOPLE = 40  # whose names are compared with each other
SHEET_YEARS = 10  # earlier ones follow at the end
DATED_LINKS, DEALS, SHEET_DEALS = 300, 15, 4
RISKS, RISK_LETTERS = 8, 750  # on a company's sheet
GROUP_STORIES = 5
YEAR_COLUMNS = 7
INDUSTRIES = 10
SHORTLISTS = {
    "employers": ("The largest private employers", [PARTICIPANTS]),
    "young": ("Young companies with new money", [FOUNDED, RAISED]),
    "older": ("Older companies with new money", [RAISED]),
}


class Names(NamedTuple):
    """The first of some companies or people."""

    names: list[str]
    total: int


class Related(NamedTuple):
    one: str  # what one of them is called
    names: list[str]
    total: int


def relations(evidence: CompanyEvidence) -> dict[str, Related]:
    """The links of a report's one company, as its investors, subsidiaries and so on."""
    found = {}
    for role in LASTING_ROLES:
        links = [
            link
            for link in evidence.links
            if link.kind == role.relation.role.name
            and (link.through == evidence.company.name) == role.is_reverse
        ]
        if links:
            names = links[0].companies if role.is_reverse else [link.through for link in links]
            found[role.key] = Related(role.name, names, links[0].of_this_kind)
    return found


def profile_relations(evidence: CompanyEvidence) -> dict[str, Related]:
    """As the page shows them, with each director once. Data keeps every record."""
    found = relations(evidence)
    if (board := found.get("board")) and board.total <= MOST_PEOPLE:
        once = each_person_once(board.names)
        found["board"] = Related(board.one, once, board.total - len(board.names) + len(once))
    return found


def each_person_once(names: Sequence[str]) -> list[str]:
    """Two sources may write one director's name in two ways."""

    def is_another(earlier: str, name: str) -> bool:
        is_reordered = sorted(fold(earlier).split()) == sorted(fold(name).split())
        return names_someone_new(earlier, name) and not is_reordered

    return [n for at, n in enumerate(names) if all(is_another(own, n) for own in names[:at])]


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


def parted(evidence: Evidence) -> list[tuple[Part, list[Company]]]:
    """Those whose main business it is, then those of whom that is unknown, and then the others."""
    return [(part, list(firms)) for part, firms in groupby(listed(evidence), evidence.business)]


def columns(evidence: Evidence) -> list[Measure]:
    firms = listed(evidence)
    usual = [m for m in known(evidence, firms) if m in RANKING or m.is_listed]
    usual = [m for m in usual if not _is_mostly_behind(firms, m)]
    first = [MAIN] if evidence.featured else []
    return list(dict.fromkeys((*asked(evidence), *first, *usual)))


def one_time(evidence: Evidence) -> Figure | None:
    """One of the table's figures, if all are of its time, so that no cell need say it."""
    shown = [m for m in columns(evidence) if not m.is_timeless]
    figures = [f for measure in shown for c in listed(evidence) if (f := c.figure(measure))]
    is_one = len(set(map(when, figures))) == 1 and when(figures[0])
    return figures[0] if is_one and (len(shown) > 2 or not figures[0].year) else None


def usual_year(evidence: Evidence) -> str | None:
    """The financial year of most of the table's figures, which then need not say it."""
    shown = [m for m in columns(evidence) if not m.is_timeless]
    years = [f.year for m in shown for c in listed(evidence) if (f := c.figure(m))]
    most = mode(years) if len(years) > 6 else None
    return str(most) if most and 3 * years.count(most) > len(years) else None


def overview(evidence: GroupEvidence) -> list[Measure]:
    """Those with a row of totals."""
    shown = (
        m
        for m in evidence.measures.values()
        if (m.adds_up and not m.has_own_list) or m.is_listed or m in asked(evidence)
    )
    return [measure for measure in shown if evidence.totals.of(measure).known]


def top_title(e: GroupEvidence) -> str:
    if e.kind == "city" and e.is_of_jobs_alone:
        return "The largest companies, in any industry"
    if e.shortlists and e.leaders:
        return (
            "Listed leaders"
            if all(c.public for c in e.leaders)
            else "Leaders, of those with accounts"
        )
    return "Top companies" if e.totals.organizations > 1 else "The company"


def deals_title(e: GroupEvidence) -> str:
    if not (e.deals and e.deals.total):
        return "Money raised"
    return "Deals and money raised" if e.totals.of(RAISED).sum else "Deals"


def has_overview(evidence: GroupEvidence) -> bool:
    is_aside = evidence.kind == "city" and evidence.is_of_jobs_alone
    return evidence.totals.organizations > 2 and bool(overview(evidence)) and not is_aside


def has_based(evidence: GroupEvidence) -> bool:
    """Are some of its companies based in its city, but not all?"""
    return 0 < evidence.totals.headquartered < evidence.totals.organizations


def city_industries(evidence: GroupEvidence) -> dict[str, int]:
    """Official figures tell a city's industries better, where there are any."""
    if evidence.kind != "city" or evidence.local or evidence.totals.organizations < 2:
        return {}
    return {name: evidence.city_industries[name] for name in industries(evidence)[:INDUSTRIES]}


def group_name(group: Group, by: GroupBy | None) -> str:
    return group.label if by == "city" else group.name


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
    """A quoted one has its date in its source's name, and the profile dates its key people."""

    def is_confirmed(link: Dealing) -> bool:
        return bool(link.as_of) and not link.quote and link.relation != "key person"

    lasting = (d for d in evidence.dossier.dealings if not d.is_deal)
    return [d for d in lasting if d.since or d.until or is_confirmed(d)]


def people(evidence: CompanyEvidence) -> list[Dealing]:
    return [dealing for dealing in evidence.dossier.dealings if dealing.relation == "key person"]


def risks(evidence: CompanyEvidence) -> tuple[str, ...]:
    return (evidence.company.profile and evidence.company.profile.risks) or ()


def first_risks(evidence: CompanyEvidence) -> list[str]:
    """The most particular, as many as the sheet has room for."""
    every = particular_first(evidence.company)[:RISKS]
    lengths = accumulate(map(len, every))
    return [
        risk for risk, so_far in zip(every, lengths, strict=True) if so_far <= RISK_LETTERS
    ] or [*every[:1]]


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


def is_of_another_year(company: Company, measure: Measure) -> bool:
    """Is its figure of another time than its newest revenue, which a reader would assume?"""
    own, main = company.figure(measure), company.figure(MAIN)
    return bool(own and not measure.is_timeless and own.period != (main and main.period))


def is_behind(company: Company, measure: Measure) -> bool:
    """A growth rate of an earlier year would be read as that of the revenue beside it."""
    return bool(measure.lag and company.figure(MAIN)) and is_of_another_year(company, measure)


def _is_mostly_behind(companies: Sequence[Company], measure: Measure) -> bool:
    return 2 * len([c for c in companies if is_behind(c, measure)]) > len(companies)


def deals(evidence: CompanyEvidence) -> list[Dealing]:
    """The latest first. Of too many for a page, the largest."""
    every = evidence.dossier.deals
    return every if len(every) <= DEALS else sorted(every, key=lambda d: -(d.price or 0))[:DEALS]


def deal_facts(evidence: CompanyEvidence) -> list[str]:
    return [f"deal:{evidence.dossier.deals.index(deal)}" for deal in deals(evidence)]


def figure_facts(companies: Iterable[Company], measures: Sequence[Measure]) -> list[str]:
    """The keys of a table's figures, for its sources."""
    return [figure_key(c.id, m) for c in companies for m in measures if c.figure(m) and not m.of]


def quote_facts(evidence: Evidence) -> list[str]:
    return [f"{company.id}:quote" for company in evidence.leaders if company.quote]


def cited_links(evidence: CompanyEvidence, *relations: str) -> list[list[Dealing]]:
    """Owners and subsidiaries by their source, and others by the sentence that names them."""
    found: dict[object, list[Dealing]] = {}
    for link in evidence.dossier.dealings:
        if link.cited and link.relation in relations:
            is_listed = link.relation in ("parent", "subsidiary")
            key = link.relation, link.cited, None if is_listed else link.quote
            found.setdefault(key, []).append(link)
    return sorted(found.values(), key=lambda links: relations.index(links[0].relation))


def stakes(evidence: CompanyEvidence) -> dict[str, float]:
    """The share that each owner has of it, or that it has of another, by the other's name."""
    return {d.other: d.share for d in evidence.dossier.dealings if d.share and not d.is_over}


def with_stakes(evidence: CompanyEvidence, related: Related) -> list[str]:
    shares = stakes(evidence) if "share" in ROLES[related.one].relation.attributes else {}
    return [f"{n} ({100 * shares[n]:.4g}%)" if n in shares else n for n in related.names]


def peers(evidence: CompanyEvidence) -> tuple[list[Company], list[Measure]]:
    """The company first, and every measure that one of its peers has."""
    firms = [evidence.company, *evidence.dossier.peers]
    usual = [m for m in evidence.columns if not (m.has_own_list or m.is_timeless)]
    usual = [measure for measure in usual if not _is_mostly_behind(firms, measure)]
    return firms, [m for m in usual if any(firm.figure(m) for firm in firms[1:])]


def industries(evidence: Evidence) -> list[str]:
    """Names that mean the same stand once."""
    if evidence.kind == "city":
        return distinct(evidence.city_industries)
    return distinct(dict.fromkeys(evidence.industries, 1))


def rest(evidence: Evidence, part: Part) -> Names:
    """Those of one part that are not in the table."""
    if not isinstance(evidence, GroupEvidence):
        return Names([], 0)
    shown = {company.id for company in evidence.leaders if evidence.business(company) == part}
    own = [c for c in evidence.companies if c.id not in shown and evidence.business(c) == part]
    if evidence.featured and not evidence.sort:  # as a new report has them already
        own.sort(key=lambda company: (not company.current(MAIN), -(company.value(MAIN) or 0)))
    if evidence.shortlists:  # most are then of unknown size, and their names would say nothing
        names = [company.name for company in own if company.has_a_size]
        return Names(names, len(names))
    main = (evidence.main or evidence.totals).organizations
    unknown = (evidence.of_unknown_business or 0) if evidence.main else 0
    counts = {
        "main": main,
        "unknown": unknown,
        "other": evidence.totals.organizations - main - unknown,
    }
    named = [company for company in own if company.has_a_size] or own
    return Names([company.name for company in named], max(len(own), counts[part] - len(shown)))


def without_a_sub_industry(evidence: GroupEvidence) -> int:
    """How many of a report's companies are in no row of its table of sub-industries."""
    return evidence.totals.organizations - sum(g.organizations for g in evidence.sub_industries)


def revenue_in_no_sub_industry(evidence: GroupEvidence) -> float | None:
    """Of those whose main business it is, if that is more than a twentieth of theirs."""
    whole = evidence.focus.of(MAIN).sum or 0
    rest = whole - sum(group.value(MAIN) or 0 for group in evidence.sub_industries)
    return rest if evidence.is_of_main_business and 20 * rest > whole else None


def cities_have_sizes(evidence: GroupEvidence) -> bool:
    """Not where over a quarter of an industry's revenue is that of firms with another business."""
    whole, main = evidence.totals.of(MAIN).sum or 0, evidence.focus.of(MAIN).sum or 0
    return evidence.kind == "city" or not evidence.is_of_main_business or 4 * main >= 3 * whole


def has_cities(evidence: GroupEvidence) -> bool:
    """One company says nothing of a city, unless its peers were asked for."""
    compared = evidence.comparison
    if not (compared and compared.others) or bases(evidence):
        return False
    if evidence.kind == "industry" and all(own.ranked_companies < 2 for own in compared.others):
        return False
    is_aside = evidence.kind == "city" and evidence.is_of_jobs_alone
    return compared.peers_named or (evidence.totals.organizations > 1 and not is_aside)


def cities_title(evidence: GroupEvidence) -> str:
    return "Peer cities" if evidence.kind == "city" else "Leading cities"


def own_quotient(evidence: GroupEvidence, standing: Standing) -> float | None:
    """The quotient among these companies, which steps back for an official one."""
    official = evidence.local if evidence.kind == "city" else evidence.hubs
    compared = evidence.comparison
    if isinstance(official, Hubs) or (official and official.location_quotient is not None):
        return None
    return concentration.location_quotient(standing, compared) if compared else None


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


def is_old(story: Story, e: Evidence) -> bool:
    """It is no news, unless the user has asked for its days."""
    today = min(e.window.end or e.made, e.made)
    return bool(story.date and not e.window.start and (today - story.date).days > NEWS_DAYS)


def news(company: Company, e: Evidence) -> list[Story]:
    return [story for story in stories(company) if not is_old(story, e)]


def old_stories(e: Evidence) -> list[tuple[Company, Story]]:
    """The latest first."""
    old = [(c, story) for c in e.leaders for story in stories(c) if is_old(story, e)]
    return sorted(old, key=lambda pair: str(pair[1].date), reverse=True)


def with_news(e: Evidence) -> list[Company]:
    return [company for company in e.leaders if news(company, e)]


def main_stories(evidence: CompanyEvidence) -> list[Story]:
    return news(evidence.company, evidence)[:MAIN_STORIES]
