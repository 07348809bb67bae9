"""From a model's raw answer to one paragraph of whole sentences."""

import re

from kgreport.core.evidence import Evidence

_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.S | re.I)
_SCAFFOLD = re.compile(r"\s*(#|```|(Thought|Action|Action Input|Observation):)")
_LINK = re.compile(r"(?:https?://|www\.)[^\s)\]>]+", re.I)


def cleaned(answer: str, evidence: Evidence) -> str:
    text = _REASONING.sub("", answer).rpartition("Final Answer:")[2]
    lines = (line for line in text.splitlines() if not _SCAFFOLD.match(line))
    text = " ".join(re.sub(r"^\s*([-*•]|\d+\.)\s+|\*\*", "", line) for line in lines)
    known = {article.url for company in evidence.leaders for article in company.news}
    return " ".join(
        sentence
        for sentence in dict.fromkeys(re.split(r"(?<=[.!?])\s+(?=[A-Z0-9])", text.strip()))
        # The token limit cuts an answer off anywhere, and a link must come from the evidence.
        if re.search(r"[.!?。][\"”')]*$", sentence)
        and all(link.rstrip(".,") in known for link in _LINK.findall(sentence))
    )
