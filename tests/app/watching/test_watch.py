"""`kgreport watch`."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from support.web import HANG, ago, chart, item, results

from kgreport import KgreportError, UsageError, watch
from kgreport.news import grouping
from kgreport.watching import memory, polls, remembered

DEAL = "Globex (GBX) to acquire Initech for $4.2 billion"


def line(title, days=0, **fields):
    link = "https://news.example/" + "-".join(filter(str.isalnum, title.lower().split()))
    given = {"title": title, "url": link, "date": str(ago(days)), "tickers": ["GBX"]}
    return json.dumps(given | fields) + "\n"


def alerts(*lines, **options):
    Path("feed.jsonl").write_text("".join(lines))
    return [alert["title"] for alert in watch(feeds=["feed.jsonl"], **options)]


def test_an_alert_says_what_why_and_where_and_never_comes_again(kgreport):
    run = ("watch", "--once", "--ticker", "GBX", "--feed", "-")
    given = line(DEAL) + line("Deep Pockets LLC buys 1,200 shares of Globex") + "\n{oops\n"
    done = kgreport(*run, "--format", "json", input=given + line("Hooli sued", tickers=["HOO"]))
    [alert] = map(json.loads, done.stdout.splitlines())
    assert (alert["title"], alert["ticker"], alert["type"]) == (DEAL, "GBX", "deal")
    assert "A deal involving GBX" in alert["why"] and alert["url"].startswith("https://news.")
    assert "Skipped line 4 of standard input" in done.stderr
    assert not kgreport(*run, input=given).stdout
    assert [(r["decision"], r["title"]) for r in kgreport.json("watch", "--list")] == [
        ("alert", DEAL)
    ]


def test_other_events_of_one_company_are_no_repeats_and_no_developments():
    titles = [
        "Globex sued by Ohio over hiring",
        "Globex recalls 400,000 routers",
        "EU fines Globex over tax deal",
        "Globex sued by investors over sales forecast",
        "Regulator grounds all Globex drones after crash",
        "Globex wins $2 billion navy contract",
        "Globex agrees to acquire Initech",
        "Globex agrees to acquire Vandelay",
        "Globex CFO resigns",
        "Globex CEO steps down",
        "Globex files for bankruptcy",
    ]
    for n, title in enumerate(titles):
        Path("feed.jsonl").write_text(line(title, (len(titles) - n) // 2))
        [alert] = watch(feeds=["feed.jsonl"])
        assert (alert["title"], alert["follows"]) == (title, None)
    assert alert["why"].startswith("Insolvency puts")


@pytest.mark.parametrize(
    ("first", "again", "development"),
    [
        (
            DEAL,
            "Initech agrees to $4.2B takeover by Globex",
            "Regulators block Globex's Initech deal",
        ),
        (
            DEAL,
            "Globex buys Initech in $4.2 billion deal",
            "Globex completes acquisition of Initech",
        ),
        (
            "Globex in talks to buy Initech for $4 billion",
            "Globex nears $4 billion Initech takeover",
            DEAL,
        ),
        (
            "Globex to cut 2,000 jobs",
            "Globex lays off 2,000 workers",
            "Globex expands layoffs to 5,000 jobs",
        ),
        (
            "Globex CEO Ann Ames resigns",
            "Ann Ames steps down as Globex CEO",
            "Globex names Bo Birch CEO",
        ),
        (
            "Globex Q2 profit tops estimates",
            "Globex beats on second-quarter results",
            "Globex to cut 900 jobs",
        ),
    ],
)
def test_a_rewording_is_quiet_and_a_development_alerts(first, again, development):
    assert alerts(line(first, 3)) == [first]
    assert alerts(line(again, 2)) == []
    assert alerts(line(development)) == [development]


def test_one_event_under_two_companies_alerts_once():
    lines = line(DEAL), line("Initech (INTK) agrees to $4.2B takeover by Globex", tickers=["INTK"])
    assert alerts(*lines) == [DEAL]


def test_untagged_items_about_different_companies_both_alert():
    titles = ["Globex to cut 2,000 jobs", "Hooli to cut 900 jobs"]
    assert alerts(*(line(title, tickers=[]) for title in titles)) == titles


def test_the_first_look_does_not_flood_and_the_second_does_not_make_up_for_it():
    lines = [line(f"Firm{n} (F{n}) to cut {n}00 jobs", tickers=[f"F{n}"]) for n in range(1, 13)]
    assert len(alerts(*lines)) == 5
    assert alerts(*lines, line(DEAL), line("Globex is sued for fraud", days=20)) == [DEAL]


def test_a_piece_of_a_transcript_is_judged_by_its_sentences():
    def piece(text):
        return line("Market Hour", text=text, url="https://tv.example/live")

    told = "We are just hearing that Globex will cut 3,000 jobs."
    assert alerts(piece(f"Welcome back. {told} More soon."), piece("Now the weather.")) == [told]
    sued = "Globex is being sued by the state of Ohio."
    assert alerts(piece("To recap, Globex is cutting 3,000 jobs."), piece(sued)) == [sued]


def test_a_topic_is_followed_in_rss_and_atom(hook):
    hook.pages["/rss?key=s3cret"] = """<rss version="2.0"><channel><title>Wire</title>
      <item><title>US raises steel tariff &amp; quota</title><link>https://wire.example/1</link></item>
      <item><title>Globex to cut jobs</title><link>https://wire.example/2</link></item>
      </channel></rss>"""
    hook.pages["/atom"] = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry>
      <title type="html">&lt;b&gt;Brazil&lt;/b&gt; drops tariffs on coffee</title>
      <link href="javascript:alert(1)"/><updated>{ago(1)}T08:00:00Z</updated></entry></feed>"""
    feeds = [hook.url + path for path in hook.pages]
    found = {a["title"]: (a["url"], a["outlet"]) for a in watch(topics=["tariffs"], feeds=feeds)}
    assert found == {
        "US raises steel tariff & quota": ("https://wire.example/1", "Wire"),
        "Brazil drops tariffs on coffee": (None, None),
    }


