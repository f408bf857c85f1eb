import datetime as dt
import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.analytics.cohort.ages import ages_on
from chartgraph.analytics.cohort.codes import parse_codes
from chartgraph.analytics.cohort.conditions import parse_condition, parse_days
from chartgraph.errors import ChartgraphError


def holds(typed, stored):
    return any(each.holds(*stored.split()) for each in parse_codes(typed))


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("C18-C20", "ICD10 C18,ICD10 C18.7,ICD10 C20", "HCPCS C1887,ICD10 C17.9,ICD10 C21.0"),
        ("c18 \u2013 20", "ICD10 C19", "ICD10 C21"),
        ("153-154", "ICD9 153.0,ICD9 154.8", "ICD9 155.0,RXNORM 153,ICD9PROC 15.3,CPT 15350"),
        ("e119", "ICD10 E11.9", "ICD10 E11.65"),
        ("E11.x; 250.xx", "ICD10 E11.65,ICD9 250.00", "ICD10 E10.9,ICD9 251.0"),
        ("C18.* C19.-", "ICD10 C18.2,ICD10 C19", "ICD10 C20"),
        ("C18.2-C18.7", "ICD10 C18.2,ICD10 C18.7", "ICD10 C18.1,ICD10 C18.9"),
        ("C18-C20.9", "ICD10 C20", "ICD10 C21"),
        ("E80-E88", "ICD10 E84.9", "ICD9 E849.0"),
        ("E849.0", "ICD9 E849.0", "ICD10 E84.90"),
        ("ICD-9:V58.1", "ICD9 V58.11", "ICD10 V58.1XXA"),
        ("435", "ICD9 435.9", "RXNORM 435"),
        ("rxnorm:435", "RXNORM 435", "RXNORM 4350,ICD9 435"),
        ("J9000-J9999", "HCPCS J9263", "HCPCS J8999"),
        ("4548-4,718-7", "LOINC 4548-4,LOINC 718-7", "LOINC 4549-4,ICD9 718.7"),
        ("ATC:L01", "ATC L01XA03", "ICD10 L01.0"),
        ("99.25", "ICD9PROC 99.25", "ICD9 992.5"),
        ("363406005", "SNOMED 363406005", "SNOMED 3634060051"),
    ],
)
def test_what_codes_hold(typed, inside, outside):
    assert all(holds(typed, stored) for stored in inside.split(","))
    assert not any(holds(typed, stored) for stored in outside.split(","))


@pytest.mark.parametrize("typed", ["", "C20-C18", "C18-154", "cancer"])
def test_wrong_codes_are_refused(typed):
    with pytest.raises(ChartgraphError):
        parse_codes(typed)


@given(st.lists(st.integers(1, 999), min_size=3, max_size=3), st.sampled_from(["", ".0", ".99"]))
def test_a_range_of_categories_is_the_numbers_between(numbers, decimals):
    *ends, category = numbers
    low, high = sorted(ends)
    inside = holds(f"{low:03}-{high:03}", f"ICD9 {category:03}{decimals}")
    assert inside == (low <= category <= high)


@given(st.text("CEVX0189.-,:*<>=! a", max_size=12))
def test_any_text_is_parsed_or_refused(text):
    for parse in (parse_codes, parse_condition, parse_days):
        try:
            assert parse(text)
        except ChartgraphError as error:
            assert str(error)


@pytest.mark.parametrize(
    ("condition", "values", "expected"),
    [
        ("age >= 18", [17, 18.0, "100", None], [1, 2]),
        ("sex=female", ["F", "M", None], [0]),
        ("sex!=F", ["F", "M", None], [1]),
        ("stage=iii, IV", ["II", "III", "IV"], [1, 2]),
        ("race=Asian, other", ["Asian, other", "White"], [0]),
        ("stage=3", [3.0, 30.0, "3"], [0, 2]),
        ("diabetes=yes", [True, False], [0]),
        ("born<2000-01-01", [dt.date(1999, 12, 31), dt.date(2000, 1, 1), None], [0]),
    ],
)
def test_conditions(condition, values, expected):
    met = parse_condition(condition).holds(pd.Series(values, dtype=object))
    assert met.index[met].tolist() == expected


def test_words_have_no_order():
    with pytest.raises(ChartgraphError, match="list them"):
        parse_condition("stage>=III").holds(pd.Series(["II", "IV"]))


def test_days():
    assert parse_days("-30..0") == (-30, 0)
    assert parse_days("1..") == (1, math.inf)


def test_age_comes_from_the_best_source():
    patients = pd.DataFrame(
        [
            {"birth_date": dt.date(2000, 6, 2), "age": 50},
            {"birth_date": dt.date(2000, 6, 1)},
            {"age": "90+"},
            {"birth_year": 1980},
            {"birth_date": dt.date(1718, 1, 1)},
            {"age": "60-69"},
        ]
    )
    ages = ages_on(patients, pd.Series(pd.Timestamp("2018-06-01"), index=patients.index))
    assert ages.fillna(-1).tolist() == [17, 18, 90, 38, 90, -1]
