"""From articles to stories, their tone, and a reputation. No graph is needed."""

import datetime as dt
import runpy
import sys

import pytest
from support import ROOT

from kgreport.core.companies import Company
from kgreport.core.news import Article, Story
from kgreport.news.reputation import reputation
from kgreport.news.stories import stories

DAY = dt.date(2025, 3, 10)
GLOBEX = Company(id="g", name="Globex Corporation", ticker="GBX")


def article(title, days=0, **fields):
    return Article(title=title, date=DAY - dt.timedelta(days), origin="web", **fields)


def told(*titles, company=GLOBEX):
    return stories(company, [article(t) if isinstance(t, str) else t for t in titles])


def benchmark(name, monkeypatch):
    folder = ROOT / "benchmarks"
    monkeypatch.setattr(sys, "path", [str(folder), *sys.path])
    return runpy.run_path(str(folder / f"{name}.py"))


def test_one_event_in_other_words_is_one_story_and_two_events_are_two():
    found = told(
        article("Globex to acquire Initech for $2.4 billion", outlet="Daily"),
        article("Globex buys software maker Initech in $2.4B deal", outlet="Wire"),
        article("Globex to cut 1,200 jobs at Ohio plant", outlet="Daily"),
    )
    assert {story.type: sorted(story.outlets) for story in found} == {
        "deal": ["Daily", "Wire"],
        "layoffs": ["Daily"],
    }


@pytest.mark.parametrize(
    "titles",
    [
        (
            "Globex to acquire Initech for $2.4 billion",
            "Globex to acquire Vandelay for $310 million",
        ),
        ("Globex to report Q2 results on Friday", "Globex Q2 earnings beat estimates"),
        ("Globex reports Q1 results", article("Globex reports Q1 results", 365)),
    ],
)
def test_events_that_only_sound_alike_stay_apart(titles):
    assert len(told(*titles)) == 2


@pytest.mark.parametrize(
    ("title", "type_"),
    [
        ("Globex Q3 profit tops estimates", "results"),
        ("Globex names Ann Ames chief executive", "leadership"),
        ("Regulator sues Globex over merger", "legal"),
        ("Globex unveils a faster router", "product"),
        ("Globex prices $500 million notes offering", "funding"),
        ("Acme surges after earnings, analyst praises Globex chips", "other"),
        ("A walk through the Globex museum", "other"),
    ],
)
def test_a_story_has_a_type(title, type_):
    assert told(title)[0].type == type_


def test_routine_notices_sink_below_older_real_news():
    found = told(
        "Harbor Advisors LLC Buys 1,250 Shares of Globex (NYSE:GBX)",
        "Broker raises Globex price target to $90",
        "INVESTOR ALERT: Law Firm Investigates Globex on Behalf of Investors",
        article("Globex unveils a faster router", 60),
    )
    assert [story.is_routine for story in found] == [False, True, True, True]


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("Apple Inc.", "Apple growers expect a record harvest", "Apple unveils a new laptop"),
        ("F5, Inc.", "What the F5 key does in your browser", "F5 reports Q2 results"),
    ],
)
def test_a_word_that_is_also_a_name_makes_no_story(name, wrong, right):
    assert [s.title for s in told(wrong, right, company=Company(id="x", name=name))] == [right]


def test_tone_is_towards_the_company_and_not_of_the_whole_text():
    headline = "Globex gains as Initech slumps"
    [winner], [loser] = told(headline), told(headline, company=Company(id="i", name="Initech"))
    assert winner.tone > 0.3 and loser.tone < -0.3 and winner.tone_by == "kgreport"


@pytest.mark.parametrize(
    "title",
    [
        "Globex streicht Tausende Stellen nach Gewinneinbruch",
        "Lucro da Globex cai no terceiro trimestre",
        "Globex annonce une forte hausse de son bénéfice",
        "Globex 3분기 영업이익 급감",
    ],
)
def test_text_in_another_language_gets_no_tone(title):
    assert told(title)[0].tone is None


def test_a_score_that_the_graph_has_is_kept_and_named():
    [story] = told(article("Globex profit soars", sentiment=-0.4))
    assert (story.tone, story.tone_by) == (-0.4, "graph")


def scored(tone, days=0, importance=0.5):
    return Story(
        **dict(article(f"Story {tone} {days}", days, sentiment=tone)), importance=importance
    )


def test_reputation_follows_its_formula():
    news = [scored(1, importance=1), scored(-1, 60), scored(0), scored(0.5, 120, 0.8)]
    found = reputation(news, DAY)
    assert found.score == round(50 + 50 * (1 - 0.25 + 0 + 0.1) / (0.5 + 1 + 0.25 + 0.5 + 0.2))
    assert list(found.movers) == [0, 1, 3]


def test_the_trend_uses_only_what_was_known_then():
    found = reputation([*(scored(0.8, 10 + n) for n in range(4)), scored(-1, importance=1)], DAY)
    assert found.earlier[7] > 70 > found.score and 30 not in found.earlier


def test_twenty_copies_of_a_press_release_count_once():
    others = ["Globex is fined $3 million", "Globex cuts 900 jobs", "Globex Q1 profit falls"]
    release = "Globex wins a record order"
    copies = [article(release, outlet=f"Outlet {n}") for n in range(20)]

    assert reputation(told(*copies), DAY).score is None
    once, twenty = (reputation(told(*others, *some), DAY) for some in ([release], copies))
    assert once.score == twenty.score and twenty.stories == 4


def test_the_news_that_grouping_was_tuned_on_is_still_grouped(shared, monkeypatch):
    script = benchmark("stories", monkeypatch)
    tuned = script["by_company"](shared("news/market_news_2026.csv").parents[1], [0])
    found = script["grouped"](tuned)
    assert found["recall"] >= 0.75 and found["precision at 60:140"] >= 0.93


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "Initech files for bankruptcy",
            "The maker of printers, which once sold to Globex, failed.",
        ),
        ("Globex supplier Initech files for bankruptcy", None),
        ("Initech, a rival of Globex, is fined $3 billion for fraud", None),
        ("Former Globex engineer sued for fraud by new employer", None),
    ],
)
def test_a_story_about_another_firm_does_not_move_a_reputation(title, text):
    own = ["Globex is fined $3 million", "Globex cuts 900 jobs", "Globex Q1 profit rises"]
    own.append("Globex wins a record order")
    mention = article(title, 1, text=text, sentiment=-1)
    assert reputation(told(*own, mention), DAY).score == reputation(told(*own), DAY).score


def test_a_story_that_opens_with_the_company_counts_though_its_headline_lacks_it():
    text = "RIVERTON, March 9 (Wire) - Globex was fined on Monday."
    [story] = told(article("Router maker is fined $3 billion", text=text))
    assert not story.is_routine
