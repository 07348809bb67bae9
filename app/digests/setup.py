"""Setting a digest up: its first file, and the entry that runs it each Monday."""

import datetime as dt
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.files import write_atomically
from kgreport.core.settings import Settings
from kgreport.digests.plans import Plan
from kgreport.sources.delivery import VARIABLE

MONDAY_AT = dt.time(7)
_EXAMPLES = [
    {"city": "Seattle", "industry": "Computer Hardware Companies"},
    {"industry": "Semiconductor Companies"},
    {"company": "Nvidia"},
]
# What a scheduler's bare environment lacks. An address with a password in it is left out.
_CARRIED = re.compile(
    r"KGREPORT_(?!GRAPH|MODEL$)\w+|NEO4J_(USERNAME|DATABASE)|OLLAMA_HOST|(OPENAI|ANTHROPIC)_BASE_URL"
    r"|(?i:(https?|no|ddgs)_proxy)|SSL_CERT_FILE|(CURL|REQUESTS)_CA_BUNDLE|(SEC|BLS)_USER_AGENT"
    r"|EDGAR_IDENTITY"
)
# What a digest reads, less the secrets and this machine's folders, certificates and proxies.
_PORTABLE = """NEO4J_USERNAME NEO4J_DATABASE OPENAI_BASE_URL ANTHROPIC_BASE_URL OLLAMA_HOST
SEC_USER_AGENT BLS_USER_AGENT EDGAR_IDENTITY DDGS_PROXY
KGREPORT_MODEL_CONTEXT KGREPORT_NO_WEB KGREPORT_MAVEN_URL KGREPORT_IDLE_MINUTES
KGREPORT_MODEL_SECONDS KGREPORT_QUERY_SECONDS KGREPORT_WEB_SECONDS""".split()
_HERE = re.compile(r"(?:^|//)(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1\]?)(?:$|[:/])")


def write_first(path: Path, settings: Settings) -> None:
    from tzlocal import get_localzone_name

    if path.exists():
        raise UsageError(f"{path} exists already. Edit it, or name another file.")
    graph = settings.named_graph or "starter"
    is_known = graph.lower() in ("starter", "demo")
    subjects = _EXAMPLES if is_known else _examples_from(settings.on(graph))
    zone = get_localzone_name() or "UTC"
    text = _text(
        "digest.toml", graph=graph, model=settings.model or "", zone=zone, subjects=subjects
    )
    write_atomically(path, text)


def schedule(plan: Plan, scheduler: str) -> str:
    settings = plan.settings()
    today = local_day(plan.zone)
    monday = dt.datetime.combine(today + dt.timedelta(7 - today.weekday()), MONDAY_AT, plan.zone)
    folders = {"KGREPORT_HOME": str(settings.home), "KGREPORT_CACHE": str(settings.cache)}
    variables = {
        name: value
        for name, value in sorted((dict(settings.variables) | folders).items())
        if _CARRIED.fullmatch(name) and not re.search(r"://.*[@?]|:.*@", value)
    }
    command = [sys.executable, "-P", "-m", "kgreport", "digest", "run", str(plan.path)]
    if not all(text.isprintable() for text in (*command, *variables.values())):
        raise UsageError("A path or a variable has a line break or a control character in it.")
    return _text(
        scheduler,
        name="kgreport-" + re.sub(r"[^a-z0-9]+", "-", plan.path.stem.lower()),
        command=command,
        folder=str(plan.path.parent),
        log=str(plan.path.with_suffix(".log")),
        variables=variables,
        assignments=[f"{name}={shlex.quote(value)}" for name, value in variables.items()],
        zone=plan.timezone or "",
        at=monday.astimezone(),
        utc=monday.astimezone(dt.UTC),
        secrets=secrets(plan),
        portable={
            name: "" if _HERE.search(variables.get(name, "")) else variables.get(name, "")
            for name in _PORTABLE
            if name not in secrets(plan)
        },
        **_in_repository(plan) if scheduler == "github" else {},
    )


def secrets(plan: Plan) -> list[str]:
    """The variables that a run needs, and that no entry carries."""
    names = [name for address in plan.send for name in VARIABLE.findall(address)]
    if "://" in plan.graph:
        names.append("NEO4J_PASSWORD")
    if (provider := plan.model.partition("/")[0]) in ("openai", "anthropic"):
        names.append(f"{provider.upper()}_API_KEY")
    return list(dict.fromkeys(names))


def _in_repository(plan: Plan) -> dict[str, str]:
    host = urlsplit(plan.graph).hostname if "://" in plan.graph else "localhost"
    if _HERE.search(host or "") and plan.graph.lower() not in ("demo", "starter"):
        raise UsageError(
            f"The graph {plan.graph!r} is on this machine, where GitHub cannot reach it. Move it "
            "to a server with `kgreport graph export` and `restore`, or use --for cron."
        )
    root = next((up for up in plan.path.parents if (up / ".git").exists()), plan.path.parent)
    paths = {"inside": plan.path, "output": Path(os.path.normpath(plan.folder))}
    if not paths["output"].is_relative_to(root) or Path(plan.output).is_absolute():
        raise UsageError(f"{plan.path}: output must be a relative path in the repository.")
    return {name: path.relative_to(root).as_posix() for name, path in paths.items()}


def _examples_from(settings: Settings) -> list[dict[str, str]]:
    from kgreport.tools.graph import open_graph

    with open_graph(settings) as graph:
        [examples] = graph.read("graph/examples")
    kinds = (["city", "industry"], ["industry"], ["company"])
    subjects = [{key: examples[key] for key in keys if examples.get(key)} for keys in kinds]
    if not any(subjects):
        raise UsageError(f"The graph {settings.graph!r} has no companies. Import some first.")
    return list(filter(None, subjects))


def _text(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "toml": lambda text: json.dumps(text, ensure_ascii=False),
        "shell": lambda words: shlex.join([words] if isinstance(words, str) else words),
        "windows": subprocess.list2cmdline,
        "powershell": lambda text: "'" + re.sub("['‘’]", r"\g<0>\g<0>", text) + "'",
    }
    return environment.get_template(f"{template}.j2").render(values)
