"""A model's answer to a question, from the statements. Only what the checker passes is kept."""

import re
from collections.abc import Sequence

from kgreport.agents import briefs
from kgreport.agents.choices import Chooser
from kgreport.agents.drafts import whole_sentences
from kgreport.agents.roles import prompt
from kgreport.asking.questions import COMPANY, Route, Statement
from kgreport.core.evidence import Company, Sentence
from kgreport.reports.checker import Checker, Verdict
from kgreport.reports.checker import words as w
from kgreport.reports.checker.scope import Known
from kgreport.reports.facts.fact import Fact

FACT_TOKENS = 900


def write(
    chooser: Chooser, question: str, route: Route, told: Sequence[Statement], language: str | None
) -> list[Sentence]:
    """Each sentence cites statements by their places, from 1. With none left, it is asked again."""
    facts = [statement.text for statement in told if statement.source]
    shown = "\n".join(f"- {fact}" for fact in briefs.fitting(facts, FACT_TOKENS))
    task = prompt("asking/answerer").format(facts=shown, question=question)
    if language:
        task += " " + prompt("language").format(language=language)
    checker = Checker(_known(route, facts), language=language)
    for again in ("", f"\n\n{prompt('asking/closely')}"):
        answer = chooser.ask([{"role": "user", "content": task + again}]) or ""
        verdicts = checker.passage(list(dict.fromkeys(whole_sentences(answer)))[:5])
        if kept := [s for verdict in verdicts if (s := _kept(verdict, facts, language))]:
            return kept
    return []


def _kept(verdict: Verdict, facts: list[str], language: str | None) -> Sentence | None:
    places = [int(key[5:]) for key in verdict.facts if key.startswith("tool:")]
    cited = " ".join(facts[place] for place in places).lower()
    if verdict.reasons or not (places or language):
        return None
    if not language and not _keeps_its_senses(verdict.text.lower(), cited):
        return None
    return Sentence(text=verdict.text, facts=[str(place + 1) for place in sorted(set(places))])


def _keeps_its_senses(sentence: str, cited: str) -> bool:
    """The checker matches a retelling by its words, which would pass a rise told as a fall."""
    cues = (
        w.RISE,
        w.FALL,
        r"because|due to|caused|\bafter\b",
        "supplier",
        "customer",
        "parent",
        "subsidiar",
    )
    if any(re.search(cue, sentence) and not re.search(cue, cited) for cue in cues):
        return False
    moves = re.findall(rf"({w.RISE}|{w.FALL})[a-z ]{{0,12}}([\d.]+%)", sentence)
    return all(
        f"{'rose' if re.search(w.RISE, move[0]) else 'fell'} {move[-1]}" in cited for move in moves
    )


def _known(route: Route, statements: list[str]) -> Known:
    named = {n.key: n for step in route.steps for n in step.names.values() if n.kind == COMPANY}
    companies = [Company(id=key, name=n.name, ticker=n.ticker) for key, n in named.items()]
    facts = [
        *(Fact(f"{c.id}:profile", "profile", (c,), c.id) for c in companies),
        Fact("counts", "counts"),
        *(Fact(f"tool:{n}", "explored", text=f" {text}") for n, text in enumerate(statements)),
    ]
    return Known({fact.key: fact for fact in facts}, companies)
