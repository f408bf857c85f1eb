"""The saved queries in `saved/`.

Each opens with comment lines (a title, then a description) and a WITH clause of example values,
one a line, so that it runs in Browser as it is. Here those values become parameters.
"""

import ast
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_PARAMETER = re.compile(
    r"(?P<lead>WITH +| +)(?P<example>'[^']*'|\[[^]]*\]|-?[\d.]+|true|false) AS (?P<name>\w+)"
    r"(?P<comma>,?)(?: +// (?:(?P<kind>concepts?|patient|text): )?(?P<meaning>.*))?"
)


class Parameter(NamedTuple):
    name: str
    example: Any
    kind: str | None  # concept, concepts, patient or text; such a one has no default
    meaning: str


class SavedQuery(NamedTuple):
    name: str
    title: str
    description: str
    parameters: tuple[Parameter, ...]
    text: str  # for Browser
    cypher: str  # with $parameters

    @property
    def analyses(self) -> list[str]:
        """The analyses whose results it reads."""
        return sorted(set(re.findall(r"analysis: '(\w+)'", self.text)))

    @property
    def searches_text(self) -> bool:
        return "db.index.fulltext" in self.text


@cache
def saved_queries() -> dict[str, SavedQuery]:
    files = sorted((Path(__file__).parent / "saved").glob("*.cypher"), key=lambda file: file.stem)
    return {file.stem: parse(file.stem, file.read_text(encoding="utf-8")) for file in files}


def parse(name: str, text: str) -> SavedQuery:
    lines = text.splitlines()
    comments = []
    while lines[0].startswith("//"):
        comments.append(lines.pop(0).removeprefix("//").strip())
    parameters = []
    for number, line in enumerate(lines):
        match = _PARAMETER.fullmatch(line)
        if not match:
            break
        literal = match["example"]
        example = literal == "true" if literal in ("true", "false") else ast.literal_eval(literal)
        parameters.append(Parameter(match["name"], example, match["kind"], match["meaning"] or ""))
        lines[number] = match.expand(r"\g<lead>$\g<name> AS \g<name>\g<comma>")
        if not match["comma"]:
            break
    title, *description = comments
    return SavedQuery(name, title, " ".join(description), tuple(parameters), text, "\n".join(lines))
