"""What to say beside a saved query's rows: why there are none, and which could be chance."""

from chartgraph.api.runs import current_runs, warn_if_out_of_date
from chartgraph.commands import command_for
from chartgraph.cypher.graph import Graph, Table
from chartgraph.cypher.saved_queries import SavedQuery
from chartgraph.messages import log

_NEEDS = {
    **dict.fromkeys(
        ["after-drug", "before-diagnosis", "comes-first", "prevalence-by-month"], "dates"
    ),
    **dict.fromkeys(["search-notes", "tone-over-time"], "text"),
    "uncoded": "diagnoses",
}
_LACKING = {
    "dates": "No note has a date, which this needs. Load the notes with --column date=HEADER.",
    "text": "No note has text, which this needs.",
    "diagnoses": "No diagnosis codes are loaded, which this needs. Load them with --codes.",
}
_NO_PAIR = "No symptom is more likely beside it, in two or more patients."
_NO_DIFFERENCE = "No groups were found to differ. See the query tone-by-group."
_WHY_EMPTY = {
    "after-drug": "No note reports a symptom or disease in those days after it. Try more days.",
    "before-diagnosis": "No note reports anything in those days before it. Try more days.",
    "clusters": "The analysis found no clusters: there are too few patients, or only chance.",
    "comes-first": "No patient has dated notes that report two of these.",
    "disease-clusters": "The analysis found no diseases that keep the same company.",
    "diseases-for": "No disease makes any of these more likely, in two or more patients.",
    "first-and-last": "No note of the study reports it. A denied or suspected one does not count.",
    "goes-with": "Nothing comes with it beyond chance, or too few patients have it to tell.",
    "search-notes": "No note of the study holds all of these words.",
    "sentences": "No patient of the study has both within those days.",
    "similar-concepts": "Nothing keeps the same company, or too few patients have it to tell.",
    "similar-patients": "The patient is not in the study, or has nothing in common with another.",
    "symptoms-of": _NO_PAIR,
    "symptoms-with-drug": _NO_PAIR,
    "symptoms-with-history": _NO_PAIR,
    "tone-differences": "No groups were compared. Choose some with: analyze sentiment --by",
    "tone-sentences": _NO_DIFFERENCE,
    "tone-words": _NO_DIFFERENCE,
    "uncoded": "Every patient whose notes report it has a code for it.",
}


def explain(graph: Graph, saved: SavedQuery, table: Table, study: str, recipe: str) -> None:
    causes = []
    for analysis in saved.analyses:
        runs = current_runs(graph, study, analysis, recipe)
        warn_if_out_of_date(runs)
        if not runs and not table.rows:
            command = command_for(analysis, study, recipe)
            causes.append(f"There is no such result yet. Run: {command}")
    if (needed := _NEEDS.get(saved.name)) and not graph.read("query/holdings")[0][needed]:
        causes.append(_LACKING[needed])
    for cause in causes:
        log.warning(cause)
    if not (causes or table.rows) and saved.name in _WHY_EMPTY:
        log.info(_WHY_EMPTY[saved.name])
    _point_out_chance(table)


def _point_out_chance(table: Table) -> None:
    if "supported" not in table.columns:
        return
    column = list(table.columns).index("supported")
    # The paper's recipe tests nothing, and leaves the column blank.
    if doubtful := sum(row[column] in (False, []) for row in table.rows):
        log.info(f"{doubtful} of {len(table.rows)} rows are not supported: they could be chance.")
