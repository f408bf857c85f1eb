"""The user's own UMLS files: MRCONSO.RRF for the wordings and MRSTY.RRF for the types."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from chartgraph.errors import ChartgraphError
from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.cleaning import is_everyday_wording, spoken_name
from chartgraph.extraction.vocabulary.model import Concept

# "Finding" (T033) is left out: it holds "negative", "married" and thousands like them.
_TYPE_OF = {
    "T184": "symptom",
    **dict.fromkeys(("T047", "T191", "T048", "T046", "T037", "T019", "T020"), "disease"),
    **dict.fromkeys(("T121", "T195"), "medication"),
}
_SYSTEMS = {"SNOMEDCT_US": "SNOMED", "RXNORM": "RXNORM", "ICD10CM": "ICD10", "ICD9CM": "ICD9"}
_CUI = re.compile(r"CL?\d+")
_SEMANTIC_TAG = re.compile(r" \((disorder|finding|substance|product)\)$")


def add_umls(builder: Builder, wordings_file: Path, types_file: Path) -> None:
    types = {row[0]: _TYPE_OF[row[1]] for row in _rows(types_file, 2) if row[1] in _TYPE_OF}
    texts: dict[str, list[str]] = defaultdict(list)
    xrefs = defaultdict(list)
    for row in _rows(wordings_file, 17):
        cui, language, status, _, form, _, preferred = row[:7]
        source, _, code, text, _, suppressed = row[11:17]
        if cui not in types or language != "ENG" or suppressed != "N":
            continue
        is_name = (status, form, preferred) == ("P", "PF", "Y")
        texts[cui].insert(0 if is_name else len(texts[cui]), _SEMANTIC_TAG.sub("", text))
        if source in _SYSTEMS:
            xrefs[cui].append(f"{_SYSTEMS[source]}:{code}")
    if not texts:
        raise ChartgraphError(
            f"{wordings_file.name} names no symptom, disease or drug of {types_file.name} in "
            "English. Give both files from one UMLS release."
        )
    known = {xref: c.id for c in reversed(builder.concepts.values()) for xref in c.xrefs}
    for cui, names in texts.items():
        # Some sources write every term in capitals.
        plain = [name.lower() if name.isupper() and len(name) > 6 else name for name in names]
        wordings = tuple(name for name in plain if is_everyday_wording(name, builder))
        xref = f"UMLS:{cui}"
        if wordings or builder.named(plain[0]):
            codes = (xref, *xrefs[cui])
            entry = Concept(xref, spoken_name(plain[0]), types[cui], (), wordings, codes)
            builder.join(entry, same_as=builder.named(entry.name) or known.get(xref))


def _rows(path: Path, columns: int) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            row = line.rstrip("\n").split("|")
            if len(row) >= columns and _CUI.fullmatch(row[0]):
                yield row
            elif line.strip():
                raise ChartgraphError(
                    f"{path.name}, line {number}: not a row of this UMLS file. "
                    "Give the file as the release has it."
                )
