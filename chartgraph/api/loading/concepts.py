"""Store the vocabulary's concepts as they come into use, each with its ancestors."""

from collections.abc import Iterable

from chartgraph.api.loading.rows import Properties
from chartgraph.api.loading.writer import Writer
from chartgraph.extraction.vocabulary import Concept, Vocabulary


class ConceptStore:
    def __init__(self, writer: Writer, vocabulary: Vocabulary, rewrite: bool) -> None:
        """With `rewrite`, the stored concepts take this vocabulary's names and parents."""
        self._writer, self.vocabulary = writer, vocabulary
        stored = {row[0] for row in writer.graph.stream("load/concept_ids")}
        self._stored = set() if rewrite else stored
        if rewrite:
            writer.write([("load/unlink_concepts", {})])
            self.require(stored & vocabulary.concepts.keys())

    def require(self, ids: Iterable[str]) -> None:
        wanted = set(ids) - self._stored
        missing = wanted.union(*map(self.vocabulary.ancestors, wanted)) - self._stored
        if missing:
            concepts = [self.vocabulary.concepts[id] for id in sorted(missing)]
            links = [(concept.id, parent) for concept in concepts for parent in concept.parents]
            self._writer.write(
                [
                    ("load/concepts", {"rows": list(map(concept_properties, concepts))}),
                    ("load/is_a", {"rows": links}),
                ]
            )
            self._stored |= missing


def concept_properties(concept: Concept) -> Properties:
    wordings = (concept.name, *concept.synonyms, concept.id)
    return {
        "id": concept.id,
        "name": concept.name,
        "type": concept.type,
        "synonyms": list(dict.fromkeys(" ".join(each.lower().split()) for each in wordings)),
        "xrefs": list(concept.xrefs),
        "tags": list(concept.tags),
    }
