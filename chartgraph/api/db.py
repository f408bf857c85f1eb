"""The managed server."""

from pathlib import Path
from urllib.parse import urlencode

from chartgraph import server
from chartgraph.server import Endpoint, Home


def start_server(home: Home) -> Endpoint:
    """Start the home's server unless it is running, with Browser's style and guide."""
    if endpoint := server.running(home):
        return endpoint
    from chartgraph.views.browser import guide_page, style_rules

    return server.start(home, server.Welcome(style_rules(), guide_page()))


def stop(home: Path | str | None = None) -> None:
    """Stop the home's server. Its data is kept, and `connect` starts it again."""
    server.stop(Home(home))


def sign_in_url(endpoint: Endpoint) -> str:
    """Browser, with its form filled in but for the password."""
    address = endpoint.uri.replace("://", f"://{endpoint.username}@")
    return f"{endpoint.browser}?{urlencode({'dbms': address}, safe=':/@')}"
