"""Read files as `load` does, with no database."""

from collections import Counter

import pytest

from chartgraph.errors import ChartgraphError
from chartgraph.loaders import read
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import LeftOut, Note


def records(kind, *paths, **options):
    return [each for each in read(Inputs(paths, **options)) if isinstance(each, kind)]


def notes(*paths, **options):
    return records(Note, *paths, **options)


def reasons(*paths, **options):
    return Counter(each.reason for each in records(LeftOut, *paths, **options))


def refusal(*paths, **options):
    with pytest.raises(ChartgraphError) as raised:
        list(read(Inputs(paths, **options)))
    return str(raised.value)
