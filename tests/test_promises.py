"""The two promises. Each folder under `released/` was written by that release's own commands.

A release's `state.sql` is a dump of its `state.sqlite3`, with "{plan}" for the path of `digest.toml`.
"""

import datetime as dt
import gzip
import json
import re
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
import time_machine
from support import surface

import kgreport
from kgreport.core.records import CompanyRecord

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
KINDS = ("city", "industry", "company", "screen", "comparison", "analysis")
# Flags that no doc or help showed, and that did nothing.
UNDOCUMENTED = [
    ["kgreport screen", "--no-model"],
    ["kgreport screen", "--strict"],
    ["kgreport compare cities", "--no-model"],
    ["kgreport compare companies", "--no-model"],
    ["kgreport watch", "--company"],
]
REPORTS = [path for folder in RELEASES for kind in KINDS for path in folder.glob(f"{kind}.json")]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def saved(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def lost(old, new, path=""):
    """Where `new` lacks or changes something of `old`. It may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for pair in zip(old, new, strict=True) for at in lost(*pair, f"{path}[]")]
    return [] if old == new else [path]


def unpadded(evidence, kind):
    """Releases gave three kinds of report each other's keys, and two figures a key of their own.

    They also noted which of two ways had grouped the news, and there is only one.
    """
    others = {
        "city": {"dossier", "country", "hubs"},
        "industry": {"dossier", "city", "within_km", "nearby", "city_industries", "local"},
        "company": {"city", "within_km", "nearby", "city_industries", "country", "totals", "comparison", "linked", "main", "local", "hubs", "local_outcome"},
    }.get(kind, set())  # fmt: skip
    return gathered({key: value for key, value in evidence.items() if key not in others})


def gathered(part):
    if isinstance(part, list):
        return list(map(gathered, part))
    if not isinstance(part, dict):
        return part
    part = {key: gathered(value) for key, value in part.items() if key != "grouped_plainly"}
    if "revenue" in part and "employees" in part and part.keys() & {"id", "organizations"}:
        own = {name: part.pop(name) for name in ("revenue", "employees")}
        part["figures"] = {name: f for name, f in own.items() if f} | part.get("figures", {})
    return part


def test_every_command_and_flag_is_still_there(release):
    now = surface.commands()
    for command, parameters in saved(release, "surface.json")["commands"].items():
        arguments = [p for p in now[command] if not p["names"]]
        for old in (p for p in parameters if [command, *p["names"]] not in UNDOCUMENTED):
            fitting = (p for p in now[command] if set(old["names"]) <= set(p["names"]))
            new = next(fitting) if old["names"] else arguments.pop(0)
            assert new["is_flag"] == old["is_flag"] and set(old["choices"]) <= set(new["choices"])
        assert sum(p["required"] for p in now[command]) <= sum(p["required"] for p in parameters)


@pytest.mark.xdist_group("model")  # where CrewAI is imported already
def test_every_public_signature_still_takes_what_it_took(release):
    now = surface.python()
    for name, old in saved(release, "surface.json")["python"].items():
        for key, (kind, default) in old.items():
            default = None if key == "within" else default  # the changelog has its upgrade step
            assert now[name][key][0] == kind and default in (None, "optional", now[name][key][1]), (
                name
            )
        in_order = [key for key in old if old[key][0] != "KEYWORD_ONLY"]
        assert list(now[name])[: len(in_order)] == in_order, name
        assert all(now[name][key][1] for key in now[name].keys() - old), name


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_saved_report_opens_whole_in_every_format(path):
    report = kgreport.load_report(path)
    brand = next(path.parent.glob("brand.toml"), None)
    old = saved(path.parent, path.name)
    assert not lost(old | {"evidence": unpadded(old["evidence"], old["kind"])}, report.data)
    assert "$18.4 billion" in report.markdown()
    assert path.stem == "analysis" or not report.verify(report.markdown())
    for suffix in ("html", "pdf", "docx", "xlsx"):
        report.save(f"report.{suffix}", brand=brand if suffix != "xlsx" else None)
    assert not brand or "Example Advisory" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.early
def test_a_graph_its_export_a_digest_and_a_watch_go_on(release):
    with tarfile.open(release / "home.tar.xz") as packed:
        packed.extractall("home", filter="data")
    plan = Path(shutil.copy(release / "digest.toml", "digest.toml")).resolve()
    with closing(sqlite3.connect("home/state.sqlite3")) as state:
        state.executescript((release / "state.sql").read_text("utf-8").replace("{plan}", str(plan)))
    city = saved(release, "city.json")
    day = dt.datetime.fromisoformat(city.pop("evidence")["made"] + "T12:00Z")

    assert not lost(city, kgreport.city_report("Dayton", "software", graph="local").data)
    kgreport.export_graph("again.gz")
    assert is_whole(release / "export.jsonl.gz", "again.gz")
    # One figure has a date and no year, which version 1 did not tell from the day of its import.
    updated = [kgreport.import_companies(release / "firms.csv")["updated"] for _ in "12"]
    assert updated == ([1, 0] if release.name == "v1" else [0, 0])

    Path("new.csv").write_text("name,ticker,employees,year\nGlobex Corporation,GBX,53000,2025\n")
    kgreport.import_companies("new.csv", publisher="firms.csv")
    with time_machine.travel(day):
        assert not kgreport.run_digest()["is_new"]
        assert not list(kgreport.watch(feeds=[release / "feed.jsonl"]))
    with time_machine.travel(day + dt.timedelta(7)):
        changes = kgreport.run_digest()["markdown"].partition("## Where things stand")[0]
    [change] = [line for line in changes.splitlines() if line.startswith(("- ", "1. ", "2. "))]
    assert re.fullmatch(
        r"1\. \*\*Globex Corporation: .*employees (for 2025 )?is (now )?53,000.* 52,000.*", change
    )


@pytest.mark.indexed
def test_an_export_restores_whole(release, own):
    kgreport.restore_graph(release / "export.jsonl.gz", graph=own)
    kgreport.export_graph("again.gz", graph=own)
    assert is_whole(release / "export.jsonl.gz", "again.gz")


def is_whole(old, new):
    """A migration adds properties and keys, and rewrites the claims. No fact or link changes."""
    kept = {key for entry in entries(old) for key in entry["properties"]} - {"format", "claims"}
    return lines(old, kept) == lines(new, kept) and not lost(claims(old), claims(new))


def claims(path):
    """Each source's claim on each company, but for the industries, which are worked out anew."""
    companies = (e["properties"] for e in entries(path) if "claims" in e["properties"])
    each = (
        (company["id"], json.loads(text)) for company in companies for text in company["claims"]
    )
    return {
        (key, claim["source"], claim.get("is_reference")): CompanyRecord.model_validate(
            claim
        ).model_dump(exclude_defaults=True, exclude={"categories"})
        for key, claim in each
    }


def entries(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))[1:-1]


def lines(path, keys):
    """An export's nodes, and its links with their nodes, whatever their numbers and order."""
    found = entries(path)
    for entry in found:
        entry["properties"] = {k: v for k, v in entry["properties"].items() if k in keys}
        if entry.get("labels") == ["KgreportGraph"]:  # it gains a table of sources
            entry["properties"].pop("sources", None)
        if entry.get("labels") == ["Person"]:  # one known by name alone is now one company's
            del entry["properties"]["id"]
    nodes = [entry for entry in found if "labels" in entry]
    found = [entry for entry in found if entry.get("labels") != ["KgreportKey"]]
    whole = (entry | {"ends": [nodes[n] for n in entry.get("ends", ())]} for entry in found)
    return sorted(json.dumps(entry, sort_keys=True) for entry in whole)
