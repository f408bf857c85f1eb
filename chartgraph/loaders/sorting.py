"""Which reader each of the user's files goes to."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from chartgraph.errors import ChartgraphError
from chartgraph.loaders import mimic, text_files
from chartgraph.loaders.codes import read_codes
from chartgraph.loaders.data_sets import DataTable, read_data_set, recognise
from chartgraph.loaders.fhir.export import read_fhir
from chartgraph.loaders.fhir.resources import is_fhir
from chartgraph.loaders.files import File
from chartgraph.loaders.headers import snake_case
from chartgraph.loaders.inputs import Inputs
from chartgraph.loaders.json_files import JSON_SUFFIXES
from chartgraph.loaders.mentions import read_mentions
from chartgraph.loaders.metamap import is_metamap, read_metamap
from chartgraph.loaders.notes import read_notes
from chartgraph.loaders.omop import tables as omop
from chartgraph.loaders.people import read_encounters, read_patients
from chartgraph.loaders.records import LeftOut, Origin, Record
from chartgraph.loaders.rows import Reader
from chartgraph.loaders.survey import read_survey
from chartgraph.loaders.tables import TABLE_SUFFIXES
from chartgraph.messages import log

READERS: dict[str, Callable[[File, Inputs], Iterator[Record]]] = {
    "patients": read_patients,
    "encounters": read_encounters,
    "codes": read_codes,
    "mentions": read_mentions,
    "survey": read_survey,
}
DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".rtf", ".html", ".htm", ".xml", ".odt")
SNIFFED_SUFFIXES = (*JSON_SUFFIXES, *text_files.TEXT_SUFFIXES, ".out", ".mmi", ".mm")
_ABOUT_THE_EXPORT = re.compile(r"read_?me|licen[cs]e|sha\d+_?sums|change_?log|manifest|log")


@dataclass
class SortedFiles:
    inputs: Inputs
    tables: list[tuple[str, File]] = field(default_factory=list)
    data_set: list[tuple[DataTable, Reader]] = field(default_factory=list)
    fhir: list[File] = field(default_factory=list)
    metamap: list[File] = field(default_factory=list)
    texts: list[File] = field(default_factory=list)
    documents: list[File] = field(default_factory=list)
    unread: list[File] = field(default_factory=list)
    note_info: File | None = None

    def add(self, files: list[File], table: str, named: bool) -> None:
        """Sort the files found at one path. `named` is false for those in a folder or archive."""
        before = len(self.data_set) + len(self.fhir)
        rest = [file for file in files if not self._taken(file, table, named)]
        if not named and len(self.data_set) + len(self.fhir) > before:
            self.unread += rest  # a data set has many tables that are not ours
            return
        for file in rest:
            self._add_plain(file, table, named)

    def _taken(self, file: File, table: str, named: bool) -> bool:
        """Take a file whose name or content tells its format."""
        is_bulk_aside = file.suffix == ".ndjson" and file.path.parent.name in ("error", "deleted")
        if not named and (is_bulk_aside or _ABOUT_THE_EXPORT.fullmatch(snake_case(file.stem))):
            self.unread.append(file)
            return True
        start = file.start() if file.suffix in SNIFFED_SUFFIXES else ""
        if is_metamap(start):
            self.metamap.append(file)
        elif file.suffix in JSON_SUFFIXES and is_fhir(start):
            self.fhir.append(file)
        elif table in ("notes", "mentions") and (found := self._in_data_set(file, start)):
            self.data_set.append(found)
        elif table == "notes" and "hno_info" in snake_case(file.stem):
            self.note_info = file
        else:
            return False
        return True

    def _in_data_set(self, file: File, start: str) -> tuple[DataTable, Reader] | None:
        has_header = file.suffix == ".txt" and "_id" in start.partition("\n")[0].lower()
        if not has_header and file.suffix not in (*TABLE_SUFFIXES, *JSON_SUFFIXES):
            return None
        return recognise(file, (*mimic.TABLES, *omop.TABLES), self.inputs)

    def _add_plain(self, file: File, table: str, named: bool) -> None:
        is_text = file.suffix in text_files.TEXT_SUFFIXES
        if table == "notes" and is_text and not text_files.is_table(file.start(), self.inputs):
            self.texts.append(file)
        elif named or is_text or file.suffix in (*TABLE_SUFFIXES, *JSON_SUFFIXES):
            # Among notes, a file called patients.csv is the table that it says it is.
            says = snake_case(file.stem)
            self.tables.append(
                (says if table == "notes" and says in READERS and not named else table, file)
            )
        elif table == "notes" and file.suffix in DOCUMENT_SUFFIXES:
            self.documents.append(file)
        else:
            self.unread.append(file)

    def records(self) -> Iterator[Record]:
        self._report_unread()
        for file in self.documents:
            yield LeftOut(Origin(file.name, 1), "notes", f"a {file.suffix} file: save it as text")
        for table, file in self.tables:
            if table == "notes":
                yield from read_notes(file, self.inputs, self.note_info)
            else:
                yield from READERS[table](file, self.inputs)
        for file in self.metamap:
            yield from read_metamap(file)
        if self.data_set:
            yield from read_data_set(self.data_set, self.inputs)
        if self.fhir:
            yield from read_fhir(self.fhir, self.inputs)
        if self.texts:
            yield from text_files.read_text_files(self.texts, self.inputs)

    def _report_unread(self) -> None:
        if not (self.tables or self.data_set or self.fhir or self.metamap or self.texts):
            suffixes = Counter(file.suffix or "unnamed" for file in self.unread + self.documents)
            found = ", ".join(f"{count:,} {suffix}" for suffix, count in suffixes.items())
            raise ChartgraphError(
                f"Found nothing to load{f' among these files: {found}' if found else ''}. "
                "Name a table of notes, a folder of .txt files, or a MIMIC, OMOP or FHIR folder."
            )
        if self.unread:
            names = ", ".join(file.path.name for file in self.unread[:20])
            more = f", and {len(self.unread) - 20:,} more" if len(self.unread) > 20 else ""
            log.warning(
                f"Files that were not read: {names}{more}. If you need one, see that it has its "
                "table's usual name and all its key columns."
            )
