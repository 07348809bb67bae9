"""A model's opinion on an item that a watch has read."""

from collections.abc import Sequence
from typing import Any, cast

from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.watching.items import TOLD, Decision, Judged


def advise(chooser: Chooser, new: Judged, remembered: Sequence[Judged]) -> Decision | None:
    lines = [
        f"- {old.article.date}{' (alerted)' if old.decision in TOLD else ''}: {old.article.title}"
        for old in remembered
        if not old.move
    ]
    question = prompt("watching/judge").format(
        subject=new.subject.name,
        remembered="\n".join(lines) or "(nothing)",
        item=f"- {new.article.date}: {new.article.title}. {new.article.text or ''}",
    )
    return chooser.choose([{"role": "user", "content": question}], _decision)


def _decision(answer: dict[str, Any]) -> Decision:
    if (decision := str(answer["decision"]).strip().lower()) not in ("alert", "remember", "ignore"):
        raise ValueError(decision)
    return cast(Decision, decision)
