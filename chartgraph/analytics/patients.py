"""Each patient's nearest others, by the symptoms, diseases and drugs in their charts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from chartgraph.analytics.associations.days import incidence, summing
from chartgraph.analytics.associations.evidence import gather_evidence
from chartgraph.analytics.concepts import lineage
from chartgraph.analytics.corpus import Corpus
from chartgraph.errors import NotEnoughDataError
from chartgraph.messages import progress

DEFAULT_NEIGHBOURS = 10
MAX_NEIGHBOURS = 100
DIMENSIONS = 64
# Up to this many patients are all compared with each other. More are cut into blocks of at most
# that size, several times over, so that the work for each patient stays the same.
BLOCK = 2000
CUTS = 8


def nearest_patients(
    corpus: Corpus, codes: pd.DataFrame, neighbours: int = DEFAULT_NEIGHBOURS, seed: int = 0
) -> pd.DataFrame:
    """Columns: source, target (positions in the corpus) and score, best first for each source.

    The score is the mean of two cosines: of the charts themselves, in which a rare concept in
    common counts for much, and of their main patterns, which see through the luck of which of a
    condition's symptoms were written down. Patients with nothing in common are never neighbours.
    """
    profiles = _profiles(corpus, codes)
    described = np.flatnonzero(np.diff(profiles.indptr))
    if len(described) < 2:
        raise NotEnoughDataError(
            "No two patients have a symptom, disease or drug in common. Load more notes, or "
            "choose a wider study."
        )
    profiles = profiles[described]
    shared = np.sqrt(profiles.power(2).sum(axis=1))
    patterns = _patterns(sparse.csr_array(normalize(profiles)), seed) * shared[:, None]
    blocks = list(_blocks(patterns, np.random.default_rng(seed)))
    best = np.full((len(described), neighbours), -1)
    scores = np.zeros(best.shape, np.float32)
    with progress("Comparing patients", len(blocks)) as advance:
        for block in blocks:
            likeness = _likeness(profiles[block], patterns[block])
            best[block], scores[block] = _keep_best(block, likeness, best[block], scores[block])
            advance(1)
    source, rank = np.nonzero(scores > 0)
    return pd.DataFrame({
        "source": described[source],
        "target": described[best[source, rank]],
        "score": np.minimum(scores[source, rank], 1).astype(float),
    })  # fmt: skip


def _profiles(corpus: Corpus, codes: pd.DataFrame) -> sparse.csr_array:
    """Patients x concepts: notes on a log scale, weighted by the concept's rarity.

    Each row is of unit length, less the concepts that no other patient has.
    """
    evidence = gather_evidence(corpus, codes, min_patients=1)
    width, patients = len(evidence.features), len(corpus.patients)
    noted, coded = evidence.noted, evidence.coded
    counts = summing(corpus.notes["patient"].to_numpy(), patients) @ incidence(
        noted["note"], noted["feature"], (len(corpus.notes), width)
    )
    counts = counts.maximum(incidence(coded["patient"], coded["feature"], (patients, width)))
    own = evidence.having("symptom", "disease", "medication")
    concept = evidence.features["concept"].to_numpy()[own]
    counts = sparse.csr_array(counts[:, own] @ _with_parents(corpus.concepts)[concept])

    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.log1p(patients / np.maximum(holders, 1))
    counts.data = (np.log1p(counts.data) * rarity[counts.indices]).astype(np.float32)
    # Dropped only now: charts with one thing in common and ten apart are not identical.
    profiles = sparse.csr_array(normalize(counts))
    profiles.data *= holders[profiles.indices] > 1
    profiles.eliminate_zeros()
    return profiles


def _with_parents(concepts: pd.DataFrame) -> sparse.csr_array:
    """Concepts x concepts: each is itself, and half as much again shared by its ancestors."""
    itself = sparse.eye_array(len(concepts), dtype=np.float32, format="csr")
    return itself + normalize(lineage(concepts)) / 2


def _patterns(profiles: sparse.csr_array, seed: int) -> np.ndarray:
    """Unit rows of principal components, each weighted by how far it stands above the noise."""
    rank = min(DIMENSIONS + 1, *profiles.shape)
    left, strength, _ = randomized_svd(profiles, rank, random_state=seed)
    noise = strength[-1] if rank > DIMENSIONS else 0
    signal = strength - noise**2 / np.maximum(strength, 1e-6)
    return normalize((left - left.mean(axis=0)) * signal).astype(np.float32)


def _blocks(patterns: np.ndarray, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Halve the patients across the line between two of them, until the parts are small."""
    pending = [np.arange(len(patterns))] * (CUTS if len(patterns) > BLOCK else 1)
    while pending:
        block = pending.pop()
        if len(block) <= BLOCK:
            yield block
            continue
        one, other = patterns[random.choice(block, 2, replace=False)]
        order = np.argsort(patterns[block] @ (one - other), kind="stable")
        pending += map(np.sort, np.array_split(block[order], 2))


def _likeness(profiles: sparse.csr_array, patterns: np.ndarray) -> np.ndarray:
    dense = profiles[:, np.unique(profiles.indices)].toarray()
    direct = dense @ dense.T
    likeness = np.where(direct > 0, (direct + np.maximum(patterns @ patterns.T, 0)) / 2, 0)
    np.fill_diagonal(likeness, 0)
    return likeness


def _keep_best(
    block: np.ndarray, likeness: np.ndarray, best: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Merge a block's comparisons with the neighbours that earlier blocks gave."""
    place = np.minimum(np.searchsorted(block, best), len(block) - 1)
    known = block[place] == best
    likeness[np.nonzero(known)[0], place[known]] = 0
    count = min(best.shape[1], len(block))
    top = np.argpartition(likeness, -count, axis=1)[:, -count:]
    candidates = np.hstack([best, block[top]])
    merits = np.hstack([scores, np.take_along_axis(likeness, top, axis=1)])
    order = np.argsort(-merits, axis=1, kind="stable")[:, : best.shape[1]]
    return np.take_along_axis(candidates, order, axis=1), np.take_along_axis(merits, order, axis=1)
