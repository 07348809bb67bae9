"""What programs can use: commands, flags and public signatures. Run it to print them as JSON."""

import inspect
import json
import typing

import click

import kgreport
from kgreport.cli import cli


def commands(command=cli, name="kgreport"):
    found = {
        name: [
            {
                "names": sorted([*p.opts, *p.secondary_opts])
                if isinstance(p, click.Option)
                else [],
                "required": p.required,
                "is_flag": getattr(p, "is_flag", False),
                "choices": sorted(getattr(p.type, "choices", ())),
            }
            for p in command.params
        ]
    }
    for below, each in getattr(command, "commands", {}).items():
        found |= commands(each, f"{name} {below}")
    return found


def signature(function):
    """Each parameter's kind and default. Keywords that `**options` takes count as parameters."""
    found = {}
    for name, p in inspect.signature(function).parameters.items():
        if options := p.kind is p.VAR_KEYWORD and typing.get_args(p.annotation):
            found |= {key: ["KEYWORD_ONLY", "optional"] for key in options[0].__annotations__}
        else:
            found[name] = [p.kind.name, None if p.default is p.empty else repr(p.default)]
    return found


def python():
    found = {}
    for name in kgreport.__all__:
        public = getattr(kgreport, name)
        if name.startswith(("Get", "Screen", "Ask")):
            fields = public().args_schema.model_fields
            found[name] = {
                k: ["TOOL", None if f.is_required() else repr(f.default)] for k, f in fields.items()
            }
        elif not inspect.isclass(public):
            found[name] = signature(public)
        else:
            found[name] = {}
            for member, value in vars(public).items():
                if not member.startswith("_"):
                    found[f"{name}.{member}"] = signature(getattr(value, "fget", value))
    return found


if __name__ == "__main__":
    print(json.dumps({"commands": commands(), "python": python()}))
