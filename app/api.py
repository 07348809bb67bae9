"""The Python API. The command line calls the same functions."""

import datetime as dt
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from kgreport.agents import roles
from kgreport.agents.quiet import quiet_crewai
from kgreport.arguments import FilePath, refuse_unknown
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence, GroupEvidence, Window
from kgreport.core.local import AreaKind
from kgreport.core.market import Interval
from kgreport.core.measures import checked_year
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.kg import graphs
from kgreport.kg.catalog import typed, with_own
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup
from kgreport.kg.write import backup
from kgreport.reporting import dossier
from kgreport.reporting.groups import Request, gather
from kgreport.reporting.saving import save_news
from kgreport.reports import data, formats
from kgreport.reports.brand import load as load_brand
from kgreport.reports.render import Layout
from kgreport.reports.wording import Wording
from kgreport.sources.jobs.naics import checked as checked_codes
from kgreport.sources.yahoo import prices
from kgreport.tools import querying
from kgreport.tools.graph import open_graph

if TYPE_CHECKING:
    from crewai.tools import BaseTool

    from kgreport.reports.checker.documents import Verifier

log = logging.getLogger(__name__)


class Options(TypedDict, total=False):
    """What every report takes. Each means what the command's option does."""

    start: dt.date | None
    end: dt.date | None
    year: int | None
    graph: str | None
    no_web: bool
    model: str | None
    no_model: bool
    language: str | None
    prompts: FilePath | None
    save_news: bool
    explore: bool
    analysis: bool | None
    tools: Sequence["BaseTool"]  # your own, for the agents to call while exploring


class GroupOptions(Options, total=False):
    top: int
    sort: str | None
    all_companies: bool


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
        return down + [f"graph_{part}" for part in self._evidence.failed]

    def json(self) -> str:
        """The fixed keys and the evidence, as text that `load_report` reads back."""
        return formats.text(self._evidence, "json", Layout())

    def csv(self) -> str:
        """Its companies, or a screen's groups."""
        return formats.text(self._evidence, "csv", Layout())

    def markdown(self, *, template: FilePath | None = None, appendix: bool | None = None) -> str:
        """The page as Markdown, or as your own `template` makes it."""
        return formats.text(self._evidence, "markdown", _layout(template, None, appendix))

    def html(
        self,
        *,
        template: FilePath | None = None,
        brand: FilePath | None = None,
        appendix: bool | None = None,
    ) -> str:
        """The page as one HTML file, with its charts inside it."""
        return formats.text(self._evidence, "html", _layout(template, brand, appendix))

    def save(
        self,
        path: FilePath,
        *,
        format: str | None = None,
        template: FilePath | None = None,
        brand: FilePath | None = None,
        appendix: bool | None = None,
    ) -> None:
        """Write the report in one step, in the format of the file's suffix unless one is given.

        The `appendix` of method and queries is left out of PDF and Word unless it is asked for.
        """
        chosen = formats.choose(format, Path(path), bool(template))
        formats.save(self._evidence, Path(path), chosen, _layout(template, brand, appendix))
        if chosen in formats.OF_DATA:
            is_a_group = isinstance(self._evidence, GroupEvidence)
            cure = (
                "--all-companies (all_companies=True) lists every one."
                if is_a_group
                else "--top lists more."
            )
            for cut in Wording(self._evidence).say("notes.cut"):
                log.warning("%s %s", cut, cure)

    def verify(self, text: str, *, model: str | None = None) -> list[dict[str, Any]]:
        """The sentences of a text (plain, Markdown or HTML) that the evidence does not support.

        Each has its `sentence`, its `verdict` ("contradicted" or "unproven") and the `reasons`.
        A `model` restates what code cannot read as claims, which code then judges.
        """
        from kgreport.agents.choices import Chooser
        from kgreport.agents.restating import Restater

        settings = Settings.load(model=model) if model else None
        review = Restater(Chooser(settings.model or "", settings)) if settings else None
        found = self._verifier.faults(text, review)
        return [
            {"sentence": v.sentence, "verdict": v.verdict, "reasons": list(v.reasons)}
            for v in found
        ]

    @cached_property
    def _verifier(self) -> "Verifier":
        from kgreport.reports.checker.documents import Verifier

        return Verifier(self._evidence)


def city_report(
    city: str,
    industry: str | Sequence[str] | None = None,
    *,
    region: str | None = None,
    country: str | None = None,
    within: float | None = None,
    peers: Sequence[str] = (),
    naics: str | Sequence[str] = (),
    area: AreaKind | None = None,
    **options: Unpack[GroupOptions],
) -> Report:
    """Report on a city: on one industry, several, or with none its whole economy."""
    return _group_report(
        options,
        city=city,
        industries=several(industry),
        region=region,
        country=country,
        within=within,
        peers=several(peers),
        naics=checked_codes(several(naics)),
        area=area,
    )


def industry_report(
    industry: str | Sequence[str],
    *,
    country: str | None = None,
    within: float | None = None,
    **options: Unpack[GroupOptions],
) -> Report:
    """Report on an industry across cities."""
    return _group_report(
        options, city=None, industries=several(industry), country=country, within=within
    )


