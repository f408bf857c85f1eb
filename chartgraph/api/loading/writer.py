"""The writes of one load, and the bookkeeping that lets a killed load be run again."""

from collections.abc import Iterable, Sequence

from chartgraph.api.months import keep_patients_by_month
from chartgraph.api.study import refresh_studies
from chartgraph.batches import batched
from chartgraph.cypher.graph import Graph, Step

_PATIENTS_AT_ONCE = 1000
_BEGIN: list[Step] = [("load/begin", {}), ("graph/next_revision", {})]


class Writer:
    """A load that finds nothing to write leaves the revision, and so every result, as it was."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.changed_patients: set[str] = set()
        # Whom an unfinished load had changed is not known.
        self.changed_everyone = bool(graph.marker().get("loading"))
        self.removed_mentions = self.changed_everyone
        self._has_begun = False

    def write(self, steps: Sequence[Step], patients: Iterable[str] = ()) -> None:
        """One transaction, which changes the data of these patients."""
        self.changed_patients.update(patients)
        self.graph.write_together(steps if self._has_begun else [*_BEGIN, *steps])
        self._has_begun = True

    def finish(self) -> None:
        """Bring what is derived from the rows up to date."""
        if not (self._has_begun or self.changed_everyone):
            return
        self._link_notes_to_encounters()
        while self.removed_mentions and self.graph.write("load/delete_unused_concepts"):
            pass
        refresh_studies(self.graph, None if self.changed_everyone else self.changed_patients)
        self.graph.write("load/finish")
        keep_patients_by_month(self.graph)

    def _link_notes_to_encounters(self) -> None:
        with_encounters = (row[0] for row in self.graph.stream("load/patients_with_encounters"))
        due = [id for id in with_encounters if self.changed_everyone or id in self.changed_patients]
        for patients in batched(due, _PATIENTS_AT_ONCE):
            self.graph.write("load/link_encounters", patients=patients)
