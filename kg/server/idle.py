"""A small process beside each local server, which stops it when nobody has used it for a while."""

import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
from filelock import Timeout

from kgreport.kg.server import java
from kgreport.kg.server.local import LocalGraph

CLIENT_LOOKS = 20  # looks from one search for clients to the next, which reads every socket


def watch(graph: LocalGraph, seconds: float) -> None:
    watching = graph.watcher_lock
    watching.acquire(timeout=1, blocking=True)
    for look in count(1):
        time.sleep(min(1, seconds / 4))
        if not graph.folder.parent.exists():
            graph.server.stop()  # the home folder was removed under the server
            return
        # Under the graph's lock, so that a command never gets a server that is about to stop,
        # and never counts on a watcher that is about to leave.
        with graph.locked():
            if _is_finished(graph, seconds, look):
                graph.server.stop()
                watching.release()
                return


def _is_finished(graph: LocalGraph, seconds: float, look: int) -> bool:
    if not (state := graph.server.running()):
        return True
    with suppress(psutil.NoSuchProcess):
        is_due = look % CLIENT_LOOKS == 0 or graph.idle_seconds() > seconds
        if is_due and graph.server.has_clients(state):
            graph.mark_used()
    return graph.idle_seconds() > seconds


if __name__ == "__main__":
    with suppress(Timeout):  # another watcher came first
        watch(LocalGraph(folder := Path(sys.argv[1])), float(sys.argv[2]) * 60)
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        java.make_archive(Path(sys.argv[3]), folder)
