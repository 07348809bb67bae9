"""What our tools returned to an agent, as evidence that claims can be filled from."""

import json
from contextlib import suppress
from typing import Any

from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence, ToolResult
from kgreport.core.figures import Figure
from kgreport.core.local import LocalPicture
from kgreport.core.market import Quote
from kgreport.core.news import Story
from kgreport.core.text.names import fold
from kgreport.reports.claims import Filler, UnfilledError


def joined(evidence: Evidence, found: ToolResult, *, is_ours: bool) -> tuple[Evidence, str | None]:
    """With the id of the company whose news it is, if it is that."""
    evidence = evidence.model_copy(update={"explored": [*evidence.explored, found]})
    with suppress(ValueError):  # what gave orders to a model was cut off
        if is_ours and "error" not in (result := json.loads(found.result)):
            return _taken(evidence, found.tool, result)
    return evidence, None


def _taken(e: Evidence, tool: str, result: dict[str, Any]) -> tuple[Evidence, str | None]:
    if tool == "GetLocalEconomy":
        places = [*e.consulted_places, LocalPicture.model_validate(result)]
        return e.model_copy(update={"consulted_places": places}), None
    if tool in ("GetCityInfo", "ScreenCompanies", "AskQuestion"):
        known = {company.name for company in Filler(e).companies.values()}
        rows = {row["name"]: row for row in result.get("top") or result.get("companies", ())}
        new = [_company(row) for name, row in rows.items() if name not in known]
        return e.model_copy(update={"consulted": [*e.consulted, *new]}), None
    try:
        company = Filler(e).company(result.get("ticker") or result["company"])
    except UnfilledError:
        # Only the graph's own name for a company is safe on a page. Others are as the model typed.
        if tool != "GetNews":
            return e, None
        company = _company({"name": result["company"]})
    if tool == "GetQuote" and not company.quote:
        company = company.model_copy(update={"quote": Quote.model_validate(result)})
    told = {fold(article.title) for story in company.news for article in story.articles}
    stories = [
        *(Story(**row, origin="graph") for row in result.get("articles", ())),
        *(_story(row) for row in result.get("stories", ())),
    ]
    fresh = [
        s for s in stories if fold(s.title) not in told and (not s.date or e.window.holds(s.date))
    ]
    company = company.model_copy(update={"news": [*company.news, *fresh]})
    if any(company.id == own.id for own in e.companies):
        return e.with_companies([company]), company.id
    others = [own for own in e.consulted if own.id != company.id]
    return e.model_copy(update={"consulted": [*others, company]}), company.id


def _company(row: dict[str, Any]) -> Company:
    figures = {name: Figure(**stated) for name, stated in row.get("figures", {}).items()}
    if row.get("revenue_usd") is not None:
        figures["revenue"] = Figure(row["revenue_usd"], row["revenue_year"])
    if row.get("employees") is not None:
        figures["employees"] = Figure(row["employees"])
    own = {key: row.get(key) for key in ("name", "ticker", "base", "public")}
    return Company.model_validate(own | {"id": f"consulted:{row['name']}", "figures": figures})


def _story(row: dict[str, Any]) -> Story:
    own = {key: row[key] for key in ("title", "date", "url", "type", "importance")}
    return Story(**own, outlet=next(iter(row["outlets"]), None), origin="web")
