"""The real services, for whoever has a network: `uv run pytest -m live`."""

import json
import os

import pytest

import kgreport as api
from kgreport.core.settings import Settings
from kgreport.kg.catalog import catalog
from kgreport.kg.server import browser
from kgreport.sources.sec import Edgar
from kgreport.tools.graph import open_graph

pytestmark = pytest.mark.live


def test_the_demo_graph_answers_a_report_and_every_query():
    report = api.city_report("Seattle", "Computer Hardware Companies", graph="demo", no_model=True)
    assert report.data["summary"]["organizations"] > 0
    with open_graph(Settings.load(graph="demo")) as graph:
        known = browser.examples(graph)
    for query in catalog().for_users():
        assert api.run_query(query.name, browser.example_values(query, known), graph="demo"), (
            query.name
        )


def test_yahoo_gives_prices_and_fundamentals():
    assert json.loads(api.GetQuote().run("MSFT"))["price"] > 0
    assert json.loads(api.GetFundamentals().run("MSFT"))["market_value"] > 0


def test_duckduckgo_gives_news():
    assert json.loads(api.GetWebNews().run("Microsoft"))["stories"]


@pytest.mark.skipif(not os.environ.get("SEC_USER_AGENT"), reason="set SEC_USER_AGENT")
def test_the_sec_lists_its_filers():
    with Edgar(os.environ["SEC_USER_AGENT"]) as edgar:
        assert len(edgar.listings()) > 1000


@pytest.mark.skipif(not os.environ.get("KGREPORT_MODEL"), reason="set KGREPORT_MODEL")
def test_your_model_writes():
    report = api.city_report("Seattle", "Computer Hardware Companies", graph="demo")
    assert report.data["sources"]["model"] == "ok"
