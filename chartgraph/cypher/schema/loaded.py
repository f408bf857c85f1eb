"""What a load writes."""

from chartgraph.cypher.schema.parts import Label, Relationship, described
from chartgraph.statuses import RELATIONSHIP_OF

_MENTION = described(
    source="string: chartgraph, or the tool or survey that it was imported from",
    count="integer: mentions in this note",
    fresh="integer: mentions that were not copied from an earlier note",
    starts="list: where each mention starts in the note's text, in characters",
    ends="list: where each mention ends",
    cues="list: the words that decided each mention's status, or ''",
    copied="list: whether each mention was copied",
    grade="float: a survey's answer",
)
_STATUS_MEANINGS = {
    "present": "The patient has it now: c/o nausea",
    "absent": "Negated or resolved: no fever",
    "possible": "Suspected: r/o pneumonia",
    "conditional": "Hypothetical: ondansetron prn nausea; call if fever",
    "historical": "In the past: had migraines as a child",
    "family": "Someone else's: mother had breast cancer",
}

_CONCEPT = described(
    id="string: stable between releases",
    name="string: what a clinician would call it",
    type="string: symptom, disease or medication",
    synonyms="list: its name, id and wordings, in lower case",
    xrefs="list: its ids in ICD-10, ICD-9, HPO and UMLS",
    tags="list: such as chronic, social or vague",
    cluster="integer: its cluster's number in the shown study",
    cluster_name="string: its cluster's name in the shown study",
    patients="integer: patients who have it in the shown study",
    embedding="list: its vector in the shown study",
)

LABELS = (
    Label(
        "Patient",
        "A patient, with the other columns of their row",
        "id",
        described(
            id="string: as in the source",
            sex="string: F, M, or as written",
            birth_date="date: as in the source",
            birth_year="integer: where the source gives only a year",
        ),
        key=("id",),
    ),
    Label(
        "Note",
        "A note or a survey row, with the other columns of its row",
        "date",
        described(
            id="string: as in the source, or made from the content",
            date="date: as in the source",
            time="time: its clock time",
            type="string: the kind of note",
            text="string: exactly as in its cell",
            source="string: the format that it came in",
            encounter_id="string: the encounter that the source names",
            length="integer: characters of text",
            copied_spans="list: start and end of each passage carried forward",
            fingerprint="string: a hash of the row, to skip it when loaded again",
            tone="float: how the patient is doing, higher being better",
            unassigned="boolean: named only by mentions, with no patient",
        ),
        key=("id",),
    ),
    Label(
        "Encounter",
        "A visit or stay, with the other columns of its row",
        "start",
        described(
            id="string: as in the source",
            start="date: first day",
            end="date: last day",
            start_time="time: clock time of the start",
            end_time="time: clock time of the end",
            outcome="string: such as died or survived",
        ),
        key=("id",),
    ),
    Label(
        "Code",
        "A coded diagnosis, procedure, drug or lab test",
        "code",
        described(
            system="string: such as ICD10, ICD9 or SNOMED",
            code="string: ICD codes have their dot",
            name="string: as in the source",
            kind="string: diagnosis, procedure, drug or lab",
        ),
        key=("system", "code"),
    ),
    Label("Concept", "What notes mention and codes mean", "name", _CONCEPT, key=("id",)),
    Label("Symptom", "A symptom, sign or behaviour", "name", _CONCEPT, refines="Concept"),
    Label("Disease", "A disease", "name", _CONCEPT, refines="Concept"),
    Label("Medication", "A drug, drug class or regimen", "name", _CONCEPT, refines="Concept"),
    Label(
        "Chartgraph",
        "The one node that marks the database as chartgraph's",
        "format",
        described(
            format="integer: the version of this model",
            revision="integer: goes up when the data changes",
            vocabulary="string: the version of the vocabulary and rules that read the notes",
            sources="list: the sources of mentions",
            loading="boolean: set while a load is unfinished",
            shown="string: the study that colours the concepts",
            demo="boolean: set where the graph holds the synthetic cohort",
        ),
        # No stored node has it: see Graph.writing.
        key=("lock",),
    ),
)

RELATIONSHIPS = (
    Relationship("HAS_NOTE", ("Patient",), "Note", "A patient's note", {}),
    Relationship("HAS_ENCOUNTER", ("Patient",), "Encounter", "A patient's visit or stay", {}),
    Relationship("DURING", ("Note",), "Encounter", "The encounter that a note belongs to", {}),
    Relationship(
        "HAS_CODE",
        ("Patient",),
        "Code",
        "One recording of a code",
        described(
            date="date: as in the source",
            encounter_id="string: the encounter that the source names",
            value="float: a lab result; a string where it is not a number",
            unit="string: the result's unit",
        ),
    ),
    *(
        Relationship(name, ("Note",), "Concept", _STATUS_MEANINGS[status], _MENTION)
        for status, name in RELATIONSHIP_OF.items()
    ),
    Relationship("IS_A", ("Concept",), "Concept", "A kind of; for a drug, its class", {}),
    Relationship("MEANS", ("Code",), "Concept", "The concept that a code stands for", {}),
)
