"""What each agent is told: its task, then as many facts as its share of the window holds."""

from collections.abc import Iterable
from textwrap import shorten

from kgreport.reports.facts.fact import Fact
from kgreport.reports.wording import Wording

WINDOW = 4096  # Ollama's default, in tokens
ANSWER_TOKENS = 260
ROSTER_TOKENS = 200
EXCERPT = 160  # characters of an article's text
# Each role's section of the report, and the budget of its facts in tokens.
SECTIONS = {
    "researcher": ("overview", 850),
    "news_analyst": ("news", 850),
    "writer": ("summary", 500),
}


def tokens(text: str) -> int:
    """An estimate on the high side: figures and foreign names take many tokens."""
    return len(text.encode()) // 3


def brief(wording: Wording, role: str, task: str, notes: str = "") -> str | None:
    """None where there is nothing to write about, since a model would then invent it.

    Colleagues' `notes` come first, since a small model copies whatever it read last.
    """
    section, budget = SECTIONS[role]
    if not (facts := fitting(_FACTS[section](wording), budget)):
        return None
    return "\n".join(
        [
            f"Subject: {wording.say('notes.subject')[0]}",
            f"Companies: {'; '.join(fitting(wording.say('notes.roster'), ROSTER_TOKENS))}",
            *([f"Your colleagues have written: {notes}"] if notes else []),
            "",
            "Facts:",
            *(f"- {fact}" for fact in facts),
            "",
            task,
        ]
    )


def _companies(wording: Wording) -> list[str]:
    if wording.evidence.kind == "company":
        return wording.say("briefs.profile")
    based_first = sorted(wording.evidence.leaders, key=lambda company: not company.headquartered)
    return wording.say("briefs.companies", based_first)


def _stories(wording: Wording) -> list[str]:
    """Every company's main story comes before any company's second, in case the list is cut."""

    def line(fact: Fact) -> str:
        text = fact.about[1].text
        return wording.tell(fact)[0] + (f". {shorten(text, EXCERPT)}" if text else "")

    leaders = wording.evidence.leaders
    keys = (f"{c.id}:story:{n}" for n in range(3 if len(leaders) > 1 else 5) for c in leaders)
    facts = filter(None, map(wording.facts.get, keys))
    return [line(fact) for fact in facts if not fact.about[1].is_routine]


def _group(wording: Wording) -> list[str]:
    evidence = wording.evidence
    if evidence.kind == "company":
        return wording.say("briefs.market")
    compared = evidence.comparison if evidence.kind in ("city", "industry") else None
    return wording.say("briefs.group", compared.standings[:1] if compared else [])


_FACTS = {"overview": _companies, "news": _stories, "summary": _group}


def fitting(lines: Iterable[str], budget: int) -> list[str]:
    kept = []
    for line in lines:
        if tokens(line) + 1 <= budget:
            kept.append(line)
            budget -= tokens(line) + 1
    return kept
