"""Associations and similar patients, beside the paper's recipe and plain counts.

python -m benchmarks.associations DATA_FOLDER [--quick]

Every cohort is written out as notes and read back by the extractor. No database is used.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.planted_diseases import (
    NO_CODES,
    Cohort,
    Design,
    jaccard_neighbours,
    mean_average_precision,
    plant,
    reported,
    share_a_disease,
)
from benchmarks.timing import cpu_seconds
from chartgraph.analytics.associations import paper
from chartgraph.analytics.associations.default import find_associations
from chartgraph.analytics.corpus import Corpus
from chartgraph.analytics.patients import nearest_patients
from chartgraph.extraction import Extractor, load_extractor

PLANTED = {
    "1,500 patients, 4 notes in a year": Design(),
    "1,500 patients, one note": Design(notes=1, years=0, named=1, shown=(0.3, 0.7)),
    "500 patients, 300 notes, diseases come and go": Design(
        patients=500, notes=300, years=15, episode_days=300, threes=8
    ),
    "harder: a three nearly always whole": Design(together=0.9),
    "harder: diseases named in 40% of notes": Design(named=0.4, years=5),
    "harder: 400 patients": Design(patients=400),
}
NEIGHBOURS = {
    "diseases named": Design(),
    "symptoms only, one note": Design(named=0, notes=1, threes=1, noise=4),
    "much noise": Design(named=0.1, noise=8, symptoms=400, skew=0.2, threes=1),
    "450 diseases": Design(diseases=450, symptoms=600, named=0.1, skew=0.3, threes=1),
    "long charts": Design(patients=300, notes=100, years=15, episode_days=300, named=0),
}
# A reference disease is scored when it is reported this often, whatever the method.
LEAST_PATIENTS = 10
# Skip-gram takes minutes on the longest planted cohort, so it is trained on its first notes.
MOST_TRAINED = 20_000
Tokens = list[list[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true", help="fewer notes, to see that it runs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["planted", "mtsamples", "speed", "patients"])
    args = parser.parse_args()
    extractor = load_extractor()
    texts = pd.read_csv(args.data / "notes/mtsamples.csv.gz")["text"].tolist()
    reference = pd.read_csv(args.data / "associations/columbia.csv")
    parts = {
        "planted": planted(extractor, args.seed, args.quick),
        "mtsamples": mtsamples(extractor, texts[:: 8 if args.quick else 1], reference, args.seed),
        "speed": speed(extractor, texts, 300 if args.quick else 20_000, args.seed),
        "patients": neighbours(args.seed),
    }
    for name, rows in parts.items():
        if args.only in (None, name):
            print(f"\n{name}\n{pd.DataFrame(rows).round(3).to_string(index=False)}", flush=True)


def planted(extractor: Extractor, seed: int, quick: bool) -> Iterator[dict]:
    """Mean average precision at 10."""
    for name, design in list(PLANTED.items())[: 1 if quick else None]:
        cohort = plant(design, seed)
        texts, position = write_notes(cohort, extractor, seed)
        corpus, tokens = read_notes(extractor, texts, cohort.corpus)
        truth = {position[d]: {position[s] for s in own} for d, own in cohort.symptoms_of.items()}
        yield {"cohort": name} | scored(rankings(corpus, tokens[:MOST_TRAINED], seed), truth)


def mtsamples(
    extractor: Extractor, texts: list[str], reference: pd.DataFrame, seed: int
) -> Iterator[dict]:
    """Mean average precision at 10, against the Columbia knowledge base."""
    corpus, tokens = read_notes(extractor, texts)
    truth = reference_pairs(extractor, corpus, reference)
    ranked = rankings(corpus, tokens, seed)
    yield {"diseases": len(truth), "ranking": "every symptom"} | scored(ranked, truth)
    listed = set().union(*truth.values())
    ranked = {name: pairs[pairs["target"].isin(listed)] for name, pairs in ranked.items()}
    yield {"diseases": len(truth), "ranking": "the reference's symptoms"} | scored(ranked, truth)


def speed(extractor: Extractor, texts: list[str], notes: int, seed: int) -> Iterator[dict]:
    """Processor seconds from mentions to results, on notes spliced from halves of real ones.

    Skip-gram's training alone is timed, on a tenth of the notes, and scaled up.
    """
    halves = np.random.default_rng(seed).choice(len(texts), (notes, 2))
    spliced = [texts[a][: len(texts[a]) // 2] + texts[b][len(texts[b]) // 2 :] for a, b in halves]
    corpus, tokens = read_notes(extractor, spliced)
    ours = cpu_seconds(lambda: find_associations(corpus, NO_CODES, seed=seed))
    theirs = 10 * cpu_seconds(
        lambda: paper.train_skip_gram(tokens[::10], len(corpus.concepts), seed)
    )
    yield {"notes": notes, "default": ours, "skip-gram": theirs, "ratio": theirs / ours}


def neighbours(seed: int) -> Iterator[dict]:
    """The share of ten neighbours with a planted disease in common."""
    for name, design in NEIGHBOURS.items():
        cohort = plant(design, seed)
        ours = share_a_disease(cohort, nearest_patients(cohort.corpus, NO_CODES, seed=seed))
        theirs = share_a_disease(cohort, jaccard_neighbours(cohort.corpus))
        yield {"cohort": name, "default": ours, "Jaccard": theirs}


def rankings(corpus: Corpus, tokens: Tokens, seed: int) -> dict[str, pd.DataFrame]:
    edges = find_associations(corpus, NO_CODES, seed=seed).edges
    return {
        "default": edges[edges["role"] == "disease"],
        "counts": counts(corpus),
        "skip-gram": paper.find_by_skip_gram(corpus, tokens, seed).edges,
    }


def scored(ranked: dict[str, pd.DataFrame], truth: dict) -> dict[str, float]:
    return {name: mean_average_precision(pairs, truth) for name, pairs in ranked.items()}


def counts(corpus: Corpus) -> pd.DataFrame:
    """Patients in common, with only present mentions counted and vague symptoms left out."""
    has = reported(corpus)
    both = (has.T @ has).tocoo()
    pairs = pd.DataFrame({"source": both.row, "target": both.col, "score": both.data})
    is_symptom = (corpus.concepts["type"] == "symptom") & ~corpus.concepts["tags"].map(
        lambda tags: bool({"vague", "social"} & set(tags))
    )
    return pairs[is_symptom.to_numpy()[both.col]]


def reference_pairs(extractor: Extractor, corpus: Corpus, reference: pd.DataFrame) -> dict:
    """Each disease's symptoms, matched to the vocabulary by UMLS id or by wording."""
    position = {concept: row for row, concept in enumerate(corpus.concepts["id"])}
    by_xref = {x: c for c in extractor.vocabulary.concepts.values() for x in c.xrefs}
    patients = reported(corpus).sum(axis=0)

    def match(name: str, cui: str, kind: str) -> int | None:
        # The reference often writes "pain chest" for chest pain.
        wordings = name, " ".join(reversed(name.split()))
        for concept in (*map(extractor.vocabulary.find, wordings), by_xref.get(f"UMLS:{cui}")):
            if concept and concept.type == kind and concept.id in position:
                return position[concept.id]
        return None

    truth: dict[int, set[int]] = {}
    for row in reference.dropna(subset=["disease", "symptom"]).itertuples():
        disease = match(row.disease, row.disease_cui, "disease")
        symptom = match(row.symptom, row.symptom_cui, "symptom")
        if None not in (disease, symptom) and patients[disease] >= LEAST_PATIENTS:
            truth.setdefault(disease, set()).add(symptom)
    return truth


