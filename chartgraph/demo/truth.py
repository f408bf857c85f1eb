"""What is planted in the demo cohort, and so what the analyses should find.

Besides the tables below: the tone of ward notes climbs by the day in stays that end `survived`,
falls in those that end `died`, and owes nothing to sex. The old die more often.
A habit, or what follows a drug, goes with the cluster of its disease across patients.
"""

from typing import NamedTuple

EXAMPLE_PATIENT = "P0001"

# The symptoms of a cluster come together, in episodes.
SYMPTOM_CLUSTERS = {
    "sickness": ("nausea", "vomiting", "poor appetite", "diarrhea"),
    "nerves": ("numbness", "tingling", "unsteady gait"),
    "mood": ("depression", "anxiety", "insomnia", "fatigue"),
    "bowel": ("abdominal pain", "bloating", "constipation", "rectal bleeding"),
    "airway": ("cough", "wheezing", "shortness of breath", "chest tightness"),
    "fluid": ("orthopnea", "leg swelling", "weight gain"),
    "sugar": ("polyuria", "polydipsia", "blurred vision"),
    "joints": ("joint pain", "joint stiffness", "joint swelling"),
    "reflux": ("heartburn", "regurgitation", "belching"),
    "infection": ("fever", "chills", "night sweats"),
}
# These come by chance alone.
LONE_SYMPTOMS = ("headache", "rash", "tinnitus", "sore throat", "nosebleed", "back pain")


class Lab(NamedTuple):
    loinc: str
    name: str
    unit: str
    typical: float


class Disease(NamedTuple):
    name: str
    group: str  # the diseases of a group travel together
    share: float  # of the patients in that group
    codes: tuple[tuple[str, str], ...]  # ICD-10-CM, with titles
    cluster: str | None = None  # the symptoms that it brings
    lab: Lab | None = None
    coded: float = 1.0  # the share of its patients who are given a code

    @property
    def symptoms(self) -> tuple[str, ...]:
        return SYMPTOM_CLUSTERS[self.cluster] if self.cluster else ()


class Drug(NamedTuple):
    name: str
    rxnorm: str
    dose: str
    treats: str  # the symptoms of this disease come before the drug
    share: float  # of the patients with the disease
    after: tuple[str, ...] = ()  # symptoms that follow it


CANCER = "colorectal cancer"
UNCODED_DISEASE = "gastroesophageal reflux disease"

# The share of all patients in each group of diseases.
DISEASE_GROUPS = {
    "cancer": 0.25, "metabolic": 0.3, "heart": 0.18, "lung": 0.18, "bone": 0.2, "stomach": 0.15,
}  # fmt: skip

