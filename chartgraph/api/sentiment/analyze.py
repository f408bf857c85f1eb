"""Pull the notes, score them, compare the groups, and store the result."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from chartgraph.analytics.sentiment.compare import Comparison, compare_groups
from chartgraph.analytics.sentiment.evidence import find_evidence
from chartgraph.analytics.sentiment.groups import DAY, FEWEST_PATIENTS, count_groups, make_groups
from chartgraph.analytics.sentiment.lexicon import Lexicon, clinical_lexicon, fingerprint
from chartgraph.analytics.sentiment.scoring import JUDGING_PER, Reading, Scorer
from chartgraph.analytics.sentiment.stays import is_outcome, states_outcome
from chartgraph.api.runs import Run, recorded_run, require_study
from chartgraph.api.sentiment import results
from chartgraph.api.sentiment.lexicon import read_lexicon
from chartgraph.api.sentiment.notes import NOTE_TYPE, Notes
from chartgraph.api.sentiment.texts import pages, read_tones
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError, NotEnoughDataError
from chartgraph.messages import log, progress

# What is compared when the user names nothing: the first that gives two groups.
USUAL_ATTRIBUTES = ("outcome", "sex")
NO_ADJUSTMENT = "none"
OPINION_LEXICON = "https://www.cs.uic.edu/~liub/FBS/sentiment-analysis.html"

Names = str | Sequence[str]


def analyze_sentiment(
    graph: Graph,
    by: Names = (),
    *,
    adjust: Names = (),
    study: str = "all",
    recipe: str = "default",
    seed: int = 0,
    lexicon: Path | str | Sequence[Path | str] = (),
    keep_copied: bool = False,
) -> pd.DataFrame:
    """A row for each group of `by`, which is one attribute or two.

    Writes `Note.tone`, and Group nodes with their COMPARED_WITH and HAS_EXAMPLE edges. The note
    type is held equal beside `adjust`, unless that holds "none".
    """
    by, adjust = _names(by), _names(adjust)
    paths = [Path(path) for path in ([lexicon] if isinstance(lexicon, Path | str) else lexicon)]
    _check_choices(by, adjust, recipe, paths)
    words = read_lexicon(paths) if paths else clinical_lexicon()
    require_study(graph, study)
    with graph.writing():
        notes = Notes(graph, study, [*(by or USUAL_ATTRIBUTES), *adjust])
        attributes = _frame(notes, by or _usual_attribute(notes))
        if len(attributes.columns) < len(by):
            raise ChartgraphError("--by names one attribute twice. Name it once, or two unlike.")
        settings = {
            "lexicon": [path.name for path in paths] or ["clinical"],
            "lexicon_version": fingerprint(words),
            "fewest_patients": FEWEST_PATIENTS,
        }
        label = ",".join(attributes.columns)
        with recorded_run(
            graph, "sentiment", study, recipe, by=label, seed=seed, settings=settings
        ) as run:
            if recipe == "paper":
                _follow_paper(run, notes, attributes, words, seed)
            else:
                held = _held_equal(notes, adjust, attributes)
                _compare(run, notes, attributes, held, Scorer(words), keep_copied, seed)
        return results.group_table(graph, run.id, recipe)


def _names(given: Names) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def _check_choices(by: list[str], adjust: list[str], recipe: str, lexicon: list[Path]) -> None:
    if recipe not in ("default", "paper"):
        raise ChartgraphError("The recipe is default or paper.")
    if len(by) > 2:
        raise ChartgraphError("--by takes one attribute or two. Hold others equal with --adjust.")
    if recipe == "paper" and adjust:
        raise ChartgraphError("The paper's recipe adjusts for nothing. Leave out --adjust.")
    if recipe == "paper" and not lexicon:
        raise NotEnoughDataError(
            "The paper's recipe needs Hu and Liu's opinion lexicon, which chartgraph may not ship. "
            f"It is published at {OPINION_LEXICON}. Unpack it, and run: "
            "chartgraph analyze sentiment --recipe paper --lexicon FOLDER"
        )


def _frame(notes: Notes, names: Sequence[str]) -> pd.DataFrame:
    columns = {values.name: values for values in map(notes.attribute, names)}
    return pd.DataFrame(columns, notes.table.index)


def _usual_attribute(notes: Notes) -> list[str]:
    for name in USUAL_ATTRIBUTES:
        if (values := notes.find(name)) is not None:
            open_notes = ~(states_outcome(notes.table) & is_outcome(name))
            patients = notes.table["patient"][open_notes].groupby(values).nunique()
            if (patients >= FEWEST_PATIENTS).sum() > 1:
                log.info(f"Comparing the tone of notes by {name}. Choose another with --by.")
                return [name]
    return []


def _held_equal(notes: Notes, adjust: list[str], attributes: pd.DataFrame) -> pd.DataFrame:
    names = [name for name in adjust if name.lower() != NO_ADJUSTMENT]
    asked = _frame(notes, names)
    if both := asked.columns.intersection(attributes.columns).tolist():
        log.info(f"Not adjusting for {', '.join(both)}, which is what the groups differ in.")
    types = notes.find(NOTE_TYPE)
    if names == adjust and types is not None and types.nunique(dropna=False) > 1:
        asked[NOTE_TYPE] = types
    return asked.drop(columns=attributes.columns, errors="ignore")


def _leave_out(run: Run, table: pd.DataFrame, reasons: dict[str, pd.Series]) -> pd.DataFrame:
    """Each note that is left out is counted once, under its first reason."""
    run.details["left_out"] = {}
    for reason, applies in reasons.items():
        if count := int(applies[table.index].sum()):
            log.info(f"Left out {count:,} notes {reason}.")
            run.details["left_out"][reason] = count
            table = table[~applies[table.index]]
    run.details |= {"notes": len(table), "patients": table["patient"].nunique()}
    return table


def _ungrouped(table: pd.DataFrame, attributes: pd.DataFrame) -> dict[str, pd.Series]:
    return {f"with no {' or no '.join(attributes.columns)}": table["group"].isna()}


def _compare(
    run: Run,
    notes: Notes,
    attributes: pd.DataFrame,
    held: pd.DataFrame,
    scorer: Scorer,
    keep_copied: bool,
    seed: int,
) -> None:
    table = notes.table.assign(group=make_groups(attributes))
    reading = read_tones(run.graph, table, scorer, keep_copied)
    table = table.join(reading.notes)
    by_outcome = any(map(is_outcome, attributes.columns))
    reasons = _ungrouped(table, attributes) | {
        "written at or after discharge or death": states_outcome(table) & by_outcome,
        "that hold no words of their own": table["tone"].isna(),
    }
    run.settings |= {"adjust": list(held), "keep_copied": keep_copied, "by_outcome": by_outcome}
    comparison = compare_groups(_leave_out(run, table, reasons), held)
    if len(held.columns):
        log.info(f"Held equal: {', '.join(held.columns)}.")
        _tell_tangled(comparison.groups, attributes, held)

    drivers, examples = _evidence(comparison, reading, scorer, seed)
    results.write_groups(run, _with_emptied(comparison.groups, table, reasons))
    results.write_differences(run, comparison.differences, drivers)
    results.write_examples(run, examples.assign(node=table["node"][examples["note"]].to_numpy()))
    results.tell_differences(comparison.differences, drivers)


def _tell_tangled(groups: pd.DataFrame, attributes: pd.DataFrame, held: pd.DataFrame) -> None:
    alone = groups["group"][groups["stratum"].notna() & groups["score"].isna()]
    if len(alone):
        by, equal = ",".join(attributes.columns), " and ".join(held.columns)
        log.warning(
            f"No score for {by} {', '.join(alone)}: no other group has notes of the same {equal}, "
            f"so a difference could come from that alone. To score every group, add --adjust none, "
            f"and report that {equal} was not held equal."
        )


def _with_emptied(
    groups: pd.DataFrame, table: pd.DataFrame, reasons: dict[str, pd.Series]
) -> pd.DataFrame:
    """A group that lost all its notes still has its row."""
    every = groups.set_index("group").reindex(count_groups(table).index)
    for name in every.index[every["notes"].isna()]:
        causes = [why for why, applies in reasons.items() if applies[table["group"] == name].any()]
        every.loc[name, "reason"] = f"it has only notes {' or '.join(causes)}"
    counts = every[["patients", "notes", "words"]].fillna(0).astype(int)
    return every.assign(**counts).reset_index()


def _evidence(
    comparison: Comparison, reading: Reading, scorer: Scorer, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    drivers, examples = zip(
        find_evidence(comparison, "tone", reading.news, 1, scorer.wording, seed),
        find_evidence(comparison, "judging", reading.judging, JUDGING_PER, scorer.wording, seed),
        strict=True,
    )
    return pd.concat(drivers, ignore_index=True), pd.concat(examples, ignore_index=True)


def _follow_paper(
    run: Run, notes: Notes, attributes: pd.DataFrame, lexicon: Lexicon, seed: int
) -> None:
    from chartgraph.analytics.sentiment import paper  # gensim is slow to import

    if not {"good", "bad"} <= set(lexicon.values()):
        raise ChartgraphError("The paper's recipe needs both word lists: give --lexicon twice.")
    table = notes.table.assign(group=make_groups(attributes))
    reasons = _ungrouped(table, attributes)
    if DAY in attributes and attributes[DAY].dtype == float:
        reasons[f"from after day {paper.LAST_DAY}"] = attributes[DAY] > paper.LAST_DAY
    table = _leave_out(run, table, reasons)
    if table.empty:
        raise NotEnoughDataError("No note is left to compare. Choose another attribute.")
    run.settings |= {**paper.CBOW, "equal_size_seeds": paper.EQUAL_SIZE_SEEDS}
    texts = paper.Texts((row[1] for page in pages(run.graph, table) for row in page), lexicon)
    with progress("Training a model for each group", 1) as advance:
        results.write_groups(run, paper.run_recipe(table, texts, seed, advance))
    log.info(
        "The paper's score and complexity move with a group's size alone. Compare groups by "
        "equal_score, and only where they lie well apart for their equal_sd."
    )
