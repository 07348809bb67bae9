"""The Neo4j process of one local graph: start it, find it, stop it."""

import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import psutil

from kgreport.core.errors import KgreportError
from kgreport.core.files import write_atomically
from kgreport.kg.server import browser, jars, java

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
START_SECONDS = 180
STOP_SECONDS = 60


@dataclass(frozen=True)
class Running:
    """`server.json`: written once the server answers, and believed only if its process is ours."""

    pid: int
    bolt_port: int
    http_port: int


@dataclass(frozen=True)
class Server:
    folder: Path

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def log_file(self) -> Path:
        return self.folder / "logs" / "console.log"

    @property
    def web_folder(self) -> Path:
        return self.folder / "web"

    @property
    def _state_file(self) -> Path:
        return self.folder / "server.json"

    @property
    def _home_flag(self) -> str:
        return f"--home-dir={self.folder}"

    def running(self) -> Running | None:
        try:
            state = Running(**json.loads(self._state_file.read_bytes()))
            return state if self._owns(psutil.Process(state.pid)) else None
        except (OSError, ValueError, TypeError, psutil.Error):
            return None

    def has_clients(self, state: Running) -> bool:
        """Is a program, or a signed-in Browser, connected?"""
        return any(
            link.status == psutil.CONN_ESTABLISHED and link.laddr.port == state.bolt_port
            for link in psutil.Process(state.pid).net_connections("tcp")
        )

    def start(self, lib: Path) -> Running:
        self.stop()  # a server whose starter was killed would still hold the store
        bolt_port, http_port = _free_ports(2)
        for name in ("conf", "logs", "import"):
            (self.folder / name).mkdir(exist_ok=True)
        config = Path(__file__).with_name("neo4j.conf.txt").read_text(encoding="utf-8")
        write_atomically(
            self.folder / "conf" / "neo4j.conf",
            config.format(bolt_port=bolt_port, http_port=http_port),
        )
        browser.unpack(lib / jars.browser_jar().filename, self.web_folder)
        if not self.password_file.exists():
            self._set_first_password(lib)

        run = java.command(lib, self.folder, extra=self.web_folder)
        flags = [self._home_flag, f"--config-dir={self.folder / 'conf'}", "--console-mode"]
        with self.log_file.open("wb") as log:
            run += [java.sharing(lib), ENTRY_POINT, *flags]
            process = detach(run, self.folder, log, java.environment())
        try:
            self._await(process, http_port)
        except BaseException:
            process.kill()
            process.wait()
            raise
        state = Running(process.pid, bolt_port, http_port)
        write_atomically(self._state_file, json.dumps(asdict(state)))
        return state

    def stop(self, patience: float = STOP_SECONDS) -> bool:
        """End this graph's server, found by its command line, never by a number alone."""
        self._state_file.unlink(missing_ok=True)
        processes = [process for process in psutil.process_iter() if self._owns(process)]
        for process in processes:
            for end, seconds in ((process.terminate, patience), (process.kill, STOP_SECONDS)):
                with suppress(psutil.NoSuchProcess):
                    end()
                deadline = time.monotonic() + seconds
                while _lives(process) and time.monotonic() < deadline:
                    time.sleep(0.1)
        return bool(processes)

    def _owns(self, process: psutil.Process) -> bool:
        try:
            return {ENTRY_POINT, self._home_flag} <= set(process.cmdline())
        except psutil.Error:
            return False

    def _set_first_password(self, lib: Path) -> None:
        password = secrets.token_hex(16)
        # Arguments in a file, since other users can read a command line.
        arguments = self.folder / "admin.args"
        command = f"org.neo4j.cli.AdminTool dbms set-initial-password {password}"
        write_atomically(arguments, command, private=True)
        places = {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")}
        with self.log_file.open("wb") as log:
            result = subprocess.run(
                [*java.command(lib, self.folder), f"@{arguments.name}"],
                cwd=self.folder,
                env=java.environment() | places,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                check=False,
            )
        arguments.unlink()
        if result.returncode:
            raise KgreportError(f"Could not set Neo4j's password. See {self.log_file}.")
        write_atomically(self.password_file, password, private=True)

    def _await(self, process: "subprocess.Popen[bytes]", http_port: int) -> None:
        """The web port opens last, when the database is ready."""
        deadline = time.monotonic() + START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", http_port), 1):
                return
            time.sleep(0.1)
        raise KgreportError(f"Neo4j did not start. See {self.log_file}, or run `kgreport doctor`.")


def detach(
    command: list[str], folder: Path, log: Any, env: dict[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one and its terminal, and holds none of its pipes."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    return subprocess.Popen(
        command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **apart
    )


def _lives(process: psutil.Process) -> bool:
    """A Java process shows as a zombie while its last threads still hold the store."""
    try:
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.NoSuchProcess:
        return False


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]
