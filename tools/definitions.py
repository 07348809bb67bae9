"""What a tool is. One definition serves CrewAI, `ask` and the MCP server."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.settings import Settings

CompanyName = Annotated[str, Field(description="A company's name or ticker")]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    result: type[BaseModel]
    answer: Callable[..., Any]  # takes the settings and the arguments, and gives a `result`

    def run(self, settings: Settings, /, **arguments: Any) -> dict[str, Any]:
        """A mistake comes back as an answer, so that the agent can read it and try again."""
        try:
            given = self.arguments.model_validate(arguments)
        except ValidationError as error:
            fault = error.errors()[0]
            return {"error": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}
        try:
            return dict(self.answer(settings, **dict(given)).model_dump(mode="json"))
        except UsageError as error:
            return {"error": str(error).splitlines()[0], "candidates": error.candidates}
        except KgreportError as error:
            return {"error": str(error)}


class CompanyArguments(BaseModel):
    company: CompanyName
