"""Code systems: one name for each, and one way to write each code."""

import re
from functools import lru_cache

from chartgraph.loaders.headers import key_of

ICD9, ICD10, UNKNOWN = "ICD9", "ICD10", "LOCAL"
DRUG_NAME = "DRUG"  # a drug known by its name alone

# Matched against the name or FHIR URL of a system, without its punctuation.
_SYSTEMS = {
    "ICD10PCS": r"icd10(pcs|p$|proc)|cmsgovmedicarecodingicd10|216840111388364$",
    "ICD9PROC": r"icd0?9(cm)?(pcs|p$|proc)|21684011138836104$",
    ICD10: r"icd10|^10$|^i10$|2168401113883690$",
    ICD9: r"icd0?9|^0?9$|^i9$|21684011138836103$",
    "SNOMED": r"snomed|^sct$|2168401113883696$",
    "RXNORM": r"rxnorm(?!ext)|rxcui",
    "NDC": r"ndc$|^ndc",
    "LOINC": r"loinc",
    "HCPCS": r"hcpcs",
    "CPT": r"cpt",
    "ATC": r"atc$|^atc",
}
KINDS = {
    **dict.fromkeys(("ICD10PCS", "ICD9PROC", "CPT", "HCPCS"), "procedure"),
    **dict.fromkeys(("RXNORM", "NDC", "ATC", DRUG_NAME), "drug"),
    "LOINC": "lab",
}
_PROCEDURE_SYSTEMS = {ICD9: "ICD9PROC", ICD10: "ICD10PCS"}

_SHAPES = {
    ICD9: re.compile(r"\d{3}(\.?\d{1,2})?\.?|V\d\d(\.?\d{1,2})?|E[089]\d\d(\.?\d)?"),
    ICD10: re.compile(r"(?!E9\d\d)[A-Z]\d[0-9A-Z](\.?[0-9A-Z]{1,4})?\.?"),
    "ICD9PROC": re.compile(r"\d\d\.\d{1,2}"),
    "LOINC": re.compile(r"\d{1,6}-\d"),
    "SNOMED": re.compile(
        r"[1-9]\d{2,14}[01]0\d"
    ),  # the digits before the check digit say "concept"
}
# The much used HCPCS ranges. Undotted, C1887 (a catheter) looks like a cancer of the colon.
_HCPCS = re.compile(r"[ACGJLQ]\d{4}")


@lru_cache(maxsize=1024)
def known_system(written: str) -> str | None:
    key = key_of(written.removesuffix(".0"))
    return next((name for name, pattern in _SYSTEMS.items() if re.search(pattern, key)), None)


@lru_cache(maxsize=1024)
def system_named(written: str, kind: str | None = None) -> str:
    system = known_system(written) or (written if "/" in written else written.upper())
    return _PROCEDURE_SYSTEMS.get(system, system) if kind == "procedure" else system


@lru_cache(maxsize=1 << 15)
def possible_systems(code: str) -> tuple[str, ...]:
    """The systems that a code's shape allows. Some E and V codes fit both ICD versions."""
    if _HCPCS.fullmatch(code.upper()) and not _is_in_icd10_cm(code.upper()):
        return ("HCPCS",)
    return tuple(name for name, shape in _SHAPES.items() if shape.fullmatch(code.upper()))


def _is_in_icd10_cm(code: str) -> bool:
    import simple_icd_10_cm  # slow to load, and seldom needed

    return bool(simple_icd_10_cm.is_valid_item(code))


def normal_code(system: str, code: str) -> str:
    """ICD codes in upper case and with their dot; others as written."""
    if not system.startswith("ICD"):
        return code
    code = code.upper().replace(" ", "").rstrip(".*\N{DAGGER}")
    if system == "ICD10PCS" or not code.isalnum():
        return code
    before_dot = 2 if system == "ICD9PROC" else 4 if (system, code[0]) == (ICD9, "E") else 3
    return f"{code[:before_dot]}.{code[before_dot:]}".rstrip(".")
