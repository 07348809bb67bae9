"""News as an answer: the graph's articles by company, type, topic and period; and the web's."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from kgreport.asking import readings
from kgreport.asking.answers.part import OfGraph, Part, source_of
from kgreport.asking.plan import Ask, Statement, Table
from kgreport.asking.selecting import Selection
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import FAILURES, Company, Window
from kgreport.core.news import Article
from kgreport.core.settings import Settings
from kgreport.core.text.injections import gives_orders
from kgreport.core.text.names import fold
from kgreport.core.text.words import GRAMMAR, singular, stems
from kgreport.kg.connection import Graph
from kgreport.news import events
from kgreport.reports.wording import say
from kgreport.sources.quotes_and_news import on_topic
from kgreport.tools import market

READ, LATEST, MOST = 5000, 5, 25  # articles that are read, and shown with and without a filter


class Item(NamedTuple):
    company: Company | None
    article: Article


def window(ask: Ask, today: dt.date) -> Window:
    day = {"day": today, "yesterday": today - dt.timedelta(1)}.get(ask.period.recent or "")
    return (
        Window()
        if ask.asks_why and day
        else Window(start=day or ask.period.start, end=day or ask.period.end)
    )


def stored(graph: Graph, ask: Ask, today: dt.date) -> list[Item]:
    """Of the plan's companies and days, the newest first."""
    timeless = ask.model_copy(
        update={"period": type(ask.period)(), "top": ask.top if ask.what == "news" else None}
    )
    is_chosen = ask.names or ask.is_narrowed or timeless.top
    ids = (
        [n.key for n in ask.names]
        if ask.is_of_named
        else Selection(graph, timeless).ids()
        if is_chosen
        else None
    )
    rows = graph.read(
        "members/stories", ids=ids, limit=READ, **window(ask, today).model_dump(mode="json")
    )
    return [Item(Company.model_validate(row), Article(**row, origin="graph")) for row in rows]


def fits(item: Item, ask: Ask) -> bool:
    if ask.story not in (None, "other"):
        event = events.event(item.company, item.article)
        if event.type not in (ask.story, *ask.other_stories) or event.is_aside:
            return False
    wanted = stems(ask.topic or "") - stems(GRAMMAR)
    found = wanted & stems(f"{item.article.title} {item.article.text or ''}")
    return not wanted or bool(found if ask.names else found == wanted)


class News(Part):
    def __init__(self, graph: Graph, ask: Ask, settings: Settings, today: dt.date) -> None:
        super().__init__()
        self._ask, self._graph, self._today = ask, graph, today
        is_search = ask.topic and not (ask.names or ask.is_narrowed)
        asked = {}
        if not ask.names or any(named.in_graph for named in ask.names):
            asked["RunQuery" if is_search else "GetNews"] = [
                self._searched if is_search else partial(stored, graph, ask, today)
            ]
        if ask.is_of_named and (not settings.no_web or not asked):
            asked["GetWebNews"] = [
                partial(_of_company, settings, named.name) for named in ask.names
            ]
        elif is_search and not settings.no_web:
            asked["SearchWebNews"] = [partial(_on_topic, settings, ask.topic or "")]
        running = [(tool, in_background(call)) for tool, calls in asked.items() for call in calls]
        self.tools, items = list(asked), []
        for tool, future in running:
            try:
                items += future.result()
            except KgreportError as error:
                self.fail(tool, error)
        days = window(ask, today)
        items = [
            i for i in items if not days.is_set or (i.article.date and days.holds(i.article.date))
        ]
        self._tell(
            [item for item in items if not gives_orders(item.article.title)], bool(is_search)
        )

    def _searched(self) -> list[Item]:
        """The query matches the starts of words."""
        words = [
            word for word in (self._ask.topic or "").split() if word.lower() not in GRAMMAR.split()
        ]
        text = " ".join(
            singular(word).removesuffix("y") if len(word) > 4 else word for word in words
        )
        rows = self._graph.read("news/search", text=text, limit=READ)
        return [Item(None, Article(**row, origin="graph")) for row in rows if row["title"]]

    def _tell(self, items: list[Item], is_search: bool) -> None:
        ask, which = self._ask, readings.which(self._ask)
        items.sort(key=lambda item: item.article.date or dt.date.min, reverse=True)
        topical = ask.model_copy(update={"topic": None}) if is_search else ask
        found = list(
            {fold(item.article.title): item for item in items if fits(item, topical)}.values()
        )
        is_filtered = (
            ask.story or ask.topic or ask.period.start or ask.period.end or not ask.is_of_named
        )
        limit = ask.latest or (MOST if is_filtered else LATEST * len(ask.names))
        if not found and not self.down:
            self.state(None, "no_news", ask, which, len(items) if ask.is_of_named else 0)
        elif found and (is_filtered or ask.counts):
            source = source_of(self._graph) if found[0].article.origin == "graph" else "Web news"
            self.state(
                source,
                "stories",
                ask,
                which,
                len(found),
                min(limit, len(found)),
                len(items) >= READ,
            )
        self.statements += articles(found[:limit], self._graph, self._today)
        if not found and ask.is_of_named:
            self.statements += articles(items[:3], self._graph, self._today, not ask.asks_why)
        self.companies = list(
            {i.company.id: i.company for i in found[:limit] if i.company and i.company.id}.values()
        )
        if ask.asks_why:
            self.state(None, "no_cause", bool(items))


def with_every_kind(items: list[Item], ask: Ask) -> list[Item]:
    """The stories of those companies that have one of each kind asked for."""
    told = {(i.company.id, events.event(i.company, i.article).type) for i in items if i.company}
    kinds = (ask.story, *ask.other_stories)
    return [i for i in items if i.company and all((i.company.id, kind) in told for kind in kinds)]


def most_told(p: OfGraph, items: list[Item]) -> Part:
    """The companies with the most of these stories."""
    firms = {item.company.id: item.company for item in items if item.company}
    counts = Counter(item.company.id for item in items if item.company).most_common()
    leaders = [key for key, n in counts if n == counts[0][1]]
    shown = counts[: p.ask.top or 10]
    p.companies = [firms[key] for key in (dict(shown) if p.ask.top else leaders)]
    p.state(p.source, "most_told", [firms[key].name for key in leaders], p.ask, counts[0][1])
    p.table = Table(["Company", "Stories"], [[firms[k].name, str(n)] for k, n in shown], p.source)
    return p


def articles(
    items: list[Item], graph: Graph, today: dt.date, is_beside: bool = False
) -> Iterator[Statement]:
    for company, article in items:
        [text] = say("asking/answers.article", company and company.name, article, today)
        places = [article.outlet, source_of(graph) * (article.origin == "graph")]
        source = "; ".join(filter(None, places)) or "Web news"
        yield Statement(text=text, source=source, url=article.url, is_beside=is_beside)


def _of_company(settings: Settings, name: str) -> list[Item]:
    def article(fields: dict[str, Any]) -> Article:
        return Article(**fields, outlet=", ".join(fields["outlets"][:2]) or None, origin="web")

    stories = market.WEB_NEWS.answer(settings, name).stories
    return [Item(Company(id="", name=name), article(dict(story))) for story in stories]


def _on_topic(settings: Settings, topic: str) -> list[Item]:
    answer = on_topic(topic, settings)
    if answer.outcome in FAILURES and not answer.value:
        raise KgreportError("Web news is unavailable: no search engine gave an answer.")
    return [
        Item(None, Article.model_validate(dict(found) | {"origin": "web"}))
        for found in answer.value or ()
    ]
