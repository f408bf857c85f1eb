"""Turn attributes into groups of notes."""

import numpy as np
import pandas as pd

from chartgraph.errors import ChartgraphError

FEWEST_PATIENTS = 10
MOST_GROUPS = 100
# Joins the values of two attributes in a group's name: "3 / died".
JOIN = " / "
AGE, DAY = "age", "day"
AGE_BANDS = {"under 25": 0, "25-49": 25, "50-75": 50, "over 75": 76}
DAY_BANDS = {str(day): day for day in range(1, 15)} | {"15+": 15}
# A number with more values than this is cut into quarters.
MOST_NUMBERS = 12


def tidy(values: pd.Series) -> pd.Series:
    """Numbers as numbers, dates as years, and text with one spelling for Died, died and DIED."""
    codes, distinct = pd.factorize(values)
    texts = pd.Series([str(getattr(value, "year", value)).strip() for value in distinct], dtype=str)
    texts = texts.where(texts != "")
    # De-identified ages are written 90+ or >89.
    numbers = pd.to_numeric(texts.str.strip("+> ") if values.name == AGE else texts, "coerce")
    if numbers.count() == texts.count():
        plain = numbers.astype(float).where(np.isfinite)
    else:
        plain = texts.groupby(texts.str.casefold()).transform("min")
    return plain.reindex(codes).set_axis(values.index).rename(values.name)


def make_groups(attributes: pd.DataFrame) -> pd.Series:
    """Each note's group, as ordered categories; missing where an attribute is."""
    codes = np.zeros(len(attributes), np.int64)
    names: list[tuple[str, ...]] = [()]
    for attribute in attributes:
        levels = _levels(attributes[attribute]).remove_unused_categories()
        if len(levels.categories) * len(names) > MOST_GROUPS:
            raise ChartgraphError(
                f"{', '.join(attributes)} would give more than {MOST_GROUPS} groups. "
                "Compare by an attribute with fewer values."
            )
        known = (codes >= 0) & (levels.codes >= 0)
        codes = np.where(known, codes * len(levels.categories) + levels.codes, -1)
        names = [(*name, level) for name in names for level in levels.categories]
    groups = pd.Categorical.from_codes(codes, [JOIN.join(name) or "all" for name in names])
    return pd.Series(groups, attributes.index)


def count_groups(notes: pd.DataFrame) -> pd.DataFrame:
    """Each group's size, and the reason if it can have no score."""
    counts = notes.groupby("group", observed=True).agg(
        patients=("patient", "nunique"), notes=("patient", "size"), words=("words", "sum")
    )
    too_few = f"too small: fewer than {FEWEST_PATIENTS} patients"
    reasons = [too_few if count < FEWEST_PATIENTS else None for count in counts["patients"]]
    counts["reason"] = pd.Series(reasons, counts.index, dtype=object)
    return counts.set_axis(counts.index.astype(str))


def _levels(values: pd.Series) -> pd.Categorical:
    if not pd.api.types.is_float_dtype(values):
        # No value may hold JOIN, at which names are split again.
        return pd.Categorical(values.str.replace(" +/ +", "/", regex=True))
    if bands := {AGE: AGE_BANDS, DAY: DAY_BANDS}.get(str(values.name)):
        return pd.cut(values, [*bands.values(), np.inf], right=False, labels=list(bands)).array
    if values.nunique() <= MOST_NUMBERS:
        return pd.Categorical(values).rename_categories(lambda number: f"{number:.15g}")
    edges = np.unique(values.quantile([0.25, 0.5, 0.75], interpolation="lower"))
    quarters = pd.Series(np.searchsorted(edges, values), values.index).where(values.notna())
    ranges = values.groupby(quarters).agg(["min", "max"])
    names = [f"{low:.15g} to {high:.15g}" for low, high in ranges.to_numpy()]
    return pd.Categorical(quarters).rename_categories(names)
