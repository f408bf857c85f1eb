"""Short hard cases: reading them, and the rule by which one passes."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

OWN_CASES = Path(__file__).parents[1] / "tests" / "extraction" / "cases.txt"
_MARK = re.compile(r"\{([^{}:]+)(?::([a-z/]+))?\}")

Found = Sequence[tuple[int, int, str]]  # start, end, status


class Case(NamedTuple):
    kind: str
    text: str
    expected: list[tuple[int, int, list[str]]]  # a span, and the statuses allowed
    forbidden: list[tuple[int, int]]  # spans that must not be reported as present

    def passes(self, found: Found) -> bool:
        return all(
            not statuses_at(found, start, end).isdisjoint(allowed)
            for start, end, allowed in self.expected
        ) and not any("present" in statuses_at(found, *span) for span in self.forbidden)


def statuses_at(found: Found, start: int, end: int) -> set[str]:
    return {status for first, after, status in found if first < end and start < after}


def marked_cases(path: Path = OWN_CASES) -> Iterator[Case]:
    """Cases in the one-line notation that the head of the file explains."""
    for group in path.read_text(encoding="utf-8").split("\n\n# ")[1:]:
        kind, *lines = group.splitlines()
        for line in lines:
            yield _unmark(kind, line.encode("ascii").decode("unicode_escape"))


def json_cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        text = case["text"]
        expected = [(*_span(text, e["term"]), e["status"].split("|")) for e in case["expect"]]
        yield Case(case["kind"], text, expected, [_span(text, term) for term in case["forbid"]])


def _span(text: str, term: str) -> tuple[int, int]:
    start = text.index(term)
    return start, start + len(term)


def _unmark(kind: str, marked: str) -> Case:
    expected, forbidden = [], []
    for mark in _MARK.finditer(marked):
        start = len(_MARK.sub(r"\1", marked[: mark.start()]))
        span, allowed = (start, start + len(mark[1])), (mark[2] or "present").split("/")
        if allowed != ["never"]:
            expected.append((*span, allowed))
        if "present" not in allowed:
            forbidden.append(span)
    return Case(kind, _MARK.sub(r"\1", marked), expected, forbidden)
