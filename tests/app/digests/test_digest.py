"""`kgreport digest`."""

import configparser
import datetime as dt
import json
import os
import pkgutil
import plistlib
import re
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
import time_machine
import yaml
from support import ROOT
from support.command import apart
from support.model import claims
from support.servers import SHORT_LIVED
from support.web import ago, chart, item, results

from kgreport import KgreportError, UsageError, run_digest

MONDAYS = [dt.date(2024, 3, 11) + dt.timedelta(weeks=n) for n in range(5)]
SUBJECTS = """
[[subject]]
city = "Riverton"
industry = "hardware"

[[subject]]
company = "Globex"
"""


@pytest.fixture
def plan(town, own):
    def write(*send, top="", subjects=SUBJECTS):
        head = f'graph = "{own}"\ntimezone = "UTC"\nsend = {json.dumps(send)}\n{top}\n'
        Path("digest.toml").write_text(head + subjects)

    write()
    return write


def on(day, hour=7, **options):
    with time_machine.travel(dt.datetime.combine(day, dt.time(hour), dt.UTC)):
        return run_digest(**options)


def changes(result):
    return result["markdown"].partition("## Where things stand")[0]


def test_four_weeks_tell_each_change_exactly_once(plan, graph, web, mailbox, hook):
    plan(mailbox.address, hook.address)
    friday = [monday - dt.timedelta(3) for monday in MONDAYS]
    closes = {friday[0]: 100}
    web.charts |= {"GBX": chart(closes), "ACME": chart(dict.fromkeys(friday, 20))}
    on(MONDAYS[0])

    [riverton] = graph.values("MATCH (c:City {name: 'Riverton'}) RETURN c.id")
    graph.company("Initech", riverton, isPublic=False, nbrEmployees=90_000)
    graph.run("MATCH (o {id: 'tinker'}) SET o.isDissolved = true")
    graph.run("MATCH (o {id: 'acme'}) SET o.revenue = 2.1e9, o.revenueYear = 2025")
    web.charts["GBX"] = chart(closes := closes | {friday[1]: 112})
    cuts = item("Globex to cut 2,000 jobs at its Ohio plant", friday[1])
    web.news["Globex"] = results(cuts)
    on(MONDAYS[1])

    web.charts["GBX"], web.news["Globex"] = 500, 500
    on(MONDAYS[2])

    web.charts["GBX"] = chart(closes | {friday[2]: 90, friday[3]: 89.6, friday[4]: 90})
    web.news["Globex"] = results(
        cuts,
        item("Globex lays off 2,000 workers in Ohio", MONDAYS[1]),
        item("Globex is sued over a chemical spill", MONDAYS[1] + dt.timedelta(1)),
    )
    on(MONDAYS[3])
    on(MONDAYS[4])

    first, changed, outage, after, quiet = posts = [post["message"] for post in hook.posts]
    once = {
        "Globex opens a chip plant in Utah": first,
        "New on the list: Initech.": changed,
        "No longer on the list: Tinker Labs.": changed,
        "Initech is the new leader by employees, in place of Globex Corporation.": changed,
        "revenue for 2025 is $2.1 billion, up 31.2% from $1.6 billion in 2024.": changed,
        "rose 12.0%, from 100.00 USD on 8 March 2024 to 112.00 USD on 15 March 2024": changed,
        " 2,000 ": changed,
        "Prices were unavailable for Globex Corporation.": outage,
        "Web news was unavailable for Globex Corporation.": outage,
        "fell 20.0%, from 112.00 USD on 15 March 2024": after,
        "sued over a chemical spill": after,
    }
    for text, post in once.items():
        assert text in post
        assert "".join(posts).count(text) == 1, text
    assert outage.startswith("Nothing that could be checked has changed since 18 March 2024.")
    assert quiet == "Nothing has changed since 1 April 2024."

    assert len(mailbox.messages) == 5
    mail = mailbox.messages[1]
    assert mail["Subject"].startswith(
        "Weekly digest: Globex Corporation, 15 March 2024: Globex to cut"
    )
    assert "Initech is the new leader" in mail.get_body("plain").get_content()
    assert '<a href="https://news.example/globex' in mail.get_body("html").get_content()
    index = Path("digests/index.html").read_text()
    assert re.findall('href="(.*?)"', index) == [f"digest-{day}.html" for day in MONDAYS[::-1]]
    assert Path("digests/digest-2024-03-18.md").read_text().endswith(changed + "\n")


