"""The rows of a review sheet: a mention in its sentence, and a note in passages."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from chartgraph.extraction import sentence_around
from chartgraph.statuses import STATUS_OF

_CONTEXT = 120  # characters before the sentence, where its heading often stands
_PASSAGE = 900  # characters; a spreadsheet cannot show a whole note in one cell
_BREAK = re.compile(r"(?<=[.!?])\s|\n")


class Found(NamedTuple):
    start: int
    end: int
    concept: str
    status: str


class Note(NamedTuple):
    id: str
    text: str
    mentions: list[Found]


def note_from(row: Mapping[str, Any]) -> Note:
    mentions = [
        Found(start, end, edge["concept"], STATUS_OF[edge["relationship"]])
        for edge in row["edges"]
        for start, end in zip(edge["starts"], edge["ends"], strict=True)
    ]
    return Note(row["id"], row["text"], sorted(mentions))


def mention_row(note: Note, mention: Found, population: int) -> dict[str, Any]:
    start, end = sentence_around(note.text, mention.start, mention.end)
    earlier = start - _CONTEXT
    start = 0 if earlier <= 0 else max(note.text.find(" ", earlier, start) + 1, earlier)
    return {
        "task": "Are the concept and status in [[ ]] right?",
        "text": ("... " if start else "") + _bracketed(note.text, start, end, [mention]),
        "concept": mention.concept,
        "status": mention.status,
        "note_id": note.id,
        "item": "m" + _digest(note.id, *mention),
        "count": population,
    }


def passage_rows(note: Note, types: str) -> Iterator[dict[str, Any]]:
    for number, (start, end) in enumerate(_passages(note), 1):
        inside = [mention for mention in note.mentions if start <= mention.start < end]
        yield {
            "task": f"Note, part {number}: count each {types} missed, and each [[ ]] wrong",
            "text": _bracketed(note.text, start, end, inside),
            "note_id": note.id,
            "item": f"n{_digest(note.id)}-{number}",
            "count": len(inside),
        }


def _passages(note: Note) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(note.text):
        end = min(start + _PASSAGE, len(note.text))
        if end < len(note.text):
            pause = _BREAK.search(note.text, end, end + _PASSAGE // 2)
            end = pause.end() if pause else end
        end = max([end, *(each.end for each in note.mentions if each.start < end)])
        yield start, end
        start = end


def _bracketed(text: str, start: int, end: int, mentions: Sequence[Found]) -> str:
    parts = []
    for mention in mentions:
        parts += [text[start : mention.start], "[[", text[mention.start : mention.end], "]]"]
        start = mention.end
    lines = "".join([*parts, text[start:end]]).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
