"""Every test has its own home folder, and a proxy that shows each host the product asks for."""

import gc
import json
import os
from pathlib import Path

import pytest
import trustme
from support import servers
from support.command import Command
from support.mail import Mailbox, Webhook
from support.model import Model
from support.web import Web

from kgreport.core.settings import Settings
from kgreport.kg.server import jars
from kgreport.kg.server.local import LocalGraph

DATA = Path(__file__).parents[2] / "shared" / "data"
OUR_VARIABLES = ("KGREPORT_", "NEO4J_", "OPENAI_", "ANTHROPIC_", "OLLAMA_", "CREWAI_", "DDGS_")
OUR_VARIABLES += ("SEC_", "EDGAR_", "FROM_NEO4J_")

os.environ["JAVA_TOOL_OPTIONS"] = servers.SHORT_LIVED


def pytest_configure(config):
    gc.set_threshold(200_000)  # as the command does
    if not hasattr(config, "workerinput"):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more only spin, beside the other worker
        os.environ["TEST_IS_QUICK"] = "1" if config.option.markexpr == "quick" else ""
        config.add_cleanup(servers.make_shared_home())


def pytest_collection_finish():
    gc.freeze()  # what is imported by now need not be searched for garbage again


def pytest_unconfigure():
    gc.freeze()  # or Python spends seconds collecting on its way out


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes the tests of the bare graph, and one those of the other shared graphs."""
    items.sort(key=lambda test: not test.get_closest_marker("early"))
    for test in items:
        is_ours = "shared_home" in test.fixturenames or test.get_closest_marker("indexed")
        group = "ours" if is_ours else "bare" if "graph" in test.fixturenames else test.path.stem
        is_quick = group == test.path.stem
        is_quick &= not any(map(test.get_closest_marker, ("early", "live")))
        if is_quick:
            test.add_marker(pytest.mark.quick)
        if not is_quick or "real" in test.fixturenames:  # a real 10-K is read once in a worker
            test.add_marker(pytest.mark.xdist_group(group))
        elif "model" in test.fixturenames:  # and CrewAI is imported in only one
            test.add_marker(pytest.mark.xdist_group("model"))


@pytest.fixture
def kgreport():
    return Command()


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    authority = trustme.CA()
    authority.path = tmp_path_factory.mktemp("tls") / "ca.pem"
    authority.cert_pem.write_to_path(authority.path)
    return authority


@pytest.fixture(autouse=True)
def proxy(authority, tmp_path, monkeypatch, request):
    if request.node.get_closest_marker("live"):
        monkeypatch.setenv("KGREPORT_HOME", str(tmp_path))
        yield None
        return
    for name in list(os.environ):
        if name.startswith(OUR_VARIABLES) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    with Web(authority) as server:
        variables = {
            "KGREPORT_HOME": tmp_path / "home",
            "KGREPORT_CACHE": servers.CACHE,
            "KGREPORT_NO_WEB": 1,
            "NO_PROXY": "127.0.0.1,localhost",
            **dict.fromkeys(("HTTPS_PROXY", "HTTP_PROXY", "DDGS_PROXY"), server.url),
            **dict.fromkeys(
                ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"), authority.path
            ),
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        yield server
    servers.stop_all(tmp_path / "home")


@pytest.fixture
def web(proxy, graph, monkeypatch):
    """The web switched on. It comes with a graph, so the demo graph is never tried."""
    monkeypatch.delenv("KGREPORT_NO_WEB")
    return proxy


@pytest.fixture
def model(proxy, monkeypatch):
    with Model() as server:
        monkeypatch.setenv("KGREPORT_MODEL", "openai/scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        yield server


@pytest.fixture(scope="session", autouse=True)
def lib():
    """Before any test sets a proxy, since this may have to download."""
    return jars.ensure(Settings(os.environ))


@pytest.fixture
def graph(proxy, monkeypatch, request):
    """An empty graph that the product reaches through NEO4J_URI.

    It has none of our indexes, unless the test is marked `indexed`, as one that imports should be.
    """
    name = servers.INDEXED if request.node.get_closest_marker("indexed") else servers.BARE
    with servers.emptied(name) as graph:
        monkeypatch.setenv("NEO4J_URI", graph.uri)
        monkeypatch.setenv("NEO4J_PASSWORD", graph.address.password)
        yield graph


@pytest.fixture
def shared_home(proxy, monkeypatch):
    """The home folder of the shared graphs, where "local" is the indexed one."""
    monkeypatch.setenv("KGREPORT_HOME", str(servers.shared_home()))


@pytest.fixture
def starter(shared_home):
    """The starter graph, which is filled once for all tests."""
    return LocalGraph.named("starter", Settings.load())


@pytest.fixture
def town(graph):
    """Three hardware makers in Riverton: one based there, one based elsewhere, one private."""
    riverton, hillside = (
        graph.city("Riverton", region="Ohio"),
        graph.city("Hillside", region="Utah"),
    )
    globex = graph.company(
        "Globex Corporation", riverton, based_in=hillside, id="globex", ticker="GBX",
        isPublic=True, nbrEmployees=52_000, revenue=18.4e9, revenueYear=2025,
    )  # fmt: skip
    acme = graph.company(
        "Acme Devices, Inc.", riverton, based_in=riverton, id="acme", ticker="ACME",
        isPublic=True, nbrEmployees=7_100, revenue=1.6e9, revenueYear=2024,
    )  # fmt: skip
    graph.company("Tinker Labs", riverton, id="tinker", isPublic=False, nbrEmployees=85)
    graph.article(globex, "Globex opens a chip plant in Utah", "2024-03-05", sentiment=0.6)
    graph.article(acme, "Acme Devices recalls 40,000 routers", "2024-02-20", sentiment=-0.7)
    return ("city", "Riverton", "hardware")


@pytest.fixture
def own(graph):
    """The address of the empty graph, since an import must be told where to write."""
    return graph.uri


@pytest.fixture(scope="session")
def shared():
    """Finds a file of other people's data, which is read in place."""

    def find(name):
        if not (DATA / name).is_file():
            pytest.skip(f"{name} is other people's data, and is not beside this checkout")
        return DATA / name

    return find


@pytest.fixture(scope="session")
def inputs():
    """The folder of our own small files, each of which once gave a wrong result."""
    return Path(__file__).with_name("inputs")


@pytest.fixture(scope="session")
def recorded(shared):
    return lambda name: json.loads(shared(f"recorded/{name}").read_bytes())


@pytest.fixture
def mailbox():
    with Mailbox() as server:
        yield server


@pytest.fixture
def hook():
    with Webhook() as server:
        yield server
