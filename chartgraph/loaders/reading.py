"""One reading of everything that the user named, with the options that hold for all of it."""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.date_columns import ORDER_NAMES
from chartgraph.loaders.files import files_at
from chartgraph.loaders.headers import key_of
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.limits import MAX_ID_CHARACTERS
from chartgraph.loaders.records import (
    Code,
    Encounter,
    ImportedMention,
    Layout,
    Note,
    Patient,
    Record,
)
from chartgraph.loaders.sorting import READERS, SortedFiles

ID_FIELDS: dict[type, tuple[str, ...]] = {
    Note: ("id", "patient_id", "encounter_id"),
    Patient: ("id",),
    Encounter: ("id", "patient_id"),
    Code: ("patient_id", "encounter_id"),
    ImportedMention: ("note_id", "patient_id"),
}
INDEXED_FIELDS = ID_FIELDS | {
    Code: (*ID_FIELDS[Code], "system", "code"),
    ImportedMention: (*ID_FIELDS[ImportedMention], "concept_id"),
}


def read_all(inputs: Inputs) -> Iterator[Record]:
    _check_options(inputs)
    unmatched = {field: header for field, header in inputs.columns.items() if header}
    has_rows = False
    with ExitStack() as stack:
        for record in _sorted_files(inputs, stack).records():
            if type(record) is Layout:
                for header, field in record.columns.items():
                    if key_of(header) == key_of(unmatched.get(field, "")):
                        unmatched.pop(field, None)
            else:
                has_rows = True
                _check_lengths(record)
            yield _prefixed(record, inputs.prefix) if inputs.prefix else record
    if not has_rows:
        paths = (path for table in (*READERS, "paths") for path in getattr(inputs, table))
        raise ChartgraphError(f"{', '.join(map(str, paths))}: no rows to load below the header.")
    for field, header in unmatched.items():
        raise ChartgraphError(
            f'--column {field}={header} fits none of the files: none has both a column "{header}" '
            f'and a field "{field}". Check the spelling of each.'
        )


def _check_options(inputs: Inputs) -> None:
    if inputs.date_order not in (None, *ORDER_NAMES):
        raise ChartgraphError("--date-order must be dmy (day first) or mdy (month first).")
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=inputs.encoding or "utf-8")
    except LookupError as error:
        raise ChartgraphError(
            f"--encoding {inputs.encoding} is not an encoding. Try utf-8, utf-16 or cp1252."
        ) from error


def _check_lengths(record: Any) -> None:
    for name in INDEXED_FIELDS.get(type(record), ()):
        if len(getattr(record, name) or "") > MAX_ID_CHARACTERS:
            raise ChartgraphError(
                f"{record.origin}: an id or code is longer than the limit of "
                f"{MAX_ID_CHARACTERS:,} characters. If the wrong column was taken for it, name the "
                "right one with --column."
            )


def _sorted_files(inputs: Inputs, stack: ExitStack) -> SortedFiles:
    files = SortedFiles(inputs)
    given = {table: getattr(inputs, table) for table in READERS} | {"notes": inputs.paths}
    for table, paths in given.items():
        for path in dict.fromkeys(paths):
            found = stack.enter_context(files_at(path, inputs.encoding))
            files.add(found, table, named=len(found) == 1 and not path.is_dir())
    return files


def _prefixed(record: Any, prefix: str) -> Record:
    ids = {name: getattr(record, name) for name in ID_FIELDS.get(type(record), ())}
    return record._replace(**{name: prefix + id_ for name, id_ in ids.items() if id_})
