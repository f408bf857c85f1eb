import numpy as np
import pytest

from chartgraph.api.load import load
from chartgraph.api.query import query
from chartgraph.api.review import sample_review
from chartgraph.api.sentiment import analyze_sentiment, sentiment_figures, sentiment_tables
from chartgraph.api.study import define_study
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from tests.helpers import command_rows, rows_of, write_csv

FILLER = [first + second for first in ("zor", "qui", "blat", "fen", "mox") for second in "abcdefgh"]
COPIED = "He remains in severe distress with pain, " + " ".join(FILLER) + "."


def load_ward(graph, folder):
    """24 stays of three days. Those who die get bad news, and the uninsured are judged."""
    random = np.random.default_rng(0)
    notes, patients, stays = [], [], []
    for number in range(24):
        died, uninsured = number % 2, number % 4 < 2
        patients.append(
            (f"p{number}", "FM"[number < 12], "1950-01-02", ["private", "none"][uninsured])
        )
        stays.append(
            (f"e{number}", f"p{number}", "2024-03-01", "2024-03-03", ["survived", "died"][died])
        )
        news = ["No distress. Good.", "Not improving. Poor."][died] + " Claims so." * uninsured
        for day, text in enumerate([news, news, "Seen."], 1):
            text = f"{' '.join(random.choice(FILLER, 30))}. {text}"
            # Half of the notes name no encounter, and are placed by their date.
            stay = f"e{number}" if number < 12 else ""
            notes.append((f"n{number}-{day}", f"p{number}", f"2024-03-0{day}", stay, day % 2, text))
    load(
        graph,
        write_csv(folder / "n.csv", "note_id,patient_id,date,encounter_id,Night Shift,text", notes),
        patients=write_csv(folder / "p.csv", "patient_id,sex,birth_date,insurance", patients),
        encounters=write_csv(folder / "e.csv", "encounter_id,patient_id,start,end,outcome", stays),
    )


@pytest.fixture
def ward(graph, tmp_path):
    load_ward(graph, tmp_path)
    return graph


def test_outcome_is_compared_without_the_last_day_and_with_evidence(ward):
    groups = analyze_sentiment(ward).set_index("group")
    assert groups.loc["died", "high"] < 0 < groups.loc["survived", "low"]
    assert list(groups["notes"]) == [24, 24]
    assert list(groups["differs_from"]) == [["survived"], ["died"]]
    assert list(groups["judging_differs_from"]) == [[], []]
    assert set(query(ward, "tone-words")["wording"]) == {
        "no distress",
        "not improving",
        "good",
        "poor",
    }
    sentences = query(ward, "tone-sentences").query("group == 'died'")["sentence"]
    assert set(sentences) == {"Not improving.", "Poor."}
    assert list(query(ward, "tone-over-time", {"patient": "p3"})["tone"]) == [-2 / 3, -2 / 3, 0]
    assert list(query(ward, "tone-differences")["differs"]) == [True, False]


def test_any_attribute_makes_groups_and_each_keeps_its_own_run(ward):
    def names(by):
        return list(analyze_sentiment(ward, by)["group"])

    assert names("day") == names("day") == ["1", "2", "3"]
    assert names("Night Shift") == ["0", "1"]
    assert names("age") == ["50-75"]
    assert names("day,outcome")[:3] == ["1 / died", "1 / survived", "2 / died"]
    judged = analyze_sentiment(ward, "insurance", adjust="outcome").set_index("group").loc["none"]
    assert (judged["differs_from"], judged["judging_differs_from"]) == ([], ["private"])
    assert rows_of(ward, "MATCH (g:Group) RETURN count(g)") == [(3 + 2 + 1 + 6 + 2,)]
    assert len(query(ward, "tone-by-group", {"by": "day"})) == 3
    assert "tone_by_day_outcome" in sentiment_tables(ward).keys() & sentiment_figures(ward).keys()
    for refused in ("text", "patient.id", "shoe size"):
        with pytest.raises(NotEnoughDataError, match=r"Choose from: .*insurance"):
            names(refused)
    with pytest.raises(ChartgraphError, match="twice"):
        names("sex,gender")


