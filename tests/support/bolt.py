"""What passes between the product and Neo4j: round trips, and the work behind them."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from unittest import mock

from kgreport.kg.catalog import catalog
from kgreport.kg.connection import Graph


class _Relayed(BaseRequestHandler):
    def handle(self):
        relay, asked = self.server, threading.Event()
        with socket.create_connection(relay.target) as far, suppress(OSError):
            for end in (far, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

            def answer():
                with suppress(OSError):
                    while data := far.recv(1 << 20):
                        if asked.is_set():
                            asked.clear()
                            relay.trips += 1
                            time.sleep(relay.delay)
                        self.request.sendall(data)
                    self.request.shutdown(socket.SHUT_RDWR)

            threading.Thread(target=answer, daemon=True).start()
            while data := self.request.recv(1 << 20):
                data = relay.on_request(data) or data
                asked.set()
                far.sendall(data)


class Relay(ThreadingTCPServer):
    """Stands before a server, counts round trips, and adds `delay` seconds to each."""

    daemon_threads = True

    def __init__(self, uri, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Relayed)
        self.target, self.delay, self.trips = ("127.0.0.1", int(uri.rpartition(":")[2])), delay, 0
        self.uri = f"bolt://127.0.0.1:{self.server_address[1]}"
        self.on_request = lambda data: None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @contextmanager
    def holding(self, cue):
        """Holds back the request that has `cue` in it. Gives the event of its coming."""
        reached, over = threading.Event(), threading.Event()
        self.on_request = lambda data: (
            cue in data and (reached.set() or over.wait(300)) and self.cut()
        )
        try:
            yield reached
        finally:
            over.set()

    def cut(self):
        """For `on_request`: the connection ends, and the server never sees the request."""
        raise ConnectionError

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@contextmanager
def profiled():
    """Gives a list that gets the operators and database hits of each query that is read."""
    steps, read = [], Graph.marked

    def flat(plan):
        yield plan["operatorType"].partition("@")[0], plan["dbHits"]
        for child in plan.get("children", ()):
            yield from flat(child)

    def marked(graph, name, /, **values):
        query = catalog().get(name) if isinstance(name, str) else name
        summary = graph.driver.execute_query(
            f"PROFILE {query.statement}", query.bind(values)
        ).summary
        steps.extend((query.name, *step) for step in flat(summary.profile))
        return read(graph, name, **values)

    with mock.patch.object(Graph, "marked", marked):
        yield steps
