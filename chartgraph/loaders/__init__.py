"""Files in, records out. Every source row gives its records, or one LeftOut."""

from collections.abc import Iterator

from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Record


def read(inputs: Inputs) -> Iterator[Record]:
    """Stream the records of everything in `inputs`, in no particular order."""
    # Imported here so that the plain data in this package costs nothing to import.
    from chartgraph.loaders.reading import read_all

    return read_all(inputs)
