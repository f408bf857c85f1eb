"""Serve Neo4j Browser with chartgraph's style and guide, and keep it from calling out."""

import json
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from chartgraph.server.config import LOOPBACK
from chartgraph.server.jars import BROWSER_VERSION, jar_folder

_GUIDE = "chartgraph.html"
# autoComplete would add every edge between the nodes drawn, those of other studies too.
_PREFERENCES = {"autoComplete": False, "allowCrashReports": False, "allowUserStats": False}


class Welcome(NamedTuple):
    """What Browser shows on connecting."""

    style: Mapping[str, Mapping[str, str]]  # GraSS, as JSON
    guide: str  # HTML


def privacy_policy(bolt_port: int, http_port: int) -> str:
    """Browser calls four analytics and font services even with telemetry off. This stops it."""
    return (
        "default-src 'self'; script-src 'self'; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none'; "
        "object-src 'none'; frame-ancestors 'none'; form-action 'self'; "
        f"connect-src 'self' http://{LOOPBACK}:{http_port} "
        f"ws://localhost:{bolt_port} ws://{LOOPBACK}:{bolt_port}"
    )


def browser_url(http_port: int) -> str:
    return f"http://{LOOPBACK}:{http_port}/browser/"


def prepare_browser(
    folder: Path, bolt_port: int, http_port: int, welcome: Welcome | None
) -> dict[str, str]:
    """Put the guide in the Neo4j home `folder`, and return the settings for Browser."""
    policy = privacy_policy(bolt_port, http_port)
    settings = {"dbms.security.http_static_content_security_policy_header": policy}
    if welcome:
        (_unpacked_browser(folder) / _GUIDE).write_text(welcome.guide, encoding="utf-8")
        settings["browser.remote_content_hostname_whitelist"] = LOOPBACK
        settings["browser.post_connect_cmd"] = (
            f"config {json.dumps(_PREFERENCES)}; style {json.dumps(welcome.style)}; clear; "
            f"play {browser_url(http_port)}{_GUIDE}"
        )
    return settings


def _unpacked_browser(folder: Path) -> Path:
    """Neo4j serves only the first browser/ on its class path, so the guide must join a copy."""
    web = folder / "web"
    if not (web / BROWSER_VERSION).exists():
        shutil.rmtree(web, ignore_errors=True)
        with zipfile.ZipFile(jar_folder() / f"neo4j-browser-{BROWSER_VERSION}.jar") as jar:
            # The preview of the next Browser is most of the jar, and Community does not offer it.
            names = [name for name in jar.namelist() if not name.startswith("browser/preview/")]
            jar.extractall(web, [name for name in names if name.startswith("browser/")])
        (web / BROWSER_VERSION).touch()
    return web / "browser"
