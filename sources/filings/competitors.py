"""The competitors that a 10-K names. A name counts only in a list that is said to be of them.

A list counts only if the sentence says in so many words that its names are competitors, or one of
them is surely a company's: by its legal form, the SEC's table of listed firms or the starter data.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kgreport.core.places import NATIONALITIES, country_code, us_state
from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import LEGAL_FORMS, company_key, fold, legal_forms, short_name, stem
from kgreport.core.text.securities import listed_name
from kgreport.core.text.sentences import split
from kgreport.core.text.words import is_common, is_english

LONGEST_QUOTE = 700
_CUE = re.compile(
    r"(?i)\b(?:with|against) (?:which|whom) we compete|\bcompetitors?\b|\brivals?\b"
    r"|(?<!, which )(?<!, who )\bcompet(?:es?|ing|ition)\b(?: \S+){0,8}? (?:with|against)\b"
    r"|\bcompetition\b(?: \S+){0,8}? from\b"  # "we compete for work from" names customers
)
_ARE_RIVALS = re.compile(
    r"(?:, [^,]{0,80},|,)? (?:"
    r"(?:is|are|to be|remains?|ha(?:s|ve) become) (?:\w+ ){0,5}?(?:competitors?|rivals?)\b"
    r"(?! (?:of|to) (?!us|ours?|the [Cc]ompany))"
    r"|(?:also |directly |each |all )?(?:competes? (?:directly )?(?:with|against) (?:us|our|the C)"
    r"|(?:offers?|sells?|markets?|makes?) (?:\w+ ){0,2}?(?:competing|that compete)))"
)
_LEADS_IN = re.compile(
    r"(?i)(?:\b(?:includ(?:es?|ing)|such as|like|are|is|were|with|against|from|namely|notably"
    r"|primarily|principally|chiefly|limited to|among (?:others|them)|competitors?|consist of"
    r"|as do(?:es)?"
    r"|(?:offered|sold|made|marketed|manufactured|developed|produced|provided|operated) by"
    r"|(?<!which is )owned by|privately[ -]held"
    r"|(?:offerings|products|services|those|divisions?|business(?:es)?|units?) of)[,:]?"
    r"|[:•·●▪(—–]|e\.g\.,?|^) ?(?:the )?$"
)
_SAYS_SO = re.compile(
    r"(?i)\b(?:competitors|rivals)(?: (?:in|for) [\w -]{1,60}?)?,? "
    r"(?:include|including|are|such as)(?:, but are not limited to,)?:? $"
    r"|\b(?:we|company) (?:\w+ )?competes? (?:\w+ly )?(?:with|against) $"
)
# The kinds of company that a list may name before it comes to names: "include banks, insurers, ".
_KINDS_FIRST = re.compile(r"\b(include|including|such as|with) (?:[a-z-]+(?: [a-z-]+){0,2}, )+$")
# An item of a list that is written in lower case, with its legal form if it has one.
_IN_LOWER_CASE = re.compile(
    r"(?:^|(?<=[,;:] )|(?<=\b(?:and|are) )|(?<=\b(?:or|as|is) )|(?<=\b(?:with|like|from) )"
    r"|(?<=\b(?:include|against) )|(?<=\bincluding ))"
    r"(?!(?:and|or|includ\w+|like|with|against|from|namely|are) )"
    r"(?P<name>(?:[a-z]\.){3,}|[a-z]+\.(?:com|ai|io)|[a-z]{3,}(?: [a-z]{4,})??)"
    rf"(?P<form>,? (?i:{LEGAL_FORMS})\b\.?)?(?=[,;)]|\.?$| \(| and | or | [A-Z])"
)
_GOES_ON = re.compile(r"(?:; (?:and )?|, and |\) and )(?:the )?$")
_EXAMPLES = re.compile(
    r"(?i)(?:^(?:\S+ ){0,4}(?:companies|providers|firms|manufacturers),? such as"
    r"|(?:examples|companies|providers|these) include:?) $"
)
_IS_A_PRODUCT = re.compile(r",? \(?(?:which is )?(?:\w+ed|sold|made) by\b")
_THEY_ARE = re.compile(r"(?:They|These|These \w+|Among them|Examples) (?:include|are)\b")
# Words after which a list is of somebody else.
_OTHERS = re.compile(
    r"(?i)\b(?:our|its|their|key|major|largest|to) (?:\w+ )?"
    r"(?:customers|clients|suppliers|vendors|distributors|partners?|subsidiaries|brands|retailers)\b"
    r"|acqui[rs]|\bmerge|collaborat|licensed?\b|purchase|\brel(?:y|ies) on|\bdepend"
    r"|(?:agreements?|partner(?:ships?|ed|ing|s)?|alliances?|relationships?|contracts?) with"
    r"|\bserved|\bformer|director|lawsuit|litigation|sell \w+ (?:to|through)|not (?:consider|view)"
    r"|\bfor (?:\w+ ){0,3}(?:business|space|talent|employees|contracts|orders|placement)\b"
)
_IS_NO_CLAIM = re.compile(r"(?i)\b(?:not|no longer|non-?) ?$|\b(?:served|joined|Mr|Ms|Mrs)\b")
_DENIES = re.compile(r"(?i)\b(?:not|neither|no longer) (?:\w+ )?(?:consider|view|regard|believe)")
_WORD = (
    r"(?:[A-ZÉ][\w&+'’-]*(?:\.(?:com|ai|io)|(?:\.[A-Z])+\.?|(?<=\b[A-Z])\.)?|\d[A-Z]\w*|"
    r"\d*[a-z]{1,3}[A-Z]\w+|\d+-[A-Z][a-z]+|\d+x\d+(?=,? Inc))"
)
_FORM = rf"(?:,? (?:[&+] )?(?=[A-Z]|plc)(?i:{LEGAL_FORMS})\b\.?)"
_NAME = re.compile(
    rf"{_WORD}(?: (?:(?:[&+]|of|de|la|du|van|von|and(?= Company)) )?"
    rf"(?!(?i:inc|ltd|co|corp|s\.a|n\.v|s\.p\.a)\b){_WORD}){{0,6}}{_FORM}*"
)
_ASIDE = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_SHORT = re.compile(rf", or (?:the )?({_WORD}(?: {_WORD})*)(?=[,;.)]|$)")
_NEXT = re.compile(
    r"(?:[,;] (?:and |or |as well as )?| and | or | ?/ ?| as well as )(?:the |privately[ -]held )?"
)
_RUNS_ON = re.compile(
    r"[®™]| (?!(?:and|or|as|in|for|which|that|who|with|among|are|is|have|has|on|to|at|of|also|"
    r"each|all|continue|compete|offer|provide|remain|sell|market|make)s?\b)[a-z]"
)
_NOT_FIRMS = set(
    "we our us the company these some other many certain in item internet europe asia africa "
    "latin america north south middle east western eastern european asian federal government "
    "medicare medicaid fda ai it non-u.s. u.s. oem oems examples principal competitors".split()
)


class Rival(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    tickers: tuple[str, ...]
    sentence: str


def named(parts: Sequence[list[str]], filer: CompanyRecord) -> list[Rival]:
    own = {company_key(stem(name)) for name in (filer.name, *filer.aliases)}
    first_word = fold(short_name(filer.name)).split()[:1]
    found: dict[str, Rival] = {}
    for sentence, start in (pair for paragraphs in parts for pair in _sentences(paragraphs)):
        for name, short in _listed(sentence, start):
            keys = {company_key(stem(text)) for text in (name, short or name)}
            is_own = keys & own or (
                fold(name).split()[:1] == first_word and not is_common(first_word[0])
            )
            if is_own or name in filer.tickers:
                continue
            ticker = _known()[0].get(company_key(name))
            rival = Rival(
                short or name,
                (name,) if short else (),
                (ticker,) if ticker else (),
                sentence[:LONGEST_QUOTE].lstrip("•·●▪ "),
            )
            rival = next((found[key] for key in keys if key in found), rival)
            found |= dict.fromkeys(keys, rival)
    return list(dict.fromkeys(found.values()))


def _sentences(paragraphs: list[str]) -> Iterator[tuple[str, int | None]]:
    """Those that may name competitors, each with the place from which names are theirs."""
    in_section = in_list = False
    for paragraph in paragraphs:
        is_item = not paragraph[0].isalnum() or paragraph[0].islower()
        is_item = is_item or (in_list and _is_a_name_alone(paragraph))
        if len(paragraph) < 60 and not is_item and not re.search(r"[.:\d]$", paragraph):
            in_section = bool(re.search(r"(?i)competit(?:ion|ors)", paragraph))
        for n, sentence in enumerate(sentences := split(paragraph)):
            if (in_list and is_item and not n) or (
                n and _CUE.search(sentences[n - 1]) and _THEY_ARE.match(sentence)
            ):
                yield sentence, 0
            elif cue := _CUE.search(sentence):
                yield sentence, cue.start()
            elif in_section or _ARE_RIVALS.search(sentence):
                yield sentence, None
        if not is_item:
            in_list = paragraph.endswith(":") and bool(_CUE.search(sentences[-1]))


def _is_a_name_alone(paragraph: str) -> bool:
    name = re.sub(r"[,;](?: and| or)?$", "", paragraph)
    return bool(_NAME.fullmatch(name) or _NAME.fullmatch(name.rstrip("."))) and _is_firm(name)


def _listed(sentence: str, start: int | None) -> Iterator[tuple[str, str | None]]:
    at, has_list = 0, False
    capitalised = _IN_LOWER_CASE.sub(_as_a_name, sentence)
    while first := _NAME.search(capitalised, at):
        names, at = _run(sentence, first)
        before = sentence[: first.start()]
        if len(names) > 1:
            before = _KINDS_FIRST.sub(r"\1 ", before)
        if start is None or first.start() < start:
            is_meant = _EXAMPLES.search(before) and not _OTHERS.search(before)
        else:
            is_led = _LEADS_IN.search(before) or (has_list and _GOES_ON.search(before))
            is_meant = is_led and not _OTHERS.search(before[start:])
            is_meant = is_meant and not _IS_NO_CLAIM.search(before[:start])
        names = [pair for pair in names if not _is_no_firm(pair[0])]
        is_said = _ARE_RIVALS.match(sentence, at) and not _DENIES.search(before)
        is_plain = len(names) > 1 and _SAYS_SO.search(before)
        if (is_meant or is_said) and (is_plain or any(_is_firm(name) for name, _ in names)):
            has_list, start = True, start or 0
            yield from names


def _as_a_name(item: re.Match[str]) -> str:
    """A brand such as "adidas" with capitals, so that it is found as any other name is."""
    name = item["name"]
    is_coined = not any(map(is_english, name.split())) and not name.endswith("s")  # not "neobanks"
    is_known = _is_firm(name) and not all(map(is_common, name.split()))
    if not ("." in name or is_coined or is_known):
        return item[0]
    return item[0].title().replace(".Com", ".com").replace(".Ai", ".ai").replace(".Io", ".io")


def _run(sentence: str, found: re.Match[str] | None) -> tuple[list[tuple[str, str | None]], int]:
    """The names of one list, each with the short one that the filing gives it; and its end."""
    names: list[tuple[str, str | None]] = []
    at = 0
    while found:
        at, short = _end_of_name(found), None
        name = sentence[found.start() : at]
        if aside := _ASIDE.match(sentence, at):
            at = aside.end()
        if (
            legal_forms(name)
            and (given := _SHORT.match(sentence, at))
            and _is_short_for(given[1], name)
        ):
            short, at = given[1], given.end()
        if owner := re.match(r"(.+)['’]s? [A-Z]", name):  # of a product
            name = owner[1] if _is_firm(owner[1]) and not _is_firm(name) else name
        if is_product := _IS_A_PRODUCT.match(sentence, at):  # as are those before it
            names = [pair for pair in names if _is_firm(pair[0])]
        is_other = is_product or _RUNS_ON.match(sentence, at)
        is_led = re.search(r"\w:? $", sentence[: found.start()]) and _LEADS_IN.search(
            sentence[: found.start()]
        )
        is_first_word = not (names or is_led) and sentence[at : at + 1] == ","
        opens = is_first_word and is_english(name.lower())  # as "Abroad," opens a sentence
        if legal_forms(name) or not (is_other or (opens and not _is_firm(name))):
            names.append((re.sub(r"(?:(?<=[a-z]{5})|(?<=&[A-Z]))\.$", "", name), short))
        gap = _NEXT.match(sentence, at)
        found = _NAME.match(found.string, gap.end()) if gap else None
    return names, at


def _end_of_name(found: re.Match[str]) -> int:
    """A known company's name may go on past a comma, as "Becton, Dickinson and Company" does."""
    text = found.string
    rest = _NAME.match(text, found.end() + 2) if text.startswith(", ", found.end()) else None
    if rest and not _is_firm(found[0]) and company_key(f"{found[0]} {rest[0]}") in _known()[0]:
        return rest.end()
    return found.end()


