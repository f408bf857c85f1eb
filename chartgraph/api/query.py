"""Run a saved query, or any Cypher."""

import difflib
import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from chartgraph.api import names
from chartgraph.api.query_remarks import explain
from chartgraph.api.runs import current_runs, require_study, warn_if_out_of_date
from chartgraph.cypher.graph import Graph, Table
from chartgraph.cypher.saved_queries import Parameter, SavedQuery, saved_queries
from chartgraph.errors import ChartgraphError

if TYPE_CHECKING:
    import pandas as pd

_READS_RESULTS = re.compile(r"CO_OCCURS|SIMILAR_TO|ASSOCIATED_WITH|RESEMBLES|CLUSTER|:GROUP", re.I)
_COMMITS_IN_PARTS = re.compile(r"\}\s*IN\b[\s\w$]*\bTRANSACTIONS\b", re.I)


class Typed(str):
    """A value from the command line, whose type is still to be worked out."""


def query(
    graph: Graph,
    name_or_cypher: str,
    params: Mapping[str, Any] | None = None,
    *,
    study: str = "all",
    recipe: str = "default",
    write: bool = False,
) -> "pd.DataFrame":
    """The rows of a saved query or of any Cypher, which may write only if `write` is set."""
    return query_table(graph, name_or_cypher, params or {}, study, recipe, write).frame()


def query_table(
    graph: Graph,
    name_or_cypher: str,
    params: Mapping[str, Any],
    study: str,
    recipe: str,
    write: bool,
) -> Table:
    if not name_or_cypher.strip():
        raise ChartgraphError("The query is empty. `chartgraph query` lists the saved ones.")
    scope = {"study": study, "recipe": recipe}
    if re.fullmatch(r"[\w-]+", name_or_cypher.strip()):
        return _run_saved(graph, _saved_query(name_or_cypher), scope, params)
    values = scope | {key: _guess_type(value) for key, value in params.items()}
    if write and _COMMITS_IN_PARTS.search(name_or_cypher):  # it may then stop halfway
        _run(graph, f"EXPLAIN {name_or_cypher}", values, write)  # a typo changes nothing
        graph.write("graph/next_revision")
    table = _run(graph, name_or_cypher, values, write)
    if write:
        graph.write("graph/next_revision")
    elif _READS_RESULTS.search(name_or_cypher) and graph.marker():
        warn_if_out_of_date(current_runs(graph, study))
    return table


def list_queries() -> Table:
    rows = [
        (saved.name, saved.title, " ".join(map(_example, _own_parameters(saved))))
        for saved in saved_queries().values()
    ]
    return Table(("name", "shows", "parameters"), rows)


def _run(graph: Graph, cypher: str, values: Mapping[str, Any], write: bool = False) -> Table:
    try:
        return graph.run(cypher, values, write)
    except OverflowError as error:
        raise ChartgraphError(
            "A parameter is too large a number for Neo4j. If it is text, such as an id, write it "
            "in double quotes."
        ) from error


def _saved_query(typed: str) -> SavedQuery:
    name = typed.strip().lower().replace("_", "-")
    if name not in saved_queries():
        close = difflib.get_close_matches(name, saved_queries(), cutoff=0.5)
        hint = f"Did you mean: {', '.join(close)}? " if close else ""
        raise ChartgraphError(
            f"No saved query is called {typed!r}. {hint}`chartgraph query` lists them."
        )
    return saved_queries()[name]


def _run_saved(
    graph: Graph, saved: SavedQuery, scope: Mapping[str, str], params: Mapping[str, Any]
) -> Table:
    known = [parameter.name for parameter in saved.parameters]
    if unknown := sorted(set(params) - set(known)):
        raise ChartgraphError(
            f"The query {saved.name} has no parameter {unknown[0]!r}. It takes: {', '.join(known)}."
        )
    given = {**scope, **params}
    require_study(graph, given["study"])
    values = {each.name: _value(graph, saved, each, given) for each in saved.parameters}
    if saved.searches_text:
        graph.ensure_text_index()
    table = _run(graph, saved.cypher, values)
    explain(graph, saved, table, given["study"], given["recipe"])
    return table


def _value(graph: Graph, saved: SavedQuery, parameter: Parameter, given: Mapping[str, Any]) -> Any:
    if parameter.name not in given:
        if parameter.kind:
            raise ChartgraphError(
                f"The query {saved.name} needs a value, as in --param {_example(parameter)}"
            )
        return parameter.example
    value = given[parameter.name]
    if isinstance(value, str):
        value = _as_type_of_example(parameter, value)
    if parameter.kind == "concept":
        return names.concept_wording(graph, value)
    if parameter.kind == "concepts":
        return [names.concept_wording(graph, name) for name in value]
    return names.patient_id(graph, str(value)) if parameter.kind == "patient" else value


def _as_type_of_example(parameter: Parameter, text: str) -> Any:
    wanted = type(parameter.example)
    if wanted is list:
        return [part.strip() for part in text.split(",") if part.strip()]
    try:
        return {"true": True, "false": False}[text.lower()] if wanted is bool else wanted(text)
    except (KeyError, ValueError) as error:
        raise ChartgraphError(
            f"{parameter.name} cannot be {text!r}. Write it as in --param {_example(parameter)}"
        ) from error


def _guess_type(value: Any) -> Any:
    """JSON where it reads back as typed, so 10 is a number while 007 and 153.10 are text."""
    if not isinstance(value, Typed):
        return value
    try:
        parsed = json.loads(value)
    except ValueError:
        return str(value)
    return str(value) if isinstance(parsed, float) and repr(parsed) != value else parsed


def _own_parameters(saved: SavedQuery) -> list[Parameter]:
    return [each for each in saved.parameters if each.name not in ("study", "recipe")]


def _example(parameter: Parameter) -> str:
    value = parameter.example
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return f'{parameter.name}="{text}"' if " " in text else f"{parameter.name}={text}"
