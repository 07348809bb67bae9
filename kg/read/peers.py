"""A company's peers: its look-alikes among the companies of its own main business."""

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
    question = LookAlikes(
        of=CompanySet(among=(Name.of("industry", company.primary_industry),), year=year),
        company=Name.of("company", company.name, company.id),
        are_peers=True,
        limit=PEERS,
    )
    found = evaluate(question, GraphRecords(graph))
    return found.companies, found.likenesses
