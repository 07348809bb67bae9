"""The crew: researcher, then news analyst, then writer. Import it inside `quiet_crewai`."""

import logging
from collections.abc import Callable
from typing import Any

from crewai import Agent, Crew, Process, Task, TaskOutput
from crewai.tools import BaseTool

from kgreport.agents import briefs, model
from kgreport.agents.drafts import Review
from kgreport.agents.failures import failure
from kgreport.agents.roles import Assignment, prompt
from kgreport.agents.tools import for_exploring, recorded
from kgreport.core.evidence import Evidence, Status, ToolResult, Usage, Writing
from kgreport.core.settings import Settings
from kgreport.reports.checker import Checker
from kgreport.reports.wording import Wording

TOOL_STEPS = 3
log = logging.getLogger(__name__)


def write(evidence: Evidence, assignment: Assignment, settings: Settings) -> Evidence:
    """The evidence with the crew's checked sections. A model's failure costs only those."""
    desk = _Desk(evidence, assignment)
    llm, notes = None, []
    try:
        llm = model.connect(assignment.model, settings)
        tasks = desk.tasks(llm)
        agents = [task.agent for task in tasks if task.agent]
        Crew(agents=agents, tasks=tasks, process=Process.sequential, tracing=False).kickoff()
        status: Status = "ok" if desk.review.sections else "empty"
    except (Exception, SystemExit) as error:  # crewai exits on a prompt that is too long
        failed = failure(error)
        notes.append(f"The model failed: {failed.reason}.")
        log.warning("The model failed: %s", failed.in_full)
        status = "partial" if desk.review.sections else "unavailable"
    if llm and llm.dropped_input:
        notes.append(
            "The model's server read only part of the facts. Raise its context to at least "
            f"{briefs.WINDOW} tokens (for Ollama: OLLAMA_CONTEXT_LENGTH={briefs.WINDOW})."
        )
        log.warning("%s", notes[-1])
    writing = Writing(
        model=assignment.model,
        language=assignment.language,
        status=status,
        sections=desk.review.sections,
        checked=desk.review.checked,
        dropped=desk.review.dropped,
        notes=notes,
        usage=llm.usage() if llm else Usage(),
    )
    return desk.evidence().model_copy(update={"writing": writing})


class _Desk:
    """Hands out the tasks, and has each answer checked against all that is known by then."""

    def __init__(self, evidence: Evidence, assignment: Assignment) -> None:
        self.review = Review()
        self._gathered, self._assignment = evidence, assignment
        self._explored: list[ToolResult] = []
        self._tasks: dict[str, Task] = {}

    def evidence(self) -> Evidence:
        return self._gathered.model_copy(update={"explored": list(self._explored)})

    def tasks(self, llm: model.Metered) -> list[Task]:
        for key, role in self._assignment.roles.items():
            if not (brief := self._brief(key)):
                continue
            agent = Agent(
                role=role.role,
                goal=role.goal,
                backstory=role.backstory,
                llm=llm,
                tools=[] if key == "writer" else self._tools(),
                max_iter=TOOL_STEPS,
                max_retry_limit=0,
                respect_context_window=False,
            )
            self._tasks[key] = Task(
                description=brief,  # not the context, which crewai replaces on a retry
                expected_output=role.expected_output,
                agent=agent,
                context=[],
                guardrail=self._guardrail(briefs.SECTIONS[key][0]),
                guardrail_max_retries=1,
            )
        return list(self._tasks.values())

    def _brief(self, key: str, notes: str = "") -> str | None:
        role = self._assignment.roles[key]
        task = role.company_task if self._gathered.kind == "company" else role.task
        if language := self._assignment.language:
            task += f" {prompt('language').format(language=language)} {prompt('outlook')}"
        return briefs.brief(Wording(self._gathered), key, task, notes)

    def _tools(self) -> list[BaseTool]:
        if self._assignment.tools is None:
            return []
        tools = (*for_exploring(self._gathered), *self._assignment.tools)
        return [recorded(tool, self._explored) for tool in tools]

    def _guardrail(self, section: str) -> Callable[[Any], tuple[bool, Any]]:
        def check(output: TaskOutput) -> tuple[bool, Any]:
            checker = Checker(self.evidence(), language=self._assignment.language)
            if feedback := self.review.take(section, output.raw, checker):
                return False, feedback
            # The writer sees only what passed.
            if brief := self._brief("writer", self.review.text("overview", "news")):
                self._tasks["writer"].description = brief
            return True, self.review.text(section) or "-"

        return check
