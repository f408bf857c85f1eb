"""Warn where tables that belong together do not share their ids. No message holds an id."""

import re
from collections.abc import Callable, Set

from chartgraph.api.loading.spool import Spool
from chartgraph.cypher.graph import Graph
from chartgraph.loaders.values import is_missing
from chartgraph.messages import log

_TABLES = ("notes", "patients", "encounters", "codes")
_FEW = 0.5  # of the smaller side, since either may rightly be a part of the other

_OWN_PATIENTS = (
    "Each note is its own patient: name the notes' patient column with --column patient_id=HEADER."
)


def _bare(id: str) -> str:
    return re.sub(r"[\W_]", "", id.casefold())


def _unpadded(id: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", _bare(id))


def _digits(id: str) -> str:
    return re.sub(r"\D", "", _unpadded(id))


# Ways in which one id is written differently. Each takes in those before it.
_SLIPS: dict[str, Callable[[str], str]] = {
    "capital letters": str.casefold,
    "spaces or punctuation": _bare,
    "leading zeros, which spreadsheets drop": _unpadded,
}


def warn_of_unmatched_ids(spool: Spool, graph: Graph | None = None) -> None:
    """Tables may come in separate loads, so the graph's patients count too."""
    given = {table: spool.distinct(table, "patient") for table in _TABLES}
    if any(map(is_missing, set().union(*given.values()))):
        log.warning(
            'A patient id looks like a mark for "missing", and all its rows are taken as one '
            "patient's. If that is wrong, leave those cells blank."
        )
    if any(given.values()):
        _compare_patients(spool, given, _stored_patients(graph))
    if encounters := spool.distinct("encounters", "key"):
        _compare("encounter", "encounters", encounters, spool.distinct("notes", "encounter"))
    if mentioned := spool.distinct("mentions", "key"):
        _compare("note", "mentions", mentioned, spool.distinct("notes", "key"))


def _stored_patients(graph: Graph | None) -> dict[str, list[str]]:
    return graph.read("load/patients_by_table")[0] if graph else {table: [] for table in _TABLES}


def _compare_patients(
    spool: Spool, given: dict[str, set[str]], stored: dict[str, list[str]]
) -> None:
    with_notes = given["notes"].union(stored["notes"])
    are_own = given["notes"] and all(key == patient for _, key, patient, _ in spool.heads("notes"))
    cause = _OWN_PATIENTS if are_own else None
    for table in _TABLES[1:]:
        if given[table] or given["notes"]:
            _compare("patient", table, given[table] or set(stored[table]), with_notes, cause)


def _compare(
    kind: str, table: str, ids: Set[str], of_notes: Set[str], cause: str | None = None
) -> None:
    shared, possible = len(ids & of_notes), min(len(ids), len(of_notes))
    if shared == possible:
        return
    lone = ids - of_notes, of_notes - ids
    # A slip is told however many ids do match: only some ids begin with a zero.
    slip = _slip(*lone)
    if slip or shared < _FEW * possible:
        log.warning(
            f"The {table} table shares {shared:,} of its {len(ids):,} {kind} ids with the notes, "
            f"which have {len(of_notes):,}. {slip or cause or _other_cause(kind, *lone)}"
        )


def _slip(one: Set[str], other: Set[str]) -> str | None:
    """The slightest difference in writing that would bring the most ids together."""
    gained = {name: _alike(one, other, plain) for name, plain in _SLIPS.items()}
    name = max(gained, key=gained.__getitem__)
    if not gained[name]:
        return None
    return f"Another {gained[name]:,} differ only in {name}. Write them alike in both files."


def _other_cause(kind: str, one: Set[str], other: Set[str]) -> str:
    if _alike(one, other, _digits) >= _FEW * min(len(one), len(other)):
        return "The rest seem to differ in a prefix or suffix. Write them alike, or see --prefix."
    return (
        "The two may hold different kinds of id: --dry-run shows which columns were taken, "
        f"and --column {kind}_id=HEADER names another."
    )


def _alike(one: Set[str], other: Set[str], plain: Callable[[str], str]) -> int:
    return len(set(map(plain, one)).intersection(map(plain, other)) - {""})
