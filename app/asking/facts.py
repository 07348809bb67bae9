"""What the grammar needs to know of the graph."""

import statistics
from collections.abc import Mapping

from kgreport.analysis.evaluation import evaluate
from kgreport.asking import labels
from kgreport.core import industries
from kgreport.core.companies import Company
from kgreport.core.errors import UsageError
from kgreport.core.measures import MAIN, Measure
from kgreport.core.questions import GroupBy, GroupsOf, ListOf
from kgreport.core.sets import CompanySet, Name
from kgreport.kg.connection import Graph
from kgreport.kg.read import details
from kgreport.kg.read.records import GraphRecords

LARGEST = 20  # companies, whose years stand for those of the graph


class GraphFacts:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._records = graph, GraphRecords(graph)

    @property
    def measures(self) -> Mapping[str, Measure]:
        return self._records.measures

    def group_of(self, company: Name, by: GroupBy) -> Name:
        if by in ("industry", "sector"):
            found, categories = details.profile(self._graph, company.keys[0])
            own = labels.own_label(categories, label_sizes(self._graph), by == "sector")
            if self._graph.info.has_mixed_labels:  # then no one list's label has all of its kind
                own = _in_our_tree(found, by)
            if name := own or found.primary_industry or next(iter(categories), None):
                return Name.of("industry", name)
        elif groups := evaluate(
            GroupsOf(of=CompanySet(names=(company,)), by=by), self._records
        ).groups:
            key = self._city_id(groups[0].label) if by == "city" else None
            return Name.of(by, groups[0].name, key)
        raise UsageError(f"The {by} of {company.name} is not known.")

    def _city_id(self, label: str) -> str:
        return next(p.id for p in self._records.places.all if p.name and p.label(p.region) == label)

    def has_deals(self) -> bool:
        return self._records.links.size().deals > 0

    def latest_year(self) -> int:
        largest = evaluate(ListOf(limit=LARGEST), self._records).companies
        if not (years := [max(company.years(MAIN)) for company in largest if company.years(MAIN)]):
            raise UsageError("The figures in this graph have no years. Import them with --year.")
        return statistics.mode(years)


def _in_our_tree(company: Company, by: GroupBy) -> str | None:
    if by == "industry":
        return company.industry_path[1] if len(company.industry_path) > 1 else None
    keys = (key for key, name in industries.sector_names().items() if name == company.sector)
    return next(map(industries.whole_sector, keys), None)


def label_sizes(graph: Graph) -> dict[str, int]:
    return {row["name"]: row["organizations"] for row in graph.read("find/industries")}
