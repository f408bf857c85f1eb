"""Synthetic cohorts with known symptom clusters, and the nuisance that real charts have."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import special
from sklearn.metrics import adjusted_rand_score

from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.corpus import Corpus


@dataclass(frozen=True)
class Design:
    patients: int = 1500
    symptoms: int = 40
    clusters: int = 6
    strays: float = 0.15  # the share of symptoms that belong nowhere
    strength: float = 1.0  # 0 plants nothing
    notes: float = 3  # a patient, on average
    level: str = "patient"  # what a cluster lasts for: patient, note or episode
    link: str = "hazard"  # how causes become a probability: hazard, logit or added
    wordiness: float = 0.5  # the standard deviation of its logarithm, for patients and for notes
    chronic: float = 0.5  # the same, for a patient's own leaning to each symptom
    copying: float = 0.3  # the chance that a note repeats the one before
    marked: bool = True  # whether copied mentions are known to be copied
    dated: bool = True
    commonest: float = 0.3  # the share of notes with the commonest symptom; the rarest has 1/40


def plant(design: Design, seed: int) -> tuple[Corpus, np.ndarray]:
    """A cohort, and each symptom's true cluster (-1 for none)."""
    rng = np.random.default_rng(seed)
    truth = _true_clusters(design, rng)
    lengths = rng.lognormal(np.log(design.notes) - 0.32, 0.8, design.patients)
    lengths = np.maximum(lengths.round(), 1).astype(int) if design.notes > 1 else 1
    patient = np.repeat(np.arange(design.patients), lengths)
    days = rng.geometric(1 / 6, len(patient)).cumsum()
    active = _active(design, patient, days, rng)[:, truth] & (truth >= 0)
    fresh = rng.random(active.shape) < _probability(design, patient, active, rng)
    held = fresh.copy()
    copies = (rng.random(len(patient)) < design.copying) & (np.diff(patient, prepend=-1) == 0)
    for note in np.flatnonzero(copies):
        held[note] |= held[note - 1]
    days -= days[np.searchsorted(patient, patient)]
    dates = np.datetime64("2020-01-01") + days if design.dated else None
    return as_corpus(held, patient, dates, fresh if design.marked else held), truth


def _true_clusters(design: Design, rng: np.random.Generator) -> np.ndarray:
    members = round(design.symptoms * (1 - design.strays))
    certain = np.repeat(np.arange(design.clusters), min(3, members // design.clusters))
    rest = rng.integers(design.clusters, size=members - len(certain))
    return rng.permutation(np.r_[certain, rest, np.full(design.symptoms - members, -1)])


def _active(
    design: Design, patient: np.ndarray, days: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Notes by clusters: whether the cluster is at work."""
    if design.level == "episode":
        spell = (days[:, None] + rng.integers(21, size=design.clusters)) // 21
        return (rng.random((spell.max() + 1, design.clusters)) < 0.08)[
            spell, range(design.clusters)
        ]
    unit = patient if design.level == "patient" else np.arange(len(patient))
    return (rng.random((unit.max() + 1, design.clusters)) < 0.2)[unit]


def _probability(
    design: Design, patient: np.ndarray, active: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    base = design.commonest / 40 ** rng.random(design.symptoms)
    wordy = rng.normal(size=design.patients)[patient] + rng.normal(size=len(patient))
    leaning = rng.normal(0, design.chronic, (design.patients, design.symptoms))[patient]
    nuisance = design.wordiness * wordy[:, None] + leaning
    effect = design.strength * rng.uniform(0.7, 1.3, design.symptoms) * active
    if design.link == "logit":
        return special.expit(special.logit(base) + nuisance + effect - 0.5)
    if design.link == "added":
        return (0.6 * base + 0.15 * effect * np.sqrt(base)) * np.exp(nuisance)
    return 1 - np.exp(-base * np.exp(nuisance + effect - 0.5))


def as_corpus(
    held: np.ndarray,
    patient: np.ndarray,
    dates: np.ndarray | None = None,
    fresh: np.ndarray | None = None,
) -> Corpus:
    """From a table of notes by symptoms."""
    note, concept = np.nonzero(held)
    names = [f"symptom {number:03}" for number in range(held.shape[1])]
    nothing = [()] * len(names)
    return Corpus(
        patients=pd.DataFrame({"id": np.unique(patient).astype(str), "index_date": pd.NaT}),
        notes=pd.DataFrame(
            {
                "id": np.arange(len(held)).astype(str),
                "patient": patient,
                "date": pd.NaT if dates is None else pd.to_datetime(dates),
                "type": "progress",
                "length": 500,
            }
        ),
        concepts=pd.DataFrame(
            {"id": names, "name": names, "type": "symptom", "tags": nothing, "ancestors": nothing}
        ),
        mentions=pd.DataFrame(
            {
                "note": note,
                "concept": concept,
                "status": pd.Categorical(["present"]).repeat(len(note)),
                "count": 1,
                "fresh": 1 if fresh is None else fresh[note, concept].astype(int),
                "grade": np.nan,
            }
        ),
        source="chartgraph",
    )


def as_survey(answers: pd.DataFrame) -> Corpus:
    """From a table of forms by items, one form a patient: 0 is absent and NaN a blank."""
    corpus = as_corpus(answers.notna().to_numpy(), np.arange(len(answers)))
    grades = answers.to_numpy(float)[corpus.mentions["note"], corpus.mentions["concept"]]
    status = np.where(grades > 0, "present", "absent")
    return replace(
        corpus,
        concepts=corpus.concepts.assign(name=answers.columns),
        mentions=corpus.mentions.assign(grade=grades, status=status),
        source="survey",
    )


def agreement(truth: np.ndarray, labels: np.ndarray) -> float:
    """The adjusted Rand index of the planted symptoms; one left out is a cluster of its own."""
    alone = np.where(labels < 0, -1 - np.arange(len(labels)), labels)
    return float(adjusted_rand_score(truth[truth >= 0], alone[truth >= 0]))


def all_labels(found: Clustering, symptoms: int) -> np.ndarray:
    """A label for every symptom, also those too rare to be analysed."""
    labels = np.full(symptoms, -1)
    labels[found.counts.positions] = found.labels
    return labels
