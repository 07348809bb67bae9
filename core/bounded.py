"""Work that a small file can make huge, done in a process of its own that can be ended."""

import subprocess
import sys
import time
from contextlib import suppress


def run(script: str, *arguments: str, memory: float, seconds: float) -> int | None:
    """A Python script's exit code. None if it took more bytes or processor time than that."""
    import psutil

    command = [sys.executable, "-P", script, *arguments]
    nowhere = subprocess.DEVNULL
    with psutil.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    if process.memory_info().rss > memory or process.cpu_times().user > seconds:
                        return None
                time.sleep(0.01)
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    return int(process.returncode)
