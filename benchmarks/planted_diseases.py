"""Simulated cohorts in which each disease's symptoms are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from chartgraph.analytics.associations.days import incidence
from chartgraph.analytics.corpus import Corpus

NO_CODES = pd.DataFrame(
    {"patient": np.array([], int), "concept": np.array([], int), "date": np.array([], "M8[s]")}
)


@dataclass(frozen=True)
class Design:
    """Diseases travel in threes, and each has six symptoms."""

    patients: int = 1500
    notes: float = 4  # a patient, on average
    years: float = 1  # the length of a chart; 0 leaves the notes undated
    episode_days: float = 0  # how long a three lasts; 0 is the whole chart
    threes: float = 1.5  # a patient, on average
    diseases: int = 60
    symptoms: int = 120
    together: float = 0.75  # the chance of each disease, given its three
    named: float = 0.7  # the chance that a note names a disease that is there
    shown: tuple[float, float] = (0.15, 0.5)  # the range of chances that a note gives its symptom
    noise: float = 2  # unrelated symptoms a note, a few of them far commoner than the rest
    skew: float = 0.7  # how much commoner some threes are
    wordiness: float = 0.4  # how much patients' notes differ in how much they say


@dataclass(frozen=True)
class Cohort:
    corpus: Corpus  # the diseases come first among its concepts
    symptoms_of: dict[int, set[int]]
    has: np.ndarray  # patients x diseases


def plant(design: Design, seed: int) -> Cohort:
    random = np.random.default_rng(seed)
    truth = np.zeros((design.diseases, design.symptoms))
    for row in truth:
        row[random.choice(design.symptoms, 6, replace=False)] = random.uniform(*design.shown, 6)
    background = random.permutation(_zipf(design.symptoms, 1)) * design.noise
    counts = np.maximum(1, np.round(design.notes * random.lognormal(-0.18, 0.6, design.patients)))

    notes, mentions, has, offset = [], [], [], 0
    for patient, count in enumerate(counts.astype(int) if design.notes > 1 else counts > 0):
        days = np.sort(random.uniform(0, design.years * 365, int(count))).astype(int)
        active = _active_diseases(design, days, random)
        wordy = random.lognormal(0, design.wordiness)
        chance = 1 - np.exp(wordy * (active @ np.log1p(-truth) - background))
        present = random.random((len(days), design.diseases + design.symptoms)) < np.hstack(
            [active * (1 - (1 - design.named) ** wordy), chance]
        )
        denied = ~present & (random.random(present.shape) < np.r_[[0] * len(truth), background])
        for status, found in enumerate((present, denied)):
            note, concept = np.nonzero(found)
            mentions.append(np.column_stack([note + offset, concept, np.full(len(note), status)]))
        length = random.lognormal(6, 0.3, len(days)) * wordy
        notes.append(np.column_stack([np.full(len(days), patient), days, length]).astype(int))
        has.append(active.any(axis=0))
        offset += len(days)

    symptoms_of = {d: set(np.flatnonzero(row) + len(truth)) for d, row in enumerate(truth)}
    return Cohort(
        _corpus(design, np.vstack(notes), np.vstack(mentions)), symptoms_of, np.array(has)
    )


def average_precision(ranked: list, right: set, depth: int = 10) -> float:
    hits = np.array([item in right for item in ranked[:depth]], bool)
    return float((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / min(len(right), depth))


def mean_average_precision(edges: pd.DataFrame, truth: dict) -> float:
    """Of each source's ten best targets by score. A source with no edge scores 0."""
    best = edges.sort_values("score", ascending=False, kind="stable").groupby("source")["target"]
    ranked = best.agg(list)
    return float(np.mean([average_precision(ranked.get(d, []), s) for d, s in truth.items()]))


def reported(corpus: Corpus) -> sparse.csr_array:
    """Patients x concepts: 1 where a note gives it as present."""
    present = corpus.mentions[corpus.mentions["status"] == "present"]
    patient = corpus.notes["patient"].to_numpy()[present["note"]]
    return incidence(patient, present["concept"], (len(corpus.patients), len(corpus.concepts)))


def jaccard_neighbours(corpus: Corpus, count: int = 10) -> pd.DataFrame:
    has = reported(corpus).toarray()
    both, each = has @ has.T, has.sum(axis=1)
    index = both / np.maximum(each[:, None] + each - both, 1)
    np.fill_diagonal(index, 0)
    target = np.argpartition(-index, count, axis=1)[:, :count].ravel()
    source = np.arange(len(has)).repeat(count)
    return pd.DataFrame({"source": source, "target": target})[index[source, target] > 0]


def share_a_disease(cohort: Cohort, pairs: pd.DataFrame) -> float:
    """Of the neighbours of patients who have a planted disease, the share with one in common."""
    own, other = cohort.has[pairs["source"]], cohort.has[pairs["target"]]
    return float((own & other).any(axis=1)[own.any(axis=1)].mean())


def _zipf(size: int, power: float) -> np.ndarray:
    weights = np.arange(1, size + 1) ** -float(power)
    return weights / weights.sum()


def _active_diseases(design: Design, days: np.ndarray, random: np.random.Generator) -> np.ndarray:
    active = np.zeros((len(days), design.diseases), bool)
    popularity = _zipf(design.diseases // 3, design.skew)
    for three in random.choice(len(popularity), random.poisson(design.threes), p=popularity):
        during = np.ones(len(days), bool)
        if design.episode_days:
            during = np.abs(days - random.choice(days)) <= random.exponential(
                design.episode_days / 2
            )
        active[:, 3 * three : 3 * three + 3] |= np.outer(during, random.random(3) < design.together)
    return active


def _corpus(design: Design, notes: np.ndarray, mentions: np.ndarray) -> Corpus:
    types = ["disease"] * design.diseases + ["symptom"] * design.symptoms
    names = [f"{kind}{number:04}" for number, kind in enumerate(types)]
    dates = np.datetime64("2010-01-01" if design.years else "NaT", "D") + notes[:, 1]
    nothing = [()] * len(types)
    return Corpus(
        patients=pd.DataFrame(
            {"id": [f"p{number:06}" for number in range(design.patients)], "index_date": pd.NaT}
        ),
        notes=pd.DataFrame({
            "id": [f"n{number:07}" for number in range(len(notes))],
            "patient": notes[:, 0], "date": dates, "type": None, "length": notes[:, 2],
        }),
        concepts=pd.DataFrame(
            {"id": names, "name": names, "type": types, "tags": nothing, "ancestors": nothing}
        ),
        mentions=pd.DataFrame({
            "note": mentions[:, 0], "concept": mentions[:, 1], "count": 1, "fresh": 1,
            "status": pd.Categorical.from_codes(mentions[:, 2], ["present", "absent"]),
            "grade": np.nan,
        }),
        source="chartgraph",
    )  # fmt: skip