def test_a_shared_company_is_fetched_once(plan, web):
    web.charts["*"] = chart({ago(1): 10})
    run_digest()
    assert len([query for query in web.asked("/news.js") if "Globex" in query["q"]]) == 1
    assert len([query for query in web.asked("/chart/GBX") if query["range"] == "2y"]) == 1


def test_a_split_is_no_price_move(plan, web):
    before, after = MONDAYS[0] - dt.timedelta(3), MONDAYS[1] - dt.timedelta(3)
    web.charts["GBX"] = chart({before: 100})
    on(MONDAYS[0])
    web.charts["GBX"] = body = chart({before: 25, after: 25.5})
    [raw] = body["chart"]["result"]
    split = {"date": raw["timestamp"][1], "numerator": 4, "denominator": 1, "splitRatio": "4:1"}
    raw["events"] = {"splits": {str(split["date"]): split}}
    assert "Nothing has changed" in on(MONDAYS[1])["markdown"]


def test_ranks_and_reputation_move(plan, graph):
    for n, title in enumerate(["Q4 profit tops estimates", "wins a navy order", "raises dividend"]):
        graph.article("globex", f"Globex {title}", f"2024-02-{n + 1:02}", sentiment=0.8)
    on(MONDAYS[0])
    graph.run("MATCH (o {id: 'tinker'}) SET o.nbrEmployees = 9000")
    graph.article("globex", "Globex is fined $2 billion for fraud", "2024-03-14", sentiment=-0.9)
    told = changes(on(MONDAYS[1]))
    assert "Tinker Labs moved up in rank by size, from 3rd to 2nd." in told
    assert "Acme" not in told
    assert re.search(r"reputation score fell from 7\d to [45]\d out of 100", told)


def test_a_digest_with_changes_opens_with_them_and_has_reputation_and_its_index(plan, graph):
    for n, title in enumerate(["Q4 profit tops estimates", "wins a navy order", "raises dividend"]):
        graph.article("globex", f"Globex {title}", f"2024-02-{n + 1:02}", sentiment=0.8)
    first = on(MONDAYS[0])["markdown"]
    assert "opens a chip plant" in first and "no earlier week" not in first

    graph.run(
        "MATCH (o {id: 'globex'}), (a {id: 'acme'}) SET o.nbrEmployees = 53000, a.revenue = 2e9"
    )
    markdown, html = (Path(file).read_text() for file in on(MONDAYS[1])["files"])
    [score] = re.findall(r"Reputation: (7\d) out of 100", markdown)
    assert f"| 53,000 | $18.4 billion (2025) | {score} |" in markdown
    assert "](index.md)" in markdown and 'href="index.html"' in html


def test_a_listed_companys_reputation_moves_too(plan, graph):
    plan(subjects='[[subject]]\ncity = "Riverton"')
    for n, title in enumerate(["Q4 profit tops estimates", "wins a navy order", "raises dividend"]):
        graph.article("globex", f"Globex {title}", f"2024-02-{n + 1:02}", sentiment=0.8)
    on(MONDAYS[0])
    graph.article("globex", "Globex is fined $2 billion for fraud", "2024-03-14", sentiment=-0.9)
    assert "Globex Corporation: the reputation score fell" in changes(on(MONDAYS[1]))


def test_only_a_successor_is_a_new_chief_executive(plan, graph):
    def week(n, name):
        graph.run("MATCH (p:Person) DETACH DELETE p")
        if name:
            graph.run(
                f"MATCH (o {{id: 'acme'}}) CREATE (o)-[:HAS_CEO]->(:Person {{name: '{name}'}})"
            )
        return changes(on(MONDAYS[n]))

    week(0, "Andy Okafor")
    for n, name in enumerate(["Dr. Andrew R. Okafor", None, "Andrew Okafor"], 1):
        assert "Nothing has changed" in week(n, name)
    assert "chief executive is now Mary Okafor, in place of Andrew Okafor." in week(
        4, "Mary Okafor"
    )


@pytest.mark.parametrize(("listed", "rest"), [(1000, "20 more"), (30, "more")])
def test_changes_are_counted_only_in_a_whole_list(plan, graph, monkeypatch, listed, rest):
    monkeypatch.setattr("kgreport.reporting.groups.LISTED", listed)
    [riverton] = graph.values("MATCH (c:City {name: 'Riverton'}) RETURN c.id")
    for n in range(30):
        graph.company(f"Firm {n}", riverton, isPublic=False, nbrEmployees=100 + 2 * n)
    on(MONDAYS[0])
    graph.run("MATCH (o:Organization) SET o.nbrEmployees = o.nbrEmployees + 1")
    assert f"lesser changes in the figures of {rest} companies" in changes(on(MONDAYS[1]))


