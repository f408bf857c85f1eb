"""The concepts that extraction knows, and their wordings."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from chartgraph.extraction.vocabulary import packages
from chartgraph.extraction.vocabulary.cache import cached
from chartgraph.extraction.vocabulary.lookup import Vocabulary
from chartgraph.extraction.vocabulary.model import Concept, Term
from chartgraph.extraction.vocabulary.user_files import sources_in
from chartgraph.extraction.vocabulary.wordings import DATA

__all__ = ["Concept", "Term", "Vocabulary", "load_vocabulary"]


def load_vocabulary(user_files: Sequence[Path] = ()) -> Vocabulary:
    """The built-in vocabulary, changed by the user's tables, OBO and UMLS files in their order."""
    sources = sources_in(user_files)
    inputs = [
        *sorted(DATA.parent.glob("*.py")),
        *sorted(DATA.iterdir()),
        *(packages.hpo_file(), packages.icd10_file(), packages.drugs_file()),
        *(path for source in sources for path in source),
    ]
    with _no_garbage_collection():
        return cached(inputs, lambda: _build(sources))


def _build(sources: Sequence[tuple[Path, ...]]) -> Vocabulary:
    from chartgraph.extraction.vocabulary.build import add_user_sources, built_in

    builder = built_in()
    add_user_sources(builder, sources)
    return builder.finish()


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The collector would walk the many new tuples again and again, and free none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
