"""What goes into the report, and the parts that it is built from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from chartgraph.commands import command_for
from chartgraph.views.report.disclosure import Band, band

Run = Mapping[str, Any]
WITHHELD = "withheld"


@dataclass(frozen=True)
class Findings:
    """Exact and private. The page sees only the sections that are made from it."""

    study: str
    recipe: str
    steps: Sequence[Mapping[str, Any]]
    definition: Mapping[str, Any]
    attributes: pd.DataFrame
    runs: Sequence[Run]
    tables: Mapping[str, Mapping[str, pd.DataFrame]]  # by analysis, then by name
    synthetic: bool

    @property
    def patients(self) -> int:
        return int(self.steps[-1]["patients"])

    def runs_of(self, analysis: str) -> list[Run]:
        return [run for run in self.runs if run["analysis"] == analysis]

    def out_of_date(self, analysis: str) -> bool:
        return any(run["out_of_date"] for run in self.runs_of(analysis))

    def patient_band(self, count: int) -> Band:
        return band(int(count), self.patients)


class Cell(NamedTuple):
    """`order` is what a click on the header sorts by. It is in the page, so is never a count."""

    text: str
    order: float | None = None
    colour: str | None = None
    bar: float | None = None  # from 0 to 1
    interval: tuple[float, ...] | None = None  # low, estimate and high, then zero, from 0 to 1


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    ordered: bool = False  # the order of its rows has a meaning, so it cannot be sorted


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    tables: Sequence[Table] = field(default_factory=list)
    out_of_date: bool = False
    network: Any = None


def band_cell(counted: Band) -> Cell:
    return Cell(str(counted), counted.low)


def figure(value: float) -> str:
    """Two significant digits: more would claim too much, and could be solved for counts."""
    if pd.isna(value):
        return ""
    rounded = float(f"{value:.2g}")
    text = f"{rounded:,.0f}" if abs(rounded) >= 10 or isinstance(value, int) else f"{rounded:#.2g}"
    return text.replace("-", "\u2212")


def figure_cell(value: float) -> Cell:
    return Cell("") if pd.isna(value) else Cell(figure(value), float(f"{value:.2g}"))


def estimate_cell(value: float, low: float, high: float) -> Cell:
    cell = figure_cell(value)
    if pd.isna(low):
        return cell
    return cell._replace(text=f"{cell.text} ({figure(low)} to {figure(high)})")


def share_cell(share: float) -> Cell:
    if pd.isna(share):
        return Cell("")
    return Cell(f"{share:.2f}", round(share, 2), bar=round(share, 2))


def interval_cells(frame: pd.DataFrame, column: str) -> list[Cell]:
    """Estimates with their `low` and `high`, drawn on one scale that takes in zero."""
    left, right = min(frame["low"].min(), 0), max(frame["high"].max(), 0)
    cells = []
    for value, low, high in frame[[column, "low", "high"]].itertuples(index=False):
        cell = estimate_cell(value, low, high)
        if right > left and not pd.isna(low):
            places = (round((each - left) / (right - left), 2) for each in (low, value, high, 0))
            cell = cell._replace(interval=tuple(places))
        cells.append(cell)
    return cells


def q_cell(q: float) -> Cell:
    if pd.isna(q):
        return Cell("")
    for limit in (0.001, 0.01, 0.05):
        if q < limit:
            return Cell(f"< {limit}", limit)
    rounded = float(f"{q:.1g}")
    return Cell(f"{rounded:.2g}", 1 + rounded)


def p_in_words(p: float) -> str:
    text = q_cell(p).text
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def label(value: Any) -> str:
    """An attribute's value, in words."""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    return {"True": "yes", "False": "no"}.get(text, text)


def not_run(findings: Findings, title: str, analysis: str) -> Section:
    command = command_for(analysis, findings.study, findings.recipe)
    return Section(title, [f"Not analysed. To add this part, run: {command}"])
