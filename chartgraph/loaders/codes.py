"""A plain table of diagnoses, procedures, drugs and lab results."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from chartgraph.loaders import code_systems, spellings
from chartgraph.loaders.code_cells import icd_codes_in
from chartgraph.loaders.code_systems import DRUG_NAME, ICD9, ICD10, KINDS, UNKNOWN, possible_systems
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import key_of
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.records import Code, LeftOut, Record
from chartgraph.loaders.rows import LeaveOutError, Reader, Row, Shape
from chartgraph.loaders.values import is_missing, keyword, parse_id, parse_number, tidy, unguarded
from chartgraph.messages import log

_DRUG_HEADERS = ("drug_name", "medication_name", "drug", "medication")
CODES = Shape(
    "codes",
    {
        "patient_id": spellings.PATIENT_ID,
        "code": (
            *("icd_code", "icd10_code", "icd9_code", "icd10", "icd9", "icd10cm", "icd9cm", "icd"),
            *("diagnosis_code", "dx_code", "diag_code", "procedure_code", "proc_code", "cpt_code"),
            *("cpt", "drug_code", "ndc", "rxnorm", "rxcui", "loinc_code", "loinc", "snomed_code"),
            *("snomed", "dx", "dx1", "dx01", "diag1", "diag01", "code1", "diagnosis_code1"),
            *("dx_code1", "icd_code1", "icd10_1", "icd9_1", *_DRUG_HEADERS),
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
# A column such as code_type may hold these, which leave the system open.
_NO_SYSTEM = {"icd", "dx", "primary", "principal", "secondary", "admitting", "diagnosis"}
# A spreadsheet saves the diagnosis 038.9 as 38.9, which is also how a procedure is written.
_SHORT_NUMBER = re.compile(r"(\d{1,2})(\.\d{1,2})?")


def read_codes(file: File, inputs: Inputs) -> Iterator[Record]:
    reader = CODES.reader(file, inputs)
    columns = [_Column(reader, index) for index in _code_columns(reader)]
    reader.uses.update({column.index: "code" for column in columns})
    yield reader.layout()
    for result in reader.results(lambda row: _codes(row, columns)):
        yield from [result] if isinstance(result, LeftOut) else result
    if inferred := sum((column.inferred for column in columns), Counter[str]()):
        counts = ", ".join(f"{count:,} {name}" for name, count in inferred.most_common())
        log.info(
            f"{reader.table.name}: where no system was given, it was taken from the code's shape: "
            f'{counts}. A "system" column overrides this.'
        )
    if doubtful := sum(column.doubtful for column in columns):
        log.warning(
            f"{reader.table.name}: {doubtful:,} ICD-9 codes have under three digits before any "
            "dot, and were kept as written. If they are diagnoses whose zeros a spreadsheet "
            'dropped (38.9 for 038.9), add a column "kind" that says diagnosis or procedure.'
        )


def _code_columns(reader: Reader) -> list[int]:
    """The code's column and, unless the user chose it, those named alike: DX1 brings DX2."""
    first = reader.columns["code"]
    if reader.inputs.columns.get("code"):
        return [first]
    stems = [re.sub(r"\d", "", key_of(header)) for header in reader.table.header]
    alike = (i for i, stem in enumerate(stems) if stem == stems[first] and i not in reader.uses)
    return [first, *alike]


def _codes(row: Row, columns: list["_Column"]) -> list[Code]:
    patient_id, date = row.id("patient_id"), row.date("date")
    given, kind = _system_and_kind(row["system"], row["kind"])
    found = [each for column in columns for each in column.codes(row, given, kind, date)]
    if not found:
        raise LeaveOutError("no code")
    # Among several codes, nothing says whose the row's name is.
    shared_name = row.label("name") if len(found) == 1 else None
    return [
        Code(
            row.origin,
            patient_id=patient_id,
            system=system,
            code=code,
            kind=kind or KINDS.get(system, "diagnosis"),
            name=shared_name or name,
            date=date,
            encounter_id=row.link("encounter_id"),
            value=value_of(row["value"]),
            unit=row.label("unit"),
        )
        for system, code, name in found
    ]


@lru_cache(maxsize=1024)
def _system_and_kind(system: str, kind: str) -> tuple[str | None, str | None]:
    word = keyword(system)
    return (
        None if is_missing(system) or word in _NO_SYSTEM else system,
        KIND_WORDS.get(keyword(kind)) or KIND_WORDS.get(word),
    )


def value_of(cell: str) -> float | str | None:
    number = parse_number(cell)
    return number if number is not None else None if is_missing(cell) else cell


class _Column:
    """A column of codes. One with no system gets it by the header, its shape, then the column."""

    def __init__(self, reader: Reader, index: int) -> None:
        self.table, self.index = reader.table, index
        header = self.table.header[index]
        self.holds_drug_names = key_of(header) in map(key_of, _DRUG_HEADERS)
        self.of_header = code_systems.known_system(header)
        self.holds_diagnoses = bool(re.search("dx|diag", key_of(header)))
        self.inferred: Counter[str] = Counter()
        self.doubtful = 0

    def codes(
        self, row: Row, given: str | None, kind: str | None, date: dt.date | None
    ) -> Iterator[tuple[str, str, str | None]]:
        """The system, code and name of each code in the row's cell."""
        cell = unguarded(tidy(row.cells[self.index]))
        if is_missing(cell):
            return
        if self.holds_drug_names and not given:
            yield DRUG_NAME, cell.lower(), cell
            return
        stated = code_systems.system_named(given) if given else self.of_header
        cell = self._with_zeros(cell, stated, kind)
        for code, name in icd_codes_in(cell) if stated in (None, ICD9, ICD10) else [(cell, None)]:
            system = code_systems.system_named(given or self._infer(code, date), kind)
            is_icd = system.startswith("ICD")
            yield system, code_systems.normal_code(system, code) if is_icd else parse_id(code), name

    def _with_zeros(self, cell: str, stated: str | None, kind: str | None) -> str:
        short = _SHORT_NUMBER.fullmatch(cell)
        if not short or not (stated == ICD9 if stated else ICD9 in self._versions):
            return cell
        if kind == "diagnosis" or (kind is None and self.holds_diagnoses):
            return short[1].zfill(3) + (short[2] or "")
        self.doubtful += kind is None
        return cell

    def _infer(self, code: str, date: dt.date | None) -> str:
        # In columns numbered ICD1 to ICD10, the last two headers name no version.
        if self.of_header and not self._is_other_version(code):
            return self.of_header
        possible = possible_systems(code)
        system = self._icd_version(code, date) if len(possible) > 1 else (*possible, UNKNOWN)[0]
        self.inferred[system] += 1
        return system

    def _is_other_version(self, code: str) -> bool:
        other = {ICD9: ICD10, ICD10: ICD9}.get(self.of_header or "")
        return other is not None and possible_systems(code) == (other,)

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
        shapes = set(map(possible_systems, islice(self.table.values(self.index), CODES_THAT_VOTE)))
        return {version for version in (ICD9, ICD10) if (version,) in shapes}
