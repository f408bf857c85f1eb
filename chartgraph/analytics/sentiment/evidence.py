"""The wordings that drive a difference between two groups, and sentences that hold them."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from chartgraph.analytics.sentiment.compare import Comparison

WORDINGS_A_DIFFERENCE = 8
SENTENCES_A_WORDING = 3
DRIVER_COLUMNS = ["measure", "group", "other", "wording", "sign", "contribution", "more_in"]
EXAMPLE_COLUMNS = ["measure", "group", "wording", "sign", "note", "start", "end"]


def find_evidence(
    comparison: Comparison,
    measure: str,
    sentences: pd.DataFrame,
    scale: float,
    name_of: Callable[[int], str],
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The drivers and examples of each reported difference in one measure.

    `sentences` is the measure's frame in a `Reading`, whose `note` is in the index of the compared
    notes. Over all wordings, the contributions add up to the adjusted difference.
    """
    notes, design = comparison.scored, comparison.design
    reported = comparison.differences.query("differs and measure == @measure")
    if design is None or reported.empty:
        return pd.DataFrame(columns=DRIVER_COLUMNS), pd.DataFrame(columns=EXAMPLE_COLUMNS)

    rows = notes.index.get_indexer(sentences["note"])
    sentences, rows = sentences[rows >= 0], rows[rows >= 0]
    # Codes start at 1, so that the sign can ride on them.
    columns, signed = pd.factorize(sentences["wording"] * sentences["sign"])
    values = scale * sentences["sign"].to_numpy() / notes["sentences"].to_numpy()[rows]
    parts = sparse.csr_array((values, (rows, columns)), shape=(len(notes), len(signed)))
    shares = pd.DataFrame(
        design.scores_of_parts(parts), index=signed, columns=notes["group"].cat.categories
    )

    found = []
    for pair in reported.itertuples():
        contributions = shares[pair.group] - shares[pair.other]
        toward = contributions * np.sign(pair.difference)
        for code in toward[toward > 1e-9].nlargest(WORDINGS_A_DIFFERENCE).index:
            more_in = pair.group if contributions[code] * code > 0 else pair.other
            row = (abs(code), np.sign(code), contributions[code], more_in)
            found.append((measure, pair.group, pair.other, *row))
    drivers = pd.DataFrame(found, columns=DRIVER_COLUMNS)

    held = sentences.assign(group=notes["group"].array[rows], patient=notes["patient"].array[rows])
    examples = _examples(held, drivers, seed).assign(measure=measure)[EXAMPLE_COLUMNS]
    return (
        drivers.assign(wording=drivers["wording"].map(name_of)),
        examples.assign(wording=examples["wording"].map(name_of)),
    )


def _examples(sentences: pd.DataFrame, drivers: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Drawn at random, each from another patient, so that they are typical and not the best."""
    keys = ["group", "wording", "sign"]
    wanted = drivers[["more_in", "wording", "sign"]].drop_duplicates().set_axis(keys, axis=1)
    sentences = sentences[sentences["wording"].isin(wanted["wording"])]
    drawn = sentences.sample(frac=1, random_state=seed).drop_duplicates([*keys, "patient"])
    drawn = drawn.groupby(keys, observed=True).head(SENTENCES_A_WORDING)
    return drawn.astype({"group": str}).merge(wanted, on=keys)
