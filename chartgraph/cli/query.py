from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_rows
from chartgraph.errors import ChartgraphError

app = typer.Typer()


@app.command()
def query(
    name_or_cypher: Annotated[
        str | None, typer.Argument(help="Leave it out to list the saved queries.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A parameter; may be repeated.")
    ] = None,
    study: options.StudyOption = "all",
    recipe: options.RecipeOption = options.Recipe.default,
    write: Annotated[bool, typer.Option("--write", help="Let Cypher change the graph.")] = False,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Run a saved query, or any Cypher."""
    options.import_driver_quickly()
    from chartgraph.api.query import Typed, list_queries, query_table

    if name_or_cypher is None:
        print_rows(*list_queries(), form)
        return
    if name_or_cypher.startswith("draw-") and form is options.Format.table:
        raise ChartgraphError(
            "The draw- queries make pictures in Browser: run `chartgraph db open`. "
            "For their nodes and edges as data, add --format json."
        )
    params = options.pairs("--param", param)
    with options.open_graph(home, uri) as graph:
        typed = {key: Typed(value) for key, value in params.items()}
        print_rows(*query_table(graph, name_or_cypher, typed, study, recipe.value, write), form)
