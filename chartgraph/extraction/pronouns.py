"""Find the "he" or "she" that stands for a relative named in the sentence before."""

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.tokens import Array, Tokens

_SUBJECT_WITHIN = 3  # tokens, as in "her older brother"
_POSSESSIVE = {"he": "his", "she": "her"}
_OTHER_SEX = {"he": "her", "she": "his"}


class PronounFinder:
    def __init__(self, lexicon: lx.Lexicon, rules: Rulebook) -> None:
        self._semicolon = ord(lexicon.cue_key((";",)))
        self._relatives = rules.tables["relatives"]
        self._died = frozenset(rules.words["died"])

    def for_relatives(self, text: str, tokens: Tokens, sentences: Array) -> list[int]:
        """Pronouns that open a sentence, or follow a semicolon, and cannot mean the patient.

        They do in "Her father is 80. He has" and "Father died. He had", but not in "His father
        died. He has had".
        """
        sentences = np.sort(np.append(sentences, tokens.where(self._semicolon) + 1))
        numbers = np.flatnonzero(tokens.cue[sentences[1:]] == lx.HE)
        subjects = sentences[numbers, None] + np.arange(_SUBJECT_WITHIN)
        numbers = numbers[(tokens.cue[subjects] == lx.RELATIVE).any(axis=1)]

        def words(first: int, after: int) -> list[str]:
            spans = zip(tokens.start[first:after], tokens.end[first:after], strict=True)
            return [text[start:end].lower() for start, end in spans]

        return [
            at
            for before, at in zip(sentences[numbers], sentences[numbers + 1], strict=True)
            if self._means_relative(words(before, at), *words(at, at + 2))
        ]

    def _means_relative(self, before: list[str], pronoun: str, verb: str) -> bool:
        subject = before[:_SUBJECT_WITHIN]
        if not any(word in self._relatives.get(pronoun, ()) for word in subject):
            return False
        if subject[0] == _OTHER_SEX[pronoun] or verb in self._died:
            return True
        if _OTHER_SEX[pronoun] in before and not {pronoun, _POSSESSIVE[pronoun]} & {*before}:
            return "says" in before or "reports" in before  # "Wife says his cough is worse"
        return verb in ("had", "was", "suffered") and not self._died.isdisjoint(before)
