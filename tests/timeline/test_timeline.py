"""The timeline, as a table and in Chromium."""

import datetime as dt
import os
from contextlib import contextmanager

import pytest

from chartgraph.api.load import load
from chartgraph.api.runs import recorded_run
from chartgraph.api.timeline import timeline, write_timeline
from chartgraph.errors import ChartgraphError
from tests.helpers import command_rows, run_command, write_csv

MARKUP = "</script><img src='https://example.org/x' onerror='window.ran=1'> 😀 <b>Has a rash.</b>"
CARRIED = (
    "She has had a cough every night since her visit to the coast in the spring, when she stayed "
    "for three weeks with friends. They live in a stone house by the harbour and keep two dogs."
)
NOTES = [
    ["n1", "p<1>", "2020-01-10", "Clinic", f"Reports nausea. {CARRIED} Mother had breast cancer."],
    ["n2", "p<1>", "2021-06-01", "<i>Ward</i>", f"{MARKUP} Smokes daily. Has asthma."],
    ["n3", "p<1>", "2022-03-05", "Clinic", f"Denies nausea. {CARRIED} Taking ondansetron."],
    ["n4", "p<1>", "", "Letter", "Complains of headache."],
    ["n5", "undated", "", "Letter", "Complains of dizziness."],
]
CODES = [
    ["p<1>", "J45.9", "2021-06-01", "Asthma", "", ""],
    ["p<1>", "718-7", "2020-02-01", "Hemoglobin", "9.5", "g/dL"],
    ["p<1>", "718-7", "2021-02-01", "Hemoglobin", "12", "g/dL"],
    ["p<1>", "I10", "", "Hypertension", "", ""],
]
NOTE_HEADER = "note_id,patient_id,date,note_type,text"


@pytest.fixture
def loaded(graph, tmp_path):
    codes = write_csv(tmp_path / "codes.csv", "patient_id,code,date,name,value,unit", CODES)
    load(graph, write_csv(tmp_path / "notes.csv", NOTE_HEADER, NOTES), codes=codes)
    return graph


@contextmanager
def opened(browser, path):
    """The page, which must throw no error and ask for nothing but itself."""
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    page.on("console", lambda message: errors.append(message.text))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert (requests, errors) == ([path.as_uri()], [])


def names(page):
    return page.locator(".lane .name").all_inner_texts()


def row(page, name):
    return page.locator(".row", has=page.get_by_title(name, exact=True))


