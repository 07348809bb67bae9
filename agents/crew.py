"""The crew: researcher, then news analyst, then writer. Import it inside `quiet_crewai`."""

import logging
from collections.abc import Sequence

from crewai import Agent, Crew, Process, Task
from crewai.tools import BaseTool

from kgreport.agents import briefs, model
from kgreport.agents.drafts import cleaned
from kgreport.agents.roles import Role
from kgreport.agents.tools import GetCityInfo, GetNews, recorded
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import Evidence, Status, ToolResult, Usage, Writing
from kgreport.core.settings import Settings

TOOL_STEPS = 3
log = logging.getLogger(__name__)


def write(
    evidence: Evidence,
    name: str,
    settings: Settings,
    roles: dict[str, Role],
    explore_with: Sequence[BaseTool] | None,
) -> Evidence:
    """The evidence with the crew's sections. Whatever the model does, the report goes on."""
    explored: list[ToolResult] = []
    tools = []
    if explore_with is not None:
        graph = evidence.graph.name
        ours = [GetCityInfo(graph=graph), GetNews(graph=graph)]
        tools = [recorded(tool, explored) for tool in (*ours, *explore_with)]

    tasks: dict[str, Task] = {}
    llm, notes = None, []
    try:
        llm = model.connect(name, settings)
        for key, role in roles.items():
            if brief := briefs.brief(evidence, key, role.task):
                is_writer = key == "writer"
                earlier = list(tasks.values()) if is_writer else []
                tasks[key] = _task(role, brief, llm, [] if is_writer else tools, earlier)
        agents = [task.agent for task in tasks.values() if task.agent]
        crew = Crew(
            agents=agents, tasks=list(tasks.values()), process=Process.sequential, tracing=False
        )
        crew.kickoff()
    except (Exception, SystemExit) as error:  # crewai exits on a prompt that is too long
        notes.append(f"The model failed: {_reason(error)}.")

    evidence = evidence.model_copy(update={"explored": explored})
    drafts = {key: cleaned(task.output.raw, evidence) for key, task in tasks.items() if task.output}
    sections = {briefs.SECTIONS[key][0]: text for key, text in drafts.items() if text}
    if not all(drafts.values()):
        notes.append("Some of the model's answers held no whole sentence.")
    if llm and llm.dropped_input:
        notes.append(
            "The model's server read only part of the facts. Raise its context to at least "
            f"{briefs.WINDOW} tokens (for Ollama: OLLAMA_CONTEXT_LENGTH={briefs.WINDOW})."
        )
    for note in notes:
        log.warning("%s", note)
    status: Status = "partial" if len(sections) < len(tasks) else "ok"
    writing = Writing(
        model=name,
        status=status if sections else "unavailable",
        sections=sections,
        notes=notes,
        usage=llm.usage() if llm else Usage(),
    )
    return evidence.model_copy(update={"writing": writing})


def _task(
    role: Role, brief: str, llm: model.Metered, tools: list[BaseTool], earlier: list[Task]
) -> Task:
    agent = Agent(
        role=role.role,
        goal=role.goal,
        backstory=role.backstory,
        llm=llm,
        tools=tools,
        max_iter=TOOL_STEPS,
        max_retry_limit=0,
        respect_context_window=False,
    )
    return Task(
        description=brief, expected_output=role.expected_output, agent=agent, context=earlier
    )


def _reason(error: BaseException) -> str:
    """In our own words, since a server's may quote the key, and this goes into the report."""
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    kinds = " ".join(type(link).__name__ for link in chain)
    status = next(filter(None, (getattr(link, "status_code", None) for link in chain)), None)
    if isinstance(error, KgreportError):
        return str(error)
    if "Timeout" in kinds:
        return "it did not answer in time (see KGREPORT_MODEL_SECONDS)"
    if isinstance(error, SystemExit) or "ContextLength" in kinds:
        return f"its context is too small; raise it to at least {briefs.WINDOW} tokens"
    if status:
        known = {401: "refused the key", 404: "has no such model", 429: "is over its rate limit"}
        return f"its server {known.get(status, 'answered with an error')} (HTTP {status})"
    return "its server could not be reached" if "Connect" in kinds else "its answer was unusable"
