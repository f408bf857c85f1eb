"""Share like pieces of work, in numpy or in the database, between cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

Piece = TypeVar("Piece")
Result = TypeVar("Result")

# More would add their memory, and mostly wait for the interpreter.
_THREADS = 2


def in_threads(work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> Iterator[Result]:
    """Results in order, and few at a time. Each thread takes whole pieces, on one core."""
    under_way: deque[Future[Result]] = deque()
    with threadpool_limits(1), ThreadPoolExecutor(_THREADS) as pool:
        for piece in pieces:
            under_way.append(pool.submit(work, piece))
            if len(under_way) > _THREADS:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
