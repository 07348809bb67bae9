"""Revenue and head counts are worldwide. Any place beside one must have another job."""

import re

from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import C, D, P, Q, Reading

_SIZES = {"revenue", "employees", "total_revenue", "total_employees", "concentration", "standing"}
_SIZE_NOUN = rf"(?!generat|employ(?:s|ing|ers?|ed)\b|turn\w* over){w.SIZE}"
_SITE = r"(?:offices?|operations?|sites?|branch(?:es)?|campus|business|unit|division|headquarters)"
_PLACE = rf"(?:{P}|{w.HERE})"
# A word that gives the place after it another job: "firms in", "based in", "the largest in".
_LICENCE = (
    rf"{w.HEADQUARTERS}|{w.OFFICE}|{w.FIRMS}|{w.WORLDWIDE}|,|\b(?:and|sector|industry|group|those"
    r"|cluster|rank\w*|largest|biggest|smallest|with|against|versus|than|compared)\b"
)
_ADJECTIVES = r"(?: (?!(?:is|are|was|were|on|for|at|by|work\w*)\b)[\w-]+){0,3}"
_EARNED_IN = (
    rf"\b(?:in|from|within|at|across|around|inside|throughout) (?:its |their |the |greater )*"
    rf"(?:{P}(?!-based|-headq|'s|(?:, {P})?{_ADJECTIVES} (?:{w.FIRMS}|{C}|sector|industry))"
    rf"|{w.HERE}|(?:home|domestic|local) (?:market|country|turf|soil|city|town|state))"
    r"|\b(?:there|here|locally|domestically|at home|on home \w+)\b(?! (?:is|are|was|were))"
    rf"|\b(?:at|in|from) (?:that|this|its|the|their) (?:{P} |local |home )?{_SITE}"
)
_DIRECTS = rf"{w.WORLDWIDE}(?: \S+){{0,5}} $|\b(?:runs|leads|manages|oversees|directs)\b"
_CALLED_LOCAL = [
    rf"(?:{P}(?:-area|-based)?|{w.LOCAL}) (?:(?:annual|total|combined|median|known|{D}) )*"
    rf"(?:{_SIZE_NOUN}|residents)(?! rank)",
    rf"{w.SIZE} (?:across|at|in|from|of) (?:\S+ ){{1,2}}{P} {_SITE}",
    rf"(?<!with a )(?<!with an )(?<!with )(?:{P}|{w.LOCAL}) {_SITE}(?: alone)? "
    rf"(?:employ|generat|br[io]|ha[sd] (?:\w+ )?{Q}|produc|hous|earn|account|post|report)",
]
_UNLESS_WORLDWIDE = [
    rf"(?:^|, )(?:(?:in|within|across) {_PLACE}(?: alone)?|locally),? (?:{C}|it|the {w.FIRMS})"
    rf" (?:employ|generat|br[io]|ha[sd]|earn|ma[kd]e|t[ao][ko])",
    rf"^(?:the )?{_PLACE}(?:'s economy)? (?:generates?|generated|employs?|produces?)\b",
]


def check(reading: Reading) -> None:
    text = reading.masked
    sizes = [figure for figure in re.finditer(Q, text) if _is_size(reading, figure)]
    if not sizes:
        return
    patterns = _CALLED_LOCAL + ([] if w.has(w.WORLDWIDE, text) else _UNLESS_WORLDWIDE)
    is_local = any(w.has(pattern, text) for pattern in patterns) or any(
        _is_earned_there(text, place, sizes) for place in re.finditer(_EARNED_IN, text)
    )
    if is_local:
        reading.reject(f"{reading.at(sizes[0][0]).text} is a worldwide figure, not a local one")


def _is_size(reading: Reading, figure: re.Match[str]) -> bool:
    stated = reading.at(figure[0])
    facts = [fact for fact in reading.support.get(figure.start(), []) if fact.kind in _SIZES]
    others = (v for f in facts for v in f.values if v.measure.startswith(("count", "rank", "hhi")))
    return bool(facts) and stated.unit != "km" and not any(map(stated.states, others))


def _is_earned_there(text: str, place: re.Match[str], sizes: list[re.Match[str]]) -> bool:
    lead = text[: place.start()]
    words = [found.end() for found in re.finditer(rf"(?!employers?\b){w.SIZE}", lead)]
    figures = [figure.end() for figure in sizes if figure.end() <= place.start()]
    if not words and not figures:
        return False
    gap = re.sub(r"\([^)]*\)|, all(?: of it| of them)?", "", lead[max([*words, *figures]) :])
    if w.has(rf"{_LICENCE}|[;:]|\b(?:while|but|whereas)\b", gap) or w.has(Q, gap):
        return False
    if place[0].startswith("from") and w.has(_DIRECTS, lead):
        return False  # "runs a global workforce of 900 from Paris"
    is_contrast = w.has(rf"(?:against|versus|compared \w+|than|and) (?:\w+ )?{Q} $", lead)
    is_address = w.has(rf"(?:at|for|by) {C} $", gap) and not w.has(
        r"work|employ", gap[:12] + lead[-30:]
    )
    return not (is_contrast and w.has(P, lead)) and not is_address
