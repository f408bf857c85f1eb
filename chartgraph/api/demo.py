"""Load and analyse the synthetic cohort, apart from the user's own data."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from chartgraph.api.analyze import analyze
from chartgraph.api.connect import connect, connect_managed
from chartgraph.api.load import load_inputs
from chartgraph.api.sentiment import analyze_sentiment
from chartgraph.api.study import define_study
from chartgraph.cypher.graph import Graph
from chartgraph.demo import write_cohort
from chartgraph.errors import ChartgraphError
from chartgraph.loaders.inputs import Inputs
from chartgraph.messages import log
from chartgraph.server import Home

EXAMPLE_STUDY = "colorectal"


def connect_demo(home: Path | None = None, uri: str | None = None) -> Graph:
    """The home or server that the user named, if it holds nothing else; or a home of its own."""
    if home or uri or os.environ.get("CHARTGRAPH_HOME") or os.environ.get("CHARTGRAPH_URI"):
        named = connect(home, uri)
        if not _has_other_data(named):
            return named
        named.close()
        log.info(f"{named.home if named.managed else named.uri} holds data that is not the demo's.")
    own = Home(home).path / "demo"
    log.info(f"The demo has a home of its own: {own}")
    return connect_managed(Home(own))


def run_demo(graph: Graph) -> pd.DataFrame:
    """Load the cohort, define a study, run every analysis, and return the symptom clusters."""
    with graph.writing(), tempfile.TemporaryDirectory() as folder:
        if _has_other_data(graph):
            raise ChartgraphError(
                "This graph holds data that is not the demo's. Name an empty folder with --home."
            )
        log.info("Loading a synthetic cohort.")
        files = write_cohort(Path(folder))
        inputs = Inputs([files.notes], [files.patients], [files.encounters], [files.codes])
        # An earlier release may have read these notes.
        load_inputs(graph, inputs, refresh=bool(graph.marker().get("demo")), is_demo=True)
    log.info(f"\nThe study {EXAMPLE_STUDY}: colorectal cancer, a year from chemotherapy.")
    define_study(
        graph,
        EXAMPLE_STUDY,
        codes="C18-C20",
        index="chemotherapy",
        days="0..365",
        flags="diabetes=E11",
    )
    graph.ensure_text_index()
    analyze(graph, study=EXAMPLE_STUDY)
    log.info("\nThe study all: every note.")
    clusters = analyze(graph)["clusters"]
    for by in ("day,outcome", "insurance"):
        log.info(f"Comparing the tone of notes by {by}.")
        analyze_sentiment(graph, by)
    return clusters


def _has_other_data(graph: Graph) -> bool:
    return bool(graph.read("demo/has_other_data")[0]["found"])
