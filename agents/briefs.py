"""What each agent is told: the facts that its budget holds, its colleagues' results, its task."""

import json
from collections.abc import Sequence
from textwrap import shorten
from typing import Any, NamedTuple

from kgreport.agents.budget import fitting
from kgreport.agents.drafts import Draft
from kgreport.agents.roles import Assignment, prompt
from kgreport.core import shipped
from kgreport.core.companies import Company
from kgreport.core.evidence import GroupEvidence, Sentence
from kgreport.core.measures import MEASURES
from kgreport.reports.claims import PRICE

SECTIONS = {"researcher": "overview", "news_analyst": "news", "writer": "summary"}
EXCERPT = 160  # characters of an article's text


class Brief(NamedTuple):
    text: str
    schema: dict[str, Any] | None  # of the answer. None: it is in words
    statements: list[Sentence]  # those that it numbers


def brief(draft: Draft, assignment: Assignment, key: str) -> Brief | None:
    """None where there is nothing to choose from."""
    e, role, budget = draft.wording.evidence, assignment.roles[key], assignment.budget
    has_tools = assignment.tools is not None and key != "writer"
    is_news = key == "news_analyst"
    firms, told = _firms(draft, budget.facts // 2), stories(draft)
    told = dict(
        zip(told, fitting(told.values(), budget.facts // (1 if is_news else 4)), strict=False)
    )
    if not firms or (is_news and not told and not (has_tools and not e.is_past)):
        return None
    found = [] if is_news else draft.wording.sections["findings"]
    theirs = draft.statements("overview", "news")
    shown = set(fitting((s.text for s in (*theirs, *found)), budget.facts // 2))
    statements = [s for s in (*found, *theirs) if s.text in shown]
    kinds = {} if is_news else _kinds(draft, list(firms.values()), key == "writer" and bool(told))
    companies = [c.name for c in firms.values()] if is_news else list(firms)
    links = fitting(draft.wording.say("briefs.links"), budget.facts // 8) if "link" in kinds else []
    parts = {
        "Companies": [f"- {line}" for line in companies],
        "Links": [f"- {line}" for line in links],
        "Stories": [] if key == "researcher" else list(told.values()),
        "The page says already": [f"{n}. {s.text}" for n, s in enumerate(statements, 1)],
    }
    task = [role.company_task if e.kind == "company" else role.task]
    if has_tools and not e.is_past:
        task.append(prompt("reading" if is_news else "researching"))
    measures = _measures(draft, list(firms.values()))
    if not role.is_prose:
        task.append(_form(kinds, list(firms.values()), measures, budget.claims))
        if has_tools and assignment.tools:
            task.append(prompt("own_tools"))
    has_analysis = key == "writer" and assignment.has_analysis
    if has_analysis:
        task.append(prompt("analysis"))
    listed = ("\n".join([f"{name}:", *lines]) for name, lines in parts.items() if lines)
    text = "\n\n".join(
        [f"Subject: {draft.wording.say('notes.subject')[0]}", *listed, "\n".join(task)]
    )
    names = [company.name for company in firms.values()]
    schema = _schema(list(kinds), names, measures, list(told), budget.claims, has_analysis)
    return Brief(text, None if role.is_prose or has_tools else schema, statements)


def stories(draft: Draft, of: str | None = None) -> dict[str, str]:
    """A line for each, by its id."""
    lines = {}
    for n, (owner, place) in enumerate(draft.filler.story_keys, 1):
        story = draft.filler.companies[owner].news[place]
        if not story.is_routine and of in (None, owner):
            told = draft.wording.tell(draft.wording.facts[f"{owner}:story:{place}"])[0]
            excerpt = f". {shorten(story.text, EXCERPT)}" if story.text and not of else ""
            lines[f"s{n}"] = f"s{n}: {told}{excerpt}"
    return lines


def _firms(draft: Draft, budget: int) -> dict[str, Company]:
    """Each by its line, the page's own first."""
    e = draft.wording.evidence
    every = (*e.leaders, *e.consulted, *list(draft.filler.companies.values())[:60])
    firms = list({company.id: company for company in every}.values())
    measures = [m for m in (MEASURES | e.measures).values() if not m.is_timeless]
    lines = dict(zip(draft.wording.say("briefs.companies", firms, measures), firms, strict=True))
    return {line: lines[line] for line in fitting(lines, budget)}


def _measures(draft: Draft, firms: Sequence[Company]) -> list[str]:
    known = [
        name
        for name in MEASURES | draft.wording.evidence.measures
        if any(name in c.figures for c in firms)
    ]
    measures = [name for name in known if name != "founded"]
    return [*measures, PRICE] if any(c.quote for c in firms) else measures


def _kinds(draft: Draft, firms: Sequence[Company], has_stories: bool) -> dict[str, str]:
    """Only those that this evidence can fill."""
    e = draft.wording.evidence
    are_several = len(firms) > 1
    is_group = isinstance(e, GroupEvidence) and are_several
    offered = {
        "compare": are_several,
        "rank": are_several,
        "share": is_group,
        "change": any(company.history for company in firms),
        "total": is_group,
        "link": e.links,
        "local": e.consulted_places
        or draft.wording.evidence.explored
        or (e.kind == "city" and e.local),
        "story": has_stories,
    }
    kinds = shipped.beside(__file__, "kinds.toml")
    return {kind: words for kind, words in kinds.items() if offered.get(kind, True)}


def _form(kinds: dict[str, str], firms: Sequence[Company], measures: list[str], most: int) -> str:
    if not kinds:
        return prompt("stories").format(most=most)
    names = [company.name for company in firms[:2]]
    example = {"say": next(iter(kinds)), "companies": names, "measure": next(iter(measures), "")}
    return prompt("claims").format(
        most=most,
        kinds="\n".join(f"{kind}: {words}" for kind, words in kinds.items()),
        measures=", ".join(measures),
        example=json.dumps({"claims": [example]}, ensure_ascii=False),
    )


def _schema(
    kinds: list[str],
    names: list[str],
    measures: list[str],
    told: list[str],
    most: int,
    has_analysis: bool,
) -> dict[str, Any]:
    def entry(**fields: Any) -> dict[str, Any]:
        shape = {"properties": fields, "required": list(fields), "additionalProperties": False}
        return {"type": "object"} | shape

    def some(item: Any, most: int, least: int = 1) -> dict[str, Any]:
        return {"type": "array", "items": item, "minItems": least, "maxItems": most}

    def one_of(values: list[str]) -> dict[str, Any]:
        return {"type": "string", "enum": values or [""]}

    of_firms = one_of([kind for kind in kinds if kind != "story"])
    shapes = []
    if kinds:
        companies = some(one_of(names), 3)
        shapes.append(entry(say=of_firms, companies=companies, measure=one_of(measures)))
    if not kinds or "story" in kinds:
        shapes.append(entry(say=one_of(["story"]), story=one_of(told)))
    least = 3 if kinds else 1  # or a small model stops after its first
    point = entry(text={"type": "string"}, rests_on=some({"type": "integer"}, 4))
    analysis = {"analysis": some(point, 3)} if has_analysis else {}
    return entry(claims=some({"anyOf": shapes}, most, least), **analysis)
