"""Reading a sentence, clause by clause. A word that no phrase uses is left over."""

from collections.abc import Iterator
from dataclasses import replace

from kgreport.core.text.patterns import Phrase, spelt
from kgreport.core.text.tokens import UNKNOWN, Number, Token
from kgreport.reports.checker import (
    judging,
    of_changes,
    of_figures,
    of_profiles,
    of_ranks,
    subjects,
)
from kgreport.reports.checker.clause import Clause, Said
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.stated import Ruling
from kgreport.reports.checker.subjects import Subject

# These are tried at each word, in this order.
PHRASES = (
    of_profiles.story,
    of_profiles.known_or_not,
    of_profiles.chief_executive,
    of_profiles.number_of_links,
    of_profiles.link,
    of_changes.largest_change,
    of_ranks.recorded_rank_of_a_city,
    of_ranks.rank_of_a_city,
    of_ranks.rank_of_a_company,
    of_profiles.place,
    of_profiles.listing,
    of_profiles.nothing,
    of_ranks.comparison,
    of_ranks.number_of_companies,
    of_changes.move_of_a_price,
    of_changes.change_in_a_figure,
    of_figures.respectively,
    of_figures.figure_with_its_measure,
    of_figures.bare_figure,
    of_figures.sign_of_a_profit,
    of_figures.founding_year,
)
# A mark only qualifies a phrase. It is tied to a word, so that it may stand anywhere.
_OF_TIME = ("time", "start", "window")
MARKS = (*_OF_TIME, "sum", "known", "share", "rank")
_AT = frozenset("in on at for from to by as among across through during".split())
_PREPOSITIONS = _AT | {"of", "with"}
_RELATES = ("link", "comparative", "than", "multiple", "ticker")
_JOINS = ("comma", "and")


