"""How many of the labelled symptoms and diseases are found, and how wordings are grouped.

python -m benchmarks.spans DATA_FOLDER [--medspacy PYTHON] [--synonyms FILE] [--quick]

A third of each set, chosen by a hash of the document's id, is held out: `--errors` never shows it.
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.corpus import read_notes
from benchmarks.peers.medspacy_peer import run_medspacy
from chartgraph.extraction import Extractor, load_extractor

Span = tuple[int, int]
Document = dict[str, Any]

OWN_SET = "own_problems"
SETS = ("mtsamples_problems", OWN_SET, "maccrobat", "vaers", "bc5cdr_disease", "ncbi_disease")
# Model-labelled: where each excerpt lies in its note, and the problems' offsets within it.
OWN_SPANS = Path(__file__).parent / "labels" / "problem_spans.csv"
OWN_SYNONYMS = Path(__file__).parent / "labels" / "synonyms.json"
QUICK_DOCUMENTS = 30


def is_held_out(document: Document) -> bool:
    return zlib.crc32(document["id"].encode()) % 3 == 0


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def outcomes(document: Document, found: Sequence[Span]) -> Iterator[tuple[str, Span]]:
    """Each labelled span is found or missed, and each span of ours is right or wrong."""
    labelled = [(mention["start"], mention["end"]) for mention in document["mentions"]]
    for span in labelled:
        yield "found" if _overlaps(span, found) else "missed", span
    for span in found:
        if _overlaps(span, labelled):
            yield "right", span
        elif not _overlaps(span, document.get("unlabelled", ())):
            yield "wrong", span


def scores(pairs: Sequence[tuple[Document, Sequence[Span]]]) -> dict[str, float]:
    counts = Counter(outcome for pair in pairs for outcome, _ in outcomes(*pair))
    labelled = counts["found"] + counts["missed"]
    precision = counts["right"] / max(counts["right"] + counts["wrong"], 1)
    recall = counts["found"] / max(labelled, 1)
    f1 = 2 * precision * recall / (precision + recall or 1)
    return {"mentions": labelled, "precision": precision, "recall": recall, "f1": f1}


def _our_spans(extractor: Extractor, texts: list[str]) -> list[list[Span]]:
    concepts = extractor.vocabulary.concepts
    return [
        [(m.start, m.end) for m in mentions if concepts[m.concept_id].type != "medication"]
        for mentions in extractor.extract_many(texts)
    ]


def _peer_spans(extractor: Extractor, texts: list[str], python: Path) -> list[list[Span]]:
    """medspaCy has no vocabulary, so it gets ours, less the abbreviations: it ignores case."""
    vocabulary = extractor.vocabulary
    terms = [
        term.text
        for term in vocabulary.terms
        if term.concept_id
        and not term.exact_case
        and vocabulary.concepts[term.concept_id].type != "medication"
    ]
    result = run_medspacy(python, texts, terms=terms, fastest=True)
    return [[(start, end) for start, end, _ in found] for found in result.mentions]


def _print_errors(name: str, pairs: Sequence[tuple[Document, Sequence[Span]]]) -> None:
    errors = {"missed": Counter[str](), "wrong": Counter[str]()}
    for document, found in pairs:
        for outcome, (start, end) in outcomes(document, found):
            if outcome in errors and not is_held_out(document):
                errors[outcome][document["text"][start:end].lower()] += 1
    for outcome, texts in errors.items():
        print(f"{name}, {outcome}:", "; ".join(f"{t} {n}" for t, n in texts.most_common(400)))


def _documents(data: Path, name: str) -> list[Document]:
    if name != OWN_SET:
        lines = (data / "spans" / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
        return [json.loads(line) for line in lines if line]
    excerpts = pd.read_csv(OWN_SPANS, keep_default_na=False)
    notes = {file: read_notes(data, file) for file in set(excerpts["file"])}
    return [
        {
            "id": id,
            "text": notes[file][id][start:end],
            "mentions": [
                {"start": int(first), "end": int(after)}
                for first, after in (span.split("-") for span in spans.split())
            ],
        }
        for file, id, start, end, spans in excerpts.itertuples(index=False)
    ]


def span_table(extractor: Extractor, arguments: argparse.Namespace) -> pd.DataFrame:
    documents = []
    for name in SETS:
        chosen = _documents(arguments.data, name)[: QUICK_DOCUMENTS if arguments.quick else None]
        documents += [document | {"set": name} for document in chosen]
    texts = [document["text"] for document in documents]
    tools = {"chartgraph": _our_spans(extractor, texts)}
    if arguments.medspacy:
        tools["medspaCy, our terms"] = _peer_spans(extractor, texts, arguments.medspacy)
    rows = []
    for name in SETS:
        for tool, found in tools.items():
            pairs = [pair for pair in zip(documents, found, strict=True) if pair[0]["set"] == name]
            for part, held_out in (("tuned on", False), ("held out", True)):
                chosen_pairs = [pair for pair in pairs if is_held_out(pair[0]) == held_out]
                rows.append({"set": name, "tool": tool, "part": part, **scores(chosen_pairs)})
            if name in arguments.errors and tool == "chartgraph":
                _print_errors(name, pairs)
    return pd.DataFrame(rows)


def synonym_faults(extractor: Extractor, path: Path) -> dict[str, Any]:
    """Groups whose wordings are not all one concept, and unlike pairs that share one."""
    lists = json.loads(path.read_text(encoding="utf-8"))

    def concepts(wordings: list[str]) -> list[frozenset[str]]:
        found = extractor.extract_many([f"Patient reports {wording}." for wording in wordings])
        return [frozenset(mention.concept_id for mention in mentions) for mentions in found]

    split = [g for g in lists["same"] if len(set(found := concepts(g))) > 1 or not found[0]]
    merged = [pair for pair in lists["apart"] if frozenset.intersection(*concepts(pair))]
    return {
        "list": "our own" if path == OWN_SYNONYMS else path.name,
        "split": f"{len(split)} of {len(lists['same'])}",
        "merged": f"{len(merged)} of {len(lists['apart'])}",
        "which": "; ".join(group[0] for group in split + merged),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--medspacy", type=Path, help="the Python of medspaCy's environment")
    parser.add_argument("--synonyms", type=Path, action="append", default=[], help="more lists")
    parser.add_argument("--errors", choices=SETS, nargs="+", default=[], help="list their errors")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    extractor = load_extractor()
    print(span_table(extractor, arguments).to_string(index=False, float_format="%.3f"), end="\n\n")
    faults = [synonym_faults(extractor, path) for path in (OWN_SYNONYMS, *arguments.synonyms)]
    print(pd.DataFrame(faults).to_string(index=False))


if __name__ == "__main__":
    main()
