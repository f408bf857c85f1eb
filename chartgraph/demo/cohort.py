"""Play out each chart, and write the four tables."""

import csv
import datetime as dt
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from chartgraph.demo import truth
from chartgraph.demo.chart import Chart, Row, new_chart
from chartgraph.demo.clinic import Clinic
from chartgraph.demo.ward import add_stay

DEFAULT_SEED = 1

_ETHNICITIES = {"White": 55, "Black": 18, "Hispanic": 15, "Asian": 12}
_MARITAL_STATUSES = {"married": 50, "single": 25, "divorced": 13, "widowed": 12}


class CohortFiles(NamedTuple):
    notes: Path
    patients: Path
    encounters: Path
    codes: Path


def write_cohort(folder: Path, patients: int = 1000, seed: int = DEFAULT_SEED) -> CohortFiles:
    """Write the tables into `folder`. `chartgraph.demo.truth` says what they hide."""
    charts = [_play(new_chart(number, seed)) for number in range(1, patients + 1)]
    folder.mkdir(parents=True, exist_ok=True)
    files = CohortFiles(*(folder / f"{table}.csv" for table in CohortFiles._fields))
    _write(
        files.notes,
        "note_id patient_id date note_type encounter_id text",
        (row for chart in charts for row in chart.notes),
    )
    _write(
        files.patients,
        "patient_id sex birth_date death_date ethnicity marital_status insurance stage",
        map(_patient_row, charts),
    )
    _write(
        files.encounters,
        "encounter_id patient_id start end outcome unit",
        (row for chart in charts for row in chart.encounters),
    )
    _write(
        files.codes,
        "patient_id system code name date encounter_id value unit",
        (row for chart in charts for row in chart.codes),
    )
    return files


def _play(chart: Chart) -> Chart:
    random = chart.random
    example = chart.id == truth.EXAMPLE_PATIENT
    visits = 14 if example else random.randint(5, 10) if chart.stage else random.randint(2, 6)
    date = dt.date(2020, 1, 1) + dt.timedelta(days=random.randrange(730))
    admitted = example or chart.chance(0.27)
    died = admitted and not example and chart.chance(0.1 + max(chart.age_on(date) - 45, 0) / 90)
    stay_follows = visits - 1 if died else random.randrange(visits // 2, visits)

    clinic = Clinic(chart, visits)
    for visit in range(visits):
        clinic.visit(visit, date)
        if admitted and visit == stay_follows:
            add_stay(chart, date + dt.timedelta(days=random.randint(2, 6)), died)
        date += dt.timedelta(days=_days_to_next_visit(chart, visit))
    return chart


def _days_to_next_visit(chart: Chart, visit: int) -> int:
    if not chart.stage:
        return chart.random.randint(14, 90)
    in_treatment = visit < 7
    return chart.random.randint(14, 35) if in_treatment else chart.random.randint(90, 200)


def _patient_row(chart: Chart) -> Row:
    def pick(weights: dict[str, int]) -> str:
        return chart.random.choices(list(weights), list(weights.values()))[0]

    return {
        "patient_id": chart.id,
        "sex": chart.sex,
        "birth_date": chart.birth_date,
        "death_date": chart.death_date,
        "ethnicity": pick(_ETHNICITIES),
        "marital_status": pick(_MARITAL_STATUSES),
        "insurance": chart.insurance,
        "stage": chart.stage,
    }


def _write(path: Path, header: str, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, header.split())
        writer.writeheader()
        writer.writerows(rows)
