"""One synthetic patient, and the rows that their chart adds to the tables."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from chartgraph.demo import truth, wording

Row = dict[str, object]


@dataclass
class Chart:
    id: str
    random: Random
    sex: str
    birth_date: dt.date
    insurance: str
    groups: set[str]
    diseases: list[truth.Disease]
    stage: str | None
    death_date: dt.date | None = None
    notes: list[Row] = field(default_factory=list)
    encounters: list[Row] = field(default_factory=list)
    codes: list[Row] = field(default_factory=list)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def age_on(self, date: dt.date) -> int:
        born = self.birth_date
        return date.year - born.year - ((date.month, date.day) < (born.month, born.day))

    def introduce(self, date: dt.date) -> str:
        return f"{self.age_on(date)}-year-old {'woman' if self.sex == 'F' else 'man'}"

    def say(self, templates: Sequence[str], **blanks: str) -> str:
        """One of the templates, filled in for this patient."""
        he, his = ("she", "her") if self.sex == "F" else ("he", "his")
        return self.random.choice(templates).format(
            he=he, He=he.title(), his=his, days=self.random.randint(2, 12), **blanks
        )

    def word(self, name: str) -> str:
        return self.random.choice((name, name, *wording.VARIANTS.get(name, ())))

    def list_of(self, names: Sequence[str], conjunction: str = "and") -> str:
        *others, last = [self.word(name) for name in self.random.sample(names, len(names))]
        return f"{', '.join(others)} {conjunction} {last}" if others else last

    def episode(self, symptoms: Sequence[str]) -> list[str]:
        """The members of a cluster that show this time."""
        return [symptom for symptom in symptoms if self.chance(0.72)]

    def judgement(self) -> list[str]:
        judged = self.chance(truth.JUDGING_BY_INSURANCE[self.insurance])
        return [self.say(wording.JUDGING)] if judged else []

    def add_note(
        self, date: dt.date, note_type: str, paragraphs: Sequence[str], stay: str | None = None
    ) -> None:
        self.notes.append(
            {
                "note_id": f"{self.id}-N{len(self.notes) + 1:02}",
                "patient_id": self.id,
                "date": date,
                "note_type": note_type,
                "encounter_id": stay,
                "text": "\n\n".join([wording.BANNER, *filter(None, paragraphs)]),
            }
        )

    def add_code(self, date: dt.date, system: str, code: str, name: str, **more: object) -> None:
        row = {"patient_id": self.id, "system": system, "code": code, "name": name, "date": date}
        self.codes.append(row | more)


def new_chart(number: int, seed: int) -> Chart:
    """Each chart has its own random stream, so a small cohort is the start of a larger one."""
    patient_id = f"P{number:04}"
    random = Random(f"{seed}/{patient_id}")
    if patient_id == truth.EXAMPLE_PATIENT:
        groups = {"cancer", "metabolic", "stomach"}
        diseases = [each for each in truth.DISEASES if each.group in groups and each.share >= 0.5]
    else:
        groups = {name for name, share in truth.DISEASE_GROUPS.items() if random.random() < share}
        diseases = [
            each
            for each in truth.DISEASES
            if random.random() < (each.share if each.group in groups else 0.015)
        ]
    has_cancer = any(disease.name == truth.CANCER for disease in diseases)
    age = random.triangular(35, 90, 64) if groups else random.uniform(19, 80)
    return Chart(
        id=patient_id,
        random=random,
        sex=random.choice("FM"),
        birth_date=dt.date(2021, 1, 1) - dt.timedelta(days=round(age * 365.25)),
        insurance=random.choices(list(truth.JUDGING_BY_INSURANCE), (5, 4, 2))[0],
        groups=groups,
        diseases=diseases,
        stage=random.choices(("II", "III", "IV"), (3, 4, 2))[0] if has_cancer else None,
    )
