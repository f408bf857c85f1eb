import typer

from chartgraph.cli.export import bloom, browser, results

app = typer.Typer(name="export", help="Write files for other tools.", no_args_is_help=True)
for _module in (results, browser, bloom):
    app.add_typer(_module.app)
