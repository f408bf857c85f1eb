"""Cells that hold more than one ICD code alone: several codes, or a code with its name."""

import re
from functools import lru_cache

from chartgraph.loaders.code_systems import ICD9, ICD10, possible_systems

Named = tuple[str, str | None]

_NAME = r"(?P<name>.*[A-Za-z]{3}.*)"
# A space alone parts a name only from a dotted code: "B12 deficiency" holds no code.
_WITH_NAME = [
    re.compile(rf"(?P<code>[\w.]+) ?[-:\N{{EN DASH}}] ?{_NAME}"),
    re.compile(rf"(?P<code>\w+\.\w+) {_NAME}"),
    re.compile(rf"{_NAME} [(\[](?P<code>[\w.]+)[)\]]"),
]
# Where the names hold commas too, one parts two codes only next to a code.
_BESIDE_CODE = r"[;|\r\n]+|(?<=\d[)\]]),|,(?= ?[A-Z]?\d\d[\w.]* ?[-:\N{EN DASH}])"
_LONGEST_NAME = 300


@lru_cache(maxsize=1 << 15)
def icd_codes_in(cell: str) -> tuple[Named, ...]:
    """Each code with its name. A cell that is not wholly such a list is one code, as it is."""
    for separator in (r"[;|,\s]+", r"[;|,\r\n]+", _BESIDE_CODE, r"[;|\r\n]+"):
        parts = [_named(part.strip()) for part in re.split(separator, cell) if part.strip()]
        if parts and all(parts):
            return tuple(filter(None, parts))
    return ((cell, None),)


def _named(part: str) -> Named | None:
    if _is_icd(part):
        return part, None
    for form in _WITH_NAME if len(part) <= _LONGEST_NAME else ():
        if (match := form.fullmatch(part)) and _is_icd(match["code"]):
            return match["code"], match["name"].strip()
    return None


def _is_icd(code: str) -> bool:
    return not {ICD9, ICD10}.isdisjoint(possible_systems(code))
