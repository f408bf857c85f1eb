"""The managed server."""

from chartgraph import server
from chartgraph.server import Endpoint, Home


def start_server(home: Home) -> Endpoint:
    """Start the home's server unless it is running."""
    return server.start(home)
