"""Copy a whole graph to an empty database: whatever its labels, with its indexes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chartgraph.cypher.graph import BATCH_ROWS, Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import progress

_BATCH_CHARACTERS = 5_000_000


def copy_graph(source: Graph, target: Graph, without_patients: Sequence[str]) -> None:
    """The patients left out must have no relationships."""
    before = source.read("store/counts")[0]
    new_ids: dict[str, str] = {}
    with progress("Writing a new store", sum(before.values())) as advance:
        nodes = source.stream("store/nodes", without_patients=list(without_patients))
        for batch in _batches(nodes):
            new_ids.update(target.write("store/create_nodes", rows=batch)[0]["ids"])
            advance(len(batch))
        for batch in _batches(source.stream("store/relationships", BATCH_ROWS)):
            # A node made by hand since the copy began is not there: the counts will tell.
            rows = [(new_ids.get(start), new_ids.get(end), *rest) for start, end, *rest in batch]
            target.write("store/create_relationships", rows=rows)
            advance(len(batch))
    for row in source.read("store/constraints") + source.read("store/indexes"):
        target.run(row["createStatement"], {}, write=True)
    target.read("store/await_indexes")

    expected = before | {"nodes": before["nodes"] - len(without_patients)}
    if source.read("store/counts")[0] != before or target.read("store/counts")[0] != expected:
        raise ChartgraphError("The graph changed while it was being copied. Run the command again.")


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[tuple[Any, ...]]]:
    """Bounded in text as well as in rows. A row ends with its properties."""
    batch, characters = [], 0
    for row in map(tuple, rows):
        batch.append(row)
        characters += sum(len(value) for value in row[-1].values() if isinstance(value, str | list))
        if len(batch) == BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
