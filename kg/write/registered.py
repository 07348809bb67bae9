"""One company of a user's graph, as the claims of its sources."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from kgreport.core.records import CompanyRecord, claimed_series, latest_first
from kgreport.core.text.capitals import as_a_name
from kgreport.kg.write.matching import keys
from kgreport.kg.write.matching.names import is_damaged
from kgreport.kg.write.matching.score import Traits


@dataclass(eq=False, slots=True)
class Registered:
    """The latest import's claim comes last. Claims with one key are one source's one record."""

    id: str
    claims: list[CompanyRecord]
    contested: set[str] = field(default_factory=set)  # tickers that it claims, and does not keep
    may_be: set[str] = field(default_factory=set)  # the ids of companies that may be it

    def copy(self) -> "Registered":
        return Registered(self.id, list(self.claims), set(self.contested), set(self.may_be))

    @property
    def claimed(self) -> CompanyRecord:
        """All claims as one: the user's corrections, and then the newest source."""
        if len(self.claims) == 1:
            [only] = self.claims
            if not (only.publisher or only.name.isupper()):
                return only
        ordered = latest_first(self.claims)
        named = min((claim for claim in ordered if claim.name), key=_poorness, default=ordered[0])
        name = named.name if named.is_correction else as_a_name(named.name)
        whole = reduce(CompanyRecord.merged, (claim.with_series({}) for claim in ordered))
        based = [claim for claim in ordered if claim.headquarters]
        base = min(based, key=lambda claim: claim.is_mailing_address, default=whole)
        return whole.with_series(
            claimed_series(self.claims),
            name=name,
            aliases=tuple(sorted({whole.name, *whole.aliases} - {name, named.name, ""})),
            source="; ".join(sorted({claim.source for claim in self.claims})),
            headquarters=base.headquarters,
        )

    def stated_by(self, claimed: CompanyRecord) -> list[str]:
        """The newest source that gives its headquarters, its chief executive and its summary."""
        ordered = latest_first(self.claims)

        def source(field: str) -> str:
            shown = getattr(claimed, field)
            return next((c.source for c in ordered if shown and getattr(c, field) == shown), "")

        return list(map(source, ("headquarters", "ceo", "summary")))

    @property
    def stored_claims(self) -> list[str]:
        return [claim.model_dump_json(exclude_defaults=True) for claim in self.claims]

    @property
    def stored_keys(self) -> set[str]:
        return set().union(*map(keys.stored, self.claims))

    @property
    def records(self) -> dict[str, list[CompanyRecord]]:
        """The claims of each source's record, by its key. A correction is no record."""
        found: dict[str, list[CompanyRecord]] = {}
        for claim in self.claims:
            if not claim.is_correction:
                found.setdefault(claim.key, []).append(claim)
        return found

    @property
    def traits(self) -> Traits:
        return traits_of([claim for claim in self.claims if not claim.is_correction])

    def claims_like(self, record: CompanyRecord) -> list[CompanyRecord]:
        """The record's latest claim, after any older ones that hold what that does not state."""
        return [claim for claim in self.claims if claim.key == record.key]

    def claim_like(self, record: CompanyRecord) -> CompanyRecord | None:
        own = self.claims_like(record)
        return reduce(CompanyRecord.merged, reversed(own)) if own else None


def traits_of(claims: Sequence[CompanyRecord]) -> Traits:
    return reduce(or_, map(Traits.of, claims))


def _poorness(claim: CompanyRecord) -> tuple[bool, ...]:
    """A link's end, lost letters, capitals or a tag in brackets serve only for want of better."""
    name = claim.name
    flaws = is_damaged(name), name.isupper() and len(name) > 5, name.endswith(")")
    return not claim.is_correction, claim.is_reference, *flaws


def keeper(claimants: Sequence[Registered]) -> Registered | None:
    """The one public company among those that claim a ticker."""
    if len(claimants) == 1:
        return claimants[0]
    public = [entry for entry in claimants if entry.claimed.public]
    possible = public or [entry for entry in claimants if entry.claimed.public is None]
    return possible[0] if len(possible) == 1 else None
