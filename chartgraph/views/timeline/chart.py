"""What a timeline is drawn from. Dates are ISO text, and offsets count characters."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Mention(NamedTuple):
    concept_id: str
    status: str
    source: str
    grade: float | None = None
    span: tuple[int, int] | None = None
    sentence: tuple[int, int] | None = None
    cue: str = ""
    copied: bool = False


class Note(NamedTuple):
    id: str
    date: str | None
    time: str | None
    type: str | None
    text: str | None
    tone: float | None
    copied_spans: Sequence[int]
    mentions: Sequence[Mention]


class Chart(NamedTuple):
    patient: Mapping[str, Any]  # id, sex, born, died, index_date, stays
    notes: Sequence[Note]  # in order, the undated last
    concepts: Mapping[str, Mapping[str, Any]]  # by id: as timeline/concepts.cypher gives them
    codes: Sequence[Mapping[str, Any]]  # date, system, code, kind, name, value, unit
    study: str
    recipe: str
    out_of_date: Mapping[str, bool]  # for each analysis that has been run
