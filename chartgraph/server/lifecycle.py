"""Start and stop a home's server."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.server import process
from chartgraph.server.config import LOOPBACK, free_ports, network_settings, write_config
from chartgraph.server.home import Home, read_json, write_json
from chartgraph.server.jars import ensure_jars
from chartgraph.server.java import run_admin

USERNAME = "neo4j"


@dataclass(frozen=True)
class Endpoint:
    uri: str
    browser: str
    username: str
    password: str = field(repr=False)


def running(home: Home) -> Endpoint | None:
    """Where the home's server answers, if it does."""
    pid = read_json(home.state).get("pid")
    settings = read_json(home.settings)
    if not (isinstance(pid, int) and pid > 0 and process.serves(pid, home.database)):
        return None
    if not {"ports", "password"} <= settings.keys():
        return None
    return _endpoint(settings["ports"], settings["password"])


def start(home: Home) -> Endpoint:
    """Start the home's server unless it is running, downloading Neo4j the first time."""
    if endpoint := running(home):
        return endpoint
    with home.locked():
        try:
            return running(home) or _start_afresh(home)
        except OSError as error:
            raise ChartgraphError(f"Cannot start the database in {home.path}: {error}") from error


def stop(home: Home) -> bool:
    """Stop the home's server, and say whether there was one."""
    if not home.database.exists():
        return _end_servers(home)
    with home.locked():
        home.state.unlink(missing_ok=True)
        return _end_servers(home)


def stop_all() -> list[Path]:
    """Stop each of this user's servers that runs from this cache, and return their homes."""
    homes = [folder.parent for folder in process.servers_of_cache()]
    return [path for path in homes if stop(Home(path))]


def _end_servers(home: Home) -> bool:
    servers = process.servers_within(home.database)
    for server in servers:
        process.end(server)
    return bool(servers)


def _start_afresh(home: Home) -> Endpoint:
    stop(home)  # a command that was killed while starting leaves a server that nobody recorded
    ensure_jars()
    log.info(f"Starting Neo4j in {home.path}")
    settings = read_json(home.settings)
    password = settings.get("password") or _set_password(home)
    with suppress(process.PortTakenError):
        # The same ports as last time, since Browser keeps its sign-in and history by port.
        return _launch(home, settings.get("ports", [0, 0]), password)
    return _launch(home, [0, 0], password)


def _launch(home: Home, preferred_ports: list[int], password: str) -> Endpoint:
    ports = free_ports(preferred_ports)
    write_json(home.settings, {"ports": ports, "password": password})
    write_config(home.database, network_settings(*ports))
    write_json(home.state, {"pid": process.launch(home.database)})
    return _endpoint(ports, password)


def _set_password(home: Home) -> str:
    # Accounts are kept apart from the graph, so a home that lost its password keeps its data.
    for accounts in ("dbms", "databases/system", "transactions/system"):
        shutil.rmtree(home.database / "data" / accounts, ignore_errors=True)
    password = secrets.token_hex(16)
    write_config(home.database, {})
    run_admin(
        home.database, "dbms", "set-initial-password", password, failure="Cannot set a password."
    )
    return password


def _endpoint(ports: list[int], password: str) -> Endpoint:
    bolt_port, http_port = ports
    browser = f"http://{LOOPBACK}:{http_port}/browser/"
    return Endpoint(f"bolt://{LOOPBACK}:{bolt_port}", browser, USERNAME, password)
