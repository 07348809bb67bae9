"""The names of companies in a filing's sentences, which mostly come in lists."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from kgreport.core.places import NATIONALITIES, country_code, us_state
from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import LEGAL_FORMS, company_key, fold, legal_forms, short_name, stem
from kgreport.core.text.securities import listed_name
from kgreport.core.text.words import is_common, is_english

LONGEST_QUOTE = 700
LEADS_IN = re.compile(
    r"(?i)(?:\b(?:includ(?:es?|ing)|such as|like|are|is|were|with|against|from|namely|notably"
    r"|primarily|principally|chiefly|limited to|among (?:others|them)|competitors?|consist of"
    r"|as do(?:es)?"
    r"|(?:offered|sold|made|marketed|manufactured|developed|produced|provided|operated) by"
    r"|(?<!which is )owned by|privately[ -]held"
    r"|(?:offerings|products|services|those|divisions?|business(?:es)?|units?) of)[,:]?"
    r"|[:•·●▪(—–]|e\.g\.,?|^) ?(?:the )?$"
)
# An item of a list that is written in lower case, with its legal form if it has one.
_IN_LOWER_CASE = re.compile(
    r"(?:^|(?<=[,;:] )|(?<=\b(?:and|are) )|(?<=\b(?:or|as|is) )|(?<=\b(?:with|like|from) )"
    r"|(?<=\b(?:include|against) )|(?<=\bincluding ))"
    r"(?!(?:and|or|includ\w+|like|with|against|from|namely|are) )"
    r"(?P<name>(?:[a-z]\.){3,}|[a-z]+\.(?:com|ai|io)|[a-z]{3,}(?: [a-z]{4,})??)"
    rf"(?P<form>,? (?i:{LEGAL_FORMS})\b\.?)?(?=[,;)]|\.?$| \(| and | or | [A-Z])"
)
_IS_A_PRODUCT = re.compile(r",? \(?(?:which is )?(?:\w+ed|sold|made) by\b")
_WORD = (
    r"(?:[A-ZÉ][\w&+'’-]*(?:\.(?:com|ai|io)|(?:\.[A-Z])+\.?|(?<=\b[A-Z])\.)?|\d[A-Z]\w*|"
    r"\d*[a-z]{1,3}[A-Z]\w+|\d+-[A-Z][a-z]+|\d+x\d+(?=,? Inc))"
)
_FORM = rf"(?:,? (?:[&+] )?(?=[A-Z]|plc)(?i:{LEGAL_FORMS})\b\.?)"
_OPENS = "Although|While|Because|If|Both|Since|When|Whereas|However|Currently|Today"
_NAME = re.compile(
    rf"(?!(?:{_OPENS})\b)(?<![\w-]){_WORD}(?: (?:(?:[&+]|of|de|la|du|van|von|and(?= Company)) )?"
    rf"(?!(?i:inc|ltd|co|corp|s\.a|n\.v|s\.p\.a)\b){_WORD}){{0,6}}"
    # Only a legal form shows that these belong to it: "SK hynix Inc.", "Acme (US) Company".
    rf"(?:(?: \([A-Z][\w.]+\)|(?<=\b[A-Z]{{2}}) [a-z]{{4,}}| \d+)(?={_FORM}))?"
    rf"{_FORM}*(?: de C\.V\.)?"
)
# After an "and", one of these ends a name, as in "Dayton Power and Light Company".
_IS_A_TRADE = re.compile(
    r"(?:Gas|Electric|Light|Power|Spirits|Chemicals?|Steel|Rubber|Paper|Sons|Trust|Supply|Graphics"
    rf"|Development|Engineering|Construction|Refining|Marketing|Services|Beverages?){_FORM}*"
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
_IS_A_BRAND = re.compile(
    r"[®™]| (?:brand|product|platform|system|segment|program"
    r"|facilit|plant|region|market|technolog|process|model|method)"
)
_NOT_FIRMS = set(
    "we our us the company these some other many certain in item internet europe asia africa "
    "latin america north south middle east western eastern european asian federal government "
    "medicare medicaid fda ai it non-u.s. u.s. oem oems examples principal competitors".split()
)


class Written(NamedTuple):
    full: str
    short: str | None  # that the filing gives it


class Run(NamedTuple):
    """One name, or a list of them, and where it stands in its sentence."""

    names: list[Written]
    start: int
    end: int


class Mention(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    tickers: tuple[str, ...]
    sentence: str


def runs(sentence: str, *, are_subjects: bool = False) -> Iterator[Run]:
    """A name that runs on into a word is taken for a product's, unless that may be its verb."""
    at, capitalised = 0, _IN_LOWER_CASE.sub(_as_a_name, sentence)
    while first := _NAME.search(capitalised, at):
        found, at = _run(sentence, first, _IS_A_BRAND if are_subjects else _RUNS_ON)
        yield Run([Written(*pair) for pair in found], first.start(), at)


