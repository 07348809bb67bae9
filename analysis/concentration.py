"""Concentration and location quotients."""

from kgreport.analysis.adding import added, share
from kgreport.core.evidence import Comparison, Standing
from kgreport.core.figures import Total

LEAST_FOR_QUOTIENT = 5


def share_of(value: float, total: Total) -> float | None:
    """There is none beside a loss, where a profit can be more than the whole."""
    return None if total.negative else share(value, total.sum)


def concentration(total: Total) -> dict[str, float | None]:
    """The four largest are no finding where they are all."""
    four = top_four_share(total) if total.added > 4 else None
    return {
        "top": top_share(total),
        "top_four": four,
        "rest": without_largest(total),
        "hhi": hhi(total),
    }


def top_share(total: Total) -> float | None:
    """The largest firm's share, to 1."""
    return share_of(total.largest[0], total) if total.largest else None


def hhi(total: Total) -> float | None:
    """The Herfindahl-Hirschman index: the sum of squared shares, to 10,000."""
    if total.negative or not (total.sum and total.squares):
        return None
    return 10_000 * total.squares / total.sum**2


def top_four_share(total: Total) -> float | None:
    return share_of(added(total.largest), total)


def without_largest(total: Total) -> float | None:
    return total.sum - total.largest[0] if total.sum and total.added > 1 else None


def based_share(total: Total) -> float | None:
    return share(total.based, total.sum)


def location_quotient(standing: Standing | None, comparison: Comparison) -> float | None:
    """(industry in city / all in city) / (industry in graph / all in graph), on company counts.

    Withheld on too few companies, and for a whole economy, where it is always 1.
    """
    if not standing or standing.totals.organizations < LEAST_FOR_QUOTIENT:
        return None
    if comparison.industry_in_graph == comparison.all_in_graph:
        return None
    here, overall = industry_shares(standing, comparison)
    return here / overall


def industry_shares(standing: Standing, comparison: Comparison) -> tuple[float, float]:
    """Of the city's companies, and of the graph's."""
    here = standing.totals.organizations / standing.in_any_industry
    return here, comparison.industry_in_graph / comparison.all_in_graph
