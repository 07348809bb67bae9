"""Each fault ends in a report or one clear line, and leaves nothing behind.

A model that hangs or refuses is in test_crew.py; a wrong password and a bad certificate are in
test_graph_choice.py; a full disk under the server is in test_local_server.py; a stopped import is in
test_imports.py.
"""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import neo4j
import psutil
import pytest
from support.bolt import Relay
from support.processes import eventually, servers
from support.web import DRIP, HANG

from kgreport import KgreportError, city_report, import_sec, run_query
from kgreport.core.settings import Settings
from kgreport.kg.server.local import LocalGraph

resource = pytest.importorskip("resource")
ENDLESS = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN sum(a % b)"


def errors(stderr):
    return [
        line
        for line in stderr.splitlines()
        if line.startswith(("Error", "Aborted", "Traceback", "Exception"))
    ]


def interrupt(run):
    run.send_signal(signal.SIGINT)
    printed, said = run.communicate(timeout=60)
    assert (run.returncode, printed, errors(said)) == (1, "", ["Aborted!"]), said


@pytest.mark.early
def test_a_server_killed_in_mid_query_and_then_twenty_reports_at_once(starter, kgreport):
    run_query("graph/counts", graph="starter")
    address = starter.start(Settings.load())
    run = kgreport.begin("query", "cypher", ENDLESS, "--graph", "starter")
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        eventually(
            lambda: (
                ENDLESS
                in driver.execute_query(
                    "SHOW TRANSACTIONS YIELD currentQuery", result_transformer_=neo4j.Result.value
                )
            )
        )
        [server] = servers(starter)
        server.kill()
    said = run.communicate(timeout=60)[1]
    assert run.returncode == 1 and said.count("\n") == 1 and "Cannot reach Neo4j" in said
    assert address.password not in said

    with ThreadPoolExecutor(20) as pool:
        reports = pool.map(lambda _: kgreport("company", "Boeing", "--graph", "starter"), range(20))
        [page] = {report.stdout for report in reports}
    assert "stored/news" in page and len(servers(starter)) == 1


@pytest.mark.early
def test_ctrl_c_while_a_graph_starts_leaves_no_server(kgreport):
    mine = LocalGraph.named("mine", Settings.load())
    run = kgreport.begin("graph", "start", "mine")
    eventually(lambda: servers(mine))
    interrupt(run)
    assert not servers(mine)


@pytest.mark.parametrize("stage", ["connect", "query", "web", "model"])
def test_ctrl_c_at_any_stage_of_a_report(town, own, web, model, kgreport, stage):
    reached, over = threading.Event(), threading.Event()
    Path("report.md").write_text("Last week's.")

    def hang(*_):
        reached.set()
        over.wait(100)
        return HANG

    with Relay(own) as relay:
        cue = {"connect": b"", "query": b"HAS_SUBSIDIARY"}.get(stage, b"never")
        relay.on_request = lambda data: cue in data and hang()
        web.answer = hang if stage == "web" else web.answer
        model.script = hang
        # A new interpreter waits at its exit for threads, such as those of the web's libraries.
        begin = kgreport.fresh if stage == "web" else kgreport.begin
        run = begin(*town, "--graph", relay.uri, "-o", "report.md")
        assert reached.wait(100)
        try:
            interrupt(run)
        finally:
            over.set()
    assert Path("report.md").read_text() == "Last week's." and not list(Path().glob(".*.part"))


@pytest.mark.parametrize("command", ["report", "export", "digest"])
def test_a_full_disk_is_one_line_and_no_half_file(town, own, kgreport, command):
    Path("digest.toml").write_text(f'graph = "{own}"\n[[subject]]\ncity = "Riverton"')
    Path("out.html").write_text("Last week's.")
    arguments = {
        "report": (*town, "-o", "out.html"),
        "export": ("graph", "export", "out.html", "--graph", own),
        "digest": ("digest", "run"),
    }[command]
    full = kgreport(
        *arguments, code=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
    )
    assert len(errors(full.stderr)) == 1 and not list(Path().rglob("*.part"))
    assert Path("out.html").read_text() == "Last week's."
    kgreport(*arguments)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_stdout_is_one_line(town, kgreport):
    with Path("/dev/full").open("w") as full:
        run = psutil.Popen([*kgreport.argv, *town], stdout=full, stderr=-1, text=True)
        said = run.communicate()[1]
    assert errors(said) == ["Error: No space left on device. Mend that and retry."]


def test_sources_and_a_model_that_drip_bytes_cost_only_their_parts(town, web, model, monkeypatch):
    monkeypatch.setenv("KGREPORT_WEB_SECONDS", "2")
    monkeypatch.setenv("KGREPORT_MODEL_SECONDS", "2")
    web.charts["*"] = web.news["*"] = DRIP
    model.script = lambda request: DRIP
    report = city_report(*town[1:])
    assert report.sources_down == ["quotes", "web_news", "model"]
    assert "52,000" in report.markdown() and "did not answer in time" in report.markdown()


def test_a_dripping_sec_ends_the_import(web, own, monkeypatch):
    monkeypatch.setattr("kgreport.sources.sec.SECONDS", 1)
    web.elsewhere = lambda host, path: DRIP
    with pytest.raises(KgreportError, match="SEC"):
        import_sec("ACME", user_agent="Ann Ames ann@example.com", graph=own)
