"""Where a company is based, and worldwide figures that are called local."""

import re

from kgreport.core.evidence import Company
from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.owners import anchors, subject
from kgreport.reports.checker.reading import COMPANIES, C, D, P, Q, Reading
from kgreport.reports.checker.scope import Scope, parts_of, place_key

_HERE = r"\b(?:there|here|locally|(?:the|that|this) (?:same )?(?:city|region|area|capital|state|country|metro))\b"
_SIZE = rf"(?:{w.EMPLOYEES}|{w.REVENUE})"
_LOCAL = r"\b(?:local|regional|domestic|city.?wide|in.city|on.site)\b"
_AREA = r"[- ](?:area|region|metro)"


def check(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(
        rf"({P})(?:,? ({P}))?|{_HERE}|{w.ELSEWHERE}(?! (?:of )?(?:{P}|the))", text
    ):
        keys = reading.keys(found[0], "p")
        if len(keys) > 1 and keys[1] not in scope.wide:
            for single in re.compile(P).finditer(text, *found.span()):
                _check_place(reading, scope, single, reading.keys(single[0], "p"))
        else:
            _check_place(reading, scope, found, keys)
    _check_worldwide(reading, scope)


def _check_place(reading: Reading, scope: Scope, found: re.Match[str], keys: list[str]) -> None:
    text, (start, end) = reading.masked, found.span()
    place = reading.unmasked(reading.cased[start:end])
    told = (stories.told_in(fact, scope) for fact in stories.cited_at(reading, start))
    if keys and any(set(keys) <= set(story.keys(story.masked, "p")) for story in told):
        return
    companies, cue = _located(reading, scope, found)
    is_base = w.has(
        w.HEADQUARTERS, re.split(w.OFFICE, re.sub(r"(?:head|main) offices?", "hq", cue))[-1]
    )
    is_denied = w.has(rf"(?:{w.NEGATION}|{w.ELSEWHERE})(?: \w+){{0,3}} ?$", cue) or w.has(
        w.ELSEWHERE, found[0]
    )

    if not companies:
        cities = [parts_of(peer) for peer in scope.peers.values()]
        is_peer = (
            any(set(keys) <= parts for parts in cities)
            and any(fact.owner == scope.peers[keys[0]].id for fact in reading.facts)
            if keys and keys[0] in scope.peers
            else False
        )
        is_nearby = any(set(keys) <= parts_of(near) for near in scope.evidence.nearby)
        if not set(keys) <= scope.here and not is_peer and not is_nearby:
            if (
                keys[0] in scope.peers
                and set(keys) <= parts_of(scope.peers[keys[0]])
                and w.has(
                    rf"rank|behind|ahead|lead|trail|peer|than|follow|ties?\b|tied|level|cities",
                    text,
                )
            ):
                reading.cite(start, scope.facts[f"{scope.peers[keys[0]].id}:standing"])
            else:
                reading.reject(f"the facts do not say this of {place}")
        return
    for company in (scope.companies[key] for key in companies):
        in_area = re.match(_AREA, text[end:]) or w.has(
            rf"(?:{Q} (?:radius )?(?:of|from)|around|near|greater) $", text[:start]
        )
        if not keys and not w.has(w.ELSEWHERE, found[0]):
            earlier = [
                k
                for k in reading.keys(text[:start], "p")
                if k not in scope.wide or k in scope.peers
            ]
            keys = earlier[-1:] or sorted(scope.here)
        if is_base and is_denied:
            is_true = bool(company.base) and not _is_based(
                company, keys or sorted(scope.here), scope, bool(in_area) or not keys
            )
        elif is_base:
            is_true = _is_based(company, keys, scope, bool(in_area))
        else:
            offices = {*map(place_key, company.offices)} | (
                scope.here if in_area or not scope.evidence.within_km else set()
            )
            is_true = set(keys) <= offices | scope.base_of(company) or (
                set(keys) <= scope.here and not w.has(w.OFFICE, cue)
            )
        if not is_true:
            truth = f"it is based in {company.base}" if company.base else "its base is unknown"
            reading.reject(f"the facts do not place {company.name} so ({truth})")
        elif is_base or w.has(w.OFFICE, cue) or not set(keys) <= scope.here:
            reading.cite(start, scope.facts[f"{company.id}:profile"])


def _is_based(company: Company, keys: list[str], scope: Scope, in_area: bool) -> bool:
    if (
        set(keys) <= scope.here
        and company.headquartered
        and (in_area or not scope.evidence.within_km)
    ):
        return True
    return set(keys) <= scope.base_of(company)


def _located(reading: Reading, scope: Scope, found: re.Match[str]) -> tuple[list[str], str]:
    """The companies that a place is said of, and the words that tie them to it."""
    text, (start, end) = reading.masked, found.span()
    first, last = reading.clause(start)
    after = text[end:last]
    if direct := re.match(
        rf"(?:{_AREA})?(-\w+|'s)?,? (?:(?!and|with|by|is|has)[\w-]+ ){{0,3}}?({COMPANIES})", after
    ):
        if direct[1] and direct[1] != "'s":
            return reading.keys(direct[2]), direct[1].replace("-", " ") + " "
        if (
            not after.startswith(",")
            and (direct[1] or not w.has(r"\b(?:in|of|from) $", text[:start]))
            and not w.has(r"\w+s\b|larg|big|top|lead", direct[0][2:])
        ):
            return reading.keys(direct[2]), "based "
    if hosted := re.match(
        rf" (?:is (?:the )?{w.HEADQUARTERS}(?: \w+)? (?:to|of|for)|hosts the {w.HEADQUARTERS} of)(?: both)? ({COMPANIES})",
        after,
    ):
        return reading.keys(hosted[1]), "based "

    trailing = re.match(rf"(?:{_AREA})?[- ](?:{w.HEADQUARTERS}|{w.OFFICE})", after)
    firms = [anchor for anchor in subject(reading, scope, start)[:1] if anchor.kind == "companies"]
    if not firms:
        firms = [a for a in anchors(reading, scope) if a.kind == "companies" and a.end <= start][
            -1:
        ]
    if firms:
        anchor = firms[0]
        cue = text[anchor.end : start] + (trailing[0] if trailing else "")
        # "…, one of the five companies based there" is about the company; "…, but five are" is not.
        counted = re.search(
            rf"(?<!of the )(?<!are )(?<!are the )(?<!among the )(?:{Q}|\bothers|\bnone|\bthose)(?: \w+){{0,3}}? (?:{w.FIRMS}|are\b|is\b)",
            cue,
        )
        about_group = counted or w.has(
            rf"(?:accounts? for|%|{Q} of|total|combined).*{w.FIRMS}(?<=s)", cue
        )
        about_group = about_group or (
            trailing
            and re.match(rf"\S+(?: \w+)? (?=\w+s\b){w.FIRMS}", after)
            and not w.has(r"\b(?:are|among|one of)\b", cue)
        )
        if not about_group and not (
            anchor.start < first
            and w.has(rf"{Q}|rank|{w.FIRMS}", text[first:last])
            and not w.has(rf"{w.OFFICE}|{w.HEADQUARTERS}", text[first:start][:25])
        ):
            if (
                re.fullmatch(r" (?:\(|of |in |is in |from )", cue)
                and not w.has(w.OFFICE, text[:start])
                or cue == " ("
            ):
                cue = "based "
            elif re.fullmatch(r" in ", cue):
                cue = re.findall(rf"{w.HEADQUARTERS}|{w.OFFICE}", text[:start])[-1] + cue
            places = [
                p.start() for p in re.compile(rf"{P}(?:, {P})?").finditer(text, anchor.end, last)
            ]
            if (
                len(anchor.keys) == len(places) > 1
                and start in places
                and not w.has(w.OFFICE, text[anchor.end : last])
            ):
                return [anchor.keys[places.index(start)]], cue
            return anchor.keys, cue
        return [], cue
    cue = text[first:start] + (trailing[0] if trailing else "")
    named = re.search(
        rf"(?:^,|^ and [^,]*,|\b(?:is|are|was|including|include|includes|namely|such as|led by)|:) ({COMPANIES})",
        after,
    )
    if (
        named
        and not w.has(Q, after[: named.start()])
        and w.has(rf"{w.HEADQUARTERS}|{w.OFFICE}", cue)
    ):
        return reading.keys(named[1]), cue
    return [], cue


def _check_worldwide(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    place = rf"(?:{P}|{_HERE})"
    for figure in re.finditer(Q, text):
        kinds = {
            fact.kind.removeprefix("total_") for fact in reading.support.get(figure.start(), [])
        }
        stated = reading.at(figure[0])
        is_size = kinds & {
            "revenue",
            "employees",
            "concentration",
            "standing",
        } and stated.unit not in ("th", "km")
        if not is_size or (
            not stated.unit
            and re.match(rf"(?: \S+){{0,3}}? {w.FIRMS}| of\b", text[figure.end() :])
            and stated.number < 500
        ):
            continue
        before = re.split(
            rf"{Q} (?=.*(?:,| and ))", text[reading.clause(figure.start())[0] : figure.start()]
        )[-1]
        after = re.split(rf"[;:]|{Q}", text[figure.end() :])[0]
        filler = rf"(?:[- ](?:{_SIZE}|{w.WORLDWIDE}|{D}|\({D}\)|in|of|its|annual|total|combined|strong|work\w*|who|are|were|was|all|earned|made|alone|based|located)|,(?= all))*"
        patterns = [
            (
                rf"^{filler} (?:(?:in|from|within|at|across|around|inside|to|throughout) (?:its |their |the )?(?:greater )?{place}(?!-based|-headq|'s (?:\w+ )?{w.FIRMS})(?!(?: \w+)? (?:{w.FIRMS}))|{_HERE}|{_LOCAL})",
                after,
            ),
            (
                rf"^(?:{filler} (?:in|of))? (?:{P}(?:-\w+)?|{_LOCAL}) (?:\w+ )?(?:{_SIZE}|residents)",
                after,
            ),
            (
                rf"(?:{P}(?:-area|-based)?|{_LOCAL}) (?:(?:annual|total|combined|median|{D}) )*(?!generat|employ(?:s|ing|er|ed))(?:{_SIZE})",
                before,
            ),
            (
                rf"(?:{w.REVENUE}|{w.EMPLOYEES})(?<!ers)(?<!er)(?: \w+ed)? (?:(?:in|from|within|at) (?:its |their )?{place}|locally|there)(?!-|'s|(?: \w+)? {w.FIRMS})",
                before,
            ),
            (
                rf"(?:{P}|{_LOCAL}) (?:office|operation|site|branch|campus|business|unit|division|headquarters)s?(?: alone)? (?:\w+s|\w+ed|had|employ|generate|brought)\b[^,]*$",
                before,
            ),
        ]
        if not w.has(w.WORLDWIDE, text):
            patterns += [
                (
                    rf"^(?:(?:in|within|across) {place}(?: alone)?|locally),? (?:{C}|it|the {w.FIRMS})",
                    before if stated.unit != "%" else "",
                ),
                (
                    rf"^(?:the )?{place}(?:'s)?(?: \w+){{0,3}}? (?:generates?|generated|employs?|produces?|economy)\b",
                    "" if w.has(rf"{w.FIRMS}|{C}", before) else before,
                ),
            ]
        if any(
            w.has(pattern, part.strip() if part is before else part) for pattern, part in patterns
        ):
            reading.reject(f"{stated.text} is a worldwide figure, not a local one")
