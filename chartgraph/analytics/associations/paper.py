"""The published recipe: skip-gram over the notes, a cosine threshold, and k-means."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from chartgraph.analytics.associations.days import incidence, ones, summing
from chartgraph.analytics.associations.default import Findings
from chartgraph.analytics.associations.similar import Likeness
from chartgraph.analytics.corpus import Corpus
from chartgraph.errors import NotEnoughDataError
from chartgraph.messages import log, progress

# The paper gives the first four; `epochs` and `min_count` are gensim's defaults.
SETTINGS = {"window": 15, "dimensions": 300, "cosine": 0.3, "k": 50, "epochs": 5, "min_count": 5}
_WORD = re.compile(r"\w+")
_LONGEST_SENTENCE = 10_000  # gensim drops whatever comes after this many tokens


def tokenize(text: str, mentions: Iterable[tuple[int, int, int]]) -> list[str]:
    """The words of a note, with each mention (start, end, concept) as one token."""
    tokens, position = [], 0
    for start, end, concept in sorted(mentions):
        tokens += _WORD.findall(text[position:start].lower())
        tokens.append(_token(concept))
        position = max(position, end)
    tokens += _WORD.findall(text[position:].lower())
    return list(map(sys.intern, tokens))


def find_by_skip_gram(corpus: Corpus, notes: Iterable[list[str]], seed: int) -> Findings:
    concept, vectors = train_skip_gram(notes, len(corpus.concepts), seed)
    kind = corpus.concepts["type"].to_numpy()[concept]
    cosine = np.minimum(vectors @ vectors.T, 1).astype(float)
    charts = ones(
        summing(corpus.notes["patient"].to_numpy())
        @ incidence(
            corpus.mentions["note"].to_numpy(),
            corpus.mentions["concept"].to_numpy(),
            (len(corpus.notes), len(corpus.concepts)),
        )
    )[:, concept]
    shared = (charts.T @ charts).toarray().astype(int)

    def pairs(wanted: np.ndarray) -> pd.DataFrame:
        pair = source, target = np.nonzero(wanted & (cosine >= SETTINGS["cosine"]))
        found = {"source": concept[source], "target": concept[target], "score": cosine[pair]}
        return pd.DataFrame(found | {"patients": shared[pair]})

    members = [
        _k_means(name, concept[kind == name], cosine[np.ix_(kind == name, kind == name)], seed)
        for name in ("disease", "symptom")
        if name in kind
    ]
    return Findings(
        pairs(np.outer(kind == "disease", kind == "symptom")).assign(role="disease"),
        Likeness(
            pd.DataFrame(
                {"concept": concept, "patients": shared.diagonal(), "embedding": [*vectors]}
            ),
            pairs(np.triu(kind[:, None] == kind, 1)).drop(columns="patients"),
            pd.concat(members, ignore_index=True),
        ),
    )


def _token(concept: int) -> str:
    return f"#{concept}"


def train_skip_gram(
    notes: Iterable[list[str]], concepts: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The concepts that were mentioned often enough, and their unit vectors."""
    from gensim.models import Word2Vec

    sentences = [
        note[start : start + _LONGEST_SENTENCE]
        for note in notes
        for start in range(0, len(note), _LONGEST_SENTENCE)
    ]
    # With more than one worker, the same seed gives different results.
    model = Word2Vec(
        sg=1,
        window=SETTINGS["window"],
        vector_size=SETTINGS["dimensions"],
        min_count=SETTINGS["min_count"],
        seed=seed,
        workers=1,
    )
    model.build_vocab(sentences)
    known = [concept for concept in range(concepts) if _token(concept) in model.wv]
    if len(known) < 2:
        raise NotEnoughDataError(
            "The paper's recipe needs the text of notes, with two or more diseases or symptoms "
            f"that are each mentioned {SETTINGS['min_count']} times. Try the default recipe."
        )
    epochs = int(SETTINGS["epochs"])
    with progress("Training skip-gram", epochs * len(sentences)) as advance:
        model.train(_Counted(sentences, advance), total_examples=len(sentences), epochs=epochs)
    return np.array(known), normalize(model.wv[[_token(concept) for concept in known]])


class _Counted:
    """Sentences that can be read again and again, and move a progress bar as they are."""

    def __init__(self, sentences: list[list[str]], advance: Callable[[float], None]) -> None:
        self.sentences, self.advance = sentences, advance

    def __iter__(self) -> Iterator[list[str]]:
        for sentence in self.sentences:
            self.advance(1)
            yield sentence


def _k_means(kind: str, concept: np.ndarray, cosine: np.ndarray, seed: int) -> pd.DataFrame:
    k = int(SETTINGS["k"])
    if len(concept) < k:
        k = max(len(concept) // 2, 1)
        log.warning(
            f"{len(concept)} {kind}s are too few for the paper's {SETTINGS['k']} clusters: "
            f"making {k}."
        )
    labels = pd.Series(KMeans(k, n_init=10, random_state=seed).fit_predict(cosine))
    numbers = {label: rank for rank, label in enumerate(labels.value_counts().index, 1)}
    return pd.DataFrame(
        {"kind": kind, "number": labels.map(numbers), "concept": concept, "stability": np.nan}
    )
