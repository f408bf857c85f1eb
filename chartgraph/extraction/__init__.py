"""Text to mentions with a status. Knows no database."""

from chartgraph.extraction.extractor import Extractor, Mention, load_extractor
from chartgraph.extraction.sentences import sentence_around

__all__ = ["Extractor", "Mention", "load_extractor", "sentence_around"]
