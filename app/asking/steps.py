"""A route's steps, run side by side through the tools. One that fails costs only itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from kgreport.asking.questions import Step, StepOutcome
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import FAILURES
from kgreport.core.settings import Settings
from kgreport.core.text.words import singular
from kgreport.kg.catalog import catalog
from kgreport.kg.read import lookup, reads
from kgreport.sources.quotes_and_news import on_topic
from kgreport.tools import knowledge, market, results
from kgreport.tools.graph import open_graph

Call = tuple[str, Callable[[], Any]]
_MARKET = {
    "quote": market.QUOTE,
    "prices": market.PRICE_STATISTICS,
    "fundamentals": market.FUNDAMENTALS,
}
# An answer says how many rows these have, so it reads them all.
_COUNTED = {
    "investor/portfolio",
    *(
        f"company/{name}"
        for name in ("competitors", "supply_chain", "ownership", "investors", "board", "interlocks")
    ),
}


def take(steps: Sequence[Step], settings: Settings) -> list[StepOutcome]:
    """`settings` names the graph that the steps' names were found in."""
    running = [
        (step, tool, in_background(call)) for step in steps for tool, call in _calls(step, settings)
    ]
    outcomes = []
    for step, tool, future in running:
        try:
            outcomes.append(StepOutcome(step, tool, future.result()))
        except KgreportError as error:
            outcomes.append(StepOutcome(step, tool, None, error))
    return outcomes


def _calls(step: Step, settings: Settings) -> Iterator[Call]:
    firm = step.company
    if firm and step.branch == "market":
        tool, days = _MARKET[step.step], step.period.model_dump(include={"start", "end"})
        more = days | {"interval": "1d"} if step.step == "prices" else {}
        yield tool.name, partial(tool.answer, settings, firm.ticker or firm.name, **more)
    elif firm and step.step == "news":
        if not settings.no_web or not firm.in_graph:
            yield market.WEB_NEWS.name, partial(market.WEB_NEWS.answer, settings, firm.name)
        if firm.in_graph:
            yield knowledge.NEWS.name, partial(knowledge.NEWS.answer, settings, firm.key)
    elif step.city and step.step == "city/info":
        industry = step.industry and step.industry.key
        yield (
            knowledge.CITY_INFO.name,
            partial(knowledge.CITY_INFO.answer, settings, step.city.key, industry),
        )
    else:
        yield knowledge.RUN_QUERY.name, partial(_rows, step, settings)
        if step.text and not settings.no_web:
            yield "SearchWebNews", partial(_on_the_web, step.text, settings)


def _rows(step: Step, settings: Settings) -> Any:
    values: dict[str, Any] = {slot: named.key for slot, named in step.names.items()}
    if step.company:
        values.pop("city", None)
    if step.step == "investor/portfolio":
        values = {"investor": values["company"]}
    if step.industry:
        values["industries"] = [values.pop("industry")]
    if step.country:
        with open_graph(settings) as graph:
            values["country"] = lookup.country(graph, step.country.name)
    if step.text:  # the query matches the starts of words
        words = (
            singular(word).removesuffix("y") if len(word) > 4 else word
            for word in step.text.split()
        )
        values = {"text": " ".join(words), "limit": 5}
    if step.step in _COUNTED:
        with open_graph(settings) as graph:
            rows = graph.read(step.step, **values, limit=reads.EVERY)
        return results.Rows(query=catalog().get(step.step).id, rows=rows, is_cut=False)
    return knowledge.RUN_QUERY.answer(settings, step.step, values, 50)


def _on_the_web(topic: str, settings: Settings) -> Any:
    answer = on_topic(topic, settings)
    if answer.outcome in FAILURES and not answer.value:
        raise KgreportError("Web news is unavailable: DuckDuckGo gave no answer.")
    return answer.value
