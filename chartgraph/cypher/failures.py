"""The driver's errors, as messages that name a remedy."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import (
    AuthError,
    BrokenRecordError,
    ConfigurationError,
    DriverError,
    Neo4jError,
)

from chartgraph.errors import ChartgraphError

# These come from reading the statement, as does any message that gives a place in it.
# Any other may quote a note: even a SyntaxError, where text is read as a date.
_SAFE_TO_QUOTE = ("ParameterMissing", "ProcedureNotFound")
_PLACE_IN_STATEMENT = re.compile(r"\(line \d+, column \d+ \(offset: \d+\)\)")
_REMEDIES = {
    "AccessMode": "This query would change the graph. Add --write if that is what you mean.",
    "DatabaseNotFound": "The server has no such database. Check CHARTGRAPH_DATABASE.",
    "Forbidden": "The server does not let this user do that. Ask its administrator.",
    "ArithmeticError": "The query divides by zero, or makes too large a number.",
    "CredentialsExpired": "The password has expired. Change it in Neo4j Browser.",
    "AuthenticationRateLimit": "Too many wrong passwords. Wait, and check CHARTGRAPH_PASSWORD.",
    "MemoryPoolOutOfMemoryError": (
        "The database ran out of memory. Ask for less at once, or give it more: "
        "`chartgraph db stop`, then set CHARTGRAPH_MEMORY."
    ),
}
_DISK_REMEDY = (
    "The database could not write ({code}); a full disk is the usual cause. What it held is "
    "kept. Free some space, restart it (`chartgraph db stop`), and run the command again."
)


@contextmanager
def explained(uri: str, write: bool = False) -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise ChartgraphError(
            f"The server at {uri} refused the user name or password. "
            "Check CHARTGRAPH_USERNAME and CHARTGRAPH_PASSWORD."
        ) from error
    except Neo4jError as error:
        raise ChartgraphError(_describe(error, write)) from error
    except ConfigurationError as error:
        raise ChartgraphError(
            f"{uri} is not a Neo4j address. Write it as bolt://HOST:7687 or neo4j+s://HOST."
        ) from error
    except BrokenRecordError as error:
        raise ChartgraphError(
            "The answer holds a value that Python cannot, such as a date after the year 9999. "
            "Return it with toString()."
        ) from error
    except DriverError as error:
        raise ChartgraphError(
            f"Cannot reach a Neo4j server at {uri}. Check the address and that the server is "
            "running, then run the command again; what was stored is kept."
        ) from error


def _describe(error: Neo4jError, write: bool) -> str:
    code = error.code or "no code"
    title = code.rpartition(".")[2]
    if title in _REMEDIES:
        return _REMEDIES[title]
    if title in _SAFE_TO_QUOTE or _PLACE_IN_STATEMENT.search(error.message or ""):
        return f"Neo4j cannot read the query: {error.message}"
    if (write and ".DatabaseError." in code) or title == "DatabaseUnavailable":
        return _DISK_REMEDY.format(code=code)
    return (
        f"Neo4j stopped the query with {code}. Its full message may quote a note, "
        "so run the query in Browser to see it."
    )
