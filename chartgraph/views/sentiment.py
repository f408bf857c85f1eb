"""Pictures of the tone and language of groups.

`groups` has the stored properties of each group; `levels` has its value of each attribute.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.ndimage import gaussian_filter

from chartgraph.views.palette import cluster_colour

_TONE = "Good less bad news, as a share of sentences"
_JUDGING = "Sentences in 100 that judge the patient"
_MARKERS = "osD^v"
_PANELS_ACROSS = 5
_PANEL_INCHES = 2.1


def default_figures(groups: pd.DataFrame, levels: pd.DataFrame) -> dict[str, Figure]:
    figures = {}
    for name, label, columns in (
        ("tone", _TONE, ["score", "low", "high"]),
        ("judging", _JUDGING, ["judging", "judging_low", "judging_high"]),
    ):
        figures[name] = Figure(figsize=(6, 3.8))
        axes = figures[name].subplots()
        _draw_scores(axes, groups[columns], levels, groups["stratum"])
        if groups.dropna(subset="score")["stratum"].nunique() > 1:
            figures[name].suptitle("Not comparable across a break: see the table's reason", size=8)
        axes.set(ylabel=label, title=f"{name.capitalize()}, with 95% intervals")
    return figures


def paper_figures(groups: pd.DataFrame, levels: pd.DataFrame) -> dict[str, Figure]:
    scores = Figure(figsize=(9, 3.8))
    whole, equal = scores.subplots(1, 2, sharey=True)
    one_stratum = pd.Series(1, groups.index)
    _draw_scores(whole, groups[["score"] * 3], levels, one_stratum)
    _draw_scores(equal, groups[["equal_score", "equal_min", "equal_max"]], levels, one_stratum)
    whole.set(ylabel="The paper's score", title="On all of each group's words")
    equal.set_title(f"On {groups['equal_words'].max():,.0f} words each: mean and range over seeds")
    return {
        "paper_score": scores,
        "paper_density": _density_grid(groups, levels),
        "paper_tsne": _tsne_grid(groups, levels),
    }


def _across_and_within(levels: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Days run along the page, whichever attribute was named first."""
    first, *rest = sorted(levels, key=lambda name: name != "day")
    return levels[first], levels[rest[0]] if rest else pd.Series("", levels.index)


def _in_order(values: pd.Series) -> list[str]:
    names = list(values.unique())
    return sorted(names, key=lambda day: (len(day), day)) if values.name == "day" else names


def _draw_scores(
    axes: Axes, estimates: pd.DataFrame, levels: pd.DataFrame, strata: pd.Series
) -> None:
    """`estimates` has three columns: the value, and the ends of its bar. No line joins strata."""
    has_score = estimates.iloc[:, 0].notna()
    across, within = _across_and_within(levels[has_score])
    names, series = _in_order(across), _in_order(within)
    legend = {}
    for (name, _), rows in within.groupby([within, strata]).groups.items():
        number = series.index(name)
        value, low, high = estimates.loc[rows].to_numpy(float).T
        shift = (number - (len(series) - 1) / 2) * min(0.1, 0.6 / len(series))
        legend[name] = axes.errorbar(
            across[rows].map(names.index) + shift,
            value,
            [np.maximum(value - low, 0), np.maximum(high - value, 0)],
            color=cluster_colour(number + 1),
            marker=_MARKERS[number % len(_MARKERS)],
            markersize=4,
            linestyle="-" if across.name == "day" else "none",
        )
    slanted: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    is_crowded = len(names) * max(map(len, names)) > 60
    axes.set_xticks(range(len(names)), names, **(slanted if is_crowded else {}))
    axes.set(xlim=(-0.5, len(names) - 0.5), xlabel=_spoken(across.name))
    axes.axhline(0, color="0.8", linewidth=0.8, zorder=0)
    if within.name is not None:
        handles = [legend[name] for name in series]
        axes.legend(
            handles, series, title=_spoken(within.name), loc="upper left", bbox_to_anchor=(1, 1)
        )


def _spoken(attribute: object) -> str:
    return "Day of stay" if attribute == "day" else str(attribute).replace("_", " ").capitalize()


def _grid(groups: pd.DataFrame, levels: pd.DataFrame) -> tuple[Figure, Iterator[tuple[Axes, Any]]]:
    """A panel for each group with a model: two attributes give the columns and the rows."""
    groups = groups[groups["score"].notna()]
    across, within = _across_and_within(levels.loc[groups.index])
    if within.name is None:
        rows, columns = np.divmod(np.arange(len(groups)), _PANELS_ACROSS)
    else:
        rows, columns = (values.map(_in_order(values).index) for values in (within, across))
    shape = (max(rows) + 1, max(columns) + 1)
    figure = Figure(
        figsize=(max(shape[1] * _PANEL_INCHES, 4), shape[0] * (_PANEL_INCHES + 0.3) + 0.3)
    )
    cells = figure.add_gridspec(*shape)
    panels = [figure.add_subplot(cells[place]) for place in zip(rows, columns, strict=True)]
    for axes, name in zip(panels, groups["group"], strict=True):
        axes.set(xticks=[], yticks=[], title=name, box_aspect=1)
    return figure, zip(panels, groups.itertuples(), strict=True)


def _density_grid(groups: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, panels = _grid(groups, levels)
    for axes, group in panels:
        counts, x, y = np.histogram2d(group.pca_x, group.pca_y, bins=60)
        # The square root, or the crowd of rare words at the centre would hide all else.
        density = np.sqrt(gaussian_filter(counts.T, 2))
        axes.contourf(x[:-1], y[:-1], density, levels=10, cmap="Blues")
        axes.set_xlabel(f"PC 1: {group.explained[0]:.1%} of variance")
        axes.set_ylabel(f"PC 2: {group.explained[1]:.1%}")
    figure.suptitle("Density of words; each panel has axes of its own")
    return figure


def _tsne_grid(groups: pd.DataFrame, levels: pd.DataFrame) -> Figure:
    figure, panels = _grid(groups, levels)
    for axes, group in panels:
        colours = [cluster_colour(number) for number in group.tsne_cluster]
        size = 120 / math.sqrt(len(colours))
        axes.scatter(group.tsne_x, group.tsne_y, size, colours, linewidths=0, rasterized=True)
        axes.set_xlabel(f"{group.complexity:.0f} clusters, {len(colours):,} words")
    figure.suptitle("t-SNE map of words, by cluster")
    return figure
