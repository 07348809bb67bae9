"""Findings about one company."""

from kgreport.core.evidence import FAILURES, CompanyEvidence
from kgreport.news.reputation import LEAST_STORIES
from kgreport.reports.findings import history
from kgreport.reports.findings.finding import Findings, Point, finding, points, size_facts


def sections(e: CompanyEvidence) -> dict[str, list[Point]]:
    return {
        "findings": points(_who(e), _returns(e), _value(e), _story(e), _among_rivals(e)),
        "accounts": points(
            history.trend(e), [*history.earned(e), *history.among_peers(e)], history.deals(e)
        ),
        "overview": points(_described(e)),
        "reputation": points(_reputation(e)),
    }


def _facts(e: CompanyEvidence, *names: str) -> list[str]:
    return [f"{e.company.id}:figure:{name}" for name in names]


def _who(e: CompanyEvidence) -> Findings:
    company, own = e.company, e.dossier
    profile = [f"{company.id}:profile"] if company.base else []
    if sizes := size_facts(company):
        yield finding("size", company, facts=sizes + profile)
    elif company.base:
        yield finding("base", company, facts=profile)
    elif own.in_graph and not own.withheld:
        yield finding("no_size", company)
    elif not own.prices or own.prices.cumulative_return is None:
        yield finding("little_known", company)
    if company.dissolved:
        yield finding("is_dissolved")


def _returns(e: CompanyEvidence) -> Findings:
    if (prices := e.dossier.prices) and prices.cumulative_return is not None:
        yield finding("total_return", facts=_facts(e, "total_return"))
        if prices.index:
            yield finding("index_return", prices, facts=[f"{prices.index}:figure:index_change"])
        if prices.peak_day:
            yield finding("drawdown", facts=_facts(e, "drawdown"), change=prices.largest_drawdown)


def _value(e: CompanyEvidence) -> Findings:
    if (accounts := e.dossier.fundamentals) and accounts.market_value:
        names = ["value", *["earnings"] * bool(accounts.price_to_earnings)]
        yield finding("market_value", accounts, facts=_facts(e, *names))
    if accounts and accounts.revenue_growth:
        yield finding("growth", facts=_facts(e, "growth"), change=accounts.revenue_growth)


def _story(e: CompanyEvidence) -> Findings:
    for story in (story for story in e.company.news[:1] if not story.is_routine):
        yield finding("main_story", story, facts=[f"{e.company.id}:story:0"])


def _among_rivals(e: CompanyEvidence) -> Findings:
    if (own := e.dossier.reputation) and own.score is not None:
        rivals = {n: r for n, r in enumerate(e.dossier.rivals) if r.reputation.score is not None}
        facts = [*_facts(e, "reputation"), *(f"rival:{n}" for n in rivals)]
        yield finding("reputation", own, *rivals.values(), facts=facts)


def _described(e: CompanyEvidence) -> Findings:
    if e.company.summary:
        yield finding("described", e.company, facts=[f"{e.company.id}:description"])
    if e.dossier.withheld:
        yield finding(
            "withheld",
            *(m for name in e.dossier.withheld if (m := e.measures.get(name)) and not m.of),
        )


def _reputation(e: CompanyEvidence) -> Findings:
    if not (own := e.dossier.reputation):
        yield finding("no_news")
    elif own.score is None:
        yield finding("too_little_news", own, least=LEAST_STORIES)
    else:
        yield finding("score", own, facts=_facts(e, "reputation"))
        yield finding("trend", earlier=own.earlier)
        if e.company.web_news_outcome in FAILURES:
            yield finding("news_missed")
