"""JSON as a stream of objects: one a line, or the items of one large document."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import ijson

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.files import BLOCK, File
from chartgraph.loaders.limits import MAX_LINE_CHARACTERS
from chartgraph.loaders.records import Origin

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
Json = dict[str, Any]


def json_objects(file: File) -> Iterator[tuple[int, Json]]:
    """Each object with its line or, where they are not one a line, with its place."""
    start = file.start().lstrip()
    if start.startswith("["):
        items = json_items(file, "item")
    elif re.match(r"\{.*\}\s*[\r\n]\s*\{", start) or file.suffix != ".json":
        items = _json_lines(file)
    else:
        items = json_items(file, "")
    for number, item in items:
        if not isinstance(item, dict):
            raise ChartgraphError(
                f'{Origin(file.name, number)}: expected an object such as {{"text": "..."}}.'
            )
        yield number, item


def _json_lines(file: File) -> Iterator[tuple[int, Any]]:
    with file.lines() as lines:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            try:
                item = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise ChartgraphError(
                    f"{Origin(file.name, number)}: this line is not one whole JSON object of at "
                    f"most {MAX_LINE_CHARACTERS:,} characters. Mend it, or export the file again."
                ) from error
            yield number, item


def json_items(file: File, path: str, skip: int = 0) -> Iterator[tuple[int, Any]]:
    """The values at an ijson path, in a file of JSON documents after `skip` characters."""
    items = ijson.sendable_list()
    parser = ijson.items_coro(items, path, multiple_values=True, use_float=True)
    count = pending = 0
    with file.text() as text:
        text.read(skip)
        try:
            for block in iter(partial(text.read, 8 * BLOCK), ""):
                parser.send(block.encode())
                pending = 0 if items else pending + len(block)
                if pending > MAX_LINE_CHARACTERS:
                    raise ChartgraphError(
                        f"{file.name} holds an object past the limit of "
                        f"{MAX_LINE_CHARACTERS:,} characters. Export it with one object a line."
                    )
                yield from enumerate(items, count + 1)
                count += len(items)
                items.clear()
            parser.close()
        except ijson.JSONError:
            # The parser's own message quotes the text around the fault, so it is not chained.
            raise ChartgraphError(
                f"{file.name} is not valid JSON after {count + len(items):,} whole objects. "
                "It may be cut short: export it again."
            ) from None
    yield from enumerate(items, count + 1)
