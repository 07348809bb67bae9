"""`ask` as a tool, for MCP and the crew. It uses no model of its own."""

from typing import Any

from pydantic import BaseModel, Field

from kgreport.asking import answer
from kgreport.core.frozen import Frozen
from kgreport.core.settings import Settings
from kgreport.reports import data
from kgreport.tools.definitions import Tool

MOST = 25  # companies


class Question(BaseModel):
    question: str = Field(description='In plain words: "Ten largest companies in Texas by revenue"')


class Answer(Frozen):
    answered: bool
    unused: list[str] = Field(description="Words of the question that the answer does not cover")
    read_as: str | None
    answer: str = Field(description="Markdown, with sources")
    companies: list[dict[str, Any]]


def _answer(settings: Settings, question: str) -> Answer:
    found = data.fixed_keys(answer(settings, question))
    keys = ("name", "ticker", "figures")
    firms = [{key: company[key] for key in keys} for company in found["companies"][:MOST]]
    return Answer.model_validate(found | {"companies": firms})


ASK = Tool(
    name="AskQuestion",
    description="Answers a question about companies in plain words: lists, counts, totals, shares, "
    "ranks, histories, people, links of up to three steps, news and prices. It says which words "
    "it could not use. Not for predictions or advice.",
    arguments=Question,
    result=Answer,
    answer=_answer,
)
