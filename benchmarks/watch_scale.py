"""How the time of `kgreport watch` grows with its feed: 200, 2,000 and 20,000 items.

    uv run python benchmarks/watch_scale.py [SHAPE]...

Each run is a whole command with a new memory, on seeded headlines of the last five days. Nearly all
are weighty, which is the slow case: only those are compared with what was told.
"""

import datetime as dt
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import pairwise, product
from pathlib import Path

SIZES = (200, 2_000, 20_000)
MOST = 12  # times as long, at each step
SYLLABLES = ("bor", "cal", "dun", "fen", "gol", "har", "jas", "kel", "lum", "mar", "nov", "pel")
NAMES = ["".join(parts).title() for parts in product(SYLLABLES, repeat=4)]
HEADLINES = (
    "{a} to cut {n} jobs at its {b} unit",
    "{a} agrees to acquire {b} for ${n} million",
    "{a} sued by {b} over patent {n}",
    "{a} quarterly profit rises to ${n} million",
    "{a} recalls {n} {b} routers",
    "{a} names {b} as CEO",
)
# How many companies the items are about, whether they are tagged, and the command's arguments.
SHAPES = {
    "one-company": (1, True, []),
    "500-tickers": (500, True, []),
    "3000-tickers": (3000, True, []),
    "all-different": (20_000, True, []),
    "untagged": (500, False, []),
    "topic": (500, False, ["--topic", "jobs", "--topic", "patent"]),
}


def line(rng: random.Random, number: int, companies: int, is_tagged: bool) -> str:
    name = NAMES[rng.randrange(companies)]
    title = rng.choice(HEADLINES).format(a=name, b=rng.choice(NAMES), n=rng.randrange(100, 9999))
    day = dt.datetime.now(dt.UTC).date() - dt.timedelta(rng.randrange(5))
    item = {"title": title, "url": f"https://wire.example/{number}", "date": str(day)}
    return json.dumps(item | {"tickers": [name.upper()] if is_tagged else []}) + "\n"


def seconds(size: int, companies: int, is_tagged: bool, arguments: list[str]) -> float:
    rng = random.Random(size)
    with tempfile.TemporaryDirectory() as home:
        feed = Path(home, "feed.jsonl")
        feed.write_text("".join(line(rng, n, companies, is_tagged) for n in range(size)))
        command = ["watch", "--once", "--no-web", "--no-model", "--feed", str(feed), *arguments]
        start = time.monotonic()
        subprocess.run(
            [sys.executable, "-m", "kgreport", *command],
            env=os.environ | {"KGREPORT_HOME": home},
            capture_output=True,
            check=True,
        )
        return time.monotonic() - start


def main() -> None:
    worst = 0.0
    for shape in sys.argv[1:] or SHAPES:
        times = [seconds(size, *SHAPES[shape]) for size in SIZES]
        steps = [later / earlier for earlier, later in pairwise(times)]
        worst = max(worst, *steps)
        cells = [*(f"{t:.1f} s" for t in times), " and ".join(f"{step:.1f}" for step in steps)]
        print("|", shape, "|", " | ".join(cells), "|", flush=True)
    sys.exit(worst > MOST)


if __name__ == "__main__":
    main()
