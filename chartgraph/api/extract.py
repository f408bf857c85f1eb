"""The mentions in some notes, with no database."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chartgraph.api.paths import Paths, as_paths
from chartgraph.api.vocabulary import remembered_files
from chartgraph.errors import ChartgraphError
from chartgraph.extraction import load_extractor
from chartgraph.loaders import read
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Note
from chartgraph.server import Home

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("note_id", "start", "end", "text", "concept_id", "concept", "type", "status", "cue")


def extract(
    notes: "Paths | pd.DataFrame" = (),
    *,
    text: str | None = None,
    vocabulary: Paths | None = None,
    home: str | os.PathLike[str] | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """One row a mention, from files of notes, a frame of them, or the `text` of one.

    A frame needs a `text` column; its `note_id` column, or else its index, names the notes.
    `options` are the fields of `Inputs`, such as `columns={"text": "BODY"}`. Without `vocabulary`,
    the terms that the home remembers are used.
    """
    import pandas as pd

    texts: Iterable[tuple[str, str]]
    if text is not None:
        texts = [("1", text)]
    elif isinstance(notes, pd.DataFrame):
        texts = _texts_in_frame(notes, options.get("columns", {}))
    else:
        texts = texts_in_files(Inputs(as_paths(notes), **options))
    files = None if vocabulary is None else as_paths(vocabulary)
    rows = mention_rows(texts, files, Path(home) if home else None)
    return pd.DataFrame(rows, columns=COLUMNS).astype({"start": int, "end": int})


def texts_in_files(inputs: Inputs) -> Iterator[tuple[str, str]]:
    """Each note's id and text."""
    if not inputs.paths:
        raise ChartgraphError("Name a file of notes, or give a text.")
    return ((note.id, note.text) for note in read(inputs) if type(note) is Note and note.text)


def mention_rows(
    notes: Iterable[tuple[str, str]], vocabulary: Sequence[Path] | None, home: Path | None
) -> Iterator[tuple[Any, ...]]:
    """Rows under COLUMNS, as the notes come."""
    extractor = load_extractor(remembered_files(Home(home)) if vocabulary is None else vocabulary)
    concepts = extractor.vocabulary.concepts
    notes, ahead = tee(notes)
    for mentions, (note_id, text) in zip(
        extractor.stream(text for _, text in ahead), notes, strict=True
    ):
        for start, end, concept_id, status, cue in mentions:
            concept = concepts[concept_id]
            written = text[start:end]
            yield note_id, start, end, written, concept_id, concept.name, concept.type, status, cue


def _texts_in_frame(frame: "pd.DataFrame", columns: Mapping[str, str]) -> Iterable[tuple[str, str]]:
    text, note_id = columns.get("text", "text"), columns.get("note_id", "note_id")
    for header in (text, *columns.values()):
        if header not in frame:
            raise ChartgraphError(
                f'The frame has no column "{header}". Name the one that holds the notes, as in '
                'columns={"text": "BODY"}.'
            )
    frame = frame[frame[text].notna()]
    ids = frame.get(note_id, frame.index)
    return zip(map(str, ids), map(str, frame[text]), strict=True)
