"""From a code of ICD-10, ICD-9, SNOMED CT or RxNorm to the concepts that carry it."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from os.path import commonprefix

from chartgraph.extraction.vocabulary.model import OWN_PREFIX, USER_PREFIX, Concept
from chartgraph.extraction.vocabulary.packages import icd9_map_file

# How a system's codes are looked up, by the name that the loaders give it.
_FAMILIES = {
    **{system: f"^{system}$" for system in ("ICD10", "ICD9", "SNOMED", "RXNORM")},
    "UMLS": "UMLS|CUI",
    "HP": "^HPO?$",
    "DRUG": "RXNORM|NDC|ATC|DRUG|MEDICATION|GSN|DM.?D|BNF|CVX",
    "OTHER": "LOINC|CPT|HCPCS|PCS|PROC|DRG|OPCS|LAB",
}
_RANGE = re.compile(r"(ICD\d+:[A-Z]?)([\d.]+)-[A-Z]?([\d.]+)")
# A range of this many categories ("C00-C96") says less than any one code's own title.
_BROAD_RANGE = 10


@cache
def family_of(system: str) -> str:
    """Blank if it is unknown."""
    return next((name for name, sign in _FAMILIES.items() if re.search(sign, system.upper())), "")


class CodeIndex:
    def __init__(self, concepts: Mapping[str, Concept]) -> None:
        # Our own concepts come first, so that C18.7 is colon cancer as a note would say it.
        self._tiers: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(3)]
        own, outside, broad = self._tiers
        for concept in concepts.values():
            tier = own if concept.id.startswith((OWN_PREFIX, USER_PREFIX)) else outside
            for xref in concept.xrefs:
                keys = list(_keys(xref))
                for key in keys:
                    (broad if len(keys) >= _BROAD_RANGE else tier)[key].append(concept.id)

    def exactly(self, xref: str) -> list[str]:
        key = _key(xref)
        own, outside, broad = self._tiers
        return own.get(key) or outside.get(key) or broad.get(key, [])

    def by_prefix(self, xref: str) -> list[str]:
        """The concepts of the longest start of this ICD code that has any."""
        key = _key(xref)
        starts = [key[:end] for end in range(len(key), key.index(":") + 3, -1)]
        return next((tier[s] for tier in self._tiers for s in starts if s in tier), [])

    def by_icd9(self, code: str) -> list[str]:
        """Our own ICD-9 codes, and past them what the code's ICD-10 equivalent means."""
        xref = f"ICD9:{code}"
        if exact := self.exactly(xref):
            return exact
        equivalent = _icd9_equivalents().get(_key(code))
        mapped = self.by_prefix(f"ICD10:{equivalent}") if equivalent else []
        return [*self.by_prefix(xref), *mapped]


def _key(xref: str) -> str:
    return xref.upper().replace(".", "").replace(" ", "")


def _keys(xref: str) -> Iterator[str]:
    if not (span := _RANGE.fullmatch(xref)):
        yield _key(xref)
        return
    first, last = _key(span[2]), _key(span[3])
    for number in range(int(first), int(last) + 1):
        yield f"{span[1]}{number:0{len(first)}}"


@cache
def _icd9_equivalents() -> dict[str, str]:
    """From the General Equivalence Mappings: what all of a code's counterparts have in common."""
    counterparts = defaultdict(list)
    with icd9_map_file().open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["no_map"] == "0" and row["choice_list"] in ("0", "1"):
                counterparts[row["icd9cm"]].append(row["icd10cm"])
    return {code: commonprefix(each) for code, each in counterparts.items()}  # noqa: RUF071
