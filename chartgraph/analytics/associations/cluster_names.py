"""Clusters as they are stored: one row each, named for their commonest members."""

import pandas as pd

from chartgraph.analytics.associations.similar import Likeness

_NAMED_MEMBERS = 3


def describe_clusters(likeness: Likeness, concepts: pd.DataFrame) -> pd.DataFrame:
    """Columns: kind, number, name, stability, and lists of the members' ids and stabilities."""
    members = (
        likeness.members.merge(likeness.embeddings[["concept", "patients"]])
        .join(concepts[["id", "name"]], on="concept")
        .sort_values(["patients", "name"], ascending=[False, True])
    )
    clusters = members.groupby(["kind", "number"], as_index=False)
    return clusters.agg(
        name=("name", _name),
        stability=("stability", "mean"),
        members=("id", list),
        stabilities=("stability", lambda values: values.dropna().tolist()),
    )


def _name(names: pd.Series) -> str:
    more = len(names) - _NAMED_MEMBERS
    return ", ".join(names.iloc[:_NAMED_MEMBERS]) + (f" and {more} more" if more > 0 else "")
