import pytest

from benchmarks.status_cases import marked_cases
from chartgraph.extraction import sentence_around
from chartgraph.extraction.rulebook import PRECEDENCE, load_rulebook

CASES = list(marked_cases())


def findings(extractor, text):
    (mentions,) = extractor.extract_many([text])
    concepts = extractor.vocabulary.concepts
    return [(text[m.start : m.end], concepts[m.concept_id].name) for m in mentions]


@pytest.mark.parametrize("kind", sorted({case.kind for case in CASES} - {"known_misses"}))
def test_statuses(extractor, kind):
    cases = [case for case in CASES if case.kind == kind]
    found = extractor.extract_many(case.text for case in cases)
    failed = {
        case.text: mentions
        for case, mentions in zip(cases, found, strict=True)
        if not case.passes([(m.start, m.end, m.status) for m in mentions])
    }
    assert failed == {}


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("NEGATIVE  FOR\nfever.", "negative for"),
        ("Fever: no", "no"),
        ("Family history:\n- asthma", "family history"),
        ("Zofran-like drugs p.r.n. nausea", "p.r.n"),
        ("Mild fever.", ""),
    ],
)
def test_a_mention_keeps_its_cue(extractor, text, cue):
    assert extractor.extract_many([text])[0][-1].cue == cue


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("neck and back pain", [("neck", "neck pain"), ("back pain", "back pain")]),
        ("pain in the left knee", [("pain in the left knee", "knee pain")]),
        ("pain in the back of the knee", [("pain in the back of the knee", "knee pain")]),
        ("pain in the afternoon", [("pain", "pain")]),
        ("ankles are very swollen", [("ankles are very swollen", "ankle swelling")]),
        (
            "pain and swelling of a knee",
            [("pain", "knee pain"), ("swelling of a knee", "knee swelling")],
        ),
        ("surgery on her neck and back pain", [("back pain", "back pain")]),
        ("weight loss or gain", [("weight loss", "weight loss"), ("gain", "weight gain")]),
        ("sores on the back", [("sores", "skin lesion")]),
        ("a sore on his foot", [("sore", "skin lesion")]),
        ("has been sick for a week", []),
        ("has been sick twice", [("been sick", "vomiting")]),
        ("walks in order to lose weight", []),
        ("BP fell to 80. Skin feels warm and dry. Sputum cultures sent.", []),
        ("Strong cough, localizes to pain. Apnea alarm set. MS changes overnight.", []),
        ("N/V/D", [("N", "nausea"), ("V", "vomiting"), ("D", "diarrhea")]),
        ("abdomen soft, n/t", []),
        ("lost about 10 lbs", [("lost about 10 lbs", "weight loss")]),
        ("blood in her stools", [("blood in her stools", "blood in stool")]),
        ("diarrhoea, pnuemonia", [("diarrhoea", "diarrhea"), ("pnuemonia", "pneumonia")]),
        ("in addition, a pending injection", []),
        ("Dr. [**Last Name (Parkinson disease) 12**]", []),
    ],
)
def test_wordings_find_their_concept(extractor, text, expected):
    assert findings(extractor, text) == expected


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Well. Dr. Lee saw a rash on\nthe arm. Home.", "Dr. Lee saw a rash on\nthe arm."),
        ("No fever\nNew rash\nNo cough", "New rash"),
    ],
)
def test_the_sentence_around_a_mention(text, sentence):
    start, end = sentence_around(text, text.index("rash"), text.index("rash") + 4)
    assert text[start:end] == sentence


def test_every_rule_can_fire():
    rules = load_rulebook()
    every = {*rules.cues.values(), *rules.headings.values()}
    groups = {group.name for rule in every for group in (rule, rule.also) if group}
    for rule in every:
        assert rule.status in {"", *PRECEDENCE}
        assert rule.ends | rule.hides <= {*PRECEDENCE, *groups}
        if "after" in rule.when and rule.when != "after a mention":
            assert rule.when.split()[-1] in groups
    assert {word for phrase in rules.cues for word in phrase}.isdisjoint(rules.words["idle"])
