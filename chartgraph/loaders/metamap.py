"""MetaMap's output: fielded MMI, and JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.files import File
from chartgraph.loaders.json_files import Json, json_items
from chartgraph.loaders.mentions import SEMANTIC_TYPES
from chartgraph.loaders.records import ImportedMention, Layout, LeftOut, Origin, Record

Span = tuple[int, int] | tuple[None, None]

OTHER_TYPE = "a semantic type other than sosy, mobd, dsyn and neop"
NO_ID = ("USER", "00000000", "")  # what MetaMap writes when its input had no id

_FIELDED = re.compile(r"^[^|\n]{0,200}\|(MMI?\|[\d.]+|AA|UA)\|", re.MULTILINE)
_JSON = re.compile(r'\{\s*"AllDocuments"\s*:')
# Names and triggers may themselves hold the separator.
_MMI = re.compile(
    r"(?P<id>[^|]*)\|MMI?\|[^|]*\|(?P<name>.*?)\|(?P<cui>C\w\d+)\|\[(?P<types>[^]]*)\]"
    r"\|\[(?P<triggers>.*)\]\|[A-Za-z;]*\|(?P<positions>[^|]*)(\|[^|]*)?"
)
_TRIGGER = re.compile(r'"-(\w+)-(\d+)-".*?"(?:-[a-zA-Z]*)?(?:-([01]))?(?=,"|$)')


class Concept(NamedTuple):
    cui: str
    name: str
    semantic_types: Iterable[str]


def is_metamap(start: str) -> bool:
    return bool(_FIELDED.search(start[:5000]) or _JSON.search(start[:5000]))


def read_metamap(file: File) -> Iterator[Record]:
    yield Layout(file.name, "mentions", {"MetaMap": "mentions"})
    if found := _JSON.search(file.start()):
        yield from _json(file, skip=found.start())  # a banner may stand before the JSON
    else:
        yield from _fielded(file)


def _records(
    origin: Origin, note_id: str, concept: Concept, uses: Iterable[tuple[bool, Span]]
) -> Iterator[Record]:
    types = {SEMANTIC_TYPES[each] for each in concept.semantic_types if each in SEMANTIC_TYPES}
    if not types:
        yield LeftOut(origin, "mentions", OTHER_TYPE)
        return
    for negated, (start, end) in uses:
        yield ImportedMention(
            origin,
            note_id=note_id,
            patient_id=None,
            source="metamap",
            concept_id=f"umls:{concept.cui}",
            concept=concept.name,
            type="symptom" if "symptom" in types else "disease",
            status="absent" if negated else "present",
            start=start,
            end=end,
        )


def _note_id(written: str, file: File) -> str:
    written = written.strip().strip("'")
    # MetaMap names its output after its input: note1.txt gives note1.txt.out.
    return (file.stem if written in NO_ID else written).removesuffix(".txt")


def _fielded(file: File) -> Iterator[Record]:
    begun = False
    with file.lines() as lines:
        for number, line in enumerate(lines, 1):
            origin = Origin(file.name, number)
            begun = begun or bool(_FIELDED.match(line))
            if not begun or line.strip() in ("", "'EOT'."):
                continue
            if re.match(r"[^|]*\|[AU]A\|", line):
                yield LeftOut(origin, "mentions", "an abbreviation, not a mention")
            elif (row := _MMI.fullmatch(line.strip())) and (uses := _uses(row)):
                concept = Concept(row["cui"], row["name"], re.findall(r"\w+", row["types"]))
                yield from _records(origin, _note_id(row["id"], file), concept, uses)
            else:
                raise ChartgraphError(
                    f"{origin}: this is not a whole line of MetaMap's fielded output (-N). "
                    "Remove it, or run MetaMap again."
                )


def _uses(row: re.Match[str]) -> list[tuple[bool, Span]]:
    """Whether each use of the row's concept is negated, and where it is if that is certain."""
    found = _TRIGGER.findall(row["triggers"])
    triggers = sorted((part, int(utterance), flag == "1") for part, utterance, flag in found)
    spans = _spans(row["positions"])
    flags = [negated for _, _, negated in triggers]
    if len(set(flags)) == 1 and len(spans) >= len(flags):
        return [(flags[0], span) for span in spans]
    # Triggers and positions are listed in no agreed order, but utterances run through the text.
    one_flag_an_utterance = len(set(triggers)) == len({trigger[:2] for trigger in triggers})
    one_part = len({part for part, _, _ in triggers}) == 1
    if len(spans) == len(flags) and one_flag_an_utterance and one_part:
        return list(zip(flags, spans, strict=True))
    return [(negated, (None, None)) for negated in flags]


def _spans(positions: str) -> list[tuple[int, int]]:
    groups = (re.findall(r"(\d+)[/:](\d+)", each) for each in re.split(r";|\],\[", positions))
    return sorted({_covering(pieces) for pieces in groups if pieces})


def _covering(pieces: Iterable[tuple[str, str]]) -> tuple[int, int]:
    """The span that holds all the pieces, each a start and a length, of one mention."""
    spans = [(int(start), int(start) + int(length)) for start, length in pieces]
    return min(start for start, _ in spans), max(end for _, end in spans)


def _json(file: File, skip: int) -> Iterator[Record]:
    for number, utterance in json_items(file, "AllDocuments.item.Document.Utterances.item", skip):
        origin = Origin(file.name, number)
        try:
            note_id = _note_id(str(utterance.get("PMID", "")), file)
            yield from _candidates(origin, note_id, utterance)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise ChartgraphError(
                f"{file.name}: utterance {number} is not as MetaMap writes it (--JSONf). "
                "Run MetaMap again."
            ) from error


def _candidates(origin: Origin, note_id: str, utterance: Json) -> Iterator[Record]:
    seen = set()
    mappings = (each for phrase in utterance["Phrases"] for each in phrase.get("Mappings", ()))
    for candidate in (each for mapping in mappings for each in mapping["MappingCandidates"]):
        cui = candidate["CandidateCUI"]
        span = _covering((piece["StartPos"], piece["Length"]) for piece in candidate["ConceptPIs"])
        if (cui, span) in seen:
            yield LeftOut(origin, "mentions", "repeated in another mapping of its phrase")
            continue
        seen.add((cui, span))
        concept = Concept(cui, candidate["CandidatePreferred"], candidate["SemTypes"])
        yield from _records(origin, note_id, concept, [(int(candidate["Negated"]) == 1, span)])
