"""The Python API. The command line calls the same functions."""

import datetime as dt
import json
import logging
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgreport.agents import roles
from kgreport.agents.quiet import quiet_crewai
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence, Window
from kgreport.core.files import write_atomically
from kgreport.core.settings import Settings
from kgreport.kg import lookup
from kgreport.kg.catalog import catalog
from kgreport.reports import data, formats, render
from kgreport.tools.gather import Request, gather
from kgreport.tools.graph import open_graph

if TYPE_CHECKING:
    from crewai.tools import BaseTool

FilePath = str | PathLike[str]
log = logging.getLogger(__name__)


class Report:
    """A finished report. It needs no graph, network or model any more."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @property
    def data(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return data.whole(self._evidence)

    @property
    def sources_down(self) -> list[str]:
        """The sources that failed, wholly or in part. `--strict` exits 3 on any."""
        statuses = self._evidence.sources.items()
        down = [name for name, status in statuses if status in ("partial", "unavailable")]
        return down + ["graph_news"] * bool(self._evidence.graph_news_error)

    def json(self) -> str:
        return json.dumps(self.data, indent=2, ensure_ascii=False) + "\n"

    def markdown(self, *, template: FilePath | None = None) -> str:
        return render.markdown(self._evidence, Path(template) if template else None)

    def save(
        self, path: FilePath, *, format: str | None = None, template: FilePath | None = None
    ) -> None:
        """Write the report in one step, in the format of the file's suffix unless one is given."""
        is_json = formats.choose(format, Path(path), bool(template)) == "json"
        write_atomically(Path(path), self.json() if is_json else self.markdown(template=template))


def city_report(
    city: str,
    industry: str,
    *,
    region: str | None = None,
    country: str | None = None,
    top: int = 5,
    start: dt.date | None = None,
    end: dt.date | None = None,
    graph: str | None = None,
    no_web: bool = False,
    model: str | None = None,
    no_model: bool = False,
    prompts: FilePath | None = None,
    explore: bool = False,
    tools: Sequence["BaseTool"] = (),
) -> Report:
    """Report on an industry in a city. Arguments mean what the command's options do.

    `tools` are your own CrewAI tools, which the researcher and news analyst may call under
    `explore`.
    """
    request = Request(city, industry, region, country, top, Window(start=start, end=end))
    settings = Settings.load(graph=graph, model=model, no_web=no_web)
    if model and no_model:
        raise UsageError("Give --model or --no-model, not both.")
    writer = None if no_model else settings.model
    if tools and not explore:
        raise UsageError("Agents call tools only while exploring. Pass explore=True.")
    if explore and not writer:
        raise UsageError("--explore needs a model. Add --model, such as --model ollama/llama3.2.")
    crew_roles = roles.load(Path(prompts) if prompts else None)

    with open_graph(settings) as source:
        evidence = gather(source, request, settings)
    if writer:
        log.info("The crew is writing, with %s", writer)
        with quiet_crewai():
            from kgreport.agents import crew

            evidence = crew.write(
                evidence, writer, settings, crew_roles, tools if explore else None
            )
    return Report(evidence)


def find(text: str, *, graph: str | None = None, no_web: bool = False) -> list[dict[str, str]]:
    """Cities, industries and companies like `text`, each with `kind`, `id`, `name`, `detail`."""
    lookup.checked(text, "text")
    with open_graph(Settings.load(graph=graph, no_web=no_web)) as source:
        return lookup.find(source, text)


def run_query(
    name: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    graph: str | None = None,
    no_web: bool = False,
) -> list[dict[str, Any]]:
    """The rows of a catalog query: `topic/name` for the newest version, or `topic/name@1`."""
    values = catalog().reading(name).bind(parameters or {})
    with open_graph(Settings.load(graph=graph, no_web=no_web)) as source:
        return source.read(name, **values)
