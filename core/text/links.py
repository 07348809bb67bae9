"""Links that are safe to put on a page."""

import re
from urllib.parse import quote

# With no scheme, as people type one: "www.acme.com", "acme.com/news/1", "//acme.com".
_BARE = re.compile(r"(?://)?(?=www\d?\.[\w-]+\.\w|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?/)", re.I)


def web_link(url: str | None) -> str | None:
    """An http(s) address with nothing in it that could end a link early. Any other is no link."""
    if url and (bare := _BARE.match(url)):
        url = f"https://{url[bare.end() :]}"
    if not url or not re.match(r"https?://[^\s/]", url, re.IGNORECASE):
        return None
    return quote(url, safe=":/?#@!$&+,;=%~", errors="replace")
