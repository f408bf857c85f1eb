"""Read a user's lexicon: a table of phrases and kinds, or lists of good and bad words."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from chartgraph.analytics.sentiment.lexicon import LETTER_OF, NEWS_KINDS, Lexicon
from chartgraph.errors import ChartgraphError
from chartgraph.loaders.files import File, files_at
from chartgraph.loaders.records import Origin
from chartgraph.loaders.tables import read_rows
from chartgraph.messages import log

MOST_PHRASES = 200_000
LONGEST_PHRASE = 100
_HEADERS = {
    "phrase": ("word", "words", "term", "text", "token"),
    "kind": ("polarity", "sentiment", "valence", "score", "value", "category", "label", "weight"),
}
_OTHER_NAMES = {"positive": "good", "pos": "good", "negative": "bad", "neg": "bad"}
# Symbols are not read in notes, so "a+" would match every "a".
_WORDS = re.compile(r"\*?\w[\w ,./&'\N{RIGHT SINGLE QUOTATION MARK}-]*")

Entry = tuple[Origin, str, str]


def read_lexicon(paths: Sequence[Path]) -> Lexicon:
    kinds: dict[str, set[str]] = {}
    for path in paths:
        for origin, phrase, kind in _entries(path):
            if len(phrase) > LONGEST_PHRASE or len(kinds) >= MOST_PHRASES:
                raise ChartgraphError(
                    f"{origin}: a lexicon may hold {MOST_PHRASES:,} phrases of up to "
                    f"{LONGEST_PHRASE} characters, one a row. Shorten it."
                )
            kinds.setdefault(
                " ".join(unicodedata.normalize("NFC", phrase).lower().split()), set()
            ).add(kind)
    lexicon = {
        phrase: min(found)
        for phrase, found in kinds.items()
        if len(found) == 1 and _WORDS.fullmatch(phrase)
    }
    if not NEWS_KINDS.keys() & lexicon.values():
        raise ChartgraphError(f"{', '.join(map(str, paths))} holds no good or bad word. Add some.")
    if unused := [phrase for phrase in kinds if phrase not in lexicon]:
        log.warning(
            f"Left out {len(unused)} of the lexicon's phrases, such as {unused[0]!r}: "
            "they hold symbols, or are given two kinds."
        )
    return lexicon


def _entries(path: Path) -> Iterator[Entry]:
    with files_at(path) as files:
        if lists := [(file, kind) for file in files if (kind := _kind_of_list(file))]:
            for file, kind in lists:
                yield from _listed(file, kind)
            return
    if path.is_dir():
        raise ChartgraphError(f"{path} has no .txt file with positive or negative in its name.")
    for origin, row in read_rows(path, _HEADERS):
        if not row["phrase"]:
            raise ChartgraphError(f"{origin} has no phrase. Fill it in, or remove the row.")
        yield origin, row["phrase"], _kind(origin, row["kind"].lower())


def _kind_of_list(file: File) -> str | None:
    """Hu and Liu publish positive-words.txt and negative-words.txt."""
    names = {_OTHER_NAMES.get(word, word) for word in re.findall(r"[a-z]+", file.stem.lower())}
    kinds = names & {"good", "bad"}
    return kinds.pop() if file.suffix == ".txt" and len(kinds) == 1 else None


def _listed(file: File, kind: str) -> Iterator[Entry]:
    with file.lines() as lines:
        for number, line in enumerate(lines, 1):
            if (phrase := line.strip()) and not phrase.startswith((";", "#")):
                yield Origin(file.name, number), phrase, kind


def _kind(origin: Origin, written: str) -> str:
    if (kind := _OTHER_NAMES.get(written, written)) in LETTER_OF:
        return kind
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise ChartgraphError(
            f"{origin}: the kind must be a number, or one of {', '.join(NEWS_KINDS)}."
        )
    return "good" if number > 0 else "bad" if number < 0 else "neutral"
