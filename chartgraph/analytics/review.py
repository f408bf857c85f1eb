"""Draw mentions to be marked, and turn the marks into precision, recall and agreement."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import special

from chartgraph.analytics.statistics import SIGNIFICANCE
from chartgraph.statuses import RELATIONSHIP_OF

COLUMNS = ("measure", "status", "marker", "estimate", "low", "high", "marked")
RIGHT, WRONG, WRONG_STATUS = "right", "wrong", "wrong status"

Estimate = tuple[float, float, float]  # and the ends of its 95% interval


def draw_mentions(
    counts: np.ndarray, size: int, rng: np.random.Generator
) -> list[tuple[int, int, int]]:
    """A note, a status and a place among that note's mentions of it, for each one drawn.

    `counts` is notes by statuses. Each status gets an equal share, as far as it has mentions:
    a plain sample would hold almost none of the rare ones.
    """
    totals = counts.sum(axis=0)
    drawn: list[tuple[int, int, int]] = []
    for done, status in enumerate(np.argsort(totals, kind="stable").tolist()):
        share = min(totals[status], (size - len(drawn)) // (len(totals) - done))
        ends = np.cumsum(counts[:, status])
        for number in rng.choice(totals[status], share, replace=False):
            note = int(np.searchsorted(ends, number, side="right"))
            drawn.append((note, status, int(number - ends[note] + counts[note, status])))
    return [drawn[place] for place in rng.permutation(len(drawn))]


def wilson(share: float, size: float, critical: float | None = None) -> Estimate:
    """Wilson's score interval, which holds near 0 and 1 where the normal one does not."""
    squared = (critical or special.ndtri(1 - SIGNIFICANCE / 2)) ** 2
    centre = share + squared / (2 * size)
    margin = np.sqrt(squared * (share * (1 - share) / size + squared / (4 * size**2)))
    low, high = np.clip(np.array([centre - margin, centre + margin]) / (1 + squared / size), 0, 1)
    return float(share), float(min(low, share)), float(max(high, share))


def weighted_share(hits: pd.Series, weights: pd.Series) -> Estimate:
    """A share from a sample with unequal weights, at Kish's effective size."""
    return wilson(np.average(hits, weights=weights), weights.sum() ** 2 / (weights**2).sum())


def clustered_share(hits: np.ndarray, totals: np.ndarray) -> Estimate:
    """A share pooled over notes. Misses come together, so notes are the units of its interval."""
    share, notes = hits.sum() / totals.sum(), len(totals)
    if notes < 2:
        return float(share), 0.0, 1.0
    variance = notes / (notes - 1) * ((hits - share * totals) ** 2).sum() / totals.sum() ** 2
    size = min(share * (1 - share) / variance, totals.sum()) if variance else totals.sum()
    return wilson(share, size, special.stdtrit(notes - 1, 1 - SIGNIFICANCE / 2))


def cohen_kappa(first: pd.Series, second: pd.Series) -> Estimate:
    """Agreement beyond chance. It has no value when both markers only ever give one mark."""
    observed = (first == second).mean()
    by_chance = (first.value_counts(normalize=True) * second.value_counts(normalize=True)).sum()
    if by_chance == 1:
        return np.nan, np.nan, np.nan
    # The agreement's own interval, rescaled: unlike the usual error it is not zero at kappa 1.
    ends = (np.array(wilson(observed, len(first))) - by_chance) / (1 - by_chance)
    kappa, low, high = np.maximum(ends, -1).tolist()
    return kappa, low, high


def score_marks(
    mentions: Mapping[str, pd.DataFrame], passages: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """The table of measures, from each marker's marked rows, indexed by item.

    Mentions have `status`, `population` (of that status) and `mark`; passages have `note`,
    `found`, `wrong` and `missed`.
    """
    rows = []
    for marker, marks in mentions.items():
        rows += _precision_rows(marker, marks) + _recall_rows(marker, passages[marker])
    for pair in combinations(mentions, 2):
        markers = " and ".join(pair)
        first, second = mentions[pair[0]]["mark"].align(mentions[pair[1]]["mark"], join="inner")
        if size := len(first):
            rows.append(("agreement", "all", markers, *_agreement(first, second), size))
            rows.append(("kappa", "all", markers, *cohen_kappa(first, second), size))
        first, second = passages[pair[0]]["missed"].align(passages[pair[1]]["missed"], join="inner")
        if size := len(first):
            rows.append(("agreement on misses", "all", markers, *_agreement(first, second), size))
    return pd.DataFrame(rows, columns=COLUMNS)


def _agreement(first: pd.Series, second: pd.Series) -> Estimate:
    return wilson((first == second).mean(), len(first))


def _precision_rows(marker: str, marks: pd.DataFrame) -> list[tuple]:
    rows = []
    right = marks["mark"] == RIGHT
    for status in RELATIONSHIP_OF:
        if size := len(hits := right[marks["status"] == status]):
            rows.append(("precision", status, marker, *wilson(hits.mean(), size), size))
    if size := len(marks):
        weights = marks["population"] / marks.groupby("status")["mark"].transform("size")
        rows.append(("precision", "all", marker, *weighted_share(right, weights), size))
        concept = weighted_share(marks["mark"] != WRONG, weights)
        rows.append(("precision of concept", "all", marker, *concept, size))
    return rows


def _recall_rows(marker: str, passages: pd.DataFrame) -> list[tuple]:
    notes = passages.groupby("note")[["found", "wrong", "missed"]].sum()
    hits = (notes["found"] - notes["wrong"]).to_numpy(float)
    totals = hits + notes["missed"].to_numpy(float)
    if not totals.sum():
        return []
    return [("recall", "all", marker, *clustered_share(hits, totals), len(notes))]
