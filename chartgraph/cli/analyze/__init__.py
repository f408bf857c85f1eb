from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.analyze import associations, clusters, patients, sentiment
from chartgraph.cli.output import print_first_rows, print_rows
from chartgraph.errors import ChartgraphError

_ROWS_OF_EACH = 12

app = typer.Typer(name="analyze")
for _module in (clusters, associations, patients, sentiment):
    app.add_typer(_module.app)


@app.callback(invoke_without_command=True)
def analyze(
    context: typer.Context,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help="Each recipe has its own if unsaid.")
    ] = None,
    source: options.SourceOption = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Run one analysis or, with none named, all that the data allows."""
    if named := context.invoked_subcommand:
        if any(context.params[each.name or ""] != each.default for each in context.command.params):
            raise ChartgraphError(f"Put the options after the name: chartgraph analyze {named} ...")
        return
    from chartgraph.api.analyze import analyze as analyze_all

    with options.open_graph(home, uri) as graph:
        tables = analyze_all(graph, study, recipe.value, seed, source)
    if form is not options.Format.table:
        print_rows(("analysis", "rows"), [(name, len(rows)) for name, rows in tables.items()], form)
        return
    for name, table in tables.items():
        print(f"\n{name.capitalize()}", flush=True)
        print_first_rows(table, form, _ROWS_OF_EACH, f"`analyze {name} --format csv`")
