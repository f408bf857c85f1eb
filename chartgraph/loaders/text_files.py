"""A folder of text files, one note each."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chartgraph.loaders.files import File
from chartgraph.loaders.headers import key_of
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.limits import MAX_NOTE_CHARACTERS
from chartgraph.loaders.notes import NOTES
from chartgraph.loaders.records import Layout, Note, Origin, Record
from chartgraph.loaders.rows import LeaveOutError, attempt, checked_text
from chartgraph.loaders.tables import known_keys
from chartgraph.loaders.values import parse_id
from chartgraph.messages import log

TEXT_SUFFIXES = (".txt", ".text", ".md")
_HEADERS = known_keys(NOTES.fields)


class _Text(NamedTuple):
    origin: Origin
    file: File


def is_table(start: str, inputs: Inputs) -> bool:
    """Whether a text file begins like a table of notes rather than like a note."""
    chosen = inputs.columns.get("text")
    text_keys = {key_of(chosen)} if chosen else known_keys(NOTES.required)
    for line in start[:2000].splitlines()[:5]:
        keys = set(map(key_of, re.split(r"[,;|\t]", line)))
        if len(keys) > 1 and keys & text_keys and (chosen or len(keys & _HEADERS) > 1):
            return True
    return False


def read_text_files(files: Sequence[File], inputs: Inputs) -> Iterator[Record]:
    by_folder = key_of(inputs.columns.get("patient_id", "")) == "folder"
    columns = {"file name": "note_id", "content": "text"}
    if not by_folder:
        log.warning(
            "Each text file is one note, and its own patient. If each patient has a folder, "
            "pass --column patient_id=folder."
        )
    name = f"{len(files):,} text files"
    yield Layout(name, "notes", columns | {"folder": "patient_id"} if by_folder else columns)
    remarks: list[str] = []
    for file in files:
        text = _Text(Origin(file.name, 1), file)
        yield attempt(lambda each: _note(each, by_folder), text, "notes")
        remarks = remarks or file.encoding_remarks()
    for remark in remarks:
        log.warning(f"{remark} The same may hold for other files.")


def _note(source: _Text, by_folder: bool) -> Note:
    with source.file.text() as stream:
        text = checked_text(stream.read(MAX_NOTE_CHARACTERS + 1))
    path = source.file.path.parent / source.file.stem
    note_id = parse_id(unicodedata.normalize("NFC", path.as_posix()))
    if by_folder and "/" not in note_id:
        raise LeaveOutError("not in a patient's folder")
    patient_id = note_id.partition("/")[0] if by_folder else note_id
    return Note(source.origin, note_id, patient_id, text, "folder")
