"""Pull a study's symptoms, cluster them, and write the result back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from chartgraph.analytics.clusters import profiles
from chartgraph.analytics.clusters.default import find_clusters
from chartgraph.analytics.clusters.result import Clustering
from chartgraph.analytics.clusters.settings import DefaultSettings, PaperSettings, changed
from chartgraph.analytics.clusters.survey import SURVEY_SOURCE
from chartgraph.analytics.corpus import Corpus, keep_notes
from chartgraph.api.attributes import patient_attributes
from chartgraph.api.clusters.summary import summarise
from chartgraph.api.clusters.write import write_clustering
from chartgraph.api.corpus import choose_source, pull_corpus
from chartgraph.api.frames import records
from chartgraph.api.runs import recorded_run
from chartgraph.api.shown import show_study
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.statuses import RELATIONSHIP_OF

PAPER_SEED = 42
USUAL_ATTRIBUTES = ("age", "sex")


def analyze_clusters(
    graph: Graph,
    study: str = "all",
    recipe: str = "default",
    seed: int | None = None,
    source: str | None = None,
    by: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """Write CO_OCCURS, SIMILAR_TO, Cluster and IN_CLUSTER, and return a row for each cluster.

    Where there is no structure the table is empty, and only CO_OCCURS is written. `by` names
    the attributes of the table of patients. The seed is 0 unless given; for the paper, 42.
    """
    if recipe not in ("default", "paper"):
        raise ChartgraphError("The recipe is default or paper.")
    paper = recipe == "paper"
    chosen = (
        changed(PaperSettings(), settings or {})
        if paper
        else changed(DefaultSettings(), settings or {})
    )
    seed = PAPER_SEED * paper if seed is None else seed
    with recorded_run(graph, "clusters", study, recipe, seed=seed, settings=asdict(chosen)) as run:
        attributes = _attributes(graph, study, by)
        corpus = pull_symptoms(graph, study, source, every_status=paper)
        found = _cluster(corpus, chosen, seed)
        has = profiles.who_has(found, chosen.symptoms_to_have)
        write_clustering(run, found, has.sum(axis=0), corpus.source)
        run.settings |= {"source": corpus.source, "by": list(attributes)}
        run.details |= found.details | _describe_data(corpus)
        run.details |= _who_has(corpus, has, attributes.reindex(corpus.patients["id"]), paper)
    show_study(graph, study)
    for line in summarise(found, corpus, chosen):
        log.info(line)
    return graph.frame("clusters/clusters", run=run.id)


def pull_symptoms(
    graph: Graph, study: str, source: str | None, every_status: bool = False
) -> Corpus:
    """For a survey, the notes are its forms alone."""
    source = choose_source(graph, source)
    if source == SURVEY_SOURCE:
        # A denial tells an answer from a blank.
        corpus = pull_corpus(graph, study, source, ("present", "absent"))
        return keep_notes(corpus, np.isin(np.arange(len(corpus.notes)), corpus.mentions["note"]))
    unnegated = [status for status in RELATIONSHIP_OF if status != "absent"]
    return pull_corpus(graph, study, source, unnegated if every_status else ("present",))


def _cluster(corpus: Corpus, settings: DefaultSettings | PaperSettings, seed: int) -> Clustering:
    if isinstance(settings, DefaultSettings):
        return find_clusters(corpus, settings, seed)
    from chartgraph.analytics.clusters.paper.recipe import paper_clusters  # gensim loads slowly

    return paper_clusters(corpus, settings, seed)


def _attributes(graph: Graph, study: str, by: Sequence[str]) -> pd.DataFrame:
    known = patient_attributes(graph, study).dropna(axis="columns", how="all")
    spelled = {name.lower(): name for name in known}
    typed = [
        name.strip() for names in ([by] if isinstance(by, str) else by) for name in names.split(",")
    ]
    if unknown := [name for name in typed if name.lower() not in spelled]:
        raise ChartgraphError(
            f"The patients of study {study} have no attribute {unknown[0]!r}. They have: "
            f"{', '.join(known) or 'none; load some with --patients'}."
        )
    names = [spelled[name.lower()] for name in typed or USUAL_ATTRIBUTES if name.lower() in spelled]
    return pd.DataFrame({name: profiles.as_variable(known[name]) for name in names}, known.index)


def _describe_data(corpus: Corpus) -> dict[str, Any]:
    types = corpus.notes.groupby(corpus.notes["type"].fillna("(none)"))["patient"]
    counted = types.agg(notes="size", patients="nunique").reset_index()
    return {
        "patients": len(corpus.patients),
        "notes": len(corpus.notes),
        "note_types": records(counted.sort_values("notes", ascending=False, kind="stable")),
    }


def _who_has(
    corpus: Corpus, has: np.ndarray, attributes: pd.DataFrame, paper: bool
) -> dict[str, Any]:
    notes = None if paper else np.bincount(corpus.notes["patient"])
    tables = {"profiles": records(profiles.profile(has, attributes, notes))}
    if paper:
        tables["contrasts"] = records(profiles.contrasts(has, attributes))
    return tables
