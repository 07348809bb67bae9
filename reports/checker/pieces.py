"""From a sentence's words to its larger pieces: bounded amounts, years, places and groups."""

from collections.abc import Callable
from dataclasses import replace

from kgreport.core.measures import GROWTH, PROFIT, ratio_of
from kgreport.core.text import bounds
from kgreport.core.text.patterns import Built, Phrase, pattern, rewritten
from kgreport.core.text.tokens import Number, Time, Token
from kgreport.reports.checker import groups
from kgreport.reports.checker.judging import LATER, UNDATED
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.names import lexicon_of
from kgreport.reports.checker.stated import is_currency, negative
from kgreport.reports.checker.subjects import Subject

Rules = dict[str, Callable[[Phrase], Built]]  # by their shapes


class Pieces:
    def __init__(self, known: Known) -> None:
        self._known, self.lexicon = known, lexicon_of(known)
        self._words = Phrase()  # of the sentence in hand
        first: Rules = {
            "multiplied": _multiplied,
            "(move | without) bound* amount measure?": _lost_or_minus,
            "superlative amount": _tops_an_amount,
            "measure? move? comparative measure? than rest+ firm?": _than_any_other,
        }
        then: Rules = {
            "amount quantifier? amount | amount firm amount": _proportion,
            "bound (?= subject | place | wider)": _above_another,
            "(?<!measure) bound (?! person)": _mere_preposition,
            "undated | (not | unknown) known* date": lambda p: [p.joined("time", UNDATED)],
            "later than? time": _later_than,
            "time (and | comma)? time": self._span_of_years,
            "(since | than | break)? time": self._start_of_a_change,
            "amount state": _so_far_in_the_red,
            "(?<! amount) measure (?! amount)": self._from_loss_to_profit,
            "turned state": _turned,
            "^ not (?= firm)": lambda p: [p.joined("quantifier", "none")],
            "amount (?= subject link)": _one_of,
            "listed listed+": _one_listing,
            "measure (per | quantifier) measure | (verb | measure) amount per measure": _ratio,
            "superlative move": _slowest_growing,
            "(within amount km)? area? (place | wider) (comma? wider)* area? | there": self._place,
            "subject (comma ticker? subject)?": _named,
            "subject (comma+ subject)* comma* and subject": _list_of_names,
            "without subject | aside subject aside": _left_out,
            "measure? topic (and? topic)* (firm | measure)?": _topic,
            "link (?= rest? amount)": _supplies_a_share,
        }
        rules = [(pattern(shape), build) for shape, build in (first | then).items()]
        self._rules = [*rules[: len(first)], *bounds.RULES, *rules[len(first) :]]
        self._rules += groups.rules(known)

    def of(self, sentence: str) -> Phrase:
        self._words = Phrase(self.lexicon.read(sentence))
        return Phrase(rewritten(self._words, self._rules))

    def _place(self, p: Phrase) -> Built:
        """ "There" is the place that the sentence names, or else the report's city."""
        keys = [key for token in p.each("place", "wider") for key in token.value]
        keys = keys or list(self._words.value("place") or filter(None, [self._known.city]))
        radius = getattr(self._known.evidence, "within_km", 0)
        if not keys or any(token.value.value != radius for token in p.each("amount")):
            return None
        is_an_area = p.token("area", "within", "there")
        return [p.joined("place", (*keys, "area") if is_an_area else tuple(keys))]

    @property
    def _is_of_a_change(self) -> bool:
        return bool(self._words.token("move", "multiplied", "comparative", "turned"))

    def _from_loss_to_profit(self, p: Phrase) -> Built:
        is_an_end = p[0].lead & {"from", "to", "into"} and self._is_of_a_change
        return (
            [replace(p[0], kind="state")]
            if is_an_end and p[0].value in ("loss", PROFIT.name)
            else None
        )

    def _span_of_years(self, p: Phrase) -> Built:
        """As in "between 2023 and 2025", "from 2023 to 2025" and "2023-2025"."""
        first, last = p.each("time")
        is_a_span = "between" in first.lead or (
            not p.token("and") and last.lead <= {"to", "through"}
        )
        if not (
            is_a_span and self._is_of_a_change and (first.value.year or 0) < (last.value.year or 0)
        ):
            return None
        return [
            replace(first, kind="start", lead=frozenset({"in"})),
            replace(last, lead=frozenset({"in"})),
        ]

    def _start_of_a_change(self, p: Phrase) -> Built:
        """As in "since 2023", "up on 2024" and "higher than in 2023"."""
        year = p[-1]
        if p[0].kind == "break" and p[0].text[:2] not in ("ve", "vs", "ag", "co"):
            return None
        is_a_start = len(p) > 1 or (year.lead & {"on", "from"} and self._words.token("move"))
        if not (is_a_start and self._is_of_a_change) or year.value.month:
            return None
        return [replace(year, kind="start", lead=frozenset({"in"}))]


def _multiplied(p: Phrase) -> Built:
    """ "Doubled" is a rise to twice as much, and may have a bound: "nearly doubled"."""
    times = float(p[0].value)
    multiple = p.joined("multiple", Number(times, step=min(0.2, times / 10), text=p.text))
    return (
        [multiple, Token("move", "up" if times > 1 else "down", p.text)]
        if times > 1 or not p[0].lead
        else None
    )


