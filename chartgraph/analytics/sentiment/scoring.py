"""Read notes with a lexicon: which sentences are good or bad news, and which judge the patient."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from chartgraph.analytics.sentiment.lexicon import LETTER_OF, Lexicon, with_grammar
from chartgraph.analytics.sentiment.phrases import NONE, PhraseFinder
from chartgraph.analytics.sentiment.rules import GAP, KEY_PHRASES, LONG_GAP, read_pattern
from chartgraph.analytics.sentiment.tokens import PAUSES, STOP, Tokens, tokenise

LONG_GAP_WORDS = 6
# Text with no stop at all, such as a table, is read in pieces of this many phrases.
LONGEST_PATTERN = 200
JUDGING_PER = 100


class Reading(NamedTuple):
    """`notes` has words, sentences, tone and judging; the last two are NaN with no sentence.

    `news` and `judging` have a row a sentence: note (its row in `notes`), start, end, wording
    (see `Scorer.wording`) and sign.
    """

    notes: pd.DataFrame
    news: pd.DataFrame
    judging: pd.DataFrame


class Scorer:
    def __init__(self, lexicon: Lexicon) -> None:
        lexicon = with_grammar(lexicon)
        self._phrases = list(lexicon)
        self._letters = np.array([ord(LETTER_OF[kind]) for kind in lexicon.values()], np.uint8)
        self._finder = PhraseFinder(lexicon)
        self._wording_shape = (len(lexicon) + 1,) * KEY_PHRASES

    def read(self, texts: Sequence[str]) -> Reading:
        """A note's tone is its good sentences less its bad ones, as a share of all of them."""
        tokens = tokenise(texts)
        letters, phrases, places = self._patterns(tokens)
        stops = np.flatnonzero(letters == ord(STOP))
        firsts = np.append(0, stops[:-1] + 1)
        sentences = _sentences(tokens, places[stops])

        patterns = letters.tobytes().decode("ascii").split(STOP.decode())[:-1]
        verdicts = np.array([read_pattern(pattern) for pattern in patterns])
        told = np.flatnonzero(verdicts[:, 0])
        keys = verdicts[told, 1:]
        key_phrases = np.where(keys >= 0, phrases[firsts[told, None] + keys], NONE)
        news = self._rows(sentences, told, key_phrases, verdicts[told, 0])

        judged = np.flatnonzero((letters == ord("j")) & (np.roll(letters, 1) != ord("n")))
        holders, once = np.unique(np.searchsorted(stops, judged), return_index=True)
        key_phrases = np.full((len(holders), KEY_PHRASES), NONE)
        key_phrases[:, 0] = phrases[judged[once]]
        judging = self._rows(sentences, holders, key_phrases, np.ones(len(holders)))
        return Reading(_notes(len(texts), sentences, news, judging), news, judging)

    def wording(self, code: int) -> str:
        """The lexicon's phrases behind a sentence's sign. Never the note's own text."""
        numbers = np.unravel_index(code, self._wording_shape)
        return " ".join(self._phrases[number - 1] for number in numbers if number)

    def _patterns(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The page as letters, with the phrase and the token that each stands for."""
        marks = [ord(word) if word in (STOP, *PAUSES) else ord(GAP) for word in tokens.distinct]
        letters = np.array(marks, np.uint8)[tokens.codes]
        phrases = np.full(len(letters), NONE, np.int32)
        matches = self._finder.find(tokens)
        letters[matches.firsts] = self._letters[matches.phrases]
        phrases[matches.firsts] = matches.phrases

        inside = np.zeros(len(letters) + 1, np.int8)
        inside[matches.firsts + 1] += 1
        inside[matches.ends] -= 1
        places = np.flatnonzero(np.cumsum(inside[:-1], dtype=np.int8) == 0)
        is_gap = letters[places] == ord(GAP)
        places = places[~(is_gap & np.roll(is_gap, 1))]
        letters = letters[places]
        is_long = np.diff(places, append=places[-1]) >= LONG_GAP_WORDS
        letters[is_long & (letters == ord(GAP))] = ord(LONG_GAP)

        counted = np.arange(len(letters))
        since_stop = counted - np.maximum.accumulate(np.where(letters == ord(STOP), counted, -1))
        letters[since_stop % LONGEST_PATTERN == 0] = ord(STOP)
        return letters, phrases[places], places

    def _rows(
        self, sentences: pd.DataFrame, chosen: np.ndarray, phrases: np.ndarray, signs: np.ndarray
    ) -> pd.DataFrame:
        wording = np.ravel_multi_index(tuple(phrases.T + 1), self._wording_shape)
        rows = sentences.iloc[chosen][["note", "start", "end"]].reset_index(drop=True)
        return rows.assign(wording=wording, sign=signs.astype(np.int8))


def _sentences(tokens: Tokens, stops: np.ndarray) -> pd.DataFrame:
    """A row for every stop, also where no word stands before it."""
    is_word = np.array([word[:1].isalpha() or word[0] > 127 for word in tokens.distinct])
    firsts = np.append(0, stops[:-1] + 1)
    notes = np.searchsorted(tokens.text_starts, tokens.starts[stops], "right") - 1
    offsets = tokens.text_starts[notes]
    columns = {
        "note": notes,
        "start": tokens.starts[firsts] - offsets,
        "end": tokens.starts[stops] + 1 - offsets,
        "words": np.add.reduceat(is_word[tokens.codes], firsts, dtype=np.int32),
    }
    return pd.DataFrame(columns, dtype=np.int32)


def _notes(
    count: int, sentences: pd.DataFrame, news: pd.DataFrame, judging: pd.DataFrame
) -> pd.DataFrame:
    def total(rows: pd.DataFrame, values: pd.Series) -> np.ndarray:
        return np.bincount(rows["note"], values, count)

    # "0/10" on a line of its own holds no word, and is a sentence all the same.
    is_sentence = sentences["words"] > 0
    worded = total(sentences, is_sentence)
    worded = np.maximum(worded, total(news, news["sign"].abs()))
    divisor = np.where(worded > 0, worded, np.nan)
    return pd.DataFrame(
        {
            "words": total(sentences, sentences["words"]).astype(np.int32),
            "sentences": worded.astype(np.int32),
            "tone": total(news, news["sign"]) / divisor,
            "judging": JUDGING_PER * total(judging, judging["sign"]) / divisor,
        }
    )


def without_spans(text: str, spans: Sequence[int]) -> str:
    """Blank the spans (start, end, start, end...), each ending a sentence, and keep the offsets."""
    pieces, taken = [], 0
    for start, end in zip(spans[::2], spans[1::2], strict=True):
        pieces += [text[taken:start], ";".ljust(end - start)]
        taken = end
    return "".join([*pieces, text[taken:]])
