"""The fixed JSON keys of the pages that follow links, and their rows for a sheet."""

from collections.abc import Sequence
from typing import Any

from kgreport.core.evidence import LinksEvidence
from kgreport.core.links import (
    Connection,
    Deal,
    DealCount,
    Deals,
    Exposure,
    Likeness,
    Network,
    PathStep,
    Reach,
    Shared,
)
from kgreport.core.measures import MEASURES
from kgreport.reports.phrases import source_name
from kgreport.reports.wording import say

Row = dict[str, Any]


def fixed_keys(e: LinksEvidence) -> Row:
    match e.kind:
        case "connection":
            return connection(e.found)
        case "exposure":
            return exposure(e.found)
        case "network":
            return network(e.found)
    return deals(e.found)


def _step(step: PathStep) -> Row:
    """`relation` is what `to` is to `from`."""
    return {
        "from": step.start.name,
        "to": step.end.name,
        "relation": step.role,
        "as_of": step.date,
        "is_former": step.is_former,
        "source": step.source and source_name(step.source),
    } | step.model_dump(include={"quote", "url", "share", "title"})


def connection(found: Connection) -> Row:
    return {
        "paths": [{"steps": list(map(_step, path))} for path in found.paths],
        "hubs": [hub.name for hub in found.hubs],
    }


def _reached(side: Reach) -> list[Row]:
    return [{"name": own.party.name, "path": list(map(_step, own.path))} for own in side.first]


def _shared(own: Shared) -> Row:
    return {"name": own.party.name, "relation": own.role} | own.model_dump(
        include={"count", "companies"}
    )


def exposure(found: Exposure) -> Row:
    return {
        "company": found.company.name,
        "dependants": _reached(found.dependants),
        "dependencies": _reached(found.dependencies),
        "owners": _reached(found.owners),
        "total_dependants": found.dependants.total,
        "total_dependencies": found.dependencies.total,
        "single_points": list(map(_shared, found.single_points)),
    }


def network(found: Network) -> Row:
    return {
        "total": found.companies,
        "linked": found.linked,
        "central": [
            {"name": own.party.name, "type": "person" if own.party.is_person else "company"}
            | own.model_dump(include={"links", "betweenness"})
            for own in found.central
        ],
        "clusters": [{"members": cluster.members} for cluster in found.clusters],
        "shared": list(map(_shared, found.shared)),
    }


def _count(own: DealCount) -> Row:
    return {"deals": own.deals, "priced": own.priced, "value_usd": own.value}


def deal(own: Deal) -> Row:
    return {
        **own.model_dump(include={"acquirer", "target", "date"}),
        "year": int(own.date[:4]) if own.date else None,
        "price_usd": own.price,
        **own.model_dump(include={"currency", "amount", "source"}),
    }


def deals(found: Deals) -> Row:
    return {
        "total": found.total,
        "priced": found.priced,
        "value_usd": found.value,
        "unknown": found.unjudged,
        "by_year": [{"year": int(own.name)} | _count(own) for own in found.by_year],
        "acquirers": [{"name": own.name} | _count(own) for own in found.acquirers],
        "origins": [{"name": own.name} | _count(own) for own in found.origins],
        "deals": list(map(deal, found.deals)),
    }


def reasons(likenesses: Sequence[Likeness]) -> dict[str, Row]:
    """The keys that look-alikes add to a company's, by its id."""
    return {
        own.id: {"score": round(own.score, 3), "reason": say("steps.why", own, MEASURES)[0]}
        for own in likenesses
    }


def sheets(e: LinksEvidence) -> dict[str, list[Row]]:
    """By title. The first is the one that a CSV file has."""
    return {title: list(map(flattened, rows)) for title, rows in _sheets(e).items()}


def flattened(row: Row) -> Row:
    """A cell of a workbook holds at most 32,767 characters."""
    return {k: "; ".join(v)[:30_000] if isinstance(v, list) else v for k, v in row.items()}


def _sheets(e: LinksEvidence) -> dict[str, list[Row]]:
    keys = fixed_keys(e)
    match e.kind:
        case "connection":
            paths = enumerate(keys["paths"], 1)
            return {"Paths": [{"path": n} | step for n, path in paths for step in path["steps"]]}
        case "exposure":
            sides = {"dependant": "dependants", "owner": "owners", "dependency": "dependencies"}
            rows = [_reached_row(one, own) for one, key in sides.items() for own in keys[key]]
            return {"Exposure": rows, "Single points": keys["single_points"]}
        case "network":
            clusters = enumerate(keys["clusters"], 1)
            members = [{"cluster": n, "name": m} for n, own in clusters for m in own["members"]]
            return {"Central": keys["central"], "Clusters": members, "Shared": keys["shared"]}
    titles = {"Deals": "deals", "Buyers": "acquirers", "Years": "by_year", "Places": "origins"}
    return {title: keys[key] for title, key in titles.items()}


def _reached_row(side: str, reached: Row) -> Row:
    path = reached["path"]
    last = {key: path[-1][key] for key in ("relation", "as_of", "source", "quote")}
    through = [step["to"] for step in path[:-1]]
    return {"name": reached["name"], "side": side, "steps": len(path), "through": through} | last
