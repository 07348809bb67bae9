"""A question cut into clauses, each of which asks for something of its own."""

from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

BREAKS = ("stop", "comma", "and")
_OPENERS = ("which", "count", "how_much", "why")
# The kinds of word that ask for something.
_HEADS = """count how_much why share rank superlative measure verb noun link aspect news story price
    statistic lookup history local grouping""".split()
_SUBJECTS = ("company", "person", "place", "industry")
_LEADING = set("of among amongst if across within for from using as by on".split())


def split(tokens: Phrase) -> list[Phrase]:
    pieces = [Phrase()]
    for token in tokens:
        if token.kind in BREAKS:
            pieces.append(Phrase())
        pieces[-1].append(token)
    clauses = [pieces[0]]
    for piece in pieces[1:]:
        if _is_a_new_clause(
            clauses[-1], piece, is_of_named=bool(tokens.token("company", "person"))
        ):
            clauses.append(piece)
        else:
            clauses[-1] += piece
    return clauses


def _is_a_new_clause(last: Phrase, piece: Phrase, *, is_of_named: bool) -> bool:
    """Both sides must ask for something. `piece` begins with its break."""
    joint, words = piece[0], Phrase(piece[1:])
    if not words.token(*_HEADS) or _goes_on(last, joint, words):
        return False
    opens = words[0].kind in _OPENERS
    has_own_subject = words.token(*_SUBJECTS if joint.kind == "stop" else ("company", "person"))
    is_of_the_same = is_of_named and not words.token(*_SUBJECTS)
    is_apart = opens or has_own_subject or is_of_the_same or words.token("news")
    was_a_list = opens and last.token("which") and last.token(*_SUBJECTS, "test")
    return bool(is_apart and (was_a_list or last.token(*_HEADS)))


def _goes_on(before: Phrase, joint: Token, after: Phrase) -> bool:
    """As in "layoffs and lawsuits", "Of its rivals, which…" and "Acme, whose CEO is Ann Ames"."""
    first = next((token for token in before if token.kind not in BREAKS), Token("stop"))
    ends_with = before[-1].kind if before else ""
    if joint.kind != "comma":
        return joint.kind == "and" and ends_with == "story" and after[0].kind == "story"
    if first.kind not in _OPENERS and (first.lead & _LEADING or first.kind in ("excluded", "pool")):
        return True
    is_note = after[0].kind in ("firms", "noun") or after[0].text in ("where", "whose", "which")
    has_role = after.token("person", "company") and after.token("noun", "link")
    return bool(ends_with in ("company", "person") and is_note and has_role)
