"""Symptoms placed on a page: the network, and the map of their vectors."""

import textwrap
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox
from sklearn.manifold import TSNE

from chartgraph.views.palette import CLUSTER_COLOURS, UNCLUSTERED_COLOUR, cluster_colour

MAX_DRAWN = 90
MAX_LINES = 250
_MARKERS = "osD^vP"  # past twelve clusters the colours repeat, and the shape tells them apart
# Where a name may go from its point, in order of preference; and how many points further out.
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_FURTHER = (0, 10, 22)


def network(
    symptoms: pd.DataFrame, edges: pd.DataFrame, clusters: pd.DataFrame, seed: int, by_counts: bool
) -> Figure:
    shown = _commonest(symptoms)
    edges = edges[edges["symptom"].isin(shown["symptom"]) & edges["other"].isin(shown["symptom"])]
    if not by_counts:
        edges = edges[(edges["q"] < 0.05) & (edges["correlation"] > 0)]
    weight = edges["notes" if by_counts else "correlation"].astype(float).nlargest(MAX_LINES)
    ends = edges.loc[weight.index, ["symptom", "other"]].to_numpy()
    place = _rings(shown, ends, seed)
    figure, axes = _page(len(shown))
    lines = [(place[first], place[second]) for first, second in ends]
    widths = 0.3 + 3 * weight / weight.max()
    axes.add_collection(
        LineCollection(lines, linewidths=widths, color="#8A9099", alpha=0.55, zorder=1)
    )
    cut = f", the {MAX_LINES} strongest lines" if len(edges) > MAX_LINES else ""
    meaning = "notes that hold both" if by_counts else "correlation beyond chance, q < 0.05"
    axes.set_title(
        f"Symptom network{_part(shown, symptoms)}{cut}\nLine width: {meaning}. Area: patients."
    )
    _draw_symptoms(
        figure, axes, shown, np.array([place[name] for name in shown["symptom"]]), clusters
    )
    return figure


def embedding_map(symptoms: pd.DataFrame, clusters: pd.DataFrame, seed: int) -> Figure:
    shown = _commonest(symptoms[symptoms["embedding"].map(any)])
    tsne = TSNE(
        perplexity=np.clip(len(shown) / 3, 1, 30),
        metric="cosine",
        method="exact",
        random_state=seed,
    )
    figure, axes = _page(len(shown))
    axes.set_title(
        f"Map of symptom vectors by t-SNE{_part(shown, symptoms)}\nOnly nearness has meaning."
    )
    _draw_symptoms(
        figure, axes, shown, tsne.fit_transform(np.array(shown["embedding"].tolist())), clusters
    )
    return figure


def _commonest(symptoms: pd.DataFrame) -> pd.DataFrame:
    """As many as a page can name, the clustered ones first."""
    ranked = symptoms.assign(alone=symptoms["cluster"].isna())
    return ranked.sort_values(["alone", "patients"], ascending=[True, False]).head(MAX_DRAWN)


def _part(shown: pd.DataFrame, symptoms: pd.DataFrame) -> str:
    return f" ({len(shown)} of {len(symptoms)} symptoms)" if len(shown) < len(symptoms) else ""


def _page(symptoms: int) -> tuple[Figure, Axes]:
    width = 7.2 if symptoms <= 45 else 10
    figure = Figure(figsize=(width, width))
    axes = figure.subplots()
    axes.set_axis_off()
    axes.margins(0.14, 0.07)
    return figure, axes


