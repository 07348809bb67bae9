"""How well articles are grouped into stories, typed and sunk, against model-made labels.

uv run python benchmarks/stories.py FOLDER
uv run --group training python benchmarks/stories.py FOLDER fit     (prints new weights)

FOLDER is as for `labelled.py`. Rules and weights are tuned on three quarters of the companies;
do not read the mistakes on the last.
"""

import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from labelled import Labelled, by_company

from kgreport.core.companies import Company
from kgreport.core.news import ROUTINE
from kgreport.news import grouping
from kgreport.news.events import event

TUNED, HELD_OUT = (0, 1, 2), (3,)  # CRC-32 of the symbol, modulo 4
SAME, OTHER = 60, 140  # the mix of pairs at which the headline precision is given
News = list[tuple[Company, list[Labelled]]]


def pairs(items: list[Labelled]) -> Iterator[tuple[int, int, bool]]:
    for (n, one), (m, other) in combinations(enumerate(items), 2):
        if "?" not in (one.event, other.event):
            yield n, m, one.event == other.event != "-"


def grouped(news: News) -> dict[str, float]:
    judged = []
    for company, items in news:
        groups = grouping.groups([event(company, item.article) for item in items])
        story = {n: group[0] for group in groups for n in group}
        judged += [(same, story[n] == story[m]) for n, m, same in pairs(items)]
    same, other = ([joined for is_same, joined in judged if is_same == s] for s in (True, False))
    recall, wrongly = sum(same) / len(same), sum(other) / len(other)
    return {
        "pairs": len(judged),
        "of one event": len(same),
        "recall": recall,
        f"precision at {SAME}:{OTHER}": SAME * recall / (SAME * recall + OTHER * wrongly),
        "precision on all pairs": sum(same) / (sum(same) + sum(other)),
    }


def typed(news: News) -> dict[str, float]:
    told = [(item, event(company, item.article)) for company, items in news for item in items]
    sunk = [[e.importance < ROUTINE for item, e in told if item.importance == n] for n in (0, 2)]
    return {
        "articles": len(told),
        "type right": sum(item.type == e.type for item, e in told) / len(told),
        "noise sunk": sum(sunk[0]) / len(sunk[0]),
        "important news sunk": sum(sunk[1]) / len(sunk[1]),
    }


def fit(news: News) -> None:
    from sklearn.linear_model import LogisticRegression

    rows = []
    for company, items in news:
        traits = [grouping.Traits.of(event(company, item.article)) for item in items]
        for n, m, same in pairs(items):
            if grouping.settled(one := traits[n], other := traits[m]) is None:
                rows.append((grouping.signs(one, other), same))
    model = LogisticRegression(C=10, fit_intercept=False, class_weight={0: 1, 1: 2}, max_iter=2000)
    model.fit([list(signs.values()) for signs, _ in rows], [int(same) for _, same in rows])
    for name, weight in zip(rows[0][0], model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.1f},')


def main(folder: Path) -> None:
    for name, quarters in (("tuned on", TUNED), ("held out", HELD_OUT)):
        news = by_company(folder, quarters)
        for what, figures in {"grouping": grouped(news), "types": typed(news)}.items():
            print(f"{name}, {what}:", ", ".join(f"{k} {round(v, 3)}" for k, v in figures.items()))


if __name__ == "__main__":
    if len(sys.argv) > 2:
        fit(by_company(Path(sys.argv[1]), TUNED))
    else:
        main(Path(sys.argv[1]))
