"""The crew: researcher, then news analyst, then writer. Import it inside `quiet_crewai`."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from crewai import Agent, Crew, Process, Task, TaskOutput
from crewai.tools import BaseTool

from kgreport.agents import answers, briefs, consulting, model
from kgreport.agents.budget import WINDOW
from kgreport.agents.drafts import Draft
from kgreport.agents.failures import failure
from kgreport.agents.roles import Assignment, prompt
from kgreport.agents.tools import for_agent, recorded
from kgreport.core.evidence import Evidence, Sentence, Status, ToolResult, Usage, Writing
from kgreport.core.settings import Settings

SENT_BACK = 4  # faults, so that the second request fits the context too
log = logging.getLogger(__name__)


def write(evidence: Evidence, assignment: Assignment, settings: Settings) -> Evidence:
    """The evidence with the crew's sections. A model's failure costs only those."""
    work = _Tasks(evidence, assignment, settings)
    llm, notes, sections = None, [], None
    try:
        llm = model.connect(assignment.model, settings).capped()
        if tasks := work.made_for(llm):
            agents = [task.agent for task in tasks if task.agent]
            Crew(agents=agents, tasks=tasks, process=Process.sequential, tracing=False).kickoff()
        sections = work.draft.sections()
        if assignment.language:
            _translate(sections, work.draft, llm, assignment.language)
        status: Status = "ok" if sections or any(work.draft.claims.values()) else "empty"
    except (Exception, SystemExit) as error:  # crewai exits on a prompt that is too long
        failed = failure(error)
        notes.append(f"The model failed: {failed.reason}.")
        log.warning("The model failed: %s", failed.in_full)
        sections = sections or work.draft.sections()
        status = "partial" if sections else "unavailable"
    if llm and llm.dropped_input:
        notes.append(
            "The model's server read only part of the facts. Raise its context to at least "
            f"{WINDOW} tokens (for Ollama: OLLAMA_CONTEXT_LENGTH={WINDOW})."
        )
        log.warning("%s", notes[-1])
    claims, sentences = list(work.draft.claims.values()), list(work.draft.sentences.values())
    writing = Writing(
        model=assignment.model,
        language=assignment.language,
        status=status,
        sections=sections,
        claims=len(claims),
        unfilled=claims.count(False),
        checked=len(sentences),
        dropped=sentences.count(False),
        notes=notes,
        usage=llm.usage() if llm else Usage(),
    )
    return work.draft.wording.evidence.model_copy(update={"writing": writing})


def _translate(
    sections: dict[str, list[Sentence]], draft: Draft, llm: model.Metered, language: str
) -> None:
    """The summary takes in code's findings. A section of which nothing passes stays in English."""
    llm.expect(None)
    whole = sections | {
        "summary": [*draft.wording.sections["findings"], *sections.get("summary", ())]
    }
    for name, sentences in whole.items():
        made = []
        for part in [[point] for point in sentences] if name == "outlook" else [sentences]:
            task = prompt("translate").format(
                language=language, text=" ".join(s.text for s in part)
            )
            kept = []
            for text in answers.whole_sentences(str(llm.call([{"role": "user", "content": task}]))):
                faults, facts = draft.check(text, is_english=False)
                draft.sentences[text] = not faults
                if not faults:
                    kept.append(Sentence(text=text, facts=facts))
            if name == "outlook" and kept:
                kept = [part[0].model_copy(update={"text": " ".join(s.text for s in kept)})]
            made += kept
        if made:
            sections[name] = made


class _Tasks:
    """Hands out the tasks. Each brief is written when the agent before has finished."""

    def __init__(self, evidence: Evidence, assignment: Assignment, settings: Settings) -> None:
        self.draft = Draft(evidence)
        self._assignment, self._settings = assignment, settings
        self._tasks: dict[str, Task] = {}
        self._briefs: dict[str, briefs.Brief] = {}
        self._answered: set[str] = set()
        self._lock = threading.Lock()  # crewai runs an answer's tool calls side by side

    def made_for(self, llm: model.Metered) -> list[Task]:
        self._llm = llm
        for key, role in self._assignment.roles.items():
            if not briefs.brief(self.draft, self._assignment, key):
                continue
            agent = Agent(
                role=role.role,
                goal=role.goal,
                backstory=role.backstory,
                llm=llm,
                tools=self._tools(key),
                max_iter=self._assignment.budget.tool_steps,
                max_retry_limit=0,
                respect_context_window=False,
            )
            self._tasks[key] = Task(
                description=role.task,
                expected_output=role.expected_output,
                agent=agent,
                context=[],  # crewai replaces it on a retry, so the brief is the description
                guardrail=self._guardrail(key),
                guardrail_max_retries=1,
            )
        self._hand_on()
        return list(self._tasks.values())

    def _hand_on(self) -> None:
        key = next((key for key in self._tasks if key not in self._briefs), None)
        if key and (brief := briefs.brief(self.draft, self._assignment, key)):
            self._briefs[key], self._tasks[key].description = brief, brief.text
            self._llm.expect(brief.schema)

    def _tools(self, key: str) -> list[BaseTool]:
        own, evidence = self._assignment.tools, self.draft.wording.evidence
        if own is None or key == "writer":
            return []
        ours = for_agent(key, evidence, self._settings, self._assignment)
        return [recorded(tool, self._consult) for tool in (*ours, *own)]

    def _consult(self, found: ToolResult, is_ours: bool) -> str:
        with self._lock:
            evidence, owner = consulting.joined(self.draft.wording.evidence, found, is_ours=is_ours)
            self.draft.learn(evidence)
            ids = list(briefs.stories(self.draft, owner).values())[:8] if owner else []
        return "\n".join([found.result[: self._assignment.budget.tool_result], *ids])

    def _guardrail(self, key: str) -> Callable[[Any], tuple[bool, Any]]:
        def check(output: TaskOutput) -> tuple[bool, Any]:
            faults = self._take(key, output.raw)
            if faults and key not in self._answered:
                self._answered.add(key)
                return False, "\n- ".join([prompt("feedback"), *faults[:SENT_BACK]])
            self._hand_on()
            return True, output.raw

        return check

    def _take(self, key: str, answer: str) -> list[str]:
        """Gives the faults."""
        assignment, section = self._assignment, briefs.SECTIONS[key]
        entries, claims = list(answers.objects(answer)), answers.claims(answer)
        faults = self.draft.take_claims(section, claims, assignment.budget.claims)
        if key == "writer" and assignment.has_analysis:
            self.draft.take_analysis(answer, self._briefs[key].statements)
        if assignment.roles[key].is_prose or (assignment.tools and key != "writer"):
            notes = [note for entry in entries for note in answers.texts(entry.get("notes"))]
            prose = (
                answers.whole_sentences(answer.partition('{"')[0])
                if assignment.roles[key].is_prose or not entries
                else []
            )
            return faults + self.draft.take_words(section, [*prose, *notes][:12])
        return faults if entries else [prompt("malformed")]
