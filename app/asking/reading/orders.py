"""Rules for an order, a number of companies, and lists of names."""

from dataclasses import replace

from kgreport.asking.plan import Spotted
from kgreport.asking.reading.rules import Context, rule
from kgreport.core.measures import MAIN, MEASURES
from kgreport.core.sets import CompanySet, Top
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Token

MOST_RANKED = 5000  # "top 2000" are companies, but "top 50,000" is a head count that they exceed
_NAME = "(company | place | industry)"
_VERBS = set("is are was were has have had do does did".split())


def _names(p: Phrase) -> list[Spotted]:
    return [named for token in p.each("company", "place", "industry") for named in token.value]


@rule(
    "superlative measure? (ordinal (?= stop | comma) | superlative)",
    "Ohio companies by margin, fattest first",
)
def one_end_first(p: Phrase, c: Context) -> Built:
    """Or "from most to least valuable"."""
    if p[-1].kind == "superlative":
        is_an_order = "to" in p[-1].lead
    else:
        is_an_order = p[-1].text == "first" and p[-1].lead <= {"one", "ones"}
    implied = [word for token in p.each("superlative") for word in token.value.split()[1:]]
    value = " ".join([p[0].value.split()[0], *implied[:1]])
    return [replace(p[0], kind="order", value=value), *p.each("measure")] if is_an_order else None


@rule("amount", "Which company is number three by revenue in Ohio?")
def number_in_a_ranking(p: Phrase, c: Context) -> Built:
    count = p[0].value
    is_a_place = "number" in p[0].lead and "of" not in p[0].lead and not count.unit
    if is_a_place and count.value in range(2, 100):
        return [p.joined("ordinal", int(count.value))]
    return None


@rule("last? amount (?= story? (news | story))", "The last three stories on Acme")
def number_of_stories(p: Phrase, c: Context) -> Built:
    count = p.value("amount")
    is_count = not (count.unit or count.bound) and count.value in range(1, 100)
    return [p.joined("latest", int(count.value))] if is_count else None


@rule("superlative (?= amount)", "Which companies top $5 billion in sales?")
def to_top_an_amount(p: Phrase, c: Context) -> Built:
    """The verb, and no "top five"."""
    amount = c.words.after(p[0])
    is_a_size = amount and (amount.value.unit or amount.value.value > MOST_RANKED)
    is_verb = p.text in ("top", "tops") and "the" not in p[0].lead and is_a_size
    return [replace(p[0], kind="comparative", value="exceeds")] if is_verb else None


@rule("superlative superlative", "The top most valuable banks")
def two_superlatives(p: Phrase, c: Context) -> Built:
    """One that names its measure says more than one that does not, and "smallest" than "top"."""
    with_measure = [token for token in p if " " in token.value]
    lowest = [token for token in p if token.value != "more"]
    return [(with_measure or lowest or p)[0]]


@rule(
    """amount (?= superlative | firms | grouping) | (?<= superlative | which) amount
    | amount (?= (place | industry | state)+ grouping?
                 (firms | superlative | verb | measure | $))""",
    "The ten largest banks",
)
def number_of_companies(p: Phrase, c: Context) -> Built:
    count = p[0].value
    is_whole = count.value == int(count.value) and 1 <= count.value < 1e5
    is_stated = p[0].lead & {"has", "have"}  # "Ohio has 90 companies"
    if is_whole and not (count.unit or count.bound or is_stated):
        return [p.joined("top", int(count.value))]
    return None


@rule(f"outside aspect? {_NAME} ((comma | and)+ {_NAME})*", "Banks outside Ohio and Utah")
def left_out(p: Phrase, c: Context) -> Built:
    if p[0].text == "after" and p[1].kind == "company" and not c.words.token("superlative"):
        return None
    return [p.joined("excluded", _names(p))]


@rule(
    "place? (top superlative | superlative top) (place | industry grouping? | firms | measure)*",
    "Of the ten largest banks, which has the fewest staff?",
)
def among_the_first(p: Phrase, c: Context) -> Built:
    """The rest of the question starts at a verb."""
    if p[0].kind == "place" and "s" not in p[1].lead:  # unlike "of Ohio's ten largest"
        rest = among_the_first.build(Phrase(p[1:]), c)
        return rest and [p[0], *rest]
    opening = 3 if p[0].kind == "place" else 2  # words, up to the superlative and the number
    end = next((n for n in range(opening, len(p)) if p[n].lead & _VERBS), len(p))
    own, (way, _, implied) = Phrase(p[:end]), p.value("superlative").partition(" ")
    kinds = ("superlative", "place", "industry", "amount", "state")
    is_more_asked = len(c.words.each(*kinds)) > len(own.each(*kinds, "top"))
    measure = own.value("measure") or implied or MAIN.name
    if not (_opens_the_question(p, c) and is_more_asked and measure in MEASURES):
        return None
    top = Top(count=p.value("top"), measure=measure, ascending=way == "less")
    return [own.joined("pool", CompanySet(among=tuple(_names(own)), top=top)), *p[end:]]


def _opens_the_question(p: Phrase, c: Context) -> bool:
    """As "which of the top five" does, and "the revenue of the top five" does not."""
    before = c.words.before(c.words.token("amount", "superlative"))
    if p[0].kind == "place":
        before = Phrase(before[:-1])
    last = before[-1] if before else Token("stop")
    is_first = last.kind in ("which", "count", "share", "stop") and last.text != "list"
    return is_first and bool(p[0].lead & {"of", "among"}) and not p[0].lead & {"names", "name"}


@rule("company ((comma | and | vs | than)+ company)+", "The revenue of Acme and Borel")
def several_companies(p: Phrase, c: Context) -> Built:
    return [p.joined("company", _names(p)), *p.each("vs", "than")[:1]]
