"""The commands that messages and pages offer as a remedy."""

import re

_NAMES = {"review": "review score SHEET", "comparison": "analyze clusters"}


def command_for(analysis: str, study: str, recipe: str = "default", by: str = "") -> str:
    """The command that makes this very result: any other would leave it as it is."""
    words = ["chartgraph", _NAMES.get(analysis, f"analyze {analysis}")]
    if by:
        words += ["--compare" if analysis == "comparison" else "--by", _quoted(by)]
    if study != "all" and analysis != "review":
        words += ["--study", _quoted(study)]
    if recipe != "default" and analysis != "patients":
        words += ["--recipe", recipe]
    return " ".join(words)


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w.,-]+", name) else f'"{name}"'
