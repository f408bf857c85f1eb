import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.views.report.disclosure import all_cells_large, band, rests_on_many, safe_steps


def test_no_band_pins_down_a_small_count():
    for total in range(11, 130):
        alike = {}
        for count in range(11, total + 1):
            alike.setdefault(band(count, total), []).append(count)
        for shown, counts in alike.items():
            assert shown.low <= min(counts) <= max(counts) <= (shown.high or total)
            not_counted = {total - count for count in counts}
            assert not_counted - set(range(1, 11)), (total, shown)


@given(st.lists(st.integers(0, 60), min_size=1, max_size=8))
def test_the_steps_shown_stand_well_apart(counts):
    counts.sort(reverse=True)
    steps = safe_steps(counts)
    assert all(step in (None, count) for step, count in zip(steps, counts, strict=True))
    shown = [step for step in steps if step is not None]
    assert all(-np.diff([*shown, 0]) >= 11)
    assert (steps[-1] is not None) == (counts[-1] >= 11)


def test_withholding_an_odds_ratio_does_not_itself_betray_a_small_cell():
    total, second = 400, 200
    withheld = {}
    for both in range(20, 60):
        for first in range(both, 90):
            if all_cells_large(both, first, second, total):
                assert first - both >= 11
            else:
                withheld.setdefault((band(both), band(first)), set()).add(first - both)
    assert withheld
    assert all(cells - set(range(1, 11)) for cells in withheld.values())


@given(st.lists(st.floats(0.1, 20), min_size=1, max_size=10), st.integers(11, 500))
def test_a_rate_that_rests_on_few_patients_is_withheld(rates, patients):
    values = np.pad(rates, (0, patients - len(rates)))
    high = values.mean() + 1.96 * values.std(ddof=1) / np.sqrt(patients)
    assert not rests_on_many(values.mean(), high, patients)
    assert rests_on_many(1.0, 1.2, 200)
