import dataclasses
import os
import socket
import ssl
from pathlib import Path

import pytest
import trustme
from support.bolt import Relay
from support.web import Handler, Loopback

from kgreport import KgreportError, city_report, find
from kgreport.core.settings import Settings
from kgreport.kg import graphs
from kgreport.tools.graph import open_graph


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def demo_at(monkeypatch):
    """Bolt goes round a proxy, so the demo's address itself must move to loopback."""

    def move(**address):
        monkeypatch.setattr(graphs, "DEMO", dataclasses.replace(graphs.DEMO, **address))
        monkeypatch.delenv("KGREPORT_NO_WEB")
        monkeypatch.delenv("NEO4J_URI", raising=False)

    return move


def test_with_no_graph_named_the_demo_is_used_and_shows_its_age(town, graph, demo_at):
    demo_at(**dataclasses.asdict(graph.address))
    report = city_report("Riverton", "hardware")
    assert report.data["graph"]["name"] == "demo"
    assert "as recorded in June 2023" in report.markdown()


def test_a_silent_demo_graph_falls_back_to_the_starter_and_says_so(
    starter, demo_at, caplog, monkeypatch
):
    monkeypatch.setattr(graphs, "CONNECT_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        demo_at(uri=f"neo4j+s://127.0.0.1:{silent.getsockname()[1]}")
        report = city_report("Houston", "oil")
    assert "starter graph (used because the demo graph did not answer)" in report.markdown()
    assert "Using the starter graph" in caplog.text


def test_a_demo_server_too_old_for_our_syntax_falls_back_and_says_so(
    graph, demo_at, caplog, starter
):
    with Relay(graph.uri) as old:
        old.on_request = lambda data: data.replace(b"CALL (", b"CALL ?")
        demo_at(**dataclasses.asdict(graph.address) | {"uri": old.uri})
        report = city_report("Houston", "oil")
    assert report.data["graph"]["name"] == "starter"
    assert "server is too old" in report.markdown() and "server is too old" in caplog.text


def test_a_graph_that_was_named_never_falls_back(demo_at, closed_port, tmp_path):
    demo_at(uri=f"neo4j+s://127.0.0.1:{closed_port}")
    with pytest.raises(KgreportError, match="refused"):
        find("x", graph="demo")
    assert not (tmp_path / "home").exists()


def test_the_demo_graph_without_the_web_is_a_usage_error(kgreport):
    assert "--graph starter" in kgreport("find", "x", "--graph", "demo", "--no-web", code=2).stderr


@pytest.mark.parametrize("name", ["typo", "../outside", "a b"])
def test_an_unknown_local_graph_is_not_made_by_a_report(kgreport, tmp_path, name):
    kgreport("city", "Riverton", "hardware", "--graph", name, code=2)
    assert not (tmp_path / "home").exists()


def test_flags_beat_the_environment_which_beats_dotenv(kgreport, town, monkeypatch, closed_port):
    live, dead = os.environ["NEO4J_URI"], f"bolt://127.0.0.1:{closed_port}"
    saved = f"KGREPORT_GRAPH={live}\r\nNEO4J_PASSWORD='{os.environ['NEO4J_PASSWORD']}'\r\n"
    Path(".env").write_text(saved, encoding="utf-8-sig")
    monkeypatch.delenv("NEO4J_PASSWORD")
    monkeypatch.setenv("NEO4J_URI", dead)
    kgreport(*town)

    monkeypatch.setenv("KGREPORT_GRAPH", dead)
    kgreport(*town, code=1)
    assert kgreport.json(*town, "--graph", live.replace("bolt", "neo4j"))["summary"]["public"] == 2


def test_a_wrong_password_or_database_is_named_and_no_secret_shown(kgreport, graph, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "absent")
    assert "NEO4J_DATABASE" in kgreport("find", "x", code=1).stderr

    monkeypatch.setenv("NEO4J_PASSWORD", "hunter2-wrong")
    refused = kgreport("find", "x", code=1).stderr
    embedded = kgreport("find", "x", "--graph", "bolt://me:hunter2@127.0.0.1", code=2).stderr
    assert "NEO4J_PASSWORD" in refused and "NEO4J_PASSWORD" in embedded
    assert "hunter2" not in refused + embedded


@pytest.fixture
def impostor():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)

    class Tls(Handler):
        def setup(self):
            context.wrap_socket(self.request, server_side=True)

    with Loopback(Tls) as server:
        yield f"neo4j+s://127.0.0.1:{server.server_port}"


def test_a_bad_certificate_and_a_closed_port_are_named_in_one_line(kgreport, closed_port, impostor):
    [untrusted] = kgreport("find", "x", "--graph", impostor, code=1).stderr.splitlines()
    address = f"neo4j+s://127.0.0.1:{closed_port}"
    [closed] = kgreport("find", "x", "--graph", address, code=1).stderr.splitlines()

    assert "certificate is not trusted" in untrusted and "ssc" not in untrusted
    assert "connection was refused" in closed


def test_doctor_names_what_is_wrong(kgreport, town, monkeypatch):
    assert "3 organizations" in kgreport("doctor").stdout
    monkeypatch.setenv("KGREPORT_MODEL", "anthropic/some-model")
    assert (
        "FAIL  model    anthropic/some-model needs ANTHROPIC_API_KEY"
        in kgreport("doctor", code=1).stdout
    )


def test_a_slow_demo_graph_is_no_outage(town, graph, demo_at):
    with Relay(graph.uri, delay=1.7) as slow:
        demo_at(**dataclasses.asdict(graph.address) | {"uri": slow.uri})
        with open_graph(Settings.load()) as opened:
            assert opened.info.name == "demo"


def test_a_demo_graph_whose_certificate_is_refused_says_so(starter, demo_at, caplog, impostor):
    demo_at(uri=impostor)
    assert "because the demo graph's certificate was refused" in city_report("Houston").markdown()
    assert "SSL_CERT_FILE" in caplog.text
