import os
import subprocess

import pytest

pty = pytest.importorskip("pty")


def in_a_terminal(kgreport, *words):
    ours, theirs = pty.openpty()
    with (
        subprocess.Popen([*kgreport.argv, *words], stdout=theirs),
        os.fdopen(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        printed = b""
        try:
            while part := screen.read(4096):
                printed += part
        except OSError:  # how Linux says that the other end has closed
            pass
    return printed.decode()


def test_a_terminal_gets_a_laid_out_page_with_no_appendix(town, kgreport):
    shown, piped = in_a_terminal(kgreport, *town), kgreport(*town).stdout

    assert "Findings" in shown and "## Findings" not in shown and "MATCH" not in shown
    assert "## Findings" in piped and "MATCH" in piped
    assert "MATCH" in in_a_terminal(kgreport, *town, "--appendix")
