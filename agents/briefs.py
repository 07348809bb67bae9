"""What each agent is told: its task, then as many facts as its share of the window holds."""

from collections.abc import Iterable

from kgreport.core.evidence import Evidence
from kgreport.reports.wording import say

WINDOW = 4096  # Ollama's default, in tokens
ANSWER_TOKENS = 260
ROSTER_TOKENS = 200
# Each role's section of the report, the macros that give its facts, and their budget in tokens.
SECTIONS = {
    "researcher": ("overview", ("profiles", "overview"), 900),
    "news_analyst": ("news", ("stories", "prices"), 900),
    "writer": ("summary", ("findings",), 500),
}


def tokens(text: str) -> int:
    """An estimate on the high side: figures and foreign names take many tokens."""
    return len(text.encode()) // 3


def brief(evidence: Evidence, role: str, task: str) -> str | None:
    """None where there is nothing to write about, since a model would then invent it."""
    _, macros, budget = SECTIONS[role]
    facts = [say(evidence, macro) for macro in macros]
    if not facts[0]:
        return None
    # The later kinds are short, and must not be crowded out by the first.
    rest = [fact for kind in facts[1:] for fact in _fitting(kind, budget // 4)]
    first = _fitting(facts[0], budget - sum(map(tokens, rest)))
    return "\n".join(
        [
            f"Subject: {say(evidence, 'subject')[0]}",
            f"Companies: {'; '.join(_fitting(say(evidence, 'roster'), ROSTER_TOKENS))}",
            "",
            "Facts:",
            *(f"- {fact}" for fact in (*first, *rest)),
            "",
            task,
        ]
    )


def _fitting(lines: Iterable[str], budget: int) -> list[str]:
    kept = []
    for line in lines:
        if tokens(line) + 1 <= budget:
            kept.append(line)
            budget -= tokens(line) + 1
    return kept
