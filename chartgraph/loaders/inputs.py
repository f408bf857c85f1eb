"""What the user asked to load, and how to read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Inputs:
    paths: Sequence[Path] = ()  # notes, or whole data sets
    patients: Sequence[Path] = ()
    encounters: Sequence[Path] = ()
    codes: Sequence[Path] = ()
    mentions: Sequence[Path] = ()
    survey: Sequence[Path] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # field to header: text=BODY
    date_order: str | None = None  # dmy or mdy
    encoding: str | None = None
    sheet: str | None = None
    prefix: str = ""  # put before patient, note and encounter ids
    keep_columns: Sequence[str] = ()  # identifying columns to load all the same
    line_joiner: str = ""  # between the numbered lines of one note
    labs: bool = False
    survey_items: Sequence[str] = ()
    survey_absent: float | None = None

    @property
    def names_files(self) -> bool:
        tables = (self.patients, self.encounters, self.codes, self.mentions, self.survey)
        return bool(self.paths) or any(tables)
