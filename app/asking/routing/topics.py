"""A clause that asks for news on a topic, not on a company."""

import re

from kgreport.asking.questions import COMPANY, Named
from kgreport.asking.routing import cues
from kgreport.asking.routing.clauses import Clause

LONGEST = 6  # words
_NEWS = "\0"  # stands for the words that ask for news


def topic(clause: Clause, firms: list[Named]) -> str | None:
    """Its words. `firms` are the companies that the clause could be about instead."""
    if firms and not _overrules_companies(clause):
        return None
    text = cues.pattern(cues.STEPS["news"]["cues"]).sub(_NEWS, clause.typed)
    after = text.partition(_NEWS)[2]
    if opening := cues.sign("topic_follows").search(after):
        text = after[opening.end() :]
    telling = cues.sign("no_topic").sub(" ", re.sub(rf"{_NEWS}\w*", " ", text))
    return " ".join(re.findall(r"[^\W_]+", telling)[:LONGEST]) or None


def _overrules_companies(clause: Clause) -> bool:
    if own := clause.of(COMPANY):
        return all(named.is_doubtful for named in own) and cues.has("within_a_topic", clause.text)
    return cues.has("own_topic", clause.text)
