"""A methods paragraph with citations, written from the record of each run."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from chartgraph.statuses import OWN_SOURCE
from chartgraph.views.report.cohort import criterion_of, size_in_words
from chartgraph.views.report.parts import Cell, Findings, Run, Table, p_in_words

_CITATION = re.compile(r"\[@(\w+)\]")
_UNITS = {
    "patient": "across patients with charts of like size",
    "note": "within notes of the same patient",
    "day": "within days of the same patient's chart",
    "week": "within weeks of the same patient's chart",
    "month": "within 30-day spans of the same patient's chart",
    "form": "across survey forms",
}


def write_methods(findings: Findings) -> tuple[str, list[str]]:
    """The paragraph, and its references in the order in which it cites them."""
    sentences = [*_data(findings)]
    for analysis, describe in _DESCRIBERS.items():
        sentences += dict.fromkeys(describe(run) for run in findings.runs_of(analysis))
    text = " ".join(sentences)
    lines = Path(__file__).with_name("references.txt").read_text(encoding="utf-8").splitlines()
    references = dict(line.split("\t") for line in lines)
    cited = [key for key in dict.fromkeys(_CITATION.findall(text)) if key in references]
    for number, key in enumerate(cited, 1):
        text = text.replace(f"[@{key}]", f"[{number}]")
    return text, [references[key] for key in cited]


def record_table(findings: Findings) -> Table:
    rows = [
        [
            f"{run['analysis']} by {run['by']}" if run["by"] else run["analysis"],
            Cell(run["finished"][:10] + (", out of date" if run["out_of_date"] else ""), 0),
            "; ".join(map(_setting, {"seed": run["seed"], **run["settings"]}.items())),
            ", ".join(f"{package} {version}" for package, version in run["versions"].items()),
        ]
        for run in findings.runs
    ]
    columns = ["Analysis", "Run on", "Settings", "Software"]
    return Table("Record of the runs", columns, rows, ordered=True)


def _setting(item: tuple[str, object]) -> str:
    name, value = item
    return f"{name}={','.join(value) if isinstance(value, list) else value}"


def _data(findings: Findings) -> Iterator[str]:
    criteria = "; ".join(criterion_of(step) for step in findings.steps[1:])
    chosen = f", chosen by these criteria: {criteria}" if criteria else ""
    yield f"The study holds {size_in_words(findings)}{chosen}."
    readings = {
        (run["settings"]["source"], run["versions"]["chartgraph"], run.get("vocabulary"))
        for run in findings.runs
        if "source" in run["settings"]
    }
    for source, version, vocabulary in sorted(readings, key=str):
        yield (
            f"Symptoms, diseases and drugs were found by the dictionary and rules of chartgraph "
            f"{version} (vocabulary {vocabulary}), which mark each mention as present, absent, "
            "possible, conditional, historical or a relative's."
            if source == OWN_SOURCE
            else f"Findings were imported ({source}) and analysed with chartgraph {version}."
        )
    if findings.definition.get("symptoms"):
        yield "Symptoms were limited to a list set beforehand, with narrower ones rolled up."


def _clusters(run: Run) -> str:
    settings, details = run["settings"], run["details"]
    if run["recipe"] == "paper":
        return (
            "Symptom clusters followed SymptomGraph [@clusters_paper]: every mention that is not "
            "negated was counted, the graph of co-occurrence in notes was embedded by node2vec "
            f"[@node2vec] ({settings['dimensions']} dimensions, p = {settings['p']}, q = "
            f"{settings['q']}, {settings['epochs']:,} epochs), and the clustering with the highest "
            f"Dunn index was kept ({details['method']}; seed {run['seed']})."
        )
    structure = p_in_words(details["structure_p"])
    units = " and ".join(_UNITS[unit] for unit in details["weights"])
    return (
        f"For symptom clusters, only symptoms marked present were counted. Each pair's "
        f"co-occurrence {units} was compared with chance, and p-values were corrected for the "
        "false discovery rate [@fdr]. Clusters were sought only if a test showed "
        f"structure ({structure}), and their number was chosen from the data. "
        f"Stability is the mean Jaccard index over {settings['resamples']} resamples of the "
        f"patients [@stability] (seed {run['seed']}); central and bridging symptoms are those of "
        "highest strength within and between clusters [@bridges]. Patients with each cluster were "
        "compared with the rest by logistic regression, adjusted for their number of notes."
    )


def _associations(run: Run) -> str:
    settings = run["settings"]
    if run["recipe"] == "paper":
        return (
            "Associations followed the published method [@associations_paper]: skip-gram vectors "
            f"[@word2vec] (window {settings['window']}, {settings['dimensions']} dimensions), a "
            f"cosine of {settings['cosine']} or more, and k-means with k up to {settings['k']}."
        )
    return (
        "Each symptom was regressed on the diseases, drugs and history recorded within "
        f"{settings['window_days']} days of it and on the size of the chart, by ridge regression "
        "[@ridge], with the false discovery rate controlled [@fdr]. Diseases were grouped by the "
        "Louvain method [@louvain]."
    )


def _sentiment(run: Run) -> str:
    settings = run["settings"]
    by = f" by {run['by'].replace(',', ' and ')}" if run["by"] else ""
    if run["recipe"] == "paper":
        return (
            f"Sentiment{by} followed the published method [@sentiment_paper], with a CBOW model "
            f"[@word2vec] for each group, and again on samples of equal size over "
            f"{settings['equal_size_seeds']} seeds."
        )
    lexicon = "chartgraph's clinical" if settings["lexicon"] == ["clinical"] else "a custom"
    adjusted = ", ".join(settings["adjust"]).replace("_", " ") or "nothing"
    skipped = ["copied text"] * (not settings["keep_copied"])
    skipped += ["notes written at or after discharge or death"] * settings["by_outcome"]
    return (
        f"The tone of notes was scored with {lexicon} lexicon, read with negation, and "
        f"compared{by} with the patient as the unit, adjusting for {adjusted} and "
        "controlling the false discovery rate "
        f"[@fdr]{'; we left out ' if skipped else ''}{' and '.join(skipped)}."
    )


def _review(run: Run) -> str:
    markers = run["settings"]["markers"]
    return (
        f"The extraction was checked on a random sample of mentions, stratified by status, and of "
        f"whole notes (seed {run['seed']}; markers: {markers}), with Wilson score intervals."
    )


_DESCRIBERS: dict[str, Callable[[Run], str]] = {
    "clusters": _clusters,
    "associations": _associations,
    "sentiment": _sentiment,
    "review": _review,
}
