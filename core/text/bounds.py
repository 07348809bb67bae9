"""Amounts with the words that bound them: "about a third", "more than $5 billion"."""

from dataclasses import replace
from fractions import Fraction

from kgreport.core.text.patterns import Phrase, Rule, pattern
from kgreport.core.text.tokens import Number, Token

_PARTS = {3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 8: "eighth", 10: "tenth"}
# For `Lexicon.add_table`. A lexicon that uses the rules gives `comparative` and `than` too.
WORDS = {
    "bound": {
        "about": "about, around, roughly, approximately, approx, some, circa, close to, near, ~, "
        "≈, an estimated, a round, in the region of, on the order of",
        "exactly": "just, only, exactly, a mere, precisely",
        "over": "over, above, upwards of, in excess of, north of, well over",
        "under": "under, below, well under",
        "nearly": "nearly, almost, just under, just below, just shy of, just short of, "
        "a little under, slightly under, a shade under, a bit under, a touch under",
        "just over": "just over, just above, a little over, slightly over, a shade over, "
        "a bit over, a touch over, barely over",
        "at least": "at least, no fewer than, no less than, a minimum of",
        "at most": "at most, no more than, a maximum of",
    },
    "fraction": {
        f"{n}/{whole}": f"a {part}, an {part}, one {part}" if n == 1 else f"{word} {part}s"
        for whole, part in _PARTS.items()
        for n, word in enumerate(
            "one two three four five six seven eight nine".split()[: whole - 1], 1
        )
    }
    | {"1/2": "half, one half", "2": "twice, double", "3": "triple, treble"},
    "points": "percentage points, points, pp",
}


def _fraction(p: Phrase) -> list[Token]:
    if (part := float(Fraction(p[0].value))) > 1:
        return [p.joined("multiple", Number(part, step=0.2, text=p.text))]
    return [p.joined("amount", Number(100 * part, "%", 3, text=p.text))]


def _bounded(p: Phrase) -> list[Token] | None:
    bounds, way = p.each("bound"), p.value("comparative")
    if p[-1].lead - {"a", "an"} or (
        way not in (None, "exceeds", "trails") and "than" not in p.text
    ):
        return None
    bound = (
        ("over" if way.startswith(("more", "exceeds")) else "under") if way else bounds[-1].value
    )
    whole = p.joined(p[-1].kind, None)
    return [replace(whole, value=p[-1].value._replace(bound=bound, text=whole.text))]


RULES: list[Rule] = [
    (pattern("fraction"), _fraction),
    (pattern("(bound+ | comparative than?) (amount | multiple)"), _bounded),
    (pattern("amount points"), lambda p: [p.joined("amount", p[0].value._replace(unit="points"))]),
]
