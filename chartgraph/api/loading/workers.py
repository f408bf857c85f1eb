"""Where charts are read: in this process, on every core, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from chartgraph.api.loading.charts import ChartNote, Reading, read_charts
from chartgraph.errors import ChartgraphError
from chartgraph.extraction import Extractor
from chartgraph.extraction.vocabulary import Vocabulary
from chartgraph.garbage import collect_garbage_rarely

Charts = Sequence[Sequence[ChartNote]]
Job = TypeVar("Job")

# One writer cannot keep up with more.
_MOST_WORKERS = 6
# For no more than this, starting other processes takes longer than the reading.
_FEW_JOBS = 4
_extractors: dict[str, Extractor] = {}


class Pool(NamedTuple):
    """`start` begins reading some charts, and returns the function that waits for the result."""

    start: Callable[[Charts], Callable[[], list[Reading]]]
    jobs_ahead: int
    for_few_jobs: "Pool | None" = None

    def read(self, jobs: Iterator[tuple[Job, Charts]]) -> Iterator[tuple[Job, list[Reading]]]:
        """Results in order, while later jobs are under way."""
        first = list(islice(jobs, _FEW_JOBS + 1))
        if self.for_few_jobs and len(first) <= _FEW_JOBS:
            yield from self.for_few_jobs.read(iter(first))
            return
        under_way: deque[tuple[Job, Callable[[], list[Reading]]]] = deque()
        for job, charts in chain(first, jobs):
            under_way.append((job, self.start(charts)))
            if len(under_way) > self.jobs_ahead:
                oldest, result = under_way.popleft()
                yield oldest, result()
        for job, result in under_way:
            yield job, result()


@contextmanager
def local_pool(extractor: Extractor, workers: int | None) -> Iterator[Pool]:
    alone = Pool(lambda charts: lambda: read_charts(extractor, charts), jobs_ahead=0)
    if workers == 1:
        yield alone
        return
    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    import loky

    workers = workers or min(loky.cpu_count(), _MOST_WORKERS)
    executor = loky.ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(extractor.vocabulary, os.getpid())
    )
    try:
        yield Pool(
            lambda charts: executor.submit(read_in_worker, extractor.version, charts).result,
            jobs_ahead=workers + 1,
            for_few_jobs=alone,
        )
    except BrokenExecutor as error:
        raise ChartgraphError(
            "A process that was reading notes was stopped, perhaps for lack of memory. "
            "Load again, with fewer --workers; what was written is kept."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def prepare_worker(vocabulary: Vocabulary) -> None:
    extractor = Extractor(vocabulary)
    _extractors[extractor.version] = extractor


def read_in_worker(version: str, charts: Charts) -> list[Reading]:
    if version not in _extractors:
        raise ChartgraphError(
            "A worker has another release of chartgraph. Install the same on all."
        )
    return read_charts(_extractors[version], charts)


def _start_worker(vocabulary: Vocabulary, parent: int) -> None:
    # Ctrl-C reaches every process on the terminal; the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    collect_garbage_rarely()
    prepare_worker(vocabulary)


def _end_with(parent: int) -> None:
    """A worker holds notes, so it must not outlive a load that was killed."""
    import psutil

    try:
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    finally:
        os._exit(1)
