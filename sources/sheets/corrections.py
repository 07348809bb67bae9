"""The rows of a sheet of corrections."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from kgreport.core import industries, measures
from kgreport.core.errors import UsageError
from kgreport.core.figures import CORRECTIONS, Figure
from kgreport.core.measures import STORED, Measure
from kgreport.core.records import CompanyRecord, series_fields
from kgreport.core.text.industries import sense
from kgreport.core.text.names import company_key, fold
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.sheets import values
from kgreport.sources.sheets.facts import read
from kgreport.sources.sheets.figures import MOST_MONEY, in_usd
from kgreport.sources.sheets.rows import LONGEST_NAME
from kgreport.sources.sheets.table import Row, Table
from kgreport.sources.sheets.values import CellError

Action = Literal["same", "different", "set"]
_ACTIONS: dict[str, Action] = {"same": "same", "different": "different", "set": "set"}
_FIELDS = {"name": "name", "industry": "industry", "ceo": "ceo", "chief executive": "ceo"}
_FIELDS |= dict.fromkeys(("headquarters", "hq", "city"), "headquarters")


class Wish(NamedTuple):
    action: Action
    company: str
    other: str = ""
    field: str | None = None
    year: int | None = None
    value: Any = None


def wish(table: Table, row: Row, known: Mapping[str, Measure]) -> Wish:
    """Of a row that has an action."""
    fields = row.fields
    if row.fault:
        raise CellError(row.fault)
    if not (action := _ACTIONS.get(fold(str(fields["action"])))):
        raise CellError(f"the action is same, different or set, and not {fields['action']!s:.40}")
    for needed in ("company", "field", "value") if action == "set" else ("company", "other"):
        if needed not in fields:
            raise CellError(f"the action {action} needs something in the column {needed}")
    if action != "set":
        return Wish(action, str(fields["company"]), str(fields["other"]))
    field, year = _field(str(fields["field"]), known), None
    if "year" in fields and field not in _FIELDS.values():
        year = read(
            "year",
            lambda cell: values.year(cell, table.day_first, is_its_end=False),
            fields["year"],
        )
    return Wish(action, str(fields["company"]), "", field, year, fields["value"])


def _field(typed: str, known: Mapping[str, Measure]) -> str:
    if fold(typed) in _FIELDS:
        return _FIELDS[fold(typed)]
    try:
        measure = measures.named(typed, known)
    except UsageError:
        stored = [name for name, own in (STORED | dict(known)).items() if not own.of]
        fields = ", ".join([*dict.fromkeys(_FIELDS.values()), *stored])
        raise CellError(f"there is no field {typed[:40]!r}. The fields are: {fields}") from None
    if measure.of:
        raise CellError(f"{measure.name} is worked out from other figures; set those")
    return measure.name


def claim(table: Table, wish: Wish, known: Mapping[str, Measure]) -> CompanyRecord:
    """What a `set` says, as a source would say it."""
    text = str(wish.value)[:LONGEST_NAME]
    said: dict[str, Any] = {"name": ""}
    if wish.field == "name":
        if not company_key(text):
            raise CellError("a name needs a letter or a digit")
        said["name"] = text
    elif wish.field == "ceo":
        said["ceo"] = text
    elif wish.field == "industry":
        said["clues"] = (f"corrected:{_category(text)}",)
    elif wish.field == "headquarters":
        said["headquarters"] = city = gazetteer().city(text, None, None)
        if city.latitude is None and not city.country:
            raise CellError(f"which {text} is meant? Add its state or its country")
    else:
        measure = measures.named(wish.field or "", known)
        said |= series_fields({measure.name: [read("value", _figure, table, wish, measure)]})
    return CompanyRecord(**said, source=CORRECTIONS)


def _category(typed: str) -> str:
    named = [name for name in industries.tree() if sense(name) == sense(typed)]
    if len(found := named or industries.allowed(typed)) == 1:
        return found[0]
    choices = found or [name for name in industries.tree() if not industries.is_part(name)]
    raise CellError(f"{typed} is not one of our industries. Choose from: {'; '.join(choices)}")


def _figure(table: Table, wish: Wish, measure: Measure) -> Figure:
    cell, marks = wish.value, (table.decimal, table.likely_decimal)
    if measure.is_timeless:
        return Figure(float(values.founding_year(cell)), source=CORRECTIONS)
    if measure.unit == "people":
        if (count := values.count(cell, table.decimal)) is None:
            raise CellError(f"{cell!s:.40} is a band, and not a number")
        return Figure(float(count), wish.year, source=CORRECTIONS)
    if not measure.is_money:
        return Figure(values.number(cell, *marks), wish.year, source=CORRECTIONS)
    stated = values.amount(cell, *marks, False, is_signed=measure.is_signed)
    amount = float(stated.number * (stated.scale or 1))
    if abs(amount) > MOST_MONEY:
        raise CellError(f"{cell!s:.40} is too large")
    currency = "USD" if stated.currency in (None, "$") else stated.currency or "USD"
    usd = in_usd(amount, currency, wish.year or 9999)
    return Figure(usd, wish.year, source=CORRECTIONS, currency=currency, amount=amount)
