"""Neo4j Browser on a graph, with the catalog as its guide."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from kgreport.core.background import in_background
from kgreport.core.settings import Settings
from kgreport.kg import graphs
from kgreport.kg.address import Address
from kgreport.kg.catalog import with_own
from kgreport.kg.connection import Graph
from kgreport.kg.server import browser, jars
from kgreport.kg.server.local import LocalGraph


@contextmanager
def page(graph: Graph, settings: Settings, *, serve: bool) -> Iterator[tuple[str, bool]]:
    """Its address, and whether this process must stay up to serve it.

    A local graph serves its own. Another's Browser cannot take our guide, so we serve one.
    """
    queries, address = with_own(settings).for_users(), graph.address
    if graphs.is_local(graph.info.name):
        folder = LocalGraph.named(graph.info.name, settings).server.web_folder
        browser.write_guide(folder, queries, browser.examples(graph))
        yield address.browser or "", False
    elif not serve:
        hosted = f"https://browser.neo4j.io/?{urlencode({'connectURL': address.uri})}"
        yield address.browser or hosted, False
    else:
        with tempfile.TemporaryDirectory() as temporary:
            browser.unpack(jars.browser(settings), folder := Path(temporary))
            browser.write_guide(folder, queries, browser.examples(graph))
            with _server(folder, address) as root:
                place = address.uri.replace("://", f"://{address.user}@")
                given = {
                    "dbms": place,
                    "db": address.database,
                    "cmd": "guide",
                    "arg": root + browser.GUIDE,
                }
                yield f"{root}?{urlencode({k: v for k, v in given.items() if v})}", True


@contextmanager
def _server(folder: Path, address: Address) -> Iterator[str]:
    # Any secure socket, since a cluster sends Browser on to its other members.
    hosts = f"ws://{urlsplit(address.uri).hostname}:* wss:"
    policy = (
        "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
        f"style-src 'self' 'unsafe-inline'; connect-src 'self' {hosts}; frame-ancestors 'none'"
    )

    class Files(SimpleHTTPRequestHandler):
        def end_headers(self) -> None:
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=str(folder))) as server:
        in_background(server.serve_forever)
        try:
            yield f"http://localhost:{server.server_port}/browser/"  # a host that guides may have
        finally:
            server.shutdown()
