"""A study's own list of symptoms, with the narrower ones rolled up into them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from chartgraph.analytics.corpus import Corpus


def choose_symptoms(corpus: Corpus, counts_as: Mapping[str, str]) -> Corpus:
    """Count each symptom as the nearest listed one, and drop those beneath none.

    `counts_as` maps the id of each listed concept to the id that it is counted under.
    """
    concepts = corpus.concepts
    target = _targets(concepts, counts_as)
    mentions = corpus.mentions.assign(concept=target[corpus.mentions.concept.to_numpy()])
    merged = (
        mentions[mentions.concept >= 0]
        .groupby(["note", "concept", "status"], as_index=False, observed=True)
        .agg(count=("count", "sum"), fresh=("fresh", "sum"), grade=("grade", "max"))
    )
    chosen = concepts.id.isin(set(counts_as.values()))
    return replace(
        corpus,
        concepts=concepts.assign(type=concepts.type.mask(chosen, "symptom")),
        mentions=merged,
    )


def _targets(concepts: pd.DataFrame, counts_as: Mapping[str, str]) -> np.ndarray:
    """For each concept, the position that it is counted under, or -1."""
    position = {concept_id: place for place, concept_id in enumerate(concepts.id)}
    listed = {
        position[source]: position[target]
        for source, target in counts_as.items()
        if source in position and target in position
    }
    depth = [len(ancestors) for ancestors in concepts.ancestors]
    targets = np.arange(len(concepts))
    for place, concept in enumerate(concepts.itertuples()):
        above = [each for each in (place, *concept.ancestors) if each in listed]
        if above:
            targets[place] = listed[max(above, key=depth.__getitem__)]
        elif concept.type == "symptom" or "mental" in concept.tags:
            targets[place] = -1
    return targets
