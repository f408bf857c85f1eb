"""Narrow patients and notes down, and count what each criterion leaves."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from chartgraph.analytics.cohort.conditions import Condition, parse_date, parse_days
from chartgraph.analytics.cohort.definition import Definition

Step = dict[str, Any]
_MOST_VALUES_LISTED = 12


class Funnel:
    """Patients are narrowed first, so that only the notes of those who remain need be read."""

    def __init__(self, notes_by_patient: pd.Series) -> None:
        self._held = notes_by_patient
        self.notes = pd.DataFrame(columns=["id", "patient", "date", "type"])
        self.steps: list[Step] = []
        self.warnings: list[str] = []
        self._count("all patients")

    @property
    def patients(self) -> pd.Index:
        return self._held.index

    def keep_patients(self, criterion: str, patients: pd.Index, wanted: bool = True) -> None:
        self._held = self._held[self._held.index.isin(patients) == wanted]
        self.notes = self.notes[self.notes.patient.isin(self.patients)]
        self._count(criterion)

    def keep_patients_with_notes(self) -> None:
        if (self._held == 0).any():
            self.keep_patients("has a note", self.patients[self._held > 0])

    def keep_notes(self, criterion: str, kept: pd.Series) -> None:
        self.notes = self.notes[kept]
        self._held = self.notes.groupby("patient").size()
        self._count(criterion)

    def take_notes(self, notes: pd.DataFrame, definition: Definition, index: pd.Series) -> None:
        """Go on with these notes of the remaining patients: by type, date and day."""
        self.notes = notes
        self.keep_patients_with_notes()
        if definition.note_types:
            types = self._types_meant(definition.note_types)
            self.keep_notes(
                f"note type {' or '.join(definition.note_types)}", notes.type.isin(types)
            )
        if definition.date_from:
            first = pd.Timestamp(parse_date(definition.date_from))
            self.keep_notes(f"notes from {definition.date_from}", self.notes.date >= first)
        if definition.date_to:
            last = pd.Timestamp(parse_date(definition.date_to))
            self.keep_notes(f"notes up to {definition.date_to}", self.notes.date <= last)
        if definition.days:
            days = (self.notes.date - index.reindex(self.notes.patient).to_numpy()).dt.days
            within = days.between(*parse_days(definition.days))
            self.keep_notes(f"notes on days {definition.days} from the index", within)

    def apply(self, condition: Condition, wanted: bool, values: pd.Series, of_notes: bool) -> None:
        """Keep, or else exclude, what meets a condition on these values of notes or patients."""
        met = condition.holds(values)
        if not met.any():
            seen = sorted(map(str, values.dropna().unique()))
            listed = f" The values are: {', '.join(seen) or 'all missing'}."
            hint = listed if len(seen) <= _MOST_VALUES_LISTED else ""
            self.warnings.append(f"Nothing meets {condition.text}.{hint}")
        rarest = condition.rarest(values, self.notes.patient if of_notes else met.index.to_series())
        opening = ("notes " if of_notes else "") + ("with" if wanted else "without")
        if of_notes:
            self.keep_notes(f"{opening} {condition.text}", met == wanted)
        else:
            self.keep_patients(f"{opening} {condition.text}", met.index[met], wanted)
        # For the report, which must not repeat a value that points to few patients.
        masked = f"{opening} certain values of {condition.attribute}"
        self.steps[-1] |= {"rarest": rarest, "masked": masked}

    def _types_meant(self, typed: Sequence[str]) -> list[str]:
        """A type may hold a comma; otherwise commas part several."""
        known = sorted(self.notes.type.dropna().unique())
        plain = {_plain(name) for name in known}
        wanted = {
            _plain(part)
            for text in typed
            for part in ([text] if _plain(text) in plain else text.split(","))
        }
        if missing := sorted(wanted - plain):
            self.warnings.append(
                f"These patients have no note of type {', '.join(missing)}. "
                f"Their types are: {'; '.join(known[:40]) or 'none'}."
            )
        return [name for name in known if _plain(name) in wanted]

    def _count(self, criterion: str) -> None:
        patients, notes = len(self._held), int(self._held.sum())
        self.steps.append({"criterion": criterion, "patients": patients, "notes": notes})


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
