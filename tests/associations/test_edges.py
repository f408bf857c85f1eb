from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.analytics.associations.default import find_associations
from chartgraph.errors import NotEnoughDataError
from tests.associations.charts import NAMES, corpus_of, for_patients

BACKGROUND = for_patients("yz", (0, "cancer rash"))


def edges_of(notes, codes=(), window=30):
    edges = find_associations(*corpus_of(notes + BACKGROUND, codes), window).edges
    found = {(e.role, NAMES[e.source], NAMES[e.target]): e for e in edges.itertuples()}
    del found["disease", "cancer", "rash"]
    return found


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("flu cough", [("disease", "flu", "cough")]),
        ("~asthma cough", [("disease", "asthma", "cough")]),
        ("^asthma cough", [("family", "asthma", "cough")]),
        ("smoking cough", [("social", "smoking", "cough")]),
        ("~smoking cough", [("social", "smoking", "cough")]),
        ("lisinopril cough", [("medication", "lisinopril", "cough")]),
        ("~flu ~lisinopril -smoking ?asthma !diabetes -cancer cough", []),
        ("flu -cough ?nausea !pain ~headache ^rash", []),
        ("flu unwell", []),
        ("migraine headache pain", []),
    ],
)
def test_what_counts(words, expected):
    assert list(edges_of(for_patients("ab", (0, words)))) == expected


def test_an_edge_needs_two_patients_however_many_notes():
    notes = [("a", day, "flu cough") for day in range(50)] + [("b", 0, "flu"), ("c", 0, "cough")]
    assert not edges_of(notes)


@pytest.mark.parametrize(("day", "paired"), [(-30, True), (30, True), (31, False), (3650, False)])
def test_a_pair_falls_within_the_window(day, paired):
    assert bool(edges_of(for_patients("ab", (0, "cough"), (day, "asthma")))) == paired
    coded = for_patients("ab", (day, "asthma"), (day, "flu"))
    assert len(edges_of(for_patients("ab", (0, "cough")), coded)) == paired


def test_undated_notes_pair_only_with_themselves():
    notes = for_patients("ab", (None, "flu cough"), (None, "nausea"), (0, "pain"))
    assert list(edges_of(notes)) == [("disease", "flu", "cough")]


def test_an_undated_code_counts_only_in_a_short_chart(caplog):
    codes = for_patients("ab", (None, "asthma"))
    assert edges_of(for_patients("ab", (0, "cough"), (30, "")), codes)
    assert edges_of(for_patients("ab", (None, "cough")), codes)
    assert not edges_of(for_patients("ab", (0, "cough"), (31, "")), codes)
    assert "2 coded diagnoses were left out" in caplog.text


def test_a_symptom_before_a_drug_is_told_from_one_after():
    takers = for_patients(
        [f"t{n}" for n in range(40)], (0, "pain"), (5, "lisinopril"), (15, "pain cough")
    )
    others = for_patients([f"o{n}" for n in range(60)], (0, ""), (5, ""), (15, ""))
    edges = edges_of(takers + others)
    pain, cough = (edges["medication", "lisinopril", name] for name in ("pain", "cough"))
    assert (pain.before, pain.after, pain.order) == (40, 0, "before")
    assert (cough.before, cough.after, cough.order) == (0, 40, "after")


def test_a_drug_does_not_take_the_symptoms_of_its_disease():
    notes = for_patients([f"t{n}" for n in range(150)], (0, "asthma lisinopril cough"))
    notes += for_patients([f"u{n}" for n in range(150)], (0, "asthma cough"))
    notes += for_patients([f"o{n}" for n in range(300)], (0, "nausea"))
    edges = edges_of(notes)
    assert edges["disease", "asthma", "cough"].score > 0.9
    assert not edges["medication", "lisinopril", "cough"].supported


def test_a_disease_and_its_kind_do_not_split_the_credit():
    notes = for_patients([f"t{n}" for n in range(100)], (0, "diabetes type2 nausea"))
    edges = edges_of(notes + for_patients([f"o{n}" for n in range(300)], (0, "")))
    for name in ("diabetes", "type2"):
        assert edges["disease", name, "nausea"].score > 0.9
        assert edges["disease", name, "nausea"].supported


def test_two_long_charts_that_agree_are_not_a_finding():
    notes = for_patients("ab", *((day, "asthma cough") for day in range(200)))
    notes += for_patients([f"o{n}" for n in range(60)], *((day, "") for day in range(100)))
    edge = edges_of(notes)["disease", "asthma", "cough"]
    assert edge.patients == 2
    assert edge.low < 0
    assert not edge.supported


@pytest.mark.parametrize("words", ["", "cough", "flu", "-flu -cough"])
def test_too_little_data_is_said(words):
    with pytest.raises(NotEnoughDataError):
        find_associations(*corpus_of(for_patients("ab", (0, words))))


@given(
    st.lists(
        st.tuples(
            st.sampled_from("abcd"),
            st.none() | st.integers(-20, 20),
            st.sets(st.sampled_from(["flu", "asthma", "cough", "pain"])).map(sorted).map(" ".join),
        ),
        max_size=25,
    ),
    st.integers(0, 12),
)
def test_patients_are_counted_as_by_trying_every_two_notes(notes, window):
    expected = defaultdict(set)
    for one, (patient, day, words) in enumerate(notes):
        for two, (other, other_day, other_words) in enumerate(notes):
            dated = None not in (day, other_day)
            if one == two or (patient == other and dated and abs(day - other_day) <= window):
                for disease in {"flu", "asthma"} & set(words.split()):
                    for symptom in {"cough", "pain"} & set(other_words.split()):
                        expected["disease", disease, symptom].add(patient)
    edges = edges_of(notes, window=window)
    counted = {pair: len(patients) for pair, patients in expected.items() if len(patients) > 1}
    assert {pair: edge.patients for pair, edge in edges.items()} == counted
    assert all(e.low <= e.score <= e.high and np.isfinite(e.q) for e in edges.values())
