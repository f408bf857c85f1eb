"""A plain table of diagnoses, procedures, drugs and lab results."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from chartgraph.loaders import code_systems, spellings
from chartgraph.loaders.code_systems import ICD9, ICD10, KINDS, UNKNOWN, possible_systems
from chartgraph.loaders.files import File
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Code, Record
from chartgraph.loaders.rows import LeaveOutError, Reader, Row, Shape
from chartgraph.loaders.values import is_missing, keyword, parse_id, parse_number
from chartgraph.messages import log

CODES = Shape(
    "codes",
    {
        "patient_id": spellings.PATIENT_ID,
        "code": (
            *("icd_code", "icd10_code", "icd9_code", "icd10", "icd9", "icd10cm", "icd9cm", "icd"),
            *("diagnosis_code", "dx_code", "diag_code", "procedure_code", "proc_code", "cpt_code"),
            *("cpt", "drug_code", "ndc", "rxnorm", "rxcui", "loinc_code", "loinc", "snomed_code"),
            *("snomed", "dx"),
        ),
    },
    {
        "system": (
            *("code_system", "coding_system", "vocabulary", "vocabulary_id", "code_type"),
            *("icd_version", "code_set"),
        ),
        "date": (
            *("diagnosis_date", "dx_date", "code_date", "procedure_date", "result_date"),
            *("start_date", "start", "onset_date", *spellings.DATE),
        ),
        "name": (
            *("description", "code_name", "display", "long_title", "dx_name", "diagnosis_name"),
            *("diagnosis", "drug_name", "test_name", "title", "label"),
        ),
        "encounter_id": spellings.ENCOUNTER_ID,
        "kind": ("domain",),
        "value": ("result", "result_value", "valuenum"),
        "unit": ("units", "valueuom"),
    },
)
KIND_WORDS = {
    **{kind: kind for kind in ("diagnosis", "procedure", "drug", "lab")},
    **{"condition": "diagnosis", "medication": "drug", "measurement": "lab"},
}
ICD10_CM_BEGAN = dt.date(2015, 10, 1)
CODES_THAT_VOTE = 100_000


def read_codes(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = CODES.reader(file, inputs)
    systems = _Systems(reader)
    yield from reader.records(lambda row: _code(row, systems))
    if systems.inferred:
        counts = ", ".join(f"{count:,} {name}" for name, count in systems.inferred.most_common())
        log.info(
            f"{reader.table.name}: where no system was given, it was taken from the code's shape: "
            f'{counts}. A "system" column overrides this.'
        )


def _code(row: Row, systems: "_Systems") -> Code:
    patient_id, code, date = row.id("patient_id"), row["code"], row.date("date")
    if is_missing(code):
        raise LeaveOutError("no code")
    kind = KIND_WORDS.get(keyword(row["kind"]))
    written = row["system"]
    system = code_systems.system_named(
        systems.infer(code, date) if is_missing(written) else written, kind
    )
    code = code_systems.normal_code(system, code) if system.startswith("ICD") else parse_id(code)
    return Code(
        row.origin,
        patient_id=patient_id,
        system=system,
        code=code,
        kind=kind or KINDS.get(system, "diagnosis"),
        name=row.label("name"),
        date=date,
        encounter_id=row.link("encounter_id"),
        value=value_of(row["value"]),
        unit=row.label("unit"),
    )


def value_of(cell: str) -> float | str | None:
    number = parse_number(cell)
    return number if number is not None else None if is_missing(cell) else cell


class _Systems:
    """The system of a code that comes with none: by the header, its shape, then its column."""

    def __init__(self, reader: Reader) -> None:
        self.table, self.column = reader.table, reader.columns["code"]
        self.of_header = code_systems.known_system(self.table.header[self.column])
        self.inferred: Counter[str] = Counter()

    def infer(self, code: str, date: dt.date | None) -> str:
        if self.of_header:
            return self.of_header
        possible = possible_systems(code)
        system = self._icd_version(code, date) if len(possible) > 1 else (*possible, UNKNOWN)[0]
        self.inferred[system] += 1
        return system

    def _icd_version(self, code: str, date: dt.date | None) -> str:
        if len(self._versions) == 1:
            return next(iter(self._versions))
        if date:
            return ICD10 if date >= ICD10_CM_BEGAN else ICD9
        # The other readings, transport accidents and external causes, are far rarer.
        return ICD9 if code[0] in "Vv" else ICD10

    @cached_property
    def _versions(self) -> set[str]:
        """The ICD versions that the column's other codes show."""
        shapes = set(map(possible_systems, islice(self.table.values(self.column), CODES_THAT_VOTE)))
        return {version for version in (ICD9, ICD10) if (version,) in shapes}
