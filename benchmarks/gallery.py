"""Each kind of page in each format, to look at; and the time that a comparison takes.

    uv run python benchmarks/gallery.py FOLDER [--graph NAME] [--brand FILE]
    uv run python benchmarks/gallery.py --time

Prices, headlines and job figures are made up, and come through the tests' loopback proxy.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest import mock

import trustme

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.bls import EVERY_JOB, Bls
from support.web import Web, ago, chart, item, profile, results

from kgreport.core.settings import Settings
from kgreport.sources.jobs import areas, naics

PAGES = {
    "seattle": ["city", "Seattle", "Computer Hardware Companies"],
    "houston": ["city", "Houston", "oil and gas"],
    "economy": ["city", "Denver"],
    "semiconductors": ["industry", "semiconductors"],
    "boeing": ["company", "Boeing"],
    "cities": ["compare", "cities", "Austin", "Raleigh", "Denver", "--industry", "software"],
    "companies": ["compare", "companies", "Nvidia", "AMD", "Intel"],
    "screen": ["screen", "--region", "Texas", "--where", "revenue > 10B"],
    "one": ["city", "Wolfsburg"],
}
INDUSTRIES = (
    "Computer Hardware Companies",
    "Oil and Gas Companies",
    "Semiconductor Companies",
    "Software Companies",
)
EVENTS = (
    "reports a rise in quarterly profit",
    "agrees to buy a smaller rival",
    "is sued over a patent",
)


def statistics() -> Bls:
    bls, metros = Bls(), ("C4266", "C2642", "C1242", "C3958", "C1974", "C4194")
    for year in range(2021, 2026):
        asked = [code for name in INDUSTRIES for code in naics.in_year(naics.of(name), year)]
        others = naics.groups()[:40] if year == 2025 else []
        for code in (EVERY_JOB, naics.ALL, *asked, *others):
            size, pay = (300_000, 75_000) if code in (EVERY_JOB, naics.ALL) else (900, 140_000)
            bls.add(
                "US000",
                code,
                year,
                round(size * 500 * 1.01 ** (year - 2021)),
                pay=pay,
                sites=size * 30,
                added=size * 5,
            )
            for metro in metros:
                own = random.Random(
                    f"{metro} {naics.in_year([code], 2025) if size < 1000 else code}"
                )
                weight, pace = (
                    own.lognormvariate(0.5, 0.8) if size < 1000 else 1,
                    own.uniform(0.97, 1.08),
                )
                for county in areas.counties(metro, 2025):
                    jobs = round(size * weight * pace ** (year - 2021) * own.uniform(0.2, 1.5))
                    bls.add(
                        county,
                        code,
                        year,
                        jobs,
                        pay=round(pay * pace**4),
                        sites=jobs // 25,
                        added=round(jobs - jobs / pace),
                    )
    return bls


@contextmanager
def scripted_web(delay: float = 0) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, Web(authority := trustme.CA()) as far:
        authority.cert_pem.write_to_path(certificate := f"{folder}/ca.pem")
        far.elsewhere, plain = statistics(), far.answer

        def answer(host: str, path: str, query: dict[str, str]) -> object:
            time.sleep(delay)
            symbol = path.rpartition("/")[2]
            own, price = random.Random(symbol), 100.0
            if "/finance/chart/" in path:
                return chart(
                    {ago(n): (price := price * own.gauss(1.0005, 0.015)) for n in range(400, 0, -1)}
                )
            if "/quoteSummary/" in path:
                return profile(
                    symbol,
                    marketCap=1.3e11,
                    currency="USD",
                    financialCurrency="USD",
                    revenueGrowth=0.12,
                    grossMargins=0.2,
                )
            if path == "/news.js":
                name = query["q"].replace('"', "")
                return results(
                    *(item(f"{name} {event}", ago(3 + 9 * n)) for n, event in enumerate(EVENTS))
                )
            return plain(host, path, query)

        far.answer = answer
        variables = dict.fromkeys(("HTTPS_PROXY", "https_proxy", "DDGS_PROXY"), far.url)
        variables |= dict.fromkeys(
            ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"), certificate
        )
        with mock.patch.dict(os.environ, variables | {"KGREPORT_NO_WEB": ""}):
            yield


def run(*arguments: object) -> float:
    begun = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "kgreport", *map(str, arguments)],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return time.perf_counter() - begun


def timed(graph: str) -> None:
    import diskcache

    def uncached(arguments: list[str]) -> float:
        with diskcache.Cache(Settings.load().home / "web") as cache:
            cache.clear()
        return run(*arguments, "--graph", graph)

    with scripted_web(0.3):
        pairs = [
            (uncached(["city", "Austin", "software"]), uncached(PAGES["cities"])) for _ in range(4)
        ]
    one, three = (median(times) for times in zip(*pairs[1:], strict=True))
    print(f"One city {one:.1f} s, three compared {three:.1f} s: {three / one:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?", default=Path())
    parser.add_argument("--graph", default="starter")
    parser.add_argument("--brand")
    parser.add_argument("--time", action="store_true")
    given = parser.parse_args()
    if given.time:
        return timed(given.graph)
    with scripted_web():
        for name, arguments in PAGES.items():
            run(*arguments, "--graph", given.graph, "-o", saved := given.folder / f"{name}.json")
            for suffix in (".html", ".pdf", ".docx"):
                run(
                    "render",
                    saved,
                    "-o",
                    saved.with_suffix(suffix),
                    *(["--brand", given.brand] if given.brand else []),
                )
        if not (digest := given.folder / "digest.toml").exists():
            run("digest", "init", digest, "--graph", given.graph)
        run("digest", "run", digest, "--force")
    return None


if __name__ == "__main__":
    main()
