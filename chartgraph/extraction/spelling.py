"""Bring a word's spellings, plurals and typos to the one form that the vocabulary uses."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

_PLURALS = (("ies", "y"), ("s", ""), ("es", ""), ("ses", "sis"), ("ves", "f"), ("i", "us"))
_BRITISH_ENDING = re.compile(r"(?<=...)our(?=s?$|al$|ed$|ation$)|is(?=ed$|ation$|ing$)")
_SHORTEST_TYPO = 6  # shorter words are one slip away from too many real ones
_SOUNDS = (
    (r"ph", "f"),
    (r"(?<=[rct])h", ""),
    (r"z|t(?=ion)|c(?=[ei])", "s"),
    (r"[aeiouy]+", "a"),
    (r"(.)\1", r"\1"),
)


class Speller:
    def __init__(
        self,
        words: Iterable[str],
        mistyped: Iterable[str],
        variants: Mapping[str, list[str]],
        real_words: Collection[str],
        endings: Mapping[str, list[str]],
    ) -> None:
        """Of the vocabulary's `words`, typos are read as `mistyped`; `real_words` are no typos."""
        self._usual = {other: usual for usual, others in variants.items() for other in others}
        self._known = {self._standard(word) for word in words}
        self._real_words = real_words
        self._endings = {end: broad for broad, group in endings.items() for end in group}
        self._all_endings = tuple(self._endings)
        self._by_shape: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in sorted(set(map(self._standard, mistyped))):
            if len(word) >= _SHORTEST_TYPO and word.isalpha():
                for length in (len(word) - 1, len(word), len(word) + 1):
                    self._by_shape[word[0], length].append(word)

    def form(self, word: str) -> str | None:
        """The vocabulary's form of a lower-case word, if it has one."""
        standard = self._standard(word)
        singular = self.singular(standard)
        if singular in self._known:
            return singular
        if "'" in word and standard + "s" in self._known:  # Grave's disease
            return standard + "s"
        if len(standard) < _SHORTEST_TYPO or word in self._real_words:
            return None
        meant = self._meant(standard)
        if not meant and standard.endswith("s"):  # siezures
            meant = self._meant(standard[:-1])
        return self.singular(meant) if meant else self.broad_finding(standard)

    def broad_finding(self, word: str) -> str | None:
        """What a word's ending says: any "-itis" is an inflammation."""
        if not word.endswith(self._all_endings) or word in self._real_words:
            return None
        return next(broad for end, broad in self._endings.items() if word.endswith(end))

    def _standard(self, word: str) -> str:
        word = word.removesuffix("'s").replace("'", "")
        if len(word) > 5:
            word = word.replace("ae", "e").replace("oe", "e").replace("sulph", "sulf")
            word = _BRITISH_ENDING.sub(lambda end: "iz" if end[0] == "is" else "or", word)
        return self._usual.get(word, word)

    def singular(self, word: str) -> str:
        if len(word) > 3 and word[-1] in "si" and not word.endswith("ss"):
            for plural, singular in _PLURALS:
                if word.endswith(plural):
                    stem = word.removesuffix(plural) + singular
                    stem = self._usual.get(stem, stem)
                    if stem in self._known:
                        return stem
        return word

    def _meant(self, word: str) -> str | None:
        candidates = self._by_shape.get((word[0], len(word)), ())
        slips = 2 if len(word) >= 8 else 1
        near = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=slips)
        return next((meant for meant, edits, _ in near if _is_typo(word, meant, edits)), None)


def _is_typo(word: str, meant: str, edits: float) -> bool:
    """Accept the slips that people make, and not the changes that give another word."""
    if edits == 1 and sorted(word) == sorted(meant):  # pnuemonia
        return True
    if len(meant) < 7 or (word[-1] != meant[-1] and (word != meant[:-1] or meant[-1] == "d")):
        return False  # another ending is another part of speech: "dehydrate", "dehydrated"
    if (len(word) == len(meant) or edits > 1) and word[:4] != meant[:4]:
        return False  # another prefix is another word: macro- and micro-, hemi- and hemo-
    if _sound(word) == _sound(meant):  # dizzyness, diarrea, vommiting
        return edits == 1 or len(meant) >= 10
    return edits == 1 and len(word) < len(meant) and len(meant) >= 8  # headach, constipaton


def _sound(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = re.sub(pattern, sound, word)
    return word