def test_stories_and_outlets_are_not_counted_since_a_search_gives_only_some(plan, web):
    deeds = [
        "is sued over a spill",
        "recalls 9,000 phones",
        "names a new CFO",
        "is hit by ransomware",
    ]
    deeds += ["raises its dividend", "to cut 2,000 jobs", "Q4 profit tops estimates"]
    deal = [item("Globex to acquire Initech for $2 billion", ago(1), source=s, url=f"https://{s}.example") for s in ("Ab", "Cd", "Ef", "Gh")]  # fmt: skip
    web.news["Globex"] = results(*deal, *(item(f"Globex {deed}", ago(2)) for deed in deeds))
    told = changes(run_digest())
    assert "Globex Corporation: lesser stories are not shown." in told and " and others)" in told


def test_half_an_import_is_not_compared(plan, graph):
    on(MONDAYS[0])
    graph.run("MATCH (o {id: 'acme'}) DETACH DELETE o CREATE (:KgreportImport {source: 'x.csv'})")
    told = changes(on(MONDAYS[1]))
    assert "The import of x.csv is incomplete" in told and "Acme" not in told
    graph.run("MATCH (run:KgreportImport) DELETE run")
    assert "No longer on the list: Acme Devices, Inc." in on(MONDAYS[2])["markdown"]


@pytest.mark.indexed
def test_a_failing_subject_or_import_stops_no_other(plan, graph, kgreport):
    Path("firms.csv").write_text("name,city,industry,employees\nHooli,Lyon,Banks,5\n")
    more = '[[subject]]\ncity = "Atlantis"\n[[subject]]\ncity = "Lyon"\n'
    more += '[[import]]\ncompanies = "gone.csv"\n[[import]]\ncompanies = "firms.csv"\n'
    plan(subjects=SUBJECTS + more + 'country = "France"\n')
    page = kgreport("digest", "run", "--strict", code=3).stdout
    assert "Atlantis failed: " in page and "The import of gone.csv failed: " in page
    assert "| Hooli | 5 |" in page and "| Tinker Labs | 85 |" in page


def test_with_no_subject_left_nothing_is_recorded(plan, hook):
    plan(hook.address, subjects='[[subject]]\ncity = "Atlantis"')
    with pytest.raises(KgreportError, match="every subject"):
        run_digest()
    assert not hook.posts and not Path("digests").exists()


def test_a_week_is_sent_once_unless_forced(plan, graph, hook):
    plan(hook.address)
    Path("digest.toml").write_text(Path("digest.toml").read_text().replace("UTC", "Asia/Tokyo"))
    first = on(MONDAYS[0])
    assert on(MONDAYS[0], force=True)["markdown"] == first["markdown"]
    graph.run("MATCH (o {id: 'acme'}) SET o.nbrEmployees = 7200")
    again = on(MONDAYS[1] - dt.timedelta(1), hour=14)
    assert (again["markdown"], again["is_new"], len(hook.posts)) == (first["markdown"], False, 2)

    monday_in_tokyo = on(MONDAYS[1] - dt.timedelta(1), hour=16)
    assert monday_in_tokyo["week"] == "2024-W12" and "is now 7,200" in changes(monday_in_tokyo)
    assert "is now 7,200" in changes(on(MONDAYS[1], force=True))
    assert len(hook.posts) == 4


def test_a_dry_run_sends_and_records_nothing(plan, hook):
    plan(hook.address)
    assert "first digest" in run_digest(dry_run=True)["markdown"]
    assert not hook.posts and not Path("digests").exists()
    assert run_digest()["is_new"]


def test_only_what_is_owed_is_sent_and_no_secret_is_shown(
    plan, kgreport, mailbox, hook, monkeypatch
):
    plan(hook.address + "/${TOKEN}", mailbox.address)
    assert "send[1] needs the variable TOKEN" in kgreport("digest", "run", code=2).stderr
    monkeypatch.setenv("TOKEN", "s3cret")
    hook.answer = 500
    failed = kgreport("digest", "run", code=1)
    assert "Could not send to send[1] (JSON): it answered HTTP 500." in failed.stderr
    hook.answer = 200
    done = kgreport("digest", "run")
    assert [post["path"] for post in hook.posts] == ["/s3cret"] and len(mailbox.messages) == 1
    stored = [path.read_bytes() for path in Path().rglob("*") if path.is_file()]
    assert "s3cret" not in failed.stderr + done.stderr + done.stdout + str(stored)


