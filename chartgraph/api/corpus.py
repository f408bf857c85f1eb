"""Pull a study's notes and mentions into frames."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.cohort.symptoms import choose_symptoms
from chartgraph.analytics.corpus import Corpus, keep_notes
from chartgraph.api.attributes import as_dates, require_finished_study
from chartgraph.api.frames import joined
from chartgraph.batches import batched
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from chartgraph.statuses import OWN_SOURCE, RELATIONSHIP_OF, STATUS_OF
from chartgraph.threads import in_threads

# The server holds all the mentions of a study of this size in memory at once.
_SMALL_STUDY_NOTES = 50_000
_CONCEPTS_AT_ONCE = 100


def pull_corpus(
    graph: Graph,
    study: str = "all",
    source: str | None = None,
    statuses: Sequence[str] = ("present",),
    types: Sequence[str] = ("symptom",),
) -> Corpus:
    """The study's notes, every stored concept of `types`, and their mentions with `statuses`.

    A study's own list of symptoms is applied here, so that every analysis counts alike.
    """
    stored = require_finished_study(graph, study)
    source = choose_source(graph, source)
    counts_as = _counts_as(stored["listed"]) if "symptom" in types else {}
    patients, notes = _pull_notes(graph, study)
    concepts = _pull_concepts(graph, types, list(counts_as))
    mentions = _pull_mentions(graph, study, source, statuses, notes.pop("node"), concepts["id"])
    corpus = Corpus(patients, notes, concepts, mentions, source)
    # A survey's form was never read, so it is no sign that a symptom was absent.
    has_text = notes["length"].to_numpy() > 0
    if source == OWN_SOURCE and not has_text.all():
        if not has_text.any():
            raise NotEnoughDataError(f"The study {study} holds no notes with text.")
        corpus = keep_notes(corpus, has_text)
    return choose_symptoms(corpus, counts_as) if stored["listed"] and "symptom" in types else corpus


def choose_source(graph: Graph, source: str | None) -> str:
    """Two tools' mentions of one note would count it twice, so an analysis reads one."""
    sources = graph.marker().get("sources", [])
    if not sources:
        raise NotEnoughDataError("The graph holds no mentions. Load notes, mentions or a survey.")
    if source is None and len(sources) == 1:
        return str(sources[0])
    if source is None or source.lower() not in sources:
        raise ChartgraphError(
            f"Choose the mentions to read with --source. The graph has: {', '.join(sources)}."
        )
    return source.lower()


def _counts_as(listed: Sequence[Mapping[str, list[str]]]) -> dict[str, str]:
    """A name may stand for a concept of each source, and those are kept apart by their prefix."""

    def nearest(concept: str, targets: list[str]) -> str:
        prefix = concept.rpartition(":")[0]
        return max(targets, key=lambda t: (t == concept, t.rpartition(":")[0] == prefix))

    return {
        concept: nearest(concept, row["targets"])
        for row in listed
        for concept in row["concepts"]
        if row["targets"]
    }


def _dates(texts: Sequence[str | None]) -> pd.Series:
    return as_dates(pd.Series(texts, dtype=object))


def _pull_notes(graph: Graph, study: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows = sorted(graph.stream("corpus/notes", study=study), key=lambda row: row[0])
    if not rows:
        raise NotEnoughDataError(f"The study {study} holds no notes.")
    patients = pd.DataFrame(
        {"id": [row[0] for row in rows], "index_date": _dates([row[1] for row in rows])}
    )
    notes = pd.DataFrame(
        {
            "node": joined(rows, 2),
            "id": joined(rows, 3),
            "patient": np.repeat(np.arange(len(rows)), [len(row[2]) for row in rows]),
            "date": _dates(joined(rows, 4)),
            "type": joined(rows, 5),
            "length": joined(rows, 6),
        }
    )
    return patients, notes.sort_values("id", ignore_index=True)


def _pull_concepts(graph: Graph, types: Sequence[str], listed: list[str]) -> pd.DataFrame:
    concepts = graph.frame("corpus/concepts", types=list(types), listed=listed)
    position = {concept: row for row, concept in enumerate(concepts["id"])}
    concepts["tags"] = [tuple(tags or ()) for tags in concepts["tags"]]
    concepts["ancestors"] = [
        tuple(sorted(position[above] for above in ancestors if above in position))
        for ancestors in concepts["ancestors"]
    ]
    return concepts


def _pull_mentions(
    graph: Graph,
    study: str,
    source: str,
    statuses: Sequence[str],
    note_nodes: pd.Series,
    concept_ids: pd.Series,
) -> pd.DataFrame:
    relationships = [RELATIONSHIP_OF[status] for status in statuses]
    is_small = study != "all" and len(note_nodes) <= _SMALL_STUDY_NOTES
    name = "corpus/mentions_from_notes" if is_small else "corpus/mentions"
    wanted = {"study": study, "source": source, "relationships": relationships}

    def pull(concepts: list[str]) -> list[Any]:
        return list(graph.stream(name, concepts=concepts, **wanted))

    # The server gives a query one core.
    parts = batched(concept_ids, len(concept_ids) if is_small else _CONCEPTS_AT_ONCE)
    rows = list(chain.from_iterable(in_threads(pull, parts)))
    sizes = np.array([len(row[2]) for row in rows], dtype=np.int64)
    status = pd.Categorical([STATUS_OF[row[1]] for row in rows], categories=list(RELATIONSHIP_OF))
    mentions = pd.DataFrame(
        {
            "note": pd.Index(note_nodes).get_indexer(np.array(joined(rows, 2), dtype=np.int64)),
            "concept": pd.Index(concept_ids).get_indexer([row[0] for row in rows]).repeat(sizes),
            "status": status.repeat(sizes),
            "count": np.array(joined(rows, 3), dtype=np.int32),
            "fresh": np.array(joined(rows, 4), dtype=np.int32),
            "grade": np.array(joined(rows, 5), dtype=np.float32),
        }
    )
    in_study = mentions[mentions["note"] >= 0]
    return in_study.sort_values(["note", "concept", "status"], ignore_index=True)
