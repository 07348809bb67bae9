"""A sentence with its mentions recognised, and replaced by marks that rules can match on.

"Acme, Inc. employs 7,100 in Ohio" is masked as "<c0> employs <q2> in <p1>".
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from kgreport.core.text.names import LEGAL_FORM, fold, one_line
from kgreport.reports.checker import quantities
from kgreport.reports.checker.scope import COMPANY, PARTY, PLACE, Name, Scope
from kgreport.reports.facts.fact import Fact

C, P, Q, D = (rf"<{kind}\d+>" for kind in "cpqd")
_ASIDE = r"(?: \([^()]*\))?"
COMPANIES = rf"{C}(?:{_ASIDE} and {C}|(?:{_ASIDE}[,;] {C})+{_ASIDE}[,;]? and {C})?"
PLACES = (
    rf"{P}(?:(?:, {P})*,? and {P}(?!'s| (?:is|has|ranks|comes|\w+s (?:with|at))\b)|, {P}(?=[,.;]))?"
)
CLAUSE_BREAK = r";|\b(?:while|whilst|whereas|but|although|though|yet)\b"
LINK = re.compile(
    r"(?:\b[a-z][\w+.-]*://|\b(?:javascript|mailto|data):(?=\S)|\bwww\.)[^\s<>)\]]*[^\s<>)\].,;:]"
    r"|\b[\w.@-]+(?:[\w-]|(?=\.\w+/))\.(?-i:[a-z]{2,10})\b(?:/[^\s<>)\]]*[^\s<>)\].,;:])?",
    re.IGNORECASE,
)
_LEGAL_FORM = re.compile(rf",? (?:(?:Inc|Corp|Co|Ltd)\b\.?|{LEGAL_FORM}|Limited\b)")
_LONGEST_NAME = 9  # words
# Numbers that are part of a set phrase, not figures.
_PHRASES = [
    (r"\b(?:12|twelve)[- ]months?\b|\b52[- ]weeks?\b|\b(?:one|1|a single)[- ]year\b", "year"),
    (r"\b(?:30|thirty)[- ]days?\b|\b(?:one|1|a single)[- ]month\b", "month"),
    (r"\b(?:7|seven)[- ]days?\b|\b(?:one|1|a single)[- ]week\b", "week"),
    (r"\btop[- ](?:four|4)\b|\b(?:four|4) (?:largest|biggest|leading|top)\b", "topfour"),
    (r" ?\(?(?:out of|of) (?:a (?:possible|maximum)(?: of)? )?10,000\)?", ""),
    (r"(?<=\d)(?: out of |/| on a scale of 0 to )100\b", ""),
    (r"\bP/E\b(?: ratio)?|\bprice[- ](?:to[- ])?earnings ratio", "peratio"),
    (r"\b(?:largest|biggest|maximum|worst|deepest) drawdown", "drawdown"),
    (r"\b(high|low)est(?: share)? price", r"\1 price"),
    (r"^(?:First|Second|Third),|\bthird[- ]part(?:y|ies)\b|\b(?:all|these|the) three periods", ""),
]


@dataclass
class Reading:
    """Also what the rules have found: the facts that support it, and what is wrong with it."""

    text: str
    masked: str = ""
    cased: str = ""  # masked, in the original letter case
    mentions: list[Any] = field(default_factory=list)
    earlier: Sequence[str] = ()  # the companies that "they" would mean
    support: dict[int, list[Fact]] = field(default_factory=dict)  # by position in `masked`
    reasons: list[str] = field(default_factory=list)

    @property
    def topic(self) -> str | None:
        """The company that "it" would mean."""
        return self.earlier[0] if self.earlier else None

    @property
    def later(self) -> Sequence[str]:
        """`earlier` for the next sentence. After a count of companies, "they" means all of them."""
        named = list(dict.fromkeys(self.keys(self.masked)))
        is_counted = re.search(rf"{Q}(?: \S+){{0,4}} (?:companies|firms)", self.masked)
        return (named or self.earlier)[: 1 if is_counted or not named else None]

    def at(self, mark: str) -> Any:
        return self.mentions[int(mark[2:-1])]

    def each(self, marks: str, text: str) -> list[Any]:
        return list(map(self.at, re.findall(marks, text)))

    def keys(self, text: str, kinds: str = COMPANY) -> list[str]:
        """The companies, or other names, in a part of the masked sentence."""
        return [name.key for name in self.each(rf"<[{kinds}]\d+>", text)]

    def unmasked(self, text: str) -> str:
        return re.sub(r"<\w\d+>", lambda mark: self.at(mark[0]).text, text)

    def cite(self, position: int, *facts: Fact) -> None:
        self.support.setdefault(position, []).extend(facts)

    def reject(self, reason: str) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)

    @property
    def facts(self) -> list[Fact]:
        cited = (fact for _, facts in sorted(self.support.items()) for fact in facts)
        return list({fact.key: fact for fact in cited}.values())

    def cited_between(self, start: int, end: int) -> list[Fact]:
        return [fact for at, facts in self.support.items() if start <= at < end for fact in facts]

    def clause(self, position: int) -> tuple[int, int]:
        breaks = [found.span() for found in re.finditer(CLAUSE_BREAK, self.masked)]
        start = max((end for _, end in breaks if end <= position), default=0)
        return start, min((at for at, _ in breaks if at > position), default=len(self.masked))


@dataclass(frozen=True)
class Url:
    text: str


def read(sentence: str, scope: Scope, earlier: Sequence[str] = ()) -> Reading:
    reading = Reading(sentence, earlier=earlier)

    def mark(kind: str, mention: object) -> str:
        reading.mentions.append(mention)
        return f"<{kind}{len(reading.mentions) - 1}>"

    def masking(
        kind: str, make: Callable[[re.Match[str]], object]
    ) -> Callable[[re.Match[str]], str]:
        def replace(found: re.Match[str]) -> str:
            mention = make(found)
            return " " * found[0].startswith(" ") + mark(kind, mention) if mention else found[0]

        return replace

    def link(found: re.Match[str]) -> Url | None:
        return None if fold(found[0]) in scope.names else Url(found[0])  # "Shop.com" is a name

    text = re.sub(r"[<>]", " ", one_line(sentence)).replace("’", "'")
    text = re.sub(r" ?(?:—|(?<= )[–-](?= )) ?", ", ", text).replace("–", "-")
    text = _mask_names(LINK.sub(masking("u", link), text), scope, mark)
    for pattern, phrase in _PHRASES:
        text = re.sub(pattern, phrase, text, flags=re.IGNORECASE)
    text = quantities.DATE.sub(masking("d", quantities.date), text)
    text = quantities.QUANTITY.sub(masking("q", quantities.quantity), text)
    # "Acme (ACME)" is one mention.
    text = re.sub(
        rf"({C}) \((?:[A-Za-z]+:? )?({C})\)",
        lambda found: found[1] if reading.at(found[1]) == reading.at(found[2]) else found[0],
        text,
    )
    reading.cased = text.strip()
    reading.masked = "".join(char.lower()[0] for char in reading.cased)
    return reading


def _mask_names(text: str, scope: Scope, mark: Callable[[str, object], str]) -> str:
    spans = [found.span() for found in re.finditer(r"(?<![<\w$€£¥])[^\W_]+", text)]
    pieces, done = [], 0
    for n, (start, _) in enumerate(spans):
        if start < done or (start and text[start - 1] in ".," and text[start].isdigit()):
            continue
        for _, end in reversed(spans[n : n + _LONGEST_NAME]):
            if name := _name(text[start:end], scope):
                if name.kind in (COMPANY, PARTY) and (form := _LEGAL_FORM.match(text, end)):
                    end = form.end()
                elif "." in text[start:end] and text[end : end + 1] == "." and text[end + 1 :]:
                    end += 1  # "Acme, Inc." and "U.S."
                pieces += [text[done:start], mark(name.kind, name)]
                done = end
                break
    return "".join([*pieces, text[done:]])


def _name(text: str, scope: Scope) -> Name | None:
    if not (name := scope.names.get(fold(text))):
        return scope.tickers.get(text)
    is_lower_case = text[0].islower() and (name.kind == PLACE or not name.text[0].islower())
    return None if is_lower_case else name
