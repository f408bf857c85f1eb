"""What counts as having a symptom, a disease, a drug or a history."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chartgraph.analytics.concepts import tagged
from chartgraph.analytics.corpus import Corpus

STATUSES = ("present", "historical", "family")
MIN_PATIENTS = 2


@dataclass(frozen=True)
class Evidence:
    """A feature is a concept in one role: a mother's diabetes is not the patient's own.

    features: role, concept, patients; sorted, without those that too few patients have
    noted:    note, feature
    coded:    patient, date, feature
    """

    features: pd.DataFrame
    noted: pd.DataFrame
    coded: pd.DataFrame

    def having(self, *roles: str) -> np.ndarray:
        """The positions of the features in these roles."""
        return np.flatnonzero(self.features["role"].isin(roles))


ROLES = ("symptom", "disease", "medication", "family", "social")
_NO_ROLE = -1


def gather_evidence(
    corpus: Corpus, codes: pd.DataFrame, min_patients: int = MIN_PATIENTS
) -> Evidence:
    """`codes` has patient, concept (both positions in the corpus) and date."""
    size = len(corpus.concepts)
    roles = _roles_by_status(corpus.concepts)

    def keyed(rows: pd.DataFrame, status: str, columns: list[str]) -> pd.DataFrame:
        concept = rows["concept"].to_numpy(np.int32)
        role = roles[status][concept]
        return rows[columns].assign(feature=role * size + concept)[role != _NO_ROLE]

    mentions = corpus.mentions[["note", "concept"]]
    noted = pd.concat(
        keyed(mentions[corpus.mentions["status"] == status], status, ["note"])
        for status in STATUSES
    )
    coded = keyed(codes, "coded", ["patient", "date"])

    patient = np.concatenate([corpus.notes["patient"].to_numpy()[noted["note"]], coded["patient"]])
    key = np.concatenate([noted["feature"], coded["feature"]])
    keys = len(ROLES) * size
    owned = pd.unique(patient.astype(np.int64) * keys + key) % keys
    patients = np.bincount(owned)
    kept = np.flatnonzero(patients >= min_patients)
    position = np.full(keys, -1, np.int32)
    position[kept] = np.arange(len(kept))

    def renumbered(rows: pd.DataFrame) -> pd.DataFrame:
        feature = position[rows["feature"]]
        return rows.assign(feature=feature)[feature >= 0].reset_index(drop=True)

    features = pd.DataFrame(
        {"role": np.array(ROLES)[kept // size], "concept": kept % size, "patients": patients[kept]}
    )
    return Evidence(features, renumbered(noted), renumbered(coded))


def _roles_by_status(concepts: pd.DataFrame) -> dict[str, np.ndarray]:
    """For each status, the role that it gives each concept."""
    social = tagged(concepts, "social")
    disease = (concepts["type"] == "disease").to_numpy()
    own = np.where(social, ROLES.index("social"), [ROLES.index(kind) for kind in concepts["type"]])
    lasting = np.where(social | (disease & tagged(concepts, "chronic")), own, _NO_ROLE)
    roles = {
        "present": own,
        "historical": lasting,
        "coded": lasting,
        "family": np.where(disease, ROLES.index("family"), _NO_ROLE),
    }
    vague = tagged(concepts, "vague")
    return {
        status: np.where(vague, _NO_ROLE, role).astype(np.int32) for status, role in roles.items()
    }
