"""A table's rows as records: a company, a link or an article."""

import re
from collections import Counter
from typing import Any

from kgreport.core.business import clues_of_a_code, clues_of_a_row
from kgreport.core.companies import Profile
from kgreport.core.errors import UsageError
from kgreport.core.news import Article
from kgreport.core.places import country_code, country_of_region, us_state
from kgreport.core.records import ArticleRecord, CompanyRecord, LinkRecord, PersonRecord
from kgreport.core.relations import LASTING_ROLES, ROLES
from kgreport.core.text import link_types
from kgreport.core.text.links import web_link
from kgreport.core.text.names import company_key, fold
from kgreport.core.text.securities import ein, is_share, listed_name, yahoo_ticker
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.sheets import blanks, values
from kgreport.sources.sheets.facts import Facts, Meaning, read
from kgreport.sources.sheets.table import Row, Table
from kgreport.sources.sheets.values import CellError

Fields = dict[str, Any]
LONGEST_NAME = 300
LONGEST_SUMMARY = 4000
_CODE = re.compile(r"^\d[\d.]{3,} ?[-–:] ?(?=[^\W\d])")  # as in "10710 - Manufacture of bread"
_DOES_NOT_HOLD = re.compile(
    "withdrawn|terminated|cancel|abandoned|failed|lapsed|blocked|rumou?r|pending|proposed|"
    r"ended|expired|former|inactive"
)


