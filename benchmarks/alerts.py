"""Replays real news day by day through `kgreport watch`, a new process for each day.

    uv run python benchmarks/alerts.py ../shared/data [--show]

The events, and which are important, are those of `labelled.py`. `--show` lists the alerts.
"""

import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections import defaultdict
from pathlib import Path

from labelled import Labelled, labelled

COMMAND = [sys.executable, "-m", "kgreport", "watch", "--once", "--feed", "-", "--format", "json"]


def replay(days: dict[object, list[Labelled]], home: str) -> list[dict]:
    alerts = []
    for _, items in sorted(days.items()):
        lines = (
            i.article.model_dump(mode="json", include={"title", "text", "url", "date"})
            | {"tickers": [i.symbol]}
            for i in items
        )
        done = subprocess.run(
            [*COMMAND, "--no-web", "--no-model"],
            input="\n".join(map(json.dumps, lines)),
            env=os.environ | {"KGREPORT_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        alerts += map(json.loads, done.stdout.splitlines())
    return alerts


def event(item: Labelled) -> tuple[str, str]:
    return item.symbol, item.id if item.event in "-?" else item.event


def sample(important: set[tuple[str, str]]) -> set[tuple[str, str]]:
    """Fifty, by their checksums."""
    return set(sorted(important, key=lambda key: zlib.crc32(" ".join(key).encode()))[:50])


def main() -> None:
    items = [item for item in labelled(Path(sys.argv[1])) if item.id.startswith("m")]
    days = defaultdict(list)
    for item in items:
        days[item.article.date].append(item)
    with tempfile.TemporaryDirectory() as home:
        alerts, again = replay(days, home), replay(days, home)

    by_title = {(" ".join(i.article.title.split()), i.symbol): i for i in items}
    by_link = {(i.article.url, i.symbol): i for i in items}
    told = [
        by_link.get((a["url"], a["ticker"])) or by_title[a["title"], a["ticker"]] for a in alerts
    ]
    events, important = set(map(event, told)), {event(i) for i in items if i.importance == 2}
    for alert in alerts if "--show" in sys.argv else ():
        print(alert["date"], alert["ticker"], alert["title"])
    print(f"{len(items)} articles on {len(days)} days gave {len(alerts)} alerts")
    print(f"Repeats of an event: {len(told) - len(events)}")
    print(f"Important events that alerted: {len(important & events)} of {len(important)}")
    print(f"Of a sample of 50: {len(sample(important) & events)}")
    print(f"Alerts labelled as noise: {sum(item.importance == 0 for item in told)}")
    print(f"Alerts in a second replay: {len(again)}")


if __name__ == "__main__":
    main()
