"""Links that follow their companies through merges and splits, and lose a source.

A link keeps, in `stated`, what each source said: between which two records, and on what terms.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from kgreport.core.text.names import fold
from kgreport.kg.connection import Row
from kgreport.kg.write.batch import Batch
from kgreport.kg.write.matching import keys

PARKED = "KGREPORT_WITHIN"  # the type of a link whose ends have become one company, until they part
FOREIGN = "the graph"  # the source of a link that no import made
_TERMS = "since until asOf price currency amount role cited quote url share".split()
Steps = list[tuple[str, Row]]


class Statement(NamedTuple):
    source: str
    start: str  # a record's mark. Empty: it is not known, or this end is no company
    end: str  # likewise; or for a mention, the key by which the company was found
    terms: Row | None  # None: they are not known apart from the link's own

    @property
    def stored(self) -> str:
        return json.dumps(self, separators=(",", ":"), sort_keys=True)

    @property
    def opening(self) -> str:
        """How its text begins, whatever its terms."""
        return self._replace(terms=None).stored.removesuffix("null]")


def mark(record_key: str) -> str:
    return record_key.rpartition("#")[2]


def source_opening(source: str) -> str:
    """How the text of each of a source's statements begins."""
    return f"[{json.dumps(source)},"


def person_id(company: str, name: str) -> str:
    """Of someone known only by name, who is therefore a person of this one company."""
    return f"{company}:{fold(name)}"


def statements(link: Row) -> list[Statement]:
    """A mention, and a link that an earlier release or someone else made, have only sources."""
    stated = [Statement(*json.loads(text)) for text in link["stated"]]
    silent = [name for name in link["sources"] if all(own.source != name for own in stated)]
    unsourced = [] if stated or silent else [FOREIGN]
    return [*(Statement(s, "", link["found_by"], None) for s in (*silent, *unsourced)), *stated]


class Homes:
    """Where the records of some stored companies have gone."""

    def __init__(self, batch: Batch) -> None:
        now = {key: entry for entry in batch.entries.values() for key in entry.records}
        self.heirs: dict[str, str] = {}  # by id: the company that takes what no record accounts for
        self._ids: dict[tuple[str, str], str] = {}  # by the old id, and a mark or a key
        self._marks: dict[tuple[str, str], str] = {}  # by the old id, and a source
        for old in batch.stored.values():
            left = {key: claims for key, claims in old.records.items() if key in now}
            if all(now[key].id == old.id for key in left):
                continue
            is_kept = bool(batch.entries[old.id].claims)
            self.heirs[old.id] = old.id if is_kept else now[next(iter(left))].id
            for key, claims in sorted(left.items(), key=lambda pair: pair[1][-1].is_reference):
                for token in (mark(key), *keys.exact(claims[-1])):
                    self._ids[old.id, token] = now[key].id
                self._marks[old.id, claims[-1].source] = mark(key)
            self._marks[old.id, ""] = mark(next(iter(left)))

    @property
    def touched(self) -> list[str]:
        """The ids of those that lose records, and of those that gain them."""
        return sorted({*self.heirs, *self._ids.values()})

    def follow(self, company: str | None, token: str, source: str) -> tuple[str | None, str]:
        """The company that one end of a statement now means, and a token that will tell again."""
        if company not in self.heirs:
            return company, token
        if not token:
            is_merged = self.heirs[company] != company
            token = self._marks.get(
                (company, source), self._marks[company, ""] if is_merged else ""
            )
        return self._ids.get((company, token), self.heirs[company]), token


def moved(links: Iterable[Row], homes: Homes) -> Steps:
    """The steps that put the links of merged and split companies where their records are."""

    def placed(link: Row) -> Iterator[tuple[str | None, str | None, Statement]]:
        for own in statements(link):
            start, first = homes.follow(link["start"], own.start, own.source)
            end, second = homes.follow(link["end"], own.end, own.source)
            yield start, end, own._replace(start=first, end=second)

    return _rebuilt(links, placed)


def without(links: Iterable[Row], is_gone: Callable[[Row, Statement], bool]) -> Steps:
    """The steps that take some statements off links. A link with none left goes."""

    def placed(link: Row) -> Iterator[tuple[str | None, str | None, Statement]]:
        kept = (own for own in statements(link) if not is_gone(link, own))
        return ((link["start"], link["end"], own) for own in kept)

    return _rebuilt(links, placed)


def _rebuilt(
    links: Iterable[Row],
    placed: Callable[[Row], Iterable[tuple[str | None, str | None, Statement]]],
) -> Steps:
    """Two links that come to be between the same ends become one. What is as it was stays."""
    old, new = list(links), dict[object, Row]()
    for link in old:
        for start, end, statement in placed(link):
            person = _own_person(link, start)
            ends = start or link["start_node"], end or (person and person["id"]) or link["end_node"]
            is_foreign = statement.source == FOREIGN  # then a twin may differ in any property
            identity = ends, link["type"], link["key"], link["link"] if is_foreign else None
            row: Row = {
                "like": link,
                "start": start,
                "end": end,
                "person": person,
                "statements": [],
            }
            new.setdefault(identity, row)["statements"].append(statement)
    rows = [row for row in new.values() if not _is_unchanged(row)]
    stays = {row["like"]["link"] for row in new.values() if _is_unchanged(row)}
    return [
        ("import/relink", {"rows": list(map(_link_row, rows))}),
        ("import/cut", {"rows": [link["link"] for link in old if link["link"] not in stays]}),
    ]


def _own_person(link: Row, company: str | None) -> Row | None:
    """The link's person as one of `company`, if they are known only as a person of its start."""
    person = link["person"]
    if not (person and company and person["id"] == person_id(link["start"], person["name"])):
        return None
    return dict(person, id=person_id(company, person["name"]))


def _is_unchanged(row: Row) -> bool:
    link = row["like"]
    is_in_place = (row["start"], row["end"]) == (link["start"], link["end"])
    return is_in_place and row["statements"] == statements(link)


def _link_row(row: Row) -> Row:
    link, stated = row["like"], list({own.stored: own for own in row["statements"]}.values())
    is_parked = bool(row["start"]) and row["start"] == row["end"]
    changes: Row = {
        "sources": list(dict.fromkeys(own.source for own in stated)),
        "stated": [own.stored for own in stated if own.start or own.end or own.terms is not None],
        "parkedType": link["type"] if is_parked else None,
    }
    if link["type"] == "MENTIONS" and len({own.end for own in stated}) == 1:
        changes |= {"stated": None, "foundBy": stated[0].end or None}
    terms: Mapping[str, object] = {k: v for own in stated for k, v in (own.terms or {}).items()}
    if all(own.terms is not None for own in stated):
        changes |= dict.fromkeys(_TERMS)
    return {
        "like": link["link"],
        "type": PARKED if is_parked else link["type"],
        "start": row["start"],
        "end": row["end"],
        "person": row["person"],
        "changes": changes | dict(terms),
    }
