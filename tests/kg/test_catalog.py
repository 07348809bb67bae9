import hashlib
from pathlib import Path

import pytest
from support.graph import HARDWARE

from kgreport import KgreportError, UsageError, run_query
from kgreport.kg.catalog import catalog, load
from kgreport.kg.connection import plain

RELEASED = Path(__file__).with_name("released_queries.txt")


def write(folder, name, text):
    (folder / "topic").mkdir(exist_ok=True)
    (folder / "topic" / name).write_text(text, encoding="utf-8")


def test_a_public_query_never_changes():
    """To change a query, add its next version; then add that version's line to the file."""
    queries = [query for query in catalog().queries.values() if query.version]
    sums = {f"{q.id} {hashlib.sha256(q.text.encode()).hexdigest()}" for q in queries}
    assert sums == set(RELEASED.read_text().splitlines())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("// Doc.\nMATCH (n)\nRETURN $x", r"line 3: \$x is not declared"),
        ("// Doc.\n// param x: a value, e.g. 1\nRETURN '$x'", r"line 2: \$x is declared but not"),
        ("// Doc.\n// param x: a value\nRETURN $x", "line 2: write"),
        ("// Doc.\n// param x: a value, e.g. one\nRETURN $x", "line 2: .* not JSON"),
        ("RETURN 1", "line 1: start with a comment"),
    ],
)
def test_a_bad_header_fails_by_file_and_line(tmp_path, text, fault):
    write(tmp_path, "bad.v1.cypher", text)
    with pytest.raises(KgreportError, match=f"topic/bad.v1.cypher, {fault}"):
        load(tmp_path, is_ours=True)


def test_callers_get_the_newest_version_or_pin_one(tmp_path):
    for version in (1, 2, 10):
        write(tmp_path, f"q.v{version}.cypher", f"// Doc.\nRETURN {version}")
    queries = load(tmp_path)

    assert queries.get("topic/q").statement == "RETURN 10"
    assert queries.get("topic/q@2").statement == "RETURN 2"
    with pytest.raises(UsageError, match="topic/q@10"):
        queries.get("topic/q@3")


@pytest.mark.indexed
def test_the_server_agrees_that_those_queries_write(graph):
    """That the others only read is in test_exploring.py."""
    for query in (query for query in catalog().queries.values() if query.writes):
        examples = {name: parameter.example for name, parameter in query.parameters.items()}
        summary = graph.driver.execute_query(f"EXPLAIN {query.statement}", examples).summary
        assert summary.query_type != "r", query.id


@pytest.mark.parametrize(
    "name", ["city/info", "city/industries", "industry/info", "company/news", "company/profile"]
)
def test_the_headers_examples_find_rows_in_the_starter_graph(starter, name):
    examples = {key: p.example for key, p in catalog().get(name).parameters.items()}
    assert run_query(name, examples, graph="starter")


def test_query_list_show_and_run(kgreport, town):
    assert "city/info" in kgreport("query", "list").stdout
    assert kgreport("query", "show", "city/info@1").stdout == catalog().get("city/info@1").text
    pairs = ("-p", "city=Riverton", "-p", f"industries={HARDWARE}", "-p", "limit=1")
    [row] = kgreport.json("query", "run", "city/info", *pairs)
    assert (row["organizations"], len(row["companies"])) == (3, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["load/clear"], "writes to the graph"),
        (["city/inf"], "city/info"),
        (["city/info"], "city: the city's name"),
        (["city/info", "-p", "town=x"], "no parameter 'town'"),
        (["find/cities", "-p", "limit=ten"], "takes a value like 200"),
    ],
)
def test_query_run_refuses_mistakes_before_it_starts_a_graph(
    kgreport, tmp_path, arguments, message
):
    assert message in kgreport("query", "run", *arguments, code=2).stderr
    assert not (tmp_path / "home").exists()


def test_the_browser_blocks_run_as_pasted(kgreport, graph):
    name = 'O\'Fallon "East" \\'
    graph.company("Acme", graph.city(name))
    shown = kgreport("query", "show", "city/industries", "--browser", "-p", f"city={name}").stdout

    param, statement = shown.split("\n\n")
    [[values]] = graph.run(param.replace(":param", "RETURN"))
    assert graph.run(statement, **values)[0]["industry"] == HARDWARE


def test_dates_inside_collected_maps_become_iso_8601(kgreport, town, graph):
    [row] = kgreport.json("query", "run", "company/news", "-p", "companies=acme")
    [record] = graph.run("RETURN [{d: duration('P1D'), p: point({x: 1, y: 2}), t: time('10:00Z')}]")

    assert row["articles"][0]["date"] == "2024-02-20T00:00:00+00:00"
    assert plain(record[0]) == [
        {"d": "P1D", "p": {"srid": 7203, "coordinates": [1, 2]}, "t": "10:00:00+00:00"}
    ]