class Reading:
    def __init__(self, known: Known, tokens: Phrase, earlier: Subject | None) -> None:
        """`earlier` is the subject of the sentence before."""
        self.rulings: list[Ruling] = []
        self.unread, self.subject = tokens.each(UNKNOWN), earlier
        self._known, self._scope, self._last = known, subjects.whole(known), Said()
        if not self.unread:
            marked = self._with_marks_tied(self._without_the_scope(tokens))
            for n, (named, clause) in enumerate(self._clauses(marked)):
                self._read(named, clause, is_first=n == 0)

    def _without_the_scope(self, tokens: Phrase) -> Iterator[Token]:
        """Takes out the group within which a rank or a share is meant, and who is left out."""
        out = tokens.value("without") or ()

        def kept(who: Subject) -> Subject:
            return who.narrowed(lambda company: company not in out) if out else who

        self._scope = kept(self._scope)
        for token in tokens:
            if token.kind == "group" and self._is_the_scope(token, tokens):
                self._scope = self._counted(kept(token.value))
                yield replace(token, kind="share")
            elif token.kind == "group":
                yield replace(token, value=kept(token.value))
            elif not (out and token.kind in ("without", "rest")):
                yield token

    def _is_the_scope(self, group: Token, tokens: Phrase) -> bool:
        before = tokens.before(group)
        last = before[-1] if before else Token("")
        is_after_a_rank = last.kind in ("superlative", "ordinal", "chief")
        is_before_a_rank = tokens.kind_after(group) in ("superlative", "ordinal")
        has_a_share = any(token.value.unit == "%" for token in before.each("amount"))
        leads = (
            {"of", "among", "in", "across", "at"}
            if has_a_share
            else {"of", "among", "in", "across"}
        )
        is_among = group.lead & leads or is_after_a_rank or is_before_a_rank
        has_a_rank = before.token("superlative", "ordinal", "chief")
        has_a_part = tokens.token("subject", "it") or (
            (has_a_share or has_a_rank)
            and (before.token("place", "group") or last.kind == "amount")
        )
        is_all_cities = "cit" in group.text.lower() and len(tokens.each("group", "place")) > 1
        is_a_part_itself = group.value.is_counted or isinstance(group.value.quantifier, Number)
        return bool(is_among and (has_a_part or is_all_cities) and not is_a_part_itself)

    def _counted(self, who: Subject) -> Subject:
        if who.count:
            self.rulings.append(judging.counted(self._known, who, who.count))
        return who

    def _with_marks_tied(self, tokens: Iterator[Token]) -> Phrase:
        """Ties a time to the word before it if a preposition leads it, and all else to the next."""
        kept, waiting = Phrase(), Phrase()
        for token in tokens:
            if token.kind not in MARKS:
                kept.append(replace(token, marks=tuple(waiting), lead=token.lead | waiting.leads))
                waiting.clear()
            elif token.kind in _OF_TIME and (word := _word_that_is_dated(kept, token)):
                word.marks += (token,)
            else:
                waiting.append(token)
        words = [token for token in kept if token.kind not in _JOINS] or [Token("break")]
        words[-1].marks += tuple(waiting)
        breaks = Phrase(token for token in words if token.kind == "break")
        self.unread += breaks.marks.each("time", "start")
        return kept

    def _clauses(self, tokens: Phrase) -> Iterator[tuple[Token | None, Phrase]]:
        """Each with the word that is its subject, unless it carries on from the one before."""
        named: Token | None = None
        clause, is_first = Phrase(), True
        for token in tokens:
            can_lead = self._can_lead(token, tokens, clause)
            last = next((t for t in reversed(clause) if t.kind != "comma"), Token(""))
            is_of_another = last.kind in ("subject", "place") and last is not named
            if token.kind == "which" and (not is_of_another or "in" in last.lead):
                token.kind = "comma"
            has_a_new_subject = can_lead and named and _opens_a_clause(token, clause, tokens, named)
            if token.kind in ("break", "which") or has_a_new_subject:
                yield named, clause
                named = last if token.kind == "which" else None
                clause, is_first = Phrase([named] if named else []), False
                if not can_lead:
                    continue
            if can_lead and not named and (is_first or not clause.token(*_RELATES)):
                named = token
            clause.append(token)
        yield named, clause

    def _can_lead(self, token: Token, tokens: Phrase, clause: Phrase) -> bool:
        """Could it be a clause's subject?"""
        if token.kind != "place":
            return token.kind in ("subject", "group", "it", "they")
        after = tokens.after(token) or Token("")
        describes = after.kind in ("based", "office", "firm", "measure") and not after.lead
        owns = after.kind == "subject" and "s" in after.lead
        is_home = after.kind == "based" and tokens.token("subject")  # "Bonn is the home of Acme"
        is_where = token.lead & _AT - {"for"} or (clause and clause[-1].kind in ("based", "office"))
        is_totalled = tokens.marks.token("sum") and not tokens.token(
            "subject", "group", "it", "they"
        )
        if describes or owns or is_home or (is_where and (self._known.city or not is_totalled)):
            return False
        return bool(subjects.city(self._known, token))

    def _subject(self, named: Token | None, tokens: Phrase, *, is_first: bool) -> Subject | None:
        earlier, kind = self.subject, named and named.kind
        is_of_one_company = len(self._known.members) == 1 or self._known.evidence.kind == "company"
        usual = self._scope
        if is_of_one_company and not (self._known.peers and tokens.marks.token("sum")):
            usual = Subject.of(self._known.members[:1])
        if named and kind == "group" and "its" in named.lead and earlier and earlier.owners:
            return self._counted(replace(earlier, count=named.value.count))
        if named and kind == "place":
            return subjects.city(self._known, named)
        if named and kind in ("subject", "group"):
            return self._counted(named.value)
        if kind == "it" or (is_first and "its" in tokens.leads):
            singular = (
                s for s in (earlier, usual) if s and (s.is_one or (s.place and not s.is_group))
            )
            return next(singular, None)
        if kind or "their" in tokens.leads:
            return earlier if earlier and not earlier.is_one else self._scope
        if not is_first:
            return earlier
        is_of_one = tokens.value("firm") == "one" and not tokens.marks.token("sum")
        return None if is_of_one and not usual.is_one else usual

    def _read(self, named: Token | None, tokens: Phrase, *, is_first: bool) -> None:
        if not (who := self._subject(named, tokens, is_first=is_first)):
            self.unread += tokens
            return
        only = [token for token in tokens if token.value == "only" and who.is_one]
        tokens = Phrase(token for token in tokens if token not in only)
        found = self._phrases(Clause(self._known, who, self._scope, tokens, named, self._last))
        if only and not any(token.value.unit == "%" for token in tokens.each("amount")):
            one = replace(self._scope, quantifier=Number(1, text="one"), count=None)
            found += self._phrases(Clause(self._known, one, self._scope, tokens, named, self._last))
        if not found and isinstance(who.quantifier, Number) and who.is_counted:
            found = [judging.counted(self._known, who, who.quantifier)]
        is_as_before = not is_first and who.ids == (self.subject or self._scope).ids
        if named and not (found or who.count or is_as_before):
            self.unread.append(named)  # nothing is said of it
        self.rulings += found
        self.subject = replace(who, quantifier=None, count=None)

    def _phrases(self, c: Clause) -> list[Ruling]:
        words = [token for token in c.tokens if token is not c.named]
        code, at = spelt(words), 0
        while at < len(words):
            taken = _read_a_phrase(c, words, code, at)
            if not taken:
                self.unread.append(words[at])
            at += taken or 1
        weighty = (m for m in c.tokens.marks if m.kind in _OF_TIME or m.value in ("median", "mean"))
        self.unread += [mark for mark in weighty if mark not in c.used]
        return c.rulings


def _read_a_phrase(c: Clause, words: list[Token], code: str, at: int) -> int:
    """How many words it has."""
    for shape, read in PHRASES:
        if not (match := shape.match(code, at)):
            continue
        p, used = Phrase(words[at : match.end()]), list(c.used)
        c.is_soft = False
        if (found := read(c, p)) is not None:
            c.rulings += [ruling.softened() if c.is_soft else ruling for ruling in found]
            return len(p)
        c.used = used
    return 0


def _word_that_is_dated(kept: Phrase, time: Token) -> Token | None:
    """As in "$5 billion in 2025" and "$5 billion (2025)"."""
    is_in_brackets = len(kept) > 1 and kept[-1].text == "("
    word = kept[-2] if is_in_brackets else kept[-1] if kept and time.lead & _AT else None
    return word if word and word.kind not in (*_JOINS, "break") else None


def _opens_a_clause(token: Token, clause: Phrase, tokens: Phrase, named: Token) -> bool:
    if named.kind == "place" and token.kind == "group" and not token.value.place:
        return False  # "Tokyo leads, and has six banks"
    lead = token.lead & _PREPOSITIONS
    is_after_a_join = bool(clause) and clause[-1].kind in _JOINS and not lead
    return is_after_a_join or (lead == {"as"} and tokens.kind_after(token) == "move")
