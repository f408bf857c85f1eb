"""Column headers: their tidy names, and which row of a file holds them."""

import re
import unicodedata
from collections.abc import Collection, Sequence

Cells = list[str]
HEADER_SEARCH_ROWS = 40


def snake_case(header: str) -> str:
    """`NoteText`, ` NOTE_TEXT ` and `Note text` all give note_text."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def key_of(header: str) -> str:
    """What is left of a header when case, spaces and punctuation are set aside."""
    return snake_case(header[:200]).replace("_", "")


def find_header(rows: Sequence[Cells], known: Collection[str]) -> tuple[tuple[int, int], int]:
    """How well the best row does as a header, and its place: titles may stand above it."""
    best, widest = ((0, 0), 0), 0
    for place, cells in enumerate(rows):
        filled = [cell for cell in cells if cell.strip()]
        keys = {key_of(cell) for cell in filled}
        recognised = len(keys.intersection(known))
        if recognised == 1 and 1 < len(filled) <= widest:
            recognised = 0  # a value such as "Note", below a header that we do not know
        score = (recognised, sum(any(map(str.isalpha, key)) for key in keys))
        if score > best[0] and (recognised or len(filled) > widest):
            best = (score, place)
        widest = max(widest, len(filled))
    return best
