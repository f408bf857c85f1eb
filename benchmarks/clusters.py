"""Symptom clusters: the default recipe beside the paper's and Ward's method on phi."""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from benchmarks.planted_clusters import Design, agreement, all_labels, as_survey, plant
from chartgraph.analytics.clusters.baseline import same_cluster
from chartgraph.analytics.clusters.comparison import compare_networks
from chartgraph.analytics.clusters.counts import note_matrix, sum_rows
from chartgraph.analytics.clusters.default import find_clusters
from chartgraph.analytics.clusters.paper.recipe import paper_clusters
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.clusters.settings import DefaultSettings, PaperSettings
from chartgraph.analytics.corpus import Corpus, keep_notes

# The first five have a strength at which Ward on phi, told the true k, scores about .45.
PLANTED = {
    "19 symptoms": Design(1000, 19, 4, strength=1.3),
    "40 symptoms": Design(2000, 40, 6, strength=1.2),
    "150 symptoms": Design(5000, 150, 14, strength=1.08),
    "40, by note, copies unmarked": Design(
        2000, 40, 6, strength=1.9, level="note", link="logit", marked=False
    ),
    "40, one note each": Design(3000, 40, 7, strength=2.3, notes=1, link="added"),
    "40, 100 notes, episodes": Design(
        300, 40, 6, strength=2, notes=100, level="episode", commonest=0.1
    ),
    "12, two clusters, 600 patients": Design(600, 12, 2, strength=1.5, marked=False),
}
NOTHING_PLANTED = {
    "19 symptoms": Design(1000, 19, strength=0),
    "60, very wordy, copies unmarked": Design(
        3000, 60, strength=0, link="added", wordiness=0.9, commonest=0.6, marked=False
    ),
    "20, 100 notes, chronic symptoms": Design(
        150, 20, 3, strength=0, notes=100, chronic=1.5, copying=0.6, marked=False
    ),
}
PAPER_SIZE = Design(996, 19, 4, strength=2, notes=1.68, commonest=0.8)


