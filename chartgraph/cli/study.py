from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_frame
from chartgraph.messages import log

if TYPE_CHECKING:
    from chartgraph.api.study import StudyTables

app = typer.Typer(
    name="study", no_args_is_help=True, help="Choose the patients and notes to analyse."
)

Name = Annotated[str, typer.Argument(help="The study's name.")]
Repeated = list[str] | None
_MOST_CODES_SHOWN = 25


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning)


@app.command()
def define(
    name: Name,
    codes: Annotated[
        Repeated, _option("--codes", "CODES", "Patients with any of these: C18-C20,153-154.")
    ] = None,
    concept: Annotated[
        Repeated, _option("--concept", "NAME", "Patients whose notes or codes have it.")
    ] = None,
    where: Annotated[
        Repeated, _option("--where", "CONDITION", 'On an attribute: sex=F, "age>=18".')
    ] = None,
    exclude: Annotated[
        Repeated, _option("--exclude", "WHAT", "Leave out by codes, a name or a condition.")
    ] = None,
    index: Annotated[
        str | None,
        _option("--index", "CODES_OR_NAME", "Day 0: the first code or drug, or a date column."),
    ] = None,
    days: Annotated[
        str | None, _option("--days", "FIRST..LAST", "Notes on these days from the index: 0..365.")
    ] = None,
    note_type: Annotated[Repeated, _option("--note-type", "TYPE", "Notes of these types.")] = None,
    date_from: Annotated[
        str | None, _option("--from", "DATE", "Notes on or after 2024-01-31.")
    ] = None,
    date_to: Annotated[str | None, _option("--to", "DATE", "Notes on or before it.")] = None,
    flag: Annotated[
        Repeated, _option("--flag", "NAME=CODES_OR_NAME", "Derive an attribute: diabetes=E11.")
    ] = None,
    symptoms: Annotated[
        Path | None, _option("--symptoms", "FILE", "A table of the symptoms to count.")
    ] = None,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Define a cohort. Each --codes, --concept and --where must hold; a comma means "or"."""
    from chartgraph.api.study import define_study

    with options.open_graph(home, uri) as graph:
        tables = define_study(
            graph,
            name,
            codes=codes or (),
            concepts=concept or (),
            where=where or (),
            exclude=exclude or (),
            index=index,
            days=days,
            note_types=note_type or (),
            date_from=date_from,
            date_to=date_to,
            flags=flag or (),
            symptoms=symptoms,
        )
    _print_steps(tables, form)


@app.command("list")
def list_(
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """List the studies, with their sizes and results."""
    from chartgraph.api.study import list_studies

    with options.open_graph(home, uri) as graph:
        print_frame(list_studies(graph), form)


@app.command()
def show(
    name: Name,
    codes: Annotated[bool, typer.Option("--codes", help="Print every code matched.")] = False,
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Show what each criterion leaves, and colour Browser and Bloom by this study."""
    from chartgraph.api.study import show_study

    with options.open_graph(home, uri) as graph:
        tables = show_study(graph, name)
    if codes:
        print_frame(tables.codes, form)
    else:
        _print_steps(tables, form)


@app.command()
def drop(name: Name, home: options.HomeOption = None, uri: options.UriOption = None) -> None:
    """Remove a study and its results. Its patients and notes stay."""
    from chartgraph.api.study import drop_study

    with options.open_graph(home, uri) as graph:
        drop_study(graph, name)
    log.info(f"Dropped the study {name}.")


def _print_steps(tables: "StudyTables", form: options.Format) -> None:
    for criterion, codes in tables.codes.groupby("criterion", sort=False):
        log.info(f"Codes matched by '{criterion}':")
        for code in codes.head(_MOST_CODES_SHOWN).itertuples():
            log.info(f"  {code.system} {code.code}  {code.name}  (patients: {code.patients:,})")
        if len(codes) > _MOST_CODES_SHOWN:
            log.info(f"  and {len(codes) - _MOST_CODES_SHOWN:,} more: `study show` with --codes")
    print_frame(tables.steps, form)
