"""The query catalog: `cypher/<topic>/<name>.v<N>.cypher`, each with a checked header.

    // What the query answers.
    // param city: what it means, e.g. "Chicago"
    // param limit: what it means, default 10
    // writes                                       (only where it does)

Examples and defaults are JSON, and give the parameter its type.
"""

import difflib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kgreport import cypher
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.files import read_text

_FILE = re.compile(r"([a-z][a-z0-9_]*)\.v([1-9]\d*)\.cypher")
_PARAMETER = re.compile(r"param (\w+): (.+), (e\.g\.|default) (.+)")
# Strings and comments come first, so that a `$` inside one is not taken for a parameter.
_USE = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|\$(\w+)""")


@dataclass(frozen=True)
class Parameter:
    name: str
    meaning: str
    example: Any
    required: bool

    def parse(self, typed: str) -> Any:
        """The value of `-p name=typed`, in the type of the example."""
        if isinstance(self.example, str) or self.example is None:
            return typed
        if isinstance(self.example, list) and not typed.lstrip().startswith("["):
            return [typed]
        try:
            value = json.loads(typed)
        except ValueError:
            value = None
        if type(value) is type(self.example) or (type(value), type(self.example)) == (int, float):
            return value
        raise UsageError(f"-p {self.name} takes a value like {json.dumps(self.example)}.")


@dataclass(frozen=True)
class Query:
    name: str
    version: int
    doc: str
    parameters: Mapping[str, Parameter]
    writes: bool
    statement: str
    text: str

    @property
    def id(self) -> str:
        return f"{self.name}@{self.version}"

    def parameter(self, name: str) -> Parameter:
        if name not in self.parameters:
            takes = ", ".join(self.parameters) or "none"
            raise UsageError(f"{self.name} has no parameter {name!r}. It takes: {takes}.")
        return self.parameters[name]

    def bind(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """`values` with the defaults filled in."""
        given = {self.parameter(name).name: value for name, value in values.items()}
        missing = [p for p in self.parameters.values() if p.required and p.name not in given]
        if missing:
            raise UsageError(
                f"{self.name} needs more parameters. Add -p NAME=VALUE for:",
                (f"{p.name}: {p.meaning}, e.g. {json.dumps(p.example)}" for p in missing),
            )
        return {name: p.example for name, p in self.parameters.items()} | given

    def param_line(self, values: Mapping[str, Any]) -> str:
        """Neo4j Browser's `:param` line, with examples where `values` has none."""
        shown = {name: p.example for name, p in self.parameters.items()} | dict(values)
        return f":param {_literal(shown)}"


@dataclass(frozen=True)
class Catalog:
    queries: Mapping[tuple[str, int], Query]

    def newest(self) -> list[Query]:
        return list({name: query for (name, _), query in sorted(self.queries.items())}.values())

    def get(self, wanted: str) -> Query:
        """The newest version of `topic/name`, or the pinned one of `topic/name@1`."""
        name, pinned, version = wanted.partition("@")
        versions = {str(v): query for (n, v), query in sorted(self.queries.items()) if n == name}
        if not versions:
            names = [query.name for query in self.newest()]
            raise UsageError(
                f"No query is called {name!r}. `kgreport query list` shows them all.",
                difflib.get_close_matches(name, names, cutoff=0.5),
            )
        if not pinned:
            return list(versions.values())[-1]
        if version not in versions:
            known = (query.id for query in versions.values())
            raise UsageError(f"{name} has no version {version!r}. Choose one of:", known)
        return versions[version]

    def reading(self, wanted: str) -> Query:
        if (query := self.get(wanted)).writes:
            raise UsageError(f"{query.name} writes to the graph. Only reading queries can be run.")
        return query


@cache
def catalog() -> Catalog:
    return load(Path(cypher.__file__).parent)


def load(folder: Path) -> Catalog:
    queries = (_parse(path) for path in folder.glob("*/*.cypher"))
    return Catalog({(query.name, query.version): query for query in queries})


def _parse(path: Path) -> Query:
    def fault(line: int, message: str) -> KgreportError:
        return KgreportError(f"{path.parent.name}/{path.name}, line {line}: {message}")

    if not (named := _FILE.fullmatch(path.name)):
        raise fault(1, "name the file <name>.v<N>.cypher.")
    text = read_text(path)
    lines = text.splitlines()
    size = next((n for n, line in enumerate(lines) if not line.startswith("//")), len(lines))
    doc, parameters, declared_at, writes = [], {}, {}, False
    for number, comment in enumerate((line[2:].strip() for line in lines[:size]), 1):
        if comment == "writes":
            writes = True
        elif not comment.startswith("param "):
            doc.append(comment)
        elif not (found := _PARAMETER.fullmatch(comment)):
            raise fault(number, 'write `// param NAME: meaning, e.g. "value"`.')
        elif found[1] in parameters:
            raise fault(number, f"${found[1]} is declared twice.")
        else:
            try:
                example = json.loads(found[4])
            except ValueError:
                raise fault(number, f"the example of ${found[1]} is not JSON.") from None
            parameters[found[1]] = Parameter(found[1], found[2], example, found[3] == "e.g.")
            declared_at[found[1]] = number

    statement = "\n".join(lines[size:]).strip()
    if not doc or not statement:
        raise fault(1, "start with a comment that says what it answers, then the statement.")
    used = {use[1]: text.count("\n", 0, use.start()) + 1 for use in _USE.finditer(text) if use[1]}
    for name in used.keys() - parameters.keys():
        raise fault(used[name], f"${name} is not declared in the header.")
    for name in parameters.keys() - used.keys():
        raise fault(declared_at[name], f"${name} is declared but not used.")
    name = f"{path.parent.name}/{named[1]}"
    return Query(name, int(named[2]), " ".join(doc), parameters, writes, statement, text)


def _literal(value: Any) -> str:
    """Cypher writes values as JSON does, but for the keys of a map."""
    if isinstance(value, dict):
        keys = (key if key.isidentifier() else f"`{key.replace('`', '``')}`" for key in value)
        pairs = zip(keys, map(_literal, value.values()), strict=True)
        return "{" + ", ".join(f"{key}: {text}" for key, text in pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
