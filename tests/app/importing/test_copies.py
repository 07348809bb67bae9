"""`import demo` between two real servers, and `graph export` and `restore`."""

import datetime as dt
import gzip
from collections import Counter
from pathlib import Path

import pytest
from support import servers
from support.bolt import Relay
from support.graph import HARDWARE

from kgreport import (
    UsageError,
    city_report,
    export_graph,
    import_companies,
    import_demo,
    restore_graph,
)
from kgreport.kg.read import copying
from kgreport.kg.write.imports import Import


@pytest.fixture
def second(shared_home):
    """The empty graph "local", on another server than `graph`."""
    with servers.emptied(servers.INDEXED) as graph:
        yield graph


@pytest.fixture
def original(town, graph):
    seattle = graph.city("Seattle", summary="City in King County, Washington")
    for n in range(2):
        graph.company("Twin", seattle, "Banks", id=f"twin{n}", revenue=1e6, motto="Two")
    graph.company("Gone", seattle, "Banks", isDissolved=True)
    fund, chief = graph.node("Organization", name="Fund"), graph.node("Person", name="Chief")
    for kind, end in [("HAS_INVESTOR", fund), ("HAS_CEO", chief), ("HAS_BOARD_MEMBER", chief)]:
        graph.link("acme", kind, end)
        graph.link("globex", kind, end)
    graph.article("twin0", "Twin opens", "2023-01-02T10:00Z", ["One.", "Two."], author="Desk")
    return graph


def facts(*subject, **options):
    evidence = city_report(*subject, **options).data["evidence"]
    firms = [(c["id"], c["ceo"], c["base"], c["news"]) for c in evidence["companies"]]
    return evidence["totals"], evidence["links"], firms


def test_a_copy_gives_the_same_reports_and_has_no_embeddings(kgreport, second, original):
    kgreport("import", "demo", "--from", original.uri, "--graph", "local")

    assert facts("Riverton", graph="local") == facts("Riverton")
    assert facts("Seattle", graph="local")[0] == facts("Seattle")[0]
    assert second.values("MATCH (c:Chunk) RETURN keys(c)") == [["text"], ["text"]]
    assert second.values("MATCH (a {author: 'Desk'}) RETURN a.date.hour") == [10]
    before = second.contents()
    import_demo(origin=original.uri, graph="local")
    assert second.contents() == before


def test_a_part_is_copied_with_the_far_ends_of_its_links(original, second):
    import_demo(origin=original.uri, city="riverton", industry="hardware", graph="local")

    assert second.values("MATCH (o:Organization) RETURN count(o)") == [4]
    assert second.values("MATCH (a:Article) RETURN count(a)") == [2]
    assert "only Riverton, Ohio and" in city_report("Riverton", graph="local").markdown()


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_and_a_file_share_their_cities_and_companies(graph, second, order):
    graph.company("Acme", graph.city("Seattle", summary="City in Washington"), nbrEmployees=5)
    Path("a.csv").write_text("name,city,industry,revenue\nAcme Inc.,Seattle,Computers,1e6\n")
    steps = [lambda: import_demo(origin=graph.uri, graph="local")]
    steps += [lambda: import_companies("a.csv", graph="local")]
    for step in steps[::order]:
        step()

    summary = city_report("Seattle", HARDWARE, graph="local").data["summary"]
    assert (summary["organizations"], summary["employees"], summary["revenue_usd"]) == (1, 5, 1e6)


def test_a_copy_that_stopped_goes_on_from_its_last_page(original, second, monkeypatch):
    monkeypatch.setattr(copying, "COMPANIES", 2)
    monkeypatch.setattr(copying, "ARTICLES", 2)
    save, cursors = Import.save, []

    def save_and_stop(run, cursor):
        save(run, cursor)
        cursors.append(cursor)
        raise KeyboardInterrupt

    monkeypatch.setattr(Import, "save", save_and_stop)
    for _ in range(4 + 4 + 2):  # pages of companies, links and articles
        with pytest.raises(KeyboardInterrupt):
            import_demo(origin=original.uri, graph="local")
    import_demo(origin=original.uri, graph="local")

    assert cursors == sorted(set(cursors))
    assert facts("Riverton", graph="local") == facts("Riverton")


def test_export_and_restore_keep_every_label_type_and_value(kgreport, original, second):
    original.run(
        "CREATE (:`Odd ``Label`:Other {d: date('2024-02-29'), n: 0.0 / 0.0, big: 9007199254740993, "
        "z: datetime('2024-07-01T10:00:00.123456789[Europe/Rome]'), t: time('10:00+02:00'), "
        "l: localdatetime('2024-01-01T01:02'), p: point({latitude: 1.5, longitude: 2}), b: $b, "
        "s: [duration('P1M2DT3.5S')], e: [], f: 1.0})-[:`odd type` {w: [1, 2]}]->()",
        b=b"\x00\xff",
    )

    kgreport("graph", "export", "backup.gz", "--graph", original.uri)
    kgreport("graph", "restore", "backup.gz", "--graph", "local")

    dates = "MATCH (a:Article) RETURN toString(a.date) AS date ORDER BY date"
    assert second.contents() == original.contents()
    assert second.values(dates) == original.values(dates)
    assert (
        "not empty" in kgreport("graph", "restore", "backup.gz", "--graph", "local", code=2).stderr
    )


