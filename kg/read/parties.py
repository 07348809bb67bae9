"""From a typed name to the one company or person that it means."""

import logging

from kgreport.core.companies import Company
from kgreport.core.errors import UsageError
from kgreport.core.sets import Name
from kgreport.core.text.names import fold
from kgreport.core.text.people import names_someone_new
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import details, lookup

log = logging.getLogger(__name__)


def company(graph: Graph, typed: str) -> Name:
    return _named(graph, lookup.company(graph, typed))


def _named(graph: Graph, found: Company) -> Name:
    if twins := details.companies(graph, [found.id])[0].may_be:
        log.warning(
            "%s may be the same company as %s, whose links are not followed. `kgreport graph "
            "review` shows why, and `kgreport import corrections` settles it.",
            found.name,
            " and ".join(twins[:3]),
        )
    return Name.of("company", found.name, found.id)


def best_linked(graph: Graph, person: Name) -> Name:
    """The record of that person which has the most links, where sources spell the name apart."""
    found = _people(graph, person.name)
    return Name.of("person", found[0]["name"], found[0]["id"]) if len(found) == 1 else person


def company_or_person(graph: Graph, typed: str) -> Name:
    """A company that has just this name comes first, then a person, then a company like it."""
    matches, similar = lookup.companies(graph, lookup.checked(typed, "name"))
    people = [] if matches else _people(graph, typed)
    if len(people) == 1:
        return Name.of("person", people[0]["name"], people[0]["id"])
    if people:
        choices = (f"{p['id']} ({p['name']}, of {', '.join(p['companies'])})" for p in people)
        raise UsageError(
            f"Several people are called {typed!r}. Choose one by id:", list(choices)[: lookup.SHOWN]
        )
    if not (matches or similar):
        raise UsageError(f"No company or person in the graph is called {typed!r}.")
    return _named(graph, lookup.one_company(typed, matches, similar))


def _people(graph: Graph, typed: str) -> list[Row]:
    """By id, or by name in any usual form: "Tim Cook" is "Timothy D Cook".

    A list that gives only a name makes a person for each company. Of such namesakes, the one with
    the links of all the others is meant.
    """
    words = sorted(fold(typed).split(), key=len)
    found = graph.read("members/people", words=[f" {word}" for word in words[-2:]], id=typed)
    if by_id := [row for row in found if row["id"] == typed]:
        return by_id
    alike = [row for row in found if len(words) > 1 and not names_someone_new(row["name"], typed)]
    widest = [r for r in alike if all({*o["companies"]} <= {*r["companies"]} for o in alike)]
    return widest[:1] or [row for row in alike if fold(row["name"]) == fold(typed)] or alike
