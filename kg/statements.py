"""Statements that are put together from the templates in `cypher/`, for one set or relation.

Only names from the tables of measures and relations are written into one. Values are parameters.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgreport import cypher
from kgreport.core.measures import Measure
from kgreport.core.relations import RELATIONS
from kgreport.kg import properties
from kgreport.kg.catalog import Parameter, Query, quoted

if TYPE_CHECKING:
    from jinja2 import Environment


def compose(template: str, /, **context: Any) -> Query:
    """Its parameters have their values as their defaults."""
    parameters: dict[str, Parameter] = {}

    def param(stem: str, value: Any) -> str:
        name, number = stem, 1
        while name in parameters and parameters[name].example != value:
            number += 1
            name = f"{stem}{number}"
        parameters[name] = Parameter(name, "", value, required=False)
        return f"${name}"

    written = _environment().get_template(f"{template}.j2").render(context, param=param)
    lines = "\n".join(line.rstrip() for line in written.splitlines() if line.strip())
    text = re.sub(r"\n( *), ", r",\n\1", lines)  # a template finds it easier to lead with a comma
    return Query(template, None, "", parameters, False, text, text, {}, is_ours=True)


def _properties(measure: Measure, node: str = "o", year: int | None = None) -> dict[str, str]:
    names = properties.names(measure) | {
        "in_year": properties.in_year(measure, year),
        "base_in_year": properties.base_in_year(measure, year),
    }
    return {field: f"{node}.{quoted(name)}" for field, name in names.items()}


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(cypher.__file__).parent),
        bytecode_cache=FileSystemBytecodeCache(),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["name"] = quoted
    environment.globals |= {
        "properties": _properties,
        "relations": RELATIONS,
        "lasting": [relation for relation in RELATIONS if relation.is_lasting],
        "mutual": [relation.type for relation in RELATIONS if not relation.reverse],
    }
    return environment
