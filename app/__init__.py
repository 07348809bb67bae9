"""Industry reports from a Neo4j knowledge graph, market data and news."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kgreport.agents.tools import (
        GetCityInfo,
        GetConnection,
        GetDeals,
        GetExposure,
        GetFundamentals,
        GetLocalEconomy,
        GetNetwork,
        GetNews,
        GetPriceStatistics,
        GetQuote,
        GetWebNews,
        ScreenCompanies,
    )
    from kgreport.api import (
        Report,
        answer_report,
        ask,
        city_report,
        company_report,
        find,
        industry_report,
        load_report,
        run_cypher,
        run_query,
    )
    from kgreport.asking.crew_tool import AskQuestion
    from kgreport.comparing import compare_cities, compare_companies
    from kgreport.core.errors import KgreportError, UsageError
    from kgreport.curating import forget_source, graph_sources, review_graph, use_graph
    from kgreport.digests import run_digest
    from kgreport.importing import (
        export_graph,
        import_companies,
        import_corrections,
        import_demo,
        import_filing,
        import_gleif,
        import_links,
        import_news,
        import_qcew,
        import_sec,
        import_us,
        restore_graph,
    )
    from kgreport.linking import connect, deals, exposure, network
    from kgreport.screening import screen
    from kgreport.watching import watch

__all__ = [
    "AskQuestion",
    "GetCityInfo",
    "GetConnection",
    "GetDeals",
    "GetExposure",
    "GetFundamentals",
    "GetLocalEconomy",
    "GetNetwork",
    "GetNews",
    "GetPriceStatistics",
    "GetQuote",
    "GetWebNews",
    "KgreportError",
    "Report",
    "ScreenCompanies",
    "UsageError",
    "answer_report",
    "ask",
    "city_report",
    "company_report",
    "compare_cities",
    "compare_companies",
    "connect",
    "deals",
    "export_graph",
    "exposure",
    "find",
    "forget_source",
    "graph_sources",
    "import_companies",
    "import_corrections",
    "import_demo",
    "import_filing",
    "import_gleif",
    "import_links",
    "import_news",
    "import_qcew",
    "import_sec",
    "import_us",
    "industry_report",
    "load_report",
    "network",
    "restore_graph",
    "review_graph",
    "run_cypher",
    "run_digest",
    "run_query",
    "screen",
    "use_graph",
    "watch",
]
_HOMES = {
    "agents.tools": ("Get", "Screen"),
    "core.errors": ("KgreportError", "UsageError"),
    "asking.crew_tool": ("AskQuestion",),
    "comparing": ("compare_",),
    "curating": ("forget_", "graph_", "review_", "use_"),
    "digests": ("run_digest",),
    "linking": ("connect", "deals", "exposure", "network"),
    "screening": ("screen",),
    "watching": ("watch",),
    "importing": ("import_", "export_", "restore_"),
}


def __getattr__(name: str) -> Any:
    """Exports load on first use: crewai alone takes seconds to import."""
    if name not in __all__:
        raise AttributeError(f"module 'kgreport' has no attribute {name!r}")
    home = next((home for home, starts in _HOMES.items() if name.startswith(starts)), "api")
    return getattr(import_module(f"kgreport.{home}"), name)


def __dir__() -> list[str]:
    return __all__
