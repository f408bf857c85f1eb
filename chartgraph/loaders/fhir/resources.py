"""The resources in a file, and the references between them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from chartgraph.loaders.data_sets import Lookups
from chartgraph.loaders.dates import Moment, parse_moment
from chartgraph.loaders.files import File
from chartgraph.loaders.json_files import Json, json_items, json_objects
from chartgraph.loaders.records import Origin
from chartgraph.loaders.scratch import digest
from chartgraph.loaders.values import BadCellError, parse_id

_MARK = re.compile(r'(?<!\\)"(resourceType|fullUrl|presentedForm)"\s*:|"content":\s*\[\s*\{\s*"att')
_BUNDLE = re.compile(r'\s*\{\s*("entry"|[^{]*"resourceType"\s*:\s*"Bundle")')


class Resource(NamedTuple):
    origin: Origin
    body: Json
    full_url: str | None

    @property
    def type(self) -> str:
        return str(self.body.get("resourceType"))

    @property
    def id(self) -> str:
        """Its own id. One in a bundle may have only a fullUrl."""
        given = self.body.get("id") or _last_part(self.full_url or "")
        return parse_id(str(given)) or digest(self.body)

    def get(self, *paths: str) -> Any:
        """The first value at any of the dotted paths."""
        return next((value for path in paths for value in self.all(path)), None)

    def all(self, path: str) -> list[Any]:
        """Every value at a dotted path, through any lists on the way."""
        values: list[Any] = [self.body]
        for key in path.split("."):
            found = (value.get(key) for value in values if isinstance(value, dict))
            lists = (each if isinstance(each, list) else [each] for each in found)
            values = [value for each in lists for value in each if value not in (None, "")]
        return values

    def moment(self, *paths: str) -> Moment:
        """The first whole date at any of the paths. FHIR also allows a year or month alone."""
        for path in paths:
            written = str(self.get(path) or "")
            try:
                if written and not re.fullmatch(r"\d{4}(-\d\d)?", written):
                    return parse_moment(written)
            except ValueError as error:
                raise BadCellError(f"its {path} is not a date such as 2024-03-25.") from error
        return None, None

    def target(self, kind: str, lookups: Lookups, *paths: str) -> str | None:
        """The id of the resource of this kind that a reference points to."""
        reference = self.get(*paths) or {}
        url = unquote(reference.get("reference", ""))
        identifier = reference.get("identifier", {})
        if "?identifier=" in url or (identifier and not url):
            key = url.partition("?identifier=")[2] or identifier_key(identifier)
            # An identifier may be a record number, which is not stored as it is.
            return lookups.get(kind, key) or digest(kind, key)
        named = re.search(r"(?:^|/)([A-Z][A-Za-z]+)/([^/]+)(?:/_history/[^/]+)?$", url)
        if named and named[1] != kind:
            return None
        return lookups.get(kind, url) or parse_id(named[2] if named else _last_part(url)) or None


def identifier_key(identifier: Json) -> str:
    return f"{identifier.get('system', '')}|{identifier.get('value')}".lstrip("|")


def _last_part(url: str) -> str:
    return re.split(r"[/:]", url)[-1]


def is_fhir(start: str) -> bool:
    return bool(_MARK.search(start))


def resources_in(file: File) -> Iterator[Resource]:
    """A resource's row is its line or, in a bundle, its place among the entries."""
    if file.suffix == ".json" and _BUNDLE.match(file.start()):
        for number, entry in json_items(file, "entry.item"):
            yield from _of_entry(Origin(file.name, number), entry)
    else:
        for number, body in json_objects(file):
            yield from _of_entry(Origin(file.name, number), {"resource": body})


def _of_entry(origin: Origin, entry: Any) -> Iterator[Resource]:
    body = entry.get("resource") if isinstance(entry, dict) else None
    if isinstance(body, dict) and body.get("resourceType") == "Bundle":
        for inner in body.get("entry") or ():
            yield from _of_entry(origin, inner)
    elif isinstance(body, dict):
        yield Resource(origin, body, entry.get("fullUrl"))
