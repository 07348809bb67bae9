"""News as an answer: the graph's articles by company, type, topic and period; and the web's."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from kgreport.analysis.settling import settled
from kgreport.asking.answers import of_sets
from kgreport.asking.answers.part import Part
from kgreport.asking.plan import InTheNews, NewsOf
from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES, Company
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import Statement, Table, Window
from kgreport.core.news import Article
from kgreport.core.sets import CompanySet
from kgreport.core.settings import Settings
from kgreport.core.text.injections import gives_orders
from kgreport.core.text.names import fold
from kgreport.core.text.words import GRAMMAR, singular, stems
from kgreport.kg.connection import Graph
from kgreport.kg.read.records import GraphRecords
from kgreport.news import events
from kgreport.reports.wording import say
from kgreport.sources.quotes_and_news import on_topic
from kgreport.tools import market

READ = 5000  # articles
LATEST, FILTERED, OTHERS = 5, 25, 3  # shown: for each company, with a filter, and if none fits it
MOST_TOLD = 10  # companies


class Item(NamedTuple):
    company: Company | None
    article: Article


def news(p: Part, ask: NewsOf, settings: Settings, today: dt.date) -> None:
    is_search, days = bool(ask.topic and not ask.of.parts), _window(ask, today)
    items = [
        item
        for item in _fetched(p, ask, settings, days, is_search=is_search)
        if not days.is_set or (item.article.date and days.holds(item.article.date))
    ]
    items = [item for item in items if not gives_orders(item.article.title)]
    items.sort(key=lambda item: item.article.date or dt.date.min, reverse=True)
    wanted = ask.but(topic=None) if is_search else ask
    found = list({fold(item.article.title): item for item in items if _fits(item, wanted)}.values())
    _tell(p, ask, found, items, today)


def _window(ask: NewsOf, today: dt.date) -> Window:
    """What moved a price today may be older news."""
    day = {"day": today, "yesterday": today - dt.timedelta(1)}.get(ask.period.recent or "")
    if ask.asks_why and day:
        return Window()
    return Window(start=day or ask.period.start, end=day or ask.period.end)


def _fetched(
    p: Part, ask: NewsOf, settings: Settings, days: Window, *, is_search: bool
) -> list[Item]:
    """From the graph and the web at once. Each call goes by the tool that it would be lost with."""
    of = ask.of
    calls: list[tuple[str, Callable[[], list[Item]]]] = []
    if is_search:
        calls.append(("RunQuery", partial(_searched, p.graph, ask.topic or "")))
    elif of.ids or not of.names:
        calls.append(("GetNews", partial(_stored, p.graph, of, days)))
    if of.is_named and not (settings.no_web and calls):
        p.tools.append(market.WEB_NEWS.name)
        calls += [(market.WEB_NEWS.name, partial(_of_company, settings, n.name)) for n in of.names]
    elif is_search and not settings.no_web:
        p.tools.append("SearchWebNews")
        calls.append(("SearchWebNews", partial(_on_topic, settings, ask.topic or "")))
    items = []
    for tool, future in [(tool, in_background(call)) for tool, call in calls]:
        try:
            items += future.result()
        except KgreportError as error:
            p.fail(tool, error)
    return items


def _stored(graph: Graph, of: CompanySet, days: Window) -> list[Item]:
    """The newest first."""
    records = GraphRecords(graph)
    ids = list(records.members(settled(of, records).set, []).ids) if of.parts else None
    rows = graph.read("members/stories", ids=ids, limit=READ, **days.model_dump(mode="json"))
    return [Item(Company.model_validate(row), Article(**row, origin="graph")) for row in rows]


def _searched(graph: Graph, topic: str) -> list[Item]:
    """The query matches the starts of words."""
    words = [word for word in topic.split() if word.lower() not in GRAMMAR.split()]
    text = " ".join(singular(word).removesuffix("y") if len(word) > 4 else word for word in words)
    rows = graph.read("news/search", text=text, limit=READ)
    return [Item(None, Article(**row, origin="graph")) for row in rows if row["title"]]


def _of_company(settings: Settings, name: str) -> list[Item]:
    def article(fields: dict[str, Any]) -> Article:
        return Article(**fields, outlet=", ".join(fields["outlets"][:2]) or None, origin="web")

    stories = market.WEB_NEWS.answer(settings, name).stories
    return [Item(Company(id="", name=name), article(dict(story))) for story in stories]


def _on_topic(settings: Settings, topic: str) -> list[Item]:
    answer = on_topic(topic, settings)
    if answer.outcome in FAILURES and not answer.value:
        raise KgreportError("Web news is unavailable: no search engine gave an answer.")
    found = answer.value or ()
    return [Item(None, Article.model_validate(dict(own) | {"origin": "web"})) for own in found]


def _fits(item: Item, ask: NewsOf) -> bool:
    """Of a named company, one of the topic's words is enough."""
    if ask.types:
        event = events.event(item.company, item.article)
        if event.type not in ask.types or event.is_aside:
            return False
    wanted = stems(ask.topic or "") - stems(GRAMMAR)
    found = wanted & stems(f"{item.article.title} {item.article.text or ''}")
    return not wanted or bool(found if ask.of.names else found == wanted)


