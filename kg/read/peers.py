"""A company's peers: of its primary industry, and like it in size, products and industries."""

from kgreport.core.companies import Company
from kgreport.core.measures import MAIN, RANKING
from kgreport.core.text.words import stems
from kgreport.kg import properties
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import details

PEERS = 5
# What having all of them in common is worth, against being ten times as large or as small.
PRODUCTS, INDUSTRIES = 2.0, 1.0
_PLAIN = {"and", "of", "the", "for", "list", "product", "servic", "see", "other"}  # stems


def peers(graph: Graph, company: Company, industries: list[str], year: int | None) -> list[Company]:
    if not company.primary_industry:
        return []
    size = next((measure for measure in (MAIN, *RANKING) if company.figure(measure)), MAIN)
    rows = graph.read("members/peers", company=company.id, size=properties.names(size)["value"])
    products = stems((company.profile and company.profile.products) or "") - _PLAIN

    def distance(row: Row) -> float:
        alike = PRODUCTS * _overlap(products, stems(row["products"] or "") - _PLAIN)
        return (
            float(row["apart"])
            - alike
            - INDUSTRIES * _overlap(set(industries), set(row["categories"]))
        )

    return details.companies(
        graph, [row["id"] for row in sorted(rows, key=distance)[:PEERS]], year=year
    )


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one and other else 0
