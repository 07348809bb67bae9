"""Run this file to write the commands' help and the Python signatures into the manual."""

import ast
import inspect
import re
import textwrap
from pathlib import Path

import click
import pytest

import kgreport
from kgreport.cli import TASKS, cli

DOCS = Path(__file__).parents[2] / "docs"


def helps(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=100)
    if not isinstance(command, click.Group):
        yield command.get_help(context)
    for name, below in getattr(command, "commands", {}).items():
        yield from helps(below, name, context)


def commands():
    for task, own in TASKS.items():
        yield f"### {task}"
        top = click.Context(cli, None, "kgreport")
        yield from (f"```\n{text}\n```" for one in own for text in helps(one, one.name, top))


def source_of(thing):
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def keywords(options):
    """The parameters that a TypedDict stands for, with those of its bases."""
    for base in source_of(options).bases:
        if base.id != "TypedDict":
            yield from keywords(getattr(inspect.getmodule(options), base.id))
    for field in source_of(options).body:
        if isinstance(field, ast.AnnAssign):
            yield f"{field.target.id}: {ast.unparse(field.annotation)} = ..."


def parameters(function):
    def written(argument, default):
        plain = f"{argument.arg}: {ast.unparse(argument.annotation)}"
        return f"{plain} = {ast.unparse(default)}" if default else plain

    given = source_of(function).args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    yield from (
        written(*own) for own in zip(given.args, defaults, strict=True) if own[0].annotation
    )
    if given.kwonlyargs or given.kwarg:
        yield "*"
    yield from map(written, given.kwonlyargs, given.kw_defaults)
    if given.kwarg:
        yield from keywords(function.__globals__[given.kwarg.annotation.slice.id])


def described(name, function):
    own, result = ", ".join(parameters(function)), ast.unparse(source_of(function).returns)
    one_each = re.sub(r"(\w+): ", "\\1:\0", own).replace(" | ", "\0|\0").replace(" = ", "\0=\0")
    lines = textwrap.fill(f"{name}({one_each})\0->\0{result}", 100, subsequent_indent="    ")
    signature = lines.replace("\0", " ")
    return f"### `{name}`\n\n```text\n{signature}\n```\n\n{inspect.getdoc(function)}"


def public():
    things = {name: getattr(kgreport, name) for name in kgreport.__all__ if name.islower()}
    methods = inspect.getmembers(kgreport.Report, inspect.isfunction)
    return things | {f"Report.{name}": own for name, own in methods if not name.startswith("_")}


def signatures():
    return (described(name, function) for name, function in public().items())


GENERATED = {"reference.md": commands, "python.md": signatures}


def page(name):
    head = (DOCS / name).read_text(encoding="utf-8").partition("-->\n")
    return "".join([*head[:2], *(f"\n{part}\n" for part in GENERATED[name]())])


@pytest.mark.parametrize("name", GENERATED)
def test_the_page_matches_the_code(name):
    assert (DOCS / name).read_text(encoding="utf-8") == page(name)


def test_every_public_function_says_what_it_does():
    assert [name for name, function in public().items() if not function.__doc__] == []


def test_the_help_groups_the_commands_by_task(kgreport):
    assert re.search(r"Follow the links:\n  connect ", kgreport("--help").stdout)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_shell_completes_as_the_manual_says(kgreport, monkeypatch, shell):
    assert f"_KGREPORT_COMPLETE={shell}_source kgreport" in page("reference.md")
    monkeypatch.setenv("_KGREPORT_COMPLETE", f"{shell}_complete")
    monkeypatch.setenv("COMP_WORDS", "kgreport expo")
    monkeypatch.setenv("COMP_CWORD", "expo" if shell == "fish" else "1")
    assert "exposure" in kgreport().stdout


if __name__ == "__main__":
    for name in GENERATED:
        (DOCS / name).write_text(page(name), encoding="utf-8")
