"""What is known of a company beyond its figures: where it is, who runs it, and so on."""

from collections.abc import Sequence

from kgreport.asking.answers.part import Part
from kgreport.asking.plan import ProfileOf
from kgreport.core.companies import Company
from kgreport.core.measures import RANKING, Measure
from kgreport.kg.read import details, links

_MAIN_ASPECTS = ("summary", "industry", "base", "ceo", "public")


def profile(p: Part, ask: ProfileOf) -> None:
    for name in ask.of.names:
        if not name.keys:
            p.remark("no_such_company", name.name)
    p.companies = details.companies(p.graph, ask.of.ids)
    for company in p.companies:
        if ask.aspects and "summary" not in ask.aspects:
            describe(p, company, ask.aspects, [])
        else:
            known = [name for name in (*ask.aspects, *_MAIN_ASPECTS) if _aspect(p, company, name)]
            describe(p, company, list(dict.fromkeys(known)), list(reversed(RANKING)))


def describe(
    p: Part, company: Company, aspects: Sequence[str], measures: Sequence[Measure]
) -> None:
    for name in aspects:
        if value := _aspect(p, company, name):
            p.state(p.sources([company.source]), "aspect", name, company, value)
        else:
            p.remark("no_aspect", company, name)
    for measure in measures:
        if figure := company.figure(measure):
            p.state(p.sources_of(figure), "figure", company, measure)


def _aspect(p: Part, company: Company, name: str) -> object:
    """Anything empty is unknown."""
    match name:
        case "industry":
            return details.profile(p.graph, company.id)[1]
        case "base":
            return company.base or details.profile(p.graph, company.id)[0].offices
        case "founders":
            own = details.profile(p.graph, company.id)[0].profile
            return own and own.founders
        case "people":
            return [
                link for link in links.dated(p.graph, company) if link.role and not link.is_over
            ]
        case "public":
            return company.public is not None
    return getattr(company, name)
