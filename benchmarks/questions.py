"""How many final answers of `ask` are right, against values that pandas works out.

    uv run python benchmarks/questions.py DATA [tuned|unseen] [ollama/NAME] [--misses]
    uv run python benchmarks/questions.py DATA --time

DATA is the folder with the Fortune 1000 and Forbes 2000 lists. They, and the made-up companies in
`answers/made/`, go into the local graphs fortune, forbes and made. A language model with no sight
of the grammar wrote the questions. `--misses` never lists those of `unseen.jsonl`.
"""

import datetime as dt
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any

import pandas as pd
import time_machine

import kgreport
from kgreport.core.text.names import company_key, fold
from kgreport.core.text.tokens import Lexicon

HERE = Path(__file__).with_name("answers")
TODAY = dt.datetime(2026, 12, 28, 12, tzinfo=dt.UTC)  # as the questions take it


def frames(data: Path) -> dict[str, dict[str, Any]]:
    """Imports each list, and gives the names that a question's expression may use."""
    fortune, forbes = (
        data / "companies/fortune1000_2024.csv",
        data / "open/lists/forbes2000_2024.csv",
    )
    made = {name: HERE / "made" / f"{name}.csv" for name in ("companies", "links", "news")}
    try:
        kgreport.find("Voltaine", graph="made")
    except kgreport.KgreportError:
        mapping = {"market_value": "MarketCap_Updated_M"}
        kgreport.import_companies(fortune, graph="fortune", mapping=mapping, year=2023)
        kgreport.import_companies(forbes, graph="forbes", revenue_unit="billion")
        for name, path in made.items():
            getattr(kgreport, f"import_{name}")(path, graph="made")
    df, links, news = map(pd.read_csv, made.values())
    return {
        "fortune": {"df": pd.read_csv(fortune)},
        "forbes": {"df": pd.read_csv(forbes)},
        "made": {"df": df, "now": df[df.year == df.year.max()], "links": links, "news": news},
    }


def has(text: str, value: object) -> bool:
    """A number may be rounded as it is written, to three digits or a tenth of a percent."""
    if isinstance(value, str):
        return any(f" {fold(name)} " in f" {fold(text)} " for name in {value, value.split("- ")[0]})
    for token in Lexicon().read(text):
        if token.kind in ("amount", "multiple"):
            scale = 0.01 if token.value.unit == "%" else 1
            is_negative = f"fell {token.text}" in text
            stated = token.value.value * scale * (-1 if is_negative else 1)
            if abs(stated - value) <= min(
                token.value.step * scale * 0.51, max(abs(value) * 0.006, 0.00051)
            ):
                return True
        elif value in (token.value, token.kind == "time" and token.value.year):
            return True
    return False


def is_right(case: dict[str, Any], expected: list[Any], found: dict[str, Any]) -> bool:
    text = found["answer"].partition("Read as:")[0].replace("\\", "")
    first = text.partition("\n")[0]
    names = [company_key(company["name"]) for company in found["companies"]]
    if case["kind"] == "cannot":
        return not found["answered"]
    if case["kind"] == "corrects":
        return found["corrected"] and all(has(first, value) for value in expected)
    if not found["answered"] or found["corrected"]:
        return False
    if case["kind"] in ("set", "ordered"):
        wanted = list(map(company_key, expected))
        if names and not set(names) & set(wanted) and "| Chief executive |" in text:
            return len(names) == len(expected) and all(has(text, value) for value in expected)
        if not names:  # people
            return all(has(text, value) for value in expected) and (
                len(expected) < 2 or has(text, len(expected))
            )
        if len(names) > 1 and len(wanted) < 2 and " against " in first:  # which is ahead
            return names[0] == wanted[0] and first.startswith(found["companies"][0]["name"])
        return names == wanted if case["kind"] == "ordered" else set(names) == set(wanted)
    if case["kind"] == "texts" and (lines := text.count("\n- ")) and "stor" in first:
        return lines == len(expected) and all(has(text, value) for value in expected)
    # One value must be in the first line, and not merely somewhere in a table.
    searched = text if len(expected) > 1 or first.startswith("- ") else first
    return all(has(searched, value) for value in expected)


