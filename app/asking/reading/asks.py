"""What one clause asks, as parts of the plan."""

from dataclasses import replace

from kgreport.asking.plan import OF_PEOPLE, ON_THE_WEB, PLACES, Ask, Named
from kgreport.asking.ratios import EARNINGS_MULTIPLE
from kgreport.asking.reading import of_groups, of_named, selection
from kgreport.asking.reading.clauses import IDLE, Clause, Fields
from kgreport.core.measures import GROWTH, MAIN
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

_GROWING = {MAIN.name, GROWTH.name}
_DOES = {"is", "are", "was", "were", "do", "does", "did", "has", "have"}
_DATED = ("news", "quote", "prices", "sentiment")  # these take any days; others, whole years


def read(tokens: Phrase, others: list[Named], earlier: Ask | None) -> tuple[list[Ask], Phrase]:
    """With the words that are left. `others` are the companies named elsewhere in the question."""
    words = Phrase(token for token in tokens if token.kind not in IDLE)
    whole = Clause(tokens, Phrase(words))
    chains = selection.chains(whole, selection.select(whole, others, earlier))
    selection.order(whole)
    found: list[Ask] = []
    for chain in chains:
        is_of_chief = chain[-1:] == ["chief executive"]
        aspects = [token.value for token in whole.left.each("aspect")] + ["ceo"] * is_of_chief
        fields = whole.fields | {"links": chain[: -1 if is_of_chief else None]}
        c = replace(whole, left=Phrase(whole.left), fields=fields, aspects=aspects)
        own = [Ask.model_validate(c.fields | what) for what in _whats(c)]
        if not any(map(_takes_its_period, own)):
            c.leave("period")
        found += own
    return found, Phrase([*c.left, *_lost(whole.all, found)]) if found else words


def _lost(tokens: Phrase, found: list[Ask]) -> list[Token]:
    """Measures and kinds of story that were taken from the clause, but that no ask has."""
    if any(ask.what in (*_DATED, "fundamentals", "local") or ask.story for ask in found):
        told = {kind for ask in found for kind in (ask.story, *ask.other_stories)}
        is_of_news = any(ask.what == "news" or ask.story for ask in found)
        return [token for token in tokens.each("story") if is_of_news and token.value not in told]
    used = {name for ask in found for name in ask.used}
    used |= {"pe"} if EARNINGS_MULTIPLE.name in used else set()
    used |= {"loss"} if "net_income" in used else set()
    used |= _GROWING if used & _GROWING else set()
    return [token for token in tokens.each("measure") if token.value not in used]


def _takes_its_period(ask: Ask) -> bool:
    start, end = ask.period.start, ask.period.end
    if ask.what in _DATED or ask.story or any(test.year for test in ask.stated):
        return True
    is_of_years = bool(ask.period.years) and (not start or (start.month, start.day) == (1, 1))
    is_of_years &= not end or end.month == 12 or start != end
    is_of_years &= bool(end and end.month == 12) or ask.what == "history" or ask.is_change
    has_figures = (
        ask.what not in ("profile", "companies") or ask.sort or not (ask.names or ask.aspects)
    )
    is_span = ask.what == "history" or ask.is_change or len({t.year for t in ask.where}) > 1
    is_span |= any(test.of_change for test in ask.where)
    return bool(is_of_years and has_figures and (is_span or not ask.period.years[1:]) and start)


