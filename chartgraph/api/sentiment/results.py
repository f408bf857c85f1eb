"""Store a comparison in the graph, and read it back as tables and figures."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from chartgraph.analytics.sentiment.compare import GROUP_COLUMNS
from chartgraph.analytics.sentiment.groups import JOIN
from chartgraph.api.frames import records
from chartgraph.api.runs import Run, current_runs
from chartgraph.cypher.graph import Graph
from chartgraph.messages import log

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPER_COLUMNS = [
    *("group", "score", "low", "high", "patients", "words", "count_score"),
    *("equal_score", "equal_sd", "equal_min", "equal_max", "equal_count_score", "equal_count_sd"),
    *("equal_words", "complexity", "central_words"),
]
_DIFFERENCES_TOLD = 6


def write_groups(run: Run, groups: pd.DataFrame) -> None:
    named = groups.rename(columns={"group": "name"}).assign(number=range(1, len(groups) + 1))
    run.write("sentiment/write_groups", records(named))


def write_differences(run: Run, differences: pd.DataFrame, drivers: pd.DataFrame) -> None:
    drivers_of = dict(iter(drivers.groupby(["measure", "group", "other"])))
    rows = []
    for test in records(differences):
        group, other = test.pop("group"), test.pop("other")
        found = drivers_of.get((test["measure"], group, other), drivers[:0])
        test |= {
            "wordings": found["wording"].tolist(),
            "contributions": found["contribution"].tolist(),
            "more_in": found["more_in"].tolist(),
        }
        rows.append({"group": group, "other": other, "test": test})
    run.write("sentiment/write_differences", rows)


def write_examples(run: Run, examples: pd.DataFrame) -> None:
    run.write("sentiment/write_examples", records(examples))


def tell_differences(differences: pd.DataFrame, drivers: pd.DataFrame) -> None:
    if differences.empty:
        return
    reported = differences[differences["differs"]]
    if reported.empty:
        log.info("No difference between the groups is beyond chance.")
        return
    for pair in reported.nsmallest(_DIFFERENCES_TOLD, "q").itertuples():
        same = drivers[["measure", "group", "other"]] == [pair.measure, pair.group, pair.other]
        wordings = ", ".join(f'"{wording}"' for wording in drivers["wording"][same.all(axis=1)][:4])
        log.info(
            f"{pair.measure.capitalize()}, {pair.group} less {pair.other}: {pair.difference:+.3g} "
            f"({pair.low:.3g} to {pair.high:.3g}, q = {pair.q:.2g}), driven by {wordings}."
        )
    log.info(
        f"{len(reported)} of {len(differences)} tests show a difference. For all of them and the "
        "evidence: chartgraph query tone-differences, tone-words or tone-sentences."
    )


def _stored_groups(graph: Graph, run: str) -> pd.DataFrame:
    found = [row["found"] for row in graph.read("sentiment/groups", run=run)]
    return pd.DataFrame(found).rename(columns={"name": "group"})


def group_table(graph: Graph, run: str, recipe: str) -> pd.DataFrame:
    groups = _stored_groups(graph, run)
    if recipe == "paper":
        table = groups.reindex(columns=[*PAPER_COLUMNS, "reason"])
        return table.astype({"equal_words": "Int64", "complexity": "Int64"})
    table = groups.reindex(columns=GROUP_COLUMNS)
    tests = graph.frame("sentiment/differences", run=run)
    for measure, column in (("tone", "differs_from"), ("judging", "judging_differs_from")):
        reported = tests[(tests["measure"] == measure) & tests["differs"].astype(bool)]
        pairs = set(map(frozenset, reported[["group", "other"]].to_numpy()))
        table[column] = [
            [other for other in table["group"] if frozenset((name, other)) in pairs]
            for name in table["group"]
        ]
    return table.assign(reason=groups.get("reason"))


def _name(kind: str, run: dict[str, Any]) -> str:
    """Safe as a file's name, whatever the attribute is called."""
    by = "".join(letter if letter.isalnum() else "_" for letter in run["by"])
    return f"{kind}_by_{by}" if by else kind


def sentiment_tables(
    graph: Graph, study: str = "all", recipe: str = "default"
) -> dict[str, pd.DataFrame]:
    """The groups and differences of each stored comparison. They hold no text from a note."""
    tables = {}
    for run in current_runs(graph, study, "sentiment", recipe):
        groups = group_table(graph, run["id"], recipe)
        # These come from the notes themselves, and not from the lexicon.
        tables[_name("tone", run)] = groups.drop(columns="central_words", errors="ignore")
        if len(differences := graph.frame("sentiment/differences", run=run["id"])):
            tables[_name("tone_differences", run)] = differences
    return tables


def sentiment_figures(
    graph: Graph, study: str = "all", recipe: str = "default", newest_only: bool = False
) -> dict[str, "Figure"]:
    from chartgraph.views import sentiment as views
    from chartgraph.views.figure import journal_style, mark_out_of_date

    figures = {}
    for run in current_runs(graph, study, "sentiment", recipe)[: 1 if newest_only else None]:
        groups = _stored_groups(graph, run["id"])
        if "score" not in groups:
            continue
        levels = groups["group"].str.split(JOIN, expand=True, regex=False)
        levels.columns = run["by"].split(",")
        draw = views.paper_figures if recipe == "paper" else views.default_figures
        with journal_style():
            for kind, figure in draw(groups, levels).items():
                if run["out_of_date"]:
                    mark_out_of_date(figure)
                figures[_name(kind, run)] = figure
    return figures