def _tell(p: Part, ask: NewsOf, found: list[Item], every: list[Item], today: dt.date) -> None:
    of, period = ask.of, ask.period
    is_filtered = bool(ask.types or ask.topic or period.start or period.end) or not of.is_named
    shown = found[: ask.latest or (FILTERED if is_filtered else LATEST * len(of.names))]
    words = p.words(of) if of.parts else None
    if found and (is_filtered or ask.is_counted):
        sources = p.of_the_graph if found[0].article.origin == "graph" else ["Web news"]
        p.state(sources, "stories", ask, words, len(found), len(shown), len(every) >= READ)
    elif not (found or p.down):
        p.remark("no_news", ask, words, of.is_named and bool(every))
    p.statements += _statements(p, shown, today)
    if of.is_named and not found:
        p.statements += _statements(p, every[:OTHERS], today, is_beside=not ask.asks_why)
    p.companies = list(
        {i.company.id: i.company for i in shown if i.company and i.company.id}.values()
    )
    if ask.asks_why:
        p.remark("no_cause", bool(every))


def _statements(
    p: Part, items: Sequence[Item], today: dt.date, *, is_beside: bool = False
) -> Iterator[Statement]:
    for company, article in items:
        [text] = say("asking/answers.article", company and company.name, article, today)
        places = [article.outlet, *(p.of_the_graph if article.origin == "graph" else [])]
        source = ", ".join(filter(None, places)) or "Web news"
        yield Statement(text=text, sources=[source], url=article.url, is_beside=is_beside)


def in_the_news(p: Part, ask: InTheNews, today: dt.date) -> None:
    every = _stored(p.graph, ask.news.of, _window(ask.news, today))
    told = [(item.company, item) for item in every if item.company and _fits(item, ask.news)]
    if ask.needs_every_type:
        types = {(company.id, events.event(company, item.article).type) for company, item in told}
        told = [pair for pair in told if all((pair[0].id, own) in types for own in ask.news.types)]
    if not told:
        p.remark("no_news", ask.news, p.words(ask.of) if ask.of.parts else None, False)
    elif not ask.question:
        _most_told(p, ask, [company for company, _ in told])
    else:
        about = say("asking/readings.with_news", ask)[0]
        ids = tuple(dict.fromkeys(company.id for company, _ in told))
        of_sets.answer(p, ask.question.but(of=ask.of.only(ids, about)))
        shown = {company.id for company in p.companies}
        p.statements += _statements(
            p, [item for c, item in told if c.id in shown][:FILTERED], today
        )


def _most_told(p: Part, ask: InTheNews, told: list[Company]) -> None:
    """`told` has a company once for each of its stories."""
    firms = {company.id: company for company in told}
    counts = Counter(company.id for company in told).most_common()
    leaders = [firms[key] for key, count in counts if count == counts[0][1]]
    shown = counts[: ask.limit or MOST_TOLD]
    p.companies = [firms[key] for key, _ in shown] if ask.limit else leaders
    p.state(
        p.of_the_graph, "most_told", [company.name for company in leaders], ask.news, counts[0][1]
    )
    p.table = Table(heads=["Company", "Stories"], rows=[[firms[k].name, str(n)] for k, n in shown])
