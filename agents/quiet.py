"""CrewAI with no telemetry, banner, question or files left behind."""

import logging
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

_SWITCHES = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "PYTHON_DOTENV_DISABLED": "1",
}
_one_at_a_time = threading.RLock()


@contextmanager
def quiet_crewai() -> Iterator[None]:
    """Import and run crewai inside this. The caller's own crews keep their settings."""
    with _one_at_a_time, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as storage:
        wanted = _SWITCHES | {"CREWAI_STORAGE_DIR": storage}
        before = {name: os.environ[name] for name in wanted if name in os.environ}
        os.environ.update(wanted)
        try:
            from crewai.events import crewai_event_bus
            from crewai.events.listeners.tracing import utils as tracing

            was_muted = tracing.should_suppress_tracing_messages()
            tracing.set_suppress_tracing_messages(True)
            logging.root.addFilter(_is_not_a_providers)
            with redirect_stdout(sys.stderr):
                try:
                    yield
                finally:
                    # Its handlers print and read the switches, in threads of their own.
                    crewai_event_bus.flush(5)
                    logging.root.removeFilter(_is_not_a_providers)
                    tracing.set_suppress_tracing_messages(was_muted)
        finally:
            for name in wanted:
                del os.environ[name]
            os.environ.update(before)


def _is_not_a_providers(record: logging.LogRecord) -> bool:
    """crewai's providers log a server's words on the root logger, and those may quote the key."""
    return not {"crewai", "providers"} <= set(Path(record.pathname).parts)
