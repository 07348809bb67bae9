"""A link's type as files write it, by the table of relations: "vendor", "subsidiary of", "owns"."""

from functools import cache

from kgreport.core.relations import ROLES, Role
from kgreport.core.text.names import fold
from kgreport.core.text.tokens import forms


def role_of(typed: str) -> Role | None:
    """What a row's target is to its source."""
    word = _key(typed)
    spellings = (word, word.removeprefix("is"), word.removeprefix("has"))
    return next(filter(None, map(_roles().get, spellings)), None)


def _key(text: str) -> str:
    return fold(text).replace(" ", "")


@cache
def _roles() -> dict[str, Role]:
    """A source that is the "supplier of" its target, or "supplies" it, has it as a customer."""
    found: dict[str, Role] = {}
    for role in ROLES.values():
        if "since" not in role.relation.attributes:
            continue
        for verb in map(_key, forms(role.words.verbs)):
            found |= {verb: role.opposite, f"{verb}in": role.opposite, f"{verb}by": role}
        for noun in map(_key, forms(role.nouns)):
            found |= {noun + word: role.opposite for word in ("of", "to", "in")} | {noun: role}
    return found
