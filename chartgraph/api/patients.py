"""`analyze patients`: each patient's nearest others."""

import pandas as pd

from chartgraph.analytics.patients import DEFAULT_NEIGHBOURS, MAX_NEIGHBOURS, nearest_patients
from chartgraph.api.association_results import finished_run
from chartgraph.api.associations import pull_charts, write_frame
from chartgraph.api.runs import recorded_run
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log


def analyze_patients(
    graph: Graph,
    study: str = "all",
    seed: int = 0,
    source: str | None = None,
    neighbours: int = DEFAULT_NEIGHBOURS,
) -> pd.DataFrame:
    """Write RESEMBLES from each patient to the nearest others. Returns patient, similar, score."""
    if not 1 <= neighbours <= MAX_NEIGHBOURS:
        raise ChartgraphError(f"--neighbours is a number from 1 to {MAX_NEIGHBOURS}.")
    settings = {"neighbours": neighbours}
    with recorded_run(graph, "patients", study, seed=seed, settings=settings) as run:
        corpus, codes = pull_charts(graph, study, source)
        pairs = nearest_patients(corpus, codes, neighbours, seed)
        ids = corpus.patients["id"].to_numpy()
        matched = pairs["source"].nunique()
        run.settings["source"] = corpus.source
        run.details |= {"patients": len(ids), "matched": matched}
        pairs = pairs.assign(source=ids[pairs["source"]], target=ids[pairs["target"]])
        write_frame(run, "patients/write_neighbours", pairs, "similar patients")
    log.info(
        f"Found the nearest others of {matched:,} of {len(ids):,} patients. To see what they "
        "share: chartgraph query similar-patients --param patient=ID"
    )
    return _read_neighbours(graph, run.id)


def patients_tables(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, pd.DataFrame]:
    """The table holds patient ids."""
    run = finished_run(graph, study, "patients", recipe)
    return {"similar_patients": _read_neighbours(graph, run["id"])}


def _read_neighbours(graph: Graph, run: str) -> pd.DataFrame:
    found = graph.frame("patients/neighbours", run=run)
    pairs = found.explode(["similar", "score"], ignore_index=True)
    return pairs.astype({"similar": "str", "score": float})
