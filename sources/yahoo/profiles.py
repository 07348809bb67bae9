"""Yahoo's profile of a listing, as our models."""

import datetime as dt
import math
import re
from typing import Any

from kgreport.core.companies import Company
from kgreport.core.figures import Figure
from kgreport.core.market import Fundamentals
from kgreport.core.places import us_state
from kgreport.core.text.names import one_line
from kgreport.sources.yahoo.client import whole_currency

SOURCE = "Yahoo Finance"
_FIGURES = {"employees": "fullTimeEmployees"}
_CHIEF = re.compile(r"(?:^|, |& |and )(?:Group )?(?:CEO|Chief Executive Officer)(?=$|,| &| and)")
_TITLES = re.compile(r"^(?:Mr|Mr?s|Dr|Prof|Sir)\.? +| +(?:Ph\.D|M\.D|J\.D|M\.B\.A|CPA|C\.F\.A)\b.*")


def fundamentals(info: dict[str, Any]) -> Fundamentals | None:
    """An amount without its currency is left out. Yahoo gives 0 for what does not apply."""
    traded, reported = (info.get(key) for key in ("currency", "financialCurrency"))
    figures = {
        "market_value": _number(info, "marketCap") if traded else None,
        "price_to_earnings": max(_number(info, "trailingPE") or 0, 0) or None,
        "revenue": _number(info, "totalRevenue") if reported else None,
        "revenue_growth": _number(info, "revenueGrowth"),
        "gross_margin": _number(info, "grossMargins"),
        "operating_margin": _number(info, "operatingMargins"),
        "net_margin": _number(info, "profitMargins"),
    }
    quarter = _number(info, "mostRecentQuarter")
    rest = {
        "market_currency": traded and whole_currency(traded),
        "revenue_currency": reported and whole_currency(reported),
        "quarter": quarter and dt.datetime.fromtimestamp(quarter, dt.UTC).date(),
        "as_of": info["as_of"],
    }
    return Fundamentals.model_validate(figures | rest) if any(figures.values()) else None


def completed(company: Company, info: dict[str, Any]) -> Company:
    """For a company that no graph describes."""
    country = info.get("country")
    region = us_state(info.get("state") or "") if country == "United States" else None
    chiefs = (o for o in info.get("companyOfficers", ()) if _CHIEF.search(o.get("title") or ""))
    return company.model_copy(
        update={
            "summary": info.get("longBusinessSummary"),
            "base": info.get("city") and ", ".join(filter(None, [info["city"], region or country])),
            "ceo": next((_TITLES.sub("", one_line(o.get("name") or "")) for o in chiefs), None),
            "figures": {
                name: Figure(value=n, as_of=info["as_of"], source=SOURCE)
                for name, key in _FIGURES.items()
                if (n := _number(info, key))
            },
        }
    )


def _number(info: dict[str, Any], key: str) -> float | None:
    value = info.get(key)
    return value if isinstance(value, int | float) and math.isfinite(value) and value else None
