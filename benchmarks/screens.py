"""`screen` against Cypher written by hand for each question, which gives the same answer.

A part of `scale.py`. Ours is timed from the names as typed to the evidence.
"""

from functools import partial

import seeded

from kgreport.kg.connection import Graph
from kgreport.kg.screening import Screen, gather

ACTIVE = "NOT coalesce(o.isDissolved, false)"
FIRST = f"""
WHERE {ACTIVE} AND NOT coalesce(o.revenue <= 1e7, false)
WITH count(*) - count(o.revenue) AS unknown, collect(CASE WHEN o.revenue > 1e7 THEN o END) AS firms
RETURN size(firms) AS total, unknown, COLLECT {{
  UNWIND firms AS o WITH o ORDER BY coalesce(o.netIncome, -1e308) DESC LIMIT 10 RETURN properties(o)
}} AS first"""
SUMS = f"""
WHERE {ACTIVE}
RETURN g.name, o.netMarginYear, o.revenuePerEmployeeYear, o.revenueGrowthYear, count(*), {", ".join(f"sum(o.{p}), count(o.{p})" for p in ("revenue", "nbrEmployees", "netIncome"))},
{", ".join(f"sum(o.{p} * o.{p}Base) / sum(o.{p}Base), count(o.{p})" for p in ("netMargin", "revenuePerEmployee", "revenueGrowth"))}"""
IN_CITY = "MATCH (:City {name: $name})<-[:HEADQUARTERED_IN]-(o)"
IN_INDUSTRY = "MATCH (:IndustryCategory {name: $name})<-[:HAS_CATEGORY]-(o)"


def cases(size: int):
    ranked = partial(Screen, where=["revenue > 10M"], sort="net_income", top=10)
    for label, rank in (("the largest city", 0), ("the median city", seeded.cities(size) // 2)):
        yield f"In {label}", ranked(city=[seeded.city(rank)]), IN_CITY + FIRST, seeded.city(rank)
    for label, rank in (("the largest industry", 0), ("the median industry", 25)):
        name = seeded.INDUSTRIES[rank]
        yield f"In {label}", ranked(industry=[name]), IN_INDUSTRY + FIRST, name
    yield "By city", Screen(by="city", top=10), "MATCH (g:City)<-[:HEADQUARTERED_IN]-(o)" + SUMS, ""
    yield (
        "By industry",
        Screen(by="industry", top=10),
        "MATCH (g:IndustryCategory)<-[:HAS_CATEGORY]-(o)" + SUMS,
        "",
    )


def compare(graph: Graph, size: int, medians) -> None:
    for label, screen, statement, name in cases(size):
        by_hand = partial(graph.driver.execute_query, statement, name=name, database_="neo4j")
        ours, rows = partial(gather, graph, screen), screen.by or by_hand().records
        assert screen.by or ours().total == rows[0]["total"]
        runs = 1 if screen.by else 40 if "median city" in label else 5
        theirs, own = medians(runs, by_hand, ours, warm=runs // 2)
        print(
            f"{label}: by hand {theirs * 1000:,.0f} ms, ours {own * 1000:,.0f} ms, {own / theirs:.2f} times the time",
            flush=True,
        )
