"""Whom a watch follows, and which of them an item is about."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from kgreport.core.companies import Company
from kgreport.core.news import Article, Item
from kgreport.core.text import mentions, words
from kgreport.core.text.names import company_key
from kgreport.core.text.securities import yahoo_ticker
from kgreport.watching.items import Watched

EVERYTHING = Watched(name="the feed", keys=["feed"])
_NAME = r"(?:[A-Z0-9][\w&.'’-]*,? (?:(?:of|and|&) )?){1,6}"


def of_company(company: Company, typed: str = "", among: str | None = None) -> Watched:
    keys = {company.ticker, company_key(company.name), company_key(typed)}
    return Watched(name=company.name, company=company, keys=sorted(filter(None, keys)), among=among)


def of_topic(topic: str) -> Watched:
    return Watched(name=topic, keys=[f"topic {' '.join(sorted(words.stems(topic)))}"])


def symbol(typed: str) -> str | None:
    """As Yahoo spells it. Indices, currencies and futures have "^" or "=" in them."""
    if re.fullmatch(r"\^?[\w.&-]{1,15}(=[A-Za-z])?", typed) and re.search("[=^]", typed):
        return typed.upper()
    return yahoo_ticker(typed)


def concerned(item: Item, watched: Sequence[Watched]) -> Iterator[Watched]:
    """With none named, a watch follows the companies that its feeds tag, or else every item."""
    article, tickers = item.article, list(filter(None, map(symbol, item.tickers)))
    if not watched:
        bare = (Company(id=ticker, name=ticker, ticker=ticker) for ticker in tickers)
        yield from [_named(of_company(company), article) for company in bare] or [EVERYTHING]
    whole = f"{article.title} {article.text or ''}"
    for subject in watched:
        if not (company := subject.company):
            if has_topic(subject, whole):
                yield subject
        elif company.ticker in tickers or _is_named_in(company, article):
            yield _named(subject, article)


@cache
def _grammar() -> set[str]:
    return words.stems(words.GRAMMAR)


def has_topic(subject: Watched, text: str) -> bool:
    wanted = words.stems(subject.name)
    return (wanted - _grammar() or wanted) <= words.stems(text) if wanted else subject.name in text


def _is_named_in(company: Company, article: Article) -> bool:
    text = article.text or ""
    pieces = [(article.title, text), *((sentence, "") for sentence in spoken(article))]
    return any(mentions.is_about(company, *piece) for piece in pieces)


def spoken(article: Article) -> list[str]:
    """The sentences of a transcript's piece, which has no title or only that of its programme."""
    from kgreport.core.text.sentences import split

    return split(article.text) if article.text and len(article.title.split()) <= 6 else []


def _named(subject: Watched, article: Article) -> Watched:
    """A bare ticker takes likely names from the text. They are guesses, so no alert shows them."""
    company = subject.company
    if not company or company.name != (ticker := company.ticker):
        return subject
    whole = f"{article.title} | {article.text or ''}"
    quoted = re.findall(rf"({_NAME})\((?:[\w ]+: ?)?{re.escape(ticker)}\b", whole)
    names = [" ".join(_from_first(run, ticker)).rstrip(",") for run in reversed(quoted)]
    for run in re.findall(_NAME, whole + " "):
        parts = _from_first(run, ticker)
        may_be_a_verb = len(parts) > 1 and parts[1].endswith("s")  # as in "Acme Reports"
        sizes = (1,) if may_be_a_verb else (1, 2)
        starts = (" ".join(parts[:size]).rstrip(",.") for size in sizes)
        names += [name for name in starts if _spells(name, ticker)][:1]
    if not names:
        return subject
    return subject.model_copy(update={"company": company.model_copy(update={"aliases": names[:2]})})


def _from_first(run: str, ticker: str) -> list[str]:
    """A run of capitalised words, from the first that begins as the ticker does."""
    parts = [re.sub("['’]s$", "", word) for word in run.split()]
    return parts[next((n for n, word in enumerate(parts) if word[0] == ticker[0]), 0) :]


def _spells(name: str, ticker: str) -> bool:
    """Has the name the ticker's letters in order, as Nvidia has NVDA's and Apple AAPL's?"""
    letters = iter(name.upper())
    wanted = re.sub(r"(.)\1", r"\1", re.split(r"\W", ticker)[0])
    return len(wanted) > 1 and name != ticker and all(letter in letters for letter in wanted)