def test_a_study_has_results_of_its_own(ward):
    define_study(ward, "women", where="sex=F")
    groups = analyze_sentiment(ward, "outcome", study="women")
    assert list(groups["patients"]) == [6, 6]
    assert groups["score"].isna().all()
    assert sentiment_figures(ward, "women") == sentiment_tables(ward) == {}


def test_copied_text_is_skipped_unless_kept(graph, tmp_path):
    rows = [("a", "p", "2024-01-01", COPIED), ("b", "p", "2024-01-02", f"{COPIED} Comfortable.")]
    load(graph, write_csv(tmp_path / "n.csv", "note_id,patient_id,date,text", rows))
    tones = "MATCH (n:Note) RETURN n.tone ORDER BY n.id"
    assert list(analyze_sentiment(graph)["group"]) == ["all"]
    assert rows_of(graph, tones) == [(-1,), (1,)]
    analyze_sentiment(graph, keep_copied=True)
    assert rows_of(graph, tones) == [(-1,), (0,)]


def test_the_papers_recipe_from_the_command_line(ward, scratch_home, tmp_path):
    with pytest.raises(NotEnoughDataError, match=r"uic\.edu"):
        analyze_sentiment(ward, "sex", recipe="paper")
    lexicon = write_csv(tmp_path / "l.csv", "word,kind", [("good", "good"), ("poor", "bad")])
    options = ["--recipe", "paper", "--by", "sex", "--lexicon", lexicon, "--figures", tmp_path]
    rows = command_rows("analyze", "sentiment", *options, home=scratch_home)
    assert [row["count_score"] for row in rows] == [0, 0]
    assert all(row["equal_min"] < row["equal_score"] < row["equal_max"] for row in rows)
    assert all(2 <= row["complexity"] <= 25 and len(row["central_words"]) == 10 for row in rows)
    assert len(list(tmp_path.glob("paper_*_by_sex.png"))) == 3
    (table,) = sentiment_tables(ward, recipe="paper").values()
    assert not any(word in table.to_csv() for word in FILLER)


def test_note_types_are_not_adjusted_for_themselves(graph, tmp_path):
    notes = [
        (f"p{number}", kind, text + " Seen." * (number % 3))
        for number in range(12)
        for kind, text in [("clinic", "Doing well."), ("ward", "Not improving.")]
    ]
    load(graph, write_csv(tmp_path / "n.csv", "patient_id,note_type,text", notes))
    clinic, ward = analyze_sentiment(graph, "type")["score"]
    assert clinic > 0 > ward


def test_a_day_with_a_note_type_of_its_own_gets_a_remedy_that_works(graph, tmp_path, caplog):
    notes = [
        (f"p{number}", day, kind, f"{FILLER[day]}. {['Poor.', 'Good.'][number % 2]}")
        for number in range(12)
        for day, kind in enumerate(["admission", "progress", "progress"], 1)
    ]
    load(graph, write_csv(tmp_path / "n.csv", "patient_id,day,note_type,text", notes))
    assert list(analyze_sentiment(graph, "day")["score"].isna()) == [True, False, False]
    assert "No score for day 1:" in caplog.text
    assert analyze_sentiment(graph, "day", adjust="none")["score"].notna().all()


def test_a_study_whose_definition_was_cut_off_is_refused(ward, tmp_path):
    define_study(ward, "women", where="sex=F")
    ward.write("study/update", study="women", properties={"unfinished": True})
    with pytest.raises(ChartgraphError, match="unfinished"):
        analyze_sentiment(ward, study="women")
    with pytest.raises(ChartgraphError, match="unfinished"):
        sample_review(ward, tmp_path / "sheet.csv", study="women")
