"""The facts that only a company's own report has. `templates/figures.j2` words them."""

from collections.abc import Iterator

from kgreport.core.evidence import CompanyEvidence
from kgreport.reports.facts.fact import Fact, figure_key


def facts(evidence: CompanyEvidence) -> Iterator[Fact]:
    company, own = evidence.company, evidence.dossier

    def fact(name: str, value: object, *about: object, owner: str = company.id) -> Iterator[Fact]:
        if value is not None:
            yield Fact(f"{owner}:figure:{name}", f"figures.{name.partition(':')[0]}", about)

    if company.profile and company.profile.report:
        yield Fact(f"{company.id}:report", "report", (company,), company.id)
    if p := own.prices:
        yield from fact("total_return", p.cumulative_return, p)
        yield from fact("drawdown", p.largest_drawdown)
        yield from fact("averages", p.mean_close, p)
        yield from fact("changes", p.mean_change, p)
        yield from fact("extreme:high", p.highest, "highest")
        yield from fact("extreme:low", p.lowest, "lowest")
        yield from fact("index_change", p.index and p.index_change, p, owner=p.index or "")
    if f := own.fundamentals:
        yield from fact("value", f.market_value)
        yield from fact("earnings", f.price_to_earnings)
        yield from fact("revenue", f.revenue)
        yield from fact("growth", f.revenue_growth)
        yield from fact("margins", f.gross_margin or f.operating_margin or f.net_margin)
    if ours := own.reputation:
        yield from fact("reputation", ours.score, company.name, ours)
    for peer in own.peers:
        for measure in (measure for measure in evidence.columns if peer.figure(measure)):
            about = peer, measure, peer.figures[measure.name]
            yield Fact(figure_key(peer.id, measure), "figure", about, peer.id)
    for n, deal in enumerate(own.deals):
        yield Fact(f"deal:{n}", "deal", (company, deal))
    for n, rival in enumerate(own.rivals):
        yield Fact(f"rival:{n}", "figures.reputation", (rival.name, rival.reputation))
