"""Digests and alerts in Slack, Teams and Discord."""

import json
import re
from pathlib import Path

import pytest
from support.mail import Chats
from support.web import TODAY

from kgreport import KgreportError, run_digest

each_chat = pytest.mark.parametrize("chat", Chats.ADDRESSES)
FIRMS = [f"Wing & Wheel {n} 🚀 {'機械' * 30}" for n in range(50)]


@pytest.fixture
def chats(proxy, monkeypatch):
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
    return Chats(proxy)


@pytest.fixture
def long_digest(graph, own):
    city = graph.city("Riverton")
    for n, name in enumerate(FIRMS):
        graph.company(name, city, id=f"firm{n}", isPublic=False, nbrEmployees=1000 - n)

    def write(chat):
        head = f'graph = "{own}"\nsend = "{Chats.ADDRESSES[chat]}"\n'
        Path("digest.toml").write_text(head + '[[subject]]\ncity = "Riverton"\ntop = 50')

    return write


def rows(messages):
    return re.findall(r"^[-•] \*+(Wing .*?)\*+: employees", "\n".join(messages).replace("&amp;", "&"), re.M)  # fmt: skip


@each_chat
def test_a_long_digest_arrives_whole_with_no_table_or_heading(long_digest, chats, chat):
    long_digest(chat)
    run_digest()
    assert rows(chats.messages) == FIRMS
    assert not re.search(r"\||^#|\\", "\n".join(chats.messages), re.M)
    assert f"(2/{len(chats.messages)})" in chats.messages[1].splitlines()[0]


def test_a_delivery_that_broke_off_goes_on_where_it_stopped(long_digest, chats):
    long_digest("discord")
    chats.takes = 2
    with pytest.raises(KgreportError, match="still owed"):
        run_digest()
    chats.takes = 1000
    run_digest()
    assert rows(chats.messages) == FIRMS


def alert(kgreport, chat, **item):
    line = json.dumps(item | {"date": str(TODAY)})
    kgreport("watch", "--once", "--feed", "-", "--send", Chats.ADDRESSES[chat], input=line)


@each_chat
def test_a_headline_calls_nobody_and_brings_no_markup(kgreport, chats, chat):
    marks = "@everyone <!here> <@1> <at>Pat</at> [a](http://b.example) *c* _d_ ~~e~~ `f` ||g|| {{DATE(h)}}"
    title = f"AT&T to acquire Initech for $2 billion {marks}"
    alert(kgreport, chat, title=title, url="https://news.example/@here", outlet=marks)

    [text] = chats.messages
    link = {"slack": "<{}|", "teams": "]({})", "discord": "](<{}>)"}[chat]
    ours = link.format("https://news.example/%40here")
    assert ours in text and "T to acquire Initech for $2 billion" in text
    assert not re.search(r"@\w|<|://|\]\(|\*c|_d|~|`|\||\{\{|\\", text.replace(ours, ""))


@each_chat
def test_a_very_long_headline_or_link_still_arrives(kgreport, chats, chat):
    title = "Globex to acquire Initech for $2 billion, " + "and more " * 25 + "besides"
    alert(kgreport, chat, title=title, url="https://news.example/" + "a&" * 900)
    assert title in "".join(chats.messages)
