"""From a plan and the last digest's memory to this week's text and memory."""

import datetime as dt
import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from kgreport import importing
from kgreport.agents import roles
from kgreport.agents.quiet import quiet_crewai
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Evidence, Window
from kgreport.core.settings import Settings
from kgreport.core.text.names import one_line
from kgreport.digests import links, page
from kgreport.digests.comparing import compare
from kgreport.digests.following import Week
from kgreport.digests.leaders import with_news_and_quotes
from kgreport.digests.memory import Issue, Memory, Section
from kgreport.digests.plans import Plan, Subject
from kgreport.kg import screening
from kgreport.kg.connection import Graph
from kgreport.reporting import dossier, groups
from kgreport.tools.graph import open_graph

T = TypeVar("T")
log = logging.getLogger(__name__)


def make(
    plan: Plan, before: Memory | None, today: dt.date, settings: Settings, *, refresh: bool
) -> tuple[str, int, Memory]:
    """The digest's Markdown, the number of its gaps, and what to remember."""
    failures: dict[str, str] = {}
    for name, run in _imports(plan) if refresh else ():
        _attempt(name, run, failures)
    with open_graph(settings) as graph:
        found = {
            subject.key: _attempt(
                f"The look-up of {subject.label}",
                partial(_outline, graph, subject, settings, with_peers=bool(plan.model)),
                failures,
            )
            for subject in plan.subject
        }
        outlines = {key: evidence for key, evidence in found.items() if evidence}
        if not outlines:
            raise KgreportError(f"No digest was made, since every subject of {plan.path} failed.")
        found |= with_news_and_quotes(graph, outlines, settings)
        followed = {company.id for e in outlines.values() for company in e.leaders}
        read = partial(links.read, graph, sorted(followed))
        tied = None if graph.info.incomplete else _attempt("The look-up of links", read, failures)

    since = before.day if before and not before.is_first else None
    week = Week(
        day=today,
        since=since,
        price_move=plan.price_move / 100,
        reputation_move=plan.reputation_move,
        has_graph_news=not any("news" in e.failed for e in found.values() if e),
        links=tied or {},
    )
    edition = f" of {graph.info.as_of}" if graph.info.as_of else ""
    basis = [f"the {graph.info.name.lower()} graph{edition}"]
    sections, memory = compare(found, before, basis, week)
    if plan.model:
        sections = list(_written(sections, plan, settings))
    changed = [part for part in basis if before and part not in before.basis]
    issue = Issue(
        plan.title, today, since, sections, failures, changed, graph.info, not settings.no_web
    )
    return page.markdown(issue), len(page.gaps(issue)), memory


def _imports(plan: Plan) -> Iterator[tuple[str, Callable[[], object]]]:
    for refresh in plan.refresh:
        what = getattr(refresh, refresh.kind)
        run = getattr(importing, f"import_{refresh.kind}")
        if refresh.kind == "sec":
            yield "The SEC import", partial(run, what, graph=plan.graph)
        else:
            path = plan.beside(what)
            yield (
                f"The import of {path.name}",
                partial(run, path, graph=plan.graph, **refresh.options),
            )


def _outline(graph: Graph, subject: Subject, settings: Settings, *, with_peers: bool) -> Evidence:
    """Only the crew tells of peer cities."""
    if subject.screen:
        return screening.gather(graph, screening.Screen(**dict(subject.screen)))
    if subject.company:
        return dossier.outline(graph, subject.company, Window(), settings)
    place = subject.model_dump(include={"city", "region", "country", "within", "top"})
    request = groups.Request(
        **place,
        industries=subject.industry,
        window=Window(),
        is_outline=True,
        with_peers=with_peers,
    )
    failed: list[str] = []
    evidence = groups.outline(graph, request, failed)
    return evidence.model_copy(update={"failed": failed})


def _attempt(name: str, work: Callable[[], T], failures: dict[str, str]) -> T | None:
    """One that fails does not stop the rest."""
    try:
        return work()
    except (KgreportError, OSError) as error:
        log.warning("%s failed: %s", name, error)
        choices = error.candidates[:3] if isinstance(error, UsageError) else []
        failures[name] = one_line(" ".join([str(error).partition("\n")[0], "; ".join(choices)]))
        return None


def _written(sections: list[Section], plan: Plan, settings: Settings) -> Iterator[Section]:
    """The crew writes about what is shown. A model that fails is not asked again."""
    assignment: roles.Assignment | None = roles.assign(
        plan.model, settings, use_tools=False, analysis=plan.analysis
    )
    for section in sections:
        if assignment and (section.changes or section.is_new) and section.evidence.leaders:
            with quiet_crewai():
                from kgreport.agents import crew

                section = section._replace(
                    evidence=crew.write(section.evidence, assignment, settings)
                )
            if section.evidence.writing.status == "unavailable":
                assignment = None
        yield section
