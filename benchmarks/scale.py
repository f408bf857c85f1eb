"""From a file to results at the size of a hospital's notes, beside the usual pipeline.

python -m benchmarks.scale DATA_FOLDER --medspacy PYTHON --node2vec PYTHON [--only ...] [--quick]
"""

import argparse
import csv
import logging
import statistics
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import COLUMNS, spliced_notes, write_corpus
from benchmarks.measured_home import Measure, MeasuredHome, measured_home
from benchmarks.query_times import by_frequency, by_interface
from benchmarks.timing import seconds
from chartgraph.api.connect import connect_managed
from chartgraph.cli.options import Format
from chartgraph.cli.output import print_rows
from chartgraph.messages import log
from chartgraph.server import Home


class Size(NamedTuple):
    notes: int
    patients: int
    length: int

    def part(self, times: int) -> "Size":
        return Size(self.notes // times, max(self.patients // times, 50), self.length)


LONG_CHARTS = Size(154_738, 500, 2300)
MANY_PATIENTS = Size(1_237_977, 38_000, 650)
ANALYSES = ("clusters", "associations", "patients", "sentiment")
PEER_NOTES = 4000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--medspacy", type=Path, help="the Python that has medspaCy")
    parser.add_argument("--node2vec", type=Path, help="the Python that has node2vec")
    parser.add_argument("--only", choices=["pipeline", "large"])
    parser.add_argument("--quick", action="store_true", help="a twentieth of the notes")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.only != "large" and not (given.medspacy and given.node2vec):
        parser.error("name --medspacy and --node2vec, or use --only large")
    log.setLevel(logging.ERROR)
    shrink = 20 if given.quick else 1
    if given.only != "large":
        with tempfile.TemporaryDirectory() as folder:
            _beside_the_pipeline(given, Path(folder), LONG_CHARTS.part(shrink))
    if given.only != "pipeline":
        with tempfile.TemporaryDirectory() as folder:
            _large(given, Path(folder), MANY_PATIENTS.part(shrink))


def _beside_the_pipeline(given: argparse.Namespace, folder: Path, size: Size) -> None:
    from benchmarks.peers.pipeline import time_pipeline

    corpus = write_corpus(given.data, folder / "notes.csv", *size, given.seed)
    with measured_home(folder / "ours") as home:
        ours = _file_to_results(home, corpus, ANALYSES[:2]) | _load_more(home, corpus, given, size)
    _print_measures(f"{size.notes:,} notes of {size.patients:,} patients", ours)
    part = list(islice(spliced_notes(given.data, *size, given.seed), PEER_NOTES))
    with measured_home(folder / "peers") as home:
        scale = size.notes / len(part)
        peers = time_pipeline(part, scale, home.path, given.medspacy, given.node2vec)
    _print(f"The pipeline, from {len(part):,} notes", ("stage", "seconds"), list(peers.items()))
    load, analyses = ours["load"].seconds, sum(ours[name].seconds for name in ANALYSES[:2])
    ratios = [
        ("load / medspaCy's extraction", load / peers["medspaCy"]),
        ("clusters and associations / load", analyses / load),
        ("pipeline / chartgraph, file to results", sum(peers.values()) / (load + analyses)),
        ("unchanged load / first load", ours["load unchanged"].seconds / load),
    ]
    _print("Ratios", ("of", "ratio"), ratios)


def _large(given: argparse.Namespace, folder: Path, size: Size) -> None:
    tenth = write_corpus(given.data, folder / "tenth.csv", *size.part(10), given.seed)
    with measured_home(folder / "tenth") as home:
        small = _file_to_results(home, tenth, ANALYSES) | _other_commands(home)
    _print_measures(f"{size.part(10).notes:,} notes of {size.part(10).patients:,} patients", small)
    corpus = write_corpus(given.data, folder / "notes.csv", *size, given.seed)
    with measured_home(folder / "large") as home, connect_managed(Home(home.path)) as graph:
        waits: list[float] = []
        ask = partial(graph.run, "MATCH (note:Note) RETURN count(note)", {})
        large = _file_to_results(home, corpus, ANALYSES, lambda: waits.append(seconds(ask)))
        more = _load_more(home, corpus, given, size)
        _print_measures(f"{size.notes:,} notes of {size.patients:,} patients", large | more)
        growth = [(name, large[name].seconds / small[name].seconds) for name in large]
        _print("At ten times the size", ("stage", "times as long"), growth)
        print(f"\nA query during the load: median {statistics.median(waits):.3f} s,", end=" ")
        print(f"longest {max(waits):.2f} s")
        _print("Saved queries, once warm", *by_interface(graph, home))
        _print("Saved queries, by how common the concept is", *by_frequency(graph))
        _print_measures("Other commands", _other_commands(home))


def _file_to_results(
    home: MeasuredHome,
    corpus: Path,
    analyses: tuple[str, ...],
    during_load: Callable[[], None] = lambda: None,
) -> dict[str, Measure]:
    measures = {"load": home.run("load", corpus, meanwhile=during_load)}
    for name in analyses:
        measures[name] = home.run("analyze", name, *(["--by=type"] if name == "sentiment" else []))
    return measures


def _load_more(
    home: MeasuredHome, corpus: Path, given: argparse.Namespace, size: Size
) -> dict[str, Measure]:
    """The new notes fall at random, over the patients and within their charts."""
    rows = islice(spliced_notes(given.data, *size, given.seed + 1), 1000)
    more = corpus.with_name("more.csv")
    with more.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *((f"new-{id}", *rest) for id, *rest in rows)])
    return {"load unchanged": home.run("load", corpus), "add 1,000 notes": home.run("load", more)}


def _other_commands(home: MeasuredHome) -> dict[str, Measure]:
    """Their files go beside the home. `forget` comes last, since it writes a new store."""
    folder = home.path.with_name(f"{home.path.name}-files")
    folder.mkdir()
    study = ("s", "--concept=diabetes", "--index=diabetes", "--days=0..365")
    arguments = {
        "timeline": ("p1", "-o", folder / "timeline.html"),
        "report": ("-o", folder / "report.html"),
        "review sample": ("-o", folder / "review.xlsx"),
        "export tables": ("-o", folder / "tables"),
        "export figures": ("-o", folder / "figures"),
        "export matrix": ("-o", folder / "matrix.csv"),
        "export graphml": ("-o", folder / "network.graphml"),
        "study define": study,
        "db backup": (folder / "backup.dump",),
        "forget": ("p1", "--yes"),
    }
    return {name: home.run(*name.split(), *rest) for name, rest in arguments.items()}


def _print_measures(title: str, measures: dict[str, Measure]) -> None:
    rows = [(name, *measure) for name, measure in measures.items()]
    _print(title, ("stage", "seconds", "Python, GB", "with Neo4j, GB"), rows)


def _print(title: str, columns: Sequence[str], rows: Sequence[Sequence]) -> None:
    print(f"\n{title}")
    print_rows(columns, rows, Format.table)
    print(end="", flush=True)


if __name__ == "__main__":
    main()
