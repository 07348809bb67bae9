"""From a question's words to its larger pieces: periods, conditions, lists and orders."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from kgreport.asking.plan import PLACES, Named, Pool
from kgreport.asking.reading import conditions, divisions, periods
from kgreport.core.measures import MAIN, MEASURES, Measure
from kgreport.core.text import bounds
from kgreport.core.text.patterns import Built, Phrase, pattern, rewritten
from kgreport.core.text.tokens import UNKNOWN, Token

_NAME = "(company | place | industry)"
_TOPICAL = """(price | move | measure | noun | link | industry | stranger | aspect | local
    | statistic | verb | firms | place)"""
_VERBS = set("is are was were has have had do does did".split())
_SUBJECTS = ("company", "person", "place", "industry", "firms", "superlative", "count", "grouping")


class Pieces:
    def __init__(self, measures: Mapping[str, Measure], today: dt.date) -> None:
        self._measures, self._today = measures, today

    def of(self, tokens: list[Token]) -> Phrase:
        self._all = Phrase(tokens)
        tests = conditions.Conditions(self._all, self._measures)
        early: dict[str, Callable[[Phrase], Built]] = {
            "skip [^ comma stop]*": lambda p: [],
            "outside (?= time)": lambda p: [p.joined("after", None)] * (p.text == "after") or None,
            "outside (?= company)": lambda p: (
                [] if p.text == "after" and not self._all.token("superlative") else None
            ),
            "outside? aspect": self._listing,
            "noun noun": lambda p: p[:1] if p[0].value == p[1].value and not p[1].lead else None,
            "sum (?= measure)": self._by_total,
            "amount grouping?": self._of_those_named,
            "superlative measure? (ordinal (?= stop | comma) | superlative)": _order,
            "comparative measure than amount": conditions.more_than,
            "measure (before | after | since)? amount": conditions.early_year,
            "stranger company | company stranger": _one_name,
            "stranger aspect (?= company)": _unknown_city,
            "aspect place | place aspect": _based,
            **divisions.RULES,
            "last? amount running? unit (running | link)?": self._running,
            "price noun": _shared,
            "link": self._deal,
            "person superlative": _leads,
            "(?<= move) superlative? local | local (?= move | company)": self._jobs,
            "amount": _number,
            "(?<= superlative) count (?= measure)": lambda p: [],
            "(or_more | or_less) than? (?= amount)": tests.alternative,
        }
        rules: dict[str, Callable[[Phrase], Built]] = {
            periods.SHAPE: self._period,
            "(comparative measure | measure comparative) period than period": _between_years,
            "(noun | link) comma? stranger | stranger (?= noun | link)": self._chief,
            f"{_TOPICAL}* (unknown_word {_TOPICAL}*)+": self._topic,
            "stranger": self._stranger,
            "last? amount (?= story? (news | story))": _latest,
            "bound": lambda p: (
                []
                if p.text in ("about", "around", "over", "only", "just", "under", "near")
                else None
            ),
            "superlative (?= noun)": lambda p: [] if self._all.token("company") else None,
            "superlative superlative": lambda p: [
                max(p, key=lambda t: (" " in t.value, t.value != "more"))
            ],
            "amount (?= superlative | firms | grouping) | (?<= superlative | which) amount"
            "| amount (?= (place | industry | state)+ grouping?"
            "(firms | superlative | verb | measure | $))": _top,
            "(?<= stop) amount (?= stop | comma)": lambda p: _top(p) if "give" in p.leads else None,
            "state amount": conditions.of_that_much,
            "measure move | move measure | measure measure": tests.growth,
            "(verb | measure | move)+ between? amount and? amount (measure | verb)?"
            "| between amount and amount measure?"
            "| amount amount (firms? measure | verb)": tests.range,
            "verb? measure? move? amount (or_more | or_less)? measure?"
            "(or_more | or_less)? period?": tests.test,
            "(measure | verb) (outside | before | after)? period": tests.founded,
            "(?<= firms) which? measure move (?! superlative)": tests.moved,
            "measure move": tests.each_moved,
            "state period?": tests.state,
            "(verb | measure)? comparative measure? than company": tests.than,
            "outside firms? test": conditions.turned,
            "(?<= test) and (?= test)": lambda p: (
                [p.joined("either", None)] * (p.text == "or") or None
            ),
            f"outside aspect? {_NAME} ((comma | and)+ {_NAME})*": _outside,
            "place? (top superlative | superlative top) "
            "(place | industry grouping? | firms | measure)*": self._pool,
            "company ((comma | and | vs | than)+ company)+": _list,
        }
        every = (*_compiled(early), *bounds.RULES, *_compiled(rules))
        return Phrase(rewritten(tokens, every))

    def _period(self, p: Phrase) -> Built:
        found = periods.period(p, self._today)
        if (
            found
            and found.years
            and p[0].lead & {"both", "each"}
            and not self._all.token("company")
        ):
            first, last = found.years[0], found.years[-1]
            if last - first + 1 == len(p.each("time")) > 1:  # "in both 2023 and 2024"
                days = found.model_copy(update={"start": dt.date(last, 1, 1)})
                return [p.joined("years_running", last - first + 1), p.joined("period", days)]
        return [p.joined("period", found)] if found else None

    def _listing(self, p: Phrase) -> Built:
        """Of a group, "public" narrows it. Of one company, it is what is asked."""
        is_of_group = not self._all.token("company") or self._all.token("noun", "link")
        said = [token for token in self._all.each("aspect") if token.value == "public"]
        is_bare = p.text == "listed" and self._all.kind_after(p[0]) != "firms"  # "listed in Ohio"
        if said != p[-1:] or not is_of_group or is_bare:
            return None
        return [p.joined("listing", "private" if ("priv" in p.text) != bool(p[1:]) else "public")]

    def _running(self, p: Phrase) -> Built:
        """As in "two years in a row" and "in each of the last three years"."""
        count, rest = p.value("amount").value, [t for t in p.each("link") if t.text != "running"]
        is_each = p[0].lead & {"each", "every", "all"} or p.token("running") or "running" in p.text
        if not (is_each and p.value("unit") == "years" and count in range(2, 11)):
            return None
        is_of_one = self._all.token("company") and not self._all.token("noun")
        return [p.joined("history" if is_of_one else "years_running", int(count)), *rest]

    def _jobs(self, p: Phrase) -> Built:
        """Jobs that companies add or shed are their head count, and no city's."""
        is_of_firms = self._all.token("company", "firms", "superlative") and self._all.token("move")
        own = replace(p[-1], kind="measure", value="employees")
        return [*p[:-1], own] if is_of_firms and p[-1].text == "jobs" else None

    def _by_total(self, p: Phrase) -> Built:
        """As in "Acme's rank by total assets" and "banks with $1 billion of total assets"."""
        before, lead = Phrase(self._all[: self._all.index(p[0])]), p[0].lead
        is_a_name = (self._all.after(p[0]) or p[0]).value == "assets" and not lead & {"s", "their"}
        is_a_name &= bool(before.token("company", "superlative", "order", "amount"))
        is_idle = is_a_name or ("by" in lead and self._all.token("company"))
        return [] if p.text == "total" and is_idle else None

    def _of_those_named(self, p: Phrase) -> Built:
        """As in "which of the two" and "in the two states"."""
        count = p[0].value
        is_all = (
            not count.unit
            and count.value == len(self._all.each("place" if p[1:] else "company")) > 1
        )
        return [] if is_all and p[0].lead & {"the", "these", "those", "all"} else None

    def _deal(self, p: Phrase) -> Built:
        """With no company to start from, who bought whom is news."""
        is_news = p[0].value == "acquirer" and not self._all.token("company", "stranger")
        return [p.joined("story", "deal")] if is_news else None

    def _chief(self, p: Phrase) -> Built:
        """A name that the graph lacks is a person's, beside "CEO" and a company."""
        [name] = p.each("stranger")
        is_role = any(
            t.value in ("chief executive", "board member") for t in self._all.each("noun", "link")
        )
        if not (is_role and self._all.token("company") and " " in name.text):
            return None
        person = replace(
            name, kind="person", value=[name.value[0].model_copy(update={"kind": "person"})]
        )
        return [person if token is name else token for token in p]

    def _topic(self, p: Phrase) -> Built:
        """Where news is asked for, words that are not known say what about."""
        if not self._all.token("news", "story", "why"):
            return None
        first = next(n for n, token in enumerate(p) if token.kind == UNKNOWN)
        last = max(n for n, token in enumerate(p) if token.kind == UNKNOWN)
        while (
            first
            and not p[first].lead & {"on", "s", "is", "did"}
            and p[first - 1].kind != "company"
        ):
            first -= 1
        while p[last + 1 :] and not p[last + 1].lead - {"in", "on", "of", "the"}:
            last += 1
        return [*p[:first], Phrase(p[first : last + 1]).joined("topic", None), *p[last + 1 :]]

    def _stranger(self, p: Phrase) -> Built:
        """It is a company that the graph lacks, unless the question is about others."""
        near = (
            Phrase(self._all[max(0, self._all.index(p[0]) - 2) :][:5])
            if p[0] in self._all
            else Phrase()
        )
        is_listed = near.token("company") and near.token("and", "vs", "than", "comma")
        is_alone = (
            not self._all.token(*_SUBJECTS) or p[0].lead & {"does", "did"} or p[0].value[0].ticker
        )
        if self._all.token("local") and "in" in p[0].lead:
            return [p.joined("place", [p[0].value[0].model_copy(update={"kind": "city"})])]
        return [replace(p[0], kind="company" if is_listed or is_alone else UNKNOWN)]

    def _pool(self, p: Phrase) -> Built:
        """As in "of the ten largest, which…". The rest of the question starts at a verb."""
        is_owned = p[0].kind == "place"  # "of Canada's ten largest"
        later = (n for n, token in enumerate(p) if n > 1 + is_owned and token.lead & _VERBS)
        if is_owned and "s" not in p[1].lead:
            rest = self._pool(Phrase(p[1:]))
            return rest and [p[0], *rest]
        end = next(later, len(p))
        own, (way, _, implied) = Phrase(p[:end]), p.value("superlative").partition(" ")
        kinds = ("superlative", "place", "industry", "amount", "state")
        is_asked_of = len(self._all.each(*kinds)) > len(own.each(*kinds, "top"))
        sort = own.value("measure") or implied or MAIN.name
        # "Which of the top five…", but not "the revenue of the top five".
        at = next((n for n, t in enumerate(self._all) if t.kind in ("amount", "superlative")), 0)
        before = self._all[at - 1 - is_owned] if at > is_owned else Token("stop")
        is_opening = before.kind in ("which", "count", "share", "stop") and before.text != "list"
        is_opening &= not p[0].lead & {"names", "name"}
        if not (p[0].lead & {"of", "among"} and is_opening and is_asked_of and sort in MEASURES):
            return None
        pool = Pool(top=p.value("top"), sort=sort, ascending=way == "less", among=_names(own))
        return [own.joined("pool", pool), *p[end:]]


