"""Reading a sentence into claims, clause by clause. A word that no claim uses is left over."""

from collections.abc import Iterator
from dataclasses import replace

from kgreport.core.text.patterns import Phrase, pattern, spelt
from kgreport.core.text.tokens import Number, Token
from kgreport.reports.checker import claims, subjects
from kgreport.reports.checker.claims import Ruling, Subject
from kgreport.reports.checker.clauses import Carried, Clause
from kgreport.reports.checker.known import Known

MARKS = ("time", "undated", "window", "sum", "known", "share", "rank")  # they only qualify a claim
_PREPOSITIONS = frozenset("of in on at for from to by with as among across through during".split())
_RELATES = ("link", "comparative", "than", "multiple", "without", "ticker")
_JOINS = ("comma", "and")
_EXCLUSION = pattern("without subject")


class Reading:
    def __init__(self, known: Known, tokens: list[Token], earlier: Subject | None) -> None:
        self.rulings: list[Ruling] = []
        self.unread = [token for token in tokens if token.kind == "unknown_word"]
        self.subject = earlier
        self._known, self._carried = known, Carried()
        if self.unread:
            return
        tokens = self._marked(self._scoped(tokens))
        for n, (who, clause) in enumerate(self._clauses(tokens)):
            self._read(who, clause, is_first=not n)

    def _scoped(self, tokens: list[Token]) -> list[Token]:
        """Takes out the group within which a rank or a share is meant."""
        self._scope = claims.whole(self._known)
        self._is_narrowed = False
        if found := _EXCLUSION.search(spelt(tokens)):
            out = tokens[found.end() - 1].value.members
            self._scope = claims.narrowed(self._scope, lambda company: company not in out)
            tokens = [
                t for t in tokens[: found.start()] + tokens[found.end() :] if t.kind != "rest"
            ]
            self._is_narrowed = True
        kept: list[Token] = []
        has_name = any(token.kind in ("subject", "it") for token in tokens)
        for token, after in zip(tokens, [*tokens[1:], Token("")], strict=False):
            if token.kind == "group" and self._is_narrowed:
                who = claims.narrowed(token.value, lambda company: company not in out)
                token = replace(token, value=who)
            is_second = bool(kept) and kept[-1].kind == "amount" and kept[-1].value.unit == "%"
            is_among = token.lead & {"of", "among", "in"} or after.kind in (
                "superlative",
                "ordinal",
            )
            if (
                token.kind == "group"
                and is_among
                and (has_name or is_second)
                and not token.value.is_counted
            ):
                self._scope = token.value
                self._count(token.value)
                kept.append(replace(token, kind="share"))
            else:
                kept.append(token)
        return kept

    def _count(self, who: Subject) -> None:
        if who.count:
            self.rulings.append(claims.counted(self._known, who))

    def _marked(self, tokens: list[Token]) -> list[Token]:
        """Ties each mark to the word before it if a preposition leads it, and else to the next."""
        kept: list[Token] = []
        waiting: list[Token] = []
        for token in tokens:
            if token.kind not in MARKS:
                lead = token.lead.union(*(mark.lead for mark in waiting))
                kept.append(replace(token, marks=tuple(waiting), lead=lead) if waiting else token)
                waiting = []
                continue
            last = next(
                (t for t in reversed(kept) if t.kind != "comma" or token.kind != "time"), None
            )
            looks_back = token.lead & _PREPOSITIONS - {"with", "of"} and token.kind in (
                "time",
                "window",
            )
            is_bracketed = kept and kept[-1].text == "(" and token.kind == "time"
            if (
                last
                and (is_bracketed or (looks_back and last is kept[-1]))
                and last.kind not in (*_JOINS, "break")
            ):
                last.marks += (token,)
            else:
                waiting.append(token)
        last = next((token for token in reversed(kept) if token.kind not in _JOINS), None)
        if last and last.kind != "break":
            last.marks += tuple(waiting)
        else:
            self.unread += waiting
        return kept

    def _clauses(self, tokens: list[Token]) -> Iterator[tuple[Token | None, list[Token]]]:
        """Each with the word that is its subject, unless it carries on from the one before."""
        who: Token | None = None
        clause: list[Token] = []
        is_first = True
        for token, after in zip(tokens, [*tokens[1:], Token("")], strict=False):
            is_party = self._can_lead(token, after)
            named = next((t for t in reversed(clause) if t.kind != "comma"), None)
            if token.kind == "which" and not (
                named and named is not who and named.kind == "subject"
            ):
                token = replace(token, kind="comma")
            opens = (
                is_party and clause and clause[-1].kind in _JOINS and not token.lead & _PREPOSITIONS
            )
            opens = opens or (
                is_party and token.lead & _PREPOSITIONS == {"as"} and after.kind == "move"
            )
            opens = opens and not (
                token.kind == "group" and token.value.is_counted and who and who.kind == "place"
            )
            if token.kind in ("break", "which"):
                self.unread += Phrase(token.marks).each("time", "window")
            if token.kind in ("break", "which") or (opens and who):
                yield who, clause
                who, clause, is_first = None, [], False
                if token.kind == "which" and named:
                    who, clause = named, [named]
                if not opens:
                    continue
            is_object = not is_first and any(t.kind in _RELATES for t in clause)
            if is_party and not who and not is_object:
                who = token
            clause.append(token)
        yield who, clause

    def _can_lead(self, token: Token, after: Token) -> bool:
        if token.kind != "place":
            return token.kind in ("subject", "group", "it", "they")
        describes = after.kind in ("based", "office", "firm", "topic") and not after.lead
        describes |= after.kind == "subject" and "s" in after.lead
        is_city = (
            token.value[0] == self._known.city or (token.value[0], "count") in self._known.data
        )
        return is_city and not describes and not token.lead & _PREPOSITIONS - {"for", "of"}

    def _read(self, who: Token | None, tokens: list[Token], is_first: bool) -> None:
        known, earlier = self._known, self.subject
        default = (
            self._scope if len(known.members) != 1 or self._is_narrowed else self._scope.each()[0]
        )
        leads = frozenset().union(*(token.lead for token in tokens))
        subject: Subject | None
        if who and who.kind == "place":
            subject = subjects.city(known, who)
        elif who and who.kind == "group" and "its" in who.lead and earlier and earlier.owners:
            subject = replace(earlier, count=who.value.count)
            self._count(subject)
        elif who and who.kind in ("subject", "group"):
            subject = who.value
            self._count(who.value)
        elif (who and who.kind == "it") or (is_first and "its" in leads):
            subject = (
                earlier
                if earlier and not earlier.members[1:]
                else default
                if default.is_one
                else None
            )
        elif who or "their" in leads:
            subject = earlier if earlier and not earlier.is_one else default
        else:
            subject = default if is_first else earlier
        if not subject or (
            not who
            and subject.is_group
            and any(t.value == "one" for t in tokens)
            and not any(m.kind == "sum" for t in tokens for m in t.marks)
        ):
            self.unread += tokens
            return
        only = [token for token in tokens if token.value == "only" and subject.is_one]
        tokens = [token for token in tokens if token not in only]
        clause = Clause(known, subject, self._scope, tokens, who, self._carried)
        self.rulings += clause.rulings
        self.unread += clause.unread
        if only and not any(token.kind == "amount" and token.value.unit == "%" for token in tokens):
            one = replace(self._scope, quantifier=Number(1, text="one"), count=None)
            self.rulings += Clause(known, one, self._scope, tokens, who, Carried()).rulings
        if who and not clause.rulings and not subject.count:
            is_roll = not is_first and earlier and earlier.is_group and earlier.members[1:]
            if not (
                is_roll
                and earlier
                and sorted(c.id for c in earlier.members) == sorted(c.id for c in subject.members)
            ):
                self.unread.append(who)
        self.subject = replace(subject, quantifier=None, count=None)
