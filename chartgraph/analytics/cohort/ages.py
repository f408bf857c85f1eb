"""A patient's age, from whichever of its sources the data has."""

import pandas as pd

# MIMIC hides ages over 89 by moving the birth date some 300 years back.
_MASKED_AGE = 200
_OLDEST_SHOWN = 90


def ages_on(patients: pd.DataFrame, dates: pd.Series) -> pd.Series:
    """Years on each patient's date: by `birth_date`, else `age`, else `birth_year`."""
    known = patients.reindex(columns=["birth_date", "age", "birth_year"])
    born = pd.to_datetime(known.birth_date).dt
    on = dates.reindex(patients.index).dt
    before_birthday = on.month * 100 + on.day < born.month * 100 + born.day
    by_birth_date = on.year - born.year - before_birthday
    as_loaded = _years(known.age)
    by_birth_year = on.year - pd.to_numeric(known.birth_year, errors="coerce")
    ages = by_birth_date.astype(float).fillna(as_loaded).fillna(by_birth_year)
    return ages.mask(ages > _MASKED_AGE, _OLDEST_SHOWN).where(ages >= 0)


def _years(ages: pd.Series) -> pd.Series:
    """Ages written as 64, "64 years" or "90+". A band such as "60-69" is no age."""
    number = r"(?i)^[>=\s]*(\d+(?:\.\d+)?)\s*(?:\+|y[a-z/. -]*)?$"
    return pd.to_numeric(ages.astype(str).str.extract(number)[0])
