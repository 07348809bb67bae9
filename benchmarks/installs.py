"""Does kgreport install with no compiler, on each machine and Python that we name?

uv run python benchmarks/installs.py

Each installer first chooses its releases, and each of those must then have a wheel.
"""

import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv") or "uv"
PYTHONS = ("3.11", "3.12", "3.13")
MACHINES = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM": "aarch64-manylinux_2_28",
    "macOS 13, Intel": "x86_64-apple-darwin",
    "macOS 13, Apple silicon": "aarch64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
}
# pip does not read [tool.uv], so it wants lancedb, which has no wheel there.
LEFT_OUT = ("macOS 13, Intel", "pip")


def uv(*arguments, given=None):
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    options = {"cwd": ROOT, "env": variables, "input": given, "text": True, "check": True}
    return subprocess.run([UV, *arguments, "-q"], capture_output=True, **options).stdout


def fault(installer, platform, python):
    resolve = ("pip", "compile", "--python-platform", platform, "--python-version", python)
    choosing = {
        "uv run": ("export", "--no-dev", "--no-hashes", "--no-emit-project"),
        "uv pip": (*resolve, "pyproject.toml"),
        "pip": (*resolve, "pyproject.toml", "--no-config"),  # uv stands in for it
    }
    try:
        chosen = uv(*choosing[installer])
        uv(*resolve, "-", "--no-config", "--no-deps", "--only-binary", ":all:", given=chosen)
    except subprocess.CalledProcessError as error:
        return " ".join(error.stderr.split())[:300]
    return None


def main():
    failed = False
    for machine, python, installer in product(MACHINES, PYTHONS, ("uv run", "uv pip", "pip")):
        why = fault(installer, MACHINES[machine], python)
        print(f"{machine:25}{python}  {installer:8}{why or 'ok'}", flush=True)
        failed |= bool(why) and (machine, installer) != LEFT_OUT
    return failed


if __name__ == "__main__":
    sys.exit(main())
