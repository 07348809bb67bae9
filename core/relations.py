"""The table of relations: each kind of link, declared once.

Imports, the graph's statements, pages, JSON, `ask` and `verify` all read it.
"""

from dataclasses import dataclass
from typing import Literal

# Any link may also cite its source.
Attribute = Literal["since", "until", "price", "role", "share"]
LASTING: tuple[Attribute, ...] = ("since", "until")


@dataclass(frozen=True)
class Words:
    """What one end of a link is called. Commas part a list, and "*" adds regular endings."""

    name: str
    plural: str
    nouns: str = ""  # other words for it, as in "Acme's vendors"
    verbs: str = ""  # what it does to the other end, as in "Borel supplies Acme"
    preposition: str = "of"  # as in "an investor in Acme"
    json_key: str = ""  # where that is not its plural


@dataclass(frozen=True)
class Relation:
    """`(company)-[:TYPE]->(other)` makes the other the company's `role`, unless `is_turned`."""

    type: str
    role: Words  # several companies can share one of these
    reverse: Words | None  # None: the link means the same both ways
    attributes: tuple[Attribute, ...] = LASTING
    is_turned: bool = False
    is_to_person: bool = False

    @property
    def is_lasting(self) -> bool:
        """It holds for a time, unlike a deal. A company's profile lists such links."""
        return "until" in self.attributes


RELATIONS = (
    Relation(
        "HAS_SUBSIDIARY",
        Words(
            "parent",
            "parent companies",
            "parents, parent company, parent group, parent firm, owner, owners, holding company",
            "own*, control*",
            json_key="parents",
        ),
        Words(
            "subsidiary",
            "subsidiaries",
            "subsidiary company, subsidiary companies, daughter company, daughter companies, "
            "group companies, unit, units, subs",
            "belong* to",
        ),
        attributes=(*LASTING, "share"),
        is_turned=True,
    ),
    Relation(
        "HAS_BOARD_MEMBER",
        Words(
            "board member",
            "board members",
            "board, boards, board of directors, director, directors, supervisory board, "
            "supervisory board members, board seat, board seats, directorships",
            json_key="board",
        ),
        Words("board seat", "companies whose boards include", preposition=""),
        is_to_person=True,
    ),
    Relation(
        "HAS_INVESTOR",
        Words(
            "investor",
            "investors",
            "shareholder, shareholders, stockholder, stockholders, backer, backers, holders, "
            "funders, cap table, shareholder base, investor base",
            "invest*, back*, fund*, financed, put money, hold* shares, hold* stakes, "
            "hold* a stake, has a stake, have a stake, stake",
            preposition="in",
        ),
        Words(
            "holding", "holdings", "investment, investments, portfolio, portfolio companies, stakes"
        ),
        attributes=(*LASTING, "share"),
    ),
    Relation(
        "HAS_SUPPLIER",
        Words(
            "supplier",
            "suppliers",
            "vendor, vendors, upstream, supplier base, supply base, vendor base",
            "supply, supplies, supplied, supplying, sell* to, sold to, ship* to, deliver* to",
        ),
        Words(
            "customer",
            "customers",
            "client, clients, buyer, buyers, downstream, customer base, client base, "
            "customer list, client list",
            "buy* from, bought from, purchase* from, source* from, procure* from, depend* on, "
            "rely on, relies on",
        ),
    ),
    Relation(
        "HAS_COMPETITOR",
        Words(
            "competitor",
            "competitors",
            "rival, rivals, competition, peer, peers, peer group, competitive set",
            "compete*, compete* with, compete* against, up against, go* up against",
        ),
        None,
    ),
    Relation(
        "HAS_PARTNER",
        Words(
            "partner",
            "partners",
            "partnership, partnerships, alliance, alliances, business partner, business partners",
            "partner* with, partnered, team* up with, allied with",
        ),
        None,
    ),
    Relation(
        "ACQUIRED",
        Words(
            "acquirer",
            "acquirers",
            verbs="acquire*, bought, take* over, took over, taken over",
        ),
        Words("acquisition", "acquisitions", "acquired companies"),
        attributes=("since", "price"),
        is_turned=True,
    ),
    Relation(
        "HAS_CEO",
        Words(
            "chief executive",
            "chief executives",
            "ceo, ceos, chief executive officer, chief exec, chief, boss, bosses, head of, "
            "top executive, top job, managing director, at the helm, in charge, in charge of",
            "run, runs, running, head*, head* up, led, leading the, who leads, who is leading, "
            "manage*, helm*",
        ),
        Words("company led", "companies led by", preposition=""),
        attributes=("role",),
        is_to_person=True,
    ),
    Relation(
        "HAS_KEY_PERSON",
        Words("key person", "key people"),
        Words("company served", "companies served by", preposition=""),
        attributes=("role",),
        is_to_person=True,
    ),
)


@dataclass(frozen=True)
class Role:
    """One way along a relation: to a company's suppliers, or to its customers."""

    relation: Relation
    words: Words
    is_reverse: bool

    @property
    def name(self) -> str:
        return self.words.name

    @property
    def key(self) -> str:
        return self.words.json_key or self.words.plural

    @property
    def opposite(self) -> "Role":
        relation = self.relation
        return ROLES[(relation.role if self.is_reverse else relation.reverse or relation.role).name]

    @property
    def direction(self) -> Literal["out", "in", "either"]:
        """Of the link, as seen from the one who has this role's holders."""
        if not self.relation.reverse:
            return "either"
        return "out" if self.is_reverse == self.relation.is_turned else "in"

    @property
    def is_of_people(self) -> bool:
        return self.relation.is_to_person and not self.is_reverse

    @property
    def is_of_a_person(self) -> bool:
        """Only a person has it, as a seat on a board."""
        return self.relation.is_to_person and self.is_reverse

    @property
    def nouns(self) -> str:
        """All of them, for a lexicon."""
        own = [] if self.is_of_a_person else [self.name, self.words.plural]
        return ", ".join(filter(None, [*own, self.words.nouns]))


ROLES = {
    words.name: Role(relation, words, is_reverse=words is relation.reverse)
    for relation in RELATIONS
    for words in (relation.role, relation.reverse)
    if words
}
# Those that a company's profile lists, and that a file of links can state.
LASTING_ROLES = [r for r in ROLES.values() if r.relation.is_lasting and not r.is_of_a_person]
