"""The published recipe: a CBOW model of each group's notes, and the two scores read from it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.word2vec import MAX_WORDS_IN_BATCH
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from chartgraph.analytics.sentiment.complexity import describe_language
from chartgraph.analytics.sentiment.groups import count_groups
from chartgraph.analytics.sentiment.lexicon import Lexicon

CBOW = {"sg": 0, "window": 5, "vector_size": 100, "epochs": 15}
FEWEST_USES = 5
LAST_DAY = 5
EQUAL_SIZE_SEEDS = 5
# Fewer distinct words than this make no map.
FEWEST_WORDS = 30
POSITIVE, NEGATIVE = "POSITIVE", "NEGATIVE"
_TOKEN_OF = {"good": POSITIVE, "better": POSITIVE, "bad": NEGATIVE, "worse": NEGATIVE}
_WORD = re.compile(r"[^\W\d_]{2,}")


class Texts:
    """Notes as arrays of word numbers, which take a tenth of the memory of strings."""

    def __init__(self, texts: Iterable[str], lexicon: Lexicon) -> None:
        numbers: dict[str, int] = {}
        self.notes = [
            np.array([numbers.setdefault(word, len(numbers)) for word in _words(text)], np.int32)
            for text in texts
        ]
        self.tokens = np.array([_TOKEN_OF.get(lexicon.get(w, ""), w) for w in numbers], object)


class _Sentences:
    """One sample's notes as gensim reads them, again for each pass, without the rare words."""

    def __init__(self, notes: Sequence[np.ndarray], tokens: np.ndarray) -> None:
        uses = np.bincount(np.concatenate(notes), minlength=len(tokens))
        self._notes = [note[uses[note] >= FEWEST_USES] for note in notes]
        self._tokens = tokens

    def __iter__(self) -> Iterator[list[str]]:
        for note in self._notes:
            # gensim drops the rest of a longer one, in silence.
            for start in range(0, len(note), MAX_WORDS_IN_BATCH):
                yield self._tokens[note[start : start + MAX_WORDS_IN_BATCH]].tolist()


class Scores(NamedTuple):
    score: float
    count_score: float


def train(notes: Sequence[np.ndarray], tokens: np.ndarray, seed: int) -> KeyedVectors | None:
    """None where there is too little text. One worker, or the seed would not fix the result."""
    sentences = _Sentences(notes, tokens)
    model = Word2Vec(**CBOW, min_count=1, workers=1, seed=seed)
    distinct = {token for sentence in sentences for token in sentence}
    if len(distinct) < FEWEST_WORDS or not {POSITIVE, NEGATIVE} <= distinct:
        return None
    model.build_vocab(sentences)
    model.train(sentences, total_examples=model.corpus_count, epochs=model.epochs)
    return model.wv


def scores_of(vectors: KeyedVectors | None) -> Scores:
    if vectors is None:
        return Scores(np.nan, np.nan)
    poles = [vectors.get_index(POSITIVE), vectors.get_index(NEGATIVE)]
    unit = vectors.get_normed_vectors().astype(float)
    s_p, s_n = unit[poles] @ np.delete(unit, poles, axis=0).mean(axis=0)
    n_p, n_n = (int(vectors.get_vecattr(pole, "count")) for pole in poles)
    return Scores(100 * (s_p / s_n - 1), 100 * (n_p / n_n - 1))


def sample_words(notes: Sequence[np.ndarray], words: int, seed: int) -> list[np.ndarray]:
    """Notes at random, the last cut short, so that they hold just so many words."""
    drawn = []
    for place in np.random.default_rng(seed).permutation(len(notes)):
        drawn.append(notes[place][:words])
        words -= len(drawn[-1])
        if not words:
            break
    return drawn


def run_recipe(
    notes: pd.DataFrame, texts: Texts, seed: int, advance: Callable[[float], None]
) -> pd.DataFrame:
    """A row a group. `notes` has patient and group, in the order of `texts`.

    `advance` is told each share of the work that is done.
    """
    notes = notes.reset_index(drop=True).assign(words=[len(note) for note in texts.notes])
    groups = count_groups(notes)
    members = {
        name: notes[notes["group"] == name] for name in groups.index[groups["reason"].isna()]
    }
    texts_of = {name: [texts.notes[row] for row in rows.index] for name, rows in members.items()}

    def whole(name: str) -> dict[str, Any]:
        vectors = train(texts_of[name], texts.tokens, seed)
        if vectors is None:
            return {"reason": "too small: too few words, or none from one side of the lexicon"}
        shared = _shared_words(members[name], texts)
        language = describe_language(vectors, shared, seed)
        advance(0.5 / len(members))
        return scores_of(vectors)._asdict() | language

    found = dict(zip(members, _in_threads(whole, members), strict=True))
    scored = {name: texts_of[name] for name in found if "score" in found[name]}
    equal = _at_equal_size(scored, texts.tokens, seed, advance)
    rows = [
        {"group": name, **counts, **found.get(name, {}), **equal.get(name, {})}
        for name, counts in groups.to_dict("index").items()
    ]
    return pd.DataFrame(rows)


def _at_equal_size(
    texts_of: Mapping[str, Sequence[np.ndarray]],
    tokens: np.ndarray,
    seed: int,
    advance: Callable[[float], None],
) -> dict[str, dict[str, float]]:
    """Both scores again, on as many words of each group as the smallest has."""
    words = min((sum(map(len, notes)) for notes in texts_of.values()), default=0)
    seeds = np.random.SeedSequence(seed).generate_state(EQUAL_SIZE_SEEDS).tolist()
    jobs = [(name, one) for name in texts_of for one in seeds]

    def score(job: tuple[str, int]) -> Scores:
        name, one = job
        vectors = train(sample_words(texts_of[name], words, one), tokens, one)
        advance(0.5 / len(jobs))
        return scores_of(vectors)

    runs = pd.DataFrame(_in_threads(score, jobs), [name for name, _ in jobs], Scores._fields)
    summary = runs.groupby(level=0).agg(
        equal_score=("score", "mean"),
        equal_sd=("score", "std"),
        equal_min=("score", "min"),
        equal_max=("score", "max"),
        equal_count_score=("count_score", "mean"),
        equal_count_sd=("count_score", "std"),
    )
    return summary.assign(equal_words=words).to_dict("index")


def _in_threads(work: Callable[[Any], Any], jobs: Iterable[Any]) -> list[Any]:
    """gensim and scikit-learn let go of the interpreter, so threads use every core."""
    # After Ctrl-C, Python would wait for an executor's threads to finish their models.
    with ThreadPool() as pool:
        return list(pool.imap(work, jobs))


def _shared_words(notes: pd.DataFrame, texts: Texts) -> set[str]:
    """Words in the notes of several patients. One patient's own could be their name."""
    patients = np.zeros(len(texts.tokens), np.int64)
    for rows in notes.groupby("patient").groups.values():
        patients[np.unique(np.concatenate([texts.notes[row] for row in rows]))] += 1
    return set(texts.tokens[patients > 1]) - {POSITIVE, NEGATIVE}


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in ENGLISH_STOP_WORDS]
