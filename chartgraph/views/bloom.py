"""A Bloom perspective, from the schema and the saved queries.

Bloom publishes no schema for the file. This writes every key of a real export of format 2.7.0.
"""

import json
import re
import time
import uuid
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from chartgraph.cypher import schema
from chartgraph.cypher.saved_queries import Parameter, SavedQuery, saved_queries
from chartgraph.views.browser import draws
from chartgraph.views.graph_look import caption_keys, colour_of, look_of
from chartgraph.views.palette import CLUSTER_COLOURS, cluster_colour

Json = dict[str, Any]

_DATA_TYPES = {
    "string": "string", "integer": "bigint", "float": "number", "boolean": "boolean",
    "date": "Date", "time": "LocalTime", "list": "array",
}  # fmt: skip
_EXCLUDED_PROPERTIES = {"embedding", "fingerprint"}
# Their relationships are hidden: expanding along one would pull in a whole study.
_BOOKKEEPING = {"Study", "Run", "Chartgraph"}
_CLUSTERS_COLOURED = 3 * len(CLUSTER_COLOURS)
_ACTIONS = {
    "Notes that report this": ("notes", "Concept"),
    "Notes that report all of these": ("shared_notes", "Concept"),
    "What this note says": ("mentions", "Note"),
    "Members of this cluster": ("members", "Cluster"),
    "This patient's notes": ("patient_notes", "Patient"),
}
_SUGGESTED_LABELS = {"patient": "Patient", "symptom": "Symptom", "disease": "Disease"}


def perspective(study: str, recipe: str, most_patients: int) -> Json:
    """Its phrases read `study`; the concept with `most_patients` is drawn largest."""
    now = int(time.time() * 1000)
    # A node takes the first category that fits it, so Symptom must come before Concept.
    labels = sorted(schema.LABELS, key=lambda label: label.refines is None)
    ids = {label.name: number for number, label in enumerate(labels, start=1)}
    drawings = [query for query in saved_queries().values() if draws(query)]
    scope = {"study": study, "recipe": recipe}
    return {
        "name": f"chartgraph: {study}",
        "id": str(uuid.uuid4()),
        "version": "2.7.0",
        "createdAt": now,
        "lastEditedAt": now,
        "categories": [_category(label, ids[label.name], most_patients, now) for label in labels],
        "labels": {label.name: _typed(label.name, label.properties) for label in labels},
        "relationshipTypes": [_relationship(each) for each in schema.RELATIONSHIPS],
        "palette": {"colors": list(CLUSTER_COLOURS), "currentIndex": 0},
        "templates": [_phrase(query, scope, now + n) for n, query in enumerate(drawings)],
        "sceneActions": [_action(name, ids, now) for name in _ACTIONS],
        "hiddenRelationshipTypes": [
            each.name for each in schema.RELATIONSHIPS if _BOOKKEEPING & set(each.starts)
        ],
        "hiddenCategories": [],
        "hideUncategorisedData": False,
        "isAuto": False,
        "parentPerspectiveId": False,
        "metadata": _metadata(),
    }


def _category(label: schema.Label, number: int, most_patients: int, now: int) -> Json:
    colour, diameter = look_of(label.name)
    rules = []
    if "cluster" in label.properties:
        # Disease clusters reuse the symptom clusters' colours, so their rule starts switched off.
        colours = _colour_by("cluster", now + 2 * number) | {"applyColor": label.name == "Symptom"}
        rules = [colours, _size_by(most_patients, now + 2 * number + 1)]
    return {
        "id": number,
        "name": label.name,
        "labels": [label.name],
        "properties": [
            {"name": name, "exclude": name in _EXCLUDED_PROPERTIES, "dataType": _DATA_TYPES[kind]}
            for name, (kind, _) in label.properties.items()
        ],
        "createdAt": now,
        "lastEditedAt": now,
        "color": colour,
        "size": 2 if diameter > 120 else 1,
        "icon": "no-icon",
        "captionKeys": caption_keys(label),
        "styleRules": rules,
    }


def _colour_by(key: str, stamp: int) -> Json:
    numbers = list(range(1, _CLUSTERS_COLOURED + 1))
    return _rule("unique-values", key, stamp) | {
        "valuesMapper": [
            {"value": n, "color": cluster_colour(n), "hasMore": False} for n in numbers
        ],
        "existingValues": numbers,
    }


