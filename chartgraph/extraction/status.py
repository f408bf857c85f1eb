"""Give each mention of a batch its status and the cue that decided it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.cues import CueFinder, Cues
from chartgraph.extraction.layout import NONE, Headings, Layout, find_layout
from chartgraph.extraction.pronouns import PronounFinder
from chartgraph.extraction.reader import Event, Reader, Verdict
from chartgraph.extraction.rulebook import CHRONIC, DRUGS, Rulebook
from chartgraph.extraction.scopes import Scope
from chartgraph.extraction.tokens import Array, Tokens, as_string, spanned


class Spans(NamedTuple):
    """Mentions in order, by token."""

    first: Array
    after: Array
    kind: Array
    is_chronic: Array


class StatusFinder:
    def __init__(self, lexicon: lx.Lexicon, rules: Rulebook) -> None:
        self._cues = CueFinder(lexicon, rules)
        self._pronouns = PronounFinder(lexicon, rules)
        self._singular = lexicon.cue_key(("is", "was", "has"))

    def judge(
        self, text: str, tokens: Tokens, headings: Headings, spans: Spans
    ) -> tuple[list[str], list[str]]:
        """The status and the cue of each span."""
        layout = find_layout(tokens, headings)
        tokens.cue[self._pronouns.for_relatives(text, tokens, layout.first)] = lx.RELATIVE
        spans = _without_edge_cues(tokens, spans)
        kept, position = _condense(tokens, spans, headings, layout)
        symbols = as_string(kept.cue)
        layout, mentions = layout._replace(first=position[layout.first]), position[spans.first]
        cues = self._cues.find(symbols, mentions, layout.first)
        sentences = _Sentences(kept, layout, headings, cues, mentions)
        kinds = (spans.kind | spans.is_chronic * CHRONIC).tolist()
        reader = Reader(symbols, kinds, self._singular)

        # Headings are numbered from -1 down, which indexes them from the end of these.
        starts = np.append(kept.start[cues.first], tokens.start[headings.first[::-1]]).data
        ends = np.append(kept.end[cues.after - 1], tokens.end[headings.after[::-1] - 1]).data
        statuses, wordings = ["present"] * len(kinds), [""] * len(kinds)
        last, wording = None, ""
        for mention, (status, cue) in sentences.verdicts(reader):
            if cue != last:
                last, wording = cue, " ".join(text[starts[cue] : ends[cue]].lower().split())
            statuses[mention], wordings[mention] = status, wording
        return statuses, wordings


class _Sentences:
    """The sentences in which some cue may reach a mention. The rest need no Python."""

    def __init__(
        self, tokens: Tokens, layout: Layout, headings: Headings, cues: Cues, mentions: Array
    ) -> None:
        count = len(layout.first)
        cue_sentence = np.searchsorted(layout.first, cues.first, "right") - 1
        mention_sentence = np.searchsorted(layout.first, mentions, "right") - 1
        cued = np.bincount(cue_sentence[cues.gives_status], minlength=count) > 0
        has_mention = np.bincount(mention_sentence, minlength=count) > 0
        led = has_mention & (layout.lead_in != NONE) & cued[layout.lead_in]
        wanted = has_mention & (cued | led | (layout.heading != NONE))
        wanted[layout.lead_in[led]] = True

        places, self._events = _events(
            tokens,
            cues,
            np.flatnonzero(wanted[cue_sentence]),
            mentions,
            np.flatnonzero(wanted[mention_sentence]),
        )
        at = np.flatnonzero(wanted)
        ends = np.concatenate([layout.first, [len(tokens)]])[at + 1]
        lead_in = np.where(led, layout.lead_in, NONE)[at]
        self._columns = (at, ends, np.searchsorted(places, ends), layout.heading[at], lead_in)
        self._heading_rules = headings.rule

    def verdicts(self, reader: Reader) -> Iterator[tuple[int, Verdict]]:
        left_open: dict[int, tuple[list[Scope], int]] = {}
        begin = 0
        rows = zip(*(column.tolist() for column in self._columns), strict=True)
        for sentence, end, stop, heading, lead_in in rows:
            scopes = [] if heading == NONE else [Scope(self._heading_rules[heading], ~heading)]
            if lead_in != NONE:
                earlier, their_end = left_open[lead_in]
                scopes += [Scope(s.rule, s.cue) for s in earlier if s.leads_list(their_end)]
            yield from reader.read(self._events[begin:stop], scopes, end)
            left_open[sentence] = reader.scopes, end
            begin = stop


def _events(
    tokens: Tokens, cues: Cues, cue_numbers: Array, mentions: Array, mention_numbers: Array
) -> tuple[Array, list[Event]]:
    """The chosen cues and mentions in reading order, and where each stands."""
    at = mentions[mention_numbers]
    # A cue's phrase may open with the end of the sentence before, which is not where it belongs.
    acts = cues.acts[cue_numbers] + tokens.has(lx.BREAK, cues.acts[cue_numbers])
    places = np.append(np.minimum(acts, cues.first[cue_numbers]), at)
    order = np.argsort(places, kind="stable")
    rule = np.append(cues.rule[cue_numbers], np.full(len(at), None))[order]
    number = np.append(cue_numbers, mention_numbers)[order]
    first = np.append(cues.opens[cue_numbers], at)[order]
    after = np.append(cues.after[cue_numbers], at + 1)[order]
    item = np.cumsum(tokens.has(lx.JOINER), dtype=np.int32)[after - 1]
    columns = (column.tolist() for column in (rule, number, first, after, item))
    return places[order], list(zip(*columns, strict=True))


def _without_edge_cues(tokens: Tokens, spans: Spans) -> Spans:
    """Leave the "old" of "old myocardial infarction" outside it, to be read as a cue."""
    first = spans.first + (tokens.has(lx.EDGE_CUE, spans.first) & (spans.after - spans.first > 1))
    after = spans.after - (tokens.has(lx.EDGE_CUE, spans.after - 1) & (spans.after - first > 1))
    return spans._replace(first=first, after=after)


def _condense(
    tokens: Tokens, spans: Spans, headings: Headings, layout: Layout
) -> tuple[Tokens, Array]:
    """Keep the sentences that matter, with each mention as one token that a phrase can name.

    Also gives each token's new position.
    """
    matters = np.zeros(len(layout.first), bool)
    sentence = np.searchsorted(layout.first, spans.first, "right") - 1
    leads = layout.lead_in[sentence]
    matters[sentence] = matters[leads[leads != NONE]] = True
    keep = np.repeat(matters, np.diff(layout.first, append=len(tokens)))
    keep &= ~tokens.has(lx.IDLE)
    # A heading is kept so that no phrase runs from the sentence before it into a later one.
    keep[spans.first] = keep[headings.first] = True

    # "Allergy" and "afebrile" are mentions and cues at once, and keep their own words.
    plain = ~(tokens.has(lx.ALSO_CUE, spans.first) & tokens.has(lx.ALSO_CUE, spans.after - 1))
    first, after = spans.first[plain], spans.after[plain]
    keep[spanned(first + 1, after)] = False
    position = np.cumsum(keep, dtype=np.int32) - keep
    kept = tokens.select(keep)
    in_heading = spanned(headings.first, headings.after)
    kept.cue[position[in_heading[keep[in_heading]]]] = lx.OTHER
    at = position[first]
    finding = np.where(tokens.cue[after] == lx.COLON, lx.LABEL, lx.FINDING)
    kept.cue[at] = np.where(spans.kind[plain] == DRUGS, lx.DRUG, finding)
    kept.end[at] = tokens.end[after - 1]
    kept.flags[at] &= ~(lx.JOINER | lx.BREAK)
    return kept, position
