"""A loader's record, as the properties that the graph will hold."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.records import Code, Encounter, ImportedMention, Note, Origin, Patient

Properties = dict[str, Any]


class Row(NamedTuple):
    table: str
    key: str  # the id; for a mention its note's, and for a code a hash of the row
    patient: str | None
    origin: Origin
    properties: Properties


def as_row(record: Note | Patient | Encounter | Code | ImportedMention) -> Row:
    fields = record._asdict()
    origin, patient = fields.pop("origin"), fields.pop("patient_id", None)
    fields.pop("answers", None)  # it counts only towards the fingerprint
    properties = _filled({**fields.pop("attributes", {}), **fields})
    if isinstance(record, Note):
        return Row("notes", record.id, patient, origin, _fingerprinted(properties, record))
    if isinstance(record, Patient):
        return Row("patients", record.id, record.id, origin, properties)
    if isinstance(record, Encounter):
        return Row("encounters", record.id, patient, origin, properties)
    if isinstance(record, Code):
        return Row("codes", code_key(patient, properties), patient, origin, properties)
    return Row("mentions", record.note_id, patient, origin, properties)


def code_key(patient: str, code: Mapping[str, Any]) -> str:
    """What makes one recording of a code the same as another."""
    parts = [code.get(key) for key in ("system", "code", "date", "encounter_id", "value", "unit")]
    return _digest(repr((patient, parts)))


def _fingerprinted(properties: Properties, note: Note) -> Properties:
    # The same note is the same in any format, so its source takes no part.
    rest = sorted(item for item in properties.items() if item[0] not in ("text", "source"))
    content = note.text or note.answers or ""
    try:
        properties["fingerprint"] = _digest(f"{note.patient_id!r}{rest!r}{content}")
    except UnicodeEncodeError:
        raise ChartgraphError(
            f"{note.origin}: the text holds half of a Unicode character. Export it again as UTF-8."
        ) from None
    if note.text is not None:
        properties["length"] = len(note.text)
    return properties


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _filled(properties: Properties) -> Properties:
    return {key: value for key, value in properties.items() if value is not None}
