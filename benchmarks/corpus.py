"""Seeded corpora of any size, spliced from real notes so that no two are alike.

python -m benchmarks.corpus DATA_FOLDER notes.csv --notes 20000 --patients 500
"""

import argparse
import csv
import datetime as dt
import gzip
import random
import re
from collections.abc import Iterator
from pathlib import Path

COLUMNS = ("note_id", "patient_id", "date", "note_type", "text")
_SOURCES = ("mtsamples.csv.gz", "aci_bench.csv", "primock57.csv")
_NOTE_TYPES = ("progress note", "nursing note", "consultation", "discharge summary")
_FIRST_DAY = dt.date(2015, 1, 1)
_AFTER_SENTENCE = re.compile(r"(?<=[.\n])(?=\s*[A-Z])")


def read_notes(data: Path, name: str) -> dict[str, str]:
    """The texts of one file of DATA_FOLDER/notes, by note id."""
    opener = gzip.open if name.endswith(".gz") else open
    with opener(data / "notes" / name, "rt", encoding="utf-8", newline="") as file:
        return {row["note_id"]: row["text"] for row in csv.DictReader(file)}


def spliced_notes(
    data: Path, notes: int, patients: int, length: int = 2300, seed: int = 0
) -> Iterator[tuple[str, str, str, str, str]]:
    """Rows under COLUMNS. Notes average `length` characters, and charts are uneven in size."""
    rng = random.Random(seed)
    sentences = [
        sentence
        for name in _SOURCES
        for text in read_notes(data, name).values()
        for sentence in _AFTER_SENTENCE.split(text + "\n\n")
    ]
    weights = [rng.lognormvariate(0, 0.7) for _ in range(patients)]
    owners = [*range(patients), *rng.choices(range(patients), weights, k=max(notes - patients, 0))]
    rng.shuffle(owners)
    for number, patient in enumerate(owners[:notes]):
        date = _FIRST_DAY + dt.timedelta(days=rng.randrange(3000))
        text = f"Visit {number}. " + _splice(sentences, length * rng.uniform(0.4, 1.6), rng)
        yield f"n{number}", f"p{patient}", date.isoformat(), rng.choice(_NOTE_TYPES), text


def write_corpus(
    data: Path, path: Path, notes: int, patients: int, length: int = 2300, seed: int = 0
) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(spliced_notes(data, notes, patients, length, seed))
    return path


def _splice(sentences: list[str], length: float, rng: random.Random) -> str:
    """Runs of a few consecutive sentences, which keep their headings and line ends."""
    parts, size = [], 0
    while True:
        first = rng.randrange(len(sentences))
        for sentence in (*sentences[first : first + rng.randint(2, 6)], "\n\n"):
            if parts and size + len(sentence) / 2 > length:
                return "".join(parts).strip()
            parts.append(sentence)
            size += len(sentence)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    for name, default in (("notes", 20_000), ("patients", 500), ("length", 2300), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    write_corpus(given.data, given.output, given.notes, given.patients, given.length, given.seed)


if __name__ == "__main__":
    main()