class Reader:
    def __init__(self, table: Table, meaning: Meaning) -> None:
        self.table, self.meaning = table, meaning
        self.skipped: Counter[str] = Counter()  # kinds of link that the graph has no place for
        self.doubts: Counter[str] = Counter()  # each a sentence with a place for its count
        self._facts = Facts(table, meaning, self.doubts)
        if meaning.country and not country_code(meaning.country):
            raise UsageError(f"--country {meaning.country} is not known. Give a name or ISO code.")
        if table.kind == "links":
            self._check_link_type()

    def mapping(self) -> dict[str, str]:
        """Each field's column, and how it is read."""
        shown = {name: self.table.header[at] for name, at in self.table.columns.at.items()}
        for name in shown.keys() & self._facts.columns:
            shown[name] += self._facts.columns[name].reading()
        return shown

    def record(self, row: Row) -> CompanyRecord | LinkRecord | ArticleRecord | None:
        if row.fault:
            raise CellError(row.fault)
        if self.table.kind == "companies":
            return self.company(row.fields)
        return self.link(row.fields) if self.table.kind == "links" else self.article(row.fields)

    def company(self, fields: Fields, *, is_reference: bool = False) -> CompanyRecord:
        name = listed_name(str(fields.get("name", "")))
        if len(name) > LONGEST_NAME or not company_key(name):
            raise CellError(
                f"its name is over {LONGEST_NAME} characters"
                if company_key(name)
                else "it has no name"
            )
        if "\ufffd" in name:
            self.doubts["A name has lost letters before it was saved, shown as \ufffd, in {}."] += 1
        if not is_share(str(fields["name"])):
            self.doubts[
                "Preferred shares, notes, warrants and the like count as their issuer, without "
                "their ticker, in {}."
            ] += 1
            fields = {
                key: cell for key, cell in fields.items() if key not in ("ticker", "market_value")
            }
        record: Fields = {"name": name, "source": self.meaning.source}
        record |= self._place(fields) | self._identity(fields) | self._industries(fields)
        if is_reference:
            return CompanyRecord(**record, is_reference=True)

        record |= self._facts.of_company(fields)
        if "public" in fields:
            record["public"] = values.yes_or_no(fields["public"], "public|listed", "private|unl")
        if "dissolved" in fields:
            record["dissolved"] = values.yes_or_no(fields["dissolved"], "dissolved", "active")
        for text, longest in (("ceo", LONGEST_NAME), ("summary", LONGEST_SUMMARY)):
            if text in fields:
                record[text] = str(fields[text])[:longest]
        if "website" in fields:
            record["profile"] = Profile(website=str(fields["website"])[:LONGEST_NAME])
        if "aliases" in fields:
            others = (listed_name(own)[:LONGEST_NAME] for own in _parts(fields, "aliases"))
            record["aliases"] = tuple(own for own in others if company_key(own) and own != name)
        return CompanyRecord(**record)

    def link(self, fields: Fields) -> LinkRecord | None:
        """None for a row that states no link, or a kind of link that is skipped."""
        if sum(end in fields or f"{end}_ticker" in fields for end in ("source", "target")) == 1:
            self.doubts["One end of the link is empty or unknown, so there is none, in {}."] += 1
            return None
        typed = fields.get("type") or self.meaning.link_type or self.table.columns.link
        if not typed:
            raise CellError("it has no type of link")
        if not (role := link_types.role_of(str(typed))):
            self.skipped[str(typed)[:40]] += 1
            return None
        ends = ("target", "source") if role.direction == "in" else ("source", "target")
        start, end = (self._end(fields, name) for name in ends)
        terms, columns = self._facts.of_link(fields), self.table.columns
        if _DOES_NOT_HOLD.match(fold(str(fields.get("status", "")))) and "until" not in fields:
            self.doubts[
                "The status says that a deal has not closed or a link has ended, so it is left "
                "out, in {}."
            ] += 1
            return None
        relation, owning, deal = role.relation, ROLES["parent"].relation, ROLES["acquirer"].relation
        if relation == deal or (relation == owning and columns.is_of_deals):
            relation = deal if columns.at.keys() & {"since", "price"} else owning
        if relation.is_to_person:
            person = _person(end)
            return LinkRecord(start=start, kind=relation.type, end=person, terms=terms)
        return LinkRecord(start=start, kind=relation.type, end=end, terms=terms)

    def article(self, fields: Fields) -> ArticleRecord:
        if "title" not in fields:
            raise CellError("it has no title")
        when = None
        if "date" in fields:
            when = read("date", values.moment, fields["date"], self.table.day_first)
        if not (url := web_link(_text(fields, "url"))) and "url" in fields:
            self.doubts["The link is no web address, and is left out, in {}."] += 1
        article = Article(
            title=str(fields["title"])[:LONGEST_NAME],
            url=url,
            outlet=_text(fields, "outlet"),
            text=_text(fields, "summary"),
            sentiment=self._sentiment(str(fields.get("sentiment", ""))),
            origin="graph",
        )
        tickers, names = _tickers(fields), _parts(fields, "company")
        companies = [
            *(CompanyRecord(name="", source="", tickers=(ticker,)) for ticker in tickers),
            *(CompanyRecord(name=listed_name(name), source="") for name in names),
        ]
        if len(companies) == 2 and len(names) == 1:  # one company, by its ticker and its name
            companies = [companies[1].model_copy(update={"tickers": companies[0].tickers})]
        return ArticleRecord.of(article, companies, when, _text(fields, "text"))

    def _end(self, fields: Fields, end: str) -> CompanyRecord:
        own = {key.removeprefix(f"{end}_"): v for key, v in fields.items() if key.startswith(end)}
        try:
            return self.company(
                {"name": own.get(end) or own.get("ticker", "")} | own, is_reference=True
            )
        except CellError as error:
            raise CellError(f"{end}: {error}") from None

    def _place(self, fields: Fields) -> Fields:
        country, text = _text(fields, "country"), str(fields.get("city", ""))[:LONGEST_NAME]
        region = _text(fields, "region")
        if country == "NA" and not (text and gazetteer().city(text, region, country).latitude):
            country = None  # not Namibia, but "not available" or North America
        country = country or self.meaning.country
        city = gazetteer().city(text, region, country) if fold(text) else None
        if not city or (blanks.is_doubtful(text) and not (country and city.latitude)):
            code = country_code(country) if country else country_of_region(region or "")
            region = region and ((code == "US" and us_state(region)) or region[:LONGEST_NAME])
            return {"country": code, "region": region}
        if city.latitude is None:
            self.doubts[
                "Cities that are unknown or unclear stay as typed, with no coordinates: {}. "
                "A region or --country may settle them."
            ] += 1
        return {"headquarters": city}

    def _identity(self, fields: Fields) -> Fields:
        identifiers = [f"{n}:{str(fields[n]).upper()}" for n in ("isin", "lei") if n in fields]
        if cik := re.sub(r"^\D*0*", "", str(fields.get("cik", ""))):
            identifiers.append(f"cik:{cik}")
        identifiers += ein(fields.get("ein"))
        if "id" in fields:  # a file's own numbers mean nothing in another
            own = str(fields["id"])
            identifiers.append(
                f"permalink:{own}" if "/" in own else f"id@{fold(self.meaning.source)}:{own}"
            )
        identity: Fields = {"identifiers": tuple(identifiers)} if identifiers else {}
        # A delisted ticker may be another company's by now.
        if "ticker" in fields and not values.yes_or_no(
            fields.get("delisted"), "delisted", "listed"
        ):
            identity["tickers"] = _tickers(fields)
        return identity

    def _industries(self, fields: Fields) -> Fields:
        fine, group, sector = (_labels(fields, n) for n in ("industry", "group", "sector"))
        clues = clues_of_a_row(fine, group + sector, is_tagged=self.table.kind == "links")
        for kind in ("sic", "naics"):
            ungrouped = re.sub(r"^([0-9]{1,3})[,.\s]([0-9]{3})\b", r"\1\2", str(fields.get(kind)))
            if code := re.match(r"[0-9]{2,6}\b", ungrouped):
                clues += clues_of_a_code(kind, code[0])
        labels = tuple(dict.fromkeys((*fine, *group, *sector)))
        return {"labels": labels, "clues": clues} if clues else {}

    def _sentiment(self, text: str) -> float | None:
        if not re.fullmatch(r"[-+−]?\d*[.,]?\d+(e-\d+)?", text, re.IGNORECASE):
            if text:
                self.doubts["The sentiment is a word, not a score, and is left out in {}."] += 1
            return None
        if abs(score := float(text.replace(",", ".").replace("−", "-"))) > 1:
            raise CellError(f"sentiment: {text} is not between -1 and 1")
        return score

    def _check_link_type(self) -> None:
        typed, columns = self.meaning.link_type, self.table.columns
        if (typed and not link_types.role_of(typed)) or not (
            typed or "type" in columns.at or columns.link
        ):
            names = ", ".join(role.name.replace(" ", "-") for role in LASTING_ROLES)
            raise UsageError(
                f"Say what the target is to the source, with --type and one of: {names}, "
                "acquisition."
            )


