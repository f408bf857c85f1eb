"""Write other tools' mentions and survey answers.

The rows for one note, source and concept take the place of what was stored for those three.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from chartgraph.api.loading.account import Account
from chartgraph.api.loading.concepts import concept_properties
from chartgraph.api.loading.rows import Properties, Row
from chartgraph.api.loading.spool import Spool
from chartgraph.api.loading.writer import Writer
from chartgraph.batches import batched
from chartgraph.cypher.graph import BATCH_ROWS, Step
from chartgraph.extraction.vocabulary import Concept, load_vocabulary
from chartgraph.messages import log
from chartgraph.statuses import RELATIONSHIP_OF

# A note's id, a source and a concept's id.
_Finding = tuple[str, str, str]
_built_in = cache(load_vocabulary)


def write_imported(spool: Spool, writer: Writer, account: Account) -> None:
    if any(patient is None for _, _, patient, _ in spool.heads("mentions")):
        log.info("Some mentions name no patient. A note that is not loaded is its own patient.")
    notes = (list(rows) for _, rows in groupby(spool.by_key("mentions"), lambda row: row.key))
    for batch in batched(notes, BATCH_ROWS, len):
        stored = _stored_edges(writer, [rows[0].key for rows in batch])
        changed: dict[_Finding, list[Row]] = {}
        for finding, rows in _by_finding(batch).items():
            outcome = "replaced" if finding in stored else "added"
            if stored.get(finding) == _edges(rows):
                outcome = "unchanged"
            else:
                changed[finding] = rows
            account.count("mentions", outcome, len(rows))
        if changed:
            notes_due = {note for note, _, _ in changed}
            _write(writer, [rows for rows in batch if rows[0].key in notes_due], changed)


def _by_finding(batch: Sequence[Sequence[Row]]) -> dict[_Finding, list[Row]]:
    findings = defaultdict(list)
    for rows in batch:
        for row in rows:
            findings[row.key, row.properties["source"], row.properties["concept_id"]].append(row)
    return findings


def _stored_edges(writer: Writer, ids: list[str]) -> dict[_Finding, dict[str, Properties]]:
    stored: dict[_Finding, dict[str, Properties]] = defaultdict(dict)
    for note, concept, relationship, edge in writer.graph.stream("load/stored_imported", ids=ids):
        stored[note, edge["source"], concept][relationship] = edge
    return stored


def _edges(rows: Sequence[Row]) -> dict[str, Properties]:
    by_type = defaultdict(list)
    for row in rows:
        by_type[RELATIONSHIP_OF[row.properties["status"]]].append(row.properties)
    return {relationship: _edge(mentions) for relationship, mentions in by_type.items()}


def _edge(mentions: Sequence[Properties]) -> Properties:
    placed = [mention for mention in mentions if "start" in mention and "end" in mention]
    spans = sorted({(mention["start"], mention["end"]) for mention in placed})
    count = len(spans) + len(mentions) - len(placed)
    edge = {
        "source": mentions[0]["source"],
        "count": count,
        "fresh": count,
        "starts": [start for start, _ in spans],
        "ends": [end for _, end in spans],
        "cues": [""] * len(spans),
        "copied": [False] * len(spans),
    }
    grades = [mention["grade"] for mention in mentions if "grade" in mention]
    return edge | ({"grade": max(grades)} if grades else {})


def _write(
    writer: Writer, notes: Sequence[Sequence[Row]], changed: dict[_Finding, list[Row]]
) -> None:
    firsts = {id: rows[0].properties for (_, _, id), rows in changed.items()}
    concepts = [Concept(id, each["concept"], _type(each)) for id, each in firsts.items()]
    findings = [(*finding, list(_edges(rows).items())) for finding, rows in changed.items()]
    steps: list[Step] = [
        ("load/notes_without_text", {"rows": list(map(_note, notes))}),
        ("load/imported_concepts", {"rows": list(map(concept_properties, concepts))}),
        ("load/imported", {"rows": findings}),
        ("load/add_sources", {"sources": sorted({source for _, source, _ in changed})}),
    ]
    writer.write(steps)
    owners = writer.graph.read("load/patients_of_notes", ids=[rows[0].key for rows in notes])
    writer.changed_patients.update(row["id"] for row in owners)


def _type(mention: Properties) -> str:
    known = _built_in().find(mention["concept"]) if mention["type_is_guess"] else None
    return str(known.type if known else mention["type"])


def _note(rows: Sequence[Row]) -> Properties:
    """The note that these mentions are of, in case it has not been loaded."""
    return {
        "id": rows[0].key,
        "source": rows[0].properties["source"],
        "patient": next((row.patient for row in rows if row.patient), None),
        "date": min((r.properties["date"] for r in rows if "date" in r.properties), default=None),
    }
