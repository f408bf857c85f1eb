"""A hospital stay, with a note a day whose tone follows the outcome."""

import datetime as dt

from chartgraph.demo import truth, wording
from chartgraph.demo.chart import Chart

_ADMITTING = ("heart failure", "chronic obstructive pulmonary disease")


def add_stay(chart: Chart, start: dt.date, died: bool) -> None:
    stay = f"{chart.id}-S{len(chart.encounters) + 1}"
    days = chart.random.randint(4, 6)
    end = start + dt.timedelta(days=days)
    chronic = [disease for disease in chart.diseases if disease.name in _ADMITTING]
    reason = chart.random.choice([truth.SEPSIS, *chronic])
    chart.encounters.append(
        {
            "encounter_id": stay,
            "patient_id": chart.id,
            "start": start,
            "end": end,
            "outcome": "died" if died else "survived",
            "unit": chart.random.choice(("medical ward", "intensive care")),
        }
    )
    chart.add_code(start, "ICD10", *reason.codes[0], encounter_id=stay)
    manner = chart.random.gauss(0, 0.08)  # each stay has a tone of its own
    for day in range(days):
        date = start + dt.timedelta(days=day)
        good = 0.42 + manner + day * (-0.08 if died else 0.11)
        opening = f"Hospital day {day + 1}." if day else _admission(chart, date, reason)
        note_type = "Ward progress note" if day else "Admission note"
        chart.add_note(date, note_type, [opening, _course(chart, good)], stay)
    _discharge(chart, end, died, reason, stay)


def _admission(chart: Chart, date: dt.date, reason: truth.Disease) -> str:
    symptoms = chart.list_of(chart.episode(reason.symptoms) or reason.symptoms)
    told = chart.say(wording.PRESENT, symptoms=symptoms)
    return f"{chart.introduce(date)} admitted with {chart.word(reason.name)}. {told}"


def _course(chart: Chart, good: float) -> str:
    random = chart.random
    good_items = sum(chart.chance(good) for _ in range(3))
    lines = [
        *random.sample(wording.GOOD_NEWS, good_items),
        *random.sample(wording.BAD_NEWS, 3 - good_items),
        *random.sample(wording.WARD_ROUTINE, 2),
    ]
    random.shuffle(lines)
    return " ".join([*(chart.say([line]) for line in lines), *chart.judgement()])


def _discharge(chart: Chart, date: dt.date, died: bool, reason: truth.Disease, stay: str) -> None:
    if died:
        chart.death_date = date
        ending = chart.say(["{He} deteriorated despite treatment, and died with family present."])
    else:
        recovered = chart.say(["{He} recovered well and went home in good condition."])
        ending = f"{recovered} {chart.say(wording.CONDITIONAL)}"
    diagnosis = f"FINAL DIAGNOSIS:\n{reason.name.capitalize()}."
    chart.add_note(date, "Discharge summary", [diagnosis, f"HOSPITAL COURSE:\n{ending}"], stay)
