"""Small charts with known contents, as a Corpus or as a graph.

A note is (patient, day or None, "cough -fever ~asthma"): a sign before a concept sets its status.
"""

import datetime as dt

import numpy as np
import pandas as pd

from chartgraph.analytics.corpus import Corpus
from chartgraph.api.query import query_table
from chartgraph.cypher.schema import FORMAT
from chartgraph.statuses import RELATIONSHIP_OF

SIGNS = {"-": "absent", "?": "possible", "!": "conditional", "~": "historical", "^": "family"}
CONCEPTS = {
    "asthma": ("disease", ("chronic",), None),
    "cancer": ("disease", ("chronic",), None),
    "cough": ("symptom", (), None),
    "diabetes": ("disease", ("chronic",), None),
    "flu": ("disease", (), None),
    "headache": ("symptom", (), "pain"),
    "lisinopril": ("medication", (), None),
    "migraine": ("disease", (), "headache"),
    "nausea": ("symptom", (), None),
    "pain": ("symptom", (), None),
    "rash": ("symptom", (), None),
    "smoking": ("symptom", ("social",), None),
    "type1": ("disease", ("chronic",), "diabetes"),
    "type2": ("disease", ("chronic",), "diabetes"),
    "unwell": ("symptom", ("vague",), None),
}
NAMES = list(CONCEPTS)


def date(day):
    return None if day is None else dt.date(2020, 1, 1) + dt.timedelta(day)


def for_patients(names, *notes):
    """The same notes, each (day, words), for each of several patients."""
    return [(name, day, words) for name in names for day, words in notes]


def _mentions(words):
    return [(word.lstrip("".join(SIGNS)), SIGNS.get(word[0], "present")) for word in words.split()]


def _ancestors(name):
    parent = CONCEPTS[name][2]
    return (NAMES.index(parent), *_ancestors(parent)) if parent else ()


def corpus_of(notes, codes=()):
    """A corpus and its codes, each (patient, day, concept)."""
    patients = sorted({patient for patient, _, _ in notes})

    def placed(rows):
        return {
            "patient": np.array([patients.index(row[0]) for row in rows], int),
            "date": np.array([date(row[1]) for row in rows], "datetime64[D]"),
        }

    mentions = [
        (number, NAMES.index(name), status)
        for number, (_, _, words) in enumerate(notes)
        for name, status in _mentions(words)
    ]
    corpus = Corpus(
        pd.DataFrame({"id": patients}),
        pd.DataFrame(placed(notes) | {"length": 100}),
        pd.DataFrame(
            [(name, name, *CONCEPTS[name][:2], _ancestors(name)) for name in NAMES],
            columns=["id", "name", "type", "tags", "ancestors"],
        ),
        pd.DataFrame(mentions, columns=["note", "concept", "status"]).astype(
            {"note": int, "concept": int}
        ),
        "chartgraph",
    )
    concept = np.array([NAMES.index(row[2]) for row in codes], int)
    return corpus, pd.DataFrame(placed(codes) | {"concept": concept})


def write_charts(graph, notes, codes=()):
    """Each concept gets a sentence of its own. A code is (patient, day, system, code, concept)."""
    graph.write("graph/claim", format=FORMAT)
    with graph.writing():
        graph.run(_CONCEPTS, {"rows": [[name, *CONCEPTS[name]] for name in NAMES]}, write=True)
        rows = [_note_row(number, *note) for number, note in enumerate(notes)]
        graph.run(_NOTES, {"rows": rows}, write=True)
        rows = [[patient, date(day), *rest] for patient, day, *rest in codes]
        graph.run(_CODES, {"rows": rows}, write=True)


def ask(graph, name, columns, study="all", **params):
    frame = query_table(graph, name, params, study, "default", False).frame()[columns.split()]
    return [tuple(row) for row in frame.astype(object).where(frame.notna(), None).to_numpy()]


def _note_row(number, patient, day, words):
    text, mentions = "Seen today. ", []
    for name, status in _mentions(words):
        text += f"Is {status} for "
        mentions.append([name, RELATIONSHIP_OF[status], len(text), len(text) + len(name)])
        text += f"{name} now. "
    return [patient, f"n{number:03}", date(day), text, mentions]


_CONCEPTS = """
MATCH (marker:Chartgraph) SET marker.sources = ['chartgraph']
WITH marker UNWIND $rows AS row
CREATE (concept:Concept {id: row[0], name: row[0], type: row[1], tags: row[2], synonyms: [row[0]],
                         xrefs: ['ICD10:X']})
SET concept:$(toUpper(left(row[1], 1)) + substring(row[1], 1))
WITH concept, row
MATCH (parent:Concept {id: row[3]}) CREATE (concept)-[:IS_A]->(parent)
"""
_NOTES = """
UNWIND $rows AS row
MERGE (patient:Patient {id: row[0]})
CREATE (patient)-[:HAS_NOTE]->(note:Note {id: row[1], date: row[2], text: row[3], length: 100})
WITH note, row UNWIND row[4] AS found
MATCH (concept:Concept {id: found[0]})
CREATE (note)-[:$(found[1]) {source: 'chartgraph', count: 1, fresh: 1, starts: [found[2]],
                             ends: [found[3]]}]->(concept)
"""
_CODES = """
UNWIND $rows AS row
MATCH (patient:Patient {id: row[0]})
MERGE (code:Code {system: row[2], code: row[3]}) SET code.kind = 'diagnosis'
CREATE (patient)-[:HAS_CODE {date: row[1]}]->(code)
WITH code, row MATCH (concept:Concept {id: row[4]}) MERGE (code)-[:MEANS]->(concept)
"""
