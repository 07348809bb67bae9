"""A company's peers: its look-alikes of the same main business, or its rivals in its sector."""

from kgreport.analysis.evaluation import evaluate
from kgreport.core.companies import Company
from kgreport.core.links import Likeness
from kgreport.core.questions import LookAlikes
from kgreport.core.sets import CompanySet, Name
from kgreport.kg.connection import Graph
from kgreport.kg.read.records import GraphRecords

PEERS = 5


def peers(graph: Graph, company: Company, year: int | None) -> tuple[list[Company], list[Likeness]]:
    if not company.primary_industry:
        return [], []
    industries = dict.fromkeys(filter(None, [company.primary_industry, company.sector]))
    question = LookAlikes(
        of=CompanySet(among=tuple(Name.of("industry", own) for own in industries), year=year),
        company=Name.of("company", company.name, company.id),
        are_peers=True,
        limit=PEERS,
    )
    found = evaluate(question, GraphRecords(graph))
    return found.companies, found.likenesses