def _is_short_for(short: str, name: str) -> bool:
    return short.isupper() or fold(short) in fold(name)


def _is_no_firm(name: str) -> bool:
    words = name.lower().split()
    is_place = (
        (country_code(name) and not name.isupper())
        or us_state(name)
        or name.lower() in NATIONALITIES
    )
    is_kind = re.fullmatch(r"[A-Z]{2,}s|.*-[a-z]+", name) and not _is_firm(name)
    is_form = re.fullmatch(rf"(?i:{LEGAL_FORMS}|dr|mr|st)\.?", name)
    return bool(is_place or is_kind or is_form or len(name) < 2 or _NOT_FIRMS.issuperset(words))


def _is_firm(name: str) -> bool:
    exact, loose = _known()
    key = company_key(name)
    is_word = " " not in name and is_common(fold(name))
    return bool(legal_forms(name)) or key in exact or (key in loose and not is_word)


@cache
def _known() -> tuple[dict[str, str | None], set[str]]:
    """Companies by name, each with its ticker; and their names without a last word like "Group"."""
    from edgar.reference.tickers import load_company_tickers_from_package

    from kgreport.sources.starter import listings

    table = load_company_tickers_from_package()
    filers = [] if table is None else list(zip(table["company"], table["ticker"], strict=True))
    pairs = [(listed_name(name), ticker) for name, ticker in filers[::-1]]  # main listings last
    exact: dict[str, str | None] = dict.fromkeys(map(company_key, names := listings.names()))
    exact |= {company_key(name): ticker for name, ticker in pairs}
    return exact, {company_key(stem(name)) for name in (*names, *(name for name, _ in pairs))}
