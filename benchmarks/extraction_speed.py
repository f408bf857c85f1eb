"""How fast is extraction on one core? chartgraph beside medspaCy at its fastest.

python -m benchmarks.extraction_speed DATA_FOLDER [--peer-python PYTHON]

Times are CPU seconds. medspaCy is given our terms; it is timed on a part of the notes and scaled.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, run

import pandas as pd
import psutil

from benchmarks.corpus import read_notes, spliced_notes, write_corpus
from benchmarks.peers.medspacy_peer import run_medspacy
from benchmarks.timing import cpu_seconds
from chartgraph.extraction import Extractor, load_extractor
from chartgraph.extraction.copied import copied_spans

# Text that gives a scope, a list or a phrase no reason to end.
_ENDLESS = {
    "no punctuation": "no fever cough pain in the knee mother if ",
    "one list": "denies neck, back, chest pain or fever, ",
    "one word": "fever",
    "only marks": "[ ] -(+)?:\n",
}


def command_seconds(notes: Path) -> float:
    """Of the whole command, with start-up, reading and output."""
    command = [sys.executable, "-m", "chartgraph", "extract", notes, "--format", "json"]
    before = psutil.Process().cpu_times()
    run([*command, "--vocabulary", "built-in"], stdout=DEVNULL, check=True)
    after = psutil.Process().cpu_times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def against_peer(given: argparse.Namespace, extractor: Extractor, folder: Path) -> pd.DataFrame:
    count = 500 if given.quick else 20_000
    corpus = write_corpus(given.data, folder / "notes.csv", count, 500, seed=given.seed)
    single = write_corpus(given.data, folder / "one.csv", 1, 1, seed=given.seed)
    texts = [row[-1] for row in spliced_notes(given.data, count, 500, seed=given.seed)]
    megabytes = sum(map(len, texts)) / 1e6
    # Spliced notes repeat their words, so real ones are timed too, before any word is known.
    real = list(read_notes(given.data, "mtsamples.csv.gz").values())[: count // 5]
    rows = [
        (
            "chartgraph, MTSamples",
            sum(map(len, real)) / 1e6,
            cpu_seconds(extractor.extract_many, real),
        ),
        ("chartgraph, extraction alone", megabytes, cpu_seconds(extractor.extract_many, texts)),
        (f"chartgraph extract, {count:,} notes", megabytes, command_seconds(corpus)),
        ("chartgraph extract, one note", single.stat().st_size / 1e6, command_seconds(single)),
        ("chartgraph, copied text", megabytes, cpu_seconds(_in_charts, texts)),
    ]
    if given.peer_python:
        part = texts[: count // 20]
        terms = sorted({term.text for term in extractor.vocabulary.terms if term.concept_id})
        peer = run_medspacy(given.peer_python, part, terms=terms, fastest=True)
        scaled = peer.seconds * megabytes * 1e6 / sum(map(len, part))
        rows.append(("medspaCy, extraction alone", megabytes, scaled))
        rows.append(("medspaCy, with start-up", megabytes, scaled + peer.startup_seconds))
    table = pd.DataFrame(rows, columns=["what", "MB", "seconds"])
    return table.assign(**{"MB/s": table.MB / table.seconds})


def growth(extractor: Extractor, length: int) -> pd.DataFrame:
    """One note, and one ten times as long."""
    rows = []
    for name, piece in _ENDLESS.items():
        note = piece * (length // len(piece))
        short, long = (cpu_seconds(extractor.extract_many, [note * n]) for n in (1, 10))
        rows.append((name, short, long, long / short))
    return pd.DataFrame(rows, columns=["note", f"{length:,} chars", f"{length * 10:,}", "ratio"])


def _in_charts(texts: list[str]) -> None:
    for first in range(0, len(texts), 40):
        copied_spans(texts[first : first + 40])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", type=Path, help="a Python that has medspaCy")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quick", action="store_true", help="500 notes in place of 20,000")
    given = parser.parse_args()
    extractor = load_extractor()
    with tempfile.TemporaryDirectory() as folder:
        print(against_peer(given, extractor, Path(folder)).round(2).to_string(index=False))
    print(
        "\n" + growth(extractor, 20_000 if given.quick else 200_000).round(3).to_string(index=False)
    )


if __name__ == "__main__":
    main()
