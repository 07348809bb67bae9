"""The query catalog: `cypher/<topic>/<name>.v<N>.cypher`, each with a checked header.

    // What the query answers.
    // param city: what it means, e.g. "Chicago"
    // param limit: what it means, default 10
    // example city: city                           (which of a graph's own examples fits)
    // writes                                       (only where it does)

Examples and defaults are JSON, and give the parameter its type. Those of our files that have no
version are only for kgreport's own use, and may change.
"""

import difflib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from kgreport import cypher
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.files import read_text
from kgreport.core.settings import Settings

MOST_OWN = 1000  # files
LONGEST = 100_000  # characters of a typed statement
_FILE = re.compile(r"([^@]+?)(?:\.v([1-9]\d*))?\.cypher", re.IGNORECASE)
_OPTIONAL = re.compile(r"(\s*\w+ )\(\$(\w+) \S+ \S+ (?:OR|AND) (.+)\) // optional")
_EXAMPLE = re.compile(r"example (\w+): (\w+)")
_PARAMETER = re.compile(r"param (\w+): (.+), (e\.g\.|default) (.+)")
# Strings and comments come first, so that a `$` inside one is not taken for a parameter.
_USE = re.compile(
    r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|/\*(?s:.*?)\*/|\$(\w+)"""
)


@dataclass(frozen=True)
class Parameter:
    name: str
    meaning: str
    example: Any
    required: bool

    @property
    def help(self) -> str:
        return (
            f"{self.meaning}, {'e.g.' if self.required else 'default'} {json.dumps(self.example)}"
        )

    def typed(self, value: Any) -> Any:
        """The server would plan the query once for 0 and again for 0.0."""
        return float(value) if (type(value), type(self.example)) == (int, float) else value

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
    version: int | None
    doc: str
    parameters: Mapping[str, Parameter]
    writes: bool
    statement: str
    text: str
    examples: Mapping[str, str]
    is_ours: bool

    @property
    def id(self) -> str:
        return f"{self.name}@{self.version}" if self.version else self.name

    @property
    def is_for_users(self) -> bool:
        return bool(self.version) and not self.writes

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
                (f"{p.name}: {p.help}" for p in missing),
            )
        return {
            name: p.typed(given[name]) if name in given else p.example
            for name, p in self.parameters.items()
        }

    def param_line(self, values: Mapping[str, Any]) -> str:
        """Neo4j Browser's `:param` line, with examples where `values` has none."""
        shown = {name: p.example for name, p in self.parameters.items()} | dict(values)
        return f":param {_literal(shown)}"

    def filled(self, values: Mapping[str, Any]) -> str:
        """The statement with its values written in, to paste anywhere.

        A line that ends in `// optional` is left out if its first parameter has its default.
        """
        bound, lines = self.bind(values), []
        for line in self.statement.splitlines():
            if not (found := _OPTIONAL.fullmatch(line)):
                lines.append(line)
            elif bound[found[2]] != self.parameters[found[2]].example:
                lines.append(found[1] + found[3])
        text = re.sub(r"toInteger\((\$\w+)\)", r"\1", "\n".join(lines))
        return _USE.sub(lambda use: _literal(bound[use[1]]) if use[1] else use[0], text)


@dataclass(frozen=True)
class Catalog:
    queries: Mapping[tuple[str, int], Query]  # by name and version

    def newest(self) -> list[Query]:
        return list({name: query for (name, _), query in sorted(self.queries.items())}.values())

    def for_users(self) -> list[Query]:
        return [query for query in self.newest() if query.is_for_users]

    def get(self, wanted: str) -> Query:
        """The newest version of `topic/name`, or the pinned one of `topic/name@1`."""
        name, pinned, version = wanted.partition("@")
        if not pinned and (own := self.queries.get((name, 1))) and not own.version:
            return own
        versions = {str(v): query for (n, v), query in sorted(self.queries.items()) if n == name}
        if not versions:
            names = [query.name for query in self.for_users()]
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
    return load(Path(cypher.__file__).parent, is_ours=True)


def with_own(settings: Settings) -> Catalog:
    """Ours, and the queries in the user's folder."""
    if not (named := settings.get("KGREPORT_QUERIES")):
        return catalog()
    if not (folder := Path(named).expanduser()).is_dir():
        raise UsageError(f"There is no folder {folder}. Check --queries or KGREPORT_QUERIES.")
    own = load(folder).queries
    if taken := {name for name, _ in own} & {name for name, _ in catalog().queries}:
        raise UsageError(f"kgreport has a query called {min(taken)}. Rename yours in {folder}.")
    return Catalog({**catalog().queries, **own})


def load(folder: Path, *, is_ours: bool = False) -> Catalog:
    found = (
        path
        for depth in ("", "*/")
        for path in folder.glob(f"{depth}[!.]*.[cC][yY][pP][hH][eE][rR]")
    )
    queries: dict[tuple[str, int], Query] = {}
    for path in islice(found, MOST_OWN + 1):
        query = _parse(path, path.relative_to(folder).as_posix(), is_ours)
        if queries.setdefault((query.name, query.version or 1), query) is not query:
            raise UsageError(f"Two files in {folder} are {query.id}. Rename one.")
    if len(queries) > MOST_OWN:
        raise UsageError(f"{folder} has more than {MOST_OWN:,} queries, the most that are read.")
    return Catalog(queries)


def typed(statement: str, values: Mapping[str, Any]) -> Query:
    """A statement that is in no file."""
    if not 0 < len(statement.strip()) <= LONGEST:
        raise UsageError(f"Give a Cypher statement, of up to {LONGEST:,} characters.")
    parameters = {name: Parameter(name, "", value, True) for name, value in values.items()}
    statement = statement.strip().rstrip(";")
    return Query("", 1, "", parameters, False, statement, statement, {}, False)


def _parse(path: Path, file: str, is_ours: bool) -> Query:
    def fault(line: int, message: str) -> KgreportError:
        return UsageError(f"{file}, line {line}: {message}")

    if not (named := _FILE.fullmatch(file)):
        raise fault(1, "name the file <name>.cypher or <name>.v<N>.cypher.")
    text = read_text(path, 1_000_000)
    lines = text.split("\n")
    size = next(
        (n for n, line in enumerate(lines) if line.strip()[:2] not in ("//", "")), len(lines)
    )
    doc, parameters, examples, declared_at, writes = [], {}, {}, {}, False
    for number, comment in enumerate((line.strip()[2:].strip() for line in lines[:size]), 1):
        if comment == "writes":
            writes = True
        elif found := _EXAMPLE.fullmatch(comment):
            examples[found[1]] = found[2]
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

    statement, about = "\n".join(lines[size:]).strip().rstrip(";"), " ".join(filter(None, doc))
    if not statement or (is_ours and not about):
        raise fault(1, "start with a comment that says what it answers, then the statement.")
    used = {use[1]: text.count("\n", 0, use.start()) + 1 for use in _USE.finditer(text) if use[1]}
    for name in used.keys() - parameters.keys():
        cure = f'Add `// param {name}: meaning, e.g. "value"`.'
        raise fault(used[name], f"${name} is not declared in the header. {cure}")
    for name in parameters.keys() - used.keys():
        raise fault(declared_at[name], f"${name} is declared but not used.")
    version = None if is_ours and not named[2] else int(named[2] or 1)
    return Query(named[1], version, about, parameters, writes, statement, text, examples, is_ours)


def quoted(name: str) -> str:
    """A name as Cypher takes it, whatever is in it."""
    escaped = name.replace("\\", "\\u005C").replace("`", "``")
    return name if name.isidentifier() and name.isascii() else f"`{escaped}`"


def _literal(value: Any) -> str:
    """Cypher writes values as JSON does, but for the keys of a map."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{quoted(k)}: {_literal(own)}" for k, own in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return json.dumps(value, ensure_ascii=not str(value).isprintable())
