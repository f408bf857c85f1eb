"""Merge symptoms whose names a sentence encoder finds alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy

from chartgraph.analytics.clusters.counts import Counts, any_of, sum_rows
from chartgraph.errors import ChartgraphError, import_extra


def encode(names: Sequence[str], model: str) -> np.ndarray:
    """The mean of the token vectors. The names are encoded on this machine."""
    runtime = import_extra("onnxruntime", "encoder")
    runtime.disable_telemetry_events()
    tokenizers = import_extra("tokenizers", "encoder")
    tokenizer = tokenizers.Tokenizer.from_file(_model_file(model, "tokenizer.json"))
    tokenizer.padding = None
    compiled = tokenizer.compile()
    session = runtime.InferenceSession(
        _model_file(model, "onnx/model.onnx"), providers=["CPUExecutionProvider"]
    )
    vectors = []
    for name in names:
        ids = np.array([compiled.encode(name).ids], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        inputs = {wanted.name: known[wanted.name] for wanted in session.get_inputs()}
        vectors.append(session.run(None, inputs)[0][0].mean(axis=0))
    return np.array(vectors)


def _model_file(model: str, name: str) -> str:
    if (Path(model) / name).is_file():
        return str(Path(model) / name)
    hub = import_extra("huggingface_hub", "encoder")
    try:
        return str(hub.try_to_load_from_cache(model, name) or hub.hf_hub_download(model, name))
    except (OSError, ValueError) as error:
        raise ChartgraphError(
            f"Could not get {name} of the encoder {model}. Name a folder that holds the model "
            "with --set encoder=FOLDER, or do without it with --set grouping=none."
        ) from error


def group_symptoms(
    counts: Counts, vectors: np.ndarray, distance: float
) -> tuple[Counts, dict[str, list[str]]]:
    """The commonest symptom stands for its group. Also gives the names merged into each id."""
    tree = hierarchy.linkage(vectors, "average", "cosine")
    group = hierarchy.fcluster(tree, distance, "distance")
    leader = counts.symptoms["notes"].groupby(group).transform("idxmax").to_numpy()
    leaders, column = np.unique(leader, return_inverse=True)
    held = sparse.csr_array(any_of(sum_rows(counts.held.T, column)).T)
    symptoms = counts.symptoms.iloc[leaders].assign(
        notes=held.sum(axis=0), patients=any_of(sum_rows(held, counts.patient)).sum(axis=0)
    )
    merged = counts.symptoms["name"].groupby(counts.symptoms["id"].to_numpy()[leader]).agg(list)
    grouped = replace(
        counts,
        symptoms=symptoms.reset_index(drop=True),
        positions=counts.positions[leaders],
        held=held,
        fresh=held,
        pairable=counts.pairable[np.ix_(leaders, leaders)],
    )
    return grouped, {str(id_): names for id_, names in merged.items() if len(names) > 1}