def click_mark(page, mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_table(loaded):
    table = timeline(loaded, "P<1>")
    nausea = table[table["concept"] == "nausea"]
    assert list(nausea["change"]) == ["first onset", "later denial"]
    assert list(nausea["sentence"]) == ["Reports nausea.", "Denies nausea."]
    assert list(table[table["concept"] == "cough"]["copied"]) == [False, True]
    assert list(table[table["lane"] == "Labs"]["value"]) == [9.5, 12]
    assert set(table[table["date"].isna()]["concept"]) == {
        *("Letter", "headache", "Hypertension (ICD10 I10)")
    }
    with pytest.raises(ChartgraphError, match="No patient"):
        timeline(loaded, "nobody")


def test_the_page(loaded, page_browser, tmp_path):
    with opened(page_browser, write_timeline(loaded, "p<1>", tmp_path / "t.html")) as page:
        assert page.locator(".lane h2").all_inner_texts() == [
            *("Notes and stays", "Diseases", "Symptoms", "Medications", "Codes", "Labs"),
            *("Family history", "Social history"),
        ]
        click_mark(page, row(page, "nausea").locator(".turn.absent"))
        assert "nausea: later denial" in page.inner_text("#details")
        assert page.locator("#details blockquote mark.absent").inner_text() == "nausea"
        assert "cough" in page.locator("#details blockquote mark.copied").all_inner_texts()
        page.keyboard.press("ArrowLeft")
        assert "nausea: first onset" in page.inner_text("#details")

        click_mark(page, row(page, "rash").locator(".turn.present"))
        page.click("summary")
        assert page.inner_text(".whole") == NOTES[1][4]
        assert page.locator(".whole mark").first.inner_text() == "rash"
        assert page.locator("img, #details i").count() == 0 and not page.evaluate("window.ran")

        page.get_by_role("button", name="Letter n4").click()
        assert "Complains of headache." in page.inner_text("#details")
        assert "Hypertension" in page.inner_text("#undated")
    if os.name == "posix":
        assert (tmp_path / "t.html").stat().st_mode & 0o077 == 0


def test_zoom_and_filters(loaded, page_browser, tmp_path):
    with opened(page_browser, write_timeline(loaded, "p<1>", tmp_path / "t.html")) as page:
        everything = names(page)
        assert row(page, "cough").locator(".copied").count() == 1
        page.uncheck("[name=copied]")
        assert row(page, "cough").locator(".copied").count() == 0
        page.check("[name=copied]")
        page.fill("#search", "NAUS")
        assert names(page) == ["Notes", "nausea"]
        page.fill("#search", "")
        page.select_option("#type", "Clinic")
        assert "rash" not in names(page)
        page.select_option("#type", "")

        box = row(page, "rash").locator(".turn").bounding_box()
        page.mouse.move(box["x"] - 40, box["y"] + 5)
        page.mouse.down()
        page.mouse.move(box["x"] + 40, box["y"] + 5)
        page.mouse.up()
        assert "rash" in names(page) and "nausea" not in names(page)
        page.click("#zoom-all")
        page.fill("#from", "2022-01-01")
        page.press("#from", "Enter")
        assert "nausea" in names(page) and "rash" not in names(page)
        page.click("#zoom-all")
        assert names(page) == everything

    with opened(page_browser, write_timeline(loaded, "undated", tmp_path / "u.html")) as page:
        assert "dizziness" in page.inner_text("#undated")


def test_800_notes_stay_few_elements(graph, page_browser, tmp_path):
    symptoms = ["nausea", "vomiting", "cough", "fever", "rash", "headache", "dizziness", "fatigue"]
    symptoms += ["insomnia", "anxiety", "wheezing", "diarrhea", "constipation", "tremor", "itching"]
    notes = [
        [n, "p", dt.date(2005, 1, 1) + dt.timedelta(7 * n), "Clinic", text]
        for n in range(800)
        for text in [f"Visit {n}. Has {symptoms[n % 15]}. Denies {symptoms[(n + 7) % 15]}."]
    ]
    load(graph, write_csv(tmp_path / "notes.csv", NOTE_HEADER, notes))
    with opened(page_browser, write_timeline(graph, "p", tmp_path / "t.html")) as page:
        assert page.locator("#lanes *").count() < 400
        page.get_by_role("button", name="Show 3 more").click()
        assert len(names(page)) == len(["Notes", *symptoms, "Show fewer"])


def test_stale_results_are_marked(loaded, page_browser, tmp_path):
    with recorded_run(loaded, "associations", "all", "default"):
        pass
    with opened(page_browser, write_timeline(loaded, "p<1>", tmp_path / "t.html")) as page:
        assert page.get_by_role("alert").count() == 0
    load(loaded, write_csv(tmp_path / "more.csv", "text", [["Has a fever."]]))
    with opened(page_browser, write_timeline(loaded, "p<1>", tmp_path / "t.html")) as page:
        assert "out of date" in page.get_by_role("alert").inner_text()


def test_the_demo(demo_home, page_browser, tmp_path):
    run_command("timeline", "P0001", "--output", tmp_path / "P0001.html", home=demo_home)
    rows = command_rows("timeline", "P0001", home=demo_home)
    linked = next(r for r in rows if r["associated"] and "Disease" in r["lane"] and r["change"])
    with opened(page_browser, tmp_path / "P0001.html") as page:
        assert page.locator(".lane h2", has_text="Disease cluster").count() > 0
        assert "Tone (higher is better)" in names(page)
        row(page, linked["concept"]).first.get_by_role("button").click()
        symptom = linked["associated"].split("; ")[0].removesuffix(" (uncertain)")
        assert symptom in " ".join(page.locator(".associated").all_inner_texts())
