"""`digest.toml`: what to follow and where to send it. A mistake is named by its key."""

import datetime as dt
import difflib
import zoneinfo
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from kgreport.core.errors import UsageError
from kgreport.core.files import read_toml
from kgreport.core.settings import Settings
from kgreport.core.text.names import one_line
from kgreport.kg.screening import WHOLE, Screen
from kgreport.sources import delivery

FILE = "digest.toml"
FORMAT = 1
MOST_SUBJECTS = 200
Text = Annotated[str, Field(min_length=1, max_length=2000)]
Texts = Annotated[list[Text], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class Screened(_Table):
    """The options of `kgreport screen`."""

    industry: Texts = []
    city: Texts = []
    metro: Texts = []
    region: Texts = []
    country: Texts = []
    source: Texts = []
    publisher: Texts = []
    where: Texts = []
    sort: Text | None = None
    ascending: bool = False
    top: int | None = Field(None, ge=1, le=WHOLE)
    year: int | None = None

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        try:
            Screen(**dict(self))
        except UsageError as error:
            raise ValueError(str(error).partition(". ")[0]) from None
        return self


class Subject(_Table):
    city: Text | None = None
    industry: Texts = []
    company: Text | None = None
    screen: Screened | None = None
    region: Text | None = None
    country: Text | None = None
    within: float | None = Field(None, ge=0, le=500)
    top: int = Field(5, ge=1, le=50)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.company and (others := self.model_fields_set - {"company"}):
            raise ValueError(f"a company stands alone: take out {min(others)}")
        if self.screen and (others := self.model_fields_set - {"screen"}):
            raise ValueError(f"a screen stands alone: put {min(others)} inside it")
        if not (self.company or self.screen or self.city or self.industry):
            raise ValueError("give a city, an industry or a company, or a screen")
        if not self.city and (self.region or self.within):
            raise ValueError("region and within need a city")
        return self

    @property
    def key(self) -> str:
        """What its memory is kept under. A subject that is edited starts afresh."""
        left_out = (
            {"top"} if self.within else {"top", "within"}
        )  # its list notes which area it is of
        return self.model_dump_json(exclude_defaults=True, exclude=left_out).lower()

    @property
    def label(self) -> str:
        if self.screen:
            return f"the screen {' and '.join(self.screen.where)}".strip()
        return self.company or " in ".join(filter(None, [", ".join(self.industry), self.city]))


class Refresh(_Table):
    """An import, with the options of its command."""

    companies: Text | None = None
    links: Text | None = None
    news: Text | None = None
    sec: Texts = []
    source: Text | None = None
    publisher: Text | None = None
    replace: bool = False
    mapping: dict[str, str] = Field({}, alias="map")
    where: Texts = []
    encoding: Text | None = None
    sheet: Text | None = None
    decimal: Literal["point", "comma"] | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    revenue_unit: Literal["one", "thousand", "million", "billion"] | None = None
    currency: Text | None = None
    country: Text | None = None
    as_of: dt.date | None = None
    year: int | None = None
    measures: dict[str, Texts] = Field({}, alias="measure")
    type: Text | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if len(self.model_fields_set & _OWN_OPTIONS.keys()) != 1:
            raise ValueError("give one of companies, links, news and sec")
        others = {key for kind, keys in _OWN_OPTIONS.items() if kind != self.kind for key in keys}
        if (
            wrong := self.options.keys()
            if self.kind == "sec"
            else self.options.keys() & (others - _OWN_OPTIONS[self.kind])
        ):
            raise ValueError(f"{min(wrong)} is no option of a {self.kind} import")
        return self

    @property
    def kind(self) -> str:
        return min(self.model_fields_set & _OWN_OPTIONS.keys())

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude={self.kind})


_OWN_OPTIONS = {
    "companies": {"revenue_unit", "currency", "country", "as_of", "year", "measures"},
    "links": {"type", "as_of"},
    "news": set(),
    "sec": set(),
}


class Plan(_Table):
    format: int = FORMAT
    id: Text | None = None
    title: Text = "Weekly digest"
    graph: Text
    model: str = ""
    analysis: bool = False
    timezone: Text | None = None
    output: Text = "digests"
    brand: Text | None = None
    send: Texts = []
    price_move: float = Field(5, gt=0)
    reputation_move: int = Field(5, gt=0)
    subject: list[Subject] = Field(min_length=1, max_length=MOST_SUBJECTS)
    refresh: list[Refresh] = Field([], alias="import")
    _path: Path = PrivateAttr()

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            zoneinfo.ZoneInfo(name)
        except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError('write a zone such as "Europe/Berlin" or "UTC"') from None
        return name

    @field_validator("model")
    @classmethod
    def _is_a_model(cls, name: str) -> str:
        try:
            return (name not in ("", "none") and Settings({"KGREPORT_MODEL": name}).model) or ""
        except UsageError as error:
            raise ValueError(str(error).rstrip(".")) from None

    @model_validator(mode="after")
    def _has_a_model_for_analysis(self) -> Self:
        if self.analysis and not self.model:
            raise ValueError("analysis needs a model")
        return self

    @property
    def path(self) -> Path:
        return self._path

    @property
    def owner(self) -> str:
        return f"digest {self.id or self._path}"

    @property
    def zone(self) -> dt.tzinfo | None:
        return zoneinfo.ZoneInfo(self.timezone) if self.timezone else None

    @property
    def folder(self) -> Path:
        return self.beside(self.output)

    def beside(self, path: str) -> Path:
        return self._path.parent / Path(path).expanduser()

    def settings(self, *, no_web: bool = False) -> Settings:
        return Settings.load(graph=self.graph, no_web=no_web)

    def targets(self, settings: Settings) -> list[delivery.Target]:
        addresses = enumerate(self.send, 1)
        return [delivery.target(address, f"send[{n}]", settings) for n, address in addresses]


def load(path: Path) -> Plan:
    if not path.exists():
        raise UsageError(f"There is no file {path}. `kgreport digest init` writes one.")
    try:
        entries = read_toml(path, 1_000_000)
        if isinstance(entries.get("format"), int) and entries["format"] > FORMAT:
            raise UsageError(f"{path} is for a newer kgreport. Upgrade to run it.")
        plan = Plan.model_validate(entries)
    except ValidationError as error:  # not chained, since it quotes values
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise UsageError(one_line(f"{path}: {_explained(faults[0])}.")) from None
    plan._path = path.resolve()
    return plan


def _explained(fault: Any) -> str:
    place = fault["loc"]
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)[1:]
    if fault["type"] == "missing":
        return f"{key} is missing"
    if fault["type"] == "list_type" and key in ("subject", "import"):
        return f"{key}: begin each one with [[{key}]], in double brackets"
    if fault["type"] != "extra_forbidden":
        return ": ".join(filter(None, [key, fault["msg"].removeprefix("Value error, ")]))
    if len(place) > 1 and place[-1] in _keys(Plan):
        return f"{key} belongs above the first [[subject]] or [[import]]"
    known = _keys(Plan if len(place) == 1 else Subject if place[0] == "subject" else Refresh)
    known = _keys(Screened) if "screen" in place[:-1] else known
    close = difflib.get_close_matches(place[-1].lower(), known, 1)
    return f"{key} is not a key. " + (f"Write {close[0]}" if close else f"Use {', '.join(known)}")


def _keys(table: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]
