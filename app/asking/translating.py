"""An answer in another language, by a model."""

from collections.abc import Sequence

from kgreport.agents.answers import whole_sentences
from kgreport.agents.budget import Budget, fitting
from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.reports.checker.hard import Grounds


def translated(
    chooser: Chooser, lines: Sequence[str], names: Sequence[str], language: str
) -> list[str]:
    """A model's words, of which only figures and links are checked."""
    shown = fitting(lines, Budget().answer // 2)
    task = prompt("translate").format(language=language, text=" ".join(shown))
    answer = chooser.ask([{"role": "user", "content": task}]) if shown else None
    grounds = Grounds(lines, names)
    sentences = dict.fromkeys(whole_sentences(answer or ""))
    return [text for text in sentences if not grounds.check(text, is_english=False)[0]]
