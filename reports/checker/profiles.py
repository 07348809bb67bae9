"""Rulings on what is no figure: a company's place, and its links."""

from kgreport.core.companies import Company
from kgreport.core.relations import ROLES
from kgreport.core.text.tokens import Number
from kgreport.reports.checker.known import Known, keys_of
from kgreport.reports.checker.stated import Ruling, is_the_count
from kgreport.reports.phrases import with_article

Place = tuple[str, ...]  # its keys, and "area" if what lies around it counts too


def based(known: Known, place: Place, company: Company) -> Ruling:
    keys, base = set(place) - {"area"}, keys_of(company.base)
    reason = f"{company.name} is based in {company.base or 'a place that is not known'}"
    is_here = known.city in keys and keys <= known.here
    if is_here and ("area" in place or not base):
        return Ruling(company.headquartered, reason)
    return Ruling(keys <= base if base else None, reason)


def has_office(known: Known, place: Place, company: Company) -> Ruling:
    keys, e = set(place) - {"area"}, known.evidence
    is_listed = any(keys <= keys_of(label) for label in (company.base, *company.offices))
    is_here = keys <= known.here and company in known.members
    is_only_near = e.kind == "city" and (e.within_km or e.nearby) and "area" not in place
    if is_listed or (is_here and not is_only_near):
        return Ruling(True, f"{company.name} has an office there")
    return Ruling(None, f"{company.name} has no known office there")


def linked(known: Known, role_name: str, holder: str, whose: str) -> Ruling:
    """That `holder` is a supplier, a subsidiary and so on of `whose`."""
    role = ROLES[role_name]
    if role.is_reverse:
        return linked(known, role.opposite.name, whose, holder)
    one = with_article(role.name)
    is_reversed = (role.name, whose, holder) in known.links
    if (role.name, holder, whose) in known.links or (is_reversed and role.direction == "either"):
        return Ruling(True, f"{holder} is {one} of {whose}")
    if is_reversed:
        return Ruling(False, f"it is the other way round: {whose} is {one} of {holder}")
    return Ruling(None, f"the evidence has no such link between {holder} and {whose}")


def number_linked(known: Known, role_name: str, company: Company, stated: Number) -> Ruling:
    """Only a company's own report has all its links."""
    role = ROLES[role_name]
    if company.id not in known.profiled or not role.relation.is_lasting:
        return Ruling(None, f"the evidence does not list the {role.words.plural} of {company.name}")
    others = {name for _, *pair in known.links for name in pair}
    count = len([name for name in others if linked(known, role_name, name, company.name).holds])
    return Ruling(is_the_count(stated, count), f"{company.name} has {count} on record")
