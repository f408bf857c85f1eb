"""Decide what each full stop, hyphen, sign and line end means, and drop the idle ones."""

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.tokens import Array, Tokens

_WRAP_WIDTHS = (30, 132)  # text is wrapped at no fewer columns, and no more
_LONG_LINE = 64


def punctuate(tokens: Tokens) -> Tokens:
    keep = np.ones(len(tokens), bool)
    keep[_read_periods(tokens)] = False
    keep[_read_line_ends(tokens)] = False
    keep[_read_signs(tokens)] = False
    blanks = tokens.where(lx.BLANK)
    keep[blanks[tokens.cue[blanks - 1] == lx.BLANK]] = False
    stars = tokens.where(lx.STAR)
    doubled = stars[tokens.cue[stars + 1] == lx.STAR]  # Markdown's bold
    keep[doubled] = keep[doubled + 1] = False
    is_break = (tokens.cue >= lx.NOTE) & (tokens.cue <= lx.STOP)
    tokens.flags[is_break] = tokens.flags[is_break] & lx.BULLET | lx.BREAK
    tokens.term[is_break] = lx.OTHER
    return tokens.select(keep)


def is_line_end(tokens: Tokens, at: Array | slice) -> Array:
    return (tokens.cue[at] >= lx.NOTE) & (tokens.cue[at] <= lx.LINE)


def starts_list_item(tokens: Tokens, at: Array) -> Array:
    after = tokens.cue[at + 1]
    closed = (after == lx.STOP) | (after == lx.CLOSE)
    return tokens.has(lx.BULLET, at) | (tokens.has(lx.NUMERAL, at) & closed)


def _read_periods(tokens: Tokens) -> Array:
    """Turn those that end a sentence into stops; return the others, as in "p.r.n. nausea"."""
    at = tokens.where(lx.PERIOD)
    initial = tokens.has(lx.LETTER, at - 1) & (tokens.cue[at - 2] != lx.SLASH)
    shortened = initial | tokens.has(lx.ABBREVIATION, at - 1)
    new_sentence = tokens.has(lx.CAPITAL, at + 1) & ~(initial & tokens.has(lx.UPPER, at + 1))
    title = tokens.has(lx.TITLE, at - 1) & ~tokens.has(lx.UPPER, at - 1)
    idle = title | (shortened & ~new_sentence)
    tokens.cue[at[~idle]] = lx.STOP
    return at[idle]


def _read_line_ends(tokens: Tokens) -> Array:
    """Mark blank lines as paragraph breaks; return the line ends that only wrap a sentence."""
    edges = np.flatnonzero((tokens.cue == lx.LINE) | (tokens.cue == lx.NOTE))
    is_line = tokens.cue[edges[1:]] == lx.LINE
    at, first = edges[1:][is_line], edges[:-1][is_line] + 1
    note = np.cumsum(~is_line)[is_line]
    wraps = _wraps(tokens, at, np.maximum(tokens.end[at - 1] - tokens.start[first], 0), note)
    before_blank = tokens.cue[at + 1] == lx.LINE
    tokens.cue[at[at == first]] = lx.PARAGRAPH
    return at[wraps | before_blank]


def _wraps(tokens: Tokens, at: Array, length: Array, note: Array) -> Array:
    width = np.zeros(note.max(initial=0) + 1, np.int64)
    np.maximum.at(width, note, length)
    width = width[note]
    with_next_word = length + 1 + tokens.end[at + 1] - tokens.start[at + 1]
    full = (with_next_word >= 0.85 * width) & (width >= _WRAP_WIDTHS[0])
    lower = tokens.has(lx.WORD, at + 1) & ~tokens.has(lx.CAPITAL | lx.NUMERAL, at + 1)

    # A list typed in lower case has no full stops, and its lines are not one sentence.
    notes_with_stops = np.searchsorted(tokens.where(lx.NOTE), tokens.where(lx.STOP)) - 1
    prose = np.isin(note, notes_with_stops)
    runs_on = lower & prose & (full | (with_next_word >= _LONG_LINE))
    shouted = full & prose & tokens.has(lx.UPPER, at - 1) & tokens.has(lx.UPPER, at + 1)
    wrapped_note = np.bincount(note, runs_on | shouted)[note] >= 2
    # "and", "of" and the like cannot end a line, though a comma can.
    unfinished = tokens.has(lx.UNFINISHED, at - 1) & (
        lower | full | (tokens.cue[at - 1] != lx.COMMA)
    )
    unfinished &= ~(tokens.has(lx.CAPITAL, at - 1) & ~tokens.has(lx.UPPER, at + 1) & ~lower)
    unfinished |= lower & (tokens.has(lx.JOINER, at + 1))
    answer = (tokens.cue[at - 2] == lx.COLON) | (tokens.cue[at - 2] == lx.HYPHEN)
    continues = (
        runs_on
        | (unfinished & ~answer)
        | (lower & tokens.has(lx.SITE, at - 1))
        | (full & wrapped_note & (width <= _WRAP_WIDTHS[1]))
    )
    labelled = ~lower & np.any([tokens.cue[at + step] == lx.COLON for step in (2, 3, 4)], axis=0)
    opens = tokens.has(lx.WORD, at + 1) | (tokens.cue[at + 1] == lx.OPEN)
    closed = np.isin(tokens.cue[at - 1], (lx.COLON, lx.LINE, lx.NOTE))
    return continues & opens & ~closed & ~labelled & ~starts_list_item(tokens, at + 1)


def _read_signs(tokens: Tokens) -> Array:
    """Tell "-fever" from "fever - mild"; return the hyphens inside words, as in "pain-free"."""
    hyphens, crosses, questions = map(tokens.where, (lx.HYPHEN, lx.CROSS, lx.QUESTION))
    tokens.cue[questions[~_follows_word(tokens, questions)]] = lx.QUERY
    plus = crosses[_precedes_word(tokens, crosses) & ~_follows_word(tokens, crosses)]
    tokens.cue[plus] = lx.PLUS

    follows, precedes = _follows_word(tokens, hyphens), _precedes_word(tokens, hyphens)
    minus = hyphens[precedes & ~follows & (tokens.cue[hyphens - 1] != lx.HYPHEN)]
    tokens.cue[hyphens[~follows]] = lx.DASH
    spaced = hyphens[~follows & ~precedes & tokens.has(lx.WORD, hyphens + 1)]
    tokens.cue[spaced[tokens.cue[spaced - 1] == lx.COMMA]] = lx.MINUS
    tokens.cue[minus[_is_sign(tokens, minus, plus)]] = lx.MINUS
    return hyphens[follows & precedes]


def _is_sign(tokens: Tokens, minus: Array, plus: Array) -> Array:
    """A hyphen that opens a line is a bullet, unless its paragraph is written in signs."""
    opens_line = is_line_end(tokens, minus - 1)
    breaks = np.flatnonzero((tokens.cue == lx.NOTE) | (tokens.cue == lx.PARAGRAPH))
    listed = minus[tokens.cue[minus - 1] == lx.COMMA]
    signs = np.concatenate([listed, plus[tokens.cue[plus - 1] != lx.OTHER]])
    return ~opens_line | np.isin(np.searchsorted(breaks, minus), np.searchsorted(breaks, signs))


def _follows_word(tokens: Tokens, at: Array) -> Array:
    return (tokens.end[at - 1] == tokens.start[at]) & tokens.has(lx.WORD, at - 1)


def _precedes_word(tokens: Tokens, at: Array) -> Array:
    return (tokens.end[at] == tokens.start[at + 1]) & tokens.has(lx.WORD, at + 1)
