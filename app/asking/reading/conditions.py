"""Rules for conditions: "over 900 staff", "founded before 1900", "more sales than Acme"."""

from dataclasses import replace

from kgreport.asking.reading.rules import Context, rule
from kgreport.core.measures import GROWTH, MAIN, MEASURES, PROFIT, RATIOS, STORED, Measure
from kgreport.core.sets import Comparator, Condition
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Number, Time, Token

LOSS = "loss"  # stands where a measure does: net income, with its sign turned
_OF_BOUND: dict[str, Comparator] = {
    "over": ">",
    "just over": ">",
    "under": "<",
    "at least": ">=",
    "at most": "<=",
}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!=", "!=": "="}
_MIRRORED: dict[str, Comparator] = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def of_direction(measure: str, *, is_rise: bool) -> Condition:
    return Condition(measure=measure, comparator=">" if is_rise else "<", value=0, of_change=True)


def _measure(name: str, c: Context) -> Measure | None:
    return (RATIOS | MEASURES | dict(c.facts.measures)).get(PROFIT.name if name == LOSS else name)


def _measure_of(p: Phrase, amount: Number, c: Context) -> str | None:
    """That which an amount is of: the first of those that its unit fits."""
    names = [token.value for token in (*p.each("measure"), *p.each("verb"))]
    if amount.unit == "%" and (p.token("move") or GROWTH.name in names):
        is_of_a_price = c.words.token("price") or (c.words.token("company") and not names)
        return GROWTH.name if set(names) <= {MAIN.name, GROWTH.name} and not is_of_a_price else None
    if amount.unit == "USD" and not names:
        names = _unnamed_money(p, c)
    units = {"USD": {"money"}, "%": {"fraction", "number"}, "": {"people", "number", "fraction"}}
    if not 0 < amount.value < 1000:
        units[""].add("money")
    known = ((name, _measure(name, c)) for name in names)
    return next((name for name, m in known if m and m.unit in units.get(amount.unit, ())), None)


def _unnamed_money(p: Phrase, c: Context) -> list[str]:
    """A bare sum of money is a loss after "lost", else the one measure named, else revenue."""
    is_of_a_price = c.words.token("price")
    if (p.token("move") or p[0]).text.startswith("los") and not is_of_a_price:
        return [LOSS]
    if c.words.token("company") and len(said := c.words.each("measure")) == 1:
        return [said[0].value, MAIN.name]
    return [] if is_of_a_price else [MAIN.name]


def _condition(
    name: str, comparator: Comparator, amount: Number, p: Phrase, c: Context
) -> Condition:
    measure, value = _measure(name, c), amount.value
    if amount.unit == "%" and measure and measure.unit == "fraction":
        value /= 100
    if name == LOSS or p.value("move") == "down":
        value, comparator = -value, _MIRRORED.get(comparator, comparator)
    years = p.value("period").years if p.token("period") else []
    year = years[0] if len(years) == 1 and years[0] in range(1900, 2101) else None
    name = PROFIT.name if name == LOSS else name
    return Condition(measure=name, comparator=comparator, value=value, year=year)


@rule("comparative measure than amount", "Companies with more staff than 900")
def measure_before_than(p: Phrase, c: Context) -> Built:
    comparative, measure, than, amount = p
    return [comparative, than, amount, measure]


@rule("measure (before | after | since)? amount", "Companies founded before 1850")
def year_before_1900(p: Phrase, c: Context) -> Built:
    year = p[-1].value.value
    if p[0].value != "founded" or not 1000 <= year < 1900:
        return None
    return [*p[:-1], replace(p[-1], kind="time", value=Time(int(year)))]


@rule(
    "(or_more | or_less) than? (?= amount)", "Companies with under 80 staff or over $10B in sales"
)
def or_before_an_amount(p: Phrase, c: Context) -> Built:
    """There "or over" is not of the amount before it."""
    joint, *way = p[0].text.split()
    if joint not in ("or", "and") or (c.words.after(p[-1]) or p[0]).lead - {"a"}:
        return None
    bound = "over" if p[0].kind == "or_more" else "under"
    is_bound = p.token("than") or way[0] in ("over", "above", "under", "below")
    return [Token("and", None, joint), Token("bound", bound, way[0])] if is_bound else None


@rule("state amount", "Which companies made a profit of over $5 billion?")
def profit_of_so_much(p: Phrase, c: Context) -> Built:
    if not (p[0].value.startswith(PROFIT.name) and p[1].lead & {"of", "by"}):
        return None
    return [replace(p[0], kind="measure", value=LOSS if "<" in p[0].value else PROFIT.name), p[1]]


@rule(
    "measure move | move measure | measure measure", "Which company had the fastest profit growth?"
)
def measure_and_its_move(p: Phrase, c: Context) -> Built:
    """It puts the measure first, and takes "revenue growth" or "people employed" for one."""
    names = [token.value for token in p.each("measure")]
    if len(names) == 1:
        return [p[1], p[0]] if p[0].kind == "move" else None
    is_same = names[0] == names[1] or set(names) == {MAIN.name, GROWTH.name}
    if is_same and "and" not in p[1].lead:
        return [p.joined("measure", max(names, key=len))]
    return [p[0], Token("move", "any")] if names[1] == GROWTH.name else None


