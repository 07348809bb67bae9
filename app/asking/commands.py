"""The command that gives the same companies or figures as a part of a plan."""

import json
import shlex

from kgreport.asking.answers.lookups import QUERIES
from kgreport.asking.plan import Ask, CatalogLookup, LocalJobs, MarketOf, NewsOf
from kgreport.core.measures import RATIOS
from kgreport.core.questions import (
    LONGEST_EXPOSURE,
    LONGEST_PATH,
    CountOf,
    DealsOf,
    ExposureOf,
    GroupsOf,
    LinksOf,
    ListOf,
    LookAlikes,
    NetworkOf,
    Order,
    PathsBetween,
    PlaceOf,
    RankOf,
    TotalOf,
)
from kgreport.core.relations import ROLES
from kgreport.kg.catalog import catalog


def command(ask: Ask, graph: str) -> str | None:
    """None where no one command gives it."""
    words = _words(ask)
    return shlex.join(["kgreport", *words, "--graph", graph]) if words else None


def _words(ask: Ask) -> list[str]:
    of = ask.of
    names = [name.name for name in of.names]
    match ask:
        case LocalJobs():
            cities = [name.name for name in of.among if name.kind == "city"]
            return ["city", *cities[:1], *of.industries]
        case CatalogLookup():
            return _query(QUERIES[ask.what], {"company": names[0]})
        case PathsBetween():
            via = (word for role in ask.via for word in ("--via", role))
            return ["connect", *names, *_steps(ask.steps, LONGEST_PATH), *via]
        case ExposureOf():
            return _of_a_set(
                ask, "exposure", ask.company.name, *_steps(ask.steps, LONGEST_EXPOSURE)
            )
        case NetworkOf():
            return _of_a_set(ask, "network")
        case DealsOf():
            days = [*_option("--start", ask.start), *_option("--end", ask.end)]
            buyer = _option("--acquirer", ask.acquirer and ask.acquirer.name)
            return _of_a_set(ask, "deals", *buyer, *days)
        case LookAlikes():
            return _of_a_set(
                ask, "screen", "--like", ask.company.name, *_option("--top", ask.limit)
            )
        case LinksOf() if of.parts == {"names", "links"} and all(map(_is_in_the_catalog, of.links)):
            values = {"start": names, "links": of.links}
            return _query(
                "company/linked", {k: json.dumps(v, ensure_ascii=False) for k, v in values.items()}
            )
        case NewsOf() if ask.topic and not of.parts:
            return _query("news/search", {"text": ask.topic})
        case NewsOf() | MarketOf() if of.is_named:
            start, end = ask.period.start, ask.period.end
            return ["company", names[0], *_option("--start", start), *_option("--end", end)]
    if of.is_named:
        year = _option("--year", of.year if ask.what == "figure" else None)
        return (
            ["company", *names, *year]
            if len(names) == 1
            else ["compare", "companies", *names, *year]
        )
    return _screen(ask)


def _of_a_set(ask: Ask, *words: str) -> list[str]:
    options = ask.of.options()
    return [] if options is None else [*words, *options]


def _steps(steps: int, usual: int) -> list[str]:
    return [] if steps == usual else _option("--steps", steps)


def _is_in_the_catalog(role: str) -> bool:
    """A version of a public query never changes, so it lacks any relation that is newer."""
    return ROLES[role].relation.type in catalog().get("company/linked").statement


def _query(name: str, values: dict[str, str]) -> list[str]:
    return ["query", "run", name, *(w for key in values for w in ("-p", f"{key}={values[key]}"))]


def _option(flag: str, value: object) -> list[str]:
    return [flag, str(value)] if value else []


def _screen(ask: Ask) -> list[str]:
    order: Order | None
    match ask:
        case ListOf():
            order, more = ask.order, _option("--top", ask.limit)
        case PlaceOf():
            order, more = ask.order, _option("--top", ask.place)
        case RankOf():
            order, more = Order(measure=ask.measure, ascending=ask.ascending), []
        case TotalOf():
            order, more = Order(measure=ask.measure), []
        case CountOf() if ask.by in (None, "city", "region", "country"):
            order, more = None, _option("--by", ask.by)
        case GroupsOf() if ask.by in ("city", "region", "country") and ask.method == "total":
            order, more = ask.order, ["--by", ask.by, *_option("--top", ask.limit)]
            more += ["--ascending"] if ask.fewest_first else []
        case _:
            return []
    options = ask.of.options()
    if options is None or (order and (order.change or order.measure in RATIOS)):
        return []
    if order:
        options += ["--sort", order.measure, *(["--ascending"] if order.ascending else [])]
    return ["screen", *options, *more]
