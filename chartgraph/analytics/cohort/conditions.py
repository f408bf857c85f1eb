"""Conditions on attributes (age>=18, stage=III,IV) and windows of days (0..365)."""

import datetime as dt
import difflib
import math
import operator
import re
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from chartgraph.errors import ChartgraphError

_CONDITION = re.compile(r"\s*([^<>=!]*[^<>=!\s])\s*(>=|<=|!=|<>|==|=|<|>)\s*([^<>=\s].*?)\s*")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SAME_VALUE = {
    "female": "f", "male": "m", "yes": "true", "y": "true", "no": "false", "n": "false",
}  # fmt: skip


class Condition(NamedTuple):
    text: str
    attribute: str
    comparison: str  # =, !=, <, <=, > or >=
    value: str

    def holds(self, values: pd.Series) -> pd.Series:
        """A missing value meets no condition, not even `!=`."""
        known = values.dropna()
        if self.comparison in _ORDERINGS:
            met = self._compare(known)
        else:
            plain = known.map(_plain)
            met = plain.isin(self._listed(plain)) == (self.comparison == "=")
        return met.reindex(values.index, fill_value=False).astype(bool)

    def rarest(self, values: pd.Series, patients: pd.Series) -> int:
        """The fewest patients that one of the values typed points to: for an id, one."""
        if self.comparison in _ORDERINGS and not self.attribute.lower().endswith(("id", "mrn")):
            return int(patients.nunique())
        plain = values.dropna().map(_plain)
        holders = patients[plain.index].groupby(plain).nunique()
        return int(holders.reindex(self._listed(plain), fill_value=0).min())

    def _listed(self, plain: pd.Series) -> list[str]:
        """A value may hold a comma; otherwise commas part several."""
        whole = _plain(self.value)
        return [whole] if (plain == whole).any() else list(map(_plain, self.value.split(",")))

    def _compare(self, known: pd.Series) -> pd.Series:
        compare = _ORDERINGS[self.comparison]
        if re.fullmatch(r"\d{4}-\d\d-\d\d", self.value):
            kind, limit = "dates", pd.Timestamp(parse_date(self.value))
            values = pd.to_datetime(known.astype(str), format="ISO8601", errors="coerce")
        else:
            kind, limit = "numbers", pd.to_numeric(self.value, errors="coerce")
            values = pd.to_numeric(known.astype(str), errors="coerce")
        if pd.isna(limit) or (len(known) and values.isna().all()):
            raise ChartgraphError(
                f"'{self.text}' does not compare {kind}. With < or >, use a number or a date like "
                f"2024-03-25; for words, list them, as in {self.attribute}=A,B."
            )
        return compare(values, limit)


def is_condition(text: str) -> bool:
    return bool(re.search("[<>=]", text))


def parse_condition(text: str) -> Condition:
    if not (match := _CONDITION.fullmatch(text)):
        raise ChartgraphError(
            f"'{text}' is not a condition. Write it like sex=F or \"age>=18\"; the quotes keep "
            "the shell from taking > for its own."
        )
    attribute, comparison, value = match.groups()
    comparison = {"==": "=", "<>": "!="}.get(comparison, comparison)
    return Condition(text, attribute, comparison, value.strip("'\""))


def parse_days(text: str) -> tuple[float, float]:
    """The first and last day from the index. An end that is left out is open."""
    if not (match := re.fullmatch(r"\s*([-+]?\d{1,6})?\s*\.\.\s*([-+]?\d{1,6})?\s*", text)):
        raise ChartgraphError(f"'{text}' is not a range of days. Write it like 0..365 or -30..0.")
    first = int(match[1]) if match[1] else -math.inf
    last = int(match[2]) if match[2] else math.inf
    if first > last:
        raise ChartgraphError(f"The days '{text}' run backwards. Put the earlier day first.")
    return first, last


def parse_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text.strip())
    except ValueError as error:
        raise ChartgraphError(f"'{text}' is not a date. Write it like 2024-03-25.") from error


def find_attribute(typed: str, attributes: Iterable[str]) -> str | None:
    """The attribute meant, whatever the letter case, spaces and underscores."""
    return next((name for name in attributes if _letters(name) == _letters(typed)), None)


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest names, if there are any."""
    nearest = difflib.get_close_matches(typed, list(names))
    return f" Did you mean {' or '.join(nearest)}?" if nearest else ""


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _plain(value: object) -> str:
    """The form in which two spellings of one value are equal."""
    text = str(value).strip().casefold().removesuffix(" 00:00:00")
    return _SAME_VALUE.get(text) or re.sub(r"^(-?\d+)\.0+$", r"\1", text)
