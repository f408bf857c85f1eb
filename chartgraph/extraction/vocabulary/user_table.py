"""The table in which a user adds, renames, merges and blocks terms. Its rows apply in order."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.extraction.vocabulary.builder import Builder, term_for
from chartgraph.extraction.vocabulary.model import OWN_PREFIX, TYPES, USER_PREFIX, Concept
from chartgraph.extraction.vocabulary.wordings import items_in, key_of, slug_of
from chartgraph.loaders.tables import read_rows
from chartgraph.messages import log

Row = dict[str, str]

_REQUIRED = {"term": ("terms", "wording", "synonym", "synonyms", "phrase", "text", "expression")}
_OPTIONAL = {
    "concept": (
        *("name", "concept name", "preferred name", "preferred term", "canonical", "means"),
        *("maps to", "target", "new name", "label", "group", "concept id"),
    ),
    "action": ("operation", "change"),
    "type": ("kind", "category"),
    "parent": ("is a", "class", "parents"),
    "codes": ("code", "icd10", "icd"),
}
_TYPE_NAMED = {kind: kind for kind in TYPES} | {
    "sign": "symptom", "finding": "symptom", "diagnosis": "disease", "condition": "disease",
    "disorder": "disease", "drug": "medication", "medicine": "medication",
}  # fmt: skip
_LONGEST_TERM = 200


class _RowError(Exception):
    """What is wrong with a row, to be told with the row's place."""


def apply_table(builder: Builder, path: Path) -> None:
    rows = list(read_rows(path, _REQUIRED, _OPTIONAL))
    if not rows:
        raise ChartgraphError(f"{path.name} has a header but no terms. Add a row for each term.")
    # A new concept's type may stand on any one of its rows.
    types = {key_of(row["concept"]): row["type"] for _, row in rows if row["type"]}
    for origin, row in rows:
        if row["concept"] and not row["type"]:
            row["type"] = types.get(key_of(row["concept"]), "")
        try:
            _apply(builder, row)
        except _RowError as error:
            raise ChartgraphError(f"{origin}: {error}") from None


def _apply(builder: Builder, row: Row) -> None:
    action = _ACTIONS.get(row["action"].lower() or "add")
    if not action:
        raise _RowError(f"the action must be one of {', '.join(_ACTIONS)}.")
    terms = [" ".join(term.split()) for term in items_in(re.sub(r"[|\n]", ";", row["term"]))]
    if "," in row["term"]:
        log.warning(f'"{row["term"]}" is read with its comma. To list terms, separate them by ";".')
    if not terms and action is _block and row["concept"]:
        builder.redirect(_known(builder, row["concept"]), None)
    elif not terms or not all(map(key_of, terms)):
        raise _RowError("the term is blank, or has no letter or digit. Fill it in.")
    elif max(map(len, [*terms, row["concept"]])) > _LONGEST_TERM:
        raise _RowError(f"a term may have {_LONGEST_TERM} characters at most. Shorten it.")
    if action is _add:
        row["concept"] = row["concept"] or terms[0]
    for term in terms:
        action(builder, term, row)


def _add(builder: Builder, term: str, row: Row) -> None:
    parents = [_known(builder, name) for name in items_in(row["parent"])]
    target = builder.resolve(row["concept"]) or _create(builder, _described(builder, row, parents))
    if any(target in builder.lineage(parent) for parent in parents):
        raise _RowError("the concept would be a kind of itself. Choose another parent.")
    builder.extend(target, parents, map(_xref, items_in(row["codes"].replace(",", ";"))))
    if row["type"]:
        builder.concepts[target] = builder.concepts[target]._replace(type=_type(row["type"]))
    owner = builder.owner(term)
    if owner and owner != target and key_of(builder.concepts[owner].name) == key_of(term):
        # Otherwise "lethargy" would move, and "lethargic" stay behind under that name.
        builder.redirect(owner, target)
    builder.overrule(term_for(term, target))


def _described(builder: Builder, row: Row, parents: list[str]) -> Concept:
    if not row["type"] and not parents:
        log.warning(f'"{row["concept"]}" is a new concept with no type, and is taken as a symptom.')
    return Concept("", row["concept"], builder.concepts[parents[0]].type if parents else "symptom")


def _create(builder: Builder, concept: Concept) -> str:
    if not key_of(concept.name):
        raise _RowError("the concept has no letter or digit. Give it a name.")
    concept_id = USER_PREFIX + slug_of(concept.name)
    builder.concepts[concept_id] = concept._replace(id=concept_id)
    builder.overrule(term_for(concept.name, concept_id))
    return concept_id


def _rename(builder: Builder, term: str, row: Row) -> None:
    concept_id, name = _known(builder, term), row["concept"]
    if not key_of(name):
        raise _RowError("give the new name in the concept column.")
    owner = builder.owner(name)
    if owner and owner != concept_id and key_of(builder.concepts[owner].name) == key_of(name):
        raise _RowError(f'"{name}" is the name of another concept. To join the two, use merge.')
    builder.concepts[concept_id] = builder.concepts[concept_id]._replace(name=name)
    builder.overrule(term_for(name, concept_id))


def _merge(builder: Builder, term: str, row: Row) -> None:
    if not row["concept"]:
        raise _RowError("give the concept to merge into, in the concept column.")
    old = _known(builder, term)
    new = builder.resolve(row["concept"])
    if not new:
        log.info(f'"{row["concept"]}" is a new concept, into which "{term}" is merged.')
        new = _create(builder, builder.concepts[old]._replace(name=row["concept"], xrefs=()))
    if old != new:
        builder.redirect(old, new)


def _block(builder: Builder, term: str, row: Row) -> None:
    builder.overrule(term_for(term, None))


_ACTIONS: dict[str, Callable[[Builder, str, Row], None]] = {
    "add": _add, "rename": _rename, "merge": _merge, "block": _block,
}  # fmt: skip


def _known(builder: Builder, name: str) -> str:
    if concept_id := builder.resolve(name):
        return concept_id
    names = [c.name for c in builder.concepts.values() if c.id.startswith(OWN_PREFIX)]
    close = get_close_matches(name.lower(), names, n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else "Add it in an earlier row."
    raise _RowError(f'the vocabulary has no "{name}". {remedy}')


def _type(text: str) -> str:
    if kind := _TYPE_NAMED.get(text.lower()) or _TYPE_NAMED.get(key_of(text)):
        return kind
    raise _RowError(f"the type must be one of {', '.join(TYPES)}.")


def _xref(code: str) -> str:
    if re.fullmatch(r"[A-Z]\d\w(\.?\w+)?", code.upper()):
        return f"ICD10:{code.upper()}"
    if re.fullmatch(r"\w+:\S+", code):
        return code.upper()
    raise _RowError("write a code as R11.0, or with its system: ICD9:787.02, SNOMED:422587007.")
