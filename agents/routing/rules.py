"""The steps that a question needs, by its words."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from kgreport.agents.routing import cues
from kgreport.agents.routing.clauses import Clause, clauses
from kgreport.agents.routing.periods import period
from kgreport.core.routes import (
    CITY,
    COMPANY,
    COUNTRY,
    INDUSTRY,
    Claim,
    Named,
    Period,
    Route,
    Spotted,
    Step,
)

_FIGURES = ("fundamentals", "price")
_TOPIC = re.compile(
    r"\b(?:about|on|regarding|covering|mentioning|around|of|for|sobre|zum?|zur|uber) (.+)"
)
_NO_TOPIC = re.compile(
    r"\b(?:the|an?|any|anything|some|in|on|of|de|recent|recently|latest|lately|please|me|is|there|what|s|whats|"
    r"find|show|search|give|get|pull|up|this|last|week|month|today)\b"
)


def route(spotted: Spotted, today: dt.date) -> Route:
    if refusal := cues.refusal(spotted.masked) or cues.refusal(Clause(*spotted).typed):
        return Route(steps=[], refusal=refusal)
    parts = clauses(spotted)
    steps: list[Step] = []
    for n, clause in enumerate(parts):
        asked, firms = _asked(clause, today), _nearest(COMPANY, parts, n)
        is_topic = "news" in asked and _is_topic(clause, firms)
        if is_topic and (words := _topic(clause)):
            steps.append(Step(step="news/search", text=words))
        elif _is_about_a_group(clause, asked, firms):
            steps += _group_steps(parts, n)
        else:
            steps += (s for name in asked for s in _company_steps(name, firms, parts, n, today))
    if steps:
        return Route(steps=_distinct(steps))
    return Route(steps=_distinct(list(_guess(parts, today))), is_sure=False)


def _asked(clause: Clause, today: dt.date) -> list[str]:
    text, found, quiet = clause.text, [], set()
    for name, step in cues.STEPS.items():
        if "cues" not in step or (name == "company/path" and len(clause.of(COMPANY)) < 2):
            continue
        if cues.pattern(step["cues"]).search(text):
            text = cues.pattern(step["cues"]).sub(lambda cue: re.sub("[^CTIK]", " ", cue[0]), text)
            found += [name] * (name not in quiet)
            quiet |= set(step.get("quiets", ()))
    is_why = cues.has("why", clause.text)
    has_moved = any(cues.has(sign, text) for sign in ("rise", "fall", "fared"))
    is_dated = period(clause.text, today) or "%" in text or re.search(r"C (\w+ )?\w+\W*$", text)
    is_bare = not set(found) - {"news"} and "price" not in quiet
    if is_bare and (
        (has_moved and is_dated and (is_why or not found))
        or (cues.has("statistic", text) and not found)
    ):
        found.append("price")
    if is_why:  # only a price move has figures to check
        return [name for name in found if name in _FIGURES] + ["news"]
    if "news" in found and len(found) > 1:
        # "News on its P/E" asks for the figure, and "news on its board" for news.
        figures = [name for name in found if name in _FIGURES]
        is_told = re.search(r"announc|^(?!.*C'?s? ).*about|report", clause.text)
        return figures if figures and not is_told else ["news"]
    return found


def _nearest(kind: str, parts: Sequence[Clause], n: int) -> list[Named]:
    """The clause's own, else those before it, else those after it."""
    order = [*parts[n::-1], *parts[n + 1 :]]
    return next(filter(None, (clause.of(kind) for clause in order)), [])


def _is_topic(clause: Clause, firms: list[Named]) -> bool:
    if not firms:
        return True
    if own := clause.of(COMPANY):  # "stories on visa rules"
        is_part = re.search(
            r"(about|on) (.* )?C [a-z]|(about|on) (\w+ )*(?!the )\w+ C", clause.text
        )
        return all(named.is_doubtful for named in own) and bool(is_part)
    return bool(
        re.search(
            r"\b(about|on) (?!(it|its|them|their|the (company|group|firm|stock)|both|each)\b)",
            clause.text,
        )
    )


def _topic(clause: Clause) -> str:
    text = clause.typed
    text = cues.pattern(cues.STEPS["news"]["cues"]).sub(lambda cue: "\0", text)
    after = _TOPIC.search(text.partition("\0")[2])
    words = re.findall(
        r"[^\W_]+", _NO_TOPIC.sub(" ", re.sub(r"\0\w*", " ", after[1] if after else text))
    )
    return " ".join(words[:6])


