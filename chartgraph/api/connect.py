"""Open the managed database, or a server that the user names."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from chartgraph import server
from chartgraph.api.db import start_server
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError


def connect(home: Path | str | None = None, uri: str | None = None) -> Graph:
    """The graph in `home`, whose server is started if need be, or the one at `uri`.

    Left out, they come from CHARTGRAPH_HOME and CHARTGRAPH_URI. Another server's login comes
    from CHARTGRAPH_USERNAME, CHARTGRAPH_PASSWORD and CHARTGRAPH_DATABASE.
    """
    folder = server.Home(Path(home) if home else None)
    uri = uri or os.environ.get("CHARTGRAPH_URI")
    if not uri:
        return connect_managed(folder)
    _check_address(uri)
    username = os.environ.get("CHARTGRAPH_USERNAME") or "neo4j"
    auth = (username, os.environ.get("CHARTGRAPH_PASSWORD", ""))
    database = os.environ.get("CHARTGRAPH_DATABASE") or None
    return Graph(uri, auth, database, folder.path, managed=False)


def connect_managed(home: server.Home) -> Graph:
    endpoint = start_server(home)
    auth = (endpoint.username, endpoint.password)
    return Graph(endpoint.uri, auth, "neo4j", home.path, managed=True)


def _check_address(uri: str) -> None:
    # Messages quote the address, so one with a password in it must stop here.
    if "@" in uri:
        raise ChartgraphError(
            "Leave the login out of the address: set CHARTGRAPH_USERNAME and CHARTGRAPH_PASSWORD."
        )
    try:
        _ = urlsplit(uri).port
    except ValueError as error:
        raise ChartgraphError(f"{uri} has no valid port. Write it as bolt://HOST:7687.") from error