def _compiled(rules: Mapping[str, Callable[[Phrase], Built]]) -> list[Any]:
    return [(pattern(shape), build) for shape, build in rules.items()]


def _leads(p: Phrase) -> Built:
    is_verb = p[1].text in ("lead", "leads", "leading") and p[1].lead <= {"is"}
    return [p[0], replace(p[1], kind="link", value="chief executive")] if is_verb else None


def _number(p: Phrase) -> Built:
    """As in "number three in Taiwan"."""
    count = p[0].value
    is_a_place = "number" in p[0].lead and "of" not in p[0].lead and not count.unit
    return (
        [p.joined("ordinal", int(count.value))]
        if is_a_place and count.value in range(2, 100)
        else None
    )


def _order(p: Phrase) -> Built:
    """As in "fastest first" and "from fattest to thinnest"."""
    is_order = "to" in p[-1].lead if p[-1].kind == "superlative" else p[-1].text == "first"
    is_order &= p[-1].kind == "superlative" or not p[-1].lead - {"one", "ones"}
    implied = [word for token in p.each("superlative") for word in token.value.split()[1:]]
    value = " ".join([p[0].value.split()[0], *implied[:1]])  # "from most to least valuable"
    return [replace(p[0], kind="order", value=value), *p.each("measure")] if is_order else None


