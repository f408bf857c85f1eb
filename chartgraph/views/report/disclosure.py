"""How the report gives counts, so that none of 1 to 10 patients can be read or worked out.

Only the steps of the selection are exact, and they stand at least 11 apart. Every other count is
a band, so what is left when one is taken from another is a range that takes in 0 or reaches past
10. Nothing says whether a row was left out, so what the rows leave of a total may always be 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

FEWEST = 11
TOO_FEW = f"under {FEWEST}"
_BAND = 10


class Band(NamedTuple):
    low: int
    high: int | None  # None for the top band

    def __str__(self) -> str:
        if self.low < FEWEST:
            return TOO_FEW
        return f"{self.low:,} or more" if self.high is None else f"{self.low:,}\u2013{self.high:,}"

    def share_of(self, total: int) -> str:
        """From the band's ends, since a share of the true count would give it away."""
        low = 100 * self.low // total
        if self.high is None:
            return f"{low}% or more"
        return f"{low}\u2013{-(-100 * self.high // total)}%"


def band(count: int, total: int | None = None) -> Band:
    """Where the `total` is shown, the top band is wide enough to hide how many are not counted."""
    if count < FEWEST:
        return Band(0, FEWEST - 1)
    if total is not None and count >= (top := _floor(total - FEWEST)):
        return Band(top, None)
    return Band(_floor(count), _ceiling(count))


def safe_steps(counts: Sequence[int]) -> list[int | None]:
    """The falling counts of a selection, with None for each that is too near the next one shown."""
    shown: list[int | None] = []
    below = 0
    for count in reversed(counts):
        safe = count - below >= FEWEST
        shown.append(count if safe else None)
        below = count if safe else below
    return shown[::-1]


def all_cells_large(both: int, first: int, second: int, total: int) -> bool:
    """Whether a two-by-two table may have its odds ratio shown, which can be solved for a cell."""
    cells = (both, first - both, second - both, total - first - second + both)
    # What the bands say each is at least. Were a cell known not to be 0, withholding only when it
    # is small would say that it lies from 1 to 10, so the ratio is then withheld whatever its size.
    least = (
        _floor(first) - _ceiling(both),
        _floor(second) - _ceiling(both),
        total - _ceiling(first) - _ceiling(second) + _floor(both),
    )
    return min(cells) >= FEWEST and not any(0 < each < FEWEST for each in least)


def rests_on_many(mean: float, high: float, patients: int) -> bool:
    """Whether a rate may be shown: a mean and its error bound how many patients are above 0."""
    signal, noise = (1.96 * mean) ** 2, (high - mean) ** 2
    return mean > 0 and patients * signal >= FEWEST * ((patients - 1) * noise + signal)


def _ceiling(count: int) -> int:
    return count // _BAND * _BAND + _BAND - 1


def _floor(count: int) -> int:
    return max(count // _BAND * _BAND, FEWEST)
