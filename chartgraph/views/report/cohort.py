"""How the cohort was chosen, and who is in it."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from chartgraph.views.report.disclosure import FEWEST, TOO_FEW, band, safe_steps
from chartgraph.views.report.parts import Cell, Findings, Section, Table, band_cell, label

_MOST_LEVELS = 12


def cohort_section(findings: Findings) -> Section:
    tables = [_steps(findings)]
    if rows := list(_characteristics(findings)):
        note = "Age is at the index date, or else at the patient's first note in the study."
        for flag in findings.definition.get("flags", []):
            name, _, criterion = flag.partition("=")
            note += f" {name.capitalize()} means {criterion}, at any time."
        columns = ["Attribute", "Value", "Patients", "Share"]
        tables.append(Table("The patients", columns, rows, note, ordered=True))
    return Section("Cohort", tables=tables + list(_loaded(findings)))


def size_in_words(findings: Findings) -> str:
    patients, notes = findings.patients, findings.steps[-1]["notes"]
    if patients < FEWEST:
        return f"{TOO_FEW} patients"
    # One note more than there are patients would say that exactly one patient has two.
    exact = notes == patients or notes - patients >= FEWEST
    counted = f"{notes:,}" if exact else f"{patients:,} or more"
    return f"{counted} notes of {patients:,} patients"


def criterion_of(step: Mapping[str, Any]) -> str:
    return str(step["masked" if step.get("rarest", FEWEST) < FEWEST else "criterion"])


def _steps(findings: Findings) -> Table:
    shown = safe_steps([step["patients"] for step in findings.steps])
    rows = []
    for place, (step, patients) in enumerate(zip(findings.steps, shown, strict=True)):
        if patients is not None:
            counts = [Cell(f"{patients:,}", patients), band_cell(band(step["notes"]))]
        else:
            counts = [Cell("see below" if any(shown[place:]) else TOO_FEW, 0), Cell("")]
        rows.append([Cell(criterion_of(step)), *counts])
    note = "Each row also meets the criteria above it." if len(rows) > 1 else ""
    if any(row[1].text == "see below" for row in rows):
        note += " \u201cSee below\u201d: the same as the next figure, or too close to it to show."
    return Table("How it was chosen", ["Criterion", "Patients", "Notes"], rows, note, ordered=True)


def _characteristics(findings: Findings) -> Iterator[list[Cell | str]]:
    attributes = findings.attributes
    ages = attributes["age"].dropna()
    if len(ages) >= FEWEST:
        low, middle, high = ages.quantile([0.25, 0.5, 0.75])
        summary = f"median {middle:.0f}, quartiles {low:.0f} and {high:.0f}"
        yield ["age", summary, *_counted(findings, len(ages))]
    for name, values in attributes.drop(columns=["age", "index_date"]).items():
        counts = values.dropna().map(label).value_counts().sort_index()
        if len(counts) <= _MOST_LEVELS:
            for level, count in counts[counts >= FEWEST].items():
                yield [str(name).replace("_", " "), str(level), *_counted(findings, count)]


def _counted(findings: Findings, count: int) -> list[Cell | str]:
    counted = findings.patient_band(count)
    return [band_cell(counted), Cell(counted.share_of(findings.patients), counted.low)]


def _loaded(findings: Findings) -> Iterator[Table]:
    for analysis, name, title, columns in (
        ("clusters", "note_types", "Types of note", ["type"]),
        ("associations", "top_diagnoses", "Commonest coded diagnoses", ["name", "system", "code"]),
    ):
        frame = findings.tables.get(analysis, {}).get(name, pd.DataFrame(columns=["patients"]))
        rows = [
            [*(row[column] or "" for column in columns), *_counted(findings, row["patients"])]
            for row in frame[frame["patients"] >= FEWEST].fillna("").to_dict("records")
        ]
        if rows and not findings.out_of_date(analysis):
            yield Table(title, [*map(str.capitalize, columns), "Patients", "Share"], rows)