def write_notes(cohort: Cohort, extractor: Extractor, seed: int) -> tuple[list[str], list[int]]:
    """The cohort's notes in real words, and each planted concept's position in the vocabulary."""
    random = np.random.default_rng(seed)
    known = sorted(extractor.vocabulary.concepts.values())
    plain = [
        (row, concept)
        for row, concept in enumerate(known)
        if not concept.parents and set(concept.tags) <= {"chronic"}
    ]
    position = []
    for kind, count in cohort.corpus.concepts["type"].value_counts().sort_index().items():
        rows = [row for row, concept in plain if concept.type == kind]
        position += random.choice(rows, count, replace=False).tolist()
    mentions = cohort.corpus.mentions.sample(frac=1, random_state=seed)
    texts = ["Seen in clinic today. "] * len(cohort.corpus.notes)
    for note, planted, status in mentions[["note", "concept", "status"]].itertuples(index=False):
        verb = "Has" if status == "present" else "Denies"
        texts[note] += f"{verb} {known[position[planted]].name}. "
    return texts, position


def read_notes(
    extractor: Extractor, texts: list[str], charts: Corpus | None = None
) -> tuple[Corpus, Tokens]:
    """Without `charts`, each note is an undated patient."""
    vocabulary = extractor.vocabulary
    concepts = pd.DataFrame(sorted(vocabulary.concepts.values()))
    position = {concept: row for row, concept in enumerate(concepts["id"])}
    concepts["ancestors"] = [tuple(map(position.get, vocabulary.ancestors(c))) for c in position]
    embedded = set(concepts["id"][concepts["type"] != "medication"])
    rows, tokens = set(), []
    for note, (text, found) in enumerate(zip(texts, extractor.extract_many(texts), strict=True)):
        rows.update((note, position[m.concept_id], m.status) for m in found)
        spans = [
            (m.start, m.end, position[m.concept_id]) for m in found if m.concept_id in embedded
        ]
        tokens.append(paper.tokenize(text, spans))
    mentions = pd.DataFrame(sorted(rows), columns=["note", "concept", "status"])
    if charts is None:
        own = pd.DataFrame({"patient": range(len(texts)), "date": pd.NaT})
        charts = Corpus(own[[]], own, concepts, mentions, "chartgraph")
    notes = charts.notes.assign(length=list(map(len, texts)))
    return replace(charts, notes=notes, concepts=concepts, mentions=mentions), tokens


if __name__ == "__main__":
    main()