def test_a_week_that_was_not_delivered_goes_with_the_next(plan, mailbox):
    plan(mailbox.address)
    mailbox.is_down = True
    with pytest.raises(KgreportError, match="still owed"):
        on(MONDAYS[0])
    mailbox.is_down = False
    on(MONDAYS[1])
    late, new = (mail.get_body("plain").get_content() for mail in mailbox.messages)
    assert "Globex opens a chip plant" in late and "Nothing has changed since 11 March" in new


def test_two_runs_at_once_send_once(plan, kgreport, hook):
    plan(hook.address)
    runs = [kgreport.begin("digest", "run") for _ in range(2)]
    pages = {run.communicate()[0] for run in runs}
    assert [run.returncode for run in runs] == [0, 0] and len(pages) == len(hook.posts) == 1


def killed_at(step):
    owner, name = f"kgreport.{step}".rsplit(".", 1)
    setattr(
        pkgutil.resolve_name(owner), name, lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
    )
    run_digest()


@pytest.mark.parametrize(
    ("step", "copies"),
    [
        ("digests.making.compare", 1),
        ("state.Outbox.owe", 1),  # inside the transaction that records the digest
        ("digests.folder.write_atomically", 1),
        ("digests.ledger.Ledger.mark_written", 1),
        ("sources.delivery.Target.send", 1),
        ("state.Outbox.sent", 2),  # sent, and not yet recorded
    ],
)
def test_a_killed_run_loses_nothing(plan, graph, hook, step, copies):
    on(ago(7))
    plan(hook.address)
    graph.run("MATCH (o {id: 'acme'}) SET o.nbrEmployees = 7200")
    (killed := apart(killed_at, step)).join(300)
    assert killed.exitcode == -signal.SIGKILL
    done = run_digest()
    assert ["is now 7,200" in post["message"] for post in hook.posts] == [True] * copies
    assert all("is now 7,200" in Path(file).read_text() for file in done["files"])
    assert Path("digests/index.md").read_text().count("Weekly digest") == 2


def test_a_headline_stays_text_in_mail_and_webhooks(plan, graph, mailbox, hook):
    title = "Globex to acquire <script>x</script> <!channel> <@U1> [a](http://evil.example)"
    graph.article("globex", title, str(ago(1)), url="https://news.example/1")
    plan(mailbox.address, hook.address)
    run_digest()
    html = mailbox.messages[0].get_body("html").get_content()
    assert "&lt;script&gt;" in html and 'href="http://evil' not in html
    assert not re.search("<[!@]", hook.posts[0]["message"])


def test_a_digest_has_a_models_opinion_if_its_file_asks(plan, model):
    plan(top='model = "openai/scripted"\nanalysis = true')
    model.script = lambda request: claims(
        analysis=[{"text": "It may set prices.", "rests_on": [1]}]
    )
    assert "It may set prices. *(A language model's judgement" in on(MONDAYS[0])["markdown"]


def test_the_crew_chooses_a_summary(plan, model):
    plan(top='model = "openai/scripted"')
    model.says("-", "-", f"They have 12 employees. {claims(('total', 'revenue'))}")
    page = run_digest()["markdown"]
    assert "worldwide revenue comes to $20 billion" in page and "12 employees" not in page


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[subject]]\ncity = 'A'", "graph is missing"),
        ("graph = 'g'\nouptut = 'x'", "ouptut is not a key. Write output"),
        ("graph = 'g'\n[[subject]]\ncity = 'A'\nsend = []", "subject[1].send belongs above"),
        ("graph = 'g'\n[subject]\ncity = 'A'", "subject: begin each one with [[subject]]"),
        ("graph = 'g'\n[[subject]]\ncity = 'A'\ntop = 99", "subject[1].top: "),
        ("graph = 'g'\n[[subject]]\ncity = 'A'\ncompany = 'B'", "subject[1]: a company stands"),
        ("graph = 'g'\ntimezone = 'Mars/Base'", "timezone: write a zone"),
        ("graph = 'g'\nanalysis = true" + SUBJECTS, "analysis needs a model"),
        ("graph = 'g'\nmodel = 'gpt'", "model: Unknown model"),
        ("graph = 'g'\nsend = ['x://s3cret']" + SUBJECTS, "send[1] is not an address"),
        ("graph = 'g'" + SUBJECTS + "[[import]]\nnews = 'a'\ntype = 'b'", "import[1]: type is no"),
        ("graph = g", "not valid TOML"),
        ("format = 2", "newer kgreport"),
    ],
)
def test_a_mistake_is_named_by_its_key(text, message):
    Path("digest.toml").write_text(text)
    with pytest.raises(UsageError, match=re.escape(message)) as refusal:
        run_digest()
    assert "s3cret" not in str(refusal.value)


