"""The dates of a table: what only a whole column, or the kind of column, can tell."""

import datetime as dt
import re

from chartgraph.loaders.dates import AmbiguousDateError, Moment, order_of, parse_moment
from chartgraph.loaders.tables import Table
from chartgraph.loaders.values import BadCellError, is_missing
from chartgraph.messages import log

ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}
# What databases write where a date may not be empty.
_PLACEHOLDERS = frozenset(
    dt.date.fromisoformat(day)
    for day in ("0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "9999-12-31")
)
# Read as Excel's, the day numbers of SAS, Stata and R fall before this year.
_FIRST_LIKELY_YEAR = 1980


class DateColumns:
    def __init__(self, table: Table, order: str | None) -> None:
        self.table, self.given_order = table, order
        self._orders: dict[int, str] = {}
        self._with_placeholders: set[int] = set()

    def moment(self, column: int, cell: str) -> Moment:
        moment = self._parse(column, cell)
        if moment[0] not in _PLACEHOLDERS:
            return moment
        if column not in self._with_placeholders:
            self._with_placeholders.add(column)
            cited = self.table.cite(column, cell)
            log.warning(f"{self.table.name}: {cited} is a placeholder, and is taken as no date.")
        return None, None

    def moment_of_care(self, column: int, cell: str) -> Moment:
        """Unlike a birth, care is recent, which shows whose day numbers these are."""
        date, time = self.moment(column, cell)
        if date and date.year < _FIRST_LIKELY_YEAR and re.fullmatch(r"\d{5}([.,]\d+)?", cell):
            raise BadCellError(
                f"{self.table.cite(column, cell)} is a day of {date.year} as Excel counts, but "
                "SAS, Stata and R count from other years. Export the dates like 2024-03-25."
            )
        return date, time

    def _parse(self, column: int, cell: str) -> Moment:
        """The whole column settles the order of day and month, when first needed."""
        order = self.given_order or self._orders.get(column)
        try:
            return parse_moment(cell, order)
        except AmbiguousDateError:
            self._orders[column] = self._decide_order(column, cell)
            return self._parse(column, cell)
        except (ValueError, OverflowError) as error:
            if is_missing(cell):
                return None, None
            how = f", {ORDER_NAMES[order]} (--date-order)" if order else ""
            raise BadCellError(
                f"{self.table.cite(column, cell)} cannot be read as a date{how}. "
                "Write it like 2024-03-25, or leave it blank."
            ) from error

    def _decide_order(self, column: int, cell: str) -> str:
        order = order_of(self.table.values(column))
        if order is None:
            raise BadCellError(
                f"{self.table.cite(column, cell)} may have the day or the month first, and no date "
                "in the column settles it. Say which with --date-order dmy or --date-order mdy."
            )
        header = self.table.header[column].strip()
        log.info(f'{self.table.name}: the dates in "{header}" are read {ORDER_NAMES[order]}.')
        return order
