"""Options that several commands share."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chartgraph.errors import ChartgraphError

if TYPE_CHECKING:
    from chartgraph.cypher.graph import Graph


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class Recipe(StrEnum):
    default = "default"
    paper = "paper"


class FigureFormat(StrEnum):
    png = "png"
    svg = "svg"
    pdf = "pdf"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="The database's folder (or CHARTGRAPH_HOME)."),
]
UriOption = Annotated[
    str | None,
    typer.Option("--uri", metavar="URI", help="Your own Neo4j server (or CHARTGRAPH_URI)."),
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the table.")
]
StudyOption = Annotated[str, typer.Option("--study", metavar="NAME", help="The study to use.")]
RecipeOption = Annotated[
    Recipe, typer.Option("--recipe", case_sensitive=False, help="Ours, or the published method.")
]
SeedOption = Annotated[
    int, typer.Option("--seed", min=0, max=2**32 - 1, help="The same seed gives the same result.")
]
SourceOption = Annotated[
    str | None,
    typer.Option("--source", metavar="NAME", help="Whose mentions to read, if there are several."),
]
FiguresOption = Annotated[
    Path | None, typer.Option("--figures", metavar="DIR", help="Save the figures in this folder.")
]
FigureFormatOption = Annotated[
    FigureFormat, typer.Option("--figure-format", case_sensitive=False, help="Their file type.")
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="Name a column, as in text=BODY."),
]
DateOrderOption = Annotated[
    DateOrder | None,
    typer.Option("--date-order", case_sensitive=False, help="Whether day or month comes first."),
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The files' text encoding.")
]
SheetOption = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="The Excel sheet to read.")
]
YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def pairs(option: str, texts: Sequence[str] | None) -> dict[str, str]:
    """The values of a repeated KEY=VALUE option."""
    split = [text.partition("=") for text in texts or ()]
    if not all(key and equals for key, equals, _ in split):
        raise ChartgraphError(f"Write {option} as KEY=VALUE.")
    return {key.strip(): value for key, _, value in split}


def vocabulary_files(given: list[Path] | None) -> list[Path] | None:
    """The files of --vocabulary: none for `built-in`, and None where the home's are meant."""
    return [] if given == [Path("built-in")] else given or None


def open_graph(home: Path | None, uri: str | None) -> "Graph":
    from chartgraph.api.connect import connect

    return connect(home, uri)


def import_driver_quickly() -> None:
    """The driver imports pandas if it can, which takes longer than most queries.

    Without it, all it loses is taking numpy's and pandas' types as parameters.
    """
    hidden = [package for package in ("numpy", "pandas", "pyarrow") if package not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for package in hidden:
            del sys.modules[package]