def ward(correlations: np.ndarray, k: int | None = None) -> np.ndarray:
    """Cut at k, or where the silhouette is highest."""
    distances = np.sqrt(np.maximum(2 - 2 * np.nan_to_num(correlations), 0))
    np.fill_diagonal(distances, 0)
    tree = hierarchy.linkage(squareform(distances, checks=False), "ward")
    cuts = hierarchy.cut_tree(tree, [k] if k else list(range(2, len(distances) // 2 + 1))).T
    return max(cuts, key=lambda cut: silhouette_score(distances, cut, metric="precomputed"))


def phi(corpus: Corpus) -> np.ndarray:
    ever = sum_rows(note_matrix(corpus, corpus.mentions), corpus.notes["patient"].to_numpy()) > 0
    return np.corrcoef(ever.toarray().T)


def false_share(found: Clustering, truth: np.ndarray) -> float:
    """Of the edges with q < .05, the share that join no planted cluster; 0 if there are none."""
    edges = found.edges[found.edges["q"] < 0.05]
    planted = same_cluster(truth[found.counts.positions])[edges["first"], edges["second"]]
    return float((~planted).sum() / max(len(edges), 1))


def rate(hits: list[bool]) -> str:
    low, high = stats.binomtest(int(sum(hits)), len(hits)).proportion_ci()
    return f"{sum(hits)}/{len(hits)} ({low:.1%} to {high:.1%})"


@dataclass
class Benchmark:
    data: Path
    quick: bool
    seed: int
    epochs: int

    def seeds(self, full: int) -> range:
        return range(self.seed, self.seed + (max(full // 20, 1) if self.quick else full))

    def paper(self, corpus: Corpus) -> Clustering:
        # The planted symptoms have no wordings to group.
        return paper_clusters(corpus, PaperSettings(grouping="none", epochs=self.epochs), 42)

    def planted(self) -> list[dict]:
        """Mean adjusted Rand index on planted cohorts (the paper's recipe on the first three)"""
        rows = []
        for name, design in PLANTED.items():
            scores = []
            for seed in self.seeds(20 if design.symptoms < 100 else 10):
                corpus, truth = plant(design, seed)
                found, correlations = find_clusters(corpus, DefaultSettings()), phi(corpus)
                labels = all_labels(found, len(truth))
                row = {
                    "default": agreement(truth, labels),
                    "Ward, true k": agreement(truth, ward(correlations, design.clusters)),
                    "Ward, silhouette": agreement(truth, ward(correlations)),
                    "strays left out": (labels[truth < 0] < 0).mean(),
                    "false share of q<.05": false_share(found, truth),
                }
                if seed < self.seed + 3:
                    row["paper"] = agreement(truth, all_labels(self.paper(corpus), len(truth)))
                scores.append(row)
            rows.append({"cohort": name, **pd.DataFrame(scores).mean().round(2)})
        return rows

    def null(self) -> list[dict]:
        """Cohorts with no structure in which something is reported (the peers always do)"""
        rows = []
        for name, design in NOTHING_PLANTED.items():
            clusters, edges = [], []
            for seed in self.seeds(200):
                found = find_clusters(plant(design, seed)[0], DefaultSettings())
                clusters.append(found.labels.max() >= 0)
                edges.append((found.edges["q"] < 0.05).any())
            rows.append({"cohort": name, "clusters": rate(clusters), "any q<.05": rate(edges)})
        return rows

    def survey(self) -> list[dict]:
        """Adjusted Rand index against the published subscales"""
        items = pd.read_csv(self.data / "surveys" / "ocd_depression_items.csv")
        answers = pd.read_csv(self.data / "surveys" / "ocd_depression.csv")[items["item"]]
        truth, corpus = pd.factorize(items["subscale"])[0], as_survey(answers)
        correlations = answers.corr().to_numpy()
        ours = [find_clusters(corpus, DefaultSettings(), seed) for seed in self.seeds(10)]
        methods = {
            "default, over seeds": [all_labels(found, len(truth)) for found in ours],
            "Ward, true k": [ward(correlations, truth.max() + 1)],
            "Ward, silhouette": [ward(correlations)],
            "paper": [all_labels(self.paper(corpus), len(truth))],
        }
        scores = {name: [agreement(truth, run) for run in runs] for name, runs in methods.items()}
        return [
            {"method": name, "mean": round(np.mean(own), 2), "lowest": round(min(own), 2)}
            for name, own in scores.items()
        ]

    def comparison(self) -> list[dict]:
        """Pairs of studies whose networks are said to differ"""
        same, different = [], []
        for seed in self.seeds(100):
            design = Design(1500, 19, 4, strength=2)
            corpus, other = plant(design, seed)[0], plant(design, seed + 10**6)[0]
            first = corpus.notes["patient"].to_numpy() % 3 == 0
            halves = keep_notes(corpus, first), keep_notes(corpus, ~first)
            same.append(compare_networks(halves, DefaultSettings()).p <= 0.05)
            different.append(compare_networks((corpus, other), DefaultSettings()).p <= 0.05)
        return [{"one cohort, split 1:2": rate(same), "other clusters": rate(different)}]

    def speed(self) -> list[dict]:
        """Processor seconds at the paper's size, without the database"""
        corpus = plant(PAPER_SIZE, self.seed)[0]
        marks = [time.process_time()]
        find_clusters(corpus, DefaultSettings())
        marks.append(time.process_time())
        self.paper(corpus)
        marks.append(time.process_time())
        default, paper = np.diff(marks).round(2)
        return [
            {"notes": len(corpus.notes), "default": default, "paper": paper, "epochs": self.epochs}
        ]


PARTS = ("planted", "null", "survey", "comparison", "speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--epochs", type=int, default=10, help="the paper's 11,000 take hours")
    given = parser.parse_args()
    benchmark = Benchmark(given.data, given.quick, given.seed, given.epochs)
    for name in given.only:
        part = getattr(benchmark, name)
        print(f"\n{part.__doc__}\n{pd.DataFrame(part()).to_string(index=False)}", flush=True)


if __name__ == "__main__":
    main()
