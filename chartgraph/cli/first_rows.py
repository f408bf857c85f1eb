"""Print a long result without flooding the terminal."""

from typing import TYPE_CHECKING

from chartgraph.cli.options import Format
from chartgraph.cli.output import print_frame
from chartgraph.messages import log

if TYPE_CHECKING:
    import pandas as pd

_ROWS = 50


def print_first_rows(frame: "pd.DataFrame", form: Format) -> None:
    """CSV and JSON get everything; a table gets the first rows, and no column that is empty."""
    if form is not Format.table:
        print_frame(frame, form)
        return
    print_frame(frame.head(_ROWS).dropna(axis="columns", how="all"), form)
    if len(frame) > _ROWS:
        log.info(f"These are the first {_ROWS} of {len(frame):,} rows. --format csv prints all.")
