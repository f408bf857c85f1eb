"""The concepts that extraction knows, and their wordings."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from chartgraph.extraction.vocabulary.curated import read_curated
from chartgraph.extraction.vocabulary.lookup import Vocabulary
from chartgraph.extraction.vocabulary.model import Concept, Term

__all__ = ["Concept", "Term", "Vocabulary", "load_vocabulary"]


def load_vocabulary(user_files: Sequence[Path] = ()) -> Vocabulary:
    concepts, terms = read_curated()
    version = hashlib.sha256(repr((concepts, terms)).encode()).hexdigest()[:12]
    return Vocabulary(version, concepts, terms)