def _latest(p: Phrase) -> Built:
    count = p.value("amount")
    is_count = not (count.unit or count.bound) and count.value in range(1, 100)
    return [p.joined("latest", int(count.value))] if is_count else None


def _one_name(p: Phrase) -> Built:
    """Half of a name that the graph lacks is no company that it has."""
    [stranger], typed = p.each("stranger"), " ".join(token.value[0].typed for token in p)
    named = stranger.value[0].model_copy(update=dict.fromkeys(("typed", "name", "key"), typed))
    return None if p[1].lead else [p.joined("stranger", [named])]


def _between_years(p: Phrase) -> Built:
    """As in "fewer staff in 2025 than in 2024"."""
    one, other = p.each("period")
    if not (one.value.years and other.value.years):
        return None
    is_later = one.value.years > other.value.years
    way = "up" if p.value("comparative").startswith("less") != is_later else "down"
    return [*p.each("measure"), Token("move", way), *([other, one] if is_later else [one, other])]


def _shared(p: Phrase) -> Built:
    return [replace(p[1], lead=frozenset({"shared"}))] if p[0].text == "share" else None


def _unknown_city(p: Phrase) -> Built:
    """As in "Nome-based Acme", where the graph has no Nome."""
    city = p[0].value[0].model_copy(update={"kind": "city"})
    return [replace(p[0], kind="place", value=[city]), p[1]] if p[1].text == "based" else None


def _based(p: Phrase) -> Built:
    [aspect], [place] = p.each("aspect"), p.each("place")
    is_base = aspect.value == "base" and aspect.text.lower() != "where"
    return [replace(place, lead=p[0].lead | {"based"})] if is_base else None


def _top(p: Phrase) -> Built:
    count = p[0].value
    is_count = (
        not (count.unit or count.bound)
        and count.value == int(count.value)
        and 1 <= count.value < 1e5
        and not p[0].lead & {"has", "have"}  # "Ohio has 90 companies"
    )
    return [p.joined("top", int(count.value))] if is_count else None


def _names(p: Phrase) -> list[Named]:
    return [named for token in p.each("company", "place", "industry") for named in token.value]


def _outside(p: Phrase) -> Built:
    return [p.joined("excluded", _names(p))]


def _list(p: Phrase) -> Built:
    return [p.joined("company", _names(p)), *p.each("vs", "than")[:1]]


def kind_of(named: Named) -> str:
    """As a token."""
    if named.kind == "company" and not (named.in_graph or named.ticker):
        return "stranger"
    return "place" if named.kind in PLACES else named.kind
