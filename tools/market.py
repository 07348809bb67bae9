"""The tools that ask the web. They need no graph."""

import datetime as dt
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from kgreport.core.companies import FAILURES, Company, Outcome
from kgreport.core.days import local_day
from kgreport.core.errors import KgreportError, UsageError, WebOffError
from kgreport.core.evidence import Window
from kgreport.core.market import Interval
from kgreport.core.settings import Settings
from kgreport.kg.read.lookup import checked
from kgreport.news.stories import with_stories
from kgreport.sources.quotes_and_news import with_current
from kgreport.tools import results
from kgreport.tools.definitions import CompanyArguments, Tool

if TYPE_CHECKING:
    from kgreport.sources.yahoo.listings import Listings

STORIES = 5
DAYS = 5


class StatisticsArguments(CompanyArguments):
    start: dt.date | None = Field(None, description="First day, YYYY-MM-DD; else a year before")
    end: dt.date | None = Field(None, description="Last day, YYYY-MM-DD; else today")
    interval: Interval = Field("1d", description="Days, weeks or months")


def _listing(settings: Settings, typed: str, window: Window) -> tuple["Listings", Company]:
    from kgreport.sources.yahoo.listings import Listings, unknown

    _require_web(settings)
    listings = Listings(settings, window, local_day())
    company, candidates = listings.resolve(checked(typed, "company"))
    if not company:
        raise unknown(typed, "Yahoo Finance has", candidates)
    return listings, company


def _require_web(settings: Settings) -> None:
    if settings.no_web:
        raise WebOffError("The web is switched off, by --no-web or KGREPORT_NO_WEB.")


def _answer(company: Company, found: BaseModel | None, outcome: Outcome | None) -> dict[str, Any]:
    from kgreport.sources.yahoo.listings import unavailable

    if not found and outcome in FAILURES:
        raise unavailable(outcome)
    if not found:
        raise UsageError(f"Yahoo Finance has no such figures for {company.name}.")
    rounded = {key: round(v, 6) if type(v) is float else v for key, v in found.model_dump().items()}
    stale = {"stale": True} if outcome in FAILURES else {}
    return {"company": company.name, "ticker": company.ticker} | rounded | stale


def _quote(settings: Settings, company: str) -> results.LastClose:
    listings, listed = _listing(settings, company, Window())
    [found] = with_current([listed], Window(), local_day(), settings, listings.quotes, news=False)
    closes = sorted(found.quote.daily.items())[-DAYS - 1 :] if found.quote else []
    days = {day: round(now / then - 1, 6) for (_, then), (day, now) in pairwise(closes)}
    return results.LastClose(**_answer(found, found.quote, found.quote_outcome), days=days)


def _statistics(
    settings: Settings, company: str, start: dt.date | None, end: dt.date | None, interval: Interval
) -> results.Statistics:
    listings, listed = _listing(settings, company, Window.checked(start, end))
    found = listings.awaited(listings.statistics(listed.ticker or "", interval))
    return results.Statistics(**_answer(listed, found.value, found.outcome))


def _fundamentals(settings: Settings, company: str) -> results.Accounts:
    from kgreport.sources.yahoo.profiles import fundamentals

    listings, listed = _listing(settings, company, Window())
    found = listings.awaited(listings.profile(listed.ticker or ""))
    figures = found.value and fundamentals(found.value)
    return results.Accounts(**_answer(listed, figures, found.outcome))


def _web_news(settings: Settings, company: str) -> results.Stories:
    _require_web(settings)
    subject = Company(id="", name=checked(company, "company"))
    if company.isupper() and " " not in company:
        with suppress(KgreportError):  # then it is searched for as typed
            subject = _listing(settings, company, Window())[1]
    [found] = with_current([subject], Window(), local_day(), settings, quoted=0)
    if found.web_news_outcome in FAILURES and not found.articles:
        raise KgreportError("Web news is unavailable: no search engine answered. Try again later.")
    news = with_stories(found, STORIES).news
    return results.Stories(company=found.name, stories=[results.Told(**s.outline()) for s in news])


QUOTE = Tool(
    name="GetQuote",
    description="A share's or an index's last close, and its change on the last days and over a "
    "week, a month and a year. Not for live prices, a past period or private companies.",
    arguments=CompanyArguments,
    result=results.LastClose,
    answer=_quote,
)
PRICE_STATISTICS = Tool(
    name="GetPriceStatistics",
    description="A share's prices between two days: mean, median, high, low, return with dividends "
    "and largest drawdown. Changes are fractions. Not for the latest price, or for why it moved.",
    arguments=StatisticsArguments,
    result=results.Statistics,
    answer=_statistics,
)
FUNDAMENTALS = Tool(
    name="GetFundamentals",
    description="A listed company's market value, P/E, revenue, revenue growth and margins today, "
    "each amount with its currency. Not for past dates, share prices or private companies.",
    arguments=CompanyArguments,
    result=results.Accounts,
    answer=_fundamentals,
)
WEB_NEWS = Tool(
    name="GetWebNews",
    description="The last month's main stories about one company on the web, with type, tone "
    "(-1 to 1) and links. Not for older news, a general topic, or figures such as prices and P/E.",
    arguments=CompanyArguments,
    result=results.Stories,
    answer=_web_news,
)
