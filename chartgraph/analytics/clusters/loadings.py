"""How strongly each symptom belongs to its one cluster."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

_MANY_CLUSTERS = 30
_SETTLED = 0.02


@dataclass(frozen=True)
class Loadings:
    """By symptom. A cluster's weights are a unit vector, and a weight of 0 is no cluster."""

    cluster: np.ndarray
    weight: np.ndarray
    count: int

    @classmethod
    def of(cls, cluster: np.ndarray, weight: np.ndarray) -> "Loadings":
        """Clusters of fewer than two are dropped, and the rest numbered without gaps."""
        kept = np.bincount(cluster, weight > 0) > 1
        length = np.where(kept, np.sqrt(np.bincount(cluster, weight**2)), np.inf)
        number = np.maximum(kept.cumsum() - 1, 0)
        return cls(number[cluster], weight / length[cluster], int(kept.sum()))

    @property
    def labels(self) -> np.ndarray:
        return np.where(self.weight > 0, self.cluster, -1)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.cluster[self.weight > 0], minlength=self.count)

    @cached_property
    def peakedness(self) -> np.ndarray:
        return self.totals(self.weight**3)

    def members(self) -> list[np.ndarray]:
        labels = self.labels
        return [np.flatnonzero(labels == number) for number in range(self.count)]

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each cluster, the weighted sum of its members' values."""
        return np.bincount(self.cluster, self.weight * values, self.count)

    def times(self, matrix: np.ndarray) -> np.ndarray:
        """For each cluster, the weighted sum of its members' rows."""
        return self._matrix @ matrix

    def is_near(self, other: "Loadings") -> bool:
        stayed = self.cluster == other.cluster
        moved = np.where(stayed, self.weight - other.weight, np.maximum(self.weight, other.weight))
        return self.count == other.count and bool(np.abs(moved).max() < _SETTLED)

    @cached_property
    def _matrix(self) -> np.ndarray | sparse.csc_array:
        if self.count <= _MANY_CLUSTERS:
            return (self.cluster == np.arange(self.count)[:, None]) * self.weight
        columns = np.arange(len(self.weight) + 1)
        return sparse.csc_array(
            (self.weight, self.cluster, columns), (self.count, len(columns) - 1)
        )
