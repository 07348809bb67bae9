"""The links that a clause follows from the named: "who supplies Acme's competitors"."""

from kgreport.asking.reading.choosing import PRONOUNS
from kgreport.asking.reading.clause import Clause
from kgreport.core.relations import ROLES
from kgreport.core.sets import MOST_LINKS
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

CHIEF = "chief executive"
_BOTH_WAYS = {"supply chain": ("supplier", "customer"), "ownership": ("parent", "subsidiary")}
_OF_A_PERSON = ("company led", "board seat")


def is_of_people(name: str) -> bool:
    return name in ROLES and ROLES[name].is_of_people


def _opposite(name: str) -> str:
    return ROLES[name].opposite.name if name in ROLES else name


def chains(c: Clause, anchor: Token | None) -> list[list[str]]:
    """Each is a list of roles, in the order in which they are followed."""
    choice = c.choice
    if not choice.names or c.left.token("lookup", "analysis"):
        return [choice.links]
    words = c.take("noun", "link")
    if words.token("link"):  # "Who supplies Acme but not Borel?" leaves out Borel's suppliers
        c.left += [
            t
            for t in c.all.each("excluded")
            if "not" in t.text.split()[:2] and t.value[0].kind == "company"
        ]
    chain = [*choice.links, *_roles(c, words, anchor)]
    if chain and (c.take("shared") or "both" in c.all.leads):
        choice.is_shared = len(choice.names) > 1
        if c.all.token("shared") and not choice.is_shared:  # "who shares a supplier with Acme"
            chain.append(_opposite(chain[-1]))
    # "Who is the CEO that runs Acme?" names one person.
    chain = [r for n, r in enumerate(chain) if not (n and r == chain[n - 1] and is_of_people(r))]
    found = (
        _from_a_person(chain) if choice.names[0].kind == "person" and not choice.links else [chain]
    )
    steps = found[0][:-1] if found[0][-1:] == [CHIEF] else found[0]
    if len(steps) > MOST_LINKS or not _BOTH_WAYS.keys().isdisjoint(chain[:-1]):
        c.left += words
        return [[]]
    both = ([*own[:-1], last] for own in found if own for last in _BOTH_WAYS.get(own[-1], own[-1:]))
    return list(both) or [[]]


def _roles(c: Clause, words: Phrase, anchor: Token | None) -> list[str]:
    """Those after the name come first, and then those before it, the nearest first."""
    later = [token for token in words if not c.is_before(token, anchor)]
    ordered = [*later, *reversed([token for token in words if token not in later])]
    roles = [_role(c, token, anchor, is_later=token in later) for token in ordered]
    if later and len(words) > 1:  # a set narrows only the last step
        marks = c.all.each("place", "industry")
        c.left += [t for t in marks if c.all.after(t) in ordered[:-1] and c.is_before(anchor, t)]
    return roles[:-1] if _names_one_link_twice(c, words, later, roles) else roles


def _names_one_link_twice(c: Clause, words: Phrase, later: list[Token], roles: list[str]) -> bool:
    """As in "which vendors does it depend on" and "which investors back it"."""
    if len(roles) < 2:
        return False
    if later and later[-1].kind == "link" and roles[-1] == roles[0]:
        return True
    first, second = words[:2]
    is_noun_and_verb = (first.kind, second.kind) == ("noun", "link") and c.all.after(
        first
    ) is second
    is_verb_and_which = first.kind == "link" and c.all.kind_after(first) == "which"
    return roles[-1] == roles[-2] and (is_noun_and_verb or is_verb_and_which)


def _role(c: Clause, token: Token, anchor: Token | None, *, is_later: bool) -> str:
    if is_of_people(token.value):
        return str(token.value)
    if token.kind == "noun":
        is_indefinite = token.lead & {"a", "an"} and not token.lead & {"have", "has", "got"}
        is_one = is_indefinite or token.text.startswith("part of")  # "Is Acme a unit of anyone?"
        is_subject = bool(anchor and is_later and is_one and not c.members)
    else:
        after = (c.all.after(token) or Token("")).lead
        is_passive = token.text.endswith(" by") or "by" in after  # "Who is owned by Acme?"
        is_object = bool(after & {"it", "them"})  # "Take Acme. Who supplies it?"
        comes_first = is_later and not is_object and bool(anchor or token.lead & PRONOUNS)
        is_subject = comes_first != is_passive  # "Whom does Acme supply?"
    return _opposite(token.value) if is_subject else str(token.value)


def _from_a_person(chain: list[str]) -> list[list[str]]:
    """With no word on their post, both the companies that they lead and their boards."""
    if chain and is_of_people(chain[0]):
        return [[_opposite(chain[0]), *chain[1:]]]
    return [[first, *chain] for first in _OF_A_PERSON]
