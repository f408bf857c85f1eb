"""Bloom cannot run on Community, so these check the file and run its queries."""

import json
import re

import pytest

from chartgraph.cypher.saved_queries import saved_queries
from chartgraph.views import bloom
from tests.helpers import rows_of, run_command


@pytest.fixture(scope="module")
def perspective(demo_home, tmp_path_factory):
    file = tmp_path_factory.mktemp("bloom") / "perspective.json"
    run_command("export", "bloom", "--output", file, home=demo_home)
    return json.loads(file.read_text(encoding="utf-8"))


def test_every_phrase_draws_something_for_a_suggested_value(perspective, demo_graph):
    phrases = {phrase["text"]: phrase for phrase in perspective["templates"]}
    assert {"symptoms of $disease", "timeline of $patient", "patients like $patient"} <= set(
        phrases
    )
    examples = {
        p.name: p.example for q in saved_queries().values() for p in q.parameters if bloom.draws(q)
    }
    for text, phrase in phrases.items():
        slots = {slot["name"] for slot in phrase["params"]}
        assert (
            set(re.findall(r"\$\w+", text)) == set(re.findall(r"\$\w+", phrase["cypher"])) == slots
        )
        values = {name[1:]: examples[name[1:]] for name in slots}
        for slot in phrase["params"]:
            suggested = f"MATCH (n:{slot['suggestionLabel']}) RETURN n.{slot['suggestionProp']}"
            assert (values[slot["name"][1:]],) in rows_of(demo_graph, suggested)
        assert rows_of(demo_graph, phrase["cypher"], **values), text


def test_every_scene_action_draws_something(perspective, demo_graph):
    labels = {category["id"]: category["labels"][0] for category in perspective["categories"]}
    for action in perspective["sceneActions"]:
        busiest = (
            f"MATCH (n:{labels[action['categories'][0]]}) "
            "RETURN elementId(n) ORDER BY COUNT { (n)--() } DESC LIMIT 2"
        )
        nodes = [element for (element,) in rows_of(demo_graph, busiest)]
        assert rows_of(demo_graph, action["cypher"], nodes=nodes), action["name"]


def test_symptoms_are_coloured_by_cluster_and_sized_by_patients(perspective, demo_graph):
    names = [category["name"] for category in perspective["categories"]]
    assert names.index("Symptom") < names.index("Concept")
    colour, size = perspective["categories"][names.index("Symptom")]["styleRules"]
    ((clusters, most),) = rows_of(
        demo_graph, "MATCH (c:Concept) RETURN collect(DISTINCT c.cluster), max(c.patients)"
    )
    assert clusters
    assert set(clusters) <= {each["value"] for each in colour["valuesMapper"]}
    assert (size["basedOn"], size["maxSizeValue"]) == ("patients_bigint", str(most))


def test_a_study_name_stays_text(demo_graph):
    name = 'it\'s \\ "$patient" é'
    phrase = bloom.perspective(name, "default", 1)["templates"][0]
    opening = phrase["cypher"].partition("MATCH")[0]
    assert rows_of(demo_graph, f"{opening} RETURN study") == [(name,)]
