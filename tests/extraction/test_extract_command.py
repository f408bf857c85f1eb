import pandas as pd
import pytest

from chartgraph.api.extract import COLUMNS, extract
from chartgraph.api.vocabulary import remember
from chartgraph.errors import ChartgraphError
from chartgraph.server import Home
from tests.helpers import command_rows, run_command, write_csv

TEXT = "Caf\u00e9 owner.\r\nDenies nausea; mother had depression. Has the collywobbles."


@pytest.fixture
def notes(tmp_path):
    return write_csv(tmp_path / "notes.csv", "note_id,patient_id,text", [("n1", "p1", TEXT)])


def test_the_command_prints_mentions_and_makes_no_database(notes, tmp_path):
    rows = command_rows("extract", notes, home=tmp_path / "home")
    assert [(row["note_id"], row["concept"], row["status"]) for row in rows] == [
        ("n1", "nausea", "absent"),
        ("n1", "depression", "family"),
    ]
    assert all(TEXT[row["start"] : row["end"]] == row["text"] for row in rows)
    assert not (tmp_path / "home").exists()


def test_a_missing_file_gets_a_message_and_no_table(tmp_path):
    done = run_command("extract", tmp_path / "gone.csv", home=tmp_path, ok=False)
    assert "gone.csv" in done.stderr
    assert done.stdout == ""


def test_a_file_a_frame_and_a_text_read_alike(notes, tmp_path):
    frame = pd.DataFrame({"BODY": [TEXT, None]}, index=["n1", "n2"])
    from_file = extract(notes, home=tmp_path)
    assert len(from_file) == 2
    assert extract(frame, columns={"text": "BODY"}, home=tmp_path).equals(from_file)
    assert extract(text=TEXT, home=tmp_path).assign(note_id="n1").equals(from_file)
    assert tuple(extract(text="", home=tmp_path).columns) == COLUMNS
    with pytest.raises(ChartgraphError, match='no column "text"'):
        extract(frame, home=tmp_path)


def test_a_term_in_another_script_matches_only_itself(tmp_path):
    nausea, other = (
        "\u0442\u043e\u0448\u043d\u043e\u0442\u0430",
        "\u043f\u0430\u0446\u0438\u0435\u043d\u0442",
    )
    terms = write_csv(tmp_path / "terms.csv", "term,concept", [(nausea, "nausea")])
    found = extract(text=f"{other} {nausea.title()}", vocabulary=terms)
    assert found.text.tolist() == [nausea.title()]


def test_the_home_s_terms_are_used_unless_others_are_given(notes, tmp_path):
    terms = write_csv(tmp_path / "terms.csv", "term,concept", [("collywobbles", "nausea")])
    remember(Home(tmp_path / "home"), [terms])
    assert extract(notes, home=tmp_path / "home").text.iloc[-1] == "collywobbles"
    assert len(extract(notes, home=tmp_path / "home", vocabulary=[])) == 2
