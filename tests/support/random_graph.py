"""Random companies with subsidiaries, losses, gaps and old years, and what pandas makes of them."""

import random

import pandas as pd

from kgreport import import_companies, import_links

CITIES = {"Dayton": "Ohio", "Akron": "Ohio", "Provo": "Utah"}
INDUSTRIES = ["Banks", "Airlines"]
MEASURES = ["revenue", "net_income", "employees"]
WORDS = "Alder Birch Cedar Dogwood Elmet Fescue Gorse Hazel Ilex Juniper Kapok Larch".split()


class RandomGraph:
    def __init__(self, seed, graph):
        draw = random.Random(seed)
        names = [f"{word}{end} Inc" for word in WORDS for end in ("ton", "vex", "mar")]
        rows = [row for name in names for row in _rows(name, draw)]
        self.rows = pd.DataFrame(rows)
        self.firms = self.rows.groupby("name")[["city", "state", "industry"]].first()
        self.parents = {
            name: draw.choice(names[:n])
            for n, name in enumerate(names)
            if n and draw.random() < 0.4
        }
        self.rows.to_csv("firms.csv", index=False, float_format="%.0f")
        pd.DataFrame({"source": self.parents.values(), "target": self.parents.keys()}).to_csv(
            "links.csv", index=False
        )
        import_companies("firms.csv", graph=graph, country="US")
        import_links("links.csv", type="subsidiary", graph=graph)

    def names(self, **wanted):
        return [
            name
            for name, firm in self.firms.iterrows()
            if all(firm[key] == wanted[key] for key in wanted)
        ]

    def newest(self, *measures):
        """Each company's newest row that has all of these."""
        return self.rows.dropna(subset=list(measures)).sort_values("year").groupby("name").last()

    def last_old_year(self, measure):
        return self.newest(measure).year.mode().max() - 5

    def current(self, names, measure):
        """The figures that are not old."""
        newest = self.newest(measure)
        return newest[newest.index.isin(names) & (newest.year > self.last_old_year(measure))][
            measure
        ]

    def owners(self, name):
        return (
            {self.parents[name]} | self.owners(self.parents[name])
            if name in self.parents
            else set()
        )

    def counted(self, names, measure):
        """Nor of a subsidiary whose parent's counts."""
        current = self.current(names, measure)
        return current[[self.owners(name).isdisjoint(current.index) for name in current.index]]

    def total(self, names, measure):
        return self.counted(names, measure).sum(min_count=1)

    def margin(self, names):
        parts = ["net_income", "revenue"]
        both = self.newest(*parts)
        both = both[both.index.isin(names) & (both.year > max(map(self.last_old_year, parts)))]
        counting = {name for part in parts for name in self.current(names, part).index}
        both = both[[self.owners(name).isdisjoint(counting) for name in both.index]]
        return both.net_income.sum() / both.revenue.sum() if len(both) else float("nan")


def _rows(name, draw):
    city = draw.choice(list(CITIES))
    firm = {"name": name, "city": city, "state": CITIES[city], "industry": draw.choice(INDUSTRIES)}
    last = draw.choice([2024, 2024, 2024, 2024, 2023, 2020, 2019, 2014])
    for year in range(last - draw.randrange(3), last + 1):
        figures = {
            "revenue": draw.randrange(10**7, 10**10),
            "net_income": draw.randrange(-(10**8), 4 * 10**8),
            "employees": draw.randrange(50, 90_000),
        }
        yield (
            firm
            | {"year": year}
            | {key: value for key, value in figures.items() if draw.random() < 0.8}
        )
