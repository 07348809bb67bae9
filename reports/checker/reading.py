"""Reading a sentence into claims, clause by clause. A word that no claim uses is left over."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kgreport.core.text.patterns import Phrase, spelt
from kgreport.core.text.tokens import UNKNOWN, Number, Token
from kgreport.reports.checker import claims, subjects
from kgreport.reports.checker.claims import Ruling, Subject
from kgreport.reports.checker.clauses import PHRASES, Clause
from kgreport.reports.checker.figures import AVERAGES
from kgreport.reports.checker.known import Known

MARKS = ("time", "window", "sum", "known", "share", "rank")  # they only qualify a claim
_AT = frozenset("in on at for from to by as among across through during".split())
_PREPOSITIONS = _AT | {"of", "with"}
_RELATES = ("link", "comparative", "than", "multiple", "ticker")
_JOINS = ("comma", "and")


class Reading:
    def __init__(self, known: Known, tokens: Phrase, earlier: Subject | None) -> None:
        self.rulings: list[Ruling] = []
        self.unread, self.subject = tokens.each(UNKNOWN), earlier
        self._known, self._scope, self._last = (
            known,
            claims.whole(known),
            defaultdict[str, str](str),
        )
        if not self.unread:
            for n, (who, clause) in enumerate(self._clauses(self._marked(self._scoped(tokens)))):
                self._read(who, clause, is_first=not n)

    def _scoped(self, tokens: Phrase) -> Iterator[Token]:
        """Takes out the group within which a rank or a share is meant, and who is left out."""
        out = tokens.value("without") or ()
        self._scope = claims.narrowed(self._scope, lambda firm: firm not in out)
        for before, token in zip([Token(""), *tokens], tokens, strict=False):
            if token.kind == "group":
                token = replace(
                    token, value=claims.narrowed(token.value, lambda firm: firm not in out)
                )
            is_among = token.lead & {"of", "among", "in"} or tokens.kind_after(before, 2) in (
                "superlative",
                "ordinal",
            )
            is_part = tokens.token("subject", "it") or (
                before.kind == "amount" and before.value.unit == "%"
            )
            if token.kind == "group" and is_among and is_part and not token.value.is_counted:
                self._scope = self._counted(token.value)
                yield replace(token, kind="share")
            elif not (out and token.kind in ("without", "rest")):
                yield token

    def _counted(self, who: Subject) -> Subject:
        self.rulings += [claims.counted(self._known, who)] if who.count else []
        return who

    def _marked(self, tokens: Iterator[Token]) -> Phrase:
        """Ties a time to the word before it if a preposition leads it, and all else to the next."""
        kept, waiting = Phrase(), Phrase()
        for token in tokens:
            if token.kind not in MARKS:
                kept.append(replace(token, marks=tuple(waiting), lead=token.lead | waiting.leads))
                waiting.clear()
                continue
            before = (
                kept[-2:-1] if kept and kept[-1].text == "(" else kept[-1:] * bool(token.lead & _AT)
            )
            if (
                before
                and token.kind in ("time", "window")
                and before[0].kind not in (*_JOINS, "break")
            ):
                before[0].marks += (token,)
            else:
                waiting.append(token)
        last = next((token for token in reversed(kept) if token.kind not in _JOINS), Token("break"))
        last.marks += tuple(waiting)
        self.unread += Phrase(
            [*kept.each("break"), last][: None if last.kind == "break" else -1]
        ).marks.each("time")
        return kept

    def _clauses(self, tokens: Phrase) -> Iterator[tuple[Token | None, Phrase]]:
        """Each with the word that is its subject, unless it carries on from the one before."""
        who: Token | None = None
        clause, is_first = Phrase(), True
        for token in tokens:
            can_lead, lead = self._can_lead(token, tokens, clause), token.lead & _PREPOSITIONS
            named = next((t for t in reversed(clause) if t.kind != "comma"), Token(""))
            if token.kind == "which" and (
                named is who or named.kind not in ("subject", "place") or "in" in named.lead
            ):
                token.kind = "comma"
            opens = bool(clause) and clause[-1].kind in _JOINS and not lead
            opens |= lead == {"as"} and tokens.kind_after(token) == "move"
            is_its_own = (
                who
                and who.kind == "place"
                and token.kind == "group"
                and not token.value.name[0].isupper()
            )
            if token.kind in ("break", "which") or (opens and can_lead and who and not is_its_own):
                yield who, clause
                who = named if token.kind == "which" else None
                clause, is_first = Phrase([named] * bool(who)), False
                if not can_lead:
                    continue
            if can_lead and not who and (is_first or not clause.token(*_RELATES)):
                who = token
            clause.append(token)
        yield who, clause

    def _can_lead(self, token: Token, tokens: Phrase, clause: Phrase) -> bool:
        if token.kind != "place":
            return token.kind in ("subject", "group", "it", "they")
        after = tokens.after(token) or Token("")
        describes = after.kind in ("based", "office", "firm", "measure") and not after.lead
        describes |= after.kind == "subject" and "s" in after.lead
        is_where = token.lead & _AT - {"for"} or (clause and clause[-1].kind in ("based", "office"))
        return bool(subjects.city(self._known, token)) and not (describes or is_where)

    def _subject(self, who: Token | None, tokens: Phrase, is_first: bool) -> Subject | None:
        earlier, kind = self.subject, who and who.kind
        usual = self._scope.each()[0] if len(self._known.members) == 1 else self._scope
        if who and kind == "group" and "its" in who.lead and earlier and earlier.owners:
            return self._counted(replace(earlier, count=who.value.count))
        if who and kind in ("subject", "group", "place"):
            return subjects.city(self._known, who) if kind == "place" else self._counted(who.value)
        if kind == "it" or (is_first and "its" in tokens.leads):
            return next(
                (s for s in (earlier, usual) if s and (s.is_one or (not s.is_group and s.owners))),
                None,
            )
        if kind or "their" in tokens.leads:
            return earlier if earlier and not earlier.is_one else usual
        is_of_one = tokens.value("firm") == "one" and not tokens.marks.token("sum")
        return earlier if not is_first else None if is_of_one and not usual.is_one else usual

    def _read(self, who: Token | None, tokens: Phrase, is_first: bool) -> None:
        if not (subject := self._subject(who, tokens, is_first)):
            self.unread += tokens
            return
        only = [token for token in tokens if token.value == "only" and subject.is_one]
        tokens = Phrase(token for token in tokens if token not in only)
        found = self._phrases(Clause(self._known, subject, self._scope, tokens, who, self._last))
        if only and not any(token.value.unit == "%" for token in tokens.each("amount")):
            one = replace(self._scope, quantifier=Number(1, text="one"), count=None)
            found += self._phrases(Clause(self._known, one, self._scope, tokens, who, self._last))
        if not found and isinstance(subject.quantifier, Number) and subject.is_counted:
            found = [claims.counted(self._known, replace(subject, count=subject.quantifier))]
        ids = [{firm.id for firm in own.members} for own in (subject, self.subject or self._scope)]
        if who and not (found or subject.count or (not is_first and ids[0] == ids[1])):
            self.unread.append(who)
        self.rulings += found
        self.subject = replace(subject, quantifier=None, count=None)

    def _phrases(self, c: Clause) -> list[Ruling]:
        words = [token for token in c.tokens if token is not c.named]
        code, at = spelt(words), 0
        while at < len(words):
            for shape, read in PHRASES:
                c.is_soft = False
                if (match := shape.match(code, at)) and (
                    found := read(c, p := Phrase(words[at : match.end()]))
                ) is not None:
                    c.rulings += [
                        r._replace(holds=r.holds or None) if c.is_soft else r for r in found
                    ]
                    at += len(p)
                    break
            else:
                self.unread.append(words[at])
                at += 1
        weighty = (m for m in c.tokens.marks if m.kind in ("time", "window") or m.value in AVERAGES)
        self.unread += [mark for mark in weighty if mark not in c.used]
        return c.rulings
