import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path
from unittest import mock

import neo4j
import psutil
import pytest
from support.processes import eventually, servers
from support.web import HANG, Handler, Loopback

from kgreport import KgreportError
from kgreport.core.settings import Settings
from kgreport.kg.server import jars, java
from kgreport.kg.server.local import LocalGraph

pytestmark = pytest.mark.early
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def mine():
    return LocalGraph.named("mine", Settings.load())


def connect(graph):
    address = graph.address(graph.server.running())
    return neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password))


@posix
def test_commands_started_together_share_one_private_server(kgreport, mine):
    together = [kgreport.begin("graph", "start", "mine") for _ in range(3)]
    addresses = {process.communicate()[0] for process in together}

    [process] = servers(mine)
    assert addresses == {mine.address(mine.server.running()).uri + "\n"}
    listening = [c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {ip.removeprefix("::ffff:") for ip in listening} == {"127.0.0.1"}
    assert (
        mine.server.password_file.stat().st_mode & 0o077 == mine.folder.stat().st_mode & 0o077 == 0
    )
    with (
        neo4j.GraphDatabase.driver(addresses.pop().strip(), auth=("neo4j", "neo4j")) as driver,
        pytest.raises(neo4j.exceptions.AuthError),
    ):
        driver.verify_connectivity()

    [status] = kgreport.json("graph", "status", "mine")
    assert (status["state"], status["pid"]) == ("running", process.pid)
    assert "--yes" in kgreport("graph", "delete", "mine", code=2).stderr
    kgreport("graph", "delete", "mine", "--yes")
    assert not servers(mine) and not mine.folder.exists()
    assert kgreport.json("graph", "list") == []


@posix
def test_a_home_folder_with_an_umlaut_serves_under_any_locale(kgreport, monkeypatch):
    Path("Jürgen").mkdir()
    Path("home").symlink_to("Jürgen")
    monkeypatch.setenv("LC_ALL", "C")
    kgreport("graph", "start", "mine")
    with connect(LocalGraph.named("mine", Settings.load())) as driver:
        assert driver.execute_query("RETURN 1").records[0][0] == 1


@pytest.mark.parametrize(("code_page", "user"), [("cp1252", "Jürgen"), ("cp932", "能登")])
def test_on_windows_java_gets_its_class_path_in_the_code_page(tmp_path, code_page, user):
    lib = tmp_path / user / "lib"
    with mock.patch("sys.platform", "win32"), mock.patch("locale.getencoding", lambda: code_page):
        run = java.command(lib, tmp_path)
        with pytest.raises(KgreportError, match="KGREPORT_HOME"):
            java.command(tmp_path / "שרה", tmp_path)

    shown = os.environ | {"_JAVA_LAUNCHER_DEBUG": "1"}  # the launcher prints what it has read
    read = subprocess.run([*run, "-version"], cwd=tmp_path, env=shown, capture_output=True).stdout
    assert str(lib / jars.listed()[0].filename).encode(code_page) in read


def test_kills_and_stale_state_heal_and_never_end_a_strangers_process(kgreport, mine):
    starter = kgreport.begin("graph", "start", "mine")
    eventually(lambda: servers(mine))
    starter.kill()  # its server lives on, and no file says so
    starter.communicate()

    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        state = mine.folder / "server.json"
        stale = json.dumps({"pid": stranger.pid, "bolt_port": 1, "http_port": 2})
        state.write_text(stale)
        assert kgreport.json("graph", "list")[0]["state"] == "stopped"
        kgreport("graph", "start", "mine")
        [process] = servers(mine)
        process.kill()
        eventually(lambda: not state.exists())  # the watcher tidies up
        state.write_text(stale)
        kgreport("graph", "stop")
        assert stranger.poll() is None
        stranger.communicate(b"\n")
    assert not servers(mine)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_under_the_server_is_named_and_heals(kgreport, mine):
    Path("firms.csv").write_text("name\nAcme\n")
    kgreport("graph", "start", "mine")
    with connect(mine) as driver:
        driver.execute_query(
            "CREATE (:City {id: 'c', name: 'Kept', text: $text})", text="x" * 10**6
        )
    [process] = servers(mine)
    process.rlimit(psutil.RLIMIT_FSIZE, (10**6, 10**6))  # less than its log of transactions

    full = kgreport("import", "companies", "firms.csv", "--graph", "mine", code=1)
    assert "disk is full" in full.stderr.splitlines()[-1]
    assert kgreport.json("query", "cypher", "MATCH (c:City) RETURN c.id", "--graph", "mine")
    assert len(servers(mine)) == 1


def test_an_idle_server_stops_but_not_while_a_client_is_connected(kgreport, mine, monkeypatch):
    monkeypatch.setenv("KGREPORT_IDLE_MINUTES", "1")
    kgreport("graph", "start", "mine")
    last_used, long_ago = mine.folder / "last-used", (1, 1)

    with connect(mine) as driver:
        driver.verify_connectivity()
        os.utime(last_used, long_ago)
        eventually(lambda: mine.idle_seconds() < 60)
        assert servers(mine)

    eventually(lambda: os.utime(last_used, long_ago) or not servers(mine))


def test_a_graph_of_a_newer_format_is_refused_untouched(kgreport, mine):
    mine.folder.mkdir(parents=True)
    (mine.folder / "graph.json").write_text('{"format": 99}')
    assert "newer kgreport" in kgreport("find", "x", "--graph", "mine", code=1).stderr
    assert [path.name for path in mine.folder.iterdir()] == ["graph.json"]


@posix
def test_a_killed_or_tampered_download_heals(kgreport, lib, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("KGREPORT_CACHE", str(tmp_path / "cache"))
    folder, wanted = jars.folder(Settings.load()), jars.listed()[0]
    folder.mkdir(parents=True)
    for jar in jars.listed()[1:]:
        (folder / jar.filename).symlink_to(lib / jar.filename)
    answers = []

    class Mirror(Handler):
        def do_GET(self):
            self.reply(answers.pop() if self.path.endswith(wanted.filename) else 404)

    with Loopback(Mirror) as mirror:
        monkeypatch.setenv("KGREPORT_MAVEN_URL", mirror.url)
        answers.append(HANG)
        download = kgreport.begin("graph", "start", "mine")
        eventually(lambda: not answers)
        download.kill()
        download.communicate()

        answers.append(b"not the jar")
        assert "wrong SHA-256" in kgreport("graph", "start", "mine", code=1).stderr
        assert not (folder / wanted.filename).exists()

        (folder / wanted.filename).write_bytes(b"cut short")
        answers += [(lib / wanted.filename).read_bytes(), 429]
        assert jars.ensure(Settings.load()) == folder
    assert "100%" in capsys.readouterr().err
    assert wanted.matches(folder / wanted.filename)


def test_each_jar_takes_one_request_on_a_kept_connection(lib, tmp_path, monkeypatch):
    monkeypatch.setenv("KGREPORT_CACHE", str(tmp_path / "cache"))
    wanted = sorted(jars.listed(), key=lambda jar: (lib / jar.filename).stat().st_size)[:40]
    callers = []

    class Mirror(Handler):
        def do_GET(self):
            callers.append(self.client_address)
            path = lib / self.path.rpartition("/")[2]
            self.reply(path.read_bytes() if path.is_file() else 404)

    with Loopback(Mirror) as mirror:
        monkeypatch.setenv("KGREPORT_MAVEN_URL", mirror.url)
        jars.ensure(Settings.load(), wanted)
    assert len(callers) == 40 and len(set(callers)) <= 8


@posix
def test_browser_opens_the_page_and_says_how_to_sign_in(kgreport, starter, monkeypatch):
    opener = Path("opener").resolve()
    opener.write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    opener.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(opener))

    shown = dict(line.split(None, 1) for line in kgreport("browser").stdout.splitlines())

    assert Path("opened").read_text() == shown["Browser:"]
    with urllib.request.urlopen(shown["Browser:"]) as page:
        assert b"Neo4j Browser" in page.read()
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    with neo4j.GraphDatabase.driver(
        shown["Address:"], auth=(shown["User:"], shown["Password:"])
    ) as driver:
        driver.verify_authentication()


def test_browser_never_prints_a_remote_password(kgreport, graph):
    assert os.environ["NEO4J_PASSWORD"] not in kgreport("browser", "--no-open").stdout
