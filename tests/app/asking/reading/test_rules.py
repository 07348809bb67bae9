"""The example of every rule, reader and idiom of the grammar."""

import datetime as dt
import re

import pytest

from kgreport.asking import reading
from kgreport.asking.plan import Spotted
from kgreport.asking.reading import (
    asks,
    conditions,
    divisions,
    of_groups,
    of_links,
    of_named,
    of_news,
    orders,
    periods,
    pieces,
    senses,
)
from kgreport.asking.reading.clause import Reader
from kgreport.asking.reading.rules import Context, Rule
from kgreport.asking.spotting.text import Find, Run
from kgreport.core.measures import MEASURES
from kgreport.core.shipped import beside

MODULES = (
    asks,
    conditions,
    divisions,
    of_groups,
    of_links,
    of_named,
    of_news,
    orders,
    periods,
    senses,
)
RULES = [
    own for module in MODULES for own in vars(module).values() if isinstance(own, Rule | Reader)
]
IDIOMS = {
    name: idiom
    for table in beside(reading.__file__, "idioms.toml").values()
    for name, idiom in table.items()
}
NAMES = {
    "company": "Acme|Borel",
    "person": "Ann Ames",
    "city": "Dayton",
    "region": "Ohio|Utah",
    "industry": "[Bb]anking|[Bb]anks?",
    "unknown": "Hoolix|Brantwick|Nomeville|Bob Brandt",
}


class Facts:
    measures = MEASURES

    def has_deals(self):
        return True

    def latest_year(self):
        return 2025


def read(question):
    """Its plan, and the names of the rules that were applied."""
    question, finds = reading.spelt_out(question), []
    for found in re.finditer(
        "|".join(f"(?P<{kind}>{names})" for kind, names in NAMES.items()), question
    ):
        kind, keys = (
            ("company", ()) if found.lastgroup == "unknown" else (found.lastgroup, (found[0],))
        )
        run = Run(found[0], *found.span(), question[: found.start()], question[found.end() :])
        finds.append(Find(run, Spotted(kind=kind, name=found[0], typed=found[0], keys=keys), 1))
    context = Context(Facts(), dt.date(2026, 12, 28))
    return reading.read(question, finds, context), context.applied


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_reads_its_example_whole(rule):
    plan, applied = read(rule.example)
    assert rule.name in applied and plan.asks and plan.unused == []


@pytest.mark.parametrize("name", IDIOMS)
def test_an_idiom_is_needed_by_its_example_and_reads_it_whole(name):
    idiom = IDIOMS[name]
    masked = re.sub("|".join(NAMES.values()), "qqname", idiom["example"])
    assert any(
        re.search(idiom["shape"], text, re.IGNORECASE) for text in (idiom["example"], masked)
    )
    plan, _ = read(idiom["example"])
    assert plan.asks and plan.unused == []


def test_every_rule_is_applied():
    listed = [*pieces.BEFORE_BOUNDS, *pieces.AFTER_BOUNDS]
    assert {rule for rule in RULES if isinstance(rule, Rule)} == set(listed)


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("I sell to banks. Which companies are in Ohio?", "banks"),
        ("Have Acme's direct suppliers announced layoffs?", "direct"),
        ("Who ran Acme in 2019?", "2019"),
    ],
)
def test_a_word_that_may_or_may_not_bear_on_the_answer_is_listed(question, word):
    assert word in read(question)[0].unused
