"""The manual's pages, read as steps that a test can follow."""

import re
import shlex
from pathlib import Path

STEP = re.compile(
    r"Save this as `(?P<name>[^`]+)`:\n\n```\w+\n(?P<content>.*?)```"
    r"|^    kgreport (?P<command>[^\n]*)"
    r"|^```text\n(?P<output>.*?)```",
    re.S | re.M,
)


def assert_shows(printed, shown):
    """Each line that a page shows was printed, in that order. "…" stands for any text."""
    at = 0
    for piece in filter(None, map(str.strip, re.split("[\n…]", shown))):
        at = printed.find(piece, at)
        assert at >= 0, f"{piece!r} is not where the page has it, in:\n{printed}"


def follow(page, run):
    """Save a page's files and run its commands. Gives how many outputs were checked."""
    printed, checked = "", 0
    for step in STEP.finditer(page.read_text("utf-8")):
        if step["name"]:
            Path(step["name"]).write_text(step["content"], encoding="utf-8")
        elif step["command"]:
            done = run(*shlex.split(step["command"]))
            printed += done.stderr + done.stdout
        else:
            assert_shows(printed, step["output"])
            printed, checked = "", checked + 1
    return checked