def _rings(shown: pd.DataFrame, ends: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Each cluster is a ring, and rings that share lines lie near each other."""
    group = dict(zip(shown["symptom"], shown["cluster"].fillna(0).astype(int), strict=True))
    members = shown["symptom"].groupby(shown["symptom"].map(group)).agg(list)
    radius = np.array([max(len(names) / 5.5, 0.7) for names in members])
    linked = nx.empty_graph(members.index)
    linked.add_edges_from((group[first], group[second]) for first, second in ends)
    layout = nx.spring_layout(linked, seed=seed)
    centres = _packed(np.array([layout[number] for number in members.index]), radius + 0.9)
    return {
        name: centre + size * np.array([np.sin(angle), np.cos(angle)])
        for names, centre, size in zip(members, centres, radius, strict=True)
        for name, angle in zip(
            names, np.linspace(0.3, 0.3 + 2 * np.pi, len(names), endpoint=False), strict=True
        )
    }


def _packed(centres: np.ndarray, radius: np.ndarray) -> np.ndarray:
    """Draw circles to the middle while pushing apart those that overlap."""
    for pull in np.r_[np.linspace(0.03, 0, 300), np.zeros(100)]:
        apart = centres[:, None] - centres
        distance = np.linalg.norm(apart, axis=2) + 1e-9
        overlap = np.maximum(radius[:, None] + radius - distance, 0)
        centres = (1 - pull) * centres + 0.3 * (apart * (overlap / distance)[..., None]).sum(axis=1)
    return centres


def _style(number: int) -> dict[str, Any]:
    if not number:
        return {"color": UNCLUSTERED_COLOUR, "marker": "o"}
    marker = _MARKERS[(number - 1) // len(CLUSTER_COLOURS) % len(_MARKERS)]
    return {"color": cluster_colour(number), "marker": marker}


def _draw_symptoms(
    figure: Figure, axes: Axes, shown: pd.DataFrame, points: np.ndarray, clusters: pd.DataFrame
) -> None:
    numbers = shown["cluster"].fillna(0).to_numpy(int)
    areas = (15 + 200 * shown["patients"] / shown["patients"].max()).to_numpy(float)
    names = {0: "In no cluster"} | {
        row.cluster: f"{row.cluster}. {textwrap.shorten(row.name, 52, placeholder='…')}"
        for row in clusters.itertuples()
    }
    handles = []
    for number in sorted(set(numbers), key=lambda number: (not number, number)):
        style, own = _style(number), numbers == number
        axes.scatter(
            points[own, 0], points[own, 1], s=areas[own], edgecolors="white", zorder=2, **style
        )
        handles.append(Line2D([], [], linestyle="", label=names[number], **style))
    columns = 2 if figure.get_figwidth() < 8 else 3
    axes.legend(
        handles=handles, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, fontsize=7.5
    )
    axes.autoscale_view()
    _name_points(figure, axes, shown["symptom"].tolist(), points, np.sqrt(areas) / 2 + 1.5)


def _name_points(
    figure: Figure, axes: Axes, names: list[str], points: np.ndarray, radii: np.ndarray
) -> None:
    """Put each name at the nearest place where it covers least, with a line to it if far."""
    figure.draw_without_rendering()
    per_point = figure.dpi / 72
    middles = axes.transData.transform(points) / per_point
    taken = [Bbox([middle - r, middle + r]) for middle, r in zip(middles, radii - 1.5, strict=True)]
    sides = np.tile(_SIDES, (len(_FURTHER), 1))
    further = np.repeat(_FURTHER, len(_SIDES))[:, None]
    for name, point, middle, radius in zip(names, points, middles, radii, strict=True):
        text = axes.annotate(
            textwrap.fill(name, 16, break_long_words=False, max_lines=3, placeholder="…"),
            point,
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=7,
            in_layout=False,
            path_effects=[withStroke(linewidth=1.8, foreground="white")],
        )
        half = np.array(text.get_window_extent().size) / per_point / 2
        corners = sides / np.linalg.norm(sides, axis=1, keepdims=True) * (radius + further)
        offsets = corners + sides * half
        boxes = [Bbox([middle + offset - half, middle + offset + half]) for offset in offsets]
        best = int(np.argmin([box.count_overlaps(taken) for box in boxes]))
        taken.append(boxes[best])
        text.set_position(offsets[best])
        if further[best]:
            end = axes.transData.inverted().transform((middle + corners[best]) * per_point)
            axes.plot(*np.array([point, end]).T, "k:", lw=0.5, zorder=1, scalex=False, scaley=False)
