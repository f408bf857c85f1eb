from collections.abc import Iterator

from chartgraph.loaders.files import files_at
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.notes import read_notes
from chartgraph.loaders.people import read_encounters, read_patients
from chartgraph.loaders.records import Record


def read_all(inputs: Inputs) -> Iterator[Record]:
    for paths, reader in (
        (inputs.patients, read_patients),
        (inputs.encounters, read_encounters),
        (inputs.paths, read_notes),
    ):
        for path in paths:
            with files_at(path, inputs.encoding) as files:
                for file in files:
                    yield from reader(file, inputs)
