"""The competitors that a 10-K names. A name counts only in a list that is said to be of them.

A list counts only if the sentence says in so many words that its names are competitors, or one of
them is surely a company's: by its legal form, the SEC's table of listed firms or the starter data.
"""

import re
from collections.abc import Iterator, Sequence

from kgreport.core.records import CompanyRecord
from kgreport.core.text.sentences import split
from kgreport.sources.filings import names
from kgreport.sources.filings.names import Mention, Written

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
_SAYS_SO = re.compile(
    r"(?i)\b(?:competitors|rivals)(?: (?:in|for) [\w -]{1,60}?)?,? "
    r"(?:include|including|are|such as)(?:, but are not limited to,)?:? $"
    r"|\b(?:we|company) (?:\w+ )?competes? (?:\w+ly )?(?:with|against) $"
)
# The kinds of company that a list may name before it comes to names: "include banks, insurers, ".
_KINDS_FIRST = re.compile(r"\b(include|including|such as|with) (?:[a-z-]+(?: [a-z-]+){0,2}, )+$")
_GOES_ON = re.compile(r"(?:; (?:and )?|, and |\) and )(?:the )?$")
_EXAMPLES = re.compile(
    r"(?i)(?:^(?:\S+ ){0,4}(?:companies|providers|firms|manufacturers),? such as"
    r"|(?:examples|companies|providers|these) include:?) $"
)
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


def named(parts: Sequence[list[str]], filer: CompanyRecord) -> list[Mention]:
    sentences = (pair for paragraphs in parts for pair in _sentences(paragraphs))
    listed = ((name, text) for text, start in sentences for name in _listed(text, start))
    return names.mentions(listed, filer)


def listing(paragraphs: list[str]) -> set[str]:
    """The sentences that are about competitors by their place alone, as a list's items are."""
    return {
        text
        for text, start in _sentences(paragraphs)
        if not _CUE.search(text) and (start == 0 or any(_listed(text, start)))
    }


def _sentences(paragraphs: list[str]) -> Iterator[tuple[str, int | None]]:
    """Those that may name competitors, each with the place from which names are theirs."""
    in_section = in_list = False
    for paragraph in paragraphs:
        is_item = not paragraph[0].isalnum() or paragraph[0].islower()
        is_item = is_item or (in_list and names.is_a_name_alone(paragraph))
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


def _listed(sentence: str, start: int | None) -> Iterator[Written]:
    has_list = False
    for run in names.runs(sentence):
        before = sentence[: run.start]
        if len(run.names) > 1:
            before = _KINDS_FIRST.sub(r"\1 ", before)
        if start is None or run.start < start:
            is_meant = _EXAMPLES.search(before) and not _OTHERS.search(before)
        else:
            is_led = names.LEADS_IN.search(before) or (has_list and _GOES_ON.search(before))
            is_meant = is_led and not _OTHERS.search(before[start:])
            is_meant = is_meant and not _IS_NO_CLAIM.search(before[:start])
        firms = [own for own in run.names if not names.is_no_firm(own.full)]
        is_said = _ARE_RIVALS.match(sentence, run.end) and not _DENIES.search(before)
        is_plain = len(firms) > 1 and _SAYS_SO.search(before)
        if (is_meant or is_said) and (is_plain or any(names.is_firm(own.full) for own in firms)):
            has_list, start = True, start or 0
            yield from firms
