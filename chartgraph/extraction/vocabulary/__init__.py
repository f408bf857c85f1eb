"""The concepts that extraction knows, and their wordings."""

from collections.abc import Sequence
from pathlib import Path

from chartgraph.extraction.vocabulary import packages
from chartgraph.extraction.vocabulary.cache import cached
from chartgraph.extraction.vocabulary.lookup import Vocabulary
from chartgraph.extraction.vocabulary.model import Concept, Term
from chartgraph.extraction.vocabulary.user_files import sources_in
from chartgraph.extraction.vocabulary.wordings import DATA
from chartgraph.garbage import no_garbage_collection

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
    with no_garbage_collection():
        return cached(inputs, lambda: _build(sources))


def _build(sources: Sequence[tuple[Path, ...]]) -> Vocabulary:
    from chartgraph.extraction.vocabulary.build import add_user_sources, built_in

    builder = built_in()
    add_user_sources(builder, sources)
    return builder.finish()
