"""Give each word the numbers that the rest of extraction works on.

A word has a symbol among the words of terms, a symbol among the words of cues, and flags. Symbols
are code points, so a run of tokens is a string, which can be searched and used as a key.
"""

import re
from collections.abc import Iterable
from itertools import chain

from chartgraph.extraction import characters
from chartgraph.extraction.rulebook import Phrase, Rulebook
from chartgraph.extraction.spelling import Speller

WORD, NUMERAL, CAPITAL, UPPER, LETTER, BREAK, BULLET = (1 << bit for bit in range(7))
# These come from the lists of the same name in words.toml.
(
    JOINER, LINK, MODIFIER, PREDICATE, COPULA, UNFINISHED, SITE, ABBREVIATION, TITLE, ORDINARY,
    ALSO_CUE, NOTHING_TO_SAY, LASTING, EDGE_CUE, IDLE, PREFIX,
) = (1 << bit for bit in range(7, 23))  # fmt: skip
_FLAG_OF_LIST = {
    "joiners": JOINER,
    "links": LINK,
    "modifiers": MODIFIER,
    "copulas": COPULA,
    "unfinished": UNFINISHED,
    "sites": SITE,
    "abbreviations": ABBREVIATION,
    "titles": TITLE,
    "ordinary": ORDINARY,
    "lasting": LASTING,
    "edge_cues": EDGE_CUE,
    "idle": IDLE,
    "prefixes": PREFIX,
    "also_cues": ALSO_CUE,
    "nothing_to_say": NOTHING_TO_SAY,
}

_FIXED = (
    "<other> <note> <paragraph> <line> <stop> <finding> <drug> <label> <minus> <plus> <query> "
    "<dash> <comma> <open> <close> : - + ? . / _ or * and & of non x "
    "<unticked> <he> <relative>"
)
(
    OTHER, NOTE, PARAGRAPH, LINE, STOP, FINDING, DRUG, LABEL, MINUS, PLUS, QUERY,
    DASH, COMMA, OPEN, CLOSE, COLON, HYPHEN, CROSS, QUESTION, PERIOD, SLASH, BLANK, OR, STAR,
    AND, AMPERSAND, OF, NON, X, EMPTY_BOX, HE, RELATIVE,
) = range(32)  # fmt: skip
_NAME_OF_MARK = {
    "\n": "<line>",
    "!": "<stop>",
    ",": "<comma>",
    "(": "<open>",
    ")": "<close>",
    "|": "<bar>",
    characters.DASH: "<dash>",
    characters.BULLET: "<stop>",
    characters.NIL: "no",
    characters.TICKED: "<ticked>",
    characters.UNTICKED: "<unticked>",
}
_NUMBERS = re.compile(
    r"(?P<zero>x?0|0\.0)|(?P<year>(19|2[01])\d\ds?)|(?P<number>\d[\d.]*)"
    r"|(?P<duration>x\d+[a-z]*|\d+(h|hrs?|d|days?|w|wks?|weeks?|mos?|months?))"
)

CUE_SHIFT, FLAG_SHIFT = 21, 35
_SURROGATES = range(0xD800, 0xE000)
_MOST_REMEMBERED = 500_000


class Lexicon(dict[bytes, int]):
    """Maps a folded word, in its own letter case, to its two symbols and flags in one integer."""

    def __init__(
        self, term_words: Iterable[bytes], everyday_words: Iterable[bytes], rules: Rulebook
    ) -> None:
        self._class_of = rules.class_of
        self._cue_symbols = {name: symbol for symbol, name in enumerate(_FIXED.split())}
        cue_words = set(chain(*rules.cues, *rules.headings, *rules.patterns))
        for word in sorted(cue_words):
            self._cue_symbols.setdefault(self._class_of.get(word, word), len(self._cue_symbols))
        self._cue_characters = {
            word: chr(self._cue_symbols[self._class_of.get(word, word)]) for word in cue_words
        }

        self._flags = dict.fromkeys(rules.tables["predicates"], PREDICATE)
        self._flags |= dict.fromkeys(rules.tables["negatives"], ALSO_CUE)
        for name, flag in _FLAG_OF_LIST.items():
            for word in rules.words[name]:
                self._flags[word] = self._flags.get(word, 0) | flag

        words = _spelt_out(term_words)
        real_words = {*rules.words["not_typos"], *cue_words, *self._flags}
        self._speller = Speller(
            words,
            _spelt_out(everyday_words),
            rules.tables["spellings"],
            real_words,
            rules.tables["endings"],
        )
        mistyped_cues = rules.words["mistyped_cues"]
        self._cue_speller = Speller(mistyped_cues, mistyped_cues, {}, real_words, {})
        self._term_symbols: dict[str | None, int] = {None: OTHER}
        self._forms = {word: self._speller.form(word) for word in words}
        for form in self._forms.values():
            count = len(self._term_symbols)
            symbol = count if count < _SURROGATES.start else count + len(_SURROGATES)
            self._term_symbols.setdefault(form, symbol)

    def __missing__(self, token: bytes) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        written = characters.spell_out(token)
        word = written.lower()
        plain = "not" if word == "n't" else word.replace("'", "")
        term = self._term_symbols.get(self._forms.get(word) or self._speller.form(word), OTHER)
        if word not in self._forms and plain not in self._cue_characters:
            plain = self._cue_speller.form(plain) or plain
        flags = self._flags.get(plain, 0) | _shape(written)
        self[token] = code = term | self._cue_symbol(plain) << CUE_SHIFT | flags << FLAG_SHIFT
        return code

    def is_plural(self, word: str) -> bool:
        """Whether the word has a singular that shares its symbol."""
        return self._speller.singular(word) != word

    def broad_findings(self) -> dict[str, str]:
        """The words of terms that name a broad finding by their ending."""
        return {word: broad for word in self._forms if (broad := self._speller.broad_finding(word))}

    def cue_key(self, phrase: Phrase) -> str:
        return "".join(map(self._cue_characters.__getitem__, phrase))

    def _cue_symbol(self, word: str) -> int:
        number = _NUMBERS.fullmatch(word)
        name = f"<{number.lastgroup}>" if number else _NAME_OF_MARK.get(word, word)
        return self._cue_symbols.get(self._class_of.get(name, name), OTHER)


def _spelt_out(words: Iterable[bytes]) -> list[str]:
    return sorted(set(characters.spell_out(b" ".join(words)).lower().split(" ")))


def _shape(written: str) -> int:
    first = written[:1]
    if first.isdigit():
        return WORD | NUMERAL
    if not first.isalpha():
        return BULLET if first in ("-", "*", characters.DASH, characters.BULLET) else 0
    flags = WORD | (LETTER if len(written) == 1 else 0)
    if first.isupper():
        flags |= CAPITAL | (UPPER if written.isupper() else 0)
    return flags
