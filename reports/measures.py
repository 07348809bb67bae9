"""What code works out from the totals."""

from kgreport.core.evidence import Total


def top_share(total: Total) -> float | None:
    """The largest firm's share, to 1."""
    return total.largest[0] / total.sum if total.sum else None


def hhi(total: Total) -> float | None:
    """The Herfindahl-Hirschman index: the sum of squared shares, to 10,000."""
    return 10_000 * total.squares / total.sum**2 if total.sum and total.squares else None
