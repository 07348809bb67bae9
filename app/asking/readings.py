"""A plan told back: in words, as the command that gives the same result, and as a route."""

import json
import shlex
from typing import Any

from kgreport.asking.plan import Ask, Named, Test
from kgreport.asking.ratios import RATIOS
from kgreport.core.measures import GROWTH, MEASURES, own
from kgreport.reports.phrases import exactly
from kgreport.reports.wording import say

_STEPS = {
    "competitor": "company/competitors",
    "supplier": "company/supply_chain",
    "customer": "company/supply_chain",
    "parent": "company/ownership",
    "subsidiary": "company/ownership",
    "investor": "company/investors",
    "holding": "investor/portfolio",
    "board member": "company/board",
    "path": "company/path",
    "interlocks": "company/interlocks",
    "together": "news/together",
    "sentiment": "news/sentiment",
    "local": "local/jobs",
}
_MARKET = ("quote", "prices", "fundamentals")


def _conditions(tests: list[Test]) -> list[tuple[str, str, str, int | None]]:
    measures = ((MEASURES | RATIOS).get(t.measure) or own(t.measure, "number") for t in tests)
    return [
        (m.noun, t.comparator, exactly(t.value, GROWTH if t.of_change else m), t.year)
        for t, m in zip(tests, measures, strict=True)
    ]


def which(ask: Ask) -> str:
    """Its companies, as a sentence names them."""
    pooled = ask.pool and _noun(ask.pool.sort)
    return say("asking/readings.which", ask, _conditions(ask.where), pooled)[0]


def grouping(ask: Ask) -> str:
    """The head of the column that names its groups."""
    is_sector = ask.is_sector and ask.by == "industry"
    return "Sector" if is_sector else str(ask.by).replace("region", "state or region").capitalize()


def _noun(name: str | None) -> str:
    return MEASURES[name].noun if name in MEASURES else (name or "").replace("_", " ")


def in_words(ask: Ask) -> str:
    wide = ask.model_copy(update={"names": []})
    own = {"among": ask.part, "where": ask.stated, "outside": [], "is_public": ask.part_is_public}
    part = ask.model_copy(update=own)
    said = which(ask), which(wide), which(part), list(map(_noun, ask.measures)), _noun(ask.sort)
    return say("asking/readings.what", ask, *said)[0]


def command(ask: Ask, graph: str) -> str | None:
    """None where no one command gives it."""
    words = _words(ask)
    return (words and shlex.join(["kgreport", *map(str, words), "--graph", graph])) or None


def _words(ask: Ask) -> list[object]:
    names = [named.name if named.kind == "company" else named.key for named in ask.names]
    year = ["--year", ask.year] if ask.year else []
    days = [
        w
        for flag, day in (("--start", ask.period.start), ("--end", ask.period.end))
        if day
        for w in (flag, day)
    ]
    if ask.what == "local":
        return [
            "city",
            *(n.name for kind in ("city", "industry") for n in ask.among[:2] if n.kind == kind),
        ]
    if ask.what in _STEPS:
        pairs = zip(("company", "other"), names, strict=False)
        return [
            "query",
            "run",
            _STEPS[ask.what],
            *(w for key, name in pairs for w in ("-p", f"{key}={name}")),
        ]
    if ask.is_either or {ask.is_public, ask.part_is_public} != {None} or RATIOS.keys() & ask.used:
        return []
    if ask.is_shared or ask.pool or (ask.links and ask.is_narrowed) or (ask.names and ask.where):
        return []
    if ask.links:
        start = [named.name for named in ask.names]
        given = (
            f"{key}={json.dumps(value, ensure_ascii=False)}"
            for key, value in (("start", start), ("links", ask.links))
        )
        return ["query", "run", "company/linked", *(w for pair in given for w in ("-p", pair))]
    if ask.is_of_named and ask.what not in ("rank", "share"):
        is_dated = ask.what in (*_MARKET, "news")
        if is_dated or not names[1:]:
            return ["company", names[0], *(days if is_dated else year * (ask.what == "figures"))]
        return ["compare", "companies", *names, *year]
    if ask.what == "news" and ask.topic and not ask.among:
        return ["query", "run", "news/search", "-p", f"text={ask.topic}"]
    is_dated = any(
        test.of_change or test.year not in (None, ask.year) for test in (*ask.where, *ask.stated)
    )
    if (
        ask.outside
        or ask.alike
        or ask.story
        or ask.is_change
        or is_dated
        or ask.what == "news"
        or ask.by in (*_STEPS, "industry")
    ):
        return []
    words: list[object] = ["screen"]
    for named in ask.among:
        words += [w for key in named.keys or [_typed(named)] for w in (f"--{named.kind}", key)]
    for test in ask.where:
        words += ["--where", f"{test.measure} {test.comparator} {test.value:.15g}"]
    sort = ask.sort or next((name for name in ask.measures if name not in ("mean", "median")), None)
    words += [*["--sort", sort] * bool(sort), *["--ascending"] * ask.ascending]
    return [*words, *["--top", ask.top] * bool(ask.top), *["--by", ask.by] * bool(ask.by), *year]


def _typed(named: Named) -> str:
    return named.name if named.kind != "city" else named.label or named.name


def step(ask: Ask, tools: list[str]) -> dict[str, Any]:
    """As `route.steps` has it."""
    kinds = {named.kind for named in ask.among}
    if ask.what == "news":
        name = "news/search" if ask.topic and not ask.names else "news"
    elif ask.what in (*_MARKET, *_STEPS):
        name = _STEPS.get(ask.what, ask.what)
    elif ask.links:
        name = _STEPS.get(" ".join(ask.links), "company/linked")
    elif ask.is_of_named and ask.what in ("figures", "profile", "history"):
        name = "company/profile"
    elif "city" in kinds and not ask.where:
        name = "city/industries" if ask.by == "industry" else "city/info"
    elif (
        "industry" in kinds and "region" not in kinds and not ask.where and ask.by in (None, "city")
    ):
        name = "industry/cities" if ask.by else "industry/info"
    else:
        name = "screen"
    parameters: dict[str, Any] = dict(
        zip(("company", "other"), (n.name for n in ask.names), strict=False)
    )
    parameters |= {named.kind: named.name for named in (*ask.places, *ask.among)[::-1]}
    parameters |= {"ticker": ask.names and ask.names[0].ticker, "text": not ask.names and ask.topic}
    parameters |= ask.period.model_dump(
        mode="json", include={"recent"} if ask.period.recent else None
    )
    parameters |= ask.model_dump(include={"where", "sort", "top", "by", "story"})
    branch = "market" if ask.what in _MARKET else "news" if name.startswith("news") else "graph"
    given = {key: value for key, value in parameters.items() if value}
    return {"step": name, "branch": branch, "tools": tools, "parameters": given}