def _is_about_a_group(clause: Clause, asked: list[str], firms: list[Named]) -> bool:
    if not firms:
        return True
    is_group = clause.of(CITY) or (
        clause.of(INDUSTRY)
        and re.search(r"I (compan|firms|indus|sector)|(largest|biggest|top) I", clause.text)
    )
    own = clause.of(COMPANY)
    if own and not all(named.is_doubtful for named in own):
        return False
    return (
        bool(is_group)
        and (cues.has("firms", clause.text) or not asked)
        and not re.search(r"\b(it|its|they)\b", clause.text)
    )


def _group_steps(parts: Sequence[Clause], n: int) -> Iterator[Step]:
    text = parts[n].text
    places, trades = _nearest(CITY, parts, n), _nearest(INDUSTRY, parts, n)
    is_own = bool(parts[n].of(CITY) or parts[n].of(INDUSTRY))
    if places and cues.has("industries", text) and not parts[n].of(INDUSTRY):
        yield from (Step(step="city/industries", city=city) for city in places)
    elif places and (cues.has("firms", text) or cues.has("size", text) or parts[n].of(INDUSTRY)):
        for city in places:
            narrowed = [Step(step="city/info", city=city, industry=trade) for trade in trades]
            yield from narrowed or [Step(step="city/info", city=city)]
    elif trades and not places and cues.has("cities", text):
        yield from (
            Step(step="industry/cities", industry=trade, country=_country(parts, n))
            for trade in trades
        )
    elif trades and not places and (cues.has("size", text) or (is_own and cues.has("firms", text))):
        yield from (
            Step(step="industry/info", industry=trade, country=_country(parts, n))
            for trade in trades
        )


def _country(parts: Sequence[Clause], n: int) -> Named | None:
    return next(iter(_nearest(COUNTRY, parts, n)), None)


def _company_steps(
    name: str, firms: list[Named], parts: Sequence[Clause], n: int, today: dt.date
) -> Iterator[Step]:
    text = parts[n].text
    if name == "company/path":
        yield Step(step=name, company=firms[0], other=firms[1])
        return
    is_why = cues.has("why", text)
    fields: dict[str, object] = {"asks_why": is_why and name == "news"}
    if name == "price":
        days = period(text, today)
        loose = (period(part.text, today) for part in parts if not _asked(part, today))
        days = days or next(filter(None, loose), Period())
        is_statistic = cues.has("statistic", text) or (not days.recent and "return" in text)
        name = "prices" if days.start or is_statistic else "quote"
        fields |= {"period": days, "claim": _claim(text)}
    elif name == "company/profile" and (places := parts[n].of(CITY)):
        fields["city"] = places[0]  # where the question takes it to be based
    yield from (Step.model_validate({"step": name, "company": firm} | fields) for firm in firms)


def _claim(text: str) -> Claim | None:
    rises, falls = cues.has("rise", text), cues.has("fall", text)
    if rises == falls or cues.has("statistic", text) or re.search(r"how (much|far)", text):
        return None
    stated = re.search(r"(\d+(?:[.,]\d+)?) ?(?:%|per ?cent|prozent|por cento)", text)
    words = {"doubl": 1.0, "tripl": 2.0, "halv": 0.5}
    size = float(stated[1].replace(",", ".")) / 100 if stated else None
    size = size or next((value for word, value in words.items() if word in text), None)
    return Claim(is_rise=rises, size=size) if size or cues.has("why", text) else None


def _guess(parts: Sequence[Clause], today: dt.date) -> Iterator[Step]:
    """With no cue, the names alone suggest something."""
    whole = Clause(" ".join(part.text for part in parts), [n for part in parts for n in part.names])
    firms = [named for named in whole.of(COMPANY) if named.in_graph or named.ticker]
    firms = [named for named in firms if not named.is_doubtful or len(whole.text.split()) < 4]
    is_short = len(whole.text.split()) < 6
    for firm in firms:
        if not firm.in_graph:
            yield from _company_steps("price", [firm], [whole], 0, today)
        else:
            is_event = re.match(r"(did|has|have|is|was|are|when|how did|what did)\b", whole.text)
            yield Step(step="news" if is_event else "company/profile", company=firm)
    if not firms and (is_short or re.search("I (industry|sector)", whole.text)):
        yield from _group_steps([Clause(f"{whole.text} companies", whole.names)], 0)


def _distinct(steps: list[Step]) -> list[Step]:
    """Of two that differ only in what the question claims, the first stays."""
    keys = [
        (
            s.step,
            s.text,
            s.period.start,
            *(n.key for slot, n in s.names.items() if slot != "city" or not s.company),
        )
        for s in steps
    ]
    return [step for n, step in enumerate(steps) if keys.index(keys[n]) == n]
