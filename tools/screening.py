"""The tool that screens companies."""

from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field

from kgreport.core.companies import Company
from kgreport.core.figures import Group
from kgreport.core.frozen import Frozen
from kgreport.core.links import Likeness
from kgreport.core.measures import MEASURES
from kgreport.core.questions import Grouping
from kgreport.core.sets import ORIGINS
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.kg.screening import Screen, gather
from kgreport.tools.definitions import Tool
from kgreport.tools.graph import open_graph

MOST = 50
Names = list[str] | str | None


Year = Annotated[int | None, Field(description="That financial year's figures; else the newest")]
Sources = Annotated[Names, Field(description="Listed by any of these imported files")]
Publishers = Annotated[Names, Field(description='Listed by any of these, such as "Fortune"')]
Metros = Annotated[Names, Field(description="Based in the metro area of any of these cities")]


class _Conditions(BaseModel):
    industry: Names = Field(None, description='Any of these, such as "Software Companies"')
    city: Names = Field(None, description="Based in any of these")
    region: Names = Field(None, description='Based in any of these states, such as "Texas"')
    country: Names = Field(None, description="Based in any of these")
    where: Names = Field(None, description='All of these: "revenue > 10B", "net_margin < 5%"')


class SetArguments(_Conditions):
    year: Year = None
    source: Sources = None
    publisher: Publishers = None
    metro: Metros = None


class ScreenArguments(_Conditions):
    # A caller may give these by position, so their order is fixed.
    sort: str | None = Field(None, description=f"{', '.join(MEASURES)}, or the user's own measure")
    ascending: bool = Field(False, description="The lowest first")
    top: int = Field(10, ge=1, le=MOST, description="How many companies or groups to list")
    year: Year = None
    by: Grouping | None = Field(None, description="Group the companies")
    source: Sources = None
    publisher: Publishers = None
    metro: Metros = None
    like: str | None = Field(None, description="List the look-alikes of this company")


class Stated(Frozen):
    value: float
    year: int | None


class Screened(Frozen):
    name: str
    ticker: str | None
    base: str | None
    figures: dict[str, Stated]


class Screening(Frozen):
    total: int = Field(description="All the companies that match")
    unknown: int = Field(description="Those that a condition could not judge, for want of a figure")
    note: str = "Figures are worldwide; money is in USD; margins and growth are fractions."
    companies: list[Screened]
    groups: list[Group]
    likenesses: list[Likeness] = Field([], description="With `like`: why each company is alike")


def screen_of(given: dict[str, Any]) -> Screen:
    lists = (*get_args(Grouping), *ORIGINS, "metro", "where")
    options: dict[str, Any] = given | {name: several(given[name]) for name in lists}
    return Screen(**options)


def _screen(settings: Settings, **given: Any) -> Screening:
    wanted = screen_of(given)
    with open_graph(settings) as graph:
        found = gather(graph, wanted)
    companies = list(map(_screened, found.companies))
    return Screening(
        total=found.total,
        unknown=found.unknown,
        companies=companies,
        groups=found.groups,
        likenesses=found.likenesses,
    )


def _screened(company: Company) -> Screened:
    figures = {name: Stated(value=f.value, year=f.period) for name, f in company.figures.items()}
    return Screened(name=company.name, ticker=company.ticker, base=company.base, figures=figures)


SCREEN = Tool(
    name="ScreenCompanies",
    description="Filters, ranks, counts and groups the knowledge graph's companies by place, "
    "industry and figures such as revenue, profit and growth, or finds look-alikes. "
    "Not for share prices or news.",
    arguments=ScreenArguments,
    result=Screening,
    answer=_screen,
)
