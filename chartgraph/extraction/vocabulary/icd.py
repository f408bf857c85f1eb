"""The diagnoses of ICD-10-CM that have a name a clinician would write."""

import re
from html import unescape
from pathlib import Path

from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.cleaning import is_everyday_wording, spoken_name
from chartgraph.extraction.vocabulary.codes import CodeIndex
from chartgraph.extraction.vocabulary.model import Concept
from chartgraph.extraction.vocabulary.wordings import slug_of

# Chapters A to R; those after them are injuries by site, causes and encounters. A pattern reads
# this part of the 10 MB file in a tenth of the time that an XML parser takes.
_DIAGNOSIS = re.compile(
    r"<name>([A-R]\d\w(?:\.\w+)?)</name>\s*<desc>([^<]*)</desc>"
    r"(?:\s*<inclusionTerm>((?:\s*<note>[^<]*</note>)*))?"
)
_NOTE = re.compile(r"<note>([^<]*)")
_OPTIONAL = re.compile(r"[(\[][^)\]]*[)\]]")
# In these chapters a title such as "Hypothermia" is silently of the mother or the newborn.
_PERINATAL = ("O", "P")
_DETAIL = re.compile(r"^Other |(?:,| of) (?:left|right|bilateral|other|unspecified \w+)\b")
_LONGEST_KNOWN = 6  # words; most titles are longer, and need no looking up


def add_icd10(builder: Builder, path: Path) -> None:
    curated = CodeIndex(builder.concepts)
    nearest: dict[str, tuple[str, ...]] = {}
    chapters = path.read_bytes().partition(b"<name>S00</name>")[0].decode("utf-8")
    for code, title, included in _DIAGNOSIS.findall(chapters):
        kind = "symptom" if code[0] == "R" else "disease"
        xref = f"ICD10:{code}"
        parents = nearest.get(code[:-1].rstrip("."), ())
        if own := curated.exactly(xref):
            parents = tuple(own)
        if _may_be_short(title) and _is_wanted(name := _cleaned(title), code, builder):
            entry = Concept(xref, spoken_name(name), kind, parents, (name,), (xref,))
            parents = (builder.join(entry),)
        nearest[code] = parents
        # What a code includes is a kind of it, and seldom the same thing.
        for name in map(_cleaned, filter(_may_be_short, _NOTE.findall(included))):
            if is_everyday_wording(name, builder) and not builder.knows(name):
                concept_id = f"{xref}/{slug_of(name)}"
                builder.join(Concept(concept_id, spoken_name(name), kind, parents, (name,)))


def _may_be_short(title: str) -> bool:
    """A quick test that spares most titles the cleaning, which drops brackets or a few words."""
    if "(" in title or "[" in title:
        return True
    return title.count(" ") <= _LONGEST_KNOWN + 1 and not _DETAIL.search(title)


def _is_wanted(name: str, code: str, builder: Builder) -> bool:
    if name.count(" ") < _LONGEST_KNOWN and builder.knows(name):
        return bool(builder.owner(name)) and not code.startswith(_PERINATAL)
    return is_everyday_wording(name, builder)


def _cleaned(title: str) -> str:
    name = " ".join(_OPTIONAL.sub("", unescape(title)).split()).replace(" ,", ",")
    name = name.removesuffix(" NOS").removesuffix(" unspecified").removesuffix(",")
    return name.removeprefix("Unspecified ")
