"""`verify --model`: a model restates a sentence as plain claims, and code judges those."""

import re
from typing import Any

from kgreport.agents import answers
from kgreport.agents.budget import Budget, fitting
from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.core.text.tokens import UNKNOWN, Token
from kgreport.core.text.words import is_common
from kgreport.reports.checker import LONGEST, Checker, Verdict

MOST = 200  # sentences of one text
MOST_CLAIMS = 8  # of one sentence
_KEPT = ("person", "place", "wider", "time")
_DENIES = re.compile(r"\b(?:not?|never|neither|nor|none|fail\w*|unknown|un\w+ed)\b|n['’]t", re.I)
_PLANS = re.compile(r"\b(?:to|will|would|may|plans?|agree[sd]?|intends?|deal)\b", re.I)
_IS_A_PLAN = re.compile(r"^[^,:]{0,40}? (?:to|will|may|plans?|agrees?|intends?) ", re.I)
_SCHEMA = {
    "type": "object",
    "properties": {
        "claims": {"type": "array", "items": {"type": "string"}},
        "rest": {"type": "string"},
    },
    "required": ["claims", "rest"],
}


class Restater:
    def __init__(self, chooser: Chooser) -> None:
        self._chooser, self._left = chooser, MOST

    def __call__(self, checker: Checker, verdict: Verdict) -> Verdict:
        """The verdict stands unless the claims keep all that code can see in the sentence."""
        self._left -= 1
        if self._left < 0 or len(verdict.sentence) > LONGEST:
            return verdict
        read = checker.pieces.lexicon.read
        firms = [token.value for token in read(verdict.sentence) if token.kind == "subject"]
        titles = fitting((f"- {s.title}" for c in firms for s in c.news), Budget().facts)
        task = prompt("restate").format(headlines="\n".join(titles), sentence=verdict.sentence)
        claims = self._chooser.choose([{"role": "user", "content": task}], _claims, schema=_SCHEMA)
        if not claims or not _is_faithful(verdict.sentence, claims, checker):
            return verdict
        verdicts = [checker.passage([claim])[0] for claim in claims]
        if all(own.verdict == "supported" for own in verdicts):
            return Verdict(verdict.sentence, "supported")
        wrong = [
            reason for own in verdicts if own.verdict == "contradicted" for reason in own.reasons
        ]
        return Verdict(verdict.sentence, "contradicted", tuple(wrong)) if wrong else verdict


def _claims(answer: dict[str, Any]) -> list[str]:
    rest = " ".join(answers.texts(answer.get("rest"))).lower().strip(" .")
    is_whole = rest in ("", "nothing", "none")
    return answers.texts(answer["claims"])[:MOST_CLAIMS] if is_whole else []


def _is_faithful(sentence: str, claims: list[str], checker: Checker) -> bool:
    """They have its names, in its order, and its figures, denials and plans."""
    read, text = checker.pieces.lexicon.read, " ".join(claims)
    theirs = [token for claim in claims for token in read(claim)]
    stories = [token.value[1] for token in theirs if token.kind == "headline"]
    for story in stories:  # read past its first word, or it would be one token again
        theirs += read(story.title.replace(" ", " the ", 1)) + read(f"{story.text or ''}")
        theirs += read(f"{story.date:%d %B %Y, %d %B, %B %Y, %B, %Y}") if story.date else []
        if _IS_A_PLAN.search(story.title) and not _PLANS.search(sentence):
            return False
    own, kept = _names(read(sentence)), _names(theirs)
    if (
        bool(_DENIES.search(sentence)) != bool(_DENIES.search(text))
        or len(set(own)) < (1 if stories else 2)  # one name alone ties the claims to nothing
        or set(own) - set(kept)
    ):
        return False
    actors = (
        [name for name in names if isinstance(name, str) and name in own] for names in (own, kept)
    )
    return len({tuple(dict.fromkeys(names)) for names in actors}) == 1 or not stories


def _names(tokens: list[Token]) -> list[object]:
    found: list[object] = []
    for token in tokens:
        is_unknown_name = token.kind == UNKNOWN and token.text[0].isupper()
        if token.kind == "subject":
            found.append(token.value.id)
        elif token.kind in ("amount", "multiple"):
            found.append((token.value.value, token.value.unit))
        elif token.kind in _KEPT or (is_unknown_name and not is_common(token.value)):
            found.append(token.value)
    return found
