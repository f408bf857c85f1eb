"""Surveys, and other tools' mentions."""

import json
import logging

import pytest

from chartgraph.loaders.records import ImportedMention
from tests.loaders.reading import notes, reasons, records, refusal


def answers(path, **options):
    found = records(ImportedMention, survey=[path], **options)
    return " ".join(f"{each.concept}{'+' if each.status == 'present' else '-'}" for each in found)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,pain,middle\n1,0,1\n2,3,\n", "pain- middle+ pain+"),
        ("id,pain,itch\n1,0,99\n2,Refused,3\n", "pain- itch+"),
        ("id,age,sex,pain,itch\n1,7,1,1,2\n2,9,2,5,2\n", "pain- itch+ pain+ itch+"),
        ("id,pain,cough\n1,1,1\n2,4,0\n", "pain+ cough+ pain+ cough-"),
        ("pain,cough\n" + "1,1\n4,0\n" * 20, " ".join(["pain- cough+ pain+ cough-"] * 20)),
        ("id,pain,itch,remark\n1,Yes,None,fine\n2,no,Severe,\n", "pain+ itch- pain- itch+"),
    ],
)
def test_the_floor_of_the_scale_is_absent(saved, content, expected):
    assert answers(saved("s.csv", content)) == expected


def test_a_survey_says_what_it_assumed_and_can_be_told(saved, caplog):
    caplog.set_level(logging.INFO)
    path = saved("s.csv", "id,pain,itch\n1,1,3\n")
    answers(path)
    assert '1 or "no" is taken as "absent" for the items pain, itch' in caplog.text
    assert answers(path, survey_absent=0, survey_items=["Pain"]) == "pain+"
    assert "row 4" in refusal(survey=[saved("stray.csv", "id,pain\n1,0\n2,2\n3,two\n")])
    assert "--survey-absent" in refusal(survey=[saved("two.csv", "id,pain\n1,1\n2,2\n")])


def test_survey_rows_keep_their_ids(saved):
    before, after = (
        notes(survey=[saved("s.csv", f"id,date,pain,itch\n1,2024-03-25,{pain},0\n")])[0]
        for pain in (2, 3)
    )
    assert before.id == after.id and before.answers != after.answers and before.text is None
    alike = notes(survey=[saved("s.csv", "pain,itch\n0,1\n0,1\n")])
    assert len({note.patient_id for note in alike}) == 2


def test_a_table_of_mentions(saved):
    header = "note_id,patient_id,concept,type,status,negated\n"
    path = saved("m.csv", header + "1,a,Chest Pain,,,1\n1,a,Gout,dsyn,Past,\n1,a,CT,procedure,,\n")
    assert [each[4:8] for each in records(ImportedMention, mentions=[path])] == [
        ("imported:chest_pain", "Chest Pain", "symptom", "absent"),
        ("imported:gout", "Gout", "disease", "historical"),
    ]
    assert reasons(mentions=[path]).total() == 1
    assert "not a status" in refusal(mentions=[saved("m.csv", header + "1,a,Gout,,odd,\n")])


def found_by_metamap(path):
    return [
        (m.note_id, m.concept, m.status, m.start, m.end) for m in records(ImportedMention, path)
    ]


def test_fielded_metamap_negates_each_use(saved):
    path = saved(
        "n7.txt.out",
        'USER|MMI|5.1|Fever|C0015967|[sosy]|["Fever"-tx-3-"fever"-noun-1,'
        '"Fever"-tx-1-"fever, a-b"-noun-0]|TX|90/5;4/5|\n'
        "USER|MMI|3.4|Pain, Chest|C0008031|[fndg,sosy]|"
        '["Pain, Chest"-tx-2-"chest pain"-noun-0]|TX|[20/5,30/4]|C23\n'
        'USER|MMI|3.4|Cough|C0010200|[sosy]|["Cough"-tx-2-"cough"-noun-0,'
        '"Cough"-tx-2-"cough"-noun-1]|TX|[40/5],[50/5]|\n'
        'USER|MMI|3.4|Chest|C0817096|[blor]|["Chest"-tx-2-"chest"-noun-0]|TX|20/5|\n'
        "USER|AA|CP|chest pain|1|2|3|10|20:2\n",
    )
    assert found_by_metamap(path) == [
        ("n7", "Fever", "present", 4, 9),
        ("n7", "Fever", "absent", 90, 95),
        ("n7", "Pain, Chest", "present", 20, 34),
        ("n7", "Cough", "present", None, None),
        ("n7", "Cough", "absent", None, None),
    ]
    assert reasons(path).total() == 2
    assert "row 6" in refusal(saved("cut.out", path.read_text(encoding="utf-8") + "USER|MMI|3|Co"))


def test_metamap_json(saved):
    def candidate(name, start, negated):
        return {
            **{"CandidateCUI": name, "CandidatePreferred": name, "SemTypes": ["dsyn"]},
            **{"Negated": negated, "ConceptPIs": [{"StartPos": start, "Length": "4"}]},
        }

    mapping = {"MappingCandidates": [candidate("Gout", "0", "0"), candidate("Acne", "9", "1")]}
    utterance = {"PMID": "00000000", "Phrases": [{"Mappings": [mapping, mapping]}]}
    document = json.dumps({"AllDocuments": [{"Document": {"Utterances": [utterance]}}]})
    path = saved("n8.json", f"metamap --JSONf 2\n{document}\n{document.replace('00000000', 'n9')}")
    assert found_by_metamap(path)[:2] == [
        ("n8", "Gout", "present", 0, 4),
        ("n8", "Acne", "absent", 9, 13),
    ]
    assert found_by_metamap(path)[2][0] == "n9"


@pytest.mark.parametrize(
    ("cells", "statuses"),
    [
        ("Y,,", ["present"]),
        ("Y,past,Negation = false", ["historical"]),
        ("N,,Negation = true; Subject = patient", ["absent"]),
        ("N,,negation=false subject=family_member", ["family"]),
        ("N,,Rule_out = true", ["possible"]),
        ("N,,Conditional = true|Uncertain = false", ["conditional"]),
        ("N,,", []),
    ],
)
def test_note_nlp(saved, cells, statuses):
    header = "note_id,offset,lexical_variant,note_nlp_concept_id,"
    header += "term_exists,term_temporal,term_modifiers"
    path = saved("NOTE_NLP.csv", f"{header}\n1,10,fever,437663,{cells}\n1,0,odd,0,Y,,\n")
    found = records(ImportedMention, mentions=[path])
    assert [(m.status, m.concept_id, m.start, m.end) for m in found] == [
        (s, "omop:437663", 10, 15) for s in statuses
    ]
    assert reasons(mentions=[path]).total() == 2 - len(statuses)
