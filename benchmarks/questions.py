"""How often `ask` takes the right steps with the right parameters, on the starter graph.

    uv run python benchmarks/questions.py [ollama/NAME] [--misses]

A language model that had not seen the router wrote and labelled the questions. The rules are tuned
on `tuned.jsonl`. `--misses` lists its misses, and never those of `unseen.jsonl`.
"""

import datetime as dt
import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from kgreport.agents.choices import Chooser
from kgreport.asking import routing
from kgreport.asking.questions import Step
from kgreport.asking.spotting import spot
from kgreport.core.settings import Settings
from kgreport.tools.graph import open_graph

TODAY = dt.date(2026, 6, 17)  # as the labels take it


def as_label(step: Step) -> dict[str, str]:
    """A name that would make the command ask "which?" counts as wrong."""
    label = {"step": step.step}
    for slot, named in step.names.items():
        if slot != "city" or not step.company:
            value = named.key if slot == "country" else named.ticker or named.name
            label[slot] = f"{value}?" if named.candidates else value
    if step.step == "prices" and step.period.start:
        label |= {"start": str(step.period.start), "end": str(step.period.end)}
    return label


def main() -> None:
    model = next((word for word in sys.argv[1:] if "/" in word), None)
    sets = [word for word in sys.argv[1:] if word in ("tuned", "unseen")] or ["tuned", "unseen"]
    settings = Settings.load(graph="starter")
    chooser = Chooser(model, settings) if model else None
    right, asked, by_model = Counter(), Counter(), Counter()
    with open_graph(settings) as graph:
        for name in sets:
            path = Path(__file__).with_name("questions") / f"{name}.jsonl"
            for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
                route = routing.route(case["question"], partial(spot, graph), TODAY, chooser)
                got = list(map(as_label, route.steps))
                is_right = len(got) == len(case["steps"]) and all(s in got for s in case["steps"])
                group = name, case["language"]
                asked[group] += 1
                right[group] += is_right
                by_model[group] += route.by == "model"
                if not is_right and name == "tuned" and "--misses" in sys.argv:
                    print(case["question"], spot(graph, case["question"]).masked, got, sep="\n    ")
    for group, count in asked.items():
        print(*group, f"{right[group]} of {count} right; {by_model[group]} routed by the model")


if __name__ == "__main__":
    main()
