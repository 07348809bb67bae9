"""Looking for local servers, and waiting."""

import time

import psutil


def servers(graph):
    flag = f"--home-dir={graph.folder}"
    return [p for p in psutil.process_iter(["cmdline"]) if flag in (p.info["cmdline"] or ())]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
