"""A patient's clinic visits: symptoms, then a diagnosis, then drugs and what follows them."""

import datetime as dt

from chartgraph.demo import truth, wording
from chartgraph.demo.chart import Chart

CHEMOTHERAPY_CYCLES = 6


class Clinic:
    """Visits are numbered from 0. A disease diagnosed at visit 0 came before the chart."""

    def __init__(self, chart: Chart, visits: int) -> None:
        self.chart = chart
        random = chart.random
        self.example = chart.id == truth.EXAMPLE_PATIENT
        self.diagnosed = {
            disease: 1 if disease.name == truth.CANCER else random.choice((0, 0, 1, visits // 2))
            for disease in chart.diseases
        }
        self.code_of = {
            disease: random.choice(disease.codes)
            for disease in chart.diseases
            if chart.chance(disease.coded)
        }
        self.started = self._choose_drugs()
        self.low_mood = self.example or chart.chance(0.4 if chart.stage else 0.18)
        self.wordiness = random.uniform(0.5, 1.8)
        self.background = self._background()
        self.last_story = ""

    def visit(self, number: int, date: dt.date) -> None:
        chart = self.chart
        complaints = self._complaints(number)
        copied = self.last_story if chart.chance(0.5 if self.example else 0.15) else ""
        self.last_story = self._story(date, complaints)
        reported = {symptom for complaint in complaints for symptom in complaint}
        drugs = [f"{d.name} {d.dose}" for d in self._taking(number) if self.started[d] < number]
        labs = self._record_codes(number, date)
        chart.add_note(
            date,
            self._note_type(number),
            [
                f"HISTORY OF PRESENT ILLNESS:\n{self.last_story}",
                copied and f"INTERVAL HISTORY:\n{copied}",
                f"REVIEW OF SYSTEMS:\n{self._denials(reported)}",
                self.background if number == 0 or chart.chance(0.15) else "",
                f"MEDICATIONS:\n{', '.join(drugs)}." if drugs else "",
                f"EXAM:\n{self._vitals()}",
                f"LABS:\n{', '.join(labs)}." if labs else "",
                "ASSESSMENT AND PLAN:\n" + "\n".join(self._plan(number)),
            ],
        )

    def _choose_drugs(self) -> dict[truth.Drug, int]:
        """The visit at which each drug is started."""
        diagnosed = {disease.name: visit for disease, visit in self.diagnosed.items()}
        started = {
            drug: diagnosed[drug.treats]
            for drug in truth.DRUGS
            if drug.treats in diagnosed and self.chart.chance(drug.share)
        }
        for drug in truth.CHEMOTHERAPY:
            if truth.CANCER in diagnosed and (self.example or self.chart.chance(drug.share)):
                started[drug] = diagnosed[truth.CANCER] + 1
        return started

    def _taking(self, visit: int) -> list[truth.Drug]:
        return [
            drug
            for drug, start in self.started.items()
            if start <= visit
            and (drug not in truth.CHEMOTHERAPY or visit < start + CHEMOTHERAPY_CYCLES)
        ]

    def _complaints(self, visit: int) -> list[list[str]]:
        """Today's symptoms, in the groups in which the patient tells them."""
        chart = self.chart
        odds = dict.fromkeys(truth.SYMPTOM_CLUSTERS.values(), 0.015)
        odds[truth.SYMPTOM_CLUSTERS["mood"]] = 0.4 if self.low_mood else 0.02
        for disease, diagnosed in self.diagnosed.items():
            if disease.symptoms and visit >= diagnosed - 1:
                untreated = 1.0 if self.example else 0.8
                odds[disease.symptoms] = untreated if diagnosed and visit <= diagnosed else 0.33
        for drug in self._taking(visit):
            if drug.after and self.started[drug] < visit:
                usual = 0.7 if self.example else 0.42
                odds[drug.after] = usual if drug in truth.CHEMOTHERAPY else 0.25
        complaints = [chart.episode(group) for group, odd in odds.items() if chart.chance(odd)]
        complaints.append([s for s in truth.LONE_SYMPTOMS if chart.chance(0.035 * self.wordiness)])
        return [complaint for complaint in complaints if complaint]

    def _story(self, date: dt.date, complaints: list[list[str]]) -> str:
        chart = self.chart
        told = [chart.say(wording.PRESENT, symptoms=chart.list_of(each)) for each in complaints]
        return " ".join(
            [
                f"{chart.introduce(date)} seen in clinic on {date.day} {date:%B %Y}.",
                *(told or [chart.say(wording.NOTHING_NEW)]),
                *chart.judgement(),
            ]
        )

    def _denials(self, reported: set[str]) -> str:
        chart = self.chart
        others = [symptom for symptom in wording.OFTEN_DENIED if symptom not in reported]
        denied = chart.random.sample(others, min(len(others), round(3 * self.wordiness)))
        return chart.say(wording.ABSENT, symptoms=chart.list_of(denied, "or"))

    def _vitals(self) -> str:
        between = self.chart.random.randint
        return (
            f"BP {between(108, 148)}/{between(62, 90)}, pulse {between(58, 96)}, "
            f"SpO2 {between(93, 99)}%."
        )

    def _background(self) -> str:
        """Past, family and social history."""
        chart = self.chart

        def has(group: str) -> bool:
            return self.example or chart.chance(0.6 if group in chart.groups else 0.08)

        past = [chart.say(wording.HISTORICAL)] if self.example or chart.chance(0.4) else []
        family = [
            f"{chart.say(wording.RELATIVES)} had {illness}."
            for illness, group in truth.FAMILY_HISTORY.items()
            if has(group)
        ]
        habits = [
            wording.HABITS[habit][0 if has(group) else 1]
            for habit, group in truth.SOCIAL_HISTORY.items()
        ]
        sections = {
            "PAST MEDICAL HISTORY": past,
            "FAMILY HISTORY": family,
            "SOCIAL HISTORY": [*habits, chart.say(wording.HOMES)],
        }
        return "\n\n".join(
            f"{title}:\n{' '.join(lines)}" for title, lines in sections.items() if lines
        )

    def _plan(self, visit: int) -> list[str]:
        chart = self.chart
        problems = []
        for disease, diagnosed in self.diagnosed.items():
            name = chart.word(disease.name)
            if visit == diagnosed - 1 and disease.symptoms:
                problems.append(chart.say(wording.POSSIBLE, disease=name))
            elif visit >= diagnosed:
                stage = f", stage {chart.stage}" if disease.name == truth.CANCER else ""
                new = ", newly diagnosed" if 0 < visit == diagnosed else ""
                treatment = self._treatment(disease, visit)
                problems.append(f"{name[0].upper()}{name[1:]}{stage}{new}. {treatment}")
        lines = [f"{number}. {problem}" for number, problem in enumerate(problems, 1)]
        if chart.chance(0.4):
            lines.append(chart.say(wording.CONDITIONAL))
        return [*lines, "Follow-up arranged."]

    def _treatment(self, disease: truth.Disease, visit: int) -> str:
        drugs = [drug for drug in self._taking(visit) if drug.treats == disease.name]
        if not drugs:
            return self.chart.say(wording.PLANS)
        start = self.started[drugs[0]]
        names = " and ".join(drug.name for drug in drugs)
        if disease.name == truth.CANCER:
            return (
                f"Received cycle {visit - start + 1} of chemotherapy with {names} today. "
                "Ondansetron 8 mg as needed for nausea."
            )
        return f"Started {names} {drugs[0].dose}." if visit == start else f"Continue {names}."

    def _note_type(self, visit: int) -> str:
        if self.chart.stage and visit:
            return "Oncology consult" if visit == 1 else "Oncology progress note"
        return "Clinic note" if visit else "History and physical"

    def _record_codes(self, visit: int, date: dt.date) -> list[str]:
        """Add the day's diagnoses, drugs and labs to the codes, and word the labs for the note."""
        chart = self.chart
        results = []
        for disease, diagnosed in self.diagnosed.items():
            if visit < diagnosed:
                continue
            if disease in self.code_of and (visit == diagnosed or chart.chance(0.25)):
                chart.add_code(date, "ICD10", *self.code_of[disease])
            if (lab := disease.lab) and (self.example or chart.chance(0.4)):
                value = round(lab.typical * chart.random.lognormvariate(0, 0.12), 1)
                chart.add_code(date, "LOINC", lab.loinc, lab.name, value=value, unit=lab.unit)
                results.append(f"{lab.name} {value} {lab.unit}")
            if visit == diagnosed and disease.name == "coronary artery disease":
                # A supply code that sorts between C18 and C20.
                chart.add_code(date, "HCPCS", "C1887", "Catheter, guiding")
        for drug in self._taking(visit):
            if self.started[drug] == visit or drug in truth.CHEMOTHERAPY:
                chart.add_code(date, "RXNORM", drug.rxnorm, drug.name)
        return results
