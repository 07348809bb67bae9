"""What a digest tells first, what it only counts, and a followed company's links."""

import datetime as dt
import json
from pathlib import Path

import pytest
import time_machine

from kgreport import run_digest

FIRST, SECOND = (
    dt.datetime(2024, 3, 11, 7, tzinfo=dt.UTC),
    dt.datetime(2024, 3, 18, 7, tzinfo=dt.UTC),
)


@pytest.fixture
def second_week(town, own, mailbox):
    """The first digest is made. Gives a function that makes the next."""
    send = json.dumps([mailbox.address])
    subjects = '[[subject]]\ncompany = "Globex"\n[[subject]]\ncompany = "Acme"\n'
    Path("digest.toml").write_text(f'graph = "{own}"\ntimezone = "UTC"\nsend = {send}\n{subjects}')
    with time_machine.travel(FIRST):
        run_digest()

    def run():
        with time_machine.travel(SECOND):
            done = run_digest()
        return done | {"told": done["markdown"].partition("## Where things stand")[0]}

    return run


def test_a_new_chief_executive_comes_before_figures_and_heads_the_mail(
    town, graph, request, mailbox
):
    graph.run("MATCH (o {id: 'acme'}) CREATE (o)-[:HAS_CEO]->(:Person {id: 'p', name: 'Ann Old'})")
    second_week = request.getfixturevalue("second_week")
    graph.run("MATCH (p:Person {id: 'p'}) SET p.name = 'Bea New', p.id = 'q'")
    graph.run(
        "MATCH (o {id: 'globex'}) SET o.revenue = 25e9, o.revenueYear = 2026, o.nbrEmployees = 60000,"
        " o.assets = 9e9, o.assetsYear = 2020, o.equity = 2e9, o.equityYear = 2020"
    )

    done = second_week()

    lines = done["told"].splitlines()
    assert "Bea New" in next(line for line in lines if line.startswith("1. "))
    assert len([line for line in lines if "$25 billion" in line or "60,000" in line]) == 1
    assert "$9 billion" not in done["told"]
    assert "Bea New" in mailbox.messages[-1]["Subject"]
    assert [Path(file).read_bytes()[:2] for file in done["documents"]] == [b"%P", b"PK"]


def test_new_links_are_told_and_old_ones_counted(second_week, graph):
    graph.run("""
        MATCH (g {id: 'globex'}), (t {id: 'tinker'}), (a {id: 'acme'})
        CREATE (g)-[:ACQUIRED {since: '2024-03-14', price: 3e8}]->(t),
          (g)-[:ACQUIRED {since: '2009'}]->(:Organization {id: 'o', name: 'Oldco'}),
          (a)-[:HAS_SUPPLIER]->(:Organization {id: 's', name: 'Screwco'}),
          (a)-[:HAS_BOARD_MEMBER {since: '2024-03-12'}]->(:Person {id: 'd', name: 'Dee Rector'})""")

    told = second_week()["told"]

    assert told.index("Tinker Labs for $300 million") < told.index("Dee Rector")
    assert "Screwco" in told and "Oldco" not in told


def test_a_deal_and_the_news_of_it_are_one_thing(second_week, graph):
    graph.run(
        "MATCH (g {id: 'globex'}), (t {id: 'tinker'}) CREATE (g)-[:ACQUIRED {since: '2024-03-14'}]->(t)"
    )
    graph.article("globex", "Globex to buy Tinker Labs for $300 million", "2024-03-14")

    [line] = [line for line in second_week()["told"].splitlines() if "Tinker" in line]

    assert "has announced the acquisition of" in line and "Globex to buy Tinker Labs" in line


def test_one_that_has_only_reported_sooner_is_no_new_leader(town, own, graph):
    subject = '[[subject]]\ncity = "Riverton"\nindustry = "hardware"'
    Path("digest.toml").write_text(f'graph = "{own}"\n{subject}')
    run_digest()
    graph.run("MATCH (o {id: 'acme'}) SET o.revenue = 19e9, o.revenueYear = 2026")

    told = run_digest(force=True)["markdown"]

    main, _, rest = told.partition("## What else changed")
    assert "new leader" not in told and "Globex" not in main
    assert "Globex Corporation’s figure for 2026 is not on record yet." in rest


def test_a_companys_size_is_given_with_only_the_first_of_its_main_things(second_week, graph):
    graph.article("globex", "Globex sued over faulty chips in Utah", "2024-03-14")
    graph.article("globex", "Globex to cut 2,000 jobs at its Hillside plant", "2024-03-15")

    told = second_week()["told"]

    assert "2. **Globex" in told and told.count("52,000 employees") == 1
