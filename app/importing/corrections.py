"""`import corrections`."""

from collections.abc import Mapping

from kgreport.core.errors import UsageError
from kgreport.core.figures import CORRECTIONS
from kgreport.core.measures import MEASURES, Measure
from kgreport.core.settings import Settings
from kgreport.importing.summary import Summary, built_in, finish, locate
from kgreport.kg.write.corrections import FORMAT, Correction
from kgreport.kg.write.imports import Import
from kgreport.kg.write.migration import migrate
from kgreport.kg.write.naming import Naming, choices_among
from kgreport.sources.sheets import corrections as sheet
from kgreport.sources.sheets.corrections import Wish
from kgreport.sources.sheets.rejects import SHOWN
from kgreport.sources.sheets.table import Table
from kgreport.sources.sheets.values import CellError
from kgreport.tools.graph import writing

MOST = 20_000  # rows with an action


def import_sheet(table: Table, name: str, settings: Settings) -> Summary:
    """Every row is read against the graph as it stands, before any is carried out."""
    rows = [row for row in table.rows() if "action" in row.fields]
    if not 0 < len(rows) <= MOST:
        raise UsageError(
            f"{table.path} has {len(rows):,} rows with an action. Write same, different or set in "
            f"the column `action` of 1 to {MOST:,} rows."
        )
    with writing(name, settings, create=False) as graph:
        migrate(graph)
        typed = (str(r.fields[f]) for r in rows for f in ("company", "other") if f in r.fields)
        naming, known = Naming(graph, typed), graph.info.measures
        new, bad = [], []
        for row in rows:
            try:
                new.append(_correction(table, sheet.wish(table, row, known), naming, known))
            except (CellError, UsageError) as error:
                bad.append({"line": row.line, "problem": str(error)})
        if not new:
            problems = (f"line {own['line']}: {own['problem']}" for own in bad[:SHOWN])
            raise UsageError(f"{table.path} has no row that can be carried out.", problems)
        set_ = [(MEASURES | known)[n] for own in new if own.claim for n in own.claim.figures]
        run = Import(
            graph, built_in(CORRECTIONS, CORRECTIONS), "corrections", locate, measures=set_
        )
        run.correct(run.register.corrections.with_new(new))
        done = finish(run, [], ["graph", "review"])
    done["warnings"] += table.notes
    return done | {"corrections": len(new), "bad": len(bad), "bad_rows": bad[:SHOWN]}


def _correction(
    table: Table, wish: Wish, naming: Naming, known: Mapping[str, Measure]
) -> Correction:
    one = naming.meant(wish.company)
    if wish.action == "set":
        shown = one.company.claimed.figures.get(wish.field or "")
        if shown and not wish.year:  # it is of the figure that pages show
            wish = wish._replace(year=shown.period)
        said = {"field": wish.field, "year": wish.year, "claim": sheet.claim(table, wish, known)}
        return Correction.model_validate(
            {"format": FORMAT, "action": "set", "records": one.all_records} | said
        )
    other = naming.meant(wish.other)
    if one.company is not other.company:
        sides = one.all_records, other.all_records
    elif wish.action == "same" or set(one.records).isdisjoint(other.records):
        sides = one.records, other.records
    else:
        raise CellError(
            f"say which records of {one.company.claimed.name} to part, by their keys: "
            f"{choices_among(one.company.claims)}"
        )
    return Correction(format=FORMAT, action=wish.action, records=sides[0], others=sides[1])
