"""Fetch jars from a Maven repository. This is chartgraph's only use of the internet."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from urllib.parse import urlsplit

import requests
from filelock import FileLock
from requests.adapters import HTTPAdapter, Retry

from chartgraph.errors import ChartgraphError
from chartgraph.messages import log, progress
from chartgraph.server.jars import NEO4J_VERSION, Jar

_THREADS = 12
_REMEDY = (
    "Run the command again; or name your site's Maven mirror in CHARTGRAPH_MAVEN_URL; or copy "
    "the cache from a machine with internet access (see docs/server.md)."
)


def download(jars: list[Jar], folder: Path) -> None:
    """A jar gets its name only once its sum is right, so a broken download is never used."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            # Another command may have fetched them while this one waited.
            if missing := [jar for jar in jars if not jar.is_intact(folder / jar.name)]:
                _fetch_all(missing, folder)
    except OSError as error:
        raise ChartgraphError(
            f"Cannot write Neo4j to {folder}: {error.strerror}. "
            "Make room, or name another folder in CHARTGRAPH_CACHE."
        ) from error


def repository_url() -> str:
    if mirror := os.environ.get("CHARTGRAPH_MAVEN_URL"):
        return mirror.rstrip("/")
    from jgo import MAVEN_CENTRAL_URL

    return MAVEN_CENTRAL_URL


def _fetch_all(jars: list[Jar], folder: Path) -> None:
    total = sum(jar.size for jar in jars)
    log.info(f"Downloading Neo4j {NEO4J_VERSION} ({total / 1e6:.0f} MB, once) to {folder}")
    repository = repository_url()
    abandoned = threading.Event()
    retry = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))

    with requests.Session() as session, progress("Downloading Neo4j", total) as advance:
        session.mount(repository, HTTPAdapter(pool_maxsize=_THREADS, max_retries=retry))

        def fetch(jar: Jar) -> None:
            partial = folder / f"{jar.name}.partial"
            url = f"{repository}/{jar.location}"
            with session.get(url, stream=True, timeout=(10, 60)) as reply:
                reply.raise_for_status()
                with partial.open("wb") as file:
                    for chunk in reply.iter_content(1 << 16):
                        advance(file.write(chunk))
                        if abandoned.is_set() or file.tell() > jar.size:
                            break
            _accept(jar, partial)

        pool = ThreadPoolExecutor(_THREADS)
        try:
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            for done in as_completed([pool.submit(fetch, jar) for jar in largest_first]):
                done.result()
        except requests.RequestException as error:
            raise _download_error(repository, error) from error
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def _accept(jar: Jar, partial: Path) -> None:
    if not jar.is_intact(partial):
        partial.unlink()
        raise ChartgraphError(
            f"The download of {jar.name} does not match its SHA-256 checksum, and was discarded. "
            + _REMEDY
        )
    partial.replace(partial.with_name(jar.name))


def _download_error(repository: str, error: requests.RequestException) -> ChartgraphError:
    # The library's own message holds the whole address, which may carry a mirror's password.
    host = urlsplit(repository).hostname or "CHARTGRAPH_MAVEN_URL"
    reply = error.response
    cause = type(error).__name__ if reply is None else f"HTTP status {reply.status_code}"
    return ChartgraphError(f"Could not download Neo4j from {host} ({cause}). {_REMEDY}")
