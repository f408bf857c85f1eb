"""Figures of associations, and of the cohort that they came from."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from chartgraph.views.figure import journal_style
from chartgraph.views.palette import CLUSTER_COLOURS, UNCLUSTERED_COLOUR

SYMPTOMS_A_CONCEPT = 5
_MOST_ROWS = 40
_BLUE, _ORANGE = CLUSTER_COLOURS[:2]


def association_figures(tables: Mapping[str, pd.DataFrame], recipe: str) -> dict[str, Figure]:
    """Figures with nothing to show are left out."""
    with journal_style():
        return _draw(tables, recipe)


def _draw(tables: Mapping[str, pd.DataFrame], recipe: str) -> dict[str, Figure]:
    edges = tables["associations"]
    # The paper's recipe tests nothing, so all of its pairs are drawn.
    shown = edges[edges["supported"].fillna(True)]
    drawn = {
        f"{str(kind).replace(' ', '_')}_associations": _scores(rows.head(_MOST_ROWS), recipe)
        for kind, rows in shown.groupby("kind")
    }
    drugs = shown[shown["before"] + shown["after"] > 0]
    if len(drugs):
        drawn["before_and_after_drugs"] = _before_and_after(drugs.head(_MOST_ROWS))
    if len(tables["top_diagnoses"]):
        drawn["top_diagnoses"] = _top_diagnoses(tables["top_diagnoses"])
    drawn["notes_per_patient"] = _notes_per_patient(tables["notes_per_patient"])
    return drawn


def _scores(edges: pd.DataFrame, recipe: str) -> Figure:
    edges = edges.sort_values("concept", kind="stable")
    figure, axes = _rows(_pairs(edges) + " (" + edges["patients"].astype(str) + ")")
    rows = np.arange(len(edges))
    axes.hlines(rows, edges["low"], edges["high"], color=_BLUE)
    axes.plot(edges["score"], rows, "o", color=_BLUE, markersize=4)
    axes.axvline(0, color=UNCLUSTERED_COLOUR, linewidth=0.8)
    measure = "Added chance that a day's notes give the symptom,\nwith its 95% interval"
    axes.set_xlabel("Cosine of the skip-gram vectors" if recipe == "paper" else measure)
    figure.suptitle(f"Symptoms associated with each {edges['kind'].iloc[0]} (patients with both)")
    return figure


def _before_and_after(edges: pd.DataFrame) -> Figure:
    edges = edges.sort_values("concept", kind="stable")
    figure, axes = _rows(_pairs(edges))
    rows = np.arange(len(edges))
    axes.barh(rows, -edges["before"].astype(int), color=_BLUE, label="there before the drug")
    axes.barh(rows, edges["after"].astype(int), color=_ORANGE, label="new after it")
    axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Patients")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _top_diagnoses(diagnoses: pd.DataFrame) -> Figure:
    figure, axes = _rows(diagnoses["code"] + " " + diagnoses["name"].fillna("").str[:60])
    axes.barh(np.arange(len(diagnoses)), diagnoses["patients"], color=_BLUE)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Patients")
    figure.suptitle("The commonest coded diagnoses")
    return figure


def _notes_per_patient(counts: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(5, 3))
    axes = figure.subplots()
    most = counts["notes"].max()
    step = most // 30 + 1
    bins = np.arange(0.5, most + step + 0.5, step).tolist()
    axes.hist(counts["notes"], bins, weights=counts["patients"], color=_BLUE, edgecolor="white")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="Notes in the chart", ylabel="Patients")
    return figure


def _pairs(edges: pd.DataFrame) -> pd.Series:
    return edges["concept"].str[:40] + ": " + edges["symptom"].str[:30]


def _rows(labels: pd.Series) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, 1.2 + 0.2 * len(labels)))
    axes = figure.subplots()
    axes.set_yticks(np.arange(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    return figure, axes
