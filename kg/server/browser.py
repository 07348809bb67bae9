"""Neo4j Browser's own files, with a guide that holds the catalog."""

import re
import shutil
import zipfile
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgreport.core.files import write_atomically
from kgreport.kg.catalog import Query

if TYPE_CHECKING:
    from kgreport.kg.connection import Graph

GUIDE = "kgreport.html"
# The import that brings each kind of example, for a graph that has none.
_FILLED_BY = {
    **dict.fromkeys(
        ("competitor", "rivalled", "linked", "linked_to", "tied"), "import sec TICKER --filings"
    ),
    **dict.fromkeys(("parent", "related"), "import gleif COMPANY"),
    **dict.fromkeys(("holding", "investor"), "import links FILE --type investor"),
    **dict.fromkeys(("led", "interlocked"), "import links FILE --type board-member"),
    **dict.fromkeys(("mentioned", "together", "word"), "import news FILE"),
    **dict.fromkeys(("area", "naics"), "import qcew FILE"),
    **dict.fromkeys(("buyer", "deal_year"), "import links FILE --type acquisition"),
    "supplied": "import links FILE --type supplier",
}


def unpack(jar: Path, folder: Path) -> None:
    """Into `folder/browser`, where a guide can stand beside them. The jar could not take one."""
    mark = folder / f"{jar.stem}.done"
    if not mark.exists():
        shutil.rmtree(folder, ignore_errors=True)
        with zipfile.ZipFile(jar) as packed:
            names = (name for name in packed.namelist() if re.match("browser/(?!preview/)", name))
            packed.extractall(folder, names)
        write_guide(folder, [], {})
        mark.touch()


def write_guide(folder: Path, queries: Iterable[Query], known: dict[str, Any]) -> None:
    from jinja2 import Template

    def topic(query: Query) -> str:
        return query.name.partition("/")[0] if query.is_ours else "yours"

    entries = [
        (name, [(query, query.param_line(example_values(query, known))) for query in some])
        for name, some in groupby(sorted(queries, key=topic), topic)
    ]
    bare = {
        query.name: _FILLED_BY.get(min(lacking), "import companies FILE")
        for _, some in entries
        for query, _ in some
        if (lacking := set(query.examples.values()) - set(known))
    }
    page = Path(__file__).with_name("guide.html.j2").read_text(encoding="utf-8")
    write_atomically(
        folder / "browser" / GUIDE,
        Template(page, autoescape=True).render(topics=entries, bare=bare),
    )


def examples(graph: "Graph") -> dict[str, Any]:
    """Values that find rows in this graph, by the names that the queries' headers use."""
    [row] = graph.read("graph/examples")
    links = {link["kind"]: link for link in row.pop("links")}
    found = row | {kind: link["name"] for kind, link in links.items()}
    if linked := links.get("linked"):
        found |= {
            "linked_to": linked["other"]["name"],
            "tied": [linked["id"], linked["other"]["id"]],
        }
    if rivalled := links.get("competitor"):
        found["rivalled"] = [rivalled["name"]]
    if related := linked or links.get("holding") or links.get("led"):
        found["related"] = related["id"]
    if (mentioned := links.get("mentioned")) and (
        words := (mentioned["other"]["title"] or "").split()
    ):
        found["word"] = max(words, key=lambda word: (word.isalpha(), len(word)))
    for kind, name in (("city", row["city"]), ("company", row["name"])):
        found[f"{kind}_pattern"] = re.sub(r"[^a-z0-9 ].*", "", (name or "").lower()[:3]) + ".*"
    return {name: value for name, value in found.items() if value}


def example_values(query: Query, known: dict[str, Any]) -> dict[str, Any]:
    values = {name: known[key] for name, key in query.examples.items() if key in known}
    return {
        name: [value]
        if isinstance(value, str) and isinstance(query.parameter(name).example, list)
        else value
        for name, value in values.items()
    }