def by_the_rule(case: dict[str, Any], names: dict[str, Any], answer: str) -> Iterator[list[Any]]:
    """The questions' expressions add a subsidiary beside its parent, which kgreport does not.

    Where an answer says that it left N subsidiaries out, this gives the expression's value without
    each N of them.
    """
    if not (said := re.search(r"(\d+) subsidiar\w+ \w+ not added", answer)):
        return
    owned = names["links"].query("type == 'subsidiary'").target
    for out in combinations(owned, int(said[1])):
        kept = {key: names[key][~names[key].name.isin(out)] for key in ("df", "now")}
        with suppress(LookupError, ValueError):
            yield eval(case["pandas"], {"pd": pd, **names, **kept})


def speed() -> None:
    """Whole commands and calls in this process, in turns, on a graph that is running."""
    commands = [
        ("city", "Houston"),
        ("ask", "Ten largest companies in Texas by revenue"),
        ("ask", "Which state has the most companies?"),
        ("ask", "Which company does Andrew Jassy run?"),
    ]
    whole, called = defaultdict(list), defaultdict(list)
    for name, text in commands * 7:
        start = time.perf_counter()
        flags = ["--graph", "fortune", "--no-model", "--no-web"]
        subprocess.run(["kgreport", name, text, *flags], check=True, capture_output=True)
        middle, options = (
            time.perf_counter(),
            {"graph": "fortune", "no_model": True, "no_web": True},
        )
        if name == "ask":
            kgreport.ask(text, **options)
        else:
            kgreport.city_report(text, **options).markdown()
        whole[text].append(middle - start)
        called[text].append(time.perf_counter() - middle)
    for text in whole:
        command, call = (statistics.median(times[text]) for times in (whole, called))
        print(f"{command:.2f} s as a command, {call:.3f} s as a call: {text}")


def main() -> None:
    data, *words = sys.argv[1:]
    model = next((word for word in words if "/" in word), None)
    tables = frames(Path(data))
    if "--time" in words:
        speed()
        return
    for name in [word for word in words if word in ("tuned", "unseen")] or ["tuned", "unseen"]:
        results, plain, ruled = Counter[str](), Counter[str](), 0
        for case in map(json.loads, (HERE / f"{name}.jsonl").read_text("utf-8").splitlines()):
            expected = eval(case["pandas"], {"pd": pd, **tables[case["graph"]]})
            options = {
                "graph": case["graph"],
                "model": model,
                "no_model": not model,
                "no_web": True,
            }
            try:
                with time_machine.travel(TODAY):
                    found = kgreport.ask(case["question"], **options)
                is_warned = not found["answered"]
                others = by_the_rule(case, tables[case["graph"]], found["answer"])
                if is_right(case, expected, found):
                    result = "right"
                elif any(is_right(case, values, found) for values in others):
                    result, ruled = "right", ruled + 1
                else:
                    result = "declined" if is_warned else "wrong"
            except kgreport.UsageError as error:
                found, result = (
                    {"answer": str(error)},
                    "right" if case["kind"] == "cannot" else "declined",
                )
            results[result] += 1
            plain[result] += case.get("style") == "plain"
            if result != "right" and name == "tuned" and "--misses" in words:
                first = found["answer"].replace("\n\n", " ").partition("\n")[0][:260]
                print(f"{result}: {case['question']} {str(expected)[:100]}\n    {first}")
                print(f"    Read as: {found.get('read_as')}")
        print(
            f"{name}, of {results.total()}: {results['right']} right, {results['declined']} declined or"
        )
        print(f"  answered in part with a warning, {results['wrong']} wrong with no warning")
        print(f"  {ruled} are right only since a subsidiary is not added beside its parent")
        if plain.total():
            print(
                f"  Of the {plain.total()} plainly worded: {plain['right']} right, {plain['wrong']} wrong"
            )


if __name__ == "__main__":
    main()
