"""What holds for every text, however odd."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.status_cases import marked_cases
from chartgraph.extraction import sentence_around
from chartgraph.extraction.rulebook import load_rulebook
from chartgraph.statuses import RELATIONSHIP_OF

RULES = load_rulebook()
CUES = sorted({word for phrase in RULES.cues for word in phrase if word[0] != "<"})
HEADINGS = sorted(" ".join(phrase) + ":" for phrase in RULES.headings)
TERMS = ["fever", "Chest pain", "neck", "knee is swollen", "N/V/D", "aspirin", "MS", "afebrile"]
MARKS = [*".,;:?-+/()[]*_|\n\r\t\x00'", "\n\n", ":\n", "\n- ", "0/10", "[**", "**]", "\u2610", "no"]
pieces = st.one_of(
    *map(st.sampled_from, (CUES, HEADINGS, TERMS, MARKS, MARKS)), st.text(max_size=2)
)
notes = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", ""])), max_size=25).map(
    lambda pairs: "".join(piece + space for piece, space in pairs)
)
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@seeded
@given(st.lists(notes, max_size=5))
def test_mentions_are_ordered_spans_that_depend_on_their_own_note(extractor, texts):
    together = extractor.extract_many(texts)
    assert together == [extractor.extract_many([text])[0] for text in texts]
    for text, mentions in zip(texts, together, strict=True):
        reached = 0
        for start, end, _, status, _ in mentions:
            assert reached <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip()
            assert status in RELATIONSHIP_OF
            first, after = sentence_around(text, start, end)
            assert 0 <= first <= start and end <= after <= len(text)
            reached = end


def test_the_order_of_notes_does_not_matter(extractor):
    texts = [case.text for case in marked_cases()]
    assert extractor.extract_many(texts[::-1])[::-1] == extractor.extract_many(texts)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_of_other_systems_read_alike(extractor, line_end):
    def findings(texts):
        return [[mention[2:] for mention in found] for found in extractor.extract_many(texts)]

    texts = [case.text for case in marked_cases() if "\n" in case.text and "\r" not in case.text]
    assert findings([text.replace("\n", line_end) for text in texts]) == findings(texts)


def test_a_cue_does_not_reach_through_a_note_with_no_punctuation(extractor):
    (mentions,) = extractor.extract_many(["no fever " + "word " * 50 + "cough"])
    assert [mention.status for mention in mentions] == ["absent", "present"]


def test_a_list_below_a_list_is_read(extractor):
    (mentions,) = extractor.extract_many(["Denies:\n- no visits for:\n- fever"])
    assert [mention.status for mention in mentions] == ["absent"]
