"""Run every analysis that the data allows."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from chartgraph.api.associations import analyze_associations
from chartgraph.api.clusters import analyze_clusters
from chartgraph.api.patients import analyze_patients
from chartgraph.api.runs import require_study
from chartgraph.api.sentiment import analyze_sentiment
from chartgraph.cypher.graph import Graph
from chartgraph.errors import NotEnoughDataError
from chartgraph.messages import log


def analyze(
    graph: Graph,
    study: str = "all",
    recipe: str = "default",
    seed: int | None = None,
    source: str | None = None,
) -> dict[str, pd.DataFrame]:
    """The main table of each analysis that ran, by its name."""
    require_study(graph, study)
    analyses: dict[str, Callable[..., pd.DataFrame]] = {
        "clusters": partial(analyze_clusters, recipe=recipe, source=source),
        "associations": partial(analyze_associations, recipe=recipe, source=source),
        "patients": partial(analyze_patients, source=source),
        "sentiment": partial(analyze_sentiment, recipe=recipe),
    }
    seeded = {} if seed is None else {"seed": seed}
    tables = {}
    for name, run in analyses.items():
        try:
            tables[name] = run(graph, study=study, **seeded)
        except NotEnoughDataError as reason:
            log.warning(f"Skipped {name}: {reason}")
    if not tables:
        raise NotEnoughDataError("The data allows no analysis, for the reasons above.")
    return tables