@rule(
    """(verb | measure | move)+ between? amount and? amount (measure | verb)?
    | between amount and amount measure? | amount amount (firms? measure | verb)""",
    "Companies with revenue between 5 and 10 billion",
)
def between_two_amounts(p: Phrase, c: Context) -> Built:
    first, second = p.each("amount")
    low, high = first.value, second.value
    if not (p.token("between") or "to" in second.lead) or not (name := _measure_of(p, high, c)):
        return None
    scales = (scale for scale in (1e12, 1e9, 1e6, 1e3) if low.value * scale < high.value)
    scale = (
        next(scales, 1) if low.value < 1000 else 1
    )  # the second one's word is the first one's too
    told = p if high.unit == "%" else Phrase(t for t in p if t.kind != "move")  # "fell between"
    bottom = high._replace(value=low.value * scale)
    tests = [_condition(name, ">=", bottom, told, c), _condition(name, "<=", high, told, c)]
    return [p.joined("test", tests)]


@rule(
    "verb? measure? move? amount (or_more | or_less)? measure? (or_more | or_less)? period?",
    "Companies with over 900 staff",
)
def measure_and_an_amount(p: Phrase, c: Context) -> Built:
    amount, measures = p.value("amount"), p.each("measure")
    if len(measures) > 1 and measures[0].value != measures[1].value:
        return _of_the_nearer_measure(p, c)
    own = p.value("measure")
    is_a_rate = amount.unit == "%" and p.value("move") in ("up", "down")
    is_of_change = is_a_rate and own in STORED and own != MAIN.name and not c.words.token("company")
    if not (name := GROWTH.name if is_of_change else _measure_of(p, amount, c)):
        return None
    comparator = _OF_BOUND.get(amount.bound, "=")
    if open_end := p.token("or_more", "or_less"):
        comparator = ">=" if open_end.kind == "or_more" else "<="
    test = _condition(name, comparator, amount, p, c)
    if is_of_change:
        test = test.but(measure=own, of_change=True, year=None)
    is_premise = test.year and c.words.token("company")  # whose year is not that of the question
    return [p.joined("test", [test]), *([] if is_premise else p.each("period"))]


def _of_the_nearer_measure(p: Phrase, c: Context) -> Built:
    """The other belongs to something else, as in "by revenue with over 900 staff"."""
    first, second = (p.index(token) for token in p.each("measure"))
    is_of_second = p.each("amount")[0].lead & {"with", "that", "have", "has"}
    if is_of_second or not _measure_of(Phrase(p[:second]), p.value("amount"), c):
        rest = measure_and_an_amount.build(Phrase(p[first + 1 :]), c)
        return rest and [*p[: first + 1], *rest]
    rest = measure_and_an_amount.build(Phrase(p[:second]), c)
    return rest and [*rest, *p[second:]]


@rule("(measure | verb) (outside | before | after)? period", "Companies founded in the 1990s")
def founded_in(p: Phrase, c: Context) -> Built:
    if p[0].value != "founded":
        return None
    start, end = p.value("period").start, p.value("period").end
    if start and end and start.year == end.year:
        return [p.joined("test", [Condition(measure="founded", comparator="=", value=end.year)])]
    tests = [Condition(measure="founded", comparator=">=", value=start.year)] if start else []
    tests += [Condition(measure="founded", comparator="<=", value=end.year)] if end else []
    return [p.joined("test", tests)]


def _moved(p: Phrase) -> Built:
    return [p.joined("test", [of_direction(p.value("measure"), is_rise=p.value("move") == "up")])]


@rule(
    "(?<= firms) which? measure move (?! superlative)",
    "Total revenue of companies whose head count fell",
)
def chosen_by_a_move(p: Phrase, c: Context) -> Built:
    """The change only chooses the companies, where something else is asked of them."""
    is_asked_before = c.words.before(p[-1]).token("sum", "superlative", "share")
    is_a_move = p.value("measure") in STORED and p.value("move") in ("up", "down")
    is_a_clause = (p.token("which") or p.leads & {"that", "with"}) and "s" not in p.leads
    return _moved(p) if is_asked_before and is_a_move and is_a_clause else None


@rule("measure move", "Companies whose revenue fell but profit rose")
def several_moves(p: Phrase, c: Context) -> Built:
    ways = [token.value for token in c.words.each("move")]
    is_several = len(ways) > 1 and set(ways) <= {"up", "down"} and len(c.words.each("measure")) > 1
    is_a_list = not c.words.token("company", "superlative", "amount", "grouping")
    return _moved(p) if is_several and is_a_list and p.value("measure") in STORED else None


@rule("state period?", "Which companies lost money in 2023?")
def profitable_or_not(p: Phrase, c: Context) -> Built:
    if "in the red" in p.text and c.words.token("price"):
        return p[1:]
    name, comparator, _ = p[0].value.split()
    test = _condition(name, comparator, Number(0), p, c)
    return [p.joined("test", [test]), *([] if test.year else p.each("period"))]


@rule("(verb | measure)? comparative measure? than company", "Companies with more staff than Acme")
def than_a_company(p: Phrase, c: Context) -> Built:
    way, _, implied = p.value("comparative").partition(" ")
    name = implied or p.value("measure") or p.value("verb") or MAIN.name
    if len(c.words.each("company")) > 1 or name == LOSS or not _measure(name, c):
        return None
    sign: Comparator = "<" if way == "less" else ">"
    test = Condition(measure=name, comparator=sign, value=0, than=p.value("company")[0])
    return [p.joined("test", [test])]


@rule("outside firms? test", "Banks, excluding companies with over 900 staff")
def denied(p: Phrase, c: Context) -> Built:
    test, *others = p.value("test")
    if others or p[0].text == "after":
        return None
    return [*p.each("firms"), p.joined("test", [test.but(comparator=_OPPOSITE[test.comparator])])]


@rule("(?<= test) and (?= test)", "Companies with over 900 staff or a loss")
def either_of_two(p: Phrase, c: Context) -> Built:
    return [p.joined("either", None)] if p.text == "or" else None
