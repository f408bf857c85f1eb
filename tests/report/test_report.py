import random
import re

import pytest

from chartgraph.api.clusters import analyze_clusters
from chartgraph.api.load import load
from chartgraph.api.report import write_report
from chartgraph.api.runs import recorded_run
from chartgraph.api.study import define_study
from chartgraph.errors import ChartgraphError
from tests.helpers import rows_of, run_command, write_csv

MARKUP = "</script><img src=x onerror=alert(1)>\"'"


@pytest.fixture
def open_page(page_browser):
    """Opens a file, and fails the test on any request beyond it, dialog or script error."""
    page = page_browser.new_page()
    faults = []
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo_report(demo_home, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    run_command("report", "--study", "colorectal", "--output", path, home=demo_home)
    return path


def table(page, title):
    return page.locator("figure.table", has=page.get_by_role("heading", name=title, exact=True))


def rows(page, title):
    return [row.split("\t") for row in table(page, title).locator("tbody tr").all_inner_texts()]


def test_the_report_holds_no_ids_no_note_text_and_no_exact_counts(
    demo_report, demo_graph, open_page
):
    html = demo_report.read_text(encoding="utf-8")
    assert not re.search(r"P\d{4}", html)
    texts = rows_of(demo_graph, "MATCH (n:Note) RETURN n.text LIMIT 500")
    sentences = {s for (text,) in texts for s in re.findall(r"[A-Z][^.\n]{15,}\.", text)}
    assert len(sentences) > 100
    assert not [sentence for sentence in sentences if sentence in html]

    counts = open_page(demo_report).evaluate(
        """() => [...document.querySelectorAll('table')].slice(1).flatMap(table =>
             [...table.querySelectorAll('th')].filter(th => /^(Patients|Notes)/.test(th.innerText))
               .flatMap(th => [...table.tBodies[0].rows].map(row => row.cells[th.cellIndex])))
           .map(cell => [cell.innerText, cell.dataset.order])"""
    )
    assert len(counts) > 100
    for text, order in counts:
        low = re.fullmatch(r"(11|[\d,]+0)(\u2013[\d,]+9| or more)", text)[1]
        assert order == low.replace(",", "") != "10"


def test_every_control(demo_report, open_page):
    page = open_page(demo_report)
    for link in page.locator("nav a").all():
        link.click()
        assert page.locator("section:target h2").inner_text() == link.inner_text()

    page.locator(".node[data-name=nausea] circle").click()
    assert "vomiting: " in page.inner_text("#details")
    assert "faded" in page.get_attribute(".node[data-name=cough]", "class")
    page.locator(".node[data-name=nausea]").press("Enter")
    assert page.locator(".faded").count() == 0
    page.select_option("#symptom", "cough")
    assert "wheezing: " in page.inner_text("#details")

    limits = page.locator(".link").evaluate_all("links => links.map(link => +link.dataset.q)")
    page.select_option("#strictness", "0.001")
    assert page.locator(".link:not(.hidden)").count() == limits.count(0.001) > 0
    page.select_option("#strictness", "0.05")
    page.uncheck("#between")
    assert page.locator(".link.hidden").count() == page.locator(".link.between").count()

    symptoms = table(page, "Symptoms")
    for descending in (False, True):
        symptoms.get_by_role("button", name="Patients").click()
        lows = [int(re.match(r"\d+", row[3])[0]) for row in rows(page, "Symptoms")]
        assert lows == sorted(lows, reverse=descending)
    symptoms.get_by_role("searchbox").fill("NAUS")
    assert symptoms.locator("tbody tr:visible").count() == 1


@pytest.fixture
def marked_up(graph, tmp_path):
    """200 patients, with markup in a symptom and an attribute, and a rare one of each."""
    chance = random.Random(0).random
    patients, mentions = [], []
    for number in range(200):
        patient = f"ID{number:04}"
        site = "lighthouse" if number < 3 else MARKUP if number % 2 else "town"
        patients.append((patient, site))
        names = ["rarity"] * (number < 8) + [f"other {k}" for k in range(6) if chance() < 0.3]
        names += [
            name for name in (MARKUP, "itch", "ache") if chance() < (0.1, 0.8)[number % 3 == 0]
        ]
        mentions += [(f"N{number}", patient, name, "symptom") for name in names or ["other 0"]]
    load(
        graph,
        patients=write_csv(tmp_path / "patients.csv", "patient_id,site", patients),
        mentions=write_csv(tmp_path / "m.csv", "note_id,patient_id,concept,type", mentions),
    )
    return graph


def test_markup_stays_text_and_what_is_rare_stays_out(marked_up, tmp_path, open_page):
    define_study(marked_up, "s", exclude=["patient_id=ID0100,ID0101"])
    analyze_clusters(marked_up, "s", by=["site"])
    with recorded_run(marked_up, "review", "s", settings={"markers": 1}) as run:
        run.details["scores"] = [
            ("precision", "present", "ID0007", 0.9, 0.8, 0.95, 50),
            ("precision", "family", "ID0007", 1.0, 0.4, 1.0, 3),
        ]
    path = write_report(marked_up, tmp_path / "report.html", "s")
    assert not re.search("ID0|rarity|lighthouse", path.read_text(encoding="utf-8"))

    page = open_page(path)
    assert [row[:2] for row in rows(page, "How it was chosen")] == [
        ["all patients", "see below"],
        ["without certain values of patient_id", "198"],
    ]
    assert [row[1] for row in rows(page, "Accuracy of the extraction")] == ["present"]
    assert MARKUP in [row[1] for row in rows(page, "The patients")]
    page.select_option("#symptom", MARKUP)
    assert page.inner_text("#details strong") == MARKUP
    assert page.locator("img").count() == 0

    load(marked_up, patients=write_csv(tmp_path / "more.csv", "patient_id", [["new"]]))
    assert "Out of date" in open_page(write_report(marked_up, path, "s")).inner_text("#part-2")


def test_a_tiny_study_shows_nothing_of_its_patients(marked_up, tmp_path, open_page):
    define_study(marked_up, "tiny", where="site=lighthouse")
    page = open_page(write_report(marked_up, tmp_path / "report.html", "tiny"))
    assert [row[1] for row in rows(page, "How it was chosen")] == ["200", "under 11"]
    assert page.locator("table").count() == 1


def test_a_report_before_any_analysis_says_so_and_is_never_a_false_pdf(graph, tmp_path, caplog):
    load(graph, write_csv(tmp_path / "notes.csv", "text", [("Cough.",)]))
    write_report(graph, tmp_path / "report.html")
    assert "chartgraph analyze" in caplog.text
    with pytest.raises(ChartgraphError, match=r"\.html"):
        write_report(graph, tmp_path / "report.pdf")