def company_report(
    company: str, *, interval: Interval = "1d", **options: Unpack[Options]
) -> Report:
    """Report on one company, by its name or ticker."""
    lookup.checked(company, "company")
    if interval not in prices.INTERVALS:
        raise UsageError(f"--interval is one of {', '.join(prices.INTERVALS)}.")
    window = _window(options, Options)
    return _report(
        options,
        lambda graph, settings: dossier.gather(
            graph, company, window, interval, settings, options.get("year")
        ),
    )


def answer_report(
    question: str,
    *,
    graph: str | None = None,
    model: str | None = None,
    no_model: bool = False,
    no_web: bool = False,
    language: str | None = None,
) -> Report:
    """Answer a question, as a report that can be saved in any format and verified against."""
    from kgreport import asking

    settings = Settings.load(graph=graph, model=model, no_web=no_web)
    needed_by = "language" if language else None
    name = roles.model_for(settings, named=bool(model), no_model=no_model, needed_by=needed_by)
    return Report(asking.answer(settings, question, name, roles.language(language)))


def ask(
    question: str,
    *,
    graph: str | None = None,
    model: str | None = None,
    no_model: bool = False,
    no_web: bool = False,
    language: str | None = None,
) -> dict[str, Any]:
    """Answer a question. Gives what `--format json` prints; its `answer` is Markdown."""
    return answer_report(
        question, graph=graph, model=model, no_model=no_model, no_web=no_web, language=language
    ).data


def load_report(path: FilePath) -> Report:
    """A report that was saved as JSON."""
    return Report(data.load(Path(path)))


def _group_report(options: GroupOptions, **subject: Any) -> Report:
    request = Request(
        **subject,
        top=options.get("top", 5),
        sort=options.get("sort"),
        year=options.get("year"),
        window=_window(options, GroupOptions),
        all_companies=options.get("all_companies", False),
    )
    return _report(options, lambda graph, settings: gather(graph, request, settings))


def _window(options: Options, allowed: type) -> Window:
    refuse_unknown(options, allowed)
    checked_year(options.get("year"))
    window = Window(start=options.get("start"), end=options.get("end"))
    return Window.checked(window.start, window.end)


def _report(options: Options, gather_from: Callable[[Graph, Settings], Evidence]) -> Report:
    settings = Settings.load(
        graph=options.get("graph"), model=options.get("model"), no_web=options.get("no_web", False)
    )
    assignment = _assignment(options, settings)
    if options.get("save_news"):
        _check_saving(options.get("graph"), settings)

    with open_graph(settings) as source:
        if options.get("save_news"):
            backup.require_whole(source)
        evidence = gather_from(source, settings)
        if options.get("save_news"):
            save_news(source, evidence)
    if assignment:
        log.info("The crew is writing, with %s", assignment.model)
        with quiet_crewai():
            from kgreport.agents import crew

            evidence = crew.write(evidence, assignment, settings.on(evidence.graph.name))
    return Report(evidence)


def _check_saving(named: str | None, settings: Settings) -> None:
    if settings.no_web:
        raise UsageError("--save-news keeps web news, which --no-web rules out. Leave one out.")
    if graphs.target(named, settings).lower() != (settings.graph or "").lower():
        raise UsageError("--save-news writes to a graph of your own. Name it with --graph.")


def _assignment(options: Options, settings: Settings) -> roles.Assignment | None:
    if options.get("tools") and not options.get("explore"):
        raise UsageError("Agents call tools only while exploring. Pass explore=True.")
    model = roles.model_for(
        settings,
        named=bool(options.get("model")),
        no_model=options.get("no_model", False),
        needed_by=next(
            (name for name in ("explore", "language", "analysis") if options.get(name)), None
        ),
    )
    crew_roles = roles.load(_path(options.get("prompts")))
    if not model:
        return None
    from kgreport.asking.tool import ASK

    return roles.assign(
        model,
        settings,
        crew_roles,
        language=roles.language(options.get("language")),
        use_tools=options.get("explore") or None,
        tools=options.get("tools", ()),
        analysis=bool(options.get("analysis")),
        app_tools=[ASK],
    )


def _layout(template: FilePath | None, brand: FilePath | None, appendix: bool | None) -> Layout:
    return Layout(_path(template), load_brand(_path(brand)), appendix)


def _path(path: FilePath | None) -> Path | None:
    return Path(path) if path else None


def find(text: str, *, graph: str | None = None, no_web: bool = False) -> list[dict[str, str]]:
    """Cities, industries and companies like `text`, each with `kind`, `id`, `name`, `detail`."""
    lookup.checked(text, "text")
    with open_graph(Settings.load(graph=graph, no_web=no_web)) as source:
        return lookup.find(source, text)


def run_query(
    name: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    limit: int = querying.ROWS,
    queries: FilePath | None = None,
    graph: str | None = None,
    no_web: bool = False,
) -> list[dict[str, Any]]:
    """The rows of a catalog query: `topic/name` for the newest version, or `topic/name@1`."""
    settings = Settings.load(graph=graph, no_web=no_web, queries=queries)
    return querying.run(with_own(settings).reading(name), parameters or {}, limit, settings).rows


def run_cypher(
    statement: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    limit: int = querying.ROWS,
    graph: str | None = None,
    no_web: bool = False,
) -> list[dict[str, Any]]:
    """The rows of a statement that only reads, as the server judges it."""
    settings, values = Settings.load(graph=graph, no_web=no_web), parameters or {}
    return querying.run(typed(statement, values), values, limit, settings).rows
