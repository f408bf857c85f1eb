"""Decide what each full stop, hyphen, sign and line end means, and drop the idle ones."""

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.tokens import Array, Tokens

_WRAP_WIDTHS = (30, 132)  # text is wrapped at no fewer columns, and no more
_LONG_LINE = 64  # characters
_NEARLY_FULL = 0.85  # of the longest line in the note
_BEFORE_ITEM = (lx.COMMA, lx.COLON, lx.LINE, lx.PARAGRAPH, lx.NOTE)
_BEFORE_ANSWER = (lx.COLON, lx.HYPHEN, lx.DASH, lx.QUESTION)


def punctuate(tokens: Tokens) -> Tokens:
    keep = np.ones(len(tokens), bool)
    for mark in (lx.PERIOD, lx.HYPHEN):  # "Fever.....No" and "Fever -- no" hold one dash
        repeats = _repeats(tokens, mark)
        tokens.cue[repeats - 1] = tokens.cue[repeats] = lx.DASH
        keep[repeats] = False
    keep[_repeats(tokens, lx.BLANK)] = False
    tokens.cue[_blanks_to_tick(tokens)] = lx.EMPTY_BOX
    bold = _repeats(tokens, lx.STAR)
    keep[bold - 1] = keep[bold] = False
    keep[_read_periods(tokens)] = False
    keep[_read_line_ends(tokens)] = False
    keep[_read_signs(tokens)] = False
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


def _repeats(tokens: Tokens, mark: int) -> Array:
    at = tokens.where(mark)
    return at[(tokens.cue[at - 1] == mark) & (tokens.end[at - 1] == tokens.start[at])]


def _blanks_to_tick(tokens: Tokens) -> Array:
    """The "___" that opens a line is a removed name, unless its note also holds an "_x_"."""
    blanks, notes = tokens.where(lx.BLANK), tokens.where(lx.NOTE)
    ticks = blanks[(tokens.cue[blanks + 1] == lx.X) & (tokens.cue[blanks + 2] == lx.BLANK)]
    firsts = blanks[tokens.cue[blanks - 1] != lx.BLANK]
    lasts = blanks[tokens.cue[blanks + 1] != lx.BLANK]
    empty = firsts[is_line_end(tokens, firsts - 1) & (tokens.cue[lasts + 1] != lx.X)]
    return empty[np.isin(np.searchsorted(notes, empty), np.searchsorted(notes, ticks))]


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
    next_end = np.append(edges, edges[-1])[2:][is_line]
    wraps = _wraps(tokens, first, at, next_end, note)
    before_blank = tokens.cue[at + 1] == lx.LINE
    tokens.cue[at[at == first]] = lx.PARAGRAPH
    return at[wraps | before_blank]


def _wraps(tokens: Tokens, first: Array, at: Array, next_end: Array, note: Array) -> Array:
    """For each line from `first` to `at`, whether its sentence goes on in the next."""
    lower = tokens.has(lx.WORD, at + 1) & ~tokens.has(lx.CAPITAL | lx.NUMERAL, at + 1)
    full, runs_on = _fills_line(tokens, first, at, note, lower)
    stops = np.append(tokens.where(lx.STOP), len(tokens))
    next_is_prose = stops[np.searchsorted(stops, at)] < next_end
    next_is_prose |= tokens.has(lx.UNFINISHED, next_end - 1) & (next_end - at > 3)
    # "And" and "of" cannot end a line, unless they are an answer or a heading: "Fever: no".
    unfinished = tokens.has(lx.UNFINISHED, at - 1) & ~np.isin(tokens.cue[at - 2], _BEFORE_ANSWER)
    heading = tokens.has(lx.CAPITAL, at - 1) & ~tokens.has(lx.UPPER, at + 1)
    continues = (
        runs_on
        | (unfinished & (lower | full | ((tokens.cue[at - 1] != lx.COMMA) & ~heading)))
        | (lower & (tokens.has(lx.SITE, at - 1) | tokens.has(lx.JOINER | lx.LINK, at + 1)))
        | (lower & next_is_prose & (at - first > 2) & (tokens.cue[at - 1] != lx.STOP))
    )
    labelled = ~lower & np.any([tokens.cue[at + step] == lx.COLON for step in (2, 3, 4)], axis=0)
    opens = tokens.has(lx.WORD, at + 1) | (tokens.cue[at + 1] == lx.OPEN)
    closed = np.isin(tokens.cue[at - 1], (lx.COLON, lx.LINE, lx.NOTE))
    return continues & opens & ~closed & ~labelled & ~starts_list_item(tokens, at + 1)


