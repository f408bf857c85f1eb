"""Charts of a clustering: the choice of k, stability, note types and patient attributes."""

import math

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from chartgraph.views.palette import CLUSTER_COLOURS, UNCLUSTERED_COLOUR, cluster_colour

MAX_NOTE_TYPES = 15
ROWS_A_PANEL = 60


def choice_of_k(scores: pd.DataFrame, chosen: int) -> Figure:
    figure = Figure(figsize=(5, 3.2))
    axes = figure.subplots()
    if "dunn" in scores:
        for number, (method, own) in enumerate(scores.groupby("method", sort=False), 1):
            own = own.sort_values("k")
            axes.plot(
                own["k"], own["dunn"], "o-", ms=3, lw=1, color=cluster_colour(number), label=method
            )
        axes.set_ylabel("Dunn index")
    else:
        seen = scores[scores["resamples"] > 0]
        axes.bar(
            seen["k"], 100 * seen["resamples"] / seen["resamples"].sum(), color=UNCLUSTERED_COLOUR
        )
        axes.set_xlim(min(seen["k"].min(), chosen) - 1.5, max(seen["k"].max(), chosen) + 1.5)
        axes.set_ylabel("Resamples of the patients (%)")
        axes.set_title("Before unstable members are left out", fontsize=9)
    axes.axvline(chosen, color="black", linestyle=":", label=f"Reported: {chosen}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Number of clusters")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    return figure


def stability(symptoms: pd.DataFrame, clusters: pd.DataFrame) -> Figure:
    members = symptoms.dropna(subset="cluster").sort_values(
        ["cluster", "stability"], ascending=[True, False]
    )
    whole = members["cluster"].map(clusters.set_index("cluster")["stability"])
    panels = math.ceil(len(members) / ROWS_A_PANEL)
    rows = math.ceil(len(members) / panels)
    figure = Figure(figsize=(4.6 * panels, 1.3 + 0.15 * rows))
    for panel, axes in enumerate(figure.subplots(1, panels, squeeze=False)[0]):
        part = members.iloc[panel * rows : (panel + 1) * rows]
        heights = np.arange(len(part))
        axes.barh(heights, part["stability"], color=[cluster_colour(n) for n in part["cluster"]])
        axes.plot(whole[part.index], heights, "|", color="black", clip_on=False)
        names = [f"{_short(row.symptom)} ({row.cluster})" for row in part.itertuples()]
        axes.set_yticks(heights, names, fontsize=7)
        axes.set(xlim=(0, 1), ylim=(rows - 0.4, -0.6), xlabel="Stability")
    figure.suptitle(
        "Bar: resamples that keep a symptom in its cluster\nLine: the cluster's mean Jaccard index",
        fontsize=9,
    )
    return figure


def note_types(types: pd.DataFrame) -> Figure:
    names, notes = types["type"].map(_short).tolist(), types["notes"].tolist()
    if len(names) > MAX_NOTE_TYPES + 1:
        names[MAX_NOTE_TYPES:] = [f"{len(names) - MAX_NOTE_TYPES} other types"]
        notes[MAX_NOTE_TYPES:] = [sum(notes[MAX_NOTE_TYPES:])]
    figure = Figure(figsize=(5, 0.9 + 0.22 * len(names)))
    axes = figure.subplots()
    axes.bar_label(
        axes.barh(range(len(names)), notes, color=CLUSTER_COLOURS[0]), fmt="{:,.0f}", padding=2
    )
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel("Notes")
    return figure


def attributes(patients: pd.DataFrame) -> Figure:
    names, rows = patients["attribute"].unique(), patients["cluster"].nunique()
    across = min(len(names), 3)
    down = math.ceil(len(names) / across)
    figure = Figure(figsize=(0.8 + 2.4 * across, down * (1.5 + 0.24 * rows)))
    for position, name in enumerate(names):
        axes = figure.add_subplot(down, across, position + 1)
        own = patients[patients["attribute"] == name]
        (_means if own["level"].isna().all() else _shares)(axes, own)
        groups = own.drop_duplicates("cluster")
        labels = [f"{row.cluster} (n = {row.patients:,})" for row in groups.itertuples()]
        axes.set_yticks(groups["cluster"], labels if position % across == 0 else groups["cluster"])
        axes.set_ylim(rows + 0.6, 0.4)
        axes.set_title(_short(name), loc="left", fontweight="bold")
    figure.supylabel("Cluster", fontsize=9)
    return figure


def _means(axes: Axes, own: pd.DataFrame) -> None:
    for row in own.astype({"mean": float, "sd": float}).itertuples():
        axes.errorbar(
            row.mean, row.cluster, xerr=row.sd, fmt="o", color=cluster_colour(row.cluster)
        )
    axes.set_xlabel("Mean and SD")


def _shares(axes: Axes, own: pd.DataFrame) -> None:
    shares = own.pivot(index="cluster", columns="level", values="percent").astype(float)
    shades = colormaps["cividis"](np.linspace(0.1, 0.9, shares.shape[1]))
    starts = shares.cumsum(axis=1) - shares
    for level, shade in zip(shares, shades, strict=True):
        axes.barh(shares.index, shares[level], left=starts[level], color=shade, edgecolor="white")
    axes.set(xlim=(0, 100), xlabel="Patients (%)")
    below = (0.5, -0.42 / (0.3 + 0.24 * len(shares)))
    bars, levels = [bars[0] for bars in axes.containers], [_short(level) for level in shares]
    axes.legend(bars, levels, loc="upper center", bbox_to_anchor=below, ncols=2, fontsize=7)


def _short(name: object) -> str:
    text = str(name)
    return text if len(text) <= 34 else text[:33] + "…"
