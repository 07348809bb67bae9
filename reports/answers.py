"""How an answer's statements stand on its page."""

from typing import NamedTuple

from kgreport.core.evidence import AnswerEvidence, Sentence, Statement, Table


class Block(NamedTuple):
    """One part of the answer."""

    lead: Sentence | None  # it stands alone, or brings in the table or the list
    table: Table | None
    items: list[Sentence]


def corrections(e: AnswerEvidence) -> list[Sentence]:
    keys = _keys(e)
    return [_sentence(fact, keys) for fact in e.facts if fact.is_correction]


def blocks(e: AnswerEvidence) -> list[Block]:
    """Nothing is said twice, and a part with only remarks on what is missing comes last."""
    keys, found = _keys(e), []
    corrected = [fact.text for fact in e.facts if fact.is_correction]
    said = {*corrected, *(text.partition(": ")[2] for text in corrected)}
    for part in sorted(e.parts, key=lambda part: not any(s.sources for s in part.statements)):
        new = [statement for statement in part.statements if statement.text not in said]
        said.update(statement.text for statement in new)
        if not (sentences := [_sentence(statement, keys) for statement in new]):
            continue
        if len(sentences) == 1 or part.table or part.finding or sentences[0].text.endswith(":"):
            found.append(Block(sentences[0], part.table, sentences[1:]))
        else:
            found.append(Block(None, None, sentences))
    return found


def _keys(e: AnswerEvidence) -> dict[str, str]:
    return {fact.text: f"answer:{n}" for n, fact in enumerate(e.facts)}


def _sentence(statement: Statement, keys: dict[str, str]) -> Sentence:
    facts = [keys[statement.text]] if statement.sources else []
    return Sentence(text=statement.text, facts=facts, by_code=True)
