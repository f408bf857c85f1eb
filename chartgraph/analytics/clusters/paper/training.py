"""Skip-gram over the walks, trained by gensim."""

import time
from collections.abc import Callable

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from chartgraph.analytics.clusters.settings import PaperSettings
from chartgraph.messages import log, progress

_TIMED_EPOCHS = 3


class _Reporter(CallbackAny2Vec):
    """Moves the bar, and says from the first epochs how long the rest will take."""

    def __init__(self, advance: Callable[[float], None]) -> None:
        self.advance, self.done, self.started = advance, 0, time.monotonic()

    def on_train_begin(self, model: Word2Vec) -> None:
        self.started = time.monotonic()

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.advance(1)
        self.done += 1
        if self.done == min(_TIMED_EPOCHS, model.epochs):
            seconds = (time.monotonic() - self.started) / self.done * model.epochs
            log.info(
                f"Training {model.epochs:,} epochs on {len(model.wv)} symptoms will take about "
                f"{_duration(seconds)}. For a quicker look, lower it with --set epochs=N."
            )


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{max(seconds, 2):.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:.0f} hours"


def train(walks: np.ndarray, settings: PaperSettings, seed: int) -> np.ndarray:
    """One vector for each node. One thread, since several would not give the same twice."""
    with progress("Training node2vec", settings.epochs) as advance:
        model = Word2Vec(
            walks.astype(str).tolist(),
            vector_size=settings.dimensions,
            window=settings.window,
            epochs=settings.epochs,
            sg=1,
            min_count=1,
            workers=1,
            seed=seed,
            callbacks=[_Reporter(advance)],
        )
    return model.wv[[str(node) for node in range(walks.max() + 1)]].astype(float)
