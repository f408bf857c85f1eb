"""The managed local Neo4j: one server for each home, on loopback, with no Docker or Java."""

from chartgraph.server.browser import Welcome
from chartgraph.server.home import Home
from chartgraph.server.lifecycle import Endpoint, running, start, stop, stop_all

__all__ = ["Endpoint", "Home", "Welcome", "running", "start", "stop", "stop_all"]
