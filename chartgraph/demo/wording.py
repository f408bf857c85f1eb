"""The phrases from which the demo's notes are put together."""

BANNER = "[Synthetic note]"

# Other ways to write a symptom or disease, beside its name.
VARIANTS = {
    "vomiting": ("emesis",),
    "poor appetite": ("decreased appetite", "loss of appetite"),
    "diarrhea": ("loose stools",),
    "insomnia": ("trouble sleeping", "difficulty sleeping"),
    "fatigue": ("tiredness",),
    "abdominal pain": ("abd pain",),
    "bloating": ("abdominal bloating",),
    "shortness of breath": ("dyspnea", "SOB"),
    "polydipsia": ("excessive thirst",),
    "blurred vision": ("blurry vision",),
    "joint pain": ("arthralgia",),
    "fever": ("fevers",),
    "headache": ("headaches",),
    "tinnitus": ("ringing in the ears",),
    "nosebleed": ("epistaxis",),
    "muscle pain": ("myalgia",),
    "type 2 diabetes": ("type 2 diabetes mellitus", "T2DM"),
    "hypertension": ("HTN",),
    "chronic obstructive pulmonary disease": ("COPD", "COPD", "COPD"),
    "gastroesophageal reflux disease": ("GERD", "GERD"),
    "coronary artery disease": ("CAD",),
    "deep vein thrombosis": ("DVT",),
}

PRESENT = (
    "{He} reports {symptoms} over the past {days} days.",
    "{He} complains of {symptoms}.",
    "C/o {symptoms} for about {days} days.",
    "Since last week {he} has been having {symptoms}.",
    "{He} endorses {symptoms}, mostly in the evenings.",
    "Today {he} describes {symptoms}.",
    "{He} has noticed {symptoms} on {days} of the last 14 days.",
)
NOTHING_NEW = (
    "{He} has no new concerns today.",
    "{He} is keeping up {his} usual activities.",
    "{He} came in for a routine review.",
)
ABSENT = ("Denies {symptoms}.", "No {symptoms}.", "Negative for {symptoms}.")
OFTEN_DENIED = (
    "fever", "chills", "chest pain", "nausea", "vomiting", "shortness of breath", "cough",
    "headache", "abdominal pain", "palpitations", "diarrhea", "numbness", "rash",
)  # fmt: skip
POSSIBLE = (
    "Possible {disease}. Work-up ordered.",
    "Suspect {disease}. Tests requested.",
    "Rule out {disease}. Review with results.",
)
CONDITIONAL = (
    "Call if fever or chills develop.",
    "Return to clinic if {he} develops chest pain or shortness of breath.",
    "Acetaminophen as needed for headache.",
    "Seek urgent care in case of vomiting or dizziness.",
)
HISTORICAL = (
    "Had asthma as a child.",
    "Remote history of kidney stones.",
    "History of appendicitis in 1998.",
    "Had migraines as a teenager.",
)
RELATIVES = ("Mother", "Father", "Sister", "Brother")
HABITS = {
    "tobacco use": ("Current smoker, one pack a day.", "Never smoker."),
    "alcohol use": ("Drinks alcohol most evenings.", "Denies alcohol use."),
}
HOMES = ("Lives in a ground-floor flat.", "Lives near family.", "Lives in a house with stairs.")
PLANS = ("Plan reviewed.", "Continue current management.", "Monitor.", "Counseling given.")

JUDGING = (
    "{He} has been non-compliant with {his} medications.",
    "{He} claims to have taken every dose.",
    "{He} was uncooperative with the examination.",
    "{He} insists that the diet is being followed.",
    "{He} refuses to follow advice and is a poor historian.",
)

GOOD_NEWS = (
    "{He} is improving.",
    "Looks comfortable and is in no distress.",
    "Vital signs stable overnight.",
    "Cultures negative to date.",
    "Tolerating a regular diet.",
    "Responding well to treatment.",
    "Weaned to room air without difficulty.",
    "Alert, and feels much better today.",
    "Walking independently, with good progress.",
    "No complications overnight.",
)
BAD_NEWS = (
    "{He} is not improving.",
    "Condition deteriorated overnight.",
    "Remains unstable.",
    "Prognosis is poor.",
    "Not responding to treatment.",
    "Oxygen requirement is worsening.",
    "Unable to tolerate a diet.",
    "Appears critically ill.",
    "Failed an attempt to wean oxygen.",
    "Looks worse than yesterday.",
)
WARD_ROUTINE = (
    "Seen on morning rounds.",
    "Family updated at the bedside.",
    "Lines and drains checked.",
    "Medication chart reviewed with pharmacy.",
    "Morning bloods sent.",
    "Fluid balance recorded.",
    "Discussed with the attending physician.",
)
