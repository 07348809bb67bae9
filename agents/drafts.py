"""One report's text as the answers come in: filled claims, and a model's checked words."""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import zip_longest

from kgreport.agents import answers
from kgreport.core.evidence import Evidence, Sentence
from kgreport.core.text.sentences import split
from kgreport.reports.checker import Checker
from kgreport.reports.checker.hard import Grounds
from kgreport.reports.claims import Claim, Filler, UnfilledError
from kgreport.reports.remarks.remark import Remark
from kgreport.reports.wording import Wording

POINTS, LONGEST_POINT = 4, 500  # of an analysis; characters
_LEANS = re.compile(r"[^;]*\b[Ii]ts?\b")
log = logging.getLogger(__name__)


class Draft:
    def __init__(self, evidence: Evidence) -> None:
        self.filler = Filler(evidence)
        self.wording = Wording(evidence)
        self.chosen: dict[str, list[Remark]] = {}  # by section
        self.worded: dict[str, list[Sentence]] = {}  # in a model's words
        self.claims: dict[Claim, bool] = {}  # each with whether it was filled
        self.sentences: dict[str, bool] = {}  # each with whether it was kept

    def learn(self, evidence: Evidence) -> None:
        """The evidence has grown."""
        self.filler, self.wording = Filler(evidence, self.filler.story_keys), Wording(evidence)
        for name in ("_grounds", "_checker"):
            vars(self).pop(name, None)

    def take_claims(self, section: str, claims: Sequence[Claim], most: int) -> list[str]:
        """Gives the faults of those that cannot be filled. The page says each thing once."""
        faults = []
        for claim in dict.fromkeys(claims):
            if len(self.chosen.get(section, ())) >= most:
                break
            try:
                filled = self.filler.fill(claim)
            except UnfilledError as error:
                self.claims[claim] = False
                given = json.dumps({key: value for key, value in asdict(claim).items() if value})
                faults.append(f"{given[:200]}: {error}.")
                log.debug("Unfilled: %s", faults[-1])
                continue
            self.claims[claim] = True
            earlier = [own for own in self.chosen.values() if any(_is_same(f, filled) for f in own)]
            if not self._is_found(filled) and (section == "summary" or not earlier):
                for own in earlier:
                    own[:] = [f for f in own if not _is_same(f, filled)]
                self.chosen.setdefault(section, []).append(filled)
        return faults

    def _is_found(self, claim: Remark) -> bool:
        """Do code's own findings say as much?"""
        is_plain = claim.kind in ("claims.figure", "claims.story", "claims.share")
        found = self.wording.sections["findings"]
        is_total = claim.kind == "claims.share" and self.wording.evidence.kind != "company"
        return is_plain and any(
            set(claim.facts) <= set(sentence.facts) and (not is_total or "%" in sentence.text)
            for sentence in found
        )

    def statements(self, *sections: str) -> list[Sentence]:
        """Each in words that stand alone."""
        return [
            sentence
            for name in sections
            for sentence in (
                *(self.wording.paragraph([claim])[0] for claim in self.chosen.get(name, ())),
                *self.worded.get(name, ()),
            )
        ]

    def take_words(self, section: str, sentences: Sequence[str]) -> list[str]:
        """Gives the faults of those that are dropped."""
        faults = []
        for text in (text for text in sentences if text not in self.sentences):
            found, facts = self.check(text)
            self.sentences[text] = not found
            if found:
                faults.append(f'"{text[:300]}": {"; ".join(found[:2])}.')
            else:
                self.worded.setdefault(section, []).append(Sentence(text=text, facts=facts))
        return faults

    def check(self, text: str, *, is_english: bool = True) -> tuple[list[str], list[str]]:
        """Its faults, and the keys of the facts that its figures come from."""
        faults, places = self._grounds.check(text, is_english=is_english)
        facts = [key for place in places for key in self.wording.lines[place][1]]
        return faults or self._contradictions(text), facts

    def take_analysis(self, answer: str, statements: Sequence[Sentence]) -> None:
        """A point may use only the figures and names of the statements that it rests on."""
        numbered = {str(n): statement for n, statement in enumerate(statements, 1)}
        for entry in (entry for entry in answers.objects(answer) if "rests_on" in entry):
            text = " ".join(answers.texts(entry.get("text")))
            if not text or text in self.sentences or len(self.worded.get("outlook", ())) >= POINTS:
                continue
            cited = [
                numbered[n]
                for n in dict.fromkeys(answers.texts(entry["rests_on"]))
                if n in numbered
            ]
            lines = [statement.text for statement in cited]
            grounds = Grounds([*lines, *self.wording.say("notes.subject")], self._names)
            faults = grounds.check(text)[0] or self._contradictions(text)
            self.sentences[text] = bool(cited) and len(text) <= LONGEST_POINT and not faults
            if self.sentences[text]:
                facts = [key for statement in cited for key in statement.facts]
                point = Sentence(text=text, facts=facts, rests_on=lines)
                self.worded.setdefault("outlook", []).append(point)
            else:
                log.debug("Dropped: %s %s", text, faults)

    def sections(self) -> dict[str, list[Sentence]]:
        made = {
            name: [*self.wording.paragraph(self.chosen.get(name, ())), *self.worded.get(name, ())]
            for name in ("overview", "news", "summary", "outlook")
        }
        # Two claims can share a sentence. It stays if the next one leans on it.
        told, overview = {sentence.text for sentence in made["summary"]}, made["overview"]
        made["overview"] = [
            sentence
            for sentence, following in zip_longest(overview, overview[1:])
            if sentence.text not in told or (following and _LEANS.match(following.text))
        ]
        return {name: sentences for name, sentences in made.items() if sentences}

    def _contradictions(self, text: str) -> list[str]:
        verdicts = self._checker.passage(split(text))
        return [reason for v in verdicts if v.verdict == "contradicted" for reason in v.reasons]

    @property
    def _names(self) -> list[str]:
        return [company.name for company in self.filler.companies.values()]

    @cached_property
    def _grounds(self) -> Grounds:
        return Grounds([line for line, _ in self.wording.lines], self._names)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.wording.evidence)


def _is_same(one: Remark, other: Remark) -> bool:
    return one.kind == other.kind and set(one.facts) == set(other.facts)
