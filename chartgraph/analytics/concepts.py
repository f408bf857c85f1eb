"""What the vocabulary says of a corpus's concepts: their tags and their ancestors."""

import numpy as np
import pandas as pd
from scipy import sparse


def tagged(concepts: pd.DataFrame, tag: str) -> np.ndarray:
    return np.array([tag in tags for tags in concepts["tags"]], bool)


def related(concepts: pd.DataFrame, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For two lists of concepts, which pairs are one concept, or a concept and its ancestor."""
    above = lineage(concepts)
    return ((above + above.T)[rows][:, columns].toarray() > 0) | (rows[:, None] == columns)


def lineage(concepts: pd.DataFrame) -> sparse.csr_array:
    """Concepts x concepts: 1 at each ancestor."""
    above = concepts["ancestors"].reset_index(drop=True).explode().dropna()
    places = above.index.to_numpy(), above.to_numpy(int)
    return sparse.csr_array((np.ones(len(above), np.float32), places), shape=(len(concepts),) * 2)
