import pickle
from graphlib import TopologicalSorter

import pytest

from benchmarks.spans import OWN_SYNONYMS, synonym_faults
from chartgraph.demo import truth
from chartgraph.extraction import Extractor
from chartgraph.extraction.vocabulary import load_vocabulary
from chartgraph.extraction.vocabulary.curated import listed_concepts
from chartgraph.extraction.vocabulary.wordings import data_rows
from chartgraph.loaders.code_systems import system_named
from tests.helpers import command_rows, run_command


@pytest.fixture(scope="module")
def vocabulary():
    return load_vocabulary()


@pytest.fixture(scope="module")
def extractor(vocabulary):
    return Extractor(vocabulary)


def names(vocabulary, concept_ids):
    return {vocabulary.concepts[each].name for each in concept_ids}


def test_the_data_files_agree_with_each_other(vocabulary):
    listed = list(listed_concepts())
    assert len({concept.id for concept in listed}) == len(listed)
    for concept in listed:
        assert vocabulary.concepts[concept.id].parents == concept.parents
        lost = {*concept.synonyms} - {*vocabulary.concepts[concept.id].synonyms}
        assert not lost, f"another concept has a wording of {concept.name}"
    assert {row["concept"] for row in data_rows("abbreviations.tsv")} <= vocabulary.concepts.keys()


def test_nothing_is_a_kind_of_itself(vocabulary):
    parents = {concept.id: concept.parents for concept in vocabulary.concepts.values()}
    assert set(TopologicalSorter(parents).static_order()) == parents.keys()


@pytest.mark.parametrize(
    ("wording", "concept_id", "kind"),
    [
        ("Dyspnea", "cg:shortness_of_breath", "symptom"),
        ("depressed", "cg:depression", "symptom"),
        ("swollen knee", "cg:knee_swelling", "symptom"),
        ("heart attacks", "cg:myocardial_infarction", "disease"),
        ("Zofran", "cg:ondansetron", "medication"),
        ("cholera", "ICD10:A00", "disease"),
        ("tafluprost", "drug:tafluprost", "medication"),
    ],
)
def test_ids_stay_as_released(vocabulary, wording, concept_id, kind):
    concept = vocabulary.find(wording)
    assert (concept.id, concept.type) == (concept_id, kind)


@pytest.mark.parametrize(
    ("name", "wider"),
    [
        ("t2dm", "diabetes"),
        ("knee pain", "joint pain"),
        ("ankle swelling", "edema"),
        ("percocet", "opioid"),
        ("FOLFOX", "chemotherapy"),
        ("azilsartan", "antihypertensive"),
        ("malignant neoplasm of ascending colon", "colorectal cancer"),
    ],
)
def test_kinds(vocabulary, name, wider):
    assert wider in names(vocabulary, vocabulary.ancestors(vocabulary.find(name).id))


def test_open_sources_add_their_ids_and_not_their_loose_synonyms(vocabulary):
    assert {"ICD10:R11.0", "HP:0002018", "UMLS:C0027497"} <= set(vocabulary.find("nausea").xrefs)
    assert vocabulary.find("low body weight") != vocabulary.find("weight loss")
    assert not any(map(vocabulary.find, ["mild", "thyroid", "glucose", "left"]))


def test_everything_planted_in_the_demo_has_a_concept_of_its_own(vocabulary):
    planted = [name for cluster in truth.SYMPTOM_CLUSTERS.values() for name in cluster]
    planted += [each.name for each in (*truth.DISEASES, *truth.DRUGS)]
    assert len({vocabulary.find(name).id for name in planted}) == len(planted)