DISEASES = (
    Disease(CANCER, "cancer", 1.0,
            (("C18.7", "Malignant neoplasm of sigmoid colon"),
             ("C18.2", "Malignant neoplasm of ascending colon"),
             ("C18.9", "Malignant neoplasm of colon, unspecified"),
             ("C19", "Malignant neoplasm of rectosigmoid junction"),
             ("C20", "Malignant neoplasm of rectum")),
            "bowel", Lab("2039-6", "Carcinoembryonic antigen", "ng/mL", 9.0)),
    Disease("iron deficiency anemia", "cancer", 0.5,
            (("D50.9", "Iron deficiency anemia, unspecified"),),
            lab=Lab("718-7", "Hemoglobin", "g/dL", 10.2)),
    Disease("deep vein thrombosis", "cancer", 0.3,
            (("I82.409", "Acute embolism and thrombosis of deep veins of lower extremity"),)),
    Disease("type 2 diabetes", "metabolic", 0.7,
            (("E11.9", "Type 2 diabetes mellitus without complications"),
             ("E11.65", "Type 2 diabetes mellitus with hyperglycemia")),
            "sugar", Lab("4548-4", "Hemoglobin A1c", "%", 8.1), coded=0.9),
    Disease("hypertension", "metabolic", 0.75, (("I10", "Essential (primary) hypertension"),)),
    Disease("hyperlipidemia", "metabolic", 0.65, (("E78.5", "Hyperlipidemia, unspecified"),)),
    Disease("heart failure", "heart", 0.7, (("I50.9", "Heart failure, unspecified"),),
            "fluid", Lab("30934-4", "B-type natriuretic peptide", "pg/mL", 520.0)),
    Disease("atrial fibrillation", "heart", 0.6, (("I48.91", "Unspecified atrial fibrillation"),)),
    Disease("coronary artery disease", "heart", 0.65,
            (("I25.10", "Atherosclerotic heart disease of native coronary artery"),)),
    Disease("chronic obstructive pulmonary disease", "lung", 0.75,
            (("J44.9", "Chronic obstructive pulmonary disease, unspecified"),), "airway"),
    Disease("obstructive sleep apnea", "lung", 0.55, (("G47.33", "Obstructive sleep apnea"),)),
    Disease("pulmonary hypertension", "lung", 0.45,
            (("I27.20", "Pulmonary hypertension, unspecified"),)),
    Disease("osteoarthritis", "bone", 0.75,
            (("M19.90", "Unspecified osteoarthritis, unspecified site"),), "joints"),
    Disease("osteoporosis", "bone", 0.55, (("M81.0", "Age-related osteoporosis"),)),
    Disease("vitamin D deficiency", "bone", 0.5, (("E55.9", "Vitamin D deficiency, unspecified"),)),
    Disease(UNCODED_DISEASE, "stomach", 0.8, (), "reflux", coded=0.0),
    Disease("hiatal hernia", "stomach", 0.55, (("K44.9", "Diaphragmatic hernia"),)),
    Disease("gastritis", "stomach", 0.5, (("K29.70", "Gastritis, unspecified"),)),
)  # fmt: skip

# Seen only in hospital, where anyone may be admitted with it.
SEPSIS = Disease("sepsis", "acute", 0.0, (("A41.9", "Sepsis, unspecified organism"),), "infection")

CHEMOTHERAPY = (
    Drug("oxaliplatin", "32592", "85 mg/m2 IV", CANCER, 0.9, SYMPTOM_CLUSTERS["nerves"]),
    Drug("fluorouracil", "4492", "400 mg/m2 IV", CANCER, 0.9, SYMPTOM_CLUSTERS["sickness"]),
)
DRUGS = (
    Drug("metformin", "6809", "500 mg twice daily", "type 2 diabetes", 0.7, ("diarrhea",)),
    Drug("lisinopril", "29046", "10 mg daily", "hypertension", 0.6, ("cough",)),
    Drug("atorvastatin", "83367", "40 mg nightly", "hyperlipidemia", 0.7, ("muscle pain",)),
    Drug("furosemide", "4603", "40 mg daily", "heart failure", 0.8, ("dizziness",)),
    Drug("apixaban", "1364430", "5 mg twice daily", "atrial fibrillation", 0.8, ("bruising",)),
    Drug("albuterol", "435", "2 puffs four times daily", "chronic obstructive pulmonary disease",
         0.8, ("tremor",)),
    Drug("oxycodone", "7804", "5 mg twice daily", "osteoarthritis", 0.4, ("constipation",)),
    Drug("omeprazole", "7646", "20 mg daily", UNCODED_DISEASE, 0.7),
)  # fmt: skip

# What a relative had, or what the patient does, and the group of diseases that it goes with.
FAMILY_HISTORY = {"colon cancer": "cancer", "diabetes": "metabolic", "heart attack": "heart"}
SOCIAL_HISTORY = {"tobacco use": "lung", "alcohol use": "stomach"}

# The share of notes with wording that judges the patient, by the `insurance` column.
JUDGING_BY_INSURANCE = {"private": 0.03, "public": 0.03, "none": 0.2}
