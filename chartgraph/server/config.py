"""Neo4j's settings, written afresh at each start."""

import shutil
import socket
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from chartgraph.server.memory import heap_and_page_cache

LOOPBACK = "127.0.0.1"
_LOG_RULES = Path(__file__).with_name("logs.xml")

PRIVACY_SETTINGS = {
    # Nothing is sent out.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    # Queries and their errors can quote notes, so neither is logged.
    "db.logs.query.enabled": "OFF",
    "server.logs.debug.enabled": "false",
}
_FIXED = PRIVACY_SETTINGS | {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    "dbms.security.auth_enabled": "true",
    "server.logs.user.config": "conf/logs.xml",
    # Otherwise LOAD CSV can read the folder that holds the password.
    "server.directories.import": "import",
    # Otherwise an empty database takes 515 MB, and its transaction logs outgrow the store.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "64m",
    # A full disk garbles the end of the log, and the database would never start again.
    "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
    # Otherwise stopping takes 10 s, and 10 more while a command holds the writer's lock.
    "db.shutdown_transaction_end_timeout": "1s",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}


def write_config(folder: Path, settings: Mapping[str, str]) -> None:
    """Lay out `folder` as a Neo4j home."""
    for name in ("conf", "import", "logs", "tmp"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    _, page_cache = heap_and_page_cache(folder)
    everything = _FIXED | {"server.memory.pagecache.size": f"{page_cache}m"} | dict(settings)
    lines = "".join(f"{key}={value}\n" for key, value in everything.items())
    (folder / "conf" / "neo4j.conf").write_text(lines, encoding="utf-8")
    shutil.copyfile(_LOG_RULES, folder / "conf" / "logs.xml")


def port_settings(bolt_port: int, http_port: int) -> dict[str, str]:
    return {
        "server.bolt.listen_address": f":{bolt_port}",
        "server.bolt.advertised_address": f":{bolt_port}",
        "server.http.listen_address": f":{http_port}",
        "server.http.advertised_address": f":{http_port}",
    }


def free_ports(preferred: list[int]) -> list[int]:
    """Each preferred port if it is free, else one that the system picks (as it does for 0)."""
    with ExitStack() as held:
        return [held.enter_context(_listen(port)).getsockname()[1] for port in preferred]


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))
