"""Emptying an outbox. Each message is recorded right after it is sent."""

import logging
from collections.abc import Sequence

from kgreport.core.errors import KgreportError
from kgreport.reports import chat, mail
from kgreport.reports.brand import Brand
from kgreport.sources.delivery import Target
from kgreport.state import Outbox

log = logging.getLogger(__name__)


def send_owed(
    outbox: Outbox, targets: Sequence[Target], brand: Brand | None = None
) -> tuple[list[str], list[str]]:
    """The targets that got something, and why others did not. One that fails holds up no other."""
    reached, failures = [], []
    for target in targets:
        try:
            for item, message in outbox.owed(target.key):
                text = message["markdown"]
                if target.chat:
                    parts = chat.letters(text, target.chat)
                else:
                    parts = [mail.letter(text, brand, message.get("subject"))]
                for done in range(message.get("parts_sent", 0), len(parts)):
                    target.send(parts[done])
                    if done + 1 < len(parts):
                        outbox.revise(item, target.key, {**message, "parts_sent": done + 1})
                outbox.sent(item, target.key)
                log.info("Sent to %s", target.label)
                reached.append(target.label)
        except KgreportError as error:
            failures.append(str(error))
    return list(dict.fromkeys(reached)), failures


def undelivered(failures: Sequence[str]) -> KgreportError:
    return KgreportError(f"{' '.join(failures)} The next run sends what is still owed.")
