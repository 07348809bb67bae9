"""A warm report with no web and no model, against a script that only runs one query.

uv run python benchmarks/startup.py
"""

import os
import statistics
import subprocess
import sys
import time

from kgreport.core.settings import Settings
from kgreport.tools.graph import open_graph

RUNS = 20
BASELINE = """
import os, neo4j
with neo4j.GraphDatabase.driver(os.environ["URI"], auth=("neo4j", os.environ["PASSWORD"])) as d:
    d.execute_query("MATCH (c:City) RETURN count(c)", database_="neo4j")
"""


def main() -> None:
    with open_graph(Settings.load(graph="starter")) as graph:
        secrets = {"URI": graph.address.uri, "PASSWORD": graph.address.password or ""}
    report = ["-m", "kgreport", "city", "--graph", "starter", "--no-web", "--no-model"]
    commands = {
        "baseline": ["-c", BASELINE],
        "small report": [*report, "Seattle", "Computer Hardware Companies"],
        "large report": [*report, "Tokyo", "Manufacturing Companies"],
        "--help": ["-m", "kgreport", "--help"],
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(RUNS):  # in turns, so that a busy moment costs each side alike
        for name, arguments in commands.items():
            start = time.perf_counter()
            command = [sys.executable, *arguments]
            subprocess.run(command, env=os.environ | secrets, check=True, capture_output=True)
            seconds[name].append(time.perf_counter() - start)
    baseline = statistics.median(seconds["baseline"])
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name:14}{median:6.2f} s {median / baseline:6.2f} times the baseline")


if __name__ == "__main__":
    main()
