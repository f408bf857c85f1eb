import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from chartgraph.analytics.sentiment.compare import compare_groups
from chartgraph.analytics.sentiment.evidence import find_evidence
from chartgraph.analytics.sentiment.groups import make_groups, tidy
from chartgraph.analytics.sentiment.lexicon import clinical_lexicon
from chartgraph.analytics.sentiment.scoring import Scorer
from chartgraph.errors import ChartgraphError


def compare(patients, groups, tones, **held):
    groups = pd.Categorical(np.asarray(groups).astype(str))
    notes = pd.DataFrame({"patient": patients, "group": groups, "tone": tones})
    return compare_groups(notes.assign(words=1, judging=0.0), pd.DataFrame(held, notes.index))


@given(st.integers(10, 40), st.integers(10, 200), st.integers(0, 1000))
def test_scores_are_means_of_patients_and_no_bolder_than_welch(small, large, seed):
    random = np.random.default_rng(seed)
    patients = np.repeat(np.arange(small + large), random.integers(1, 6, small + large))
    tones = random.normal(size=len(patients))
    found = compare(patients, patients >= small, tones)
    means = np.split(pd.Series(tones).groupby(patients).mean().to_numpy(), [small])
    assert list(found.groups["score"]) == pytest.approx([part.mean() for part in means])
    welch = stats.ttest_ind(*means, equal_var=False).confidence_interval()
    test = found.differences.iloc[0]
    assert 0.99 < (test["high"] - test["low"]) / (welch.high - welch.low) < 3


def test_repeating_a_patients_notes_adds_no_certainty():
    patients, tones = np.arange(40), np.random.default_rng(0).normal(size=40)
    once = compare(patients, patients < 20, tones)
    often = compare(patients.repeat(30), (patients < 20).repeat(30), tones.repeat(30))
    assert often.differences["p"][0] == pytest.approx(once.differences["p"][0])


@pytest.mark.parametrize("is_rare", [False, True])
def test_chance_is_seldom_reported_for_very_unequal_groups(is_rare):
    random, patients = np.random.default_rng(1), np.arange(260)
    draws = (random.random((100, 260)) < 0.15) * 1.0 if is_rare else random.normal(size=(100, 260))
    reports = [compare(patients, patients < 10, tones).differences["differs"][0] for tones in draws]
    assert sum(reports) <= 9


def test_a_difference_from_age_goes_and_a_real_one_stays():
    random, patients = np.random.default_rng(2), np.arange(600)
    ward = patients % 2
    age = random.normal(50 + 20 * ward, 12).round()
    tones = -1.0 * (age > 62) + random.normal(0, 0.3, 600)
    assert compare(patients, ward, tones).differences["differs"][0]
    assert not compare(patients, ward, tones, age=age).differences["differs"][0]
    real = compare(patients, ward, tones - 0.3 * ward, age=age).differences.iloc[0]
    assert 0 < real["low"] < 0.3 < real["high"]


def test_ages_that_interleave_can_be_held_equal_and_ages_apart_cannot():
    patients = np.arange(600)
    ward = patients % 2
    tones = np.random.default_rng(4).normal(ward, 1)
    assert compare(patients, ward, tones, age=30.0 + patients % 50).differences["differs"][0]
    apart = compare(patients, ward, tones, age=20.0 + 50 * ward + patients // 30)
    assert apart.differences.empty
    assert apart.groups["reason"].str.contains("told apart from age").all()


def test_groups_are_compared_only_where_note_type_does_not_decide_them():
    patients = np.arange(120)
    groups = np.array(list("abcdef"))[patients % 6]
    types = np.array(["ward", "ward", "ward", "admission", "admission", "scan"])[patients % 6]
    found = compare(patients, groups, np.random.default_rng(3).normal(size=120), note_type=types)
    assert set(found.differences["group"] + found.differences["other"]) == {"ab", "ac", "bc", "de"}
    assert list(found.groups["score"].notna()) == [True] * 5 + [False]
    assert list(found.groups["reason"].notna()) == [False] * 3 + [True] * 3


def test_a_small_group_has_a_reason_and_no_score():
    patients = np.arange(29).repeat(20)
    small = compare(patients, patients < 9, np.zeros(len(patients))).groups.iloc[1]
    assert np.isnan(small["score"])
    assert "fewer than 10 patients" in small["reason"]


def test_contributions_add_up_to_the_difference():
    scorer = Scorer(clinical_lexicon())
    reading = scorer.read(["No distress. Seen.", "Not improving. Seen. Fever."] * 20)
    notes = reading.notes.assign(patient=range(40), group=pd.Categorical(["a", "b"] * 20))
    found = compare_groups(notes, pd.DataFrame(index=notes.index))
    drivers, examples = find_evidence(found, "tone", reading.news, 1, scorer.wording, 0)
    assert drivers["contribution"].sum() == pytest.approx(found.differences["difference"][0])
    expected = {"no distress": "a", "not improving": "b", "fever": "b"}
    assert dict(drivers[["wording", "more_in"]].to_numpy()) == expected
    assert list(examples["wording"].map(expected)) == list(notes["group"][examples["note"]])


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("age", [24, 25, 75, 76, "90+"], ["under 25", "25-49", "50-75", "over 75", "over 75"]),
        ("day", [1, 10, 40], ["1", "10", "15+"]),
        ("outcome", ["Died", "died ", "", None], ["Died", "Died", None, None]),
        ("unit", ["ICU / CCU", "A  /  B"], ["ICU/CCU", "A/B"]),
        ("stage", [1, 2.0, "2"], ["1", "2", "2"]),
        ("insured", [True, False], ["True", "False"]),
        ("weight", range(16), np.repeat(["0 to 3", "4 to 7", "8 to 11", "12 to 15"], 4)),
    ],
)
def test_values_become_groups(name, values, expected):
    groups = make_groups(tidy(pd.Series(values, name=name, dtype=object)).to_frame())
    assert [None if pd.isna(group) else group for group in groups] == list(expected)


def test_too_many_groups_are_refused():
    with pytest.raises(ChartgraphError, match="more than 100 groups"):
        make_groups(pd.DataFrame({"name": [f"n{number}" for number in range(101)]}))