def _fills_line(
    tokens: Tokens, first: Array, at: Array, note: Array, lower: Array
) -> tuple[Array, Array]:
    """Whether the next word would hardly have fitted, and whether that is why the line ends."""
    length = np.maximum(tokens.end[at - 1] - tokens.start[first], 0)
    width = np.zeros(note.max(initial=0) + 1, np.int64)
    np.maximum.at(width, note, length)
    width = width[note]
    with_next_word = length + 1 + tokens.end[at + 1] - tokens.start[at + 1]
    full = (with_next_word >= _NEARLY_FULL * width) & (width >= _WRAP_WIDTHS[0])

    # A list typed in lower case has no full stops, and its lines are not one sentence.
    prose = np.isin(note, np.searchsorted(tokens.where(lx.NOTE), tokens.where(lx.STOP)) - 1)
    runs_on = lower & prose & (full | (with_next_word >= _LONG_LINE))
    shouted = full & prose & tokens.has(lx.UPPER, at - 1) & tokens.has(lx.UPPER, at + 1)
    wrapped_note = (np.bincount(note, runs_on | shouted)[note] >= 2) & (width <= _WRAP_WIDTHS[1])
    return full, runs_on | (full & wrapped_note)


def _read_signs(tokens: Tokens) -> Array:
    """Tell "-fever" from "fever - mild"; return the hyphens inside words, as in "pain-free"."""
    hyphens, crosses, questions = map(tokens.where, (lx.HYPHEN, lx.CROSS, lx.QUESTION))
    tokens.cue[questions[~_follows_word(tokens, questions)]] = lx.QUERY
    listed = np.isin(tokens.cue[crosses - 1], _BEFORE_ITEM) & tokens.has(lx.WORD, crosses + 1)
    plus = crosses[(_precedes_word(tokens, crosses) | listed) & ~_follows_word(tokens, crosses)]
    tokens.cue[plus] = lx.PLUS

    follows, precedes = _follows_word(tokens, hyphens), _precedes_word(tokens, hyphens)
    opens_line = is_line_end(tokens, hyphens - 1) & tokens.has(lx.WORD, hyphens + 1)
    minus = hyphens[(precedes | opens_line) & ~follows]
    tokens.cue[hyphens[~follows]] = lx.DASH
    spaced = hyphens[~follows & ~precedes & tokens.has(lx.WORD, hyphens + 1)]
    tokens.cue[spaced[tokens.cue[spaced - 1] == lx.COMMA]] = lx.MINUS
    tokens.cue[minus[_is_sign(tokens, minus, plus)]] = lx.MINUS
    prefixed = tokens.has(lx.PREFIX, hyphens - 1) & tokens.has(lx.WORD, hyphens + 1)
    return hyphens[follows & (precedes | prefixed)]


def _is_sign(tokens: Tokens, minus: Array, plus: Array) -> Array:
    """A hyphen that opens a line is a bullet, unless its paragraph is written in signs."""
    opens_line = is_line_end(tokens, minus - 1)
    breaks = np.flatnonzero((tokens.cue == lx.NOTE) | (tokens.cue == lx.PARAGRAPH))
    listed = minus[tokens.cue[minus - 1] == lx.COMMA]
    signs = np.concatenate(
        [listed, plus[is_line_end(tokens, plus - 1) | (tokens.cue[plus - 1] == lx.COMMA)]]
    )
    return ~opens_line | np.isin(np.searchsorted(breaks, minus), np.searchsorted(breaks, signs))


def _follows_word(tokens: Tokens, at: Array) -> Array:
    return (tokens.end[at - 1] == tokens.start[at]) & tokens.has(lx.WORD, at - 1)


def _precedes_word(tokens: Tokens, at: Array) -> Array:
    return (tokens.end[at] == tokens.start[at + 1]) & tokens.has(lx.WORD, at + 1)
