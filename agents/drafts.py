"""From a model's raw answer to the sentences that may go on the page."""

import logging
import re
from collections.abc import Iterator

from kgreport.agents.roles import prompt
from kgreport.core.evidence import Sentence
from kgreport.core.text.names import fold, one_line
from kgreport.core.text.sentences import is_whole, split
from kgreport.reports.checker import Checker, Mode, Verdict

_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.S | re.I)
_OUTLOOK = re.compile(r"^[#* ]*Outlook\W*$|\**\bOutlook\**:\**", re.M | re.I)
_SCAFFOLD = re.compile(r"\s*(#|```|(Thought|Action|Action Input|Observation):)|.*:\W*$")
_MARKUP = re.compile(
    r"^\s*([-*•]|\d+\.)\s+|\*\*|^(News|Summary|Overview): "
    r"| ?\[(?:\^|[Ff]act )?[A-Z]?\d+(?:, ?[A-Z]?\d+)*\]| \((?:ticker \S+, )?id [^)]*\)"
)
_JUDGES = re.compile(r"\b(may|might|could)\b")
# Openings that need the sentence before them on the page.
_IT = re.compile(r"(?:Its?|The (?:company|firm))\b(?! (?:with|that))")
_IT_OR_THEY = re.compile(
    rf"{_IT.pattern}|(?:Together,? )?(?:[Tt]hey|Their|[Tt]hese (?:comp|firms))"
)
SENT_BACK = 6  # sentences, so that the second request fits the window too
log = logging.getLogger(__name__)


class Review:
    """One report's prose. A rejected sentence goes back once, and is then dropped."""

    def __init__(self) -> None:
        self.sections: dict[str, list[Sentence]] = {}
        self._answered: set[str] = set()
        self._seen: set[str] = set()

    @property
    def checked(self) -> int:
        return len(self._seen)

    @property
    def dropped(self) -> int:
        return self.checked - sum(map(len, self.sections.values()))

    def take(self, section: str, answer: str, checker: Checker) -> str | None:
        """Keep what passes. Returns what to tell the model, if anything goes back."""
        is_retry = section in self._answered
        self._answered.add(section)
        rejected = [
            verdict
            for name, sentences in _sentences(section, answer).items()
            for verdict in self._sift(name, sentences, checker, is_retry)
        ]
        return None if is_retry or not rejected else _feedback(rejected[:SENT_BACK])

    def _sift(
        self, section: str, sentences: list[str], checker: Checker, is_retry: bool
    ) -> Iterator[Verdict]:
        """Adds to the section, and gives the sentences that are wrong."""
        kept = self.sections.get(section, [])
        # A second try, or a summary, that only says again what is there adds nothing.
        overview = self.sections.get("overview", []) if section == "summary" else []
        cited = {key for s in (*(kept if is_retry else ()), *overview) for key in s.facts}
        mode: Mode = "outlook" if section == "outlook" else "prose"
        for previous, text in zip([None, *sentences], sentences, strict=False):
            if _key(text) in self._seen:
                continue
            self._seen.add(_key(text))
            [verdict] = checker.passage([text], mode, after=[s.text for s in kept])
            follows = bool(kept) and kept[-1].text == previous
            dangles = not follows and (_IT if previous is None else _IT_OR_THEY).match(text)
            if verdict.reasons:
                log.debug("Rejected: %s %s", verdict.text, verdict.reasons)
                yield verdict
            elif not dangles and not (verdict.facts and cited.issuperset(verdict.facts)):
                kept = self.sections[section] = [*kept, Sentence(text=text, facts=verdict.facts)]

    def text(self, *sections: str) -> str:
        return " ".join(s.text for name in sections for s in self.sections.get(name, []))


def _key(sentence: str) -> str:
    return fold(sentence).replace(" ", "")


def _sentences(section: str, answer: str) -> dict[str, list[str]]:
    if section != "news":
        return {section: whole_sentences(answer)}
    told, *judged = map(_whole, _OUTLOOK.split(_final(answer)))
    unlabelled = [sentence for sentence in told if _JUDGES.search(sentence)]
    return {
        "news": [sentence for sentence in told if sentence not in unlabelled],
        "outlook": [*unlabelled, *(sentence for part in judged for sentence in part)],
    }


def whole_sentences(answer: str) -> list[str]:
    return _whole(_final(answer))


def without_thoughts(answer: str) -> str:
    return _REASONING.sub("", answer)


def _final(answer: str) -> str:
    return without_thoughts(answer).rpartition("Final Answer:")[2]


def _whole(text: str) -> list[str]:
    """The token limit cuts an answer off anywhere, so what has no end is left out."""
    lines = (_MARKUP.sub("", line) for line in text.splitlines() if not _SCAFFOLD.match(line))
    paragraphs = re.split(r"\n\n|\n(?=[A-Z0-9])(?<![a-z,]\n)", "\n".join(lines))
    return [s for paragraph in paragraphs for s in split(one_line(paragraph)) if is_whole(s)]


def _feedback(rejected: list[Verdict]) -> str:
    faults = (f'- "{v.text[:300]}" Reason: {"; ".join(v.reasons[:2])}.' for v in rejected)
    return "\n".join([prompt("feedback"), *faults])
