"""A throw-away database, for what must be remembered across rows while memory stays flat."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from chartgraph.errors import ChartgraphError


@contextmanager
def scratch(schema: str) -> Iterator[sqlite3.Connection]:
    """SQLite keeps it in a private temporary file, which it removes even if we are killed."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000; {schema}"
            )
            yield database
        except sqlite3.OperationalError as error:
            raise ChartgraphError(
                f"Cannot write a temporary file ({error}). A load needs as much free space as its "
                "files unpack to: free some, or set TMPDIR to a folder on another disk."
            ) from error


def digest(*parts: object) -> str:
    content = "\x1f".join("" if part is None else str(part) for part in parts)
    return hashlib.sha256(content.encode(errors="surrogatepass")).hexdigest()[:20]


class StableIds:
    """Ids from content, so that they survive a new file name, row order or column."""

    SCHEMA = """
        CREATE TABLE seen (content, rest, repeat, PRIMARY KEY (content, rest)) WITHOUT ROWID;
        CREATE TABLE counts (content PRIMARY KEY, n) WITHOUT ROWID;
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def make(self, content: str, rest: str | None) -> str:
        """Rows with the same content are numbered, unless the rest of them is the same too.

        With no `rest`, nothing shows that two rows are one note, so both are kept.
        """
        run = self.database.execute
        known = (
            rest
            and run(
                "SELECT repeat FROM seen WHERE content = ? AND rest = ?", (content, rest)
            ).fetchone()
        )
        if known:
            (repeat,) = known
        else:
            run(
                "INSERT INTO counts VALUES (?, 1) ON CONFLICT (content) DO UPDATE SET n = n + 1",
                (content,),
            )
            (repeat,) = run("SELECT n FROM counts WHERE content = ?", (content,)).fetchone()
            if rest:
                run("INSERT INTO seen VALUES (?, ?, ?)", (content, rest, repeat))
        return content if repeat == 1 else f"{content}-{repeat}"
