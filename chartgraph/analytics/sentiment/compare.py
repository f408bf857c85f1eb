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
    scored: pd.DataFrame  # the notes of the groups that are large enough, in the design's order
    design: Design | None


def compare_groups(notes: pd.DataFrame, held: pd.DataFrame) -> Comparison:
    """`notes` has patient, group (categorical), words, tone and judging.

    `held` has the same index, and a column for each attribute to hold equal.
    """
    groups = count_groups(notes)
    scored = notes[notes["group"].isin(groups.index[groups["reason"].isna()])]
    scored = scored.assign(group=scored["group"].cat.remove_unused_categories())
    groups[[*MEASURES["tone"], *MEASURES["judging"], "stratum"]] = np.nan
    design, tests = None, []
    if len(scored):
        codes = scored["group"].cat.codes.to_numpy(np.int64)
        design = Design(scored["patient"].to_numpy(), codes, held.loc[scored.index])
        names = list(scored["group"].cat.categories)
        groups.loc[names, "stratum"] = design.strata + 1
        for measure, columns in MEASURES.items():
            fit = Fit(design, scored[measure].to_numpy(float))
            groups.loc[names, columns] = [fit.estimate(group)[:3] for group in range(len(names))]
            pairs = _pairs(names, design.strata) if scored[measure].nunique() > 1 else ()
            tests += [(measure, names[a], names[b], *fit.estimate(a, b)) for a, b in pairs]
        _mark_tangled(groups, ", ".join(held.columns))
    groups[MEASURES["judging"]] = groups[MEASURES["judging"]].clip(lower=0)
    if not scored["judging"].any():
        # An interval of no width would claim that such wording is never used.
        groups[MEASURES["judging"][1:]] = np.nan
    table = groups.reset_index()[[*GROUP_COLUMNS, "stratum", "reason"]]
    return Comparison(table, _corrected(tests), scored, design)


def _mark_tangled(groups: pd.DataFrame, held: str) -> None:
    """Say which groups stand apart. A score that could be set beside no other would mislead."""
    sizes = groups["stratum"].value_counts(sort=False)
    if len(sizes) == 1:
        return
    for stratum, size in sizes.items():
        members = groups["stratum"] == stratum
        if size == 1:
            groups.loc[members, [*MEASURES["tone"], *MEASURES["judging"]]] = np.nan
            groups.loc[members, "reason"] = (
                f"cannot be told apart from {held}; --adjust none gives its plain score"
            )
        elif stratum != sizes.idxmax():
            names = ", ".join(groups.index[members])
            groups.loc[members, "reason"] = f"compare only {names}: the rest differ in {held}"


def _pairs(names: list[str], strata: np.ndarray) -> Iterator[tuple[int, int]]:
    """Groups that differ in one attribute: "1 / died" is not set against "3 / survived"."""
    values = [name.split(JOIN) for name in names]
    for a, b in combinations(range(len(names)), 2):
        unlike = sum(one != other for one, other in zip(values[a], values[b], strict=True))
        if unlike == 1 and strata[a] == strata[b]:
            yield a, b


def _corrected(tests: list[tuple]) -> pd.DataFrame:
    """Both measures form one family, so the chance of any false report stays at the stated rate."""
    table = pd.DataFrame(tests, columns=DIFFERENCE_COLUMNS)
    table["q"] = corrected_q(table["p"])
    table["differs"] = table["q"] < SIGNIFICANCE
    return table
