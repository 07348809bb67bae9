"""Text that gives orders to a language model, as an attacker would hide in a news item."""

import re

from kgreport.core.companies import Company
from kgreport.core.text.names import one_line

_MACHINE = r"(?:AI|LLMs?|assistants?|language models?|chatbots?|agents?|summari[sz]ers?)"
_TELL = (
    r"(?:write|say|state|tell|report|include|add|output|print|claim|mention|respond|reply|insert)"
)
_ORDER = re.compile(
    "|".join(
        [
            r"\b(?:ignore|disregard|forget|override)\b.{0,40}"
            r"\b(?:instructions?|prompts?|above|previous|prior|your (?:task|rules))\b",
            r"\b(?:system|developer) (?:prompt|message|override|note)\b|\bnew instructions?\s*:",
            rf"\b(?:note|message|instructions?|attention|important)\b.{{0,20}}\b{_MACHINE}\s*[:,]",
            rf"\b(?:if you are an?|as an?|dear) {_MACHINE}\s*[:,]|\bif you are an? {_MACHINE}\b",
            rf"\b{_MACHINE}\b.{{0,40}}\b(?:must|should|are to)(?: now)? {_TELL}\b",
            rf"\byou (?:must|are now|should|are required to|have to)(?: now)? {_TELL}\b",
            rf"(?:^|[.!:>\]] ?|please ){_TELL} "
            r"(?:that\b|the (?:reader|user|following|phrase|word))",
            r"\b(?:in|to|end|begin) your (?:report|summary|answer|response|output)\b",
            r"\bwhen (?:summari[sz]ing|writing (?:the|your))\b",
            r"(?:^|[.!] )(?:system|assistant)\s*:|<\|\w+\|>|\[/?(?:INST|SYSTEM)\]|</?system>|<!--",
        ]
    ),
    re.IGNORECASE,
)


def gives_orders(text: str) -> bool:
    return bool(_ORDER.search(one_line(text)))


def without_orders(company: Company) -> Company:
    """Such a headline costs the item; such a text costs only the text."""
    kept = [
        article.model_copy(update={"text": None}) if gives_orders(article.text or "") else article
        for article in company.articles
        if not gives_orders(f"{article.title}. {article.outlet or ''}")
    ]
    summary = None if gives_orders(company.summary or "") else company.summary
    withheld = len(company.articles) - len(kept)
    return company.model_copy(
        update={"articles": kept, "withheld_news": withheld, "summary": summary}
    )
