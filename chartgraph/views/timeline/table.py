"""The timeline as rows."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from chartgraph.views.timeline.chart import Chart, Mention, Note
from chartgraph.views.timeline.lanes import track_of_code, track_of_mention, turning_points

COLUMNS = [
    *("date", "note_id", "lane", "concept", "status", "change", "copied", "value", "unit"),
    *("associated", "sentence"),
]


def table_rows(chart: Chart) -> list[dict[str, Any]]:
    rows = [*_note_rows(chart), *_code_rows(chart)]
    for row in rows:
        row["date"] = row["date"] and dt.date.fromisoformat(row["date"])
    return sorted(rows, key=lambda row: row["date"] or dt.date.max)


def _note_rows(chart: Chart) -> Iterator[dict[str, Any]]:
    changes = turning_points(chart)
    for note in chart.notes:
        shared = {"date": note.date, "note_id": note.id}
        unit = None if note.tone is None else "tone"
        yield shared | {"lane": "Notes", "concept": note.type, "value": note.tone, "unit": unit}
        reported = {each.concept_id for each in note.mentions if each.status == "present"}
        for mention in note.mentions:
            track = track_of_mention(chart, mention)
            yield shared | {
                "lane": track.lane.name,
                "concept": track.name,
                "status": mention.status,
                "change": changes.get((note.id, mention)),
                "copied": mention.copied,
                "value": mention.grade,
                "associated": _associated(chart, mention, reported),
                "sentence": _sentence(note, mention),
            }


def _associated(chart: Chart, mention: Mention, reported: set[str]) -> str | None:
    """The note's symptoms that go with this disease or drug across the study."""
    if mention.status not in ("present", "historical"):
        return None
    edges = chart.concepts[mention.concept_id]["associated"]
    names = (
        edge["name"] + (" (uncertain)" if edge["supported"] is False else "")
        for edge in edges
        if edge["id"] in reported
    )
    return "; ".join(names) or None


def _sentence(note: Note, mention: Mention) -> str | None:
    return note.text[slice(*mention.sentence)] if note.text and mention.sentence else None


def _code_rows(chart: Chart) -> Iterator[dict[str, Any]]:
    for code in chart.codes:
        track = track_of_code(code)
        yield {
            **{key: code[key] for key in ("date", "value", "unit")},
            **{"lane": track.lane.name, "concept": track.name, "status": "coded"},
        }
