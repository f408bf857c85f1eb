"""Tell the user what was counted, and what was found."""

from collections.abc import Iterator

import numpy as np

from chartgraph.analytics.clusters.default import MIN_PATIENTS, MIN_SYMPTOMS
from chartgraph.analytics.clusters.network import STRUCTURE_ALPHA
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.clusters.settings import DefaultSettings, PaperSettings
from chartgraph.analytics.clusters.stability import MIN_STABILITY
from chartgraph.analytics.corpus import Corpus

UNITS = {
    "patient": "patient (who has both, among charts of like size)",
    "note": "note (what comes together within a patient's chart)",
    "day": "day (what comes on the same day within a patient's chart)",
    "week": "week (what comes in the same 7 days within a patient's chart)",
    "month": "month (what comes in the same 30 days within a patient's chart)",
    "form": "survey form (the ranks of its grades)",
}


def summarise(
    found: Clustering, corpus: Corpus, settings: DefaultSettings | PaperSettings
) -> Iterator[str]:
    details, symptoms = found.details, len(found.labels)
    clusters, left_out = found.labels.max() + 1, (found.labels < 0).sum()
    notes, patients = len(corpus.notes), len(corpus.patients)
    yield f"{symptoms} symptoms in {notes:,} notes of {patients:,} patients."
    if symptoms == settings.max_symptoms:
        yield "These are the commonest; --set max_symptoms=N takes more."
    if isinstance(settings, PaperSettings):
        yield (
            f"The highest Dunn index is that of {details['method']}, k = {clusters}. The paper's "
            "recipe counts notes and finds clusters in any data: check them against the default."
        )
        return
    yield f"The unit counted is the {UNITS[details['unit']]}."
    for unit, weight in details["weights"].items():
        if unit != details["unit"] and weight >= 0.05:
            yield f"The clusters also draw {weight:.0%} of their weight from the count by {unit}."
    p = "p < 0.01" if details["structure_p"] < 0.01 else f"p = {details['structure_p']:.2f}"
    if clusters:
        yield f"{clusters} cluster(s) ({p} for structure); {left_out} symptom(s) belong to none."
        yield from _doubts(found)
    elif symptoms < MIN_SYMPTOMS:
        yield (
            f"No clusters: they need {MIN_SYMPTOMS} or more symptoms. The edges were written, but "
            "with so few they allow only for the number and length of notes."
        )
    elif patients < MIN_PATIENTS:
        yield f"No clusters: they need {MIN_PATIENTS} or more patients. The edges were written."
    elif details["structure_p"] > STRUCTURE_ALPHA:
        yield f"No clusters: there is no structure beyond chance ({p}). The edges were written."
    else:
        yield "No clusters: none holds when patients are resampled. The edges were written."


def _doubts(found: Clustering) -> Iterator[str]:
    if shaky := int((np.asarray(found.cluster_stability) < MIN_STABILITY).sum()):
        yield (
            f"{shaky} of them have a stability under {MIN_STABILITY}: their members go together, "
            "but other patients would draw their borders differently."
        )
