"""What studies and analyses write."""

from chartgraph.cypher.schema.parts import Label, Relationship, described

_STAMP = described(
    study="string: the study that was analysed",
    recipe="string: default or paper",
    run="string: the id of the Run that wrote it",
)
_INTERVAL = described(
    low="float: lower end of the 95% interval", high="float: upper end of the 95% interval"
)
_ASSOCIATION = (
    described(
        score="float: the added chance that a day's notes give the symptom; paper: cosine",
        patients="integer: patients who have both",
        q="float: the p-value, corrected for the number of pairs",
        supported="boolean: whether it is beyond chance",
    )
    | _INTERVAL
    | _STAMP
)

LABELS = (
    Label(
        "Study",
        "A cohort and its definition; `all` holds every note",
        "name",
        described(
            name="string: as given to `study define`",
            codes="list: its --codes options, as typed",
            concepts="list: its --concept options, as typed",
            exclude="list: its --exclude options, as typed",
            where="list: its --where options, as typed",
            note_types="list: its --note-type options, as typed",
            flags="list: its --flag options, as typed",
            index="string: what gives each patient's day 0",
            days="string: the days from it that notes may have",
            date_from="string: the first date that notes may have",
            date_to="string: the last",
            symptoms="list: the symptoms chosen",
            counts_as="list: what each of them is counted under",
            steps="string: what each criterion leaves, as JSON",
            matched_codes="string: the codes that it matched, as JSON",
            patients_by_month="list: for `all`, patients with a note in each month of their chart",
            revision="integer: the graph's revision when those were counted",
            unfinished="boolean: set while its members are being written",
        ),
        key=("name",),
    ),
    Label(
        "Run",
        "The record of one analysis",
        "analysis",
        described(
            id="string: what its results carry as `run`",
            study="string: the study that was analysed",
            analysis="string: such as clusters, associations or sentiment",
            recipe="string: default or paper",
            by="string: the attributes compared, or ''",
            revision="integer: the graph's revision; out of date once that moves on",
            vocabulary="string: the version of the vocabulary and rules",
            seed="integer: the random seed",
            settings="string: the settings, as JSON",
            versions="string: the versions of the software, as JSON",
            details="string: the data's size and the run's small tables, as JSON",
            notice="string: OUT OF DATE, once it is",
            finished="string: when, in UTC",
        ),
        key=("id",),
    ),
    Label(
        "Cluster",
        "Symptoms or diseases that travel together",
        "name",
        described(
            kind="string: symptom or disease",
            number="integer: from 1",
            name="string: made from its members",
            stability="float: how well it holds when patients are resampled, 0 to 1",
            patients="integer: patients who have it",
        )
        | _STAMP,
    ),
    Label(
        "Group",
        "The tone of one group's notes",
        "name",
        described(
            name="string: the attribute's value",
            score="float: how the patients are doing, higher being better",
            patients="integer: patients in the group",
            number="integer: its place in the table",
            notes="integer: notes read",
            words="integer: words read",
            reason="string: why it has no score",
            stratum="integer: scores compare only within one",
            judging="float: sentences in 100 that judge the patient",
            judging_low="float: lower end of its interval",
            judging_high="float: upper end of its interval",
            count_score="float: paper: the baseline from counts",
            equal_words="integer: paper: the size of the equal samples",
            equal_score="float: paper: the mean score at that size",
            equal_sd="float: paper: its spread over seeds",
            equal_min="float: paper: its least",
            equal_max="float: paper: its greatest",
            equal_count_score="float: paper: the baseline at that size",
            equal_count_sd="float: paper: its spread over seeds",
            complexity="integer: paper: the best number of word clusters",
            central_words="list: paper: the words nearest the centre",
            explained="list: paper: the variance that each PCA axis explains",
            pca_x="list: paper: the words' x in the PCA map",
            pca_y="list: paper: the words' y in the PCA map",
            tsne_x="list: paper: the words' x in the t-SNE map",
            tsne_y="list: paper: the words' y in the t-SNE map",
            tsne_cluster="list: paper: the words' clusters",
        )
        | _INTERVAL
        | _STAMP,
    ),
)

RELATIONSHIPS = (
    Relationship("HAS_RUN", ("Study",), "Run", "A current result of the study", {}),
    Relationship(
        "ENROLS",
        ("Study",),
        "Patient",
        "A patient of the study, with the attributes that it derives",
        described(
            index_date="date: the patient's day 0",
            age="float: at the index, or else at the first note",
        ),
    ),
    Relationship("INCLUDES", ("Study",), "Note", "A note of the study", {}),
    Relationship(
        "EMBEDS",
        ("Run",),
        "Concept",
        "A concept that the run analysed",
        described(
            embedding="list: its vector",
            patients="integer: patients who have it",
            notes="integer: notes that report it",
            wordings="list: its commonest wordings in them",
        ),
    ),
    Relationship(
        "CO_OCCURS",
        ("Concept",),
        "Concept",
        "Two symptoms that come together; once a pair",
        described(
            notes="integer: notes that report both",
            patients="integer: patients who have both",
            unit="string: what is counted next: patient, note, day, week, month or form",
            observed="integer: units that hold both, without copied mentions",
            correlation="float: beyond chance; in a survey, Spearman's",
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
        described(score="float: cosine of their vectors") | _STAMP,
    ),
    Relationship(
        "ASSOCIATED_WITH",
        ("Disease", "Medication"),
        "Symptom",
        "A symptom that goes with a disease or drug; not a cause",
        _ASSOCIATION
        | described(
            before="integer: patients who had the symptom before the drug",
            after="integer: patients in whom it was new after the drug",
            order="string: before, after or unclear",
        ),
    ),
    Relationship(
        "FAMILY_ASSOCIATED_WITH",
        ("Disease",),
        "Symptom",
        "A symptom that goes with a relative's having the disease",
        _ASSOCIATION,
    ),
    Relationship(
        "SOCIAL_ASSOCIATED_WITH",
        ("Concept",),
        "Symptom",
        "A symptom that goes with tobacco, alcohol and the like",
        _ASSOCIATION,
    ),
    Relationship(
        "COMPARED_WITH",
        ("Group",),
        "Group",
        "A difference between two groups; once a pair and measure",
        described(
            measure="string: tone or judging",
            difference="float: the first group's less the second's",
            p="float: the p-value",
            q="float: the same, corrected for the number of pairs",
            differs="boolean: whether it is beyond chance",
            wordings="list: the lexicon's phrases that drive it",
            contributions="list: what each adds",
            more_in="list: the group that has more of each",
        )
        | _INTERVAL
        | _STAMP,
    ),
    Relationship(
        "HAS_EXAMPLE",
        ("Group",),
        "Note",
        "A sentence that holds a driving phrase",
        described(
            measure="string: tone or judging",
            wording="string: the phrase",
            sign="integer: 1 for good news, -1 for bad",
            start="integer: where the sentence starts",
            end="integer: where it ends",
        )
        | _STAMP,
    ),
    Relationship(
        "IN_CLUSTER",
        ("Concept",),
        "Cluster",
        "A member of a cluster",
        described(
            stability="float: how often it stays there when patients are resampled",
            centrality="float: its summed correlation with its own cluster",
            bridging="float: the same with other clusters",
            bridge="boolean: among the top fifth by bridging",
        )
        | _STAMP,
    ),
    Relationship(
        "RESEMBLES",
        ("Patient",),
        "Patient",
        "One of a patient's nearest others",
        described(score="float: similarity, up to 1") | _STAMP,
    ),
)
