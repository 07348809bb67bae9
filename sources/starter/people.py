"""The starter companies' key people, as links."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kgreport.core.evidence import Terms
from kgreport.core.records import CompanyRecord, LinkRecord, PersonRecord
from kgreport.core.text.names import fold

_CHAIR = re.compile(r"(?i)chair(?!\w* (?:emerit|of the (?:exec|manag)))")
_EXECUTIVE = re.compile(r"(?i)\bC[A-Z]{1,2}O\b|chief|president|managing|officer")
_COMMON_NAMES = ("Japan",)  # where too many executives share a name


def linked(
    firms: Sequence[tuple[CompanyRecord, dict[str, str]]],
) -> tuple[list[CompanyRecord], list[LinkRecord]]:
    """Namesakes are one person if their companies are in one country, and they chair all of
    them but one at most, which they run."""
    posts = defaultdict(list)
    for company, people in firms:
        for name, role in people.items():
            posts[fold(name), _country(company)].append(_post(role, name == company.ceo))

    def key(company: CompanyRecord, name: str) -> str:
        roles = posts[fold(name), _country(company)]
        is_one = "other" not in roles and roles.count("chief") < 2
        is_shared = len(roles) > 1 and is_one and _country(company) not in (None, *_COMMON_NAMES)
        return f"{fold(_country(company) or '') if is_shared else company.id}:{fold(name)}"

    companies, links = [], []
    for company, people in firms:
        companies.append(
            company.model_copy(update={"ceo_id": company.ceo and key(company, company.ceo)})
        )
        for name, role in people.items():
            person = PersonRecord(id=key(company, name), name=name)
            kinds: list[tuple[str, Terms | None]] = [("HAS_KEY_PERSON", Terms(role=role))]
            if _CHAIR.search(role) and not _has_no_seat(role):
                kinds.append(("HAS_BOARD_MEMBER", None))
            links += [
                LinkRecord(start=company, kind=kind, end=person, terms=terms)
                for kind, terms in kinds
            ]
    return companies, links


def _has_no_seat(role: str) -> bool:
    """An officer may be called a vice chair without being a director."""
    is_a_title = "vice" in role.lower() and bool(_EXECUTIVE.search(role))
    return is_a_title or "honorary" in role.lower()


def _post(role: str, is_ceo: bool) -> str:
    is_chair = _CHAIR.search(role) and not _EXECUTIVE.search(role)
    return "chief" if is_ceo else "chair" if is_chair else "other"


def _country(company: CompanyRecord) -> str | None:
    return company.headquarters.country if company.headquarters else None
