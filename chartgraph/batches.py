"""Cut a stream into lists."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batched(
    items: Iterable[Item], limit: float, weigh: Callable[[Item], float] = lambda _: 1
) -> Iterator[list[Item]]:
    """Each list ends with the item that brings its weight up to the limit."""
    batch: list[Item] = []
    weight = 0.0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= limit:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
