"""The links of a report's companies."""

import datetime as dt
from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.evidence import Dealing, Link
from kgreport.core.relations import LASTING_ROLES, ROLES
from kgreport.kg.catalog import Query
from kgreport.kg.connection import Graph
from kgreport.kg.read import details
from kgreport.kg.statements import compose

_SHARED = [role for role in LASTING_ROLES if not role.is_reverse]


def between_statement(companies: Sequence[Company], *, as_table: bool = False) -> Query:
    ids = [company.id for company in companies]
    return compose("links/between", ids=ids, roles=_SHARED, as_table=as_table)


def between(graph: Graph, companies: Sequence[Company]) -> list[Link]:
    return list(map(Link.model_validate, graph.read(between_statement(companies))))


def of_company_statement(company: Company, *, as_table: bool = False) -> Query:
    return compose("links/of_company", company=company.id, roles=LASTING_ROLES, as_table=as_table)


def of_company(graph: Graph, company: Company) -> tuple[list[Link], list[Company]]:
    """Its links, and its competitors, the largest first."""
    links, competitors = [], []
    for row in graph.read(of_company_statement(company)):
        role, names = ROLES[row["relation"]], [other["name"] for other in row["others"]]
        count = len(names)
        if role.is_reverse:
            kind = role.opposite.name
            links.append(Link(kind=kind, through=company.name, companies=names, of_this_kind=count))
        else:
            own = [company.name]
            links += [
                Link(kind=role.name, through=n, companies=own, of_this_kind=count) for n in names
            ]
        if role.name == "competitor":
            competitors = list(map(details.company, row["others"]))
    return links, competitors


def dated_statement(
    company: Company, up_to: dt.date | None, table: str | None = None, limit: int | None = None
) -> Query:
    """`table` is "deals", "largest deals" or "over time", for only the rows of that one."""
    roles = [role for role in ROLES.values() if not role.is_of_a_person]
    if table:
        roles = [r for r in roles if ("price" in r.relation.attributes) == ("deals" in table)]
    day = up_to.isoformat() if up_to else None
    return compose(
        "links/dated", company=company.id, roles=roles, up_to=day, table=table, limit=limit
    )


def dated(graph: Graph, company: Company, up_to: dt.date | None = None) -> list[Dealing]:
    return list(map(Dealing.model_validate, graph.read(dated_statement(company, up_to))))
