"""Read charts on a Dask cluster. TLS is set in Dask's own configuration."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from chartgraph.api.loading.charts import Reading
from chartgraph.api.loading.workers import Charts, Pool, prepare_worker, read_in_worker
from chartgraph.errors import ChartgraphError, import_extra
from chartgraph.extraction import Extractor
from chartgraph.messages import log

_WAIT_FOR_WORKER_SECONDS = 60


@contextmanager
def cluster_pool(extractor: Extractor, scheduler: str) -> Iterator[Pool]:
    distributed = import_extra("distributed", "dask")
    client = _connect(distributed, scheduler)
    protection = "under TLS" if scheduler.startswith("tls://") else "unencrypted"
    log.warning(f"The notes travel to the scheduler at {scheduler} and its workers, {protection}.")

    def start(charts: Charts) -> Callable[[], list[Reading]]:
        # Sent inside a function, or Dask would search the notes for tasks and quote them in logs.
        return client.submit(_Task(extractor.version, charts), pure=False).result

    try:
        with client:
            # This also reaches workers that join later, in the place of a lost one.
            client.register_worker_callbacks(partial(prepare_worker, extractor.vocabulary))
            yield Pool(start, jobs_ahead=2 * sum(client.nthreads().values()))
    except (distributed.KilledWorker, distributed.client.CancelledError) as error:
        raise ChartgraphError(
            "The Dask cluster stopped before it finished. Load again; what was written is kept."
        ) from error


class _Task:
    def __init__(self, version: str, charts: Charts) -> None:
        self._version, self._charts = version, charts

    def __call__(self) -> list[Reading]:
        return read_in_worker(self._version, self._charts)


def _connect(distributed: Any, scheduler: str) -> Any:
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, RuntimeError, ValueError, TypeError) as error:
        raise ChartgraphError(
            f"Cannot reach a Dask scheduler at {scheduler}. Check the address and, for tls://, "
            "the certificates in Dask's configuration."
        ) from error
    try:
        client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
    except TimeoutError as error:
        client.close()
        raise ChartgraphError(f"The scheduler at {scheduler} has no workers. Start one.") from error
    return client
