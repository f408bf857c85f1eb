"""Start and stop a home's server."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.server import process
from chartgraph.server.browser import Welcome, browser_url, prepare_browser
from chartgraph.server.config import LOOPBACK, free_ports, port_settings, write_config
from chartgraph.server.home import DRAFT, Home, read_json, write_json
from chartgraph.server.jars import ensure_jars
from chartgraph.server.java import run_admin
from chartgraph.server.replacement import accept_draft, settle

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


def start(home: Home, welcome: Welcome | None = None) -> Endpoint:
    """Start the home's server unless it is running, downloading Neo4j the first time."""
    if endpoint := running(home):
        return endpoint
    with home.locked():
        try:
            return running(home) or _start_afresh(home, welcome)
        except OSError as error:
            raise ChartgraphError(f"Cannot start the database in {home.path}: {error}") from error


def stop(home: Home) -> bool:
    """Stop the home's server, and say whether there was one."""
    if not home.database.exists():
        return _end_servers(home.database)
    with home.locked():
        home.state.unlink(missing_ok=True)
        return _end_servers(home.database)


def stop_all() -> list[Path]:
    """Stop each of this user's servers that runs from this cache, and return their homes."""
    folders = process.folders_served_from_cache()
    homes = {folder.parents[1 if folder.name == DRAFT else 0] for folder in folders}
    return [path for path in sorted(homes) if stop(Home(path))]


@contextmanager
def fresh_draft(home: Home) -> Iterator[Path]:
    """An empty Neo4j home to work in, removed afterwards unless `replace_store` took it."""
    with home.locked():
        ensure_jars()
        _clear_draft(home)
        try:
            write_config(home.draft, {})
            yield home.draft
        finally:
            _clear_draft(home)


def serve_draft(home: Home) -> Endpoint:
    """Start a second server, on the draft's store. It ends with the draft."""
    password = _set_password(home.draft)
    ports = free_ports([0, 0])
    write_config(home.draft, port_settings(*ports) | {"server.http.enabled": "false"})
    process.launch(home.draft)
    return _endpoint(ports, password)


def replace_store(home: Home) -> None:
    """Stop the server, and put the draft's store in the place of the home's."""
    stop(home)
    accept_draft(home)


def _clear_draft(home: Home) -> None:
    # Its store is thrown away, so there is no need to wait for a clean shutdown.
    for server in process.servers_within(home.draft):
        process.kill(server)
    settle(home)


def _end_servers(folder: Path) -> bool:
    servers = process.servers_within(folder)
    for server in servers:
        process.end(server)
    return bool(servers)


def _start_afresh(home: Home, welcome: Welcome | None) -> Endpoint:
    stop(home)  # a command that was killed while starting leaves a server that nobody recorded
    settle(home)
    ensure_jars()
    log.info(f"Starting Neo4j in {home.path}")
    settings = read_json(home.settings)
    password = settings.get("password") or _set_password(home.database)
    with suppress(process.PortTakenError):
        # The same ports as last time, since Browser keeps its sign-in and history by port.
        return _launch(home, settings.get("ports", [0, 0]), password, welcome)
    return _launch(home, [0, 0], password, welcome)


def _launch(home: Home, preferred: list[int], password: str, welcome: Welcome | None) -> Endpoint:
    bolt_port, http_port = ports = free_ports(preferred)
    write_json(home.settings, {"ports": ports, "password": password})
    browser_settings = prepare_browser(home.database, bolt_port, http_port, welcome)
    write_config(home.database, port_settings(bolt_port, http_port) | browser_settings)
    write_json(home.state, {"pid": process.launch(home.database)})
    _report_cut_log(home)
    return _endpoint(ports, password)


def _report_cut_log(home: Home) -> None:
    """Neo4j sets aside the part of its log that it could not read, which may hold note text."""
    set_aside = home.store / "corrupted-neostore.transaction.db"
    if set_aside.exists():
        log.warning(
            "The database's last write was cut off, as by a full disk, and has been undone. "
            "Run the load or analysis that was interrupted again."
        )
        shutil.rmtree(set_aside)


def _set_password(folder: Path) -> str:
    # Accounts are kept apart from the graph, so a home that lost its password keeps its data.
    for accounts in ("dbms", "databases/system", "transactions/system"):
        shutil.rmtree(folder / "data" / accounts, ignore_errors=True)
    password = secrets.token_hex(16)
    write_config(folder, {})
    run_admin(folder, "dbms", "set-initial-password", password, failure="Cannot set a password.")
    return password


def _endpoint(ports: list[int], password: str) -> Endpoint:
    bolt_port, http_port = ports
    return Endpoint(f"bolt://{LOOPBACK}:{bolt_port}", browser_url(http_port), USERNAME, password)
