"""The crew's claims: an agent names what to say, and code works out how it comes out.

A claim holds no figure and no wording. It is put to the analysis core as a question, and its
finding becomes a remark, which `claims.j2` words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kgreport.analysis import changes, concentration
from kgreport.analysis.evaluation import evaluate
from kgreport.core import measures
from kgreport.core.companies import Company
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence, GroupEvidence
from kgreport.core.figures import Figure
from kgreport.core.measures import MAIN, MEASURES, RANKING, Measure
from kgreport.core.questions import ChangeOf, FigureOf, RankOf
from kgreport.core.text.names import company_key, fold, stem
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.records import name_of, records_of, set_of
from kgreport.reports.remarks.remark import Remark, remark

KINDS = (
    "figure",
    "rank",
    "compare",
    "share",
    "change",
    "total",
    "link",
    "profile",
    "local",
    "story",
)
PRICE = "share_price"  # stands where a measure does
MOST_COMPARED = 4


@dataclass(frozen=True)
class Claim:
    say: str
    companies: tuple[str, ...] = ()  # by name, ticker or id
    measure: str = ""
    story: str = ""  # its id: "s1"
    place: str = ""


class UnfilledError(Exception):
    """Says why, for the agent. It never reaches a page."""


class Filler:
    def __init__(self, evidence: Evidence, story_keys: Sequence[tuple[str, int]] = ()) -> None:
        """`story_keys` are the stories that have an id already: a company, and a place."""
        self._e = e = evidence
        self._records = records_of(e)
        peers = e.dossier.peers if e.kind == "company" else []
        self._field = [*e.companies, *peers]  # within which a rank is meant
        self.companies = {company.id: company for company in (*self._field, *e.consulted)}
        firms = {c.id: c for c in (*e.leaders, *self.companies.values()) if c.news}.values()
        # Every company's main story comes before any company's second, in case the list is cut.
        told = sorted(
            ((c.id, n) for c in firms for n in range(len(c.news))), key=lambda key: key[1]
        )
        self.story_keys = list(dict.fromkeys((*story_keys, *told)))

    @cached_property
    def _names(self) -> dict[str, list[Company]]:
        names: dict[str, list[Company]] = {}
        for spelling in (
            lambda c: [c.id, c.name],
            lambda c: [c.ticker or "", company_key(c.name), *map(company_key, c.aliases)],
            lambda c: [stem(c.name), c.name.split()[0]],
        ):
            found: dict[str, list[Company]] = {}
            for company in self.companies.values():
                for key in set(map(_key, spelling(company))):
                    found.setdefault(key, []).append(company)
            names = found | names
        return names

    def company(self, name: str) -> Company:
        keys = _key(name), _key(company_key(name.partition(" (")[0]))
        found = next((self._names[key] for key in keys if key and key in self._names), [])
        if len(found) != 1:
            raise UnfilledError("it names a company that is not listed")
        return found[0]

    def fill(self, claim: Claim) -> Remark:
        if claim.say not in KINDS:
            raise UnfilledError(f"`say` must be one of {', '.join(KINDS)}")
        if claim.say in ("story", "local", "total"):
            return {"story": self._story, "local": self._local, "total": self._total}[claim.say](
                claim
            )
        firms = list({c.id: c for c in map(self.company, claim.companies)}.values())
        if not firms and self._e.kind == "company":
            firms = [self._e.company]
        if not firms:
            raise UnfilledError("it names no company")
        if claim.say in ("link", "profile"):
            return self._link(firms) if claim.say == "link" else self._profile(firms[0])
        if "price" in claim.measure.lower():
            return self._price(firms[:MOST_COMPARED])
        measure = self._measure(claim)
        if claim.say == "compare" or (len(firms) > 1 and claim.say != "change"):
            return self._compare(firms[:MOST_COMPARED], measure)
        of_one = {"rank": self._rank, "share": self._share, "change": self._change}
        return of_one.get(claim.say, self._figure)(firms[0], measure)

    def _measure(self, claim: Claim) -> Measure:
        known = MEASURES | self._e.measures
        words = {fold(word): m for m in known.values() for word in m.spellings}
        try:
            return words.get(fold(claim.measure)) or measures.named(
                claim.measure or MAIN.name, known
            )
        except UsageError:
            raise UnfilledError("there is no such measure") from None

    def _own(self, company: Company, measure: Measure) -> Figure:
        if not (figure := company.figure(measure)):
            raise UnfilledError(f"the {measure.noun} of {company.name} is not known")
        return figure

    def _figure(self, company: Company, measure: Measure) -> Remark:
        self._own(company, measure)
        return remark("claims.figure", company, measure, facts=[figure_key(company.id, measure)])

    def _rank(self, company: Company, measure: Measure) -> Remark:
        question = RankOf(of=set_of(self._field), company=name_of(company), measure=measure.name)
        found = evaluate(question, self._records)
        if not (found.value and found.covered > 1 and self._e.is_whole) or measure.is_timeless:
            return self._figure(company, measure)
        return remark(
            "claims.rank",
            company,
            measure,
            facts=[figure_key(company.id, measure), *_total_key(self._e, measure)],
            place=int(found.value),
            is_tied=found.is_tied,
            count=found.covered,
            is_all=found.covered == found.count,
        )

    def _compare(self, firms: list[Company], measure: Measure) -> Remark:
        if len(firms) == 1:
            return self._rank(firms[0], measure)
        known = [company for company in firms if company.current(measure)]
        if len(known) < 2:
            lacking = next(company for company in firms if company not in known)
            self._own(lacking, measure)
            raise UnfilledError(f"the {measure.noun} of {lacking.name} is too old to compare")
        facts = [figure_key(company.id, measure) for company in known]
        if len(known) > 2 or measure.is_timeless:
            found = evaluate(FigureOf(of=set_of(known), measure=measure.name), self._records)
            return remark("claims.several", found.companies, measure, facts=facts)
        one, other = (company.figures[measure.name].value for company in known)
        has_ratio = min(one, other) > 0 and measure.unit in ("money", "people")
        ratio = one / other if has_ratio else None
        return remark(
            "claims.pair", known[0], measure, known[1], facts=facts, gap=one - other, ratio=ratio
        )

    def _share(self, company: Company, measure: Measure) -> Remark:
        own, e = self._own(company, measure), self._e
        if isinstance(e, GroupEvidence) and measure.adds_up and company in e.companies:
            total = e.totals.of(measure)
            part = None if own.is_old else concentration.share_of(own.value, total)
            if total.added > 1 and part is not None:
                facts = [figure_key(company.id, measure), *_total_key(e, measure)]
                return remark("claims.share", company, measure, total, facts=facts, part=part)
        raise UnfilledError(f"there is no share of {measure.noun} here")

    def _change(self, company: Company, measure: Measure) -> Remark:
        """Between two financial years that can be compared."""
        now = self._own(company, measure)
        if measure.lag:
            return self._figure(company, measure)
        if not (earlier := changes.earlier_years(company, measure)):
            raise UnfilledError(f"no earlier {measure.noun} of {company.name} is known")
        question = ChangeOf(of=set_of([company]), measure=measure.name, since=earlier[-1])
        [change], key = evaluate(question, self._records).changes, figure_key(company.id, measure)
        is_foreign = now.currency not in (None, "USD") and now.amount and change.then.amount
        has_rate = now.value > 0 and measure.unit != "fraction"
        return remark(
            "claims.change",
            company,
            measure,
            change.then,
            change.now,
            facts=[f"{key}:{change.then.year}", key],
            rate=change.rate if has_rate else None,
            currency=now.currency if is_foreign else None,
            publisher=change.publisher,
        )

    def _price(self, firms: list[Company]) -> Remark:
        if not (quoted := [company for company in firms if company.quote]):
            raise UnfilledError(f"no share price of {firms[0].name} is known")
        return remark("claims.prices", quoted, facts=[f"{c.id}:quote" for c in quoted])

    def _link(self, firms: list[Company]) -> Remark:
        names = {company.name for company in firms}
        for n, link in enumerate(self._e.links):
            if names <= {link.through, *link.companies}:
                return remark("claims.link", link, facts=[f"link:{n}"])
        raise UnfilledError("no such link is known")

    def _profile(self, company: Company) -> Remark:
        if not (company.base or company.ceo) or company not in (
            *self._e.companies,
            *self._e.consulted,
        ):
            raise UnfilledError(f"neither the base nor the chief of {company.name} is known")
        return remark("claims.profile", company, facts=[f"{company.id}:profile"])

    def _total(self, claim: Claim) -> Remark:
        e, measure = self._e, self._measure(claim)
        if not (isinstance(e, GroupEvidence) and (total := e.totals.of(measure)).added > 1):
            raise UnfilledError(f"there is no total of {measure.noun} here")
        return remark("claims.total", measure, total, facts=_total_key(e, measure))

    def _local(self, claim: Claim) -> Remark:
        e = self._e
        places = {f"place:{n}": own for n, own in enumerate(e.consulted_places)}
        places = ({"local": e.local} if e.kind == "city" and e.local else {}) | places
        wanted = fold(claim.place.partition(",")[0])
        named = [
            key
            for key, own in places.items()
            if wanted in fold(f"{own.area.name} {own.area.short}")
        ]
        is_own = e.kind == "city" and wanted == fold(e.city.name) and "local" in places
        if not (key := "local" if is_own else next(iter(named), None)) or not places[key].jobs:
            raise UnfilledError("no official jobs are known there")
        return remark("claims.local", places[key], facts=[key])

    def _story(self, claim: Claim) -> Remark:
        keys = {f"s{n}": key for n, key in enumerate(self.story_keys, 1)}
        titles = {fold(self.companies[c].news[n].title): (c, n) for c, n in keys.values()}
        key = keys.get(f"s{fold(claim.story).lstrip('s')}") or titles.get(fold(claim.story))
        if not claim.story and claim.companies and (firm := self.company(claim.companies[0])).news:
            key = firm.id, 0
        if not key:
            raise UnfilledError("there is no story with that id")
        company = self.companies[key[0]]
        return remark(
            "claims.story", company, company.news[key[1]], facts=[f"{key[0]}:story:{key[1]}"]
        )


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


def _total_key(e: Evidence, measure: Measure) -> list[str]:
    key = measure.name if measure in RANKING else f"total:{measure.name}"
    return [key] if isinstance(e, GroupEvidence) else []