def _size_by(most_patients: int, stamp: int) -> Json:
    most = str(max(most_patients, 2))
    bounds = {"minPoint": "1", "maxPoint": most, "minSizeValue": "1", "maxSizeValue": most}
    return _rule("range", "patients", stamp) | bounds | {"applySize": True}


def _rule(kind: str, integer_property: str, stamp: int) -> Json:
    """Bloom writes every field of a rule, used or not."""
    return {
        "id": f"rule:{stamp}",
        "type": kind,
        "basedOn": f"{integer_property}_bigint",
        **dict.fromkeys(("applyColor", "applySize", "applyCaption"), False),
        **dict.fromkeys(("color", "minColor", "midColor", "maxColor"), CLUSTER_COLOURS[0]),
        **dict.fromkeys(("minPoint", "maxPoint", "minSizeValue", "maxSizeValue"), ""),
        **dict.fromkeys(("minColorValue", "midColorValue", "maxColorValue"), ""),
        "size": 1,
        "minSize": 0.5,
        "maxSize": 2,
        "captionKeys": ["name"],
        "isTimeZoneConvertEnabled": False,
        "selectedTimeZone": "Z",
        "valuesMapper": [],
        "existingValues": [],
        "condition": "between",
        "conditionValue": 0,
        "rangeValue": 1,
    }


def _typed(owner: str, properties: Mapping[str, schema.Property]) -> list[Json]:
    return [
        {"propertyKey": name, "type": owner, "dataType": _DATA_TYPES[kind]}
        for name, (kind, _) in properties.items()
    ]


def _relationship(relationship: schema.Relationship) -> Json:
    return {
        "id": relationship.name,
        "name": relationship.name,
        "properties": _typed(relationship.name, relationship.properties),
        "color": colour_of(relationship.name),
        "size": 1,
        "captionKeys": ["0_REL_TYPE_CAPTION_KEY"],
    }


def _phrase(query: SavedQuery, scope: Mapping[str, str], stamp: int) -> Json:
    """The title "Symptoms of a disease" gives the phrase "symptoms of $disease"."""
    text, cypher = query.title.lower(), query.cypher
    asked = [each for each in query.parameters if each.kind]
    for each in asked:
        text, found = re.subn(rf"\b(an?|one) {each.name}\b", f"${each.name}", text)
        text += "" if found else f" ${each.name}"
    for each in query.parameters:
        if not each.kind:
            value = _literal(scope.get(each.name, each.example))
            cypher = cypher.replace(f"${each.name} AS", f"{value} AS", 1)
    return {
        "id": f"tmpl:{stamp}",
        "name": query.description,
        "text": text,
        "cypher": cypher,
        "params": [_slot(each) for each in asked],
        "createdAt": stamp,
        "isUpdateQuery": None,
        "hasCypherErrors": False,
    }


def _literal(value: object) -> str:
    # Bloom takes any $word for a slot, even within quotes.
    return json.dumps(value).replace("$", "\\u0024")


def _slot(parameter: Parameter) -> Json:
    label = _SUGGESTED_LABELS.get(parameter.name, "Concept")
    return {
        "name": f"${parameter.name}",
        "dataType": "String",
        "collapsed": False,
        "suggestionLabel": label,
        "suggestionProp": "id" if label == "Patient" else "name",
        "suggestionBoolean": False,
        "cypher": None,
    }


def _action(name: str, ids: Mapping[str, int], now: int) -> Json:
    statement, label = _ACTIONS[name]
    file = files("chartgraph.cypher") / "statements" / "bloom" / f"{statement}.cypher"
    return {
        "id": str(uuid.uuid4()),
        "name": name,
        "cypher": file.read_text(encoding="utf-8"),
        "createdAt": now,
        "categories": [ids[x.name] for x in schema.LABELS if label in (x.name, x.refines)],
        "relationshipTypes": None,
        "isUpdateQuery": None,
        "hasCypherErrors": False,
    }


def _metadata() -> Json:
    return {
        "pathSegments": [
            {"source": source, "relationshipType": each.name, "target": target}
            for each in schema.RELATIONSHIPS
            for source in _with_refinements(*each.starts)
            for target in _with_refinements(each.end)
        ],
        "indexes": [
            {"label": label.name, "type": "native", "propertyKeys": list(label.key)}
            for label in schema.LABELS
            if label.key and label.name not in _BOOKKEEPING
        ],
        "stats": {"labels": {}, "relationshipTypes": {}},
    }


def _with_refinements(*names: str) -> list[str]:
    return [label.name for label in schema.LABELS if {label.name, label.refines} & set(names)]
