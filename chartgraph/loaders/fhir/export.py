"""A whole export. It is read twice, since a reference may come before its target."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from chartgraph.loaders.data_sets import Lookups
from chartgraph.loaders.fhir.records import BUILDERS
from chartgraph.loaders.fhir.resources import Resource, identifier_key, resources_in
from chartgraph.loaders.files import File
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Layout, LeftOut, Note, Record
from chartgraph.loaders.rows import attempt
from chartgraph.loaders.scratch import digest, scratch
from chartgraph.loaders.values import BadCellError
from chartgraph.messages import log

LOOKED_UP = ("Medication", "Binary")
SCHEMA = """
    CREATE TABLE documents (content, date, encounter);
    CREATE INDEX by_content ON documents (content);
    CREATE TABLE reports (note);
"""


def read_fhir(files: Sequence[File], inputs: Inputs) -> Iterator[Record]:
    with scratch(Lookups.SCHEMA + SCHEMA) as database:
        lookups = Lookups(database)
        types: Counter[str] = Counter()
        for resource in _resources(files):
            attempt(partial(_checked, _remember, lookups), resource, "")
            types[_use(resource, inputs)] += 1
        yield from _layouts(types)
        for resource in _resources(files):
            if _use(resource, inputs) in BUILDERS:
                table, build = BUILDERS[resource.type]
                record = attempt(partial(_checked, build, lookups), resource, table)
                if not isinstance(record, Note) or not _held_back(record, resource, database):
                    yield record
        yield from _reports(database)
    log.info("FHIR: names, addresses, telephone numbers and identifiers are never loaded.")


def _resources(files: Sequence[File]) -> Iterator[Resource]:
    return (resource for file in files for resource in resources_in(file))


def _use(resource: Resource, inputs: Inputs) -> str:
    """The resource's type, with a remark if it is of a type that loads only in part."""
    if resource.type != "Observation":
        return resource.type
    categories = resource.all("category.coding.code")
    if categories and "laboratory" not in categories:
        return "Observation (not a lab result)"
    return "Observation" if inputs.labs else "Observation (lab results load with --labs)"


def _layouts(types: Counter[str]) -> Iterator[Layout]:
    for name in types.keys() & BUILDERS.keys():
        yield Layout(f"FHIR {name}", BUILDERS[name][0], {name: BUILDERS[name][0]})
    unused = [f"{n:,} {name}" for name, n in types.items() if name not in (*BUILDERS, *LOOKED_UP)]
    if unused:
        log.info(f"FHIR resources that are not loaded: {', '.join(sorted(unused))}.")


def _checked(build: Callable[..., Any], lookups: Lookups, resource: Resource) -> Any:
    try:
        return build(resource, lookups)
    except (AttributeError, TypeError) as error:
        raise BadCellError(
            f"this {resource.type} is not valid FHIR R4. Mend it, or export it again."
        ) from error


def _remember(resource: Resource, lookups: Lookups) -> None:
    if not resource.get("resourceType"):
        raise BadCellError("this object has no resourceType. Mend it, or export it again.")
    if resource.type in ("Patient", "Encounter", "Medication"):
        identifiers = resource.all("identifier")
        keys = [
            *map(identifier_key, identifiers),
            *(str(each.get("value")) for each in identifiers),
        ]
        for key in filter(None, [resource.full_url, *keys]):
            lookups.put(resource.type, key, resource.id)
    if resource.type == "Patient":
        lookups.put("death", resource.id, resource.moment("deceasedDateTime")[0] or "")
    elif resource.type == "Medication":
        lookups.put("drug", resource.id, resource.get("code"))
    elif resource.type == "Binary":
        for key in filter(None, (resource.id, resource.full_url)):
            lookups.put("Binary", key, resource.body)


def _held_back(note: Note, resource: Resource, database: sqlite3.Connection) -> bool:
    """Exports often give a note twice, as a document and as a report, so reports wait."""
    if resource.type == "DiagnosticReport":
        database.execute(
            "INSERT INTO reports VALUES (?)", (pickle.dumps(note._replace(attributes={})),)
        )
        return True
    database.execute("INSERT INTO documents VALUES (?, ?, ?)", _marks(note))
    return False


def _marks(note: Note) -> tuple[str, str | None, str | None]:
    content = digest(note.patient_id, " ".join((note.text or "").split()))
    return content, note.date.isoformat() if note.date else None, note.encounter_id


def _reports(database: sqlite3.Connection) -> Iterator[Record]:
    # The same words in another encounter, on another day, are another note.
    twin = "SELECT 1 FROM documents WHERE content = ? AND (date != ? AND encounter != ?) IS NOT 1"
    for (stored,) in database.execute("SELECT note FROM reports"):
        note = pickle.loads(stored)
        if database.execute(twin, _marks(note)).fetchone():
            yield LeftOut(note.origin, "notes", "a report that repeats a document")
        else:
            yield note
