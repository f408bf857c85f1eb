from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from chartgraph.cli import options
from chartgraph.cli.output import print_frame

app = typer.Typer(
    name="review", help="Check the extraction on your own notes.", no_args_is_help=True
)


class ConceptType(StrEnum):
    symptom = "symptom"
    disease = "disease"
    medication = "medication"


@app.command()
def sample(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="An .xlsx or .csv file.")
    ] = Path("review.xlsx"),
    mentions: Annotated[
        int, typer.Option(min=0, max=100_000, help="Mentions, shared among the statuses.")
    ] = 300,
    notes: Annotated[int, typer.Option(min=0, max=10_000, help="Whole notes, for recall.")] = 20,
    types: Annotated[
        list[ConceptType] | None, typer.Option("--type", help="Only these; may be repeated.")
    ] = None,
    study: options.StudyOption = "all",
    seed: options.SeedOption = 0,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Write a sheet of mentions and of whole notes, to be marked."""
    from chartgraph.api.review import sample_review

    chosen = [each.value for each in ConceptType if not types or each in types]
    with options.open_graph(home, uri) as graph:
        sample_review(
            graph, output, mentions=mentions, notes=notes, types=chosen, study=study, seed=seed
        )


@app.command()
def score(
    sheets: Annotated[list[Path], typer.Argument(help="The marked sheets, one for each marker.")],
    form: options.FormatOption = options.Format.table,
    home: options.HomeOption = None,
    uri: options.UriOption = None,
) -> None:
    """Give precision by status, recall, and the markers' agreement, with 95% intervals."""
    from chartgraph.api.review import score_review

    with options.open_graph(home, uri) as graph:
        print_frame(score_review(graph, sheets), form)