def killed(kgreport, graph, *command, at):
    """Run the command, and kill it when the request that has `at` in it is on its way."""
    with Relay(graph.uri) as relay, relay.holding(at.encode()) as reached:
        process = kgreport.begin(*command, "--graph", relay.uri)
        assert reached.wait(120)
        process.kill()
        process.communicate()


@pytest.fixture
def target(second, monkeypatch, original):
    """The second graph, by its address, with an export of the first to hand."""
    export_graph("backup.gz", graph=original.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", second.address.password)
    Path("a.csv").write_text("name,city,state,employees\nBolt,Dayton,OH,5\n")
    return second


def test_no_row_is_lost_wherever_a_restore_or_an_import_is_killed(kgreport, original, target):
    restore, firms = ("graph", "restore", "backup.gz"), ("import", "companies", "b.csv")
    for point in ("CREATE (node:$", "CREATE (start)-", "DETACH DELETE node", "DELETE run"):
        killed(kgreport, target, *restore, at=point)
        before = target.contents()
        for other in (import_companies, export_graph):
            with pytest.raises(UsageError, match="half restored"):
                other("a.csv", graph=target.uri)
        assert "half restored" in kgreport("graph", "refresh", target.uri, code=2).stderr
        assert (
            "incomplete" in kgreport("query", "run", "graph/counts", "--graph", target.uri).stderr
        )
        assert target.contents() == before
    restore_graph("backup.gz", graph=target.uri)
    assert target.contents() == original.contents()

    names = "MATCH (o:Organization) RETURN o.name, o.nbrEmployees"
    stored = [*target.values(names), ("Bolt", 5)]
    Path("b.csv").write_text("name,employees\nCore,6\nDyne,7\n")
    for point in ("SET o.claims", "MERGE (o:Organization", "o.source CONTAINS", "DELETE run"):
        killed(kgreport, target, *firms, "--replace", at=point)
        import_companies("a.csv", graph=target.uri)
        export_graph("between.gz", graph=target.uri)
        with pytest.raises(UsageError, match="not empty"):
            restore_graph("backup.gz", graph=target.uri)
        assert Counter(stored) <= Counter(target.values(names))
    import_companies("b.csv", graph=target.uri)
    assert Counter(target.values(names)) == Counter([*stored, ("Core", 6), ("Dyne", 7)])
    assert target.values("MATCH (a:Article)-[:MENTIONS]->() RETURN count(a)") == [3]
    assert not target.values("MATCH (run:KgreportImport) RETURN run")


@pytest.mark.parametrize(
    "edit",
    [
        "CREATE (:Organization {name: 'Added'})",
        "MATCH (o {id: 'acme'}) SET o.note = 'mine'",
        "MATCH (a {id: 'acme'}), (b {id: 'globex'}) CREATE (a)-[:HAS_SUPPLIER]->(b)",
    ],
)
def test_a_restore_deletes_nothing_that_its_file_lacks(kgreport, target, edit):
    killed(kgreport, target, "graph", "restore", "backup.gz", at="CREATE (start)-")
    target.run(edit)
    before = target.contents()

    with pytest.raises(UsageError, match="nothing was changed"):
        restore_graph("backup.gz", graph=target.uri)
    assert target.contents() == before


def test_a_copy_of_an_older_graph_adds_no_second_chief_executive(original, second):
    Path("a.csv").write_text("name,ceo\nAcme Devices,New Chief\n")
    original.node("KgreportGraph", format=1, asOf=dt.date(2020, 1, 1))
    import_companies("a.csv", graph="local")
    import_demo(origin=original.uri, graph="local")

    chiefs = "MATCH (o)-[:HAS_CEO]->(p) RETURN p.name ORDER BY o.name"
    assert second.values(chiefs) == ["New Chief", "Chief"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-20], "damaged"),
        (lambda data: b"name,city", "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "incomplete"),
        (lambda data: gzip.compress(b'{"format": 99}'), "newer"),
    ],
)
def test_a_bad_export_is_refused_before_a_graph_is_made(town, own, tmp_path, spoil, message):
    export_graph(file := Path("backup.gz"), graph=own)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(UsageError, match=message):
        restore_graph(file)
    assert not (tmp_path / "home" / "graphs").exists()