@pytest.mark.parametrize(
    ("system", "code", "title", "meant"),
    [
        ("ICD10", "C18.7", "Malignant neoplasm of sigmoid colon", {"colon cancer"}),
        ("http://hl7.org/fhir/sid/icd-10-cm", "e1165", None, {"type 2 diabetes"}),
        ("ICD-10-CM", "E11.42", "", {"type 2 diabetes", "diabetic neuropathy"}),
        ("ICD10", "R11.2", "", {"nausea", "vomiting"}),
        ("ICD10", "C17.0", "", {"malignant neoplasm of duodenum"}),
        ("ICD10", "Z00.00", "General examination", set()),
        ("ICD10PCS", "B2111ZZ", "", set()),
        ("ICD9", "4280", "", {"heart failure"}),
        ("ICD9CM", "250.00", "", {"type 2 diabetes"}),
        ("ICD9", "25001", "", {"type 1 diabetes"}),
        ("ICD9", "E8490", "", set()),
        ("http://snomed.info/sct", "44054006", "", {"type 2 diabetes"}),
        ("SNOMED", "1", "Osteoarthritis of knee (disorder)", {"knee osteoarthritis"}),
        ("SNOMED", "1", "Family history of asthma (situation)", set()),
        ("RxNorm", "1", "24 HR Metformin hydrochloride 500 MG Oral Tablet", {"metformin"}),
        ("NDC", "1", "Aspirin 81 MG / Omeprazole 40 MG", {"aspirin", "omeprazole"}),
        ("RxNorm Extension", "1", "Metformin 500 MG Oral Tablet", {"metformin"}),
        ("LOINC", "1", "Insulin", set()),
    ],
)
def test_codes(vocabulary, system, code, title, meant):
    found = vocabulary.concepts_for_code(system_named(system), code, title)
    assert names(vocabulary, found) == meant


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ST depression in V4.", set()),
        ("Stress test booked last fall.", set()),
        ("Left lateral decubitus position; bipolar cautery.", set()),
        ("Had her flu shot. Uses hearing aids.", set()),
        ("Sats 98% on RA.", set()),
        ("Inguinal hernia repair; locking screws; cold knife.", set()),
        ("No signs or symptoms of infection.", {"infection"}),
        ("Knee popping and locking.", {"joint clicking", "joint locking"}),
        ("An odd posture. Neuroleptic malignant syndrome.", {"neuroleptic malignant syndrome"}),
        ("White count is down from 30 to 15.", set()),
        ("Has hemorrhoid disease.", {"hemorrhoids"}),
        ("She reached 7 METS.", set()),
        ("Now has mets.", {"metastatic cancer"}),
        ("RA, on methotrexate.", {"rheumatoid arthritis", "methotrexate"}),
        ("PE: lungs clear.", set()),
        ("CTA to rule out PE.", {"pulmonary embolism"}),
    ],
)
def test_look_alikes_and_abbreviations(vocabulary, extractor, text, found):
    (mentions,) = extractor.extract_many([text])
    assert names(vocabulary, [mention.concept_id for mention in mentions]) == found


def test_wordings_group_and_unlike_things_stay_apart(extractor):
    assert synonym_faults(extractor, OWN_SYNONYMS)["which"] == ""


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("struggles to wee", "urinary retention"),
        ("issues with concentrating", "difficulty concentrating"),
        ("decline in appetite", "loss of appetite"),
        ("blood-stained phlegm", "hemoptysis"),
    ],
)
def test_phrases_that_say_the_same_are_swapped(vocabulary, variant, name):
    assert not any(variant in concept.synonyms for concept in listed_concepts())
    assert vocabulary.find(variant).name == name


def test_a_damaged_cache_is_built_again(vocabulary, tmp_path, monkeypatch):
    monkeypatch.setenv("CHARTGRAPH_CACHE", str(tmp_path))
    assert load_vocabulary() == vocabulary
    (entry,) = tmp_path.glob("vocabulary/*")
    entry.write_bytes(entry.read_bytes()[:1000])
    assert load_vocabulary() == vocabulary == pickle.loads(pickle.dumps(vocabulary))


def test_the_command_looks_up_wordings_and_codes():
    rows = command_rows("vocabulary", "250", "--kinds")
    assert rows[0]["concept"] == "diabetes"
    assert "type 1 diabetes" in [row["concept"] for row in rows]
    assert "nausea" in run_command("vocabulary", "nausae", ok=False).stderr
