"""How many of a real model's claims reach the page, on ten reports from the starter graph.

uv run python benchmarks/model.py ollama/NAME [NUMBER ...]

Prices, headlines and job figures are made up, as in `gallery.py`. It prints what the crew added.
"""

import logging
import sys

from gallery import scripted_web

import kgreport
from kgreport.agents import roles
from kgreport.agents.quiet import quiet_crewai
from kgreport.core.settings import Settings

REPORTS = [
    (kgreport.city_report, "Minneapolis"),
    (kgreport.city_report, "Dallas"),
    (kgreport.city_report, "San Diego"),
    (kgreport.city_report, "Zurich"),
    (kgreport.city_report, "Atlanta"),
    (kgreport.industry_report, "airlines"),
    (kgreport.industry_report, "retail"),
    (kgreport.industry_report, "chemicals"),
    (kgreport.company_report, "Caterpillar"),
    (kgreport.company_report, "Adidas"),
]


def main(model: str, *numbers: str) -> None:
    with scripted_web():
        wanted = [report for n, report in enumerate(REPORTS) if not numbers or str(n) in numbers]
        plain = [make(*subject, graph="starter", no_model=True) for make, *subject in wanted]
    logging.basicConfig(stream=sys.stdout, format="%(message)s")
    logging.getLogger("kgreport.agents").setLevel(logging.DEBUG)
    settings = Settings.load(graph="starter")
    made = filled = unsupported = shorter = 0
    for before in plain:
        with quiet_crewai():
            from kgreport.agents import crew

            evidence = crew.write(before._evidence, roles.assign(model, settings), settings)
        after, writing = kgreport.Report(evidence), evidence.writing
        print("\n" + after.markdown().partition("\n")[0], writing.usage)
        for name, sentences in writing.sections.items():
            print(f"{name}:", *(sentence.text for sentence in sentences), flush=True)
        made, filled = made + writing.claims, filled + writing.claims - writing.unfilled
        unsupported += len(after.verify(after.markdown()))
        shorter += not _said(before) <= _said(after)
    print(f"\n{filled} of {made} claims are on the page ({filled / made:.0%}).")
    print(f"Unsupported sentences: {unsupported}. Reports that lost a line: {shorter}.")


def _said(report: kgreport.Report) -> set[str]:
    """Its lines, without the numbers of their sources."""
    body = report.markdown().partition("## Sources")[0]
    return {line.partition(" [")[0] for line in body.splitlines()}


if __name__ == "__main__":
    main(*sys.argv[1:])
