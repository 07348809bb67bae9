"""Rules for a clause that asks for news, or for the companies that are in it."""

from dataclasses import replace

from kgreport.asking.plan import Ask, InTheNews, NewsOf, Period
from kgreport.asking.reading import of_groups
from kgreport.asking.reading.chains import is_of_people
from kgreport.asking.reading.clause import Clause, reader
from kgreport.core.measures import PROFIT
from kgreport.core.questions import Question


def _take_news(c: Clause) -> NewsOf:
    c.take("history")
    more = ("move", "aspect", "price") if c.is_of_named else ()
    words = c.take("news", "story", "topic", *more)
    types = list(dict.fromkeys(token.value for token in words.each("story")))
    if c.measures == [PROFIT.name] and "earnings" in c.all.text:
        c.measures, types = [], ["results", *types]
    topic = " ".join(token.text for token in words.each("topic")) or None
    if (links := c.choice.links) and (is_of_people(links[-1]) or c.asks_why):
        topic, c.choice.links = topic or links[-1].split()[0], []  # "news about its board"
    return NewsOf(
        of=replace(c, period=Period()).companies(),
        types=tuple(types),
        topic=topic,
        period=c.period,
        latest=c.take("latest").value("latest"),
        asks_why=c.asks_why,
    )


def _is_of_news(c: Clause) -> bool:
    if (
        c.is_of_named
        and c.measures
        and "earnings" not in c.all.text
        and not c.left.token("story", "topic")
    ):
        c.take("news")  # "news on its P/E" asks for the figure
        return False
    wants_a_cause = c.asks_why and c.is_of_named and not c.stated
    return bool(c.left.token("news", "story", "topic") or wants_a_cause)


@reader("Which companies announced layoffs in August?")
def companies_in_the_news(c: Clause) -> list[Ask] | None:
    first, stories = c.left.token("news", "story", "topic"), c.left.each("story")
    needs_every_type = len(stories) > 1 and "both" in c.all.leads and len(c.choice.names) < 2
    is_of_firms = c.all.token("which", "count") and c.is_before(c.all.token("firms"), first)
    opens_with_who = c.all.text.startswith(("who", "which")) or "anyone" in c.all.leads
    is_of_who = opens_with_who and stories and not c.left.token("news")
    if c.is_of_named or not (first and (is_of_firms or is_of_who or needs_every_type)):
        return None
    news = _take_news(c)
    most = c.all.token("superlative")
    if most and most.text == "most" and c.all.after(most) is first:
        return [InTheNews(news=news, limit=c.all.value("top"))]
    c.period = Period()  # it is the stories', and not the figures'
    questions = [ask for ask in of_groups.asks(c) if isinstance(ask, Question)]
    c.period = news.period
    return [InTheNews(news=news, needs_every_type=needs_every_type, question=q) for q in questions]


@reader("Any lawsuits against Acme this year?")
def stories(c: Clause) -> list[Ask] | None:
    if not _is_of_news(c):
        return None
    news = _take_news(c)
    if c.ranking.measure and not c.is_of_named:  # "news of the five largest"
        news = news.but(of=replace(c, period=Period()).companies(with_top=True))
    elif c.measures and not c.ranking.measure:
        c.give_back("measure", "verb")
    return [news.but(is_counted=bool(c.take("count")))]
