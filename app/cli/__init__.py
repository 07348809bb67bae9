"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import gc
import io
import logging
import os
import signal
import sys
import threading
import time
from typing import Any

import click

from kgreport.cli import ask, compare, digest, doctor, explore, graph, imports, links, report, watch
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError, UsageError

GRACE_SECONDS = 3
TASKS: dict[str, list[click.Command]] = {
    "Write a report": [report.city, report.industry, report.company, compare.compare],
    "Ask and search": [ask.ask, report.screen, explore.find],
    "Follow the links": [links.connect, links.exposure, links.network, links.deals],
    "Keep up to date": [digest.digest, watch.watch],
    "Lay out and check a page": [report.render, report.verify],
    "Build a graph of your own": [imports.import_, graph.graph, doctor.doctor],
    "Work with other tools": [explore.query, explore.browser, ask.mcp],
}


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for task, commands in TASKS.items():
            with formatter.section(task):
                formatter.write_dl(
                    [(f"{c.name:{width}}", c.get_short_help_str(limit=120)) for c in commands]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KgreportError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            click.echo(f"Error: {error.strerror or error}{where}. Mend that and retry.", err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[command for commands in TASKS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="kgreport")
def cli() -> None:
    """Industry reports from a Neo4j knowledge graph, market data and news.

    \b
      kgreport city Houston "oil and gas"
      kgreport company Nvidia
      kgreport ask "Who runs Boeing?"
    """


def main() -> None:
    gc.set_threshold(200_000)  # at the default, an import spends 40% of its time seeking cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Our progress goes to stderr. Libraries' logs go nowhere: we say what failed ourselves.
    logging.getLogger().addHandler(logging.NullHandler())
    ours = logging.getLogger("kgreport")
    ours.addHandler(logging.StreamHandler(sys.stderr))
    ours.setLevel(logging.INFO)
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        """Clean up, but wait for no server that hangs and no library's thread."""
        interrupted.set()
        in_background(lambda: _quit(GRACE_SECONDS, "Aborted!\n"))
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        cli(prog_name="kgreport")
    finally:
        if interrupted.is_set():
            _quit(0, "")


def _quit(seconds: float, words: str) -> None:
    time.sleep(seconds)
    print(words, end="", file=sys.stderr, flush=True)
    os._exit(1)
