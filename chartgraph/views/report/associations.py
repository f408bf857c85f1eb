"""The symptoms that go with diseases and drugs, and the diseases that travel together."""

import pandas as pd

from chartgraph.views.report.disclosure import FEWEST
from chartgraph.views.report.parts import (
    Cell,
    Findings,
    Section,
    Table,
    band_cell,
    interval_cells,
    not_run,
    q_cell,
    share_cell,
)

SYMPTOMS_A_CONCEPT = 5
_MOST_ROWS = 300
_TITLE = "Associations"
_KINDS = {
    "disease": "Diseases and their symptoms",
    "medication": "Drugs and symptoms",
    "family history": "Family history and symptoms",
    "social history": "Social history and symptoms",
}
_ORDERS = {"before": "mostly before the drug", "after": "mostly after the drug"}


def associations_section(findings: Findings) -> Section:
    if not (tables := findings.tables.get("associations")):
        return not_run(findings, _TITLE, "associations")
    edges = tables["associations"]
    shown = edges[(edges["patients"] >= FEWEST) & edges["supported"].fillna(True)]
    parts = [_pairs(findings, kind, shown[shown["kind"] == kind]) for kind in _KINDS]
    parts.append(_disease_clusters(tables["concept_clusters"]))
    meaning = (
        "The score is the cosine of two word vectors. It ignores negation and tests nothing."
        if findings.recipe == "paper"
        else "The score is how much more likely a day's notes are to report the symptom, other "
        "diseases and the size of the chart being equal: 0.2 is twenty percentage points. Only "
        "pairs beyond chance are listed."
    )
    paragraphs = [f"{meaning} These are associations, not causes."]
    if shown.empty:
        paragraphs.append(f"No such pair was found in {FEWEST} or more patients.")
    listed = [table for table in parts if table.rows]
    return Section(_TITLE, paragraphs, listed, findings.out_of_date("associations"))


def _pairs(findings: Findings, kind: str, edges: pd.DataFrame) -> Table:
    edges = edges.nlargest(_MOST_ROWS, "score").sort_values("concept", kind="stable")
    columns = {
        kind.capitalize(): [Cell(name) for name in edges["concept"]],
        "Symptom": [Cell(name) for name in edges["symptom"]],
        "Patients with both": [band_cell(findings.patient_band(n)) for n in edges["patients"]],
    }
    if findings.recipe == "paper":
        columns["Cosine"] = interval_cells(edges, "score")
    else:
        columns["Score (95% CI)"] = interval_cells(edges, "score")
        columns["q"] = [q_cell(q) for q in edges["q"]]
        if kind == "medication":
            columns["When"] = [Cell(_ORDERS.get(order, "unclear")) for order in edges["order"]]
    note = f"Up to {SYMPTOMS_A_CONCEPT} symptoms each, and the {_MOST_ROWS} strongest pairs."
    return Table(_KINDS[kind], list(columns), list(zip(*columns.values(), strict=True)), note)


def _disease_clusters(members: pd.DataFrame) -> Table:
    shown = members[(members["kind"] == "disease") & (members["patients"] >= FEWEST)]
    rows = [
        [Cell(", ".join(group["concept"])), share_cell(group["cluster_stability"].iloc[0])]
        for _, group in shown.groupby("cluster")
        if len(group) > 1
    ]
    return Table("Diseases that travel together", ["Diseases", "Stability"], rows)
