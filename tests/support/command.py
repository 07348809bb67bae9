"""The real command, in a process of its own.

Most are forked from one that has imported the libraries, which saves seconds each. `begin`, and a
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
    """Do `work` in another process, with this one's folder and variables. Gives its exit code."""
    process = CONTEXT.Process(
        target=_in_place, args=(dict(os.environ), Path.cwd(), work, arguments)
    )
    process.start()
    process.join(300)
    process.kill()
    return process.exitcode


def _in_place(environment, folder, work, arguments):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    work(*arguments)


def _main(arguments, streams):
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(Path(streams, name), os.O_RDWR), number)
    sys.stdin, sys.argv = os.fdopen(0, closefd=False), ["kgreport", *arguments]
    from kgreport.cli import main

    main()


def _forked(arguments, given):
    with tempfile.TemporaryDirectory() as streams:
        for name in STREAMS:
            Path(streams, name).write_text(given * (name == "stdin"), encoding="utf-8")
        code = apart(_main, arguments, streams)
        printed = (Path(streams, name).read_text(encoding="utf-8") for name in STREAMS[1:])
        return subprocess.CompletedProcess(arguments, code, *printed)


class Command:
    argv = (sys.executable, "-m", "kgreport")

    def __call__(self, *arguments, code=0, input="", **run):
        arguments = list(map(str, arguments))
        if FORKS and not run:
            done = _forked(arguments, input)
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
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*self.argv, *arguments], encoding="utf-8", **pipes)