def test_state_of_a_newer_format_or_damaged_is_refused(plan):
    run_digest()
    with sqlite3.connect("home/state.sqlite3") as state:
        state.execute("PRAGMA user_version = 99")
    with pytest.raises(KgreportError, match="newer kgreport"):
        run_digest()
    Path("home/state.sqlite3").write_text("not a database " * 100)
    with pytest.raises(KgreportError, match="move it away"):
        run_digest()


def test_init_takes_examples_from_the_graph_and_overwrites_nothing(town, kgreport):
    kgreport("digest", "init")
    assert "exists already" in kgreport("digest", "init", code=2).stderr
    result = run_digest()
    assert "Computer Hardware Companies in Riverton" in result["markdown"] and not result["gaps"]


@pytest.mark.early
def test_the_cron_line_delivers_with_a_bare_environment_and_a_stopped_graph(
    starter, kgreport, hook, tmp_path
):
    (folder := tmp_path / "it's 100% ours").mkdir()
    kgreport("digest", "init", file := folder / "digest.toml")
    head = file.read_text().replace("send = [", 'send = ["${HOOK}",').partition("\n[[subject]]")[0]
    file.write_text(head + '\n[[subject]]\ncompany = "Boeing"')
    (folder / ".env").write_text(f"HOOK={hook.address}")
    printed = kgreport("digest", "schedule", file, "--for", "cron").stdout
    *when, command = printed.splitlines()[-1].split(" ", 5)
    assert when == ["0", "7", "*", "*", "1"] and not re.search(r"(?<!\\)%", command)
    starter.stop()
    bare = [
        "env",
        "-i",
        f"JAVA_TOOL_OPTIONS={SHORT_LIVED}",
        "/bin/sh",
        "-c",
        command.replace("\\%", "%"),
    ]
    subprocess.run(bare, stdin=subprocess.DEVNULL, cwd="/", check=True)
    [post] = hook.posts
    assert "Boeing" in post["message"] and "Not checked" not in post["message"]


def test_each_scheduler_gets_an_entry_with_absolute_paths_and_no_secret(kgreport, monkeypatch):
    monkeypatch.setenv("HOOK", "s3cret")
    head = 'timezone = "Asia/Tokyo"\nsend = ["${HOOK}"]\n'
    Path("digest.toml").write_text(head + 'graph = "local"' + SUBJECTS)
    file = str(Path("digest.toml").resolve())

    def entry(scheduler, code=0):
        done = kgreport("digest", "schedule", "--for", scheduler, code=code)
        assert "s3cret" not in done.stdout + done.stderr
        return done.stdout or done.stderr

    job = plistlib.loads(entry("launchd").encode())
    assert job["ProgramArguments"][::6] == [sys.executable, file]
    assert job["EnvironmentVariables"]["KGREPORT_HOME"] == os.environ["KGREPORT_HOME"]
    units = configparser.ConfigParser(strict=False, interpolation=None)
    units.read_string(entry("systemd"))
    assert units["Service"]["ExecStart"].endswith(f'"{file}"')
    assert units["Timer"]["OnCalendar"] == "Mon 07:00 Asia/Tokyo"
    assert f"-Execute '{sys.executable}'" in entry("windows")
    assert "GitHub cannot reach it" in entry("github", code=2)

    Path("digest.toml").write_text(head + 'graph = "neo4j+s://db.example"' + SUBJECTS)
    workflow = yaml.safe_load(entry("github"))
    assert workflow[True]["schedule"] == [{"cron": "0 22 * * 0"}]
    *_, run, keep = workflow["jobs"]["digest"]["steps"]
    assert list(run["env"])[:2] == ["HOOK", "NEO4J_PASSWORD"] and "state.sqlite3" in keep["run"]
    job = workflow["jobs"]["digest"]
    actions = {step["uses"]: step["with"] for step in job["steps"] if "uses" in step}
    # The first releases for Node 24 were v5, v6 and v5.
    assert list(actions) == ["actions/checkout@v6", "actions/setup-python@v6", "actions/cache@v5"]
    assert job["env"]["KGREPORT_CACHE"].endswith(f"/{actions['actions/cache@v5']['path']}")