def mentions(listed: Iterable[tuple[Written, str]], filer: CompanyRecord) -> list[Mention]:
    """Each company once, with the first sentence that names it. The filer's own names are none."""
    own = {company_key(stem(name)) for name in (filer.name, *filer.aliases)}
    words = fold(short_name(filer.name)).split()
    own.add("".join(word[0] for word in words))
    first_word = words[:1]
    found: dict[str, Mention] = {}
    for (name, short), sentence in listed:
        keys = {company_key(stem(text)) for text in (name, short or name)}
        is_own = keys & own or (
            fold(name).split()[:1] == first_word and not is_common(first_word[0])
        )
        if is_own or name in filer.tickers:
            continue
        ticker = _known()[0].get(company_key(name))
        mention = Mention(
            short or name,
            (name,) if short else (),
            (ticker,) if ticker else (),
            sentence[:LONGEST_QUOTE].lstrip("•·●▪ "),
        )
        mention = next((found[key] for key in keys if key in found), mention)
        found |= dict.fromkeys(keys, mention)
    return list(dict.fromkeys(found.values()))


def is_a_name_alone(paragraph: str) -> bool:
    name = re.sub(r"[,;](?: and| or)?$", "", paragraph)
    return bool(_NAME.fullmatch(name) or _NAME.fullmatch(name.rstrip("."))) and is_firm(name)


def _as_a_name(item: re.Match[str]) -> str:
    """A brand such as "adidas" with capitals, so that it is found as any other name is."""
    name = item["name"]
    is_coined = not any(map(is_english, name.split())) and not name.endswith("s")  # not "neobanks"
    is_known = is_firm(name) and not all(map(is_common, name.split()))
    if not ("." in name or is_coined or is_known):
        return item[0]
    return item[0].title().replace(".Com", ".com").replace(".Ai", ".ai").replace(".Io", ".io")


def _run(
    sentence: str, found: re.Match[str] | None, runs_on: re.Pattern[str]
) -> tuple[list[tuple[str, str | None]], int]:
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
            name = owner[1] if is_firm(owner[1]) and not is_firm(name) else name
        if is_product := _IS_A_PRODUCT.match(sentence, at):  # as are those before it
            names = [pair for pair in names if is_firm(pair[0])]
        is_other = is_product or runs_on.match(sentence, at)
        is_led = re.search(r"\w:? $", sentence[: found.start()]) and LEADS_IN.search(
            sentence[: found.start()]
        )
        is_first_word = not (names or is_led) and sentence[at : at + 1] == ","
        opens = is_first_word and is_english(name.lower())  # as "Abroad," opens a sentence
        if legal_forms(name) or not (is_other or (opens and not is_firm(name))):
            names.append((re.sub(r"(?:(?<=[a-z]{5})|(?<=&[A-Z]))\.$", "", name), short))
        gap = _NEXT.match(sentence, at)
        found = _NAME.match(found.string, gap.end()) if gap else None
    return names, at


def _end_of_name(found: re.Match[str]) -> int:
    """A known name may go on past a comma or an "and", as in "Becton, Dickinson and Company"."""
    text = found.string
    number = re.match(r" \d+\b", text[found.end() :])
    if number and company_key(found[0] + number[0]) in _known()[0]:
        return found.end() + number.end()
    gap = next((own for own in (", ", " and ", "/") if text.startswith(own, found.end())), "")
    if not (rest := _NAME.match(text, found.end() + len(gap)) if gap else None):
        return found.end()
    is_known = company_key(text[found.start() : rest.end()]) in _known()[0]
    if gap == ", ":
        is_one = is_known and not is_firm(found[0])
    else:
        is_one = is_known or bool(_IS_A_TRADE.fullmatch(rest[0]) and not legal_forms(found[0]))
    return rest.end() if is_one else found.end()


def _is_short_for(short: str, name: str) -> bool:
    return short.isupper() or fold(short) in fold(name)


def is_no_firm(name: str) -> bool:
    words = name.lower().split()
    is_place = (
        (country_code(name) and not name.isupper())
        or us_state(name)
        or name.lower() in NATIONALITIES
    )
    is_kind = re.fullmatch(r"[A-Z]{2,}s|.*-[a-z]+", name) and not is_firm(name)
    is_form = re.fullmatch(rf"(?i:{LEGAL_FORMS}|dr|mr|st)\.?", name)
    return bool(is_place or is_kind or is_form or len(name) < 2 or _NOT_FIRMS.issuperset(words))


def is_firm(name: str) -> bool:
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
