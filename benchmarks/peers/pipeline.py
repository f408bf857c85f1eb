"""What a user would put together instead: medspaCy, py2neo's bulk merges, gensim and node2vec.

Each stage runs on a part of the notes and on every core. All but node2vec, whose cost follows
the number of symptoms, are then scaled to the whole.
"""

import json
import os
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import py2neo
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess
from py2neo.bulk import merge_nodes, merge_relationships

from benchmarks.peers.medspacy_peer import run_medspacy
from chartgraph.api.connect import connect_managed
from chartgraph.batches import batched
from chartgraph.extraction.vocabulary import load_vocabulary
from chartgraph.server import Home

CORES = os.cpu_count() or 1
Note = tuple[str, str, str, str, str]
Found = list[tuple[str, str]]  # a note's concepts, with their statuses


def time_pipeline(
    part: Sequence[Note], scale: float, home: Path, medspacy: Path, node2vec: Path
) -> dict[str, float]:
    """Seconds by stage."""
    vocabulary = load_vocabulary()
    concept_of = {t.text.lower(): t.concept_id for t in vocabulary.terms if t.concept_id}
    extraction, found = _extract([note[-1] for note in part], concept_of, medspacy)
    symptoms = {id for id, concept in vocabulary.concepts.items() if concept.type == "symptom"}
    return {
        "medspaCy": extraction * scale,
        "py2neo": _write(part, found, home) * scale,
        "gensim": _skip_gram(part) * scale,
        "node2vec": _node2vec(found, symptoms, node2vec),
    }


def _extract(
    texts: Sequence[str], concept_of: dict[str, str], python: Path
) -> tuple[float, list[Found]]:
    """Its start-up is left out."""
    shares = list(batched(texts, len(texts) / CORES))
    with ThreadPoolExecutor(CORES) as threads:
        results = list(
            threads.map(
                lambda share: run_medspacy(python, share, terms=list(concept_of), fastest=True),
                shares,
            )
        )
    spans = (mentions for result in results for mentions in result.mentions)
    found = [
        sorted({(concept_of.get(text[a:b].lower(), text[a:b]), how) for a, b, how in mentions})
        for text, mentions in zip(texts, spans, strict=True)
    ]
    return sum(result.seconds for result in results) / CORES, found


def _write(part: Sequence[Note], found: Sequence[Found], home: Path) -> float:
    with connect_managed(Home(home)) as ours, ours.writing():
        graph = py2neo.Graph(ours.uri, auth=ours.auth)
    keys = ["id", "patient", "date", "type", "text"]
    began = time.perf_counter()
    for batch in batched(zip(part, found, strict=True), 2000):
        notes = [note for note, _ in batch]
        mentions = [(note[0], {"status": how}, id) for note, its in batch for id, how in its]
        merge_nodes(graph.auto(), notes, ("Note", "id"), keys=keys)
        for label, ids in ("Patient", {n[1] for n in notes}), ("Concept", {m[2] for m in mentions}):
            merge_nodes(graph.auto(), [[id] for id in ids], (label, "id"), keys=["id"])
        owners = [(note[1], {}, note[0]) for note in notes]
        merge_relationships(graph.auto(), owners, "HAS_NOTE", ("Patient", "id"), ("Note", "id"))
        merge_relationships(graph.auto(), mentions, "MENTIONS", ("Note", "id"), ("Concept", "id"))
    return time.perf_counter() - began


def _skip_gram(part: Sequence[Note]) -> float:
    began = time.perf_counter()
    sentences = [simple_preprocess(note[-1]) for note in part]
    Word2Vec(sentences, sg=1, window=15, vector_size=300, workers=CORES)
    return time.perf_counter() - began


def _node2vec(found: Sequence[Found], symptoms: set[str], python: Path) -> float:
    present = ({id for id, how in its if how != "absent"} & symptoms for its in found)
    pairs = Counter(pair for ids in present for pair in combinations(sorted(ids), 2))
    edges = json.dumps([(*pair, notes) for pair, notes in pairs.items() if notes >= 5])
    script = Path(__file__).with_name("node2vec_peer.py")
    return float(subprocess.check_output([python, "-I", script], input=edges, text=True))
