"""How much of a real model's prose survives the checker, on the ten saved reports.

uv run python benchmarks/model.py ollama/NAME [REPORT ...]

It prints each surviving sentence with its facts, and each rejected one with the reasons.
"""

import logging
import sys
from pathlib import Path

from kgreport.agents import roles
from kgreport.agents.quiet import quiet_crewai
from kgreport.core.settings import Settings
from kgreport.reports import data, render
from kgreport.reports.checker.documents import unsupported
from kgreport.reports.wording import Wording


def main(model: str, *names: str) -> None:
    logging.basicConfig(stream=sys.stdout, format="%(message)s")
    logging.getLogger("kgreport.agents").setLevel(logging.DEBUG)
    assignment = roles.Assignment(model, roles.load(), None, None)
    checked = dropped = 0
    for path in sorted(Path(__file__).with_name("reports").glob("*.json")):
        if names and path.stem not in names:
            continue
        print(f"\n== {path.stem}", flush=True)
        with quiet_crewai():
            from kgreport.agents import crew

            evidence = crew.write(data.load(path), assignment, Settings.load())
        wording, writing = Wording(evidence), evidence.writing
        for name, sentences in writing.sections.items():
            for sentence in sentences:
                facts = (wording.tell(wording.facts[key])[0] for key in sentence.facts)
                print(f"{name}: {sentence.text}", *facts, sep="\n      < ")
        print(
            writing.usage, "verify:", unsupported(render.markdown(evidence), evidence) or "passes"
        )
        checked, dropped = checked + writing.checked, dropped + writing.dropped
    print(f"\n{checked - dropped} of {checked} sentences survived ({1 - dropped / checked:.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
