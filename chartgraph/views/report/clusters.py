"""The symptoms, their network and their clusters."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from chartgraph.views.palette import cluster_colour
from chartgraph.views.report.disclosure import FEWEST, all_cells_large, band
from chartgraph.views.report.network import Link, Node, lay_out
from chartgraph.views.report.parts import (
    WITHHELD,
    Cell,
    Findings,
    Section,
    Table,
    band_cell,
    estimate_cell,
    label,
    not_run,
    p_in_words,
    q_cell,
    share_cell,
)

_TITLE = "Symptom clusters"
_MOST_NODES = 90
_MOST_LINKS = 400
_STRONG = 5
_WITHHOLDING = (
    "An odds ratio is not given in full where one of the four groups that it compares may be too "
    "small to show."
)


def clusters_section(findings: Findings) -> Section:
    if not (tables := findings.tables.get("clusters")):
        return not_run(findings, _TITLE, "clusters")
    symptoms = tables["symptoms"][tables["symptoms"]["patients"] >= FEWEST]
    symptoms = symptoms.assign(cluster=symptoms["cluster"].fillna(0).astype(int))
    links = _links(findings, tables["edges"], symptoms)
    parts = [
        _clusters(findings, tables["clusters"], symptoms),
        _symptoms(findings, symptoms),
        _pairs(links),
        _profiles(findings, tables["patients"], symptoms),
    ]
    drawn = symptoms.sort_values(["cluster", "patients"], key=_clustered_first).head(_MOST_NODES)
    nodes = [
        Node(row.symptom, row.cluster, findings.patient_band(row.patients))
        for row in drawn.itertuples()
    ]
    return Section(
        _TITLE,
        [_verdict(findings, tables["clusters"]), *_comparisons(findings)],
        [table for table in parts if table.rows],
        findings.out_of_date("clusters"),
        lay_out(nodes, links) if nodes else None,
    )


def _clustered_first(column: pd.Series) -> pd.Series:
    return column == 0 if column.name == "cluster" else -column


def _verdict(findings: Findings, clusters: pd.DataFrame) -> str:
    if findings.recipe == "paper":
        return (
            "These clusters follow the published recipe, which finds clusters in any data and "
            "does not measure their stability."
        )
    if clusters.empty:
        return "No cluster of symptoms was found that is beyond chance and stable."
    return (
        "A cluster is a set of symptoms that come together more often than chance would have it. "
        "Its stability is how well it came back when the patients were resampled, from 0 to 1; "
        "under 0.5, other patients would draw its borders differently."
    )


def _comparisons(findings: Findings) -> Iterator[str]:
    for run in findings.runs_of("comparison"):
        p = p_in_words(run["details"]["pairs"]["network_p"][0])
        stale = " (out of date)" if run["out_of_date"] else ""
        yield (
            f"A permutation test of whether this network differs from that of the study "
            f"{run['by']} gave {p}{stale}."
        )


def _number(cluster: int) -> Cell:
    return Cell(str(cluster), cluster, cluster_colour(cluster)) if cluster else Cell("none", 1000)


def _clusters(findings: Findings, clusters: pd.DataFrame, symptoms: pd.DataFrame) -> Table:
    shown = set(symptoms["symptom"])
    rows = [
        [
            _number(row.cluster),
            Cell(", ".join(members)),
            share_cell(row.stability),
            band_cell(findings.patient_band(row.patients)),
            Cell(", ".join(name for name in row.bridges if name in shown)),
        ]
        for row in clusters.itertuples()
        if (members := [name for name in row.symptoms if name in shown])
    ]
    needed = findings.runs_of("clusters")[0]["settings"]["symptoms_to_have"]
    note = (
        f"The most central symptom comes first, and any that under {FEWEST} patients have is left "
        f"out. A patient has a cluster with {needed} or more of its symptoms. "
        "A bridge also goes with another cluster."
    )
    return Table(
        "Clusters", ["Cluster", "Symptoms", "Stability", "Patients", "Bridges"], rows, note
    )


def _symptoms(findings: Findings, symptoms: pd.DataFrame) -> Table:
    rows = [
        [
            Cell(row.symptom),
            _number(row.cluster),
            share_cell(row.stability),
            band_cell(findings.patient_band(row.patients)),
            band_cell(band(row.notes, findings.steps[-1]["notes"])),
        ]
        for row in symptoms.itertuples()
    ]
    note = "Stability is the share of resamples that put the symptom in its cluster."
    return Table("Symptoms", ["Symptom", "Cluster", "Stability", "Patients", "Notes"], rows, note)


def _links(findings: Findings, edges: pd.DataFrame, symptoms: pd.DataFrame) -> list[Link]:
    sizes = findings.runs_of("clusters")[0]["details"]
    counted = "patients" if sizes["unit"] == "patient" else "notes"
    having = dict(zip(symptoms["symptom"], symptoms[counted], strict=True))
    kept = edges[(edges["patients"] >= FEWEST) & (edges["q"] < 0.05) & (edges["odds_ratio"] > 1)]
    links = []
    for row in kept.head(_MOST_LINKS).itertuples():
        large = all_cells_large(
            int(row.observed), having[row.symptom], having[row.other], sizes[counted]
        )
        # Tight pairs leave few patients with one alone. An open bound cannot be solved for them.
        bound = Cell(f"{_STRONG} or more", _STRONG) if row.odds_ratio >= _STRONG else Cell(WITHHELD)
        ratio = estimate_cell(row.odds_ratio, row.low, row.high) if large else bound
        both = findings.patient_band(row.patients)
        links.append(Link(row.symptom, row.other, both, ratio, q_cell(row.q)))
    return links


def _pairs(links: list[Link]) -> Table:
    rows = [
        [Cell(link.first), Cell(link.second), band_cell(link.patients), link.ratio, link.q]
        for link in links
    ]
    columns = ["Symptom", "Goes with", "Patients with both", "Odds ratio (95% CI)", "q"]
    note = f"Pairs beyond chance (q < 0.05), the clearest {_MOST_LINKS} at most. {_WITHHOLDING}"
    return Table("Symptoms that come together", columns, rows, note)


def _profiles(findings: Findings, profiles: pd.DataFrame, symptoms: pd.DataFrame) -> Table:
    shown = profiles[(profiles["count"] >= FEWEST) & profiles["cluster"].isin(symptoms["cluster"])]
    rows = []
    for row in shown.to_dict("records"):
        measured = pd.isna(row["level"])
        value = f"mean {row['mean']:.0f}, SD {row['sd']:.0f}" if measured else label(row["level"])
        effect = [estimate_cell(row["odds_ratio"], row["low"], row["high"]), q_cell(row["q"])]
        rows.append(
            [
                _number(row["cluster"]),
                Cell(row["attribute"]),
                Cell(value),
                band_cell(findings.patient_band(row["count"])),
                *(effect if _is_large(findings, row, profiles) else [Cell(WITHHELD), Cell("")]),
            ]
        )
    columns = ["Cluster", "Attribute", "Value", "Patients", "Odds ratio (95% CI)", "q"]
    note = (
        "The odds of having the cluster, for that value against all others or for one standard "
        f"deviation more. {_WITHHOLDING}"
    )
    return Table("Who has each cluster", columns, rows, note)


def _is_large(findings: Findings, row: Mapping[Any, Any], profiles: pd.DataFrame) -> bool:
    known = findings.attributes.reindex(columns=[row["attribute"]]).iloc[:, 0].dropna()
    if pd.isna(row["level"]):
        return bool(len(known) - row["count"] >= FEWEST)
    same = profiles[
        (profiles[["cluster", "attribute"]] == [row["cluster"], row["attribute"]]).all(axis=1)
    ]
    # Of yes and no, only the row for yes is kept.
    in_cluster = same["count"].sum() if len(same) > 1 else row["patients"]
    with_value = (known.map(label) == label(row["level"])).sum()
    return all_cells_large(row["count"], in_cluster, with_value, len(known))