@pytest.mark.parametrize("page", [500, "<html>Sign in</html>", HANG])
def test_a_feed_that_fails_is_named_without_its_key(hook, page, caplog, monkeypatch):
    monkeypatch.setenv("KGREPORT_WEB_SECONDS", "1")
    hook.pages["/rss?key=s3cret"] = page
    with pytest.raises(KgreportError, match="No source could be read"):
        list(watch(feeds=[f"{hook.url}/rss?key=s3cret"]))
    assert "the feed at 127.0.0.1" in caplog.text and "s3cret" not in caplog.text


def test_web_news_and_price_moves_of_a_citys_companies_an_index_and_a_coin(town, web):
    def look():
        found = watch(city="Riverton", industry="hardware", tickers=["^gspc", "BTC-USD"])
        return [alert["title"] for alert in found]

    web.charts["*"] = chart({ago(2): 100, ago(1): 101}, longName="Bitcoin USD")
    web.charts["^GSPC"] = chart({ago(2): 5000, ago(1): 4700}, longName="S&P 500")
    web.news["Acme"] = results(item("Acme Devices recalls 90,000 routers", ago(1)))
    assert look() == ["Acme Devices recalls 90,000 routers", "S&P 500 fell 6.0% to 4,700.00 points"]
    web.charts["^GSPC"] = chart({ago(2): 5000, ago(1): 4650}, longName="S&P 500")
    assert look() == []
    web.charts["BTC-USD"] = chart({ago(1): 50_000, ago(0): 56_000})
    assert look() == ["Bitcoin rose 12.0% to 56,000.00 USD"]
    assert look() == []


def test_a_model_judges_with_the_memory_and_the_rules_stand_behind_it(model):
    model.script = lambda request: "Hmm, {hard to say"
    assert alerts(line(DEAL)) == [DEAL]
    model.script = lambda request: 'Sure: {"decision": "alert"}'
    minor = "Globex repaints its head office"
    assert alerts(line(minor), line("Globex buys Initech in $4.2 billion deal")) == [minor]
    assert f"(alerted): {DEAL}" in model.requests[-1]["text"]
    model.script = lambda request: '{"decision": "ignore"}'
    assert alerts(line("Globex is sued over a parking space")) == []
    model.script = lambda request: 500
    assert alerts(line("Globex to cut 2,000 jobs")) == ["Globex to cut 2,000 jobs"]


def test_an_alert_that_was_not_delivered_stays_owed(hook):
    hook.answer = 503
    with pytest.raises(KgreportError, match="HTTP 503"):
        alerts(line(DEAL), send=[hook.address])
    hook.answer = 200
    assert alerts(line(DEAL), send=[hook.address]) == []
    assert [post["title"] for post in hook.posts] == [DEAL]


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(memory, "MOST", 3)
    alerts(line(DEAL), *(line(f"Globex repaints office {n}") for n in range(9)))
    assert sorted(row["decision"] for row in remembered("default")) == ["alert", *["remember"] * 3]


def test_lines_are_judged_as_they_come_until_ctrl_c(kgreport):
    command = [*kgreport.argv, "watch", "--feed", "-", "--format", "json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as run:
        for title in (DEAL, "Globex to cut 2,000 jobs"):
            print(line(title), file=run.stdin, flush=True)
            assert json.loads(run.stdout.readline())["title"] == title
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.stderr.read()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to follow"),
        ({"tickers": ["GBX"]}, "Add a --feed"),
        ({"feeds": ["nowhere.xml"]}, "a file that exists"),
        ({"feeds": ["."], "tickers": ["not a ticker!"]}, "not a ticker"),
    ],
)
def test_bad_usage_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        watch(**options)


def rss(*items, home="<link>https://wire.example/</link>"):
    body = "".join(f"<item>{item}</item>" for item in items)
    Path("feed.rss").write_text(f'<rss version="2.0"><channel>{home}{body}</channel></rss>')
    return list(watch(feeds=["feed.rss"]))


CUTS, SUED = "<title>Globex to cut 900 jobs</title>", "<title>Hooli is sued for fraud</title>"


