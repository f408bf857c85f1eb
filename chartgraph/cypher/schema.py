"""The graph model, declared once. Constraints, the manual, Browser and Bloom derive from it."""

from collections.abc import Mapping
from typing import NamedTuple

from chartgraph.statuses import RELATIONSHIP_OF

FORMAT = 1
COLOUR_LABELS = tuple(f"Colour{number}" for number in range(1, 13))


class Property(NamedTuple):
    type: str  # string, integer, float, boolean, date, time or list
    meaning: str


class Label(NamedTuple):
    name: str
    meaning: str
    caption: str
    properties: Mapping[str, Property]
    key: tuple[str, ...] = ()
    refines: str | None = None  # the label that every such node also has


class Relationship(NamedTuple):
    name: str
    starts: tuple[str, ...]
    end: str
    meaning: str
    properties: Mapping[str, Property]


def _properties(**described: str) -> dict[str, Property]:
    return {name: Property(*text.split(": ", 1)) for name, text in described.items()}


_STAMP = _properties(
    study="string: the study that was analysed",
    recipe="string: default or paper",
    run="string: the id of the Run that wrote it",
)
_INTERVAL = _properties(
    low="float: lower end of the 95% interval", high="float: upper end of the 95% interval"
)
_MENTION = _properties(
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

_CONCEPT = _properties(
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
        _properties(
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
        _properties(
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
        ),
        key=("id",),
    ),
    Label(
        "Encounter",
        "A visit or stay, with the other columns of its row",
        "start",
        _properties(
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
        _properties(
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
        "Study",
        "A cohort and its definition; `all` holds every note",
        "name",
        _properties(name="string: as given to `study define`"),
        key=("name",),
    ),
    Label(
        "Run",
        "The record of one analysis",
        "analysis",
        _properties(
            id="string: what its results carry as `run`",
            study="string: the study that was analysed",
            analysis="string: clusters, associations, patients, sentiment or review",
            recipe="string: default or paper",
            by="string: the attributes compared, or ''",
            revision="integer: the graph's revision; out of date once that moves on",
            vocabulary="string: the version of the vocabulary and rules",
            seed="integer: the random seed",
            settings="string: the settings, as JSON",
            versions="string: the versions of the software, as JSON",
            details="string: the data's size and the run's small tables, as JSON",
            finished="string: when, in UTC",
        ),
        key=("id",),
    ),
    Label(
        "Cluster",
        "Symptoms or diseases that travel together",
        "name",
        _properties(
            kind="string: symptom or disease",
            number="integer: from 1",
            name="string: made from its members",
            stability="float: how well it holds when patients are resampled, 0 to 1",
        )
        | _STAMP,
    ),
    Label(
        "Group",
        "The tone of one group's notes",
        "name",
        _properties(
            name="string: the attribute's value",
            score="float: how the patients are doing, higher being better",
            patients="integer: patients in the group",
        )
        | _INTERVAL
        | _STAMP,
    ),
    Label(
        "Chartgraph",
        "The one node that marks the database as chartgraph's",
        "format",
        _properties(
            format="integer: the version of this model",
            revision="integer: goes up when the data changes",
            vocabulary="string: the version of the vocabulary and rules that read the notes",
            sources="list: the sources of mentions",
            loading="boolean: set while a load is unfinished",
            shown="string: the study that colours the concepts",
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
        _properties(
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
    Relationship("HAS_RUN", ("Study",), "Run", "A current result of the study", {}),
    Relationship(
        "ENROLS",
        ("Study",),
        "Patient",
        "A patient of the study, with the attributes that it derives",
        _properties(index_date="date: the patient's day 0"),
    ),
    Relationship("INCLUDES", ("Study",), "Note", "A note of the study", {}),
    Relationship(
        "EMBEDS",
        ("Run",),
        "Concept",
        "A concept that the run analysed",
        _properties(embedding="list: its vector", patients="integer: patients who have it"),
    ),
    Relationship(
        "CO_OCCURS",
        ("Concept",),
        "Concept",
        "Two symptoms that come together; once a pair",
        _properties(
            notes="integer: notes that report both",
            patients="integer: patients who have both",
            expected="float: the count that chance would give",
            odds_ratio="float: above 1 where they come together more than by chance",
            q="float: the p-value, corrected for the number of pairs",
        )
        | _INTERVAL
        | _STAMP,
    ),
    Relationship(
        "SIMILAR_TO",
        ("Concept",),
        "Concept",
        "Concepts that keep the same company; once a pair",
        _properties(score="float: cosine of their vectors") | _STAMP,
    ),
    Relationship(
        "ASSOCIATED_WITH",
        ("Disease", "Medication"),
        "Symptom",
        "A symptom that goes with a disease or drug; not a cause",
        _properties(score="float: strength", patients="integer: patients who have both")
        | _INTERVAL
        | _STAMP,
    ),
    Relationship(
        "IN_CLUSTER",
        ("Concept",),
        "Cluster",
        "A member of a cluster",
        _properties(stability="float: how often it stays there when patients are resampled")
        | _STAMP,
    ),
    Relationship(
        "RESEMBLES",
        ("Patient",),
        "Patient",
        "One of a patient's nearest others",
        _properties(score="float: similarity, up to 1") | _STAMP,
    ),
)


def constraints() -> dict[str, str]:
    """The statement that makes each uniqueness constraint, by the constraint's name."""
    statements = {}
    for label in LABELS:
        if label.key:
            name = f"chartgraph_{label.name.lower()}"
            key = ", ".join(f"n.{part}" for part in label.key)
            statements[name] = (
                f"CREATE CONSTRAINT {name} IF NOT EXISTS "
                f"FOR (n:{label.name}) REQUIRE ({key}) IS UNIQUE"
            )
    return statements
