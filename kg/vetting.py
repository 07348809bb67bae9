"""May a user's Cypher run? The server's plan says what it does, whatever its words are."""

import re
from collections.abc import Iterator
from typing import Any

import neo4j

from kgreport.core.errors import UsageError

_INSIDE = re.compile(
    r"db\.(labels|relationshipTypes|propertyKeys|info|ping|schema\.\w+"
    r"|index\.(fulltext|vector)\.query\w+)"
    r"|(date|datetime|localdatetime|localtime|time|duration|point|vector|coll|string)\.[\w.]+",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(r"LoadCSV|Terminate|Show(?!Index|Constraint|Procedures|Functions)|Administ")
_CALL = re.compile(r"([\w`]+(?:\.[\w`]+)+)\(")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')


def vet(explained: neo4j.ResultSummary) -> None:
    for step in _steps(explained.plan or {}):
        operator, details = step["operatorType"], step.get("args", {}).get("Details", "")
        if _OUTSIDE.search(operator):
            what = "LOAD CSV" if "LoadCSV" in operator else "That command"
            raise UsageError(f"{what} reaches outside the graph, so it is refused.")
        # Procedures and functions alike. A quote inside a name could hide one from `_STRING`.
        names = _CALL.findall(details if "`" in details else _STRING.sub("", details))
        if operator.startswith("ProcedureCall"):
            names.append(details.partition("(")[0])
        for name in (name for name in names if not _INSIDE.fullmatch(name)):
            raise UsageError(f"{name} may reach outside the graph or change it, so it is refused.")
    if explained.query_type != "r" or not explained.plan:
        raise UsageError("That query writes to the graph. Only reading queries can be run.")


def _steps(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if plan:
        yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)
