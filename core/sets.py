"""A set of companies: the one way in which every command says whom it is about."""

from operator import eq, ge, gt, le, lt, ne
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
)

from kgreport.core.frozen import Frozen
from kgreport.core.measures import MAIN, RATIOS
from kgreport.core.relations import ROLES

Kind = Literal["company", "person", "city", "region", "country", "industry", "source", "publisher"]
Comparator = Literal[">", ">=", "<", "<=", "=", "!="]
# What puts a company in a place. "based": its headquarters, or its offices if those are unknown.
Basis = Literal["based", "headquarters", "offices"]
Year = Annotated[int, Field(ge=1900, le=2100)]
PLACES = ("city", "region", "country")
ORIGINS = ("source", "publisher")
MOST_LINKS = 3
MOST_LISTED = 1_000_000  # about the rows of a sheet
_HOLDS = {">": gt, ">=": ge, "<": lt, "<=": le, "=": eq, "!=": ne}


class Strict(Frozen):
    """A part that it does not have is an error, so that none is passed over."""

    model_config = ConfigDict(extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Name(Frozen):
    """Something that the graph has, or that a user has named."""

    kind: Kind
    name: str
    # Ids; for a region or an industry, names; for a country, codes. A continent has several.
    # For a source or a publisher, the names of sources.
    keys: tuple[str, ...] = ()  # none: the graph does not have it
    ticker: str | None = None
    label: str | None = None  # a city's name with its state
    is_metro: bool = False  # it is a city's whole area, and the first key is that city's

    @classmethod
    def of(cls, kind: Kind, name: str, key: str | None = None, label: str | None = None) -> "Name":
        return cls(kind=kind, name=name, keys=(key or name,), label=label)

    @property
    def shown(self) -> str:
        return self.label or self.name


def _looked_up(value: Any, info: ValidationInfo) -> Any:
    """A language model writes a name as text. Its reader passes the function that looks it up."""
    return info.context(value) if isinstance(value, str) and info.context else value


def _a_role(name: str) -> str:
    if name not in ROLES:
        raise ValueError(f"there is no relation {name!r}")
    return name


Named = Annotated[Name, BeforeValidator(_looked_up), WithJsonSchema({"type": "string"})]
RoleName = Annotated[str, AfterValidator(_a_role), WithJsonSchema({"enum": list(ROLES)})]


class Condition(Strict):
    measure: str
    comparator: Comparator
    value: float
    year: Year | None = None  # None: the set's own
    # It is on the measure's rate of change; or, with a `value` of 0, on its direction.
    of_change: bool = False
    since: Year | None = None  # where that change begins. None: the year before
    than: Named | None = None  # the company whose figure takes the place of `value`

    def holds(self, value: float) -> bool:
        return bool(_HOLDS[self.comparator](value, self.value))


class Top(Strict):
    """The first companies by a measure."""

    count: int = Field(ge=1, le=MOST_LISTED)
    measure: str = MAIN.name
    ascending: bool = False


class CompanySet(Strict):
    """It starts from `within`, `names` or all companies, follows `links`, and is then narrowed."""

    within: "CompanySet | None" = None
    names: tuple[Named, ...] = ()  # companies; or people, if there are links
    links: tuple[RoleName, ...] = Field(default=(), max_length=MOST_LINKS)
    is_shared: bool = False  # only what the links lead to from every one of the names
    deal_years: tuple[Year, Year] | None = None  # of the last link, which must be a deal
    among: tuple[Named, ...] = ()  # places, industries, sources: any one of each kind
    is_any_place: bool = False  # so are places of different kinds, as in "Ohio or Chicago"
    basis: Basis = "based"
    outside: tuple[Named, ...] = ()  # companies, places and industries
    where: tuple[Condition, ...] = ()
    is_either: bool = False  # one of those conditions is enough
    is_public: bool | None = None
    top: Top | None = None
    year: Year | None = None  # whose figures count. None: each company's newest

    @classmethod
    def of_ids(cls, ids: list[str], year: int | None = None) -> "CompanySet":
        return cls(names=(Name(kind="company", name="", keys=tuple(ids)),), year=year)

    def only(self, ids: tuple[str, ...], label: str) -> "CompanySet":
        """Those of its companies that have these ids. `label` says in words what they share."""
        return CompanySet(
            within=self,
            names=(Name(kind="company", name="", keys=ids, label=label),),
            year=self.year,
        )

    @property
    def ids(self) -> list[str]:
        return [key for name in self.names for key in name.keys]

    @property
    def places(self) -> list[Name]:
        return [name for name in self.among if name.kind in PLACES]

    @property
    def industries(self) -> list[str]:
        return [key for name in self.among if name.kind == "industry" for key in name.keys]

    @property
    def origins(self) -> list[Name]:
        return [name for name in self.among if name.kind in ORIGINS]

    @property
    def parts(self) -> set[str]:
        """The fields that it uses. Whoever cannot carry out one of them must refuse the set."""
        fields = type(self).model_fields
        return {name for name, field in fields.items() if getattr(self, name) != field.default}

    @property
    def is_chosen(self) -> bool:
        """It is not simply all companies."""
        return bool(self.parts - {"year"})

    @property
    def is_named(self) -> bool:
        """Its names are all there is to it."""
        return self.parts - {"year"} == {"names"}

    @property
    def is_narrowed(self) -> bool:
        return not self.parts.isdisjoint(
            {"within", "among", "outside", "where", "is_public", "top"}
        )

    def options(self) -> list[str] | None:
        """Those of `kgreport screen` that choose the same companies. None: there are none."""
        if self.parts - {"among", "where", "year"} or not all(map(self._is_an_option, self.where)):
            return None
        options = []
        for name in self.among:
            if name.is_metro:
                options += ["--metro", name.keys[0]]
                continue
            is_several = len(name.keys) > 1 and name.kind != "publisher"
            for typed in name.keys if is_several else [name.shown]:
                options += [f"--{name.kind}", typed]
        for test in self.where:
            options += ["--where", f"{test.measure} {test.comparator} {test.value:.15g}"]
        return [*options, "--year", str(self.year)] if self.year else options

    def _is_an_option(self, test: Condition) -> bool:
        is_plain = not (test.of_change or test.than or test.measure in RATIOS)
        return is_plain and test.year in (None, self.year)
