"""The tools that follow links: connections, exposure, networks and deals."""

import datetime as dt
from typing import Any

from pydantic import BaseModel, Field

from kgreport.core.links import Connection, Deals, Exposure, Network
from kgreport.core.settings import Settings
from kgreport.kg.screening import links
from kgreport.tools.definitions import CompanyName, Tool
from kgreport.tools.graph import open_graph
from kgreport.tools.screening import MOST, Names, SetArguments, screen_of


class ConnectionArguments(BaseModel):
    one: str = Field(description="A company's name or ticker, or a person's name")
    other: str = Field(description="Likewise")
    steps: int | None = Field(None, description="The longest path, up to 6")
    via: Names = Field(None, description='Only these relations: "board-member", "supplier"')


class ExposureArguments(SetArguments):
    company: CompanyName
    steps: int | None = Field(None, description="How far to follow links, up to 4")
    top: int = Field(10, ge=1, le=MOST, description="How many to list on each side")


class NetworkArguments(SetArguments):
    top: int = Field(10, ge=1, le=MOST, description="How many of the most central to list")


class DealsArguments(SetArguments):
    acquirer: str | None = Field(None, description="Only this buyer's deals")
    start: dt.date | None = Field(None, description="The first day")
    end: dt.date | None = Field(None, description="The last day")
    top: int = Field(10, ge=1, le=MOST, description="How many deals and buyers to list")


def _connection(settings: Settings, one: str, other: str, steps: int | None, via: Names) -> Any:
    roles = [via] if isinstance(via, str) else via or []
    with open_graph(settings) as graph:
        return links.connection(graph, one, other, steps, roles).found


def _exposure(settings: Settings, company: str, steps: int | None, top: int, **among: Any) -> Any:
    with open_graph(settings) as graph:
        return links.exposure(graph, company, steps, screen_of(among), top).found


def _network(settings: Settings, top: int, **among: Any) -> Any:
    with open_graph(settings) as graph:
        found = links.network(graph, screen_of(among), top).found
    assert isinstance(found, Network)
    clusters = [own.model_copy(update={"members": own.members[:top]}) for own in found.clusters]
    return found.model_copy(update={"clusters": clusters[:top], "edges": []})


def _deals(
    settings: Settings,
    acquirer: str | None,
    start: dt.date | None,
    end: dt.date | None,
    top: int,
    **targets: Any,
) -> Any:
    with open_graph(settings) as graph:
        found = links.deals(graph, screen_of(targets), acquirer, start, end, top).found
    assert isinstance(found, Deals)
    return found.model_copy(update={"origins": found.origins[:top]})


CONNECTION = Tool(
    name="GetConnection",
    description="The best few paths between two companies or people, through boards, owners, "
    "suppliers and deals. In each step, `end` is the `role` of `start`. "
    "Not for one company's links.",
    arguments=ConnectionArguments,
    result=Connection,
    answer=_connection,
)
EXPOSURE = Tool(
    name="GetExposure",
    description="Who depends on a company and what it depends on, through suppliers, customers and "
    "owners. Places and industries narrow the lists. Not for a whole supply chain: few are known.",
    arguments=ExposureArguments,
    result=Exposure,
    answer=_exposure,
)
NETWORK = Tool(
    name="GetNetwork",
    description="The most central companies and people among some companies, their clusters, and "
    "the directors, investors and suppliers that they share. Not for more than 10,000 companies.",
    arguments=NetworkArguments,
    result=Network,
    answer=_network,
)
DEALS = Tool(
    name="GetDeals",
    description="Announced acquisitions by year, buyer and price, in USD. Places and industries "
    "are those of the targets. Not for news of deals, nor for who owns a company today.",
    arguments=DealsArguments,
    result=Deals,
    answer=_deals,
)
