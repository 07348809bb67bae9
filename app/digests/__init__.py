"""Weekly digests: refresh, gather, compare, record, write, send."""

import datetime as dt
import logging
from pathlib import Path
from typing import Any

from kgreport.arguments import FilePath
from kgreport.core.days import local_day
from kgreport.core.errors import KgreportError
from kgreport.digests import folder, plans
from kgreport.digests.ledger import Ledger, Recorded
from kgreport.reports.brand import load as load_brand
from kgreport.sending import send_owed, undelivered
from kgreport.state import open_state, turn

log = logging.getLogger(__name__)


def run_digest(
    path: FilePath = plans.FILE,
    *,
    force: bool = False,
    dry_run: bool = False,
    no_web: bool = False,
    no_model: bool = False,
    brand: FilePath | None = None,
) -> dict[str, Any]:
    """Make this week's digest unless there is one, and send what is owed.

    Gives its `week`, `date`, `markdown`, `files` (Markdown and HTML), `documents` (PDF and Word),
    the number of `gaps` in what could be checked, whether it `is_new`, and the targets that it
    was `sent` to.
    """
    plan = plans.load(Path(path))
    plan = plan.model_copy(update={"model": ""}) if no_model else plan
    look = load_brand(Path(brand) if brand else plan.beside(plan.brand) if plan.brand else None)
    settings = plan.settings(no_web=no_web)
    targets = [] if dry_run else plan.targets(settings)
    today = local_day(plan.zone)
    with turn(plan.owner, settings), open_state(settings) as state:
        ledger = Ledger(state, plan.owner)
        issue = ledger.issue(_week(today))
        is_new = force or dry_run or not issue
        try:
            if is_new or not issue:
                from kgreport.digests.making import make

                before = ledger.memory(is_redone=bool(issue))
                markdown, gaps, memory = make(plan, before, today, settings, refresh=not dry_run)
                issue = Recorded(_week(today), today, markdown, gaps)
                if dry_run:
                    return issue.summary() | {
                        "is_new": True,
                        "files": [],
                        "documents": [],
                        "sent": [],
                    }
                ledger.record(issue, memory, targets)
            else:
                log.info("The digest of %s exists. --force makes it again.", issue.week)
                ledger.owe(issue, targets)
            files = folder.write(plan, ledger, issue, look)
        except (KgreportError, OSError):
            send_owed(ledger.outbox, targets, look)  # whatever became of this week's digest
            raise
        sent, failures = send_owed(ledger.outbox, targets, look)
    if failures:
        raise undelivered(failures)
    written = {"files": files, "documents": folder.documents(plan, issue)}
    names = {key: list(map(str, paths)) for key, paths in written.items()}
    return issue.summary() | {"is_new": is_new, **names, "sent": sent}


def _week(day: dt.date) -> str:
    return f"{day:%G-W%V}"
