"""What is sent to mail, a chat or a webhook."""

from typing import Literal, NamedTuple

Chat = Literal["slack", "teams", "discord"]


class Letter(NamedTuple):
    """One message, in each form that a service may want."""

    title: str
    markdown: str
    html: str = ""