@pytest.mark.parametrize(
    ("given", "link"),
    [
        ("<link>/news/1</link>", "https://wire.example/news/1"),
        ("<link>news/1.html</link>", "https://wire.example/news/1.html"),
        ("<link>//cdn.example/1</link>", "https://cdn.example/1"),
        ("<link>www.other.example/1</link>", "https://www.other.example/1"),
        ("<guid>/news/1</guid>", "https://wire.example/news/1"),
        ("<guid>1234</guid>", None),
        ("<link>javascript:alert(1)</link>", None),
    ],
)
def test_a_relative_link_is_read_from_the_feeds_site(given, link):
    assert [alert["url"] for alert in rss(CUTS + given)] == [link]


def test_a_feed_that_names_no_site_lends_its_address_without_the_password(hook):
    hook.pages["/a/rss"] = (
        f'<rss version="2.0"><channel><item>{CUTS}<link>/1</link></item></channel></rss>'
    )
    [alert] = watch(feeds=[hook.url.replace("//", "//me:s3cret@") + "/a/rss"])
    assert alert["url"] == f"{hook.url}/1"


@pytest.mark.parametrize(
    ("given", "day"),
    [
        ("Seg, 24 Set 2018 19:42:40 -0300", "2018-09-24"),
        ("Do, 31 Okt 2019 10:00:00 +0100", "2019-10-31"),
        ("mar, 21 ago 2018 10:00:00 +0200", "2018-08-21"),
        ("Mar, 05 Nov 2019 10:00:00 +0100", "2019-11-05"),
        ("2018年9月24日", "2018-09-24"),
        ("24.09.2018", "2018-09-24"),
        ("Mon, 24 Sep 2018 23:00:00 EST", "2018-09-25"),
        ("03/04/2019", None),
        ("10:30", None),
        ("gestern", None),
        ("Thu, 01 Jan 1970 00:00:00 +0000", None),
        ("", None),
    ],
)
def test_an_item_has_its_own_date_or_none_and_never_todays(given, day):
    assert [alert["date"] for alert in rss(f"{CUTS}<pubDate>{given}</pubDate>")] == [day]
    assert [row["date"] for row in remembered("default")] == [day or "undated"]


def test_a_json_lines_date_is_not_completed_from_today(caplog):
    lines = line(DEAL, date="24 Set 2018"), line("Globex is sued", date="March 2019")
    assert alerts(*lines) == [DEAL]
    assert "March 2019 is not a whole date" in caplog.text


@pytest.mark.parametrize(
    "identity",
    ["<guid>a1</guid>", f"<link>/1</link><pubDate>{ago(1)}</pubDate>"],
)
def test_an_item_that_is_edited_alerts_once(identity):
    assert len(rss(CUTS + identity)) == 1
    assert rss(f"<title>Update: union sues after plan is widened</title>{identity}") == []
    assert len(rss(f"{SUED}<guid>a2</guid>")) == 1


def test_an_edit_alerts_if_the_item_had_not_and_ids_that_are_shared_count_for_nothing():
    assert alerts(line("Globex makes a statement", id=7)) == []
    assert alerts(line(DEAL, id=7)) == [DEAL]
    assert alerts(line("Globex files for bankruptcy", id=7)) == []
    assert len(rss(f"{CUTS}<guid>x</guid>", f"{SUED}<guid>x</guid>")) == 2


def test_a_feed_with_more_than_the_memory_holds_is_told_whole_and_once(monkeypatch):
    monkeypatch.setattr(memory, "MOST", 3)
    monkeypatch.setattr(polls, "MOST", 3, raising=False)
    lines = [line(f"Firm{n} (F{n}) to cut {n}00 jobs", tickers=[f"F{n}"]) for n in range(1, 9)]
    assert alerts(line(DEAL)) == [DEAL]
    assert len(alerts(*lines)) == 8
    assert alerts(*lines) == []


def test_each_item_is_read_a_few_times_however_many_were_told(monkeypatch):
    read, plain = [], grouping.Traits.of
    monkeypatch.setattr(grouping.Traits, "of", lambda told: read.append(told) or plain(told))
    alerts(*(line(f"Globex is sued over patent {n}") for n in range(100, 200)))
    assert 100 <= len(read) <= 200


@pytest.mark.parametrize(
    ("title", "is_told"),
    [
        ("Negotiators say a deal is close as peace talks resume", False),
        ("Ruritania and Borduria reach deal after all-night talks", False),
        ("Leaders sign $40 billion ceasefire agreement", False),
        ("Air strike hits port as truce ends", False),
        ("Senate passes $900 billion budget deal", False),
        ("Globex signs supply deal with Initech", True),
        ("Globex and Initech reach $2 billion deal", True),
    ],
)
def test_a_deal_between_states_is_no_business_deal(title, is_told):
    assert alerts(line(title, tickers=[])) == ([title] if is_told else [])


def test_a_peace_deal_is_no_deal_of_the_company_beside_it():
    assert alerts(line("Globex (GBX) in focus after peace deal")) == []
