import pytest

from chartgraph.extraction import load_extractor


@pytest.fixture(scope="session")
def extractor():
    return load_extractor()
