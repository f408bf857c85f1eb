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
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS
from chartgraph.messages import log
from chartgraph.statuses import RELATIONSHIP_OF

# A note's id, a source and a concept's id.
_Finding = tuple[str, str, str]
_built_in = cache(load_vocabulary)


def write_imported(spool: Spool, writer: Writer, account: Account) -> None:
    if any(patient is None for _, _, patient, _ in spool.heads("mentions")):
        log.info("Some mentions name no patient. A note that is not loaded is its own patient.")
    by_note = groupby(spool.by_key("mentions"), lambda row: row.key)
    for batch in batched((list(rows) for _, rows in by_note), BATCH_ROWS, len):
        notes = {rows[0].key: _note(rows) for rows in batch}
        stored = _stored_edges(writer, list(notes))
        telling = [note for note in notes.values() if note["patient"] or note["date"]]
        incomplete = {id for (id,) in writer.graph.stream("load/incomplete_notes", rows=telling)}
        changed: dict[_Finding, list[Row]] = {}
        for finding, given in _by_finding(batch).items():
            rows = _without_repeats(given, account)
            outcome = "replaced" if finding in stored else "added"
            if stored.get(finding) == _edges(rows) and finding[0] not in incomplete:
                outcome = "unchanged"
            else:
                changed[finding] = rows
            account.count("mentions", outcome, len(rows))
        if changed:
            due = [notes[id] for id in dict.fromkeys(id for id, _, _ in changed)]
            _write(writer, due, incomplete, changed)


def _without_repeats(rows: Sequence[Row], account: Account) -> list[Row]:
    """A survey answers once, and a span holds one mention. Rows with neither may each be one."""
    kept: dict[object, Row] = {}
    for number, row in enumerate(rows):
        mention = row.properties
        is_once = _span(mention) or mention["source"] == "survey"
        identity = mention["status"], _span(mention), mention.get("grade")
        kept.setdefault(identity if is_once else number, row)
    if len(kept) < len(rows):
        account.leave_out("mentions", "repeats another row", len(rows) - len(kept))
    return list(kept.values())


def _span(mention: Properties) -> tuple[int, int] | None:
    """Tools write -1, or 0 and 0, where they do not know the place."""
    start, end = mention.get("start", -1), mention.get("end", -1)
    return (start, end) if 0 <= start < end <= MAX_NOTE_CHARACTERS else None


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
    spans = sorted(filter(None, map(_span, mentions)))
    edge = {
        "source": mentions[0]["source"],
        "count": len(mentions),
        "fresh": len(mentions),
        "starts": [start for start, _ in spans],
        "ends": [end for _, end in spans],
        "cues": [""] * len(spans),
        "copied": [False] * len(spans),
    }
    grades = [mention["grade"] for mention in mentions if "grade" in mention]
    return edge | ({"grade": max(grades)} if grades else {})


def _write(
    writer: Writer,
    notes: list[Properties],
    incomplete: set[str],
    changed: dict[_Finding, list[Row]],
) -> None:
    firsts = {id: rows[0].properties for (_, _, id), rows in changed.items()}
    concepts = [Concept(id, each["concept"], _type(each)) for id, each in firsts.items()]
    findings = [(*finding, list(_edges(rows).items())) for finding, rows in changed.items()]
    steps: list[Step] = [
        ("load/notes_without_text", {"rows": notes}),
        ("load/complete_notes", {"rows": [note for note in notes if note["id"] in incomplete]}),
        ("load/imported_concepts", {"rows": list(map(concept_properties, concepts))}),
        ("load/imported", {"rows": findings}),
        ("load/add_sources", {"sources": sorted({source for _, source, _ in changed})}),
    ]
    writer.write(steps)
    owners = writer.graph.read("load/patients_of_notes", ids=[note["id"] for note in notes])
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