def _whats(c: Clause) -> list[Fields]:
    f, is_named = c.fields, c.is_of_named
    asking = c.all.token("which", "count")
    is_of_list = is_named and f["names"][1:] and c.is_before(asking, c.all.token("company"))
    is_tested = f["where"] and all(test.comparator != "=" for test in f["where"])
    if is_of_list and is_tested and c.all.each("company")[0].lead & {"of", "among"}:
        return of_groups.asks(c)  # "Which of Acme and Borel made a profit?"
    if f["names"]:  # an exact figure beside a name is taken for granted, and is no condition
        f["stated"] = [test for test in f["where"] if is_named or test.comparator == "="]
        f["where"] = [test for test in f["where"] if test not in f["stated"]]
        c.leave(*["either"] * is_named)
        f["asks_why"] = bool(c.take("why"))
        first = next(token for token in c.all if token.kind not in ("stop", "and", "comma"))
        is_open = all(test.comparator != "=" for test in f["stated"]) and "true" not in first.lead
        f["asks_whether"] = first.kind == "company" and bool(first.lead & _DOES) and is_open
    if is_named and c.measures and set(c.measures) - {"market_value", *ON_THE_WEB}:
        for token in (t for t in c.left.each("statistic") if c.all.token("history")):
            c.left.remove(token)  # "In which year did its revenue peak?"
            f["sort"], f["ascending"] = c.measures[0], token.text.startswith(("low", "tr", "bot"))
    if is_named and (what := c.left.value("lookup")) and (what != "path" or f["names"][1:]):
        words = c.take("lookup", "noun", "link", "news", "history", "move", "grouping", "topic")
        c.left += [t for t in words.each("noun") if what != "path" and t.value not in OF_PEOPLE]
        return [{"what": what}]
    if c.left.token("local") and not f["names"] and any(n.kind == "city" for n in f["among"]):
        words = c.take("local", "count", "sum", "unknown_word", "topic", "history", "move")
        return [
            {"what": "local", "topic": Phrase(words.each("unknown_word", "topic")).text or None}
        ]
    market = of_named.market(c) if is_named else []
    is_based = "base" in c.aspects or any("based" in t.lead for t in c.all.each("place"))
    if is_named and is_based and f.get("asks_why"):  # "Why is Acme based in Ohio?"
        f["places"], f["among"] = [n for n in f["among"] if n.kind in PLACES], []
    wants_cause = f.get("asks_why") and is_named and not f["stated"]
    is_of_facts = (
        c.aspects
        or f["members"]
        or f["among"]
        or f.get("places")
        or f["names"][1:]
        or c.left.token("rank")
    )
    if wants_cause and is_of_facts and not (market or c.left.token("news", "story", "topic")):
        return of_named.asks(c)  # no story would say why, but the facts can be checked
    if (c.left.token("news", "story", "topic") or wants_cause) and (news := _news(c)):
        return [*market, *news]
    if market and not (c.measures or c.aspects):
        return market
    if f["links"] in (["acquirer"], ["acquisition"]):  # deals are links, and news
        return [*of_groups.asks(c), {"what": "news", "links": [], "story": "deal"}]
    return [*market, *(of_named.asks(c) if is_named else of_groups.asks(c))]


def _news(c: Clause) -> list[Fields]:
    f, story = c.fields, c.left.value("story")
    if c.measures == ["net_income"] and "earnings" in c.all.text:
        c.measures, story = [], "results"
    if c.is_of_named and c.measures and not c.left.token("story", "topic"):
        c.take("news")  # "news on its P/E" asks for the figure
        return []
    c.take("history")
    words = c.take("news", "story", "topic", *["move", "aspect", "price"] * c.is_of_named)
    kinds = list(dict.fromkeys(token.value for token in words.each("story")))
    f["other_stories"], f["latest"] = kinds[1:], c.take("latest").value("latest")
    f["has_every_story"] = "both" in c.all.leads and not f["names"][1:]
    topic = " ".join(token.text for token in words.each("topic")) or None
    if f["links"] and (f["links"][-1] in OF_PEOPLE or f.get("asks_why")):
        topic, f["links"] = topic or f["links"][-1].split()[0], []  # "news about its board"
    first = next(iter(words), None)
    is_of_firms = c.all.token("which", "count") and c.is_before(c.all.token("firms"), first)
    is_of_who = c.all.text.startswith(("who", "which")) or "anyone" in c.all.leads
    is_of_who = bool(is_of_who and story and not words.token("news"))
    is_of_who |= bool(kinds[1:] and f["has_every_story"])
    if (is_of_firms or is_of_who) and not c.is_of_named:
        most = c.all.token("superlative")
        counts = bool(most and most.text == "most" and c.all.after(most) is first)
        f |= {"story": story or "other", "topic": topic, "counts": counts}
        f |= {"sort": None, "top": c.all.value("top")} if counts else {}
        return of_groups.asks(c)
    if not f.get("sort"):
        c.leave(*["measure", "verb"] * bool(c.measures))
    return [{"what": "news", "story": story, "topic": topic, "counts": bool(c.take("count"))}]
