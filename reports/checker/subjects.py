"""Whom a sentence is about: companies that it names or describes, or a city."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from kgreport.core.companies import Company
from kgreport.core.sets import CompanySet
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Number, Token
from kgreport.reports.checker import profiles
from kgreport.reports.checker.known import GROUP, Known
from kgreport.reports.records import set_of


@dataclass(frozen=True)
class Subject:
    name: str
    members: tuple[Company, ...] = ()
    owners: tuple[str, ...] = ()  # of the recorded totals that it may mean
    is_whole: bool = True  # its members are all its companies
    is_group: bool = False  # described, and not named
    place: str | None = None  # its key, if it is a city, or all the companies of one
    count: Number | None = None  # how many it is said to be
    quantifier: str | Number | None = None  # of how many of them something is said
    is_counted: bool = False  # with nothing more said, its quantifier is its count

    @classmethod
    def of(cls, companies: Iterable[Company]) -> "Subject":
        members = tuple({company.id: company for company in companies}.values())
        return cls(" and ".join(company.name for company in members), members)

    @property
    def is_one(self) -> bool:
        return len(self.members) == 1 and not (self.is_group or self.place)

    @property
    def ids(self) -> set[str]:
        return {company.id for company in self.members}

    def each(self) -> list["Subject"]:
        return [Subject(company.name, (company,)) for company in self.members]

    def as_set(self, year: int | None = None) -> CompanySet:
        return set_of(self.members, year)

    def narrowed(self, keep: Callable[[Company], object], *owners: str) -> "Subject":
        """`owners` are those whose totals it may still mean."""
        members = tuple(filter(keep, self.members))
        if self.is_whole and len(members) == len(self.members):
            return replace(self, owners=(*self.owners, *owners))
        return replace(self, members=members, owners=owners, place=None)


def whole(known: Known) -> Subject:
    owners = (GROUP, known.city) if known.city else (GROUP,)
    return Subject("the group", known.members, owners, known.is_whole, is_group=True)


def described(known: Known, p: Phrase, among: Subject | None = None) -> Subject | None:
    """The companies that a phrase's places and adjectives leave. None: they are not known."""
    who = among or whole(known)
    for token in p.each("place"):
        if not (there := _in_place(known, who, token, is_based=bool(p.token("based")))):
            return None
        who = there
    if p.token("listed", "known") and not who.members:
        return None
    if listed := p.value("listed"):
        who = who.narrowed(lambda company: company.public is (listed == "yes"))
    if p.token("known") and (name := p.value("measure")):
        who = who.narrowed(lambda c: name in c.figures or (c.id, name) in known.recorded)
    return who


def _in_place(known: Known, who: Subject, token: Token, *, is_based: bool) -> Subject | None:
    key, place = token.value[0], (*token.value, "area")
    is_here = set(token.value) <= {*known.here, "area"}
    has_totals = (key, "count") in known.recorded and (known.is_by_headquarters or not is_based)

    def is_based_there(company: Company) -> bool | None:
        return profiles.based(known, place, company).holds

    if compared := known.cities.get(key):
        own = Subject(token.text, tuple(compared.companies), (key,), compared.is_whole, True, key)
        return own.narrowed(is_based_there) if is_based else own
    if is_here and not is_based:
        return who
    if has_totals and not is_here and (known.city or not known.is_by_headquarters):
        return Subject(token.text, (), (key,), is_whole=False, is_group=True, place=key)
    if known.city and not is_based:
        return None  # the report has only those of its companies that have an office here too
    is_all = GROUP in who.owners
    there = who.narrowed(is_based_there, *([key] if has_totals and is_all else []))
    return replace(there, name=f"those in {token.text}", place=key if is_all else None)


def city(known: Known, token: Token) -> Subject | None:
    """A place as a subject, as in "Austin ranks second". It may be a state or a country too."""
    key = token.value[0]
    if key == known.city:
        return Subject(token.text, known.members, (key, GROUP), known.is_whole, place=key)
    if known.evidence.kind == "company":
        return None
    there = _in_place(known, whole(known), token, is_based=False)
    if not there or (known.city and not there.place):
        return None
    return replace(there, name=token.text, is_group=False, place=key)
