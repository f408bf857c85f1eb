import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from chartgraph.extraction.copied import copied_spans

PASSAGE = (
    "On day 3 she walked twice around the ward with her daughter. She denies nausea after meals "
    "and sleeps poorly. Her left ankle is still swollen by evening, and the cough wakes her."
)


def copied_text(*texts):
    return [texts[-1][start:end] for start, end in copied_spans(texts)[-1]]


def is_copied(word, *texts):
    return any(word in piece for piece in copied_text(*texts))


def test_only_the_later_note_holds_a_copy():
    later = f"New rash today. {PASSAGE} Will call tomorrow."
    assert copied_spans([PASSAGE, later])[0] == []
    assert copied_text(PASSAGE, "Unrelated.", later) == [PASSAGE.rstrip(".")]


def test_wrapping_and_letter_case_do_not_hide_a_copy():
    later = textwrap.fill(PASSAGE.upper(), 30).replace("\n", "\r\n")
    assert copied_text(PASSAGE, later) == [later.rstrip(".")]


def test_an_edit_is_new_and_the_rest_is_copied():
    later = PASSAGE.replace("day 3", "day 4").replace("poorly", "poorly from vertigo")
    assert is_copied("nausea", PASSAGE, later)
    assert is_copied("cough", PASSAGE, later)
    assert not is_copied("vertigo", PASSAGE, later)


def test_a_finding_whose_negation_changed_is_new():
    for changed in (PASSAGE.replace("denies", "reports"), PASSAGE.replace("denies ", "")):
        for earlier, later in ((PASSAGE, changed), (changed, PASSAGE)):
            assert not is_copied("nausea", earlier, later)
            assert is_copied("cough", earlier, later)


def test_a_finding_whose_answer_changed_is_new():
    earlier, later = (f"{PASSAGE} Fever: {answer}. {PASSAGE}" for answer in ("no", "yes"))
    assert not is_copied("Fever", earlier, later)
    assert is_copied("cough", earlier, later)


def test_a_stock_sentence_is_no_copy():
    stock = "The patient denies chest pain, shortness of breath, nausea, vomiting or diarrhea."
    assert copied_text(f"{stock} {PASSAGE}", f"Seen for a sprain. {stock} Ice advised.") == []


def test_a_note_does_not_copy_from_itself():
    assert copied_spans(["Seen today.", f"{PASSAGE} {PASSAGE}"]) == [[], []]


words = st.sampled_from(["no ", "pain ", "pain. ", "\u00e9\n", "\U0001f600", PASSAGE])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.lists(words, max_size=30).map("".join), max_size=5))
def test_spans_lie_in_order_within_their_note_and_ignore_later_ones(texts):
    found = copied_spans(texts)
    assert copied_spans(texts[:-1]) == found[:-1]
    for text, spans in zip(texts, found, strict=True):
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges)
