"""Codes and ranges of codes, as people type them: C18-C20, 153.x, e119, CPT:96413."""

import re
from typing import NamedTuple

from chartgraph.errors import ChartgraphError

# E and V codes exist in both versions of the ICD; the place of the dot can tell them apart.
_ICD_SHAPES = {
    "ICD10": re.compile(r"[A-Z]\d[\dAB](\.?[\dA-Z]{1,4})?"),
    "ICD9": re.compile(r"(\d{3}|V\d\d|E\d{3})(\.?\d{1,2})?"),
}
_WILDCARD = re.compile(r"(\.X*|\.?[*%]+|(?<=\d)X+)$")
_DASH = re.compile(r"\s*[-\u2010-\u2015\u2212]\s*")
_SYSTEM_NAMES = {"ICD10CM": "ICD10", "ICD9CM": "ICD9", "SNOMEDCT": "SNOMED", "CPT4": "CPT"}


class CodeRange(NamedTuple):
    """Both ends are included, and are kept without their dots. One code is a range too."""

    text: str
    low: str
    high: str
    systems: frozenset[str]  # those that the text names or is shaped for
    other_systems: bool  # whether it could also be a code of a drug, a procedure or the like

    def holds(self, system: str, code: str) -> bool:
        if system not in self.systems and (system in _ICD_SHAPES or not self.other_systems):
            return False
        bare = _bare(code)
        if system.startswith(("ICD", "ATC")):  # a code stands for those beneath it
            return self.low <= bare and bare[: len(self.high)] <= self.high
        return len(bare) == len(self.low) and self.low <= bare <= self.high


def parse_codes(text: str) -> list[CodeRange]:
    tidy = re.sub(r"\s*:\s*", ":", _DASH.sub("-", text))
    items = [item for item in re.split(r"[,;\s]+", tidy) if item]
    if not items:
        raise ChartgraphError("No codes were given. Write them like C18-C20,153-154.")
    return [_parse_range(item) for item in items]


def is_plainly_codes(text: str) -> bool:
    """Whether the text starts as an ICD code does, or names a system: no name does either."""
    first = re.split(r"[-,;]", _DASH.sub("-", text.strip().upper()))[0]
    return bool(_icd_systems(_WILDCARD.sub("", first))) or ":" in text


def _parse_range(item: str) -> CodeRange:
    prefix, _, codes = item.upper().rpartition(":")
    if not re.search(r"\d", codes):
        raise ChartgraphError(
            f"'{item}' is not a code. Write codes like C18-C20,153-154; a name needs --concept."
        )
    low, high = _ends(codes)
    systems = _icd_systems(low) & _icd_systems(high)
    if not systems and _icd_systems(low) and _icd_systems(high):
        raise ChartgraphError(
            f"The ends of '{item}' are of different code systems. Give a range for each."
        )
    if not systems and len(low) != len(high) and not prefix.startswith("ICD"):
        low = high = codes  # one code with a hyphen in it, such as LOINC 4548-4
    # Short or dotted, it is a diagnosis: 435 is never the drug that has that number.
    other_systems = not systems or ("." not in codes and len(low) > 4)
    if prefix:
        system = prefix.replace("-", "")
        systems, other_systems = frozenset([_SYSTEM_NAMES.get(system, system)]), False
    low, high = _bare(low), _bare(high)
    if low[: len(high)] > high:
        raise ChartgraphError(f"The range '{item}' runs backwards. Put the lower code first.")
    return CodeRange(item, low, high, systems, other_systems)


def _ends(codes: str) -> tuple[str, str]:
    parts = [_WILDCARD.sub("", part) for part in codes.removesuffix(".-").split("-")]
    if len(parts) != 2 or not all(parts):
        return "-".join(parts), "-".join(parts)
    low, high = parts
    if low[0].isalpha() and re.fullmatch(r"\d\d(\.\d+)?", high):  # C18-20
        return low, low[0] + high
    return low, high


def _icd_systems(code: str) -> frozenset[str]:
    return frozenset(system for system, shape in _ICD_SHAPES.items() if shape.fullmatch(code))


def _bare(code: str) -> str:
    return code.upper().replace(".", "").replace("-", "")
