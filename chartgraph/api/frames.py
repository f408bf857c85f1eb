"""Between the driver's rows and frames."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import pandas as pd


def joined(rows: Iterable[Sequence[Any]], column: int) -> list[Any]:
    """Large reads send a row a patient, with lists. This is one column's lists, end to end."""
    return list(chain.from_iterable(row[column] for row in rows))


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A missing value becomes None: no property in the graph, and null in JSON."""
    return table.astype(object).where(table.notna(), None).to_dict("records")
