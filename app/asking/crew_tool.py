"""`ask` in CrewAI's form."""

from typing import ClassVar

from kgreport.agents.tools import GraphTool
from kgreport.asking.tool import ASK
from kgreport.tools.definitions import Tool


class AskQuestion(GraphTool):
    """`AskQuestion().run(question="Which Ohio companies have over 50,000 employees?")`."""

    definition: ClassVar[Tool] = ASK