def _lost_or_minus(p: Phrase) -> Built:
    """ "Lost $5 million" is a loss and no fall, and "minus 6%" is one number."""
    word, [amount] = p[0].text.lower(), p.each("amount")
    if word == "minus" and p[1] is amount:
        return [replace(amount, value=negative(amount.value), lead=p[0].lead), *p.each("measure")]
    is_a_loss = word in ("lost", "loses", "losing") and is_currency(amount.value.unit)
    is_of_another = p[-1].kind == "measure"
    return (
        [replace(p[0], kind="measure", value="loss"), *p[1:]]
        if is_a_loss and not is_of_another
        else None
    )


def _than_any_other(p: Phrase) -> Built:
    if "any" not in p.leads or p.value("comparative") in ("exceeds", "trails"):
        return None
    kept = [token for token in p if token.kind not in ("than", "rest", "firm")]
    return [replace(t, kind="superlative") if t.kind == "comparative" else t for t in kept]


def _proportion(p: Phrase) -> Built:
    """As in "two in every three", "one company in six", or "61 out of 100"."""
    part, whole = p[0].value, p[-1].value
    if "out" in p[1].lead and whole.value in (100, 10_000):
        return [p[0]]
    is_a_proportion = p.token("quantifier") or p[-1].lead == {"in"}
    if not (is_a_proportion and part.value < whole.value <= 10):
        return None
    share = p.joined("amount", Number(100 * part.value / whole.value, "%", 3, "", p.text))
    return [
        share,
        *(Token("firm", "many", t.text, frozenset({"of", "the"})) for t in p.each("firm")),
    ]


def _above_another(p: Phrase) -> Built:
    way = {"above": "more", "below": "less"}.get(p.text.split()[-1])
    return [p.joined("comparative", way)] if way else None


def _mere_preposition(p: Phrase) -> Built:
    return [] if p.text in ("over", "about") else None


def _later_than(p: Phrase) -> Built:
    return [p.joined("time", Time(p.value("time").year, LATER))]


def _turned(p: Phrase) -> Built:
    """ "Turned profitable" is a change from a loss to a profit."""
    other = PROFIT.name if p[1].value == "loss" else "loss"
    ends = [
        Token("state", other, "the opposite", frozenset({"from"})),
        replace(p[1], lead=frozenset({"to"})),
    ]
    return [Token("measure", PROFIT.name), replace(p[0], kind="move", value="any"), *ends]


def _one_listing(p: Phrase) -> Built:
    """ "Privately held" is private, whatever other word stands beside it."""
    return [p.joined("listed", "no" if any(token.value == "no" for token in p) else "yes")]


def _ratio(p: Phrase) -> Built:
    """As in "profit per employee" and "earns $9,000 for each employee"."""
    is_a_loss = p[0].value == "loss"
    if not (ratio := ratio_of(PROFIT.name if is_a_loss else p[0].value, p[-1].value)):
        return None
    amounts = [replace(t, value=negative(t.value)) if is_a_loss else t for t in p.each("amount")]
    return None if is_a_loss and not amounts else [p.joined("measure", ratio.name), *amounts]


def _slowest_growing(p: Phrase) -> Built:
    if p[0].value == "less" and p[1].text.startswith("gr"):
        return [p[0], replace(p[1], kind="measure", value=GROWTH.name)]
    return None


def _tops_an_amount(p: Phrase) -> Built:
    """As in "two top $5 billion", and not "the top five"."""
    is_a_verb = p[0].text == "top" and not p[0].lead and p[1].value.unit
    return [replace(p[0], kind="comparative", value="exceeds"), p[1]] if is_a_verb else None


def _so_far_in_the_red(p: Phrase) -> Built:
    return [p[0], replace(p[1], kind="measure")] if p[1].text.startswith("in the") else None


def _one_of(p: Phrase) -> Built:
    """As in "Borel is one of Acme's suppliers"."""
    return [] if p.text == "one" else None


def _named(p: Phrase) -> Built:
    """A name with its ticker is one."""
    names = [replace(t, value=Subject.of([t.value])) if t.kind == "subject" else t for t in p]
    return names[:1] if p[-1].value is p[0].value else names


def _list_of_names(p: Phrase) -> Built:
    return [p.joined("subject", Subject.of(c for t in p.each("subject") for c in t.value.members))]


def _left_out(p: Phrase) -> Built:
    return [p.joined("without", p[1].value.members)]


def _topic(p: Phrase) -> Built:
    """The report's industry is true of all its companies, but "software revenue" is only a part."""
    is_of_a_figure = any(token.value in ("revenue", "employees") for token in p)
    is_a_part = is_of_a_figure and not p.token("firm") and "employer" not in p.text
    if is_a_part or (p[0].kind == "topic" and "from" in p[0].lead):
        return None
    first, *others = p.each("firm", "measure") or [Token("firm", "one")]
    rest = [replace(token, lead=token.lead | p[1].lead) for token in others]
    return [replace(first, lead=first.lead | p[0].lead), *rest]


def _supplies_a_share(p: Phrase) -> Built:
    """As in "Acme supplies 36% of the revenue"."""
    return [p.joined("share", None)] if p[0].value == "supplier" else None
