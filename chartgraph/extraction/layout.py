"""Find sentences, the section that each stands in, and the line that introduces a list."""

from typing import NamedTuple

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.punctuation import is_line_end, starts_list_item
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.terms import Matches
from chartgraph.extraction.tokens import Array, Tokens, as_string, longest_matcher, search

NONE = -1
_LONGEST_LABEL = 6  # tokens before a colon
_LONGEST_ABBREVIATION = 6  # characters
_LONGEST_ENTRY = 5  # tokens in a line that only adds to the list above it


class Headings(NamedTuple):
    """By heading, in order."""

    rule: Array  # of Rule objects
    first: Array
    after: Array
    gives_status: Array
    is_part: Array  # divides a section and does not end it


class Layout(NamedTuple):
    """By sentence. NONE stands for no heading that gives a status, and for no lead-in."""

    first: Array
    heading: Array
    lead_in: Array  # the sentence that introduces the list which this one is in


class HeadingFinder:
    def __init__(self, lexicon: lx.Lexicon, rules: Rulebook) -> None:
        rule_of = {lexicon.cue_key(phrase): rule for phrase, rule in rules.headings.items()}
        self._automaton = longest_matcher(rule_of)
        self._rules = np.fromiter(rule_of.values(), object, len(rule_of))
        self._gives_status = np.array([bool(rule.status) for rule in self._rules])
        self._is_part = np.array([rule.when == "in capitals" for rule in self._rules])

    def find(self, tokens: Tokens, matches: Matches) -> Headings:
        """Known headings that stand before a colon or a dash, or on a line of their own."""
        pattern, first, after = search(self._automaton, as_string(tokens.cue))
        before, behind = tokens.cue[first - 1], tokens.cue[after]
        opens = ~tokens.has(lx.WORD, first - 1)
        upper, capital = tokens.has(lx.UPPER, first), tokens.has(lx.CAPITAL, first)
        labelled = (behind == lx.COLON) & (opens | capital)
        opens_line = opens & ~tokens.has(lx.JOINER | lx.BULLET, first - 1) & (before != lx.COLON)
        alone = is_line_end(tokens, after) | (behind == lx.DASH) | (behind == lx.HYPHEN)
        chosen = labelled | (opens_line & alone & (capital | is_line_end(tokens, first - 1)))
        for edge in (first, after):  # the "chest" of "Pain in chest:" is no heading
            chosen &= ~matches.covered[edge] | (matches.after[edge] > 0)
        # After "Allergies: none", the next sentence is about something else.
        empty = tokens.has(lx.NOTHING_TO_SAY, after + 1) & ~tokens.has(lx.WORD, after + 2)
        gives_status = self._gives_status[pattern] & ~empty
        columns = (
            self._rules[pattern],
            first,
            after,
            gives_status,
            self._is_part[pattern] & ~upper,
        )
        return Headings(*(column[chosen] for column in columns))


def find_layout(tokens: Tokens, headings: Headings) -> Layout:
    begins = np.zeros(len(tokens), bool)
    begins[1:] = tokens.has(lx.BREAK)[:-1]
    begins[headings.first] = begins[0] = True
    first = np.flatnonzero(begins)
    lines = _Lines(tokens, headings)

    main = np.flatnonzero(~headings.is_part)
    numbers = np.where(headings.gives_status[main], main, NONE)
    heading = _latest(first, headings.first[main], numbers, lines.section_ends())
    leads, list_ends = lines.lists()
    lead_in = _latest(first, leads + 1, np.searchsorted(first, leads - 1, "right") - 1, list_ends)
    return Layout(first, heading, lead_in)


class _Lines:
    """What each line of a batch looks like. Blank lines are left out."""

    def __init__(self, tokens: Tokens, headings: Headings) -> None:
        edges = np.flatnonzero(is_line_end(tokens, slice(None)))
        filled = np.diff(edges) > 1
        first, end = self._first, self._end = edges[:-1][filled] + 1, edges[1:][filled]
        self._headings = headings
        self._new_note = np.diff(np.searchsorted(tokens.where(lx.NOTE), first), prepend=0) > 0
        self._item = starts_list_item(tokens, first)

        colons = np.append(tokens.where(lx.COLON), len(tokens))
        colon = np.minimum(colons[np.searchsorted(colons, first)], end)
        self._labelled = (colon < end) & (colon - first <= _LONGEST_LABEL) & ~self._item
        # Short labels in capitals are often entries: "MGM: stroke", "PCN: rash".
        long = tokens.end[colon - 1] - tokens.start[first] > _LONGEST_ABBREVIATION
        self._unknown_heading = self._labelled & long & tokens.has(lx.UPPER, first)
        self._entry = (end - first <= _LONGEST_ENTRY) & (tokens.cue[end - 1] != lx.STOP)
        self._entry &= ~tokens.has(lx.UNFINISHED, first)

        before_items = self._next(self._item) & ~self._item & tokens.has(lx.UNFINISHED, end - 1)
        self._introduces = (tokens.cue[end - 1] == lx.COLON) | before_items
        self._bare = self._introduces | np.isin(end, headings.after)
        after_blank = tokens.cue[first - 1] == lx.PARAGRAPH
        list_goes_on = self._item & self._previous(self._item)
        self._new_paragraph = after_blank & ~self._previous(self._bare) & ~list_goes_on

    def section_ends(self) -> Array:
        """A section ends with its paragraph, or at a heading in capitals that we do not know.

        One that began on its heading's line goes on only in list items and short entries.
        """
        main = self._headings.first[~self._headings.is_part]
        heading_line = np.append(NONE, np.searchsorted(self._first, main, "right") - 1)
        own_line = heading_line[np.searchsorted(main, self._first)]
        inline = ~self._bare[own_line]
        moves_on = inline & ~self._item & (self._labelled | ~self._entry)
        return self._first[self._new_note | self._new_paragraph | self._unknown_heading | moves_on]

    def lists(self) -> tuple[Array, Array]:
        """The ends of lines such as "Call if you have:", and where the lists below them stop."""
        after_items = self._previous(self._item) & ~self._item
        stops = self._new_note | self._new_paragraph | self._labelled | after_items
        return self._end[self._introduces], np.append(self._first[stops], self._headings.first)

    def _previous(self, values: Array) -> Array:
        return np.roll(values, 1) & ~self._new_note

    def _next(self, values: Array) -> Array:
        return np.roll(values & ~self._new_note, -1)


def _latest(at: Array, starts: Array, values: Array, ends: Array) -> Array:
    """For each position, the value that started last, or NONE if it has ended since."""
    starts, values = np.append(NONE, starts), np.append(NONE, values)
    ends = np.append(NONE, np.sort(ends))
    latest = np.searchsorted(starts, at, "right") - 1
    ended = ends[np.searchsorted(ends, at, "right") - 1] > starts[latest]
    return np.where(ended, NONE, values[latest])
