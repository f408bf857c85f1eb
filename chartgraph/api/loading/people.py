"""Write patients and encounters. A later table adds columns and corrects values; none is lost."""

from chartgraph.api.loading.account import Account
from chartgraph.api.loading.rows import Properties
from chartgraph.api.loading.spool import Spool
from chartgraph.api.loading.writer import Writer
from chartgraph.batches import batched

_ROWS_AT_ONCE = 5000


def write_table(table: str, spool: Spool, writer: Writer, account: Account) -> None:
    for rows in batched(spool.by_key(table), _ROWS_AT_ONCE):
        found = writer.graph.read(f"load/stored_{table}", ids=[row.key for row in rows])
        stored = {each["node"]["id"]: each["node"] for each in found}
        changed = []
        for row in rows:
            outcome = _outcome(row.properties, stored.get(row.key))
            account.count(table, outcome)
            if outcome != "unchanged":
                changed.append((str(row.patient), row.properties))
        if changed:
            writer.write([(f"load/{table}", {"rows": changed})], (row[0] for row in changed))


def _outcome(given: Properties, stored: Properties | None) -> str:
    if stored is None:
        return "added"
    if given.items() <= stored.items():
        return "unchanged"
    # Notes that came first leave a patient with nothing but an id.
    return "added" if len(stored) == 1 else "replaced"
