"""Find sentences, the section that each stands in, and the line that introduces a list."""

from typing import NamedTuple

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.punctuation import starts_list_item
from chartgraph.extraction.rulebook import Rulebook
from chartgraph.extraction.terms import Matches, longest_matcher
from chartgraph.extraction.tokens import Array, Tokens, as_string, search

NONE = -1
_LONGEST_LABEL = 6  # tokens before a colon


class Headings(NamedTuple):
    rule: Array  # positions in `SectionFinder.rules`
    first: Array
    after: Array


class Layout(NamedTuple):
    """By sentence: its first token, its heading, and the sentence that introduces it, or NONE."""

    first: Array
    heading: Array
    lead_in: Array


class SectionFinder:
    def __init__(self, lexicon: lx.Lexicon, rules: Rulebook) -> None:
        rule_of = {lexicon.cue_key(phrase): rule for phrase, rule in rules.headings.items()}
        self.rules = list(rule_of.values())
        self._automaton = longest_matcher(rule_of)
        self._is_part = np.array([rule.when == "outside a section" for rule in self.rules])

    def headings(self, tokens: Tokens, matches: Matches) -> Headings:
        """Known headings that stand before a colon or on a line of their own."""
        rule, first, after = search(self._automaton, as_string(tokens.cue))
        follower = tokens.cue[after]
        opens = ~tokens.has(lx.WORD, first - 1)
        opens_line = _is_line_end(tokens, first - 1) | (opens & ~tokens.has(lx.JOINER, first - 1))
        upper, capital = tokens.has(lx.UPPER, first), tokens.has(lx.CAPITAL, first)
        alone = _is_line_end(tokens, after) | (~tokens.has(lx.WORD | lx.BREAK, after) & upper)
        alone |= (follower == lx.DASH) | (follower == lx.HYPHEN) | tokens.has(lx.BULLET, after)
        item = tokens.has(lx.BULLET, first - 1) & ~tokens.has(lx.BULLET, after)
        labelled = (follower == lx.COLON) & (opens | capital)
        chosen = labelled | (opens_line & alone & capital & ~item & (follower != lx.COMMA))
        chosen &= labelled | (tokens.cue[first - 1] != lx.COLON)
        # The "pain" of "Chest pain:" is no heading.
        for edge in (first, after):
            chosen &= ~matches.covered[edge] | (matches.after[edge] > 0)
        return Headings(rule[chosen], first[chosen], after[chosen])

    def layout(self, tokens: Tokens, headings: Headings) -> Layout:
        begins = np.zeros(len(tokens), bool)
        begins[1:] = tokens.has(lx.BREAK)[:-1]
        begins[headings.first] = begins[0] = True
        first = np.flatnonzero(begins)
        lines = _Lines(tokens, headings)

        # "Cardiac:" divides a past history into parts, unless it is set like a main heading.
        part = self._is_part[headings.rule] & ~tokens.has(lx.UPPER, headings.first)
        main = np.flatnonzero(~part)
        ends = lines.section_ends()
        heading = _latest(first, headings.first[main], main, ends)
        leads, list_ends = lines.lists()
        lead_in = _latest(
            first, leads + 1, np.searchsorted(first, leads - 1, "right") - 1, list_ends
        )
        return Layout(first, heading, lead_in)


class _Lines:
    """What each line of a batch looks like."""

    def __init__(self, tokens: Tokens, headings: Headings) -> None:
        edges = np.flatnonzero(_is_line_end(tokens, slice(None)))
        filled = np.diff(edges) > 1
        self.first, self.end = edges[:-1][filled] + 1, edges[1:][filled]
        self.new_note = np.diff(np.searchsorted(tokens.where(lx.NOTE), self.first), prepend=0) > 0
        self.after_blank = tokens.cue[self.first - 1] == lx.PARAGRAPH
        self.item = starts_list_item(tokens, self.first)
        self.upper = tokens.has(lx.UPPER, self.first) & ~tokens.has(lx.LETTER, self.first)
        self.introduces = tokens.cue[self.end - 1] == lx.COLON
        self.bare = self.introduces | np.isin(self.end, headings.after)
        self.heading_starts = headings.first

        colons = np.append(tokens.where(lx.COLON), len(tokens))
        colon = colons[np.searchsorted(colons, self.first)]
        self.labelled = (colon < self.end) & (colon - self.first <= _LONGEST_LABEL) & ~self.item
        # Short labels in capitals are often entries: "MGM: stroke", "PCN: rash".
        self.long_label = self.labelled & (tokens.end[colon - 1] - tokens.start[self.first] > 6)

    def section_ends(self) -> Array:
        """A section ends at a heading in capitals that we do not know, or after a blank line."""
        return self.first[self.new_note | self._new_paragraph() | (self.long_label & self.upper)]

    def lists(self) -> tuple[Array, Array]:
        """The ends of lines such as "Call if you have:", and where the lists below them stop."""
        after_items = np.roll(self.item, 1) & ~self.item
        stops = self.new_note | self._new_paragraph() | self.labelled | after_items
        return self.end[self.introduces], np.concatenate([self.first[stops], self.heading_starts])

    def _new_paragraph(self) -> Array:
        list_goes_on = self.item & np.roll(self.item, 1)
        return self.after_blank & ~np.roll(self.bare, 1) & ~list_goes_on


def _is_line_end(tokens: Tokens, at: Array | slice) -> Array:
    return (tokens.cue[at] >= lx.NOTE) & (tokens.cue[at] <= lx.LINE)


def _latest(at: Array, starts: Array, values: Array, ends: Array) -> Array:
    """For each position, the value that started last, or NONE if it has ended since."""
    starts, values = np.append(NONE, starts), np.append(NONE, values)
    ends = np.append(NONE, np.sort(ends))
    latest = np.searchsorted(starts, at, "right") - 1
    return np.where(
        ends[np.searchsorted(ends, at, "right") - 1] > starts[latest], NONE, values[latest]
    )
