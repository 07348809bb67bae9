"""What a tool is, and the two that ask the graph. Each returns a JSON value."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Company, Window
from kgreport.core.orders import without_orders
from kgreport.core.settings import Settings
from kgreport.kg import lookup, reads
from kgreport.tools.graph import open_graph


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    answer: Callable[..., dict[str, Any]]

    def run(self, settings: Settings, **arguments: Any) -> dict[str, Any]:
        """A mistake comes back as an answer, so that the agent can read it and try again."""
        try:
            return self.answer(settings, **dict(self.arguments.model_validate(arguments)))
        except ValidationError as error:
            fault = error.errors()[0]
            return {"error": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}
        except UsageError as error:
            return {"error": str(error).splitlines()[0], "candidates": error.candidates}
        except KgreportError as error:
            return {"error": str(error)}


class CityInfoArguments(BaseModel):
    city: str = Field(description='A city, with its state or country if needed: "Portland, OR"')
    industry: str = Field(description='An industry, such as "Software Companies"')


class CompanyArguments(BaseModel):
    company: str = Field(description="A company's name or ticker")


def _city_info(settings: Settings, city: str, industry: str) -> dict[str, Any]:
    with open_graph(settings) as graph:
        place, category = lookup.city(graph, city), lookup.industry(graph, industry)
        totals, top, _ = reads.city_info(graph, place, [category], 5)
        if not top:
            raise lookup.nothing_there(graph, place, [category])
    return {
        "city": place.label,
        "industry": category,
        "organizations": totals.organizations,
        "public": totals.public,
        "dissolved": totals.dissolved,
        "revenue_usd": totals.revenue.sum,
        "revenue_known": totals.revenue.known,
        "note": "Revenue and employees are worldwide, not local. null means unknown.",
        "top": list(map(_profile, top)),
    }


def _profile(company: Company) -> dict[str, Any]:
    return {
        "name": company.name,
        "ticker": company.ticker,
        "public": company.public,
        "headquartered": company.headquartered,
        "employees": company.employees and int(company.employees.value),
        "revenue_usd": company.revenue and company.revenue.value,
        "revenue_year": company.revenue and company.revenue.year,
        "summary": company.summary,
    }


def _news(settings: Settings, company: str) -> dict[str, Any]:
    with open_graph(settings) as graph:
        [found] = reads.with_articles(graph, [lookup.company(graph, company)], Window(), 5, 3)
    inner = {"origin", "sentiment_is_ours"}
    articles = [a.model_dump(mode="json", exclude=inner) for a in without_orders(found).articles]
    return {"company": found.name, "articles": articles}


CITY_INFO = Tool(
    name="GetCityInfo",
    description="Counts a city's companies in an industry, from the knowledge graph: how many, how "
    "many are public, their combined worldwide revenue, and the five with the most employees. "
    "Not for share prices or news.",
    arguments=CityInfoArguments,
    answer=_city_info,
)
NEWS = Tool(
    name="GetNews",
    description="The five latest articles about one company in the knowledge graph, with title, "
    "date, sentiment (-1 to 1) and text. They may be old: check the dates. Not for today's news.",
    arguments=CompanyArguments,
    answer=_news,
)
