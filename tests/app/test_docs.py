"""Run this file to write the commands' help into docs/reference.md."""

from pathlib import Path

import click

from kgreport.cli import cli

REFERENCE = Path(__file__).parents[2] / "docs" / "reference.md"


def helps(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=100)
    if not isinstance(command, click.Group):
        yield command.get_help(context)
    for name, below in getattr(command, "commands", {}).items():
        yield from helps(below, name, context)


def reference():
    head = REFERENCE.read_text(encoding="utf-8").partition("-->\n")
    return "".join([*head[:2], *(f"\n```\n{text}\n```\n" for text in helps(cli, "kgreport"))])


def test_the_reference_matches_the_help():
    assert REFERENCE.read_text(encoding="utf-8") == reference()


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
