"""Notes cut from real text, with a tone or a difference planted in them."""

from pathlib import Path

import numpy as np
import pandas as pd

NOTE_WORDS = 300
NEWS = {
    "plain": (
        ["Feeling much better today.", "Pain is improving.", "Comfortable and eating well.",
         "Vital signs are stable.", "The wound is healing.", "Strength has returned."],
        ["Feeling much worse today.", "Pain is worsening.", "In distress and eating poorly.",
         "Vital signs are unstable.", "The wound is infected.", "Increasingly weak."],
    ),
    # The same words that are bad news above are good news here, and the other way round.
    "negation alone": (
        ["No distress.", "Denies pain.", "No fever overnight.", "Not short of breath.",
         "No sign of infection.", "Has not deteriorated."],
        ["Not improving.", "Not comfortable.", "No relief overnight.", "Not eating well.",
         "No sign of healing.", "Has not recovered."],
    ),
}  # fmt: skip


class Source:
    """MTSamples. A made-up patient's notes all come from one of its documents."""

    def __init__(self, data: Path) -> None:
        self.documents = pd.read_csv(data / "notes" / "mtsamples.csv.gz")["text"].tolist()
        cut = (text.split(" ") for text in self.documents)
        self._long = [words for words in cut if len(words) >= NOTE_WORDS]

    def notes(
        self, patients: int, each: int, random: np.random.Generator, words: int = NOTE_WORDS
    ) -> pd.DataFrame:
        """One patient's notes overlap, and so are far more alike than two patients'."""
        rows = []
        for patient, place in enumerate(random.integers(len(self._long), size=patients)):
            document = self._long[place]
            for start in random.integers(len(document) - words + 1, size=each):
                rows.append((patient, " ".join(document[start : start + words])))
        return pd.DataFrame(rows, columns=["patient", "text"])


def with_news(
    texts: pd.Series, is_good: np.ndarray, told: str, random: np.random.Generator, count: int = 2
) -> list[str]:
    good, bad = NEWS[told]
    return [
        f"{text}. {' '.join(random.choice(good if welcome else bad, count, replace=False))}"
        for text, welcome in zip(texts, is_good, strict=True)
    ]
