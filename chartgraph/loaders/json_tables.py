"""JSON objects as the rows of a table."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any

from chartgraph.loaders.files import File
from chartgraph.loaders.headers import Cells, key_of
from chartgraph.loaders.json_files import Json, json_objects
from chartgraph.loaders.limits import MAX_COLUMNS
from chartgraph.loaders.typed_files import cell_text

_key_of = lru_cache(maxsize=MAX_COLUMNS)(key_of)


def json_grid(file: File, main: Collection[str]) -> Callable[[], Iterator[tuple[int, Cells]]]:
    """The header has the keys of all the objects, since any one of them may lack some."""
    keys: Json = {}
    for _, row in _rows(file, main):
        keys.update(row)
        if len(keys) > MAX_COLUMNS:
            break

    def grid() -> Iterator[tuple[int, Cells]]:
        yield 0, list(keys)
        for number, row in _rows(file, main):
            yield number, [cell_text(row.get(key)) for key in keys]

    return grid


def _rows(file: File, main: Collection[str]) -> Iterator[tuple[int, Json]]:
    """The rows of one document are numbered by their place, and those of a line by the line."""
    added = 0
    for number, item in json_objects(file):
        for place, row in enumerate(_unnested(dict(_flat(item)), main)):
            added += place > 0 and file.suffix == ".json"
            yield number + added, row


def _unnested(row: Json, main: Collection[str]) -> Iterator[Json]:
    """An object that holds its rows in lists, as in {"notes": [...]}, lends each its own keys."""
    lists = {key: value for key, value in row.items() if _is_objects(value)}
    own = {key: value for key, value in row.items() if key not in lists} if lists else row
    if not lists or _has_any(own, main):
        yield row
        return
    holding = (key for key in lists if _has_any([key], main) or _leads_to(lists[key], main))
    for item in [item for key in holding for item in lists[key]] or [{}]:
        inner = dict(_flat(item))
        outer = {f"outer.{key}" if key in inner else key: value for key, value in own.items()}
        yield from _unnested(outer | inner, main)


def _leads_to(items: list[Json], main: Collection[str]) -> bool:
    return any(
        _has_any(item, main) or any(_leads_to(v, main) for v in item.values() if _is_objects(v))
        for item in items
    )


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _has_any(keys: Collection[str], main: Collection[str]) -> bool:
    return any(_key_of(key) in main for key in keys)


def _flat(item: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key.lower()}.")
        else:
            yield prefix + key, value
