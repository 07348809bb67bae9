"""Random claims on random companies. Each statement is read back, and held to the raw numbers."""

import datetime as dt
import random
import re
import statistics
from collections import Counter

from kgreport.core.companies import Company
from kgreport.core.evidence import GraphInfo, IndustryEvidence, Link
from kgreport.core.figures import Figure, Total, Totals
from kgreport.core.market import Quote
from kgreport.core.news import Story
from kgreport.reports.claims import KINDS, Claim, Filler, UnfilledError
from kgreport.reports.wording import Wording

NAMES = "Acme Borel Corda Dunlin Elbow Fjord".split()
NOUNS = {"revenue": "revenue", "employees": "head count|employee", "net_income": "net income"}
NAME = f"(?:{'|'.join(NAMES)})"
AMOUNT = r"-?\$[\d,.]*\d(?: [mb]illion)?|(?<![\d,])\d(?:,?\d)*\b(?<!20\d\d)(?![.,]\d|%|st|nd|rd|th| companies| times)"


def world(rng):
    """The raw numbers by company, measure and year, and the evidence made of them."""
    sizes = {
        "revenue": lambda: rng.choice([5e8, round(10 ** rng.uniform(6, 11))]),
        "employees": lambda: rng.choice([900, rng.randrange(3000, 99_000)]),
        "net_income": lambda: rng.randrange(-900, 2000) * 1e6 + 1e5,
    }
    raw = {
        name: {
            measure: {
                year: size() for year in sorted(rng.sample(range(2020, 2026), rng.randint(1, 3)))
            }
            for measure, size in sizes.items()
            if rng.random() < 0.8
        }
        for name in rng.sample(NAMES, rng.randint(2, 6))
    }
    firms = []
    for n, (name, own) in enumerate(raw.items()):
        past = {
            m: [Figure(value, year) for year, value in years.items()] for m, years in own.items()
        }
        day = dt.date(2026, 3, n + 1)
        firms.append(
            Company(
                id=name.lower(),
                name=name,
                base=f"{name.upper()}VILLE",
                figures={measure: figures[-1] for measure, figures in past.items()},
                history=past,
                quote=Quote(price=10 + n, currency="USD", date=day, year=n / 10 - 0.25),
                news=[Story(title=f"Story {n}", date=day, outlet=f"Paper {n}", origin="web")],
            )
        )
    totals = {}
    for measure in sizes:
        if values := list(latest(raw, measure).values()):
            counts = {
                "known": len(values),
                "added": len(values),
                "negative": sum(v < 0 for v in values),
            }
            totals[measure] = Total(
                largest=sorted(values)[::-1],
                sum=sum(values),
                median=statistics.median(values),
                **counts,
            )
    return raw, IndustryEvidence(
        made=dt.date(2026, 4, 1),
        graph=GraphInfo(name="g", units={"net_income": "money"}),
        industries=["Tools"],
        top=5,
        companies=firms,
        totals=Totals(organizations=len(firms), figures=totals),
        links=[
            Link(kind="supplier", through=firms[0].name, companies=[firms[1].name], of_this_kind=1)
        ],
    )


def latest(raw, measure):
    return {name: own[measure][max(own[measure])] for name, own in raw.items() if measure in own}


def number(text):
    scale = {"million": 1e6, "billion": 1e9}.get(text.rpartition(" ")[2], 1)
    return float(re.sub(r"[^-\d.]", "", text)) * scale


def near(text, value):
    return abs(number(text) - value) <= 0.0051 * abs(value)


def percent(text, fraction):
    stated = re.search(r"(under |over )?([\d,.]+)%", text)
    return abs(number(stated[2]) - 100 * fraction) <= (0.1 if "." in stated[2] else 0.5) + 1e-9


