"""The far end of the wire: an HTTPS proxy that forwards nothing."""

import datetime as dt
import json
import socket
import ssl
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

YAHOO_AND_DUCKDUCKGO = {
    "fc.yahoo.com",
    "guce.yahoo.com",
    "consent.yahoo.com",
    "query1.finance.yahoo.com",
    "query2.finance.yahoo.com",
    "duckduckgo.com",
}
HANG, DRIP = object(), object()
TODAY = dt.datetime.now().astimezone().date()


class Loopback(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()
        self.bytes_a_second, self._line, self._line_is_free = None, threading.Lock(), 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        with suppress(OSError):  # on Linux this wakes the server, which else waits out its poll
            self.socket.shutdown(socket.SHUT_RDWR)
        self.shutdown()
        self.server_close()

    def send(self, stream, body):
        """All answers share one line, which is as slow as `bytes_a_second` if that is set."""
        if not self.bytes_a_second:
            stream.write(body)
            return
        for start in range(0, len(body), 1000):
            with self._line:
                turn = self._line_is_free = (
                    max(time.monotonic(), self._line_is_free) + 1000 / self.bytes_a_second
                )
            time.sleep(max(0, turn - time.monotonic()))
            stream.write(body[start : start + 1000])

    def handle_error(self, *_):
        pass  # clients hang up on purpose in these tests


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def reply(self, answer):
        """`answer` is a body, a status, a pair of the two, HANG or DRIP."""
        if answer is DRIP:
            self.send_response(200)
            self.send_header("Content-Length", "100000")
            self.end_headers()
            while not self.server.closing.wait(0.2):
                self.wfile.write(b" ")
            return
        if answer is HANG:
            self.server.closing.wait(120)
            self.close_connection = True
            return
        answer = (answer, "") if isinstance(answer, int) else answer
        status, body = answer if isinstance(answer, tuple) else (200, answer)
        is_json = isinstance(body, dict)
        data = body if isinstance(body, bytes) else (json.dumps(body) if is_json else body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Set-Cookie", "A3=x; Domain=.yahoo.com; Path=/; Max-Age=99999")
        self.end_headers()
        self.server.send(self.wfile, data)


class _Proxy(Handler):
    def do_CONNECT(self):
        host = self.path.rpartition(":")[0]
        self.server.hosts.add(host)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.server.authority.issue_cert(host).configure_cert(context)
        self.send_response(200)
        self.end_headers()
        with suppress(OSError), context.wrap_socket(self.connection, server_side=True) as tunnel:
            _Proxy(tunnel, self.client_address, self.server)
        self.close_connection = True

    def do_GET(self):
        if body := self.body():
            self.server.on_post(body)
        url = urlsplit(self.path)
        self.server.hosts.add(self.headers["Host"])
        query = {key: values[0] for key, values in parse_qs(url.query).items()}
        self.server.requests.append((url.path, query))
        self.server.callers.append((self.headers["User-Agent"], time.monotonic()))
        self.reply(self.server.answer(self.headers["Host"], unquote(url.path), query))

    do_POST = do_GET


class Web(Loopback):
    """Yahoo and DuckDuckGo. Set `charts`, `profiles`, `searches` and `news`; "*" is any key."""

    def __init__(self, authority):
        super().__init__(_Proxy)
        self.authority = authority
        self.hosts, self.requests, self.callers = set(), [], []
        self.charts, self.profiles, self.searches, self.news = {}, {}, {}, {}
        self.on_post = lambda body: None
        self.elsewhere = lambda host, path: 404

    def asked(self, path):
        return [query for asked, query in self.requests if path in asked]

    def answer(self, host, path, query):
        def scripted(table, text, default):
            found = (answer for key, answer in table.items() if key == "*" or key in text)
            return next(found, default)

        if "/finance/chart/" in path:
            error = {"code": "Not Found", "description": "No data found, symbol may be delisted"}
            missing = (404, {"chart": {"result": None, "error": error}})
            return self.charts.get(path.rpartition("/")[2], self.charts.get("*", missing))
        if "/quoteSummary/" in path:
            missing = (404, {"quoteSummary": {"result": None, "error": {"code": "Not Found"}}})
            return self.profiles.get(path.rpartition("/")[2], self.profiles.get("*", missing))
        if "/timeseries/" in path:
            return {"timeseries": {"result": [{}], "error": None}}
        if path.endswith("/finance/search"):
            return scripted(self.searches, query["q"], {"quotes": []})
        if path.endswith("/finance/quote"):
            return {"quoteResponse": {"result": [], "error": None}}
        if path.endswith("/getcrumb"):
            return "crumb"
        if path == "/news.js":
            return scripted(self.news, query["q"], {"results": []})
        if host == "duckduckgo.com":
            return '<html>vqd="4-1"</html>'
        return "<html></html>" if host in YAHOO_AND_DUCKDUCKGO else self.elsewhere(host, path)


def epoch(day):
    return int(dt.datetime.combine(day, dt.time(15), dt.UTC).timestamp())


def ago(days):
    return TODAY - dt.timedelta(days=days)


def chart(closes, currency="USD", dividends=None, opens=None, **meta):
    """Yahoo's answer for closes by date."""
    days = sorted(closes)
    prices = [closes[day] for day in days]
    bars = dict.fromkeys(("open", "high", "low", "close"), prices)
    bars["open"] = [(opens or closes)[day] for day in days]
    paid = {str(epoch(d)): {"amount": a, "date": epoch(d)} for d, a in (dividends or {}).items()}
    result = {
        "meta": {
            "currency": currency,
            "instrumentType": "EQUITY",
            "exchangeTimezoneName": "America/New_York",
            "validRanges": ["1d", "5d", "1mo", "1y", "2y", "max"],
        }
        | meta,
        "timestamp": [epoch(day) for day in days],
        "indicators": {
            "quote": [bars | {"volume": [price and 1000 for price in prices]}],
            "adjclose": [{"adjclose": prices}],
        },
    } | ({"events": {"dividends": paid}} if paid else {})
    return {"chart": {"result": [result], "error": None}}


def profile(symbol, **figures):
    """Yahoo's answer for a listing's `info`."""
    modules = {"quoteType": {"symbol": symbol, "quoteType": "EQUITY"}, "financialData": figures}
    return {"quoteSummary": {"result": [modules], "error": None}}


def shares(*listings):
    """Yahoo's answer to a search, for pairs of symbol and name."""
    hits = [{"symbol": s, "longname": name, "quoteType": "EQUITY"} for s, name in listings]
    return {"quotes": hits}


def item(title, day, **fields):
    """One result of a DuckDuckGo news search."""
    link = "https://news.example/" + "-".join(filter(str.isalnum, title.lower().split()))
    date = epoch(day) if isinstance(day, dt.date) else day
    return {"title": title, "date": date, "url": link, "excerpt": "", "source": "Daily"} | fields


def results(*items):
    return {"results": list(items)}
