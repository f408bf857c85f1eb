"""Between the driver's rows and frames."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import pandas as pd


def joined(rows: Iterable[Sequence[Any]], column: int) -> list[Any]:
    """Large reads send a row a patient, with lists. This is one column's lists, end to end."""
    return list(chain.from_iterable(row[column] for row in rows))


def with_nulls(table: pd.DataFrame) -> pd.DataFrame:
    """A missing value becomes None: no property in the graph, and null in JSON."""
    return table.astype(object).where(table.notna(), None)


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return with_nulls(table).to_dict("records")


def lists(table: pd.DataFrame) -> list[list[Any]]:
    return with_nulls(table).to_numpy().tolist()
