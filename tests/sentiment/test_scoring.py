from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.analytics.sentiment.lexicon import clinical_lexicon
from chartgraph.analytics.sentiment.scoring import Scorer, without_spans

SCORER = Scorer(clinical_lexicon())
# One sentence a line, after +, - or 0. The lexicon and the rules were tuned on these.
CASES = (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines()
PIECES = ["no", "pain", "not", "improving", "but", ",", ".", ":", "\n", "é", "😀", "0/10", "claims"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join)


def tone(text, scorer=SCORER):
    return scorer.read([text]).notes["tone"][0]


@pytest.mark.parametrize("form", [str, str.upper, str.lower])
def test_sentences_get_their_sign(form):
    signs = np.sign(SCORER.read([form(case[2:]) for case in CASES]).notes["tone"])
    wrong = [
        case for case, sign in zip(CASES, signs, strict=True) if "-0+"[int(sign) + 1] != case[0]
    ]
    assert wrong == []


def test_tone_is_good_less_bad_over_all_sentences():
    assert tone("Seen today. No fever, chills or cough. Eating well. Pain is worse.") == 1 / 4


def test_judging_is_kept_apart_from_tone():
    note = SCORER.read(["He claims to be non-compliant. Seen today. Not combative."]).notes.iloc[0]
    assert (note["tone"], note["judging"]) == (0, pytest.approx(100 / 3))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrapped_line_goes_on_and_a_short_one_ends(line_end):
    assert tone(f"She was seen on the ward this morning, where she denied any{line_end}pain") == 1
    assert tone(f"no visitors{line_end}pain") == -1 / 2


def test_curly_apostrophes_negate():
    assert tone("He isn\N{RIGHT SINGLE QUOTATION MARK}t improving") == -1


def test_evidence_points_at_its_sentence_in_characters():
    text = "Zoë 😀 was seen. Temp 37.5, no distress! Home."
    (found,) = SCORER.read(["First.", text]).news.itertuples()
    assert (found.note, text[found.start : found.end]) == (1, "Temp 37.5, no distress!")
    assert SCORER.wording(found.wording) == "no distress"


def test_copied_spans_are_not_read_and_end_a_negation():
    text = "No copied words pain"
    assert tone(without_spans(text, [3, 15])) == -1 / 2
    assert len(without_spans(text, [3, 15])) == len(text)


def test_a_users_words_replace_ours_and_are_read_with_negation():
    scorer = Scorer({"chipper": "good", "très mal": "bad"})
    texts = ["Chipper", "Not chipper", "TRÈS MAL", "Improving"]
    assert [tone(text, scorer) for text in texts] == [1, -1, -1, 0]


def test_text_with_no_stop_is_read_in_pieces():
    assert SCORER.read(["fever, cough, " * 5000]).notes["sentences"][0] > 50


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_a_note_is_read_alike_alone_and_among_others(texts):
    together = SCORER.read(texts).notes
    alone = [SCORER.read([text]).notes.iloc[0] for text in texts]
    np.testing.assert_array_equal(together.to_numpy(float), np.array(alone, float))
    assert not (together["tone"].abs() > 1).any()
