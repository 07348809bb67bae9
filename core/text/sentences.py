"""Where one sentence ends and the next begins."""

import re

from kgreport.core.text.dates import SHORT_MONTH
from kgreport.core.text.names import LEGAL_FORM

_BREAK = re.compile(r"""(?<=[.!?])["”’')]*\s+|(?<=[。！？])\s*""")
_ABBREVIATION = re.compile(
    rf"(?:\b(?:St|Mr|Mrs|Ms|Dr|Prof|No|vs|Jr|Sr|approx|ca|(?!May)(?:{SHORT_MONTH})|"
    r"Mrd|Mio|e\.g|i\.e)|(?<![\w.])[A-Z]|\b(?:[A-Z]\.)+[A-Z]|\b(?:[a-z]\.){2,}[a-z]"
    r"|(?<![\w.,$%])\d\d?(?=\.$))\.$"
)
_LEGAL_FORM = re.compile(rf"\b(?:{LEGAL_FORM}|Co)\.$")
_OPENER = re.compile(r"(?:The|It|Its|In|On|They|Their|This|These|A|An|Together|However)\b")
_DAY_OF_MONTH = re.compile(r"\b(?:am|vom|zum|dem|den) \d\d?\.$", re.IGNORECASE)  # "am 15. Juni"


def split(text: str) -> list[str]:
    sentences, start = [], 0
    for found in _BREAK.finditer(text):
        before, after = text[start : found.start()][-30:], text[found.end() : found.end() + 12]
        if after[:1].islower() or _DAY_OF_MONTH.search(before):
            continue
        if _LEGAL_FORM.search(before) and re.match(rf"CEO|\(|{LEGAL_FORM}", after):
            continue
        if _ABBREVIATION.search(before) and not _OPENER.match(after):
            continue
        sentences.append(text[start : found.end()])
        start = found.end()
    return [sentence.strip() for sentence in (*sentences, text[start:]) if sentence.strip()]


def is_whole(sentence: str) -> bool:
    return re.search(r"""[.!?。！？]["”’')]*$""", sentence) is not None
