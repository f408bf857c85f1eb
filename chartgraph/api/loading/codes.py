"""Write coded diagnoses, procedures, drugs and labs, and link codes to their concepts."""

from collections.abc import Sequence

from chartgraph.api.loading.account import Account
from chartgraph.api.loading.concepts import ConceptStore
from chartgraph.api.loading.rows import Properties, Row, code_key
from chartgraph.api.loading.spool import Spool
from chartgraph.api.loading.writer import Writer
from chartgraph.batches import batched
from chartgraph.cypher.graph import BATCH_ROWS

_OF_THE_CODE = ("system", "code", "name", "kind")


def write_codes(
    spool: Spool, writer: Writer, concepts: ConceptStore, account: Account, refresh: bool
) -> None:
    known = {_identity(row["code"]): row["code"] for row in writer.graph.read("load/all_codes")}
    if refresh:
        _write_code_nodes(list(known.values()), writer, concepts)
    for charts in batched(spool.by_patient("codes"), BATCH_ROWS, lambda chart: len(chart[1])):
        rows = [row for _, chart in charts for row in chart]
        _write_code_nodes(_new_or_newly_named(rows, known), writer, concepts)
        found = writer.graph.read("load/stored_codes", patients=[patient for patient, _ in charts])
        stored = {code_key(row["patient"], row) for row in found}
        new = [row for row in rows if row.key not in stored]
        account.count("codes", "unchanged", len(rows) - len(new))
        for batch in batched(new, BATCH_ROWS):
            recordings = [(row.patient, row.properties) for row in batch]
            writer.write(
                [("load/has_code", {"rows": recordings})], (str(row.patient) for row in batch)
            )
            account.count("codes", "added", len(batch))


def _identity(code: Properties) -> tuple[str, str]:
    return code["system"], code["code"]


def _new_or_newly_named(
    rows: Sequence[Row], known: dict[tuple[str, str], Properties]
) -> list[Properties]:
    due = {}
    for code in (row.properties for row in rows):
        identity = _identity(code)
        if identity not in known or ("name" in code and "name" not in known[identity]):
            due[identity] = known[identity] = {
                key: code[key] for key in _OF_THE_CODE if key in code
            }
    return list(due.values())


def _write_code_nodes(codes: Sequence[Properties], writer: Writer, concepts: ConceptStore) -> None:
    meanings_of = concepts.vocabulary.concepts_for_code
    for batch in batched(codes, BATCH_ROWS):
        rows = [(code, meanings_of(*_identity(code), code.get("name"))) for code in batch]
        concepts.require(id for _, ids in rows for id in ids)
        holders = writer.graph.read("load/patients_with_codes", codes=batch)
        writer.write([("load/codes", {"rows": rows})], (row["id"] for row in holders))
