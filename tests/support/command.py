"""The real command, in a process of its own.

Most are forked from one that has imported the libraries, which saves seconds each. `fresh`, and a
call with more than `input`, start a new interpreter.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FORKS = "forkserver" in multiprocessing.get_all_start_methods()
STREAMS = ("stdin", "stdout", "stderr")
CONTEXT = multiprocessing.get_context("forkserver" if FORKS else "spawn")
if FORKS:
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    )
    CONTEXT.set_forkserver_preload(["support.preloaded"])


def apart(work, *arguments):
    """Start `work` in another process, with this one's folder and variables."""
    place = dict(os.environ), Path.cwd()
    process = CONTEXT.Process(target=_in_place, args=(*place, work, arguments), daemon=True)
    process.start()
    return process


def _in_place(environment, folder, work, arguments):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    work(*arguments)


def _cap():
    """On memory beyond what the libraries hold, and on processor time, not that of the clock."""
    import resource

    held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (held + 8 * 10**8,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def _main(arguments, streams, is_capped):
    if is_capped:
        _cap()
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(Path(streams, name), os.O_RDWR), number)
    sys.stdin, sys.argv = os.fdopen(0, closefd=False), ["kgreport", *arguments]
    from kgreport.cli import main

    main()


class Forked:
    """As much of a `Popen` as the tests need."""

    def __init__(self, arguments, given="", is_capped=False):
        self._streams = tempfile.TemporaryDirectory()
        for name in STREAMS:
            Path(self._streams.name, name).write_text(
                given if name == "stdin" else "", encoding="utf-8"
            )
        self._process = apart(_main, arguments, self._streams.name, is_capped)
        self.kill = self._process.kill

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def communicate(self, timeout=300):
        self._process.join(timeout)
        self.returncode = self._process.exitcode
        self.kill()
        with self._streams as folder:
            return [Path(folder, name).read_text(encoding="utf-8") for name in STREAMS[1:]]


class Command:
    argv = (sys.executable, "-m", "kgreport")

    def __call__(self, *arguments, code=0, input="", is_capped=False, **run):
        arguments = list(map(str, arguments))
        if FORKS and not run:
            process = Forked(arguments, input, is_capped)
            printed = process.communicate()
            done = subprocess.CompletedProcess(arguments, process.returncode, *printed)
        else:
            options = {"capture_output": True, "encoding": "utf-8", "timeout": 300, "input": input}
            done = subprocess.run([*self.argv, *arguments], **options | run)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr + done.stdout
        return done

    def json(self, *arguments, **options):
        def refuse(constant):
            raise AssertionError(f"{constant} is not JSON")

        printed = self(*arguments, "--format", "json", **options).stdout
        return json.loads(printed, parse_constant=refuse)

    def begin(self, *arguments):
        return Forked(arguments) if FORKS else self.fresh(*arguments)

    def fresh(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*self.argv, *arguments], encoding="utf-8", **pipes)
