from pathlib import Path

from support import ROOT, manual


def test_the_tutorial_gives_what_it_shows(starter, kgreport, monkeypatch, proxy):
    monkeypatch.delenv("KGREPORT_NO_WEB")

    assert manual.follow(ROOT / "docs" / "tutorial.md", kgreport) == 7

    assert Path("houston.pdf").read_bytes().startswith(b"%PDF")
    assert {".html", ".pdf", ".docx"} <= {file.suffix for file in Path("digests").iterdir()}
    assert not proxy.hosts
