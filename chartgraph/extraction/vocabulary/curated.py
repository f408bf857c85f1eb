"""Our own data files: concepts, abbreviations and look-alikes."""

import csv
from collections.abc import Iterator
from pathlib import Path

from chartgraph.extraction.vocabulary.model import Concept, Term

DATA = Path(__file__).parent / "data"


def read_curated() -> tuple[dict[str, Concept], list[Term]]:
    concepts = {}
    for kind in ("symptom", "disease", "medication"):
        for row in _rows(f"{kind}s.tsv"):
            synonyms = (row["name"].lower(), *_cells(row["wordings"]))
            concepts[row["id"]] = Concept(
                row["id"], row["name"], kind, _cells(row["parents"]), synonyms,
                _cells(row["codes"]), _cells(row["tags"]),
            )  # fmt: skip
    terms = [Term(text, concept.id) for concept in concepts.values() for text in concept.synonyms]
    terms += [
        Term(row["text"], row["concept"], True, _cells(row["needs"]), _cells(row["unless"]))
        for row in _rows("abbreviations.tsv")
    ]
    look_alikes = (DATA / "look_alikes.txt").read_text(encoding="utf-8").splitlines()
    return concepts, terms + [Term(text, None) for text in look_alikes]


def _rows(name: str) -> Iterator[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", restval="")


def _cells(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split("; ")))
