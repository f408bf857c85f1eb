"""Give each mention of a batch its status and the cue that decided it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.layout import NONE, Headings, Layout, SectionFinder
from chartgraph.extraction.rulebook import Phrase, Rulebook
from chartgraph.extraction.scopes import Event, Reader, Scope, Verdict
from chartgraph.extraction.terms import longest_matcher, spanned
from chartgraph.extraction.tokens import Array, Tokens, as_string, search

# Parts of a cue's pattern that only say where it must stand.
_SETTING = frozenset(
    ["<finding>", "<drug>", "<label>", "<note>", "<paragraph>", "<line>", "<stop>", "<comma>", ":"]
)


class Spans(NamedTuple):
    """Mentions in order, by token."""

    first: Array
    after: Array
    is_drug: Array
    is_chronic: Array


class StatusFinder:
    def __init__(self, lexicon: lx.Lexicon, rules: Rulebook) -> None:
        self.sections = SectionFinder(lexicon, rules)
        phrase_of = {lexicon.cue_key(phrase): phrase for phrase in rules.cues}
        self._phrases = list(phrase_of.values())
        self._rules = np.array([*map(rules.cues.get, self._phrases), None], object)
        self._gives_status = np.array([bool(rule.status) for rule in self._rules[:-1]])
        self._automaton = longest_matcher(phrase_of)
        self._singular = lexicon.cue_key(("is", "was", "has"))

    def judge(
        self, text: str, tokens: Tokens, headings: Headings, spans: Spans
    ) -> tuple[list[str], list[str]]:
        """The status and the cue of each span."""
        tokens, position = _collapse(tokens, spans)
        headings = Headings(headings.rule, position[headings.first], position[headings.after])
        symbols = as_string(tokens.cue)
        cues = search(self._automaton, symbols)
        cues = cues[:, ~np.isin(cues[1], spanned(headings.first, headings.after))]
        kinds = np.where(spans.is_drug, "drugs", "findings").tolist()
        reader = Reader(symbols, kinds, spans.is_chronic.tolist(), self._singular)
        layout = self.sections.layout(tokens, headings)

        statuses, wordings = ["present"] * len(kinds), [""] * len(kinds)
        wording = _Wordings(text, tokens, self._phrases, cues, headings)
        sentences = self._sentences(tokens, layout, headings, cues, position[spans.first])
        for mention, (status, cue) in _verdicts(reader, sentences):
            statuses[mention], wordings[mention] = status, wording[cue]
        return statuses, wordings

    def _sentences(
        self, tokens: Tokens, layout: Layout, headings: Headings, cues: Array, mentions: Array
    ) -> Iterator["_Sentence"]:
        """The sentences in which some cue may reach a mention; the rest need no Python."""
        pattern, cue_first, cue_after = cues
        count = len(layout.first)
        cue_sentence = np.searchsorted(layout.first, cue_first, "right") - 1
        mention_sentence = np.searchsorted(layout.first, mentions, "right") - 1
        cued = np.bincount(cue_sentence[self._gives_status[pattern]], minlength=count) > 0
        heading_rules = [self.sections.rules[number] for number in headings.rule.tolist()]
        in_section = np.array([bool(rule.status) for rule in heading_rules] + [False])
        led = (layout.lead_in != NONE) & cued[layout.lead_in]
        wanted = np.bincount(mention_sentence, minlength=count) > 0
        wanted &= cued | led | in_section[layout.heading]
        wanted[layout.lead_in[wanted & led]] = True

        kept_cues = np.flatnonzero(wanted[cue_sentence])
        kept_mentions = np.flatnonzero(wanted[mention_sentence])
        first = np.concatenate([cue_first[kept_cues], mentions[kept_mentions]])
        order = np.argsort(first, kind="stable")
        first = first[order]
        after = np.concatenate([cue_after[kept_cues], mentions[kept_mentions] + 1])[order]
        rule = np.concatenate([pattern[kept_cues], np.full(len(kept_mentions), -1)])[order]
        number = np.concatenate([kept_cues, kept_mentions])[order]
        item = np.cumsum(tokens.has(lx.JOINER), dtype=np.int32)
        columns = (self._rules[rule], number, first, after, item[first], item[after - 1])
        events: list[Event] = list(zip(*(column.tolist() for column in columns), strict=True))

        at = np.flatnonzero(wanted)
        ends = np.append(layout.first, len(tokens))[at + 1]
        heading = np.where(in_section[layout.heading], layout.heading, NONE)[at]
        lead_in = np.where(led, layout.lead_in, NONE)[at]
        rows = (at, ends, np.searchsorted(first, ends), heading, lead_in)
        begin = 0
        for sentence, end, stop, section, lead in zip(*(row.tolist() for row in rows), strict=True):
            opening = [] if section == NONE else [Scope(heading_rules[section], ~section)]
            yield sentence, events[begin:stop], opening, end, lead
            begin = stop


# Its number, events, the scope of its section, the token after its last, and its lead-in.
_Sentence = tuple[int, list[Event], list[Scope], int, int]


def _verdicts(reader: Reader, sentences: Iterator[_Sentence]) -> Iterator[tuple[int, Verdict]]:
    left_open: dict[int, list[Scope]] = {}
    for sentence, events, scopes, end, lead_in in sentences:
        if lead_in != NONE:
            scopes += [
                Scope(scope.rule, scope.cue)
                for scope in left_open[lead_in]
                if not scope.inherited and scope.rule.reach != "next"
                if not scope.used or scope.rule.status == "conditional"
            ]
        yield from reader.read(events, scopes, end)
        left_open[sentence] = reader.scopes


def _collapse(tokens: Tokens, spans: Spans) -> tuple[Tokens, Array]:
    """Make each mention one token, which a cue's pattern can name. Also map old places to new."""
    keep = np.ones(len(tokens), bool)
    keep[spanned(spans.first + 1, spans.after)] = False
    position = np.cumsum(keep) - 1
    collapsed = tokens.select(keep)
    at = position[spans.first]
    finding = np.where(tokens.cue[spans.after] == lx.COLON, lx.LABEL, lx.FINDING)
    collapsed.cue[at] = np.where(spans.is_drug, lx.DRUG, finding)
    collapsed.end[at] = tokens.end[spans.after - 1]
    collapsed.flags[at] &= ~(lx.JOINER | lx.BREAK)
    return collapsed, position


class _Wordings(dict[int, str]):
    """The words of each cue as the note has them. Headings have negative numbers."""

    def __init__(
        self, text: str, tokens: Tokens, phrases: Sequence[Phrase], cues: Array, headings: Headings
    ) -> None:
        self._text, self._phrases, self._headings = text, phrases, headings
        self._start, self._end = tokens.start.data, tokens.end.data
        self._pattern, self._first, self._after = (row.copy().data for row in cues)

    def __missing__(self, cue: int) -> str:
        if cue < 0:
            first, after = int(self._headings.first[~cue]), int(self._headings.after[~cue])
        else:
            first, after = self._first[cue], self._after[cue]
            phrase = self._phrases[self._pattern[cue]]
            if not _SETTING.isdisjoint(phrase):
                own = [at for at, word in enumerate(phrase) if word not in _SETTING] or [0]
                first, after = first + own[0], first + own[-1] + 1
        written = self._text[self._start[first] : self._end[after - 1]]
        self[cue] = wording = " ".join(written.lower().split())
        return wording
