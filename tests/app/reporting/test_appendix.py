"""Each query in a page's appendix, pasted as it is, gives the table that it names."""

import re
from pathlib import Path

import pytest
from support.random_graph import RandomGraph

import kgreport
from kgreport.core.measures import MEASURES, RATIOS
from kgreport.reports.phrases import amount, heading

KNOWN = RATIOS | MEASURES
PAGES = {
    "city": lambda: kgreport.city_report("Dayton", peers=["Provo"]),
    "city, in a circle": lambda: kgreport.city_report("Akron", "Banks", within=300, top=8),
    "city, sorted": lambda: kgreport.city_report("Provo", sort="net_margin"),
    "city, in a year": lambda: kgreport.city_report("Dayton", year=2023),
    "industry": lambda: kgreport.industry_report("Airlines", country="US"),
    "company": lambda: kgreport.company_report("Alderton"),
    "screen": lambda: kgreport.screen(region="Ohio", where="revenue > 1B", sort="net_income", ascending=True),
    "screen by city": lambda: kgreport.screen(by="city"),
    "screen by region": lambda: kgreport.screen(by="region", sort="employees", year=2024),
    "screen by industry": lambda: kgreport.screen(by="industry", region="Utah"),
    "cities": lambda: kgreport.compare_cities(["Dayton", "Provo"], "Banks"),
    "companies": lambda: kgreport.compare_companies(["Alderton", "Birchvex", "Cedarmar"]),
    "answer": lambda: kgreport.answer_report("The four Ohio banks with the highest profit per employee"),
}  # fmt: skip
OF_THE_STARTER = {
    "industry": lambda: kgreport.industry_report("semiconductors", graph="starter"),
    "city": lambda: kgreport.city_report("Seattle", "hardware", graph="starter"),
    "city, in a circle": lambda: kgreport.city_report("Boston", "biotech", within=40, graph="starter"),
    "screen": lambda: kgreport.screen(by="country", industry="Banks", graph="starter"),
    "company": lambda: kgreport.company_report("Microsoft", graph="starter"),
}  # fmt: skip


def tables_of(page):
    """Each table's rows as dictionaries, by the heading above it or else its first column's."""
    found, title = {}, "Companies"
    for block in page.replace("\\", "").replace("**", "").partition("## Sources")[0].split("\n\n"):
        if block.startswith("## "):
            title = block[3:].strip()
        elif block.strip().startswith("|") and "|:-:|" not in block:  # those are the key figures
            heads, _, *rows = (
                [cell.strip() for cell in line.strip("|").split("|")]
                for line in block.strip().splitlines()
            )
            key = "Totals" if heads[0] == "Worldwide" else title
            found.setdefault(key, []).extend(
                [heads, *rows] if key not in found or not found[key] else rows
            )
    return found


def shows(cell, value, name):
    return (
        cell.startswith("unknown") if value is None else cell.startswith(amount(value, KNOWN[name]))
    )


def measure_of(head):
    plain = head.partition(",")[0]
    return next(
        (
            n
            for n, m in KNOWN.items()
            if plain in (m.word.capitalize(), heading(m).partition(",")[0])
        ),
        None,
    )


def assert_rows(table, rows):
    """A row of the query for each of the table's, in its order, with its figures."""
    heads, *shown = table
    assert len(shown) == len(rows)
    for cells, row in zip(shown, rows, strict=True):
        assert cells[0].startswith(str(next(iter(row.values()))))
        cells = [cells[0], *cells[len(cells) - len(heads) + 1 :]]  # some have a main business too
        for head, cell in zip(heads[1:], cells[1:], strict=True):
            if head == "Companies":
                assert cell == f"{row['companies']:,}"
            elif (name := measure_of(head)) and cell not in ("", "none"):
                assert shows(cell, row.get(name, row.get(f"median_{name}")), name), (cells, head)


def assert_columns(table, rows):
    """A row of the query for each of the table's columns."""
    heads, *shown = table
    names = [re.sub(r" \((\d{4}|undated|as of [^)]*)\)$", "", head) for head in heads[1:]]
    assert names == [next(iter(row.values())) for row in rows]
    for label, *cells in shown:
        for cell, row in zip(cells, rows, strict=True):
            if label == "Companies covered":
                assert cell == str(row["companies"])
            else:
                name = measure_of(label.replace("Their worldwide revenue", "Revenue"))
                assert shows(cell, row[name], name), (label, cell)


def assert_totals(table, row, head):
    heads, *shown = table
    column = next(n for n, own in enumerate(heads) if own.startswith(head))
    median = next(n for n, own in enumerate(heads) if own.startswith("Median"))
    for cells in shown:
        name = measure_of(cells[0])
        assert not cells[column] or shows(cells[column], row[name], name), (head, cells)
        assert head != "All" or shows(cells[median], row[f"median_{name}"], name), cells


def assert_table(title, tables, rows):
    if title.startswith("Totals"):
        head = title.partition(", ")[2].capitalize() or "All"
        assert_totals(tables["Totals"], *rows, head)
    elif title == "Peers" or title.startswith("Side by side"):
        assert_columns(tables[title.partition(",")[0]], rows)
    elif title == "Profile":
        told = dict(map(tuple, tables["Profile"][1:]))
        assert told["Based in"] == rows[0]["based_in"]
        for head, cell in told.items():
            assert not (name := measure_of(head)) or shows(cell, rows[0][name], name)
    elif title == "Profile, its links":
        told = " ".join(cells[1] for cells in tables["Profile"][1:])
        assert rows and all(row["names"][0] in told for row in rows)
    elif title in ("Deals", "Links over time") and "other" in rows[0]:
        assert len(rows) == len(tables[title]) - 1
        assert all(
            row["other"] in cells[1] for row, cells in zip(rows, tables[title][1:], strict=True)
        )
    else:
        assert_rows(tables[title], rows)


def assert_appendix(report, graph=None):
    page = report.markdown(appendix=True)
    tables, pasted = (
        tables_of(page),
        re.findall(r"\n(.+) \(.+\):\n\n```cypher\n((?s:.*?))```", page),
    )
    for title, statement in pasted:
        assert_table(title, tables, kgreport.run_cypher(statement, graph=graph))
    titles = {title.partition(",")[0] for title, _ in pasted}
    assert titles and titles >= set(tables) - {"Reputation", "Beside its competitors", "Scores"}


@pytest.mark.indexed
def test_each_kind_of_page(own, subtests):
    RandomGraph(7, own)
    Path("deals.csv").write_text(
        "acquirer,target,date,price\nAlderton Inc,Larchmar Inc,2021-03-01,40000000\n"
    )
    Path("ties.csv").write_text(
        "source,target,since\nAlderton Inc,Ilexvex Inc,2019\nBirchton Inc,Ilexvex Inc,\n"
    )
    kgreport.import_links("deals.csv", graph=own)
    kgreport.import_links("ties.csv", type="supplier", graph=own)
    for kind, make in PAGES.items():
        with subtests.test(kind):
            assert_appendix(make())


@pytest.mark.parametrize("kind", OF_THE_STARTER)
def test_pages_of_the_starter_graph(starter, kind):
    assert_appendix(OF_THE_STARTER[kind](), "starter")


def test_a_graph_with_nothing_of_ours(town):
    assert_appendix(kgreport.city_report("Riverton", peers=["Hillside"]))
    assert_appendix(kgreport.industry_report("hardware"))
