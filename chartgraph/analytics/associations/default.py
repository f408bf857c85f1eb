"""The default recipe, whole."""

from typing import NamedTuple

import pandas as pd

from chartgraph.analytics.associations import credit, design, regression, similar
from chartgraph.analytics.associations.days import DEFAULT_WINDOW, lay_out_days
from chartgraph.analytics.associations.edges import associate
from chartgraph.analytics.associations.evidence import MIN_PATIENTS, gather_evidence
from chartgraph.analytics.associations.similar import Likeness, find_likeness
from chartgraph.analytics.corpus import Corpus
from chartgraph.errors import NotEnoughDataError
from chartgraph.messages import log

SETTINGS = {
    "min_patients": MIN_PATIENTS,
    "ridge": regression.RIDGE,
    "prior_patients": credit.PRIOR_PATIENTS,
    "groups": design.GROUPS,
    "dimensions": similar.DIMENSIONS,
    "neighbours": similar.NEIGHBOURS,
    "cosine": similar.MIN_COSINE,
}


class Findings(NamedTuple):
    edges: pd.DataFrame
    likeness: Likeness


def find_associations(
    corpus: Corpus, codes: pd.DataFrame, window: int = DEFAULT_WINDOW, seed: int = 0
) -> Findings:
    evidence = gather_evidence(corpus, codes)
    if len(evidence.having("symptom")) in (0, len(evidence.features)):
        raise NotEnoughDataError(
            "Associations need a symptom, and a disease, drug or history, that two or more "
            "patients each have. Load more notes, or choose a wider study."
        )
    days = lay_out_days(corpus, evidence, window, seed)
    if days.unplaced_codes:
        log.warning(
            f"{days.unplaced_codes:,} coded diagnoses were left out: they have no date, and their "
            f"patients' notes span more than {window} days. Load the codes with dates to use them."
        )
    return Findings(associate(corpus, evidence, days), find_likeness(corpus, evidence, days, seed))
