"""Compare the symptom networks of two studies."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from chartgraph.analytics.clusters.comparison import PERMUTATIONS, compare_networks
from chartgraph.analytics.clusters.settings import DefaultSettings, changed
from chartgraph.analytics.statistics import SIGNIFICANCE
from chartgraph.api.clusters.analyze import pull_symptoms
from chartgraph.api.clusters.summary import UNITS
from chartgraph.api.runs import recorded_run
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log


def compare_studies(
    graph: Graph,
    study: str,
    other: str,
    seed: int = 0,
    source: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """A row for each pair of symptoms, with its association in each study.

    `network_p`, the same in every row, tests whether the networks differ anywhere.
    """
    if study == other:
        raise ChartgraphError("Name two different studies to compare.")
    chosen = changed(DefaultSettings(), settings or {})
    with recorded_run(
        graph, "comparison", study, by=other, seed=seed, settings=asdict(chosen)
    ) as run:
        corpora = pull_symptoms(graph, study, source), pull_symptoms(graph, other, source)
        found = compare_networks(corpora, chosen, seed)
        pairs = found.pairs.assign(network_p=found.p)
        run.settings["source"] = corpora[0].source
        run.details |= {"unit": found.unit, "pairs": pairs.to_dict("list")}
    verdict = "differ" if found.p <= SIGNIFICANCE else "do not differ beyond chance"
    log.info(
        f"The networks of {study} and {other} {verdict} (p = {found.p:.2g}, {len(pairs):,} pairs, "
        f"{PERMUTATIONS:,} permutations). The unit counted is the {UNITS[found.unit]}."
    )
    return pairs
