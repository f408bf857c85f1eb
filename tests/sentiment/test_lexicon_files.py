import pytest

from chartgraph.analytics.sentiment import lexicon
from chartgraph.api.sentiment.lexicon import read_lexicon
from chartgraph.errors import ChartgraphError
from tests.helpers import write_csv


def test_a_copy_of_the_shipped_file_reads_as_the_built_in_one():
    shipped = lexicon.files(lexicon.__package__) / "lexicon.csv"
    assert read_lexicon([shipped]) == lexicon.clinical_lexicon()


def test_kinds_may_be_names_or_numbers(tmp_path):
    rows = [("Perky", "Positive"), ("flat", "-2"), ("claims", "judging"), ("ward", "0")]
    read = read_lexicon([write_csv(tmp_path / "mine.csv", "Word,Polarity", rows)])
    assert read == {"perky": "good", "flat": "bad", "claims": "judging", "ward": "neutral"}


def test_word_lists_are_read_as_published(tmp_path):
    (tmp_path / "positive-words.txt").write_bytes(
        b"; About this list\r\n\r\na+\r\nable\r\nenvious\r\n"
    )
    (tmp_path / "negative-words.txt").write_bytes(b"; About\r\nenvious\r\nna\xefve\r\n")
    assert read_lexicon([tmp_path]) == {"able": "good", "naïve": "bad"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [([("a", "good"), ("b", "splendid")], "row 3: the kind"), ([], "no good or bad word")],
)
def test_mistakes_are_named(tmp_path, rows, message):
    with pytest.raises(ChartgraphError, match=message):
        read_lexicon([write_csv(tmp_path / "mine.csv", "phrase,kind", rows)])
