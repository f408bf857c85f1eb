"""A table's other columns: a property name and one type for each."""

import re
from collections.abc import Collection
from typing import NamedTuple

from chartgraph.loaders.dates import looks_like_date, parse_moment
from chartgraph.loaders.headers import snake_case
from chartgraph.loaders.identifying import is_identifying_value
from chartgraph.loaders.records import Origin
from chartgraph.loaders.tables import Table
from chartgraph.loaders.values import is_missing, keyword, parse_number, tidy
from chartgraph.messages import log

_LINKS = {"id", "patient_id", "encounter_id", "fingerprint", "study", "recipe", "run"}
DECLARED = {
    "notes": {*_LINKS, "date", "time", "type", "text", "source", "length", "copied_spans", "tone"},
    "patients": {*_LINKS, "sex", "birth_date", "birth_year", "age", "death_date", "index_date"},
    "encounters": {*_LINKS, "start", "end", "start_time", "end_time", "outcome"},
}

# Digits in these name something rather than count it: 153.10 is not 153.1.
_LABEL_NAME = re.compile(r"(^|_)(id|csn|icd\d*|dx)(_|$)")
_DATE_NAME = re.compile(r"(^|_)(date|dt|dttm|dob|dod|datetime)(_|$)|(time|date)$")
_NEARLY_A_NUMBER = re.compile(r"[-<>(]?[1-9][\d.,]*( \S{1,6}|[-%)+])?")
_REMEMBERED_VALUES = 1_000


class Attribute(NamedTuple):
    column: int
    name: str
    kind: str  # text, number, whole number, true or false, date; or identifying


def property_name(header: str, column: int, taken: Collection[str]) -> str:
    name = snake_case(header)[:100]
    if not name or name[0].isdigit():
        name = f"column_{name or column + 1}"
    while name in taken:
        name += "_column"
    return name


def type_columns(table: Table, names: dict[int, str]) -> list[Attribute]:
    """Give each column the narrowest type that all its cells fit."""
    columns = {index: _Column(name) for index, name in names.items()}
    undecided = dict(columns)
    for number, cells, is_data in table.rows() if columns else ():
        settled = [i for i, column in undecided.items() if is_data and column.settled_by(cells[i])]
        for index in settled:
            if undecided.pop(index).was_spoilt:
                log.warning(
                    f'{Origin(table.name, number)}: the cell in "{table.header[index].strip()}" is '
                    "no plain number or date, so that whole column is loaded as text."
                )
        if not undecided:
            break
    for index, column in undecided.items():
        if column.decimals == {3} and column.kind.endswith("number"):
            log.warning(
                f'{table.name}: in "{table.header[index].strip()}", a point as in 1.250 is read as '
                "a decimal point. If it marks thousands, remove it."
            )
    return [Attribute(index, column.name, column.kind) for index, column in columns.items()]


class _Column:
    def __init__(self, name: str) -> None:
        self.name = name
        self.kinds: list[str] | None = None  # those that every cell so far fits, the best first
        self.seen: set[str] = set()
        self.decimals: set[int] = set()  # how many digits follow the point
        self.was_spoilt = False  # it became text, though it may well be meant as numbers

    @property
    def kind(self) -> str:
        return self.kinds[0] if self.kinds else "text"

    def settled_by(self, cell: str) -> bool:
        """Take in one more cell, and say whether later ones can still change the type."""
        if cell in self.seen:
            return False
        if len(self.seen) < _REMEMBERED_VALUES:
            self.seen.add(cell)
        cell = tidy(cell)
        if is_missing(cell):
            return False
        if self.kinds is None and is_identifying_value(cell):
            self.kinds = ["identifying"]
            return True
        if "." in cell:
            self.decimals.add(0 if cell.startswith("0") else len(cell.rpartition(".")[2]))
        candidates = self._candidates()
        self.was_spoilt = bool(self.kinds or (candidates and _NEARLY_A_NUMBER.fullmatch(cell)))
        self.kinds = [kind for kind in candidates if self._fits(cell, kind)]
        return not self.kinds

    def _candidates(self) -> Collection[str]:
        if self.kinds is not None:
            return self.kinds
        if _LABEL_NAME.search(self.name) and not _DATE_NAME.search(self.name):
            return ()
        return ("date", "whole number", "number", "true or false")

    def _fits(self, cell: str, kind: str) -> bool:
        if kind == "date":
            return looks_like_date(cell) or self._is_day_number(cell)
        if kind == "true or false":
            return keyword(cell) in ("true", "false")
        number = parse_number(cell)
        return number is not None and (kind == "number" or (number % 1 == 0 and abs(number) < 1e15))

    def _is_day_number(self, cell: str) -> bool:
        try:
            return bool(_DATE_NAME.search(self.name) and parse_moment(cell))
        except ValueError:
            return False
