"""Where messages go, through Apprise. An address holds secrets, so it is never shown."""

import logging
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.letters import Chat, Letter
from kgreport.core.settings import Settings
from kgreport.core.text.names import fingerprint

SECONDS = 60
VARIABLE = re.compile(r"\$\{(\w+)\}")

_CHATS: dict[str, Chat] = {
    "NotifySlack": "slack",
    "NotifyWorkflows": "teams",
    "NotifyDiscord": "discord",
}


@dataclass(frozen=True)
class Target:
    key: str  # of the address as written, so that a new password does not make a new target
    label: str
    service: Any = field(repr=False)

    @property
    def chat(self) -> Chat | None:
        return _CHATS.get(type(self.service).__name__)

    def send(self, letter: Letter) -> None:
        import apprise

        is_mail = self.service.resolve_format(None) == apprise.NotifyFormat.HTML
        # A webhook may pass it on to a chat, where "<!channel>" or "<@name>" calls those people.
        text = re.sub(r"<(?=\s*\\?[!@#])", "‹", letter.markdown)
        result = apprise.Apprise(self.service).notify(
            body=letter.html if is_mail else text,
            title=letter.title if is_mail else letter.title.replace("<", "‹"),
            body_format="html" if is_mail else "markdown",
            timeout=SECONDS,
        )
        if not result:
            said = " ".join(entry.message for entry in result.logs())
            status = re.search(r"error=(\d{3})\b", said)
            why = f"it answered HTTP {status[1]}" if status else "it refused, or was out of reach"
            raise KgreportError(f"Could not send to {self.label}: {why}.")


def target(address: str, name: str, settings: Settings) -> Target:
    """`name` says where the address was written. `${NAME}` in it comes from the environment."""
    import apprise

    logging.getLogger("apprise").propagate = False  # its messages quote servers and addresses

    def value(found: re.Match[str]) -> str:
        if (secret := settings.get(found[1])) is None:
            raise UsageError(f"{name} needs the variable {found[1]}. Set it, or put it in .env.")
        lead, rest = address[: found.start()], address[found.end() :]
        is_part = "?" in lead or (re.search("://[^/@]*$", lead) and re.match("[^/?]*@", rest))
        return quote(secret.strip(), safe="") if is_part else secret.strip()

    whole = VARIABLE.sub(value, address.strip())
    if not (service := apprise.Apprise.instantiate(whole, asset=apprise.AppriseAsset(**_ASSET))):
        raise UsageError(
            f"{name} is not an address that Apprise knows. Write one such as "
            "mailtos://user:${PASSWORD}@example.com?to=you@example.com, or jsons://HOST/PATH for "
            "a webhook."
        )
    key = fingerprint(address.strip())
    return Target(key, f"{name} ({service.service_name})", service)


_ASSET: dict[str, Any] = {
    "app_id": "kgreport",
    "app_desc": "kgreport",
    "app_url": "",
    "image_url_mask": "",
    "image_url_logo": "",
}