def test_the_github_workflow_passes_every_setting_that_a_digest_reads(kgreport, monkeypatch):
    monkeypatch.setenv("SEC_USER_AGENT", "Pat O'Neil #1 pat@example.com")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://me:s3cret@gateway.example/v1")
    monkeypatch.setenv("OLLAMA_HOST", "localhost:11434")
    passed = {}
    for provider in ("openai", "anthropic"):
        head = f'graph = "neo4j+s://db.example"\nmodel = "{provider}/m"'
        Path("digest.toml").write_text(head + SUBJECTS)
        workflow = yaml.safe_load(kgreport("digest", "schedule", "--for", "github").stdout)
        job = workflow["jobs"]["digest"]
        passed |= job["env"] | job["steps"][-2]["env"]

    folders = ("agents", "app", "core", "kg", "sources", "tools")
    files = (file for name in folders for file in (ROOT / name).rglob("*.py"))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    read = set(re.findall(r'(?:settings\.get|self\.get|_positive)\("([A-Z0-9_]+)"', source))
    in_the_file = {"KGREPORT_GRAPH", "NEO4J_URI", "KGREPORT_MODEL"}
    assert read - passed.keys() == in_the_file | {"KGREPORT_QUERIES"}
    assert passed["SEC_USER_AGENT"].endswith("|| 'Pat O''Neil #1 pat@example.com' }}")
    assert passed["OLLAMA_HOST"] == "${{ secrets.OLLAMA_HOST || vars.OLLAMA_HOST }}"
    assert "s3cret" not in str(passed)


@pytest.mark.indexed
def test_a_new_year_is_news_a_correction_is_not_and_a_screen_tells_who_came_and_went(graph, own):
    Path("digest.toml").write_text(
        f'graph = "{own}"\n[[subject]]\ncompany = "Acme"\n'
        '[[subject]]\nscreen = { where = "rating >= 4", sort = "net_income" }\n'
        '[[import]]\ncompanies = "firms.csv"\nrevenue_unit = "million"\nmeasure = { rating = "Stars" }\n'
    )

    def week(n, rows):
        Path("firms.csv").write_text("name,year,revenue,profit,Stars\n" + rows)
        told = re.findall(r"^(?:- (.*)|\d\. \*\*(.*?)\*\*)", changes(on(MONDAYS[n])), re.M)
        return sorted(map("".join, told))

    assert week(0, "Acme,2021,90,,\nAcme,2022,100,5,\nBolt,2022,50,1,4\nCore,2022,20,2,3") == []
    assert week(1, "Acme,2021,95,,\nAcme,2023,120,5,\nBolt,2023,50,1,2\nCore,2023,20,2,5") == [
        "Acme: revenue for 2023 is $120 million, up 20.0% from $100 million in 2022; net income is $5 million, as it was; "
        "revenue for 2021 is corrected to $95 million, from $90 million.",
        "Entered the list: Core.",
        "Left the list: Bolt.",
    ]
    assert week(2, "Acme,2023,120,-5,") == [
        "Acme: net income for 2023 is corrected to -$5 million, from $5 million."
    ]


def test_one_that_falls_below_a_screens_cut_has_not_left_the_list(graph, own):
    Path("digest.toml").write_text(
        f'graph = "{own}"\n[[subject]]\nscreen = {{ where = "revenue > 1M", top = 2 }}\n'
        '[[import]]\ncompanies = "firms.csv"\nrevenue_unit = "million"\n'
    )
    Path("firms.csv").write_text("name,year,revenue\nAcme,2022,90\nBolt,2022,50\nCore,2022,20")
    on(MONDAYS[0])
    Path("firms.csv").write_text("name,year,revenue\nAcme,2023,90\nBolt,2023,50\nCore,2023,70")
    told = changes(on(MONDAYS[1]))
    assert "Left the top two: Bolt." in told and "Entered the top two: Core." in told
    assert "the list" not in told
