"""The tone of notes, by group."""

from collections.abc import Iterator

import pandas as pd

from chartgraph.views.report.disclosure import FEWEST, rests_on_many
from chartgraph.views.report.parts import (
    WITHHELD,
    Cell,
    Findings,
    Section,
    Table,
    band_cell,
    estimate_cell,
    figure_cell,
    interval_cells,
    not_run,
    q_cell,
)

_TITLE = "Sentiment"
_DIFFERENCES = "tone_differences"
_MEASURES = {"tone": "tone", "judging": "judging wording"}
_PAPER_COLUMNS = {
    "score": "Score", "count_score": "Score by counts", "equal_score": "Score at equal size",
    "equal_sd": "Its SD over seeds", "complexity": "Complexity",
}  # fmt: skip


def sentiment_section(findings: Findings) -> Section:
    if not (tables := findings.tables.get("sentiment")):
        return not_run(findings, _TITLE, "sentiment")
    parts: list[Table] = []
    for name, groups in tables.items():
        if name.startswith(_DIFFERENCES):
            continue
        by = name.removeprefix("tone")
        scored = groups[(groups["patients"] >= FEWEST) & groups["score"].notna()]
        words = by.replace("_", " ")
        if findings.recipe == "paper":
            parts.append(_paper_groups(findings, words, scored))
        else:
            parts += _compared(findings, words, scored, tables.get(_DIFFERENCES + by))
    meaning = (
        "The published score moves with the size of a group alone. Compare groups by the score "
        "at equal size, and only where they lie well apart for its spread."
        if findings.recipe == "paper"
        else "Tone is how the notes say the patient is doing: the share of sentences with good "
        "news less the share with bad news, from \u22121 to 1. Judging wording is counted apart, "
        "in sentences per hundred."
    )
    listed = [table for table in parts if table.rows]
    paragraphs = [meaning] if listed else ["No group is large enough to show."]
    return Section(_TITLE, paragraphs, listed, findings.out_of_date("sentiment"))


def _paper_groups(findings: Findings, by: str, groups: pd.DataFrame) -> Table:
    rows = [
        [
            Cell(row["group"]),
            band_cell(findings.patient_band(row["patients"])),
            *(figure_cell(row[column]) for column in _PAPER_COLUMNS),
        ]
        for row in groups.to_dict("records")
    ]
    return Table(f"Sentiment{by}", ["Group", "Patients", *_PAPER_COLUMNS.values()], rows)


def _compared(
    findings: Findings, by: str, groups: pd.DataFrame, tests: pd.DataFrame | None
) -> Iterator[Table]:
    judged = {
        row.group: estimate_cell(row.judging, row.judging_low, row.judging_high)
        for row in groups.itertuples()
        if rests_on_many(row.judging, row.judging_high, row.patients)
    }
    rows = [
        [
            Cell(row.group),
            band_cell(findings.patient_band(row.patients)),
            tone,
            judged.get(row.group, Cell(WITHHELD)),
        ]
        for row, tone in zip(groups.itertuples(), interval_cells(groups, "score"), strict=True)
    ]
    note = "Judging wording is withheld unless it is sure to concern enough patients to show."
    if tests is not None and not tests["differs"].any():
        note = f"No difference between the groups is beyond chance. {note}"
    columns = ["Group", "Patients", "Tone (95% CI)", "Judging wording (95% CI)"]
    yield Table(f"Tone{by}", columns, rows, note, ordered=True)
    if tests is not None:
        yield _differences(by, tests, {"tone": set(groups["group"]), "judging": set(judged)})


def _differences(by: str, tests: pd.DataFrame, shown: dict[str, set[str]]) -> Table:
    rows = [
        [
            Cell(_MEASURES[row.measure]),
            Cell(row.group),
            Cell(row.other),
            estimate_cell(row.difference, row.low, row.high),
            q_cell(row.q),
        ]
        for row in tests.itertuples()
        if row.differs and {row.group, row.other} <= shown[row.measure]
    ]
    columns = ["Measure", "Group", "Compared with", "Difference (95% CI)", "q"]
    return Table(f"Differences beyond chance,{by}", columns, rows)
