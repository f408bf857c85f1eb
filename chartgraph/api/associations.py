"""`analyze associations`: pull the mentions and codes, compute, and write the result back."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.associations import paper
from chartgraph.analytics.associations.cluster_names import describe_clusters
from chartgraph.analytics.associations.days import DEFAULT_WINDOW, MAX_WINDOW
from chartgraph.analytics.associations.default import SETTINGS, Findings, find_associations
from chartgraph.analytics.associations.evidence import STATUSES
from chartgraph.analytics.corpus import Corpus
from chartgraph.api.association_results import read_edges
from chartgraph.api.corpus import pull_corpus
from chartgraph.api.frames import lists
from chartgraph.api.runs import Run, recorded_run
from chartgraph.api.shown import show_study
from chartgraph.cypher.graph import BATCH_ROWS, Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log, progress
from chartgraph.statuses import RELATIONSHIP_OF
from chartgraph.threads import in_threads

TOP_SYMPTOMS = 10
_RELATIONSHIP_OF_ROLE = {
    "disease": "ASSOCIATED_WITH",
    "medication": "ASSOCIATED_WITH",
    "family": "FAMILY_ASSOCIATED_WITH",
    "social": "SOCIAL_ASSOCIATED_WITH",
}
_EDGE_COLUMNS = (
    "source", "target", "score", "low", "high", "patients", "q", "supported",
    "before", "after", "order",
)  # fmt: skip


def analyze_associations(
    graph: Graph,
    study: str = "all",
    recipe: str = "default",
    seed: int = 0,
    source: str | None = None,
    window: int | None = None,
) -> pd.DataFrame:
    """Find the symptoms that go with each disease, drug and history, and the concepts alike.

    Writes ASSOCIATED_WITH, FAMILY_ASSOCIATED_WITH, SOCIAL_ASSOCIATED_WITH, SIMILAR_TO, EMBEDS and
    clusters. `window` is the most days between the two of a pair. Returns each concept's ten best
    symptoms, the best supported first.
    """
    settings = _settings(recipe, window)
    with recorded_run(graph, "associations", study, recipe, seed=seed, settings=settings) as run:
        if recipe == "paper":
            corpus = pull_corpus(graph, study, source, [*RELATIONSHIP_OF], ("symptom", "disease"))
            found = paper.find_by_skip_gram(corpus, _tokenized_notes(graph, study, corpus), seed)
        else:
            corpus, codes = pull_charts(graph, study, source)
            found = find_associations(corpus, codes, settings["window_days"], seed)
        run.settings["source"] = corpus.source
        run.details |= _sizes(corpus, found)
        _write(run, corpus.concepts, found)
    show_study(graph, study)
    log.info(_summary(run))
    return read_edges(graph, run.id, TOP_SYMPTOMS)


def pull_charts(graph: Graph, study: str, source: str | None) -> tuple[Corpus, pd.DataFrame]:
    """The study's mentions, and its patients' codes for what lasts: patient, concept, date."""
    corpus = pull_corpus(graph, study, source, STATUSES, ("symptom", "disease", "medication"))
    found = graph.frame("associations/codes").explode(["patients", "dates"])
    codes = pd.DataFrame({
        "patient": pd.Index(corpus.patients["id"]).get_indexer(found["patients"]),
        "concept": pd.Index(corpus.concepts["id"]).get_indexer(found["concept"]),
        "date": np.array(found["dates"].tolist(), "datetime64[D]"),
    })  # fmt: skip
    return corpus, codes[(codes["patient"] >= 0) & (codes["concept"] >= 0)]


def write_frame(run: Run, statement: str, frame: pd.DataFrame, what: str) -> None:
    with progress(f"Writing {what}", len(frame)) as advance:
        for batch in _batches(frame):
            run.write(statement, lists(batch))
            advance(len(batch))


def _write_edges(run: Run, role: str, edges: pd.DataFrame, ids: np.ndarray) -> None:
    """A batch looks each of its concepts up once, and names it by its place among them."""

    def write(batch: pd.DataFrame) -> int:
        concepts, places = np.unique([batch["source"], batch["target"]], return_inverse=True)
        source, target = places.reshape(2, -1)
        run.write(
            "associations/write_edges",
            lists(batch.assign(source=source, target=target)),
            concepts=ids[concepts].tolist(),
            type=_RELATIONSHIP_OF_ROLE[role],
        )
        return len(batch)

    ordered = edges.reindex(columns=_EDGE_COLUMNS).sort_values(["source", "target"])
    with progress(f"Writing {role} associations", len(edges)) as advance:
        for rows in in_threads(write, _batches(ordered)):
            advance(rows)


def _batches(frame: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (frame.iloc[start : start + BATCH_ROWS] for start in range(0, len(frame), BATCH_ROWS))


def _settings(recipe: str, window: int | None) -> dict[str, Any]:
    if recipe == "paper":
        if window is not None:
            raise ChartgraphError("The paper's recipe ignores dates. Leave out --window.")
        return dict(paper.SETTINGS)
    if recipe != "default":
        raise ChartgraphError(f"There is no recipe {recipe!r}. Choose default or paper.")
    if window is not None and not 0 <= window <= MAX_WINDOW:
        raise ChartgraphError(f"--window is a number of days from 0 to {MAX_WINDOW}.")
    return {"window_days": DEFAULT_WINDOW if window is None else window, **SETTINGS}


def _tokenized_notes(graph: Graph, study: str, corpus: Corpus) -> Iterator[list[str]]:
    position = {concept: row for row, concept in enumerate(corpus.concepts["id"])}
    for text, mentions in graph.stream("associations/texts", study=study, source=corpus.source):
        spans = [
            (start, end, position[concept])
            for concept, starts, ends in mentions
            for start, end in zip(starts, ends, strict=True)
        ]
        yield paper.tokenize(text, spans)


def _write(run: Run, concepts: pd.DataFrame, found: Findings) -> None:
    ids = concepts["id"]

    def with_ids(frame: pd.DataFrame, *columns: str) -> pd.DataFrame:
        named = {column: pd.Categorical.from_codes(frame[column], ids) for column in columns}
        return frame.assign(**named)

    for role, edges in found.edges.groupby("role", observed=True):
        _write_edges(run, str(role), edges, ids.to_numpy())
    embeddings, similar, _ = found.likeness
    vectors = with_ids(embeddings, "concept").assign(
        embedding=[vector.tolist() for vector in embeddings["embedding"]]
    )
    write_frame(run, "associations/write_embeddings", vectors, "embeddings")
    write_frame(run, "associations/write_similar", with_ids(similar, "source", "target"), "pairs")
    clusters = describe_clusters(found.likeness, concepts)
    write_frame(run, "associations/write_clusters", clusters, "clusters")


def _sizes(corpus: Corpus, found: Findings) -> dict[str, int]:
    members = found.likeness.members
    sizes = {
        "patients": len(corpus.patients),
        "notes": len(corpus.notes),
        "undated_notes": int(corpus.notes["date"].isna().sum()),
        "associations": len(found.edges),
        "similar_pairs": len(found.likeness.similar),
        "disease_clusters": members.loc[members["kind"] == "disease", "number"].nunique(),
    }
    if "supported" in found.edges:
        sizes["supported"] = int(found.edges["supported"].sum())
    return sizes


def _summary(run: Run) -> str:
    sizes = run.details
    if run.recipe == "paper":
        pairs = (
            f"{sizes['associations']:,} disease-symptom pairs have a cosine of "
            f"{run.settings['cosine']} or more. This recipe ignores negation and tests nothing."
        )
    else:
        undated = " (or in one undated note)" if sizes["undated_notes"] else ""
        pairs = (
            f"{sizes['associations']:,} pairs fall within {run.settings['window_days']} days"
            f"{undated} in two or more patients; {sizes['supported']:,} are supported beyond "
            "chance. They are associations, not causes."
        )
    return f"{pairs} Disease clusters: {sizes['disease_clusters'] or 'none'}."