def _person(end: CompanyRecord) -> PersonRecord:
    """Namesakes at two companies are one person only if they have one identifier, or one city."""
    if end.identifiers:
        return PersonRecord(id=f"person@{end.identifiers[0]}", name=end.name)
    if end.headquarters:
        return PersonRecord(id=f"person@{end.headquarters.id}:{fold(end.name)}", name=end.name)
    return PersonRecord(name=end.name)


def _parts(fields: Fields, name: str, marks: str = "|;") -> list[str]:
    parts = re.split(rf" ?[{marks}] ?", str(fields[name])) if name in fields else ()
    return [part for part in parts if not blanks.is_blank(name, part)]


def _tickers(fields: Fields) -> tuple[str, ...]:
    typed = (t for t in _parts(fields, "ticker", "|,;") if t.lower() not in ("private", "unlisted"))
    return tuple(filter(None, map(yahoo_ticker, typed)))


def _labels(fields: Fields, name: str) -> tuple[str, ...]:
    """Not split at commas, which labels such as "Mining, Crude-Oil Production" contain."""
    parts = (_CODE.sub("", part) for part in _parts(fields, name))
    return tuple(part[:LONGEST_NAME] for part in parts if re.search(r"[^\W_]", part))


def _text(fields: Fields, name: str) -> str | None:
    return str(fields[name]) if name in fields else None
