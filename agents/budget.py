"""How much a model is told and may say, which follows from its context."""

from collections.abc import Iterable
from dataclasses import dataclass

WINDOW = 4096  # the least context, in tokens
MOST_REQUESTS, MOST_TOKENS = 24, 200_000  # for one report


@dataclass(frozen=True)
class Budget:
    context: int = WINDOW

    @property
    def facts(self) -> int:
        """Tokens, in one brief."""
        return min(self.context // 4, 6000)

    @property
    def answer(self) -> int:
        return min(self.context // 10, 2000)

    @property
    def tool_result(self) -> int:
        """Characters."""
        return min(self.context * 3 // 8, 8000)

    @property
    def tool_steps(self) -> int:
        return 5 if self.is_roomy else 3

    @property
    def claims(self) -> int:
        """Of one agent."""
        return 8 if self.is_roomy else 4

    @property
    def is_roomy(self) -> bool:
        return self.context >= 4 * WINDOW


def tokens(text: str) -> int:
    """An estimate on the high side: figures and foreign names take many tokens."""
    return len(text.encode()) // 3


def fitting(lines: Iterable[str], budget: int) -> list[str]:
    kept = []
    for line in lines:
        if tokens(line) + 1 <= budget:
            kept.append(line)
            budget -= tokens(line) + 1
    return kept