def holds(text, raw):
    """Which kind of statement it is. It fails if that is false."""
    names, order = re.findall(NAME, text), list(raw)
    if "“" in text:
        n = order.index(names[0])
        assert all(part in text for part in (f"“Story {n}”", f"Paper {n}", f" {n + 1} March 2026"))
        return "story"
    if "supplier" in text:
        assert text == f"{order[0]} is a supplier of {order[1]}."
        return "link"
    if "based in" in text:
        assert text == f"{names[0]} is based in {names[0].upper()}VILLE."
        return "profile"
    if "share price" in text:
        for name, price, way, size in re.findall(
            rf"({NAME})’s share price was ([\d.]+) .*?it (\w+) ([\d.]+)%", text
        ):
            n = order.index(name)
            assert (float(price), float(size) * (-1 if way == "fell" else 1)) == (
                10 + n,
                10 * n - 25,
            )
        return "price"
    [measure] = [name for name, noun in NOUNS.items() if re.search(noun, text)]
    now, amounts = latest(raw, measure), re.findall(AMOUNT, text)
    if text.startswith("Across"):
        assert f"the {len(now)} companies" in text and near(amounts[0], sum(now.values()))
        assert abs(number(amounts[1]) - statistics.median(now.values())) <= 0.5 or near(
            amounts[1], statistics.median(now.values())
        )
        return "total"
    own = now[names[0]]
    if "combined" in text:
        assert min(now.values()) >= 0 and percent(text, own / sum(now.values()))
        return "share"
    years = list(map(int, re.findall(r"\b20\d\d\b", text)))
    if " from " in text:
        then, after = (raw[names[0]][measure][year] for year in years)
        assert near(amounts[0], then) and near(amounts[1], after) and years[0] < years[1]
        assert "%" not in text or (
            ("rose" in text) == (after > then) and percent(text, abs(after / then - 1))
        )
        return "change"
    assert years == [max(raw[name][measure]) for name in names]
    assert all(near(amount, now[name]) for amount, name in zip(amounts, names, strict=True))
    if len(names) == 2:
        ratio, times = own / now[names[1]], re.search(r"([\d,.]+) times", text)
        assert any(
            [
                times
                and abs(number(times[1]) - ratio) <= (0.05 if "." in times[1] else 0.5) + 1e-9,
                "% of" in text and percent(text, ratio),
                " above " in text and own > now[names[1]],
                " below " in text and own < now[names[1]],
                "level with" in text and abs(ratio - 1) < 0.01,
            ]
        )
        return "pair"
    if "companies" in text:
        place, ranking = re.search(r"(\d)(?:st|nd|rd|th)", text), sorted(now.values(), reverse=True)
        stated = int(place[1]) if place else 1 if "highest" in text else len(now)
        assert stated == ranking.index(own) + 1 and ("joint" in text) == (ranking.count(own) > 1)
        assert f"the {len(now)} companies" in text and ("covered" in text) == (len(now) == len(raw))
        return "rank"
    return "several" if len(names) > 1 else "figure"


def test_thousands_of_random_claims_give_only_true_statements():
    rng, seen = random.Random(20), Counter()
    for _ in range(150):
        raw, evidence = world(rng)
        filler, wording, filled = Filler(evidence), Wording(evidence), []
        for _ in range(60):
            firms = tuple(rng.sample([*raw, *raw, "Hooli"], rng.choice([0, 1, 1, 1, 2, 3])))
            measure = rng.choice([*NOUNS, *NOUNS, "share_price", "luck", ""])
            try:
                filled.append(
                    filler.fill(Claim(rng.choice(KINDS), firms, measure, f"s{rng.randrange(8)}"))
                )
            except UnfilledError:
                seen["unfilled"] += 1
        before = ""
        for sentence in wording.paragraph(filled):
            text = sentence.text
            if pronoun := re.search(r"(?:^|(?<=, ))[Ii]t(s?)\b", text):
                [meant] = set(re.findall(NAME, before))
                meant = f"{meant}’s" if pronoun[1] else meant
                text = (
                    text.replace(pronoun[0], meant, 1)
                    if not pronoun.start()
                    else re.sub(r"(?<=, )it(s?)\b", meant, text, count=1)
                )
            if text.startswith(("A headline", "News,")):
                text += re.findall(NAME, before)[0]
            print(text)  # shown if it fails
            seen[holds(text, raw)] += 1
            assert sentence.facts and set(sentence.facts) <= wording.facts.keys()
            before = text
    assert seen.total() - seen["unfilled"] > 3000 and len(seen) == 12 and min(seen.values()) > 20
