"""Charts as rows of days, and what lies within a window of each day."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from chartgraph.analytics.associations.evidence import Evidence
from chartgraph.analytics.corpus import Corpus

DEFAULT_WINDOW = 30
MAX_WINDOW = 36_500

# Days of all charts lie on one axis, with each track further from the next than any window
# reaches. A patient's dated notes are one track, and each undated note is a track of its own.
_TRACK = 2**24


@dataclass(frozen=True)
class Days:
    """One row for each day on which a patient has notes, patient by patient and in order.

    An event is a day or a code. It is near the days from `first` up to, not including, `last`.
    """

    patient: np.ndarray  # numbered in a shuffled order, so that any stretch is a random sample
    time: np.ndarray
    size: np.ndarray  # days x measures of how much was written
    noted: sparse.csr_array  # days x features
    events: sparse.csr_array  # events x features
    first: np.ndarray
    last: np.ndarray
    window: int
    unplaced_codes: int

    @property
    def day_of_event(self) -> np.ndarray:
        """Each day itself, then for each code the middle of the days that it is near."""
        count = len(self.time)
        return np.concatenate([np.arange(count), (self.first + self.last - 1)[count:] // 2])

    def groups(self, count: int) -> Iterator[slice]:
        """The rows of up to `count` random groups of whole patients."""
        patients = np.linspace(0, self.patient[-1] + 1, count + 1)
        bounds = np.unique(np.searchsorted(self.patient, patients))
        return map(slice, bounds[:-1], bounds[1:])

    def near(self, rows: slice) -> sparse.csr_array:
        """Days x features: 1 where the feature is noted or coded within the window."""
        own = np.flatnonzero((self.first >= rows.start) & (self.first < rows.stop))
        reach = spans(
            self.first[own] - rows.start, self.last[own] - rows.start, rows.stop - rows.start
        )
        return ones(reach.T.tocsr() @ self.events[own])


def lay_out_days(corpus: Corpus, evidence: Evidence, window: int, seed: int) -> Days:
    notes = corpus.notes
    shuffled = np.random.default_rng(seed).permutation(len(corpus.patients))
    owner = shuffled[notes["patient"].to_numpy()].astype(np.int64)
    apart = np.where(notes["date"].isna(), np.arange(len(notes)) + 1, 0)
    track = np.unique(owner * (len(notes) + 1) + apart, return_inverse=True)[1]
    time, example, day_of = np.unique(
        track * _TRACK + _day_numbers(notes["date"]), return_index=True, return_inverse=True
    )
    patient = owner[example]
    width = len(evidence.features)
    noted = incidence(day_of[evidence.noted["note"]], evidence.noted["feature"], (len(time), width))
    first, last = within(time, time, -window, window)

    coded = evidence.coded
    code_first, code_last, unplaced = _reach_of_codes(
        shuffled[coded["patient"]], coded["date"], patient, time, apart[example] == 0, window
    )
    placed = np.flatnonzero(code_last > code_first)
    codes = incidence(placed, coded["feature"].to_numpy()[placed], (len(coded), width))[placed]

    notes_of_day = np.bincount(day_of)
    size = np.column_stack([
        np.bincount(owner)[patient],
        last - first,
        notes_of_day,
        1 + np.bincount(day_of, notes["length"].fillna(0).to_numpy(float)),
    ])  # fmt: skip
    return Days(
        patient=patient,
        time=time,
        size=np.log(size),
        noted=noted,
        events=sparse.vstack([noted, codes], format="csr"),
        first=np.concatenate([first, code_first[placed]]),
        last=np.concatenate([last, code_last[placed]]),
        window=window,
        unplaced_codes=unplaced,
    )


def within(time: np.ndarray, at: np.ndarray, start: int, end: int) -> tuple[np.ndarray, np.ndarray]:
    """The range of rows from `start` to `end` days after each moment, both included."""
    return np.searchsorted(time, at + start), np.searchsorted(time, at + end, side="right")


def spans(first: np.ndarray, last: np.ndarray, width: int) -> sparse.csr_array:
    """A matrix whose every row is 1 from its `first` column up to its `last`."""
    lengths = last - first
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    columns = np.arange(offsets[-1]) + np.repeat(first - offsets[:-1], lengths)
    values = np.ones(len(columns), np.float32)
    return sparse.csr_array((values, columns, offsets), shape=(len(first), width))


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix that is 1 at each of these places, however often it is listed."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return ones(sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape))


def summing(owners: np.ndarray, count: int | None = None) -> sparse.csr_array:
    """The matrix that adds up the rows of each owner."""
    shape = owners.max() + 1 if count is None else count, len(owners)
    return incidence(owners, np.arange(len(owners)), shape)


def ones(matrix: sparse.csr_array) -> sparse.csr_array:
    """Turn a matrix of counts, in place, into one of presence."""
    matrix.data[:] = 1
    return matrix


def _day_numbers(dates: pd.Series) -> np.ndarray:
    days = dates.to_numpy("datetime64[D]")
    return np.where(np.isnat(days), 0, days.astype(np.int64)) + _TRACK // 2


def _reach_of_codes(
    owner: np.ndarray,
    dates: pd.Series,
    patient: np.ndarray,
    time: np.ndarray,
    dated: np.ndarray,
    window: int,
) -> tuple[np.ndarray, np.ndarray, int]:
    """The range of days near each code, and how many codes no date could place.

    Without a date on both sides, a code covers a chart only if that chart fits in one window.
    """
    start, end = within(patient, owner, 0, 0)
    dated_days = np.bincount(patient, dated).astype(int)[owner]
    by_date = dates.notna().to_numpy() & (dated_days > 0)
    # A chart's dated days come before its undated ones.
    short = time[start + np.maximum(dated_days - 1, 0)] - time[start] <= window
    at = time[start] // _TRACK * _TRACK + _day_numbers(dates)
    first, last = within(time, at, -window, window)
    return (
        np.where(by_date, first, start),
        np.where(by_date, last, np.where(short, end, start)),
        int(np.sum(~by_date & ~short)),
    )
