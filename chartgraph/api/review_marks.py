"""Read a review sheet back, however the marker's spreadsheet saved it."""

import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from chartgraph.analytics.review import RIGHT, WRONG, WRONG_STATUS
from chartgraph.errors import ChartgraphError
from chartgraph.loaders.records import Origin
from chartgraph.loaders.tables import read_rows
from chartgraph.statuses import RELATIONSHIP_OF

_FIELDS = dict.fromkeys(("item", "sample", "count", "status", "correct", "missed", "wrong"), ())
_YES = {"y", "yes", "1", "1.0", "true", "right", "correct", "ok", "\u2713", "\u2714"}
# Not "x", which some use for a tick and others for a fault.
_NO = {"n", "no", "0", "0.0", "false", "wrong", "incorrect", "\u2717", "\u2718"}
_UNSURE = {"", "?", "unsure", "na", "n/a"}
_NOTHING = {"none", "nil", "no", "n", "-", "nothing"}
_ITEM = re.compile(r"m[0-9a-f]+|n[0-9a-f]+-\d+")
_SAMPLE = re.compile(
    r"study (?P<study>.+), seed (?P<seed>\d+), of (?P<types>.+), by (?P<rules>\S+)"
)


class Sample(NamedTuple):
    """How a sheet was drawn. Each row says so, since rows get sorted and split among markers."""

    study: str
    seed: int
    types: str
    rules: str  # the version of the vocabulary and rules that found the mentions

    def __str__(self) -> str:
        return f"study {self.study}, seed {self.seed}, of {self.types}, by {self.rules}"


class Marks(NamedTuple):
    sample: Sample
    mentions: pd.DataFrame
    passages: pd.DataFrame
    unmarked: int


def read_marks(path: Path) -> Marks:
    mentions, passages, samples = {}, {}, set()
    items: set[str] = set()
    for origin, row in read_rows(path, _FIELDS):
        if not any(row.values()):
            continue
        item = row["item"]
        samples.add(_sample(origin, row))
        if item in items:
            raise ChartgraphError(f"{origin} repeats an earlier row. Give each marker a file.")
        items.add(item)
        count = _whole_number(origin, "count", row["count"])
        if item[0] == "m" and row["correct"].lower() not in _UNSURE:
            mentions[item] = (row["status"], count, _mark(origin, row))
        elif item[0] == "n" and row["missed"].lower() not in _UNSURE:
            passages[item] = (item.partition("-")[0], count, *_errors(origin, row, count))
    if len(samples) != 1:
        raise ChartgraphError(
            f"{path.name} must hold the rows of one `review sample`, and no more."
        )
    return Marks(
        samples.pop(),
        pd.DataFrame(mentions.values(), list(mentions), ["status", "population", "mark"]),
        pd.DataFrame(passages.values(), list(passages), ["note", "found", "wrong", "missed"]),
        len(items) - len(mentions) - len(passages),
    )


def _sample(origin: Origin, row: dict[str, str]) -> Sample:
    found = _SAMPLE.fullmatch(row["sample"])
    if not found or not _ITEM.fullmatch(row["item"]):
        raise ChartgraphError(
            f"{origin}: item or sample is not as `review sample` wrote it. Restore it, or "
            "delete the row."
        )
    return Sample(found["study"], int(found["seed"]), found["types"], found["rules"])


def _mark(origin: Origin, row: dict[str, str]) -> str:
    mark = row["correct"].lower().rstrip(".")
    if row["status"] not in RELATIONSHIP_OF:
        raise ChartgraphError(f"{origin}: restore the status. The right one goes under correct.")
    if mark in _YES or mark == row["status"]:
        return RIGHT
    if mark in _NO:
        return WRONG
    if mark in RELATIONSHIP_OF:
        return WRONG_STATUS
    raise ChartgraphError(
        f"{origin}: under correct, write yes, no, or the right status "
        f"({', '.join(RELATIONSHIP_OF)})."
    )


def _errors(origin: Origin, row: dict[str, str], found: int) -> tuple[int, int]:
    wrong, missed = (_how_many(origin, column, row[column]) for column in ("wrong", "missed"))
    if wrong > found:
        raise ChartgraphError(f"{origin}: only {found} mentions are bracketed. Correct `wrong`.")
    return wrong, missed


def _how_many(origin: Origin, column: str, cell: str) -> int:
    """A number, or the wordings themselves in a list."""
    if not cell or cell.lower() in _NOTHING:
        return 0
    if cell[0].isalpha() and cell.lower() not in _YES:
        return sum(bool(wording.strip()) for wording in re.split(r"[;,\n]", cell))
    return _whole_number(origin, column, cell)


def _whole_number(origin: Origin, column: str, cell: str) -> int:
    if not (number := re.fullmatch(r"(\d{1,12})([.,]0{1,2})?", cell)):
        raise ChartgraphError(f"{origin}: {column} must be a whole number, such as 0 or 2.")
    return int(number[1])
