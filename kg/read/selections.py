"""A set of companies with its names looked up, as `cypher/sets/selection.j2` needs it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kgreport.core import measures
from kgreport.core.measures import RATIOS, Measure
from kgreport.core.relations import ROLES, Role
from kgreport.core.sets import ORIGINS, PLACES, CompanySet
from kgreport.kg.read.places import Area, Places


class Test(NamedTuple):
    """A `Condition` as Cypher needs it.

    Those on a change or on another company never get here: `analysis/settling.py` resolves them.
    """

    measure: Measure
    operator: str
    value: float
    year: int | None


@dataclass(frozen=True)
class Selection:
    set: CompanySet
    within: "Selection | None"
    area: Area | None
    outside_areas: list[Area]
    tests: list[Test]
    top_measure: Measure | None

    @property
    def start(self) -> Literal["within", "names", "places", "industries", "all"]:
        """What the statement looks up first. It then filters those by the set's other parts."""
        if self.within:
            return "within"
        if self.set.names:
            return "names"
        if self.area:
            return "places"
        return "industries" if self.set.industries else "all"

    @property
    def roles(self) -> list[Role]:
        return [ROLES[name] for name in self.set.links]

    @property
    def is_from_people(self) -> bool:
        return self.set.names[0].kind == "person"

    @property
    def ids_by_name(self) -> list[list[str]]:
        return [list(name.keys) for name in self.set.names]

    @property
    def sources(self) -> list[list[str]]:
        """A company must be listed by one source of each list."""
        names = self.set.origins
        each = ([key for own in names if own.kind == kind for key in own.keys] for kind in ORIGINS)
        return list(filter(None, each))

    @property
    def outside_ids(self) -> list[str]:
        return [key for name in self.set.outside if name.kind == "company" for key in name.keys]

    @property
    def outside_industries(self) -> list[str]:
        return [key for name in self.set.outside if name.kind == "industry" for key in name.keys]

    @property
    def may_leave_unjudged(self) -> bool:
        """It has a filter that is neither true nor false for a company whose data is missing."""
        is_tested = self.tests or self.outside_areas or self.outside_industries
        return bool(is_tested or self.set.deal_years or self.set.is_public is not None)


def select(of: CompanySet, places: Places, known: Mapping[str, Measure]) -> Selection:
    """Looks up the set's places and measures. `known` has the graph's measures, by name."""

    def measure(name: str) -> Measure:
        return RATIOS.get(name) or measures.named(name, known)

    return Selection(
        set=of,
        within=select(of.within, places, known) if of.within else None,
        area=places.area(of.places, is_any=of.is_any_place) if of.places else None,
        outside_areas=[places.with_unclear(name) for name in of.outside if name.kind in PLACES],
        tests=[
            Test(measure(t.measure), t.comparator.replace("!=", "<>"), t.value, t.year or of.year)
            for t in of.where
        ],
        top_measure=measure(of.top.measure) if of.top else None,
    )
