"""Neo4j Browser on the demo, in Chromium."""

import csv
import zipfile
from urllib.parse import urlsplit

import pytest

from chartgraph import server
from chartgraph.api.db import sign_in_url
from chartgraph.cypher.saved_queries import saved_queries
from chartgraph.views import browser
from chartgraph.views.palette import CLUSTER_COLOURS, STATUS_COLOURS
from tests.helpers import rows_of, run_command

FRAME = "[data-testid=frame]"
CARDS = "cards => cards.map(card => [card.id, card.textContent])"
AS_DRAGGED = """([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
}"""
HAS_FAVOURITES = """titles => {
    const kept = JSON.parse(localStorage.getItem('neo4j.documents')).map(each => each.content);
    return titles.every(title => kept.some(text => text.startsWith(`// ${title}`)));
}"""
FILLS = "nodes => nodes.map(node => node.getAttribute('fill'))"


@pytest.fixture(scope="module")
def session(demo_home, page_browser):
    """A page that has signed in, and each request that Chromium let it send."""
    endpoint = server.running(server.Home(demo_home))
    context = page_browser.new_context(viewport={"width": 1400, "height": 900})
    sent = []

    def only_to_this_machine(route):
        sent.append(route.request.url)
        route.continue_() if urlsplit(sent[-1]).hostname == "127.0.0.1" else route.abort()

    context.route("**/*", only_to_this_machine)
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.on("websocket", lambda socket: sent.append(socket.url))
    page.goto(sign_in_url(endpoint))
    page.fill("[data-testid=password]", endpoint.password)
    page.click("[data-testid=connect]")
    page.wait_for_selector(".cg-card")
    yield page, sent
    context.close()


def drawing(page, words):
    frame = page.locator(FRAME, has_text=words).filter(has=page.locator("g.node"))
    frame.wait_for()
    return frame


def run_typed(page, cypher):
    page.click("#monaco-main-editor")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(cypher)
    page.click("[data-testid=editor-Run]")


def test_a_click_in_the_guide_draws_the_clusters_in_their_colours(session, demo_graph):
    page, _ = session
    page.click("#draw-clusters > i")
    frame = drawing(page, "IN_CLUSTER")
    members = rows_of(demo_graph, "MATCH (s:Symptom) WHERE s.cluster > 0 RETURN s.name, s.cluster")
    fills = frame.locator("g.node circle.b-outline").evaluate_all(FILLS)
    for number in {number for _, number in members}:
        assert fills.count(CLUSTER_COLOURS[number - 1]) == sum(n == number for _, n in members)
    assert "nausea" in map(str.strip, frame.locator("g.node").all_text_contents())


def test_each_status_has_its_colour(session):
    page, _ = session
    page.click("#draw-timeline > i")
    fills = drawing(page, "HAS_NOTE").locator("g.relationship path.b-outline").evaluate_all(FILLS)
    assert {STATUS_COLOURS["present"], STATUS_COLOURS["absent"]} <= set(fills)


def test_the_guide_holds_every_saved_query_unchanged(session):
    page, _ = session
    pictures = page.locator(".cg-card pre").evaluate_all(CARDS)
    page.locator("[data-testid=nextSlide]").first.click()
    page.wait_for_selector("#timeline")
    shown = dict(pictures + page.locator(".cg-card pre").evaluate_all(CARDS))
    assert shown == {name: query.text for name, query in saved_queries().items()}


def test_markup_stays_text(session):
    page, _ = session
    run_typed(page, "RETURN '<img id=planted src=x>' AS note")
    page.locator(f"{FRAME} td", has_text="<img id=planted").wait_for()
    assert page.locator("#planted").count() == 0


def drop(page, file):
    transfer = page.evaluate_handle(AS_DRAGGED, [file.name, list(file.read_bytes())])
    page.dispatch_event("#monaco-main-editor", "drop", {"dataTransfer": transfer})


def test_browser_takes_the_exported_files(session, tmp_path):
    page, _ = session
    run_command("export", "browser", "--output", tmp_path)
    drop(page, tmp_path / "chartgraph.grass")
    read = page.locator(f"{FRAME} pre", has_text="node.Colour12").first.text_content()
    assert read.split() == (tmp_path / "chartgraph.grass").read_text(encoding="utf-8").split()

    drop(page, tmp_path / "favourites.zip")
    titles = [query.title for query in saved_queries().values()]
    page.wait_for_function(HAS_FAVOURITES, arg=titles)


def test_no_request_went_to_another_host(session):
    _, sent = session
    assert {urlsplit(url).hostname for url in sent} == {"127.0.0.1"}


def test_every_favourite_returns_rows(demo_graph, tmp_path):
    run_command("export", "browser", "--output", tmp_path)
    with zipfile.ZipFile(tmp_path / "favourites.zip") as archive:
        favourites = [archive.read(name).decode() for name in archive.namelist()]
    with (tmp_path / "favourites.csv").open(encoding="utf-8", newline="") as file:
        assert [row["query"] for row in csv.DictReader(file)][1:] == favourites
    assert len(favourites) == len(saved_queries())
    demo_graph.ensure_text_index()
    assert [text.splitlines()[0] for text in favourites if not rows_of(demo_graph, text)] == []


def test_a_picture_of_a_stale_result_holds_its_run(graph):
    graph.run(
        "CREATE (:Chartgraph {revision: 1, format: 1}), (:Study {name: 'all'})-[:HAS_RUN]->"
        "(:Run {id: 'r', analysis: 'clusters', recipe: 'default', revision: 1}), "
        "(:Concept {id: 'a'})-[:IN_CLUSTER]->(:Cluster {run: 'r'})",
        {},
        write=True,
    )
    query = saved_queries()["draw-clusters"]
    assert browser.draws(query)
    assert [run for _, run in rows_of(graph, query.text)] == [None]
    graph.write("graph/next_revision")
    assert [run["id"] for _, run in rows_of(graph, query.text)] == ["r"]
