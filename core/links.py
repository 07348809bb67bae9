"""Links that are safe to put on a page."""

import re
from urllib.parse import quote


def web_link(url: str | None) -> str | None:
    """An http(s) address with nothing in it that could end a link early. Any other is no link."""
    if not url or not re.match(r"https?://[^\s/]", url, re.IGNORECASE):
        return None
    return quote(url, safe=":/?#@!$&+,;=%~", errors="replace")
