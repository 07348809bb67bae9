"""`import gleif`."""

import logging
from collections.abc import Sequence

from kgreport.core.settings import Settings
from kgreport.importing.summary import Summary, built_in, finish, locate
from kgreport.kg.write.imports import Import
from kgreport.sources import PLACES, gleif
from kgreport.tools.graph import writing

CREDIT = "Ownership: GLEIF's register of legal entities (CC0). GLEIF does not endorse this report."
log = logging.getLogger(__name__)


def import_owners(typed: Sequence[str], name: str, settings: Settings) -> Summary:
    """The cursor is an entity's LEI and the last page of its children that was stored."""
    with gleif.Gleif() as register:
        entities = {entity["id"]: entity for entity in map(register.entity, typed)}
        with writing(name, settings) as graph:
            run = Import(
                graph,
                built_in(gleif.SOURCE, "GLEIF"),
                "gleif",
                locate,
                selection=" ".join(sorted(entities)),
            )
            last, _, page = run.cursor.partition(" ")
            if last:
                log.info("Going on from where the last import stopped")
            for lei, entity in sorted(entities.items()):
                if lei > last:
                    run.companies([gleif.record(entity)])
                    run.add_links(register.parents(entity))
                first = int(page) + 1 if lei == last else 1
                for number, links in register.children(entity, first) if lei >= last else ():
                    run.add_links(links)
                    run.save(f"{lei} {number}")
            return finish(run, [CREDIT, PLACES]) | {"links": run.links.count}
