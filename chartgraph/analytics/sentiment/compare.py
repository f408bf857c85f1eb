"""Compare groups of notes: a score for each, and a corrected test for each pair."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from chartgraph.analytics.sentiment.groups import JOIN, count_groups
from chartgraph.analytics.sentiment.model import Design, Fit
from chartgraph.analytics.statistics import SIGNIFICANCE, corrected_q

# Each measure of a note, with the columns of its estimate and interval.
MEASURES = {
    "tone": ["score", "low", "high"],
    "judging": ["judging", "judging_low", "judging_high"],
}
GROUP_COLUMNS = ["group", *MEASURES["tone"], "patients", "notes", "words", *MEASURES["judging"]]
DIFFERENCE_COLUMNS = ["measure", "group", "other", "difference", "low", "high", "p"]


class Comparison(NamedTuple):
    groups: pd.DataFrame
    differences: pd.DataFrame
    scored: pd.DataFrame  # the notes of the groups that have a score, in the design's order
    design: Design | None


def compare_groups(notes: pd.DataFrame, held: pd.DataFrame) -> Comparison:
    """`notes` has patient, group (categorical), words, tone and judging.

    `held` has the same index, and a column for each attribute to hold equal.
    """
    groups = count_groups(notes)
    scored, design = _design(notes, held, groups)
    if design is not None and not (comparable := design.comparable()).all():
        tangled = scored["group"].cat.categories[~comparable]
        groups.loc[tangled, "reason"] = f"cannot be told apart from {', '.join(held.columns)}"
        scored, design = _design(notes, held, groups)

    names = list(scored["group"].cat.categories)
    tests = []
    for measure, columns in MEASURES.items():
        groups[columns] = np.nan
        if design is None:
            continue
        fit = Fit(design, scored[measure].to_numpy(float))
        groups.loc[names, columns] = [fit.estimate(number)[:3] for number in range(len(names))]
        if scored[measure].nunique() > 1:
            tests += [(measure, names[a], names[b], *fit.estimate(a, b)) for a, b in _pairs(names)]
    groups[MEASURES["judging"]] = groups[MEASURES["judging"]].clip(lower=0)
    table = groups.reset_index()[[*GROUP_COLUMNS, "reason"]]
    return Comparison(table, _corrected(tests), scored, design)


def _design(
    notes: pd.DataFrame, held: pd.DataFrame, groups: pd.DataFrame
) -> tuple[pd.DataFrame, Design | None]:
    scored = notes[notes["group"].isin(groups.index[groups["reason"].isna()])]
    scored = scored.assign(group=scored["group"].cat.remove_unused_categories())
    if scored.empty:
        return scored, None
    codes = scored["group"].cat.codes.to_numpy(np.int64)
    return scored, Design(scored["patient"].to_numpy(), codes, held.loc[scored.index])


def _pairs(names: list[str]) -> Iterator[tuple[int, int]]:
    """Groups that differ in one attribute: "1 / died" is not set against "3 / survived"."""
    values = [name.split(JOIN) for name in names]
    for a, b in combinations(range(len(names)), 2):
        if sum(one != other for one, other in zip(values[a], values[b], strict=True)) == 1:
            yield a, b


def _corrected(tests: list[tuple]) -> pd.DataFrame:
    """Both measures form one family, so the chance of any false report stays at the stated rate."""
    table = pd.DataFrame(tests, columns=DIFFERENCE_COLUMNS)
    table["q"] = corrected_q(table["p"])
    table["differs"] = table["q"] < SIGNIFICANCE
    return table
