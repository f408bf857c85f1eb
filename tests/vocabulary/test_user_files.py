import copy
from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartgraph.api.load import load
from chartgraph.api.vocabulary import remember, remembered_files
from chartgraph.errors import ChartgraphError
from chartgraph.extraction import Extractor
from chartgraph.extraction.vocabulary import Concept
from chartgraph.extraction.vocabulary.build import add_user_sources
from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.curated import add_curated
from chartgraph.extraction.vocabulary.obo import read_obo
from chartgraph.extraction.vocabulary.user_files import sources_in
from chartgraph.server import Home
from tests.helpers import rows_of, write_csv

HEADER = "action,term,concept,type,parent,codes"
OBO = """format-version: 1.2

[Term]
id: X:1
name: disease

[Term]
id: X:2
name: Zorbo disease ! a comment
synonym: "zorbo\\Wfever" EXACT []
synonym: "zorbish" RELATED []
xref: ICD10CM:U99.1
is_a: X:1 {source="x"} ! disease
is_a: Y:404

[Term]
id: X:3
name: fatigue
exact_synonym: "zonked out" []

[Term]
id: X:4
name: gone thing
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


@pytest.fixture(scope="module")
def changed():
    """Our own concepts as some files change them; the open sources would only add time."""
    curated = Builder()
    add_curated(curated)

    def with_files(*paths):
        builder = Builder()
        vars(builder).update({key: copy.copy(value) for key, value in vars(curated).items()})
        builder._wordings = {key: [*terms] for key, terms in builder._wordings.items()}
        add_user_sources(builder, sources_in(paths))
        return builder.finish()

    return with_files


def table(tmp_path, *lines):
    return write_csv(tmp_path / "terms.csv", HEADER, [line.split(",") for line in lines])


def found(vocabulary, text):
    (mentions,) = Extractor(vocabulary).extract_many([text])
    return [vocabulary.concepts[mention.concept_id].name for mention in mentions]


def test_add_rename_merge_and_block(changed, tmp_path):
    vocabulary = changed(
        table(
            tmp_path,
            ",zonked,tiredness",
            "add,ZQ; zorbo rash,Zorbo disease,disease,skin infection,U99.1",
            "rename,shortness of breath,dyspnea",
            "merge,lethargy,fatigue",
            "Block,fall",
            "block,,tobacco use",
            "block,lightheaded",
            "add,lightheaded,feeling floaty,symptom",
        )
    )
    text = "Zonked, lethargic, SOB, lightheaded, dizzy. Two falls. Smoker. ZQ, not zq."
    assert found(vocabulary, text) == [
        *("fatigue", "fatigue", "dyspnea", "feeling floaty", "dizziness", "Zorbo disease")
    ]
    assert vocabulary.find("dyspnea").id == "cg:shortness_of_breath"
    assert "cg:infection" in vocabulary.ancestors("user:zorbo_disease")
    assert vocabulary.concepts_for_code("ICD10", "U991") == ["user:zorbo_disease"]
    assert vocabulary.version != changed().version


def test_merging_into_a_kind_of_itself_makes_no_circle(changed, tmp_path):
    vocabulary = changed(table(tmp_path, "merge,pain,knee pain"))
    parents = {concept.id: concept.parents for concept in vocabulary.concepts.values()}
    assert set(TopologicalSorter(parents).static_order()) == parents.keys()
    assert vocabulary.find("ache").name == "knee pain"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("delete,fever", "action must be"),
        ("merge,fatique,malaise", 'Did you mean "fatigue"'),
        ("rename,fever,chills", "use merge"),
        ("rename,fever", "new name"),
        ("add,zorb,,organ", "type must be"),
        ("add,,fever", "term is blank"),
        ("add,pain,,,knee pain", "kind of itself"),
        ("add,zorb,,disease,,787.02", "ICD9:787.02"),
    ],
)
def test_a_bad_row_is_named(changed, tmp_path, line, message):
    with pytest.raises(ChartgraphError, match=f"terms.csv.*2.*{message}"):
        changed(table(tmp_path, line))


def test_obo(changed, tmp_path):
    path = tmp_path / "mine.obo"
    path.write_text(OBO, encoding="utf-8-sig", newline="\r\n")
    vocabulary = changed(path)
    assert vocabulary.find("zorbo fever") == Concept(
        *("X:2", "zorbo disease", "disease", ("cg:disease",)),
        *(("zorbo disease", "zorbo fever"), ("X:2", "ICD10:U99.1")),
    )
    assert vocabulary.find("zonked out").id == "cg:fatigue"
    assert not any(map(vocabulary.find, ["zorbish", "gone thing", "part of"]))

    path.write_text(OBO.replace("name: disease", "name: disease\nis_a: X:2"), encoding="utf-8")
    with pytest.raises(ChartgraphError, match="circle"):
        changed(path)


@given(st.text('ab "\\!{[]', min_size=1).filter(lambda text: text == text.strip()))
def test_obo_escapes_are_undone(tmp_path_factory, text):
    escaped = "".join("\\" + letter if letter in '"\\!{' else letter for letter in text)
    path = tmp_path_factory.getbasetemp() / "escaped.obo"
    stanza = f'[Term]\nid: X:1\nname: {escaped} ! no\nsynonym: "{escaped}" EXACT []'
    path.write_text(stanza, encoding="utf-8")
    term = read_obo(path)["X:1"]
    assert (term.name, term.synonyms) == (text, [text])


def test_umls(changed, tmp_path):
    rows = [
        ("C1", "ENG", "S", "zorbo pox", "N"),
        ("C1", "ENG", "P", "Zorbo disease (disorder)", "N"),
        ("C1", "FRE", "P", "maladie de zorbo", "N"),
        ("C1", "ENG", "S", "zorbo plague", "O"),
        ("C2", "ENG", "P", "Married couple", "N"),
    ]
    wordings = tmp_path / "MRCONSO.RRF"
    wordings.write_text(
        "".join(
            f"{cui}|{language}|{status}|L|PF|S|Y|A||||SNOMEDCT_US|PT|77|{text}|0|{hidden}||\n"
            for cui, language, status, text, hidden in rows
        ),
        encoding="utf-8",
    )
    with pytest.raises(ChartgraphError, match="MRSTY"):
        changed(wordings)
    (tmp_path / "MRSTY.RRF").write_text("C1|T047|||||\nC2|T033|||||\n", encoding="utf-8")
    vocabulary = changed(tmp_path)
    assert vocabulary.concepts["UMLS:C1"].synonyms == ("zorbo disease", "zorbo pox")
    assert vocabulary.concepts_for_code("SNOMED", "77") == ["UMLS:C1"]
    assert "UMLS:C2" not in vocabulary.concepts

    home = Home(tmp_path / "home")
    remember(home, [wordings])
    remember(home, remembered_files(home))
    assert changed(*remembered_files(home)).version == vocabulary.version


def test_a_home_remembers_and_forgets_its_terms(graph, tmp_path):
    def reported():
        return rows_of(graph, "MATCH ()-[:REPORTS]->(concept) RETURN concept.name")

    terms = table(tmp_path, "add,zonked,fatigue")
    load(graph, write_csv(tmp_path / "a.csv", "note_id,text", [["a", "Well."]]), vocabulary=terms)
    terms.unlink()
    load(graph, write_csv(tmp_path / "b.csv", "note_id,text", [["b", "Feels zonked."]]))
    assert reported() == [("fatigue",)]
    with pytest.raises(ChartgraphError, match="--refresh"):
        load(graph, tmp_path / "a.csv", vocabulary=[])
    load(graph, vocabulary=[], refresh=True)
    assert reported() == remembered_files(Home(graph.home)) == []
